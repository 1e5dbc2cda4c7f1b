"""The keys that only a circuit level has."""

from collections.abc import Mapping

from game.base.errors import alternatives, quoted
from game.base.i18n import _
from game.circuits import limits
from game.circuits.catalogue import builtin_parts
from game.circuits.contract import AuthorMachine, Blueprint, Case, Contract, kit_with, tape_of
from game.circuits.faults import blueprint_faults
from game.circuits.lanes import HEADINGS, Port
from game.circuits.parts import Part, place
from game.circuits.scores import Scores
from game.circuits.wiring import Floor
from game.formats.toml.tables import TomlTable
from game.life.pattern import Rect
from game.play.piece_text import MAX_AT, MAX_PHASE, POSE_KEYS
from game.play.pieces import Piece
from game.puzzles.level import Level, circuit_level
from game.puzzles.limits import MAX_SIDE, MAX_TITLE

CIRCUIT_SETTINGS = ("size", "memory", "parts")
CIRCUIT_SECTIONS = (
    *("prices", "records", "input", "output", "obstacle", "start"),
    *("case", "solution", "machine", "blueprint"),
)
"""Both in the order of a tidy file."""

_MOST_SCORE = 10**9


def is_circuit(root: TomlTable) -> bool:
    """A draft may have no case yet. A file with goals is an ordinary level, whatever stray keys it has."""
    return "case" in root or ("goal" not in root and any(key in root for key in ("input", "output", "parts")))


def read_circuit(root: TomlTable) -> Level:
    """The level without its words. What cannot be read is reported and left out."""
    blueprints = _blueprints(root)
    kit = kit_with(blueprints)
    contract = Contract(
        _floor(root),
        tuple(map(_case, root.tables("case", limits.MAX_CASES))),
        _offer(root),
        _prices(root.table("prices")),
        _pieces(root, "start", kit),
        blueprints,
        root.flag("memory"),
    )
    return circuit_level(
        contract,
        solution=_pieces(root, "solution", kit),
        machines=tuple(_machine(table, kit) for table in root.tables("machine", limits.MAX_MACHINES)),
        records=_records(root.table("records")),
    )


def _floor(table: TomlTable) -> Floor:
    table.require("size", "size = [120, 80]")
    size = table.integers("size", ("width", "height"), 1, MAX_SIDE) or (MAX_SIDE, MAX_SIDE)
    inputs, outputs = (
        tuple(filter(None, (_port(entry, key) for entry in table.tables(key, limits.MAX_PORTS))))
        for key in ("input", "output")
    )
    obstacles = tuple(filter(None, map(_obstacle, table.tables("obstacle", limits.MAX_OBSTACLES))))
    return Floor(Rect(0, 0, *size), inputs, outputs, obstacles)


def _port(table: TomlTable, kind: str) -> Port | None:
    table.allow(("name", "at", "heading", *(["delay"] if kind == "input" else [])), CIRCUIT_SETTINGS)
    for key, example in (("name", '"a"'), ("at", "[2, 10]"), ("heading", '"se"')):
        table.require(key, f"{key} = {example}")
    name, at = table.text("name", limits.MAX_PORT_NAME), table.integers("at", ("x", "y"), 0, MAX_SIDE)
    if isinstance(table.values.get("heading"), str):
        table.values["heading"] = table.values["heading"].lower()
    heading, delay = table.choice("heading", HEADINGS), table.integer("delay", 0, limits.MAX_DELAY)
    if name is not None and not (name.strip() and name.isprintable()):
        table.report(_("a port needs a name that can be shown"), "name")
    return Port.at(name, (at[0], at[1]), HEADINGS[heading], delay or 0) if name and at and heading else None


def _obstacle(table: TomlTable) -> Rect | None:
    table.allow(("rect",), CIRCUIT_SETTINGS)
    table.require("rect", "rect = [40, 20, 12, 30]")
    numbers = table.integers("rect", ("x", "y", "width", "height"), 0, MAX_SIDE)
    return Rect(*numbers) if numbers else None


def _case(table: TomlTable) -> Case:
    table.allow(("inputs", "outputs"), CIRCUIT_SETTINGS)
    return Case(_tapes(table.table("inputs")), _tapes(table.table("outputs")))


def _tapes(table: TomlTable) -> dict[str, str]:
    tapes = {}
    for name in table.values:
        with table.reporting(name):
            if (text := table.text(name)) is not None:
                tapes[name] = tape_of(text)
    return tapes


def _offer(root: TomlTable) -> tuple[str, ...]:
    names = dict.fromkeys(root.texts("parts", limits.MAX_PARTS, MAX_TITLE) or ())
    return tuple(name for name in names if _is_part(name, root, "parts"))


def _prices(table: TomlTable) -> dict[str, int]:
    known = (name for name in table.values if _is_part(name, table, name))
    return {name: table.integer(name, 0, limits.MAX_PRICE) or 0 for name in known}


def _is_part(name: str, table: TomlTable, key: str) -> bool:
    known = builtin_parts()
    if name not in known:
        tail = alternatives(name, known)
        table.report(_("unknown part {name}").format(name=quoted(name)) + tail, key)
    return name in known


def _pieces(table: TomlTable, key: str, kit: Mapping[str, Part]) -> tuple[Piece, ...]:
    return tuple(filter(None, (_piece(entry, kit) for entry in table.tables(key, limits.MAX_PARTS))))


def _piece(table: TomlTable, kit: Mapping[str, Part]) -> Piece | None:
    table.allow(("stamp", *POSE_KEYS), CIRCUIT_SETTINGS)
    table.require("stamp", 'stamp = "snark"')
    at = table.integers("at", ("x", "y"), -MAX_AT, MAX_AT)
    piece = Piece(
        stamp=table.text("stamp"),
        at=None if at is None else (at[0], at[1]),
        phase=table.integer("phase", 0, MAX_PHASE),
        flip=table.flag("flip"),
        rotate=(table.integer("rotate", -3600, 3600) or 0) % 360,
    )
    if piece.rotate % 90:
        table.report(_('"rotate" must be a multiple of {n} degrees').format(n=90), "rotate")
    elif piece.stamp is not None:
        with table.reporting("stamp"):
            place(piece, kit)
            return piece
    return None


def _machine(table: TomlTable, kit: Mapping[str, Part]) -> AuthorMachine:
    table.allow(("name", "pieces"), CIRCUIT_SETTINGS)
    table.require("name", 'name = "Smallest"')
    table.require("pieces", 'pieces = [{ stamp = "snark", at = [40, 30] }]')
    return AuthorMachine(table.text("name", MAX_TITLE) or "", _pieces(table, "pieces", kit))


def _blueprints(root: TomlTable) -> tuple[Blueprint, ...]:
    found: dict[str, Blueprint] = {}
    tables = root.tables("blueprint", limits.MAX_MACHINES)
    for table in tables:
        before = root.source.count
        table.allow(("id", "name", "size", "input", "output", "pieces"))
        table.require("id", 'id = "half-adder"')
        table.require("pieces", 'pieces = [{ stamp = "snark", at = [40, 30] }]')
        id, pieces = table.text("id", MAX_TITLE) or "", _pieces(table, "pieces", builtin_parts())
        blueprint = Blueprint(id, table.text("name", MAX_TITLE) or id, _floor(table), pieces)
        if root.source.count > before:
            continue
        if id in found or id in builtin_parts():
            table.report(_("there is already a part called {name}").format(name=quoted(id)), "id")
        elif fault := next(blueprint_faults(blueprint), None):
            table.report(fault[0], *fault[1])
        else:
            found[id] = blueprint
    if len(found) < len(tables):
        root.source.finish()  # Every piece that names the broken one would be reported too.
    return tuple(found.values())


def _records(table: TomlTable) -> Scores | None:
    if not table.values:
        return None
    table.allow(Scores._fields, CIRCUIT_SETTINGS)
    for key in Scores._fields:
        table.require(key, f"{key} = 100")
    return Scores(*(table.integer(key, 0, _MOST_SCORE) or 0 for key in Scores._fields))
