"""Level files to levels. A level is data: reading it runs no code and opens no other file."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from game.base.errors import GliderError, alternatives, quoted, require
from game.base.i18n import _
from game.formats.toml.key_lines import KeyPath
from game.formats.toml.tables import File, TomlError, TomlFile, TomlTable, read_source
from game.life.lattice import Lattice
from game.life.rule import LIFE, Rule
from game.life.world import Edges, World
from game.play.piece_text import PIECE_KEYS, read_piece, read_shapes
from game.play.pieces import Piece, Shapes, stamp_shape
from game.puzzles.faults import faults, oversteps
from game.puzzles.files.circuit_reader import CIRCUIT_SECTIONS, CIRCUIT_SETTINGS, is_circuit, read_circuit
from game.puzzles.judging.goal import Goal
from game.puzzles.judging.goals import GOAL_KINDS
from game.puzzles.level import FORMAT, TRANSFORMS, Level, Tools
from game.puzzles.limits import (
    MAX_CELLS,
    MAX_GENERATIONS,
    MAX_GOALS,
    MAX_HINTS,
    MAX_PAR,
    MAX_PIECES,
    MAX_SIDE,
    MAX_TEXT,
    MAX_TITLE,
)

WORDS = ("format", "id", "title", "brief", "hints", "cards", "rewards", "par")
SETTINGS = (*WORDS, "lesson", "size", "edges", "rule", "generations", "earliest", "hold")
SECTIONS = ("shapes", "start", "build", "tools", "goal", "solution")
"""All in the order of a tidy file."""


def load_level(path: str | Path, *, draft: bool = False) -> Level:
    """The level in a file; see `parse_level`."""
    require(path, str | PathLike, "path")
    try:
        text = read_source(Path(path))
    except GliderError as error:
        raise TomlError([error]) from error
    return parse_level(text, path, draft=draft)


def parse_level(text: str, file: File = None, *, draft: bool = False) -> Level:
    """A playable level, or a `TomlError` with every problem in its `problems`.

    A `draft` need not be playable: it may lack goals or have pieces over the wall.
    """
    source = TomlFile(text, file, FORMAT)
    root = source.root
    if root.values.get("format") == 1:
        for key in (key for key in ("rewards", "par", "case") if key in root):
            root.report(_('"{key}" needs format = 2 at the top of the file').format(key=key), key)
    level = _circuit(root, draft) if is_circuit(root) else _puzzle(root, draft)
    source.finish()
    return level


def _puzzle(root: TomlTable, draft: bool) -> Level:
    reader = _Reader(root)
    level = _with_words(reader.level(), root)
    for fault in oversteps(level) if draft else faults(level):
        # A part that could not be read has had its own message.
        if not reader.unread(fault.path):
            root.source.report(fault.message, fault.line or 1)
    return level


def _circuit(root: TomlTable, draft: bool) -> Level:
    root.allow(WORDS + CIRCUIT_SETTINGS + CIRCUIT_SECTIONS)
    level = _with_words(read_circuit(root), root)
    root.source.finish()  # With a port unread, every case would seem to be wrong too.
    for fault in oversteps(level) if draft else faults(level):
        root.report(fault.message, *fault.path)
    counts = {"solution": len(level.solution), "machine": len(level.machines)}
    paths: list[KeyPath] = [(key,) for key in root.values]
    paths += [(key, i) for key, count in counts.items() for i in range(count)]
    return replace(level, lines={path: root.line(*path) for path in paths})


def _with_words(level: Level, root: TomlTable) -> Level:
    title = root.text("title", MAX_TITLE)
    return replace(
        level,
        id=root.text("id", MAX_TITLE) or "",
        title=Path(root.source.file or "").stem if title is None else title,
        brief=root.text("brief", MAX_TEXT) or "",
        hints=root.texts("hints", MAX_HINTS, MAX_TEXT) or (),
        cards=root.texts("cards", MAX_HINTS, MAX_TITLE) or (),
        rewards=root.texts("rewards", MAX_HINTS, MAX_TITLE) or (),
        stated_par=root.integer("par", 0, MAX_PAR),
    )


class _Reader:
    """Reads as much as can be read, so that one mistake does not hide the next."""

    def __init__(self, root: TomlTable) -> None:
        root.allow(SETTINGS + SECTIONS)
        root.require("size", "size = [20, 20]")
        root.require("generations", "generations = 60")
        self._root = root
        self._lines: dict[KeyPath, int] = {(key,): root.line(key) for key in root.values}
        self._world, self._world_known = read_world(root)
        self._shapes: Shapes = read_shapes(root)
        self._generations = root.integer("generations", 1, MAX_GENERATIONS)
        self._goal_tables = root.tables("goal", MAX_GOALS)

    def unread(self, path: KeyPath) -> bool:
        """Whether a fault at this path may come only of a stand-in for something unreadable."""
        if path == ("goal",):
            return self._root.meant("goal") and self._root.values.get("goal") != []
        return (len(path) > 1 and not self._world_known) or (path == ("earliest",) and not self._generations)

    def level(self) -> Level:
        root = self._root
        earliest = root.integer("earliest", 0, MAX_GENERATIONS)
        return Level(
            self._world,
            self._generations or 1,
            start=self._pieces("start"),
            build=self._pieces("build"),
            tools=_read_tools(root.table("tools"), self._shapes),
            goals=self._goals(),
            solution=self._pieces("solution"),
            shapes=self._shapes,
            earliest=1 if earliest is None else earliest,
            hold=root.integer("hold", 0, MAX_GENERATIONS) or 0,
            lesson=root.flag("lesson"),
            lines=self._lines,
        )

    @property
    def _lattice(self) -> Lattice:
        return self._world.rule.lattice

    def _pieces(self, name: str) -> tuple[Piece, ...]:
        pieces: list[Piece] = []
        for table in self._root.tables(name, MAX_PIECES):
            table.allow(PIECE_KEYS, SETTINGS)
            if piece := read_piece(table, self._lattice, self._shapes):
                self._lines[name, len(pieces)] = table.line()
                pieces.append(piece)
        return tuple(pieces)

    def _goals(self) -> tuple[Goal, ...]:
        goals: list[Goal] = []
        for table in self._goal_tables:
            if goal := self._goal(table):
                self._lines["goal", len(goals)] = table.line()
                goals.append(goal)
        return tuple(goals)

    def _goal(self, table: TomlTable) -> Goal | None:
        before = table.source.count
        kind = GOAL_KINDS.get(table.choice("kind", GOAL_KINDS) or "")
        keys = (key for each in ([kind] if kind else GOAL_KINDS.values()) for key in _goal_keys(each))
        table.allow(dict.fromkeys(keys), SETTINGS)
        table.require("kind", 'kind = "pattern"')
        if kind is None:
            return None
        values: dict[str, Any] = {key: table.integer(key, *bounds) for key, bounds in kind.numbers.items()}
        values |= {key: table.flag(key) for key in kind.flags}
        if kind.takes_piece != "never" and table.meant(*PIECE_KEYS):
            values["piece"] = read_piece(table, self._lattice, self._shapes)
        return kind(**values) if table.source.count == before and values.get("piece", True) else None


def _goal_keys(kind: type[Goal]) -> tuple[str, ...]:
    return ("kind", *(() if kind.takes_piece == "never" else PIECE_KEYS), *kind.numbers, *kind.flags)


def read_world(root: TomlTable) -> tuple[World, bool]:
    """The world, with stand-ins for what is wrong; and whether it needed none."""
    before = root.source.count
    rule, edges = LIFE, Edges.BOUNDED
    size = root.integers("size", ("width", "height"), 1, MAX_SIDE)
    with root.reporting("rule"):
        rule = Rule.parse(text) if (text := root.text("rule")) is not None else rule
    with root.reporting("edges"):
        edges = Edges.parse(text) if (text := root.text("edges")) is not None else edges
        if edges is Edges.INFINITE:
            raise GliderError(_('a level\'s board is finite; use "bounded", "torus" or another surface'))
        if size:
            misspelt = any(root.meant(key) and key not in root for key in ("rule", "edges"))
            return World(rule, size[0], size[1], edges), root.source.count == before and not misspelt
    return World(rule, 1, 1, Edges.TORUS), False


def _read_tools(table: TomlTable, shapes: Shapes) -> Tools:
    table.allow(("cells", "stamps", "transforms"), SETTINGS)
    listed, stamps = table.table("stamps"), {}
    for name in listed.values:
        with listed.reporting(name):
            stamp_shape(name, shapes)
            stamps[name] = listed.integer(name, 0, MAX_CELLS) or 0
    transforms = table.texts("transforms", MAX_HINTS, MAX_TITLE)
    for name in sorted(set(transforms or ()) - set(TRANSFORMS)):
        tail = alternatives(name, TRANSFORMS)
        table.report(_("unknown transform {name}").format(name=quoted(name)) + tail, "transforms")
    allowed = frozenset(TRANSFORMS if transforms is None else transforms)
    return Tools(table.integer("cells", 0, MAX_CELLS) or 0, stamps, allowed)
