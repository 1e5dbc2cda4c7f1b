"""Level files to levels. A level is data: reading it runs no code and opens no other file."""

from pathlib import Path
from typing import Any

from game.base.errors import GliderError, quoted, suggestion
from game.base.i18n import _
from game.life.lattice import Lattice
from game.life.rule import LIFE, Rule
from game.life.world import Edges, World
from game.puzzles.faults import faults, oversteps
from game.puzzles.goal import Goal
from game.puzzles.goals import GOAL_KINDS
from game.puzzles.keylines import KeyPath
from game.puzzles.level import FORMAT, TRANSFORMS, Level, Tools
from game.puzzles.limits import (
    MAX_CELLS,
    MAX_GENERATIONS,
    MAX_GOALS,
    MAX_HINTS,
    MAX_PIECES,
    MAX_SIDE,
    MAX_TEXT,
    MAX_TITLE,
)
from game.puzzles.piece_text import PIECE_KEYS, read_piece, read_shapes
from game.puzzles.pieces import Piece, Shapes, stamp_shape
from game.puzzles.source import File, Source, SourceError, Table, read_source

SETTINGS = (
    *("format", "id", "title", "brief", "hints", "cards", "lesson"),
    *("size", "edges", "rule", "generations", "earliest", "hold"),
)
SECTIONS = ("shapes", "start", "build", "tools", "goal", "solution")
"""Both in the order of a tidy file."""


def load_level(path: str | Path, *, draft: bool = False) -> Level:
    """The level in a file; see `parse_level`."""
    try:
        text = read_source(Path(path))
    except GliderError as error:
        raise SourceError([error]) from error
    return parse_level(text, path, draft=draft)


def parse_level(text: str, file: File = None, *, draft: bool = False) -> Level:
    """A playable level, or a `SourceError` with every problem in its `problems`.

    A `draft` need not be playable: it may lack goals or have pieces over the wall.
    """
    source = Source(text, file, FORMAT)
    reader = _Reader(source.root)
    level = reader.level()
    for fault in oversteps(level) if draft else faults(level):
        # A part that could not be read has had its own message.
        if not reader.unread(fault.path):
            source.report(fault.message, fault.line or 1)
    source.finish()
    return level


class _Reader:
    """Reads as much as can be read, so that one mistake does not hide the next."""

    def __init__(self, root: Table) -> None:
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
        earliest, title = root.integer("earliest", 0, MAX_GENERATIONS), root.text("title", MAX_TITLE)
        return Level(
            self._world,
            self._generations or 1,
            title=Path(root.source.file or "").stem if title is None else title,
            brief=root.text("brief", MAX_TEXT) or "",
            hints=root.texts("hints", MAX_HINTS, MAX_TEXT) or (),
            start=self._pieces("start"),
            build=self._pieces("build"),
            tools=_read_tools(root.table("tools"), self._shapes),
            goals=self._goals(),
            solution=self._pieces("solution"),
            shapes=self._shapes,
            earliest=1 if earliest is None else earliest,
            hold=root.integer("hold", 0, MAX_GENERATIONS) or 0,
            lesson=root.flag("lesson"),
            id=root.text("id", MAX_TITLE) or "",
            cards=root.texts("cards", MAX_HINTS, MAX_TITLE) or (),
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

    def _goal(self, table: Table) -> Goal | None:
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


def read_world(root: Table) -> tuple[World, bool]:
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


def _read_tools(table: Table, shapes: Shapes) -> Tools:
    table.allow(("cells", "stamps", "transforms"), SETTINGS)
    listed, stamps = table.table("stamps"), {}
    for name in listed.values:
        with listed.reporting(name):
            stamp_shape(name, shapes)
            stamps[name] = listed.integer(name, 0, MAX_CELLS) or 0
    transforms = table.texts("transforms", MAX_HINTS, MAX_TITLE)
    for name in sorted(set(transforms or ()) - set(TRANSFORMS)):
        tail = suggestion(name, TRANSFORMS) or _("; use one of {known}").format(known=", ".join(TRANSFORMS))
        table.report(_("unknown transform {name}").format(name=quoted(name)) + tail, "transforms")
    allowed = frozenset(TRANSFORMS if transforms is None else transforms)
    return Tools(table.integer("cells", 0, MAX_CELLS) or 0, stamps, allowed)
