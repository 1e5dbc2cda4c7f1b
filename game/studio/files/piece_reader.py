"""The cells that a demo file names: the levels' pieces, RLE, trees, pattern files, and soups."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from pathlib import Path

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.formats.document import Document
from game.formats.placing import Overrides
from game.formats.reading import load, parse
from game.formats.toml.tables import TomlTable
from game.life.hashlife.snapshot import fits_a_tree, tree_in
from game.life.pattern import MAX_COORDINATE, Pattern, Rect, too_far
from game.life.tree_pattern import moved_anywhere
from game.life.world import MAX_SIDE, Edges, World
from game.play.edits import Fill
from game.play.piece_text import PIECE_KEYS, read_piece, read_shapes
from game.puzzles.limits import MAX_PIECES
from game.studio.files.large_numbers import read_wholes
from game.studio.files.look_reader import check_format

SETTINGS = ("format", "title", "theme", "rule", "size", "edges", "seconds", "counter")
MAX_CELLS = 10_000_000
"""In all of a file's pieces together. A tree counts as one for each of its distinct squares."""
MAX_FILES = 100
MAX_SOUP_CELLS = 4 * MAX_SIDE * MAX_SIDE
MAX_SEED = 2**63 - 1
_WHOLE_PATTERNS = ("rle", "macrocell", "file")
_FILE_NAME = re.compile(r"(?!\.+$)[^/\\:\0]+")


def entries(table: TomlTable, key: str) -> list[TomlTable]:
    """The tables at a key that takes one or a list of them."""
    value = table.values.get(key, [])
    if isinstance(value, dict):
        return [table.table(key)]
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return table.tables(key, MAX_PIECES)
    message = _('"{key}" must be a piece, like {{ stamp = "glider", at = [0, 0] }}, or a list of pieces')
    table.report(message.format(key=key), key)
    return []


class PieceReader:
    """Reads one file's pieces, keeping count so that a short text cannot ask for much memory."""

    def __init__(self, root: TomlTable, world: World) -> None:
        self.world = world
        self.latest = Pattern()
        """The last piece read, in one part even if it lies across a seam."""
        self._shapes = read_shapes(root)
        self._cells = self._soup_cells = self._files = 0

    def cells(self, table: TomlTable, extra_keys: tuple[str, ...] = ()) -> Pattern:
        """A piece on the board; no cells, with its problems reported, if it is wrong."""
        self.latest = Pattern()
        kind = next((key for key in _WHOLE_PATTERNS if key in table), None)
        table.allow(
            (*((kind, "at") if kind else (*PIECE_KEYS, *_WHOLE_PATTERNS, "state")), *extra_keys), SETTINGS
        )
        check_format(table, ("macrocell", "file", "state"))
        with table.reporting(kind or "at"):
            self.latest = self._whole(table, kind) if kind else self._piece(table)
        tree = tree_in(self.latest)
        self._cells += tree.size if tree else len(self.latest)
        if self._cells > MAX_CELLS:
            table.report(_("the pieces are over the limit of {n:,} cells in all").format(n=MAX_CELLS))
            table.source.finish()
        return self.latest if tree else self.world.wrapped(self.latest)

    def united(self, tables: Iterable[TomlTable]) -> Pattern:
        """Several pieces as one pattern, which is a tree if any of them is."""
        pieces = [self.cells(table) for table in tables]
        listed = Pattern.united(piece for piece in pieces if tree_in(piece) is None)
        return reduce(or_, (piece for piece in pieces if tree_in(piece)), listed)

    def rect(self, table: TomlTable, key: str) -> Rect | None:
        numbers = self._place(table, key, ("x", "y", "width", "height"))
        if numbers is None:
            return None
        rect = Rect(*numbers)
        if min(rect.w, rect.h) < 1:
            table.report(_("a rect is at least 1 cell wide and high"), key)
        elif not fits_a_tree(self.world) and max(rect.right, rect.bottom) > MAX_COORDINATE:
            table.report(too_far().message, key)
        else:
            return rect
        return None

    def _place(self, table: TomlTable, key: str, names: Sequence[str]) -> Sequence[int] | None:
        """Only a tree can hold cells at any distance."""
        if fits_a_tree(self.world):
            return read_wholes(table, key, names)
        return table.integers(key, names, -MAX_COORDINATE, MAX_COORDINATE)

    def soup(self, table: TomlTable) -> Fill | None:
        table.allow(("rect", "density", "seed"), SETTINGS)
        if not self.world.finite:
            table.require("rect", "rect = [0, 0, 64, 64]")
        rect = self.rect(table, "rect") or (self.world.rect if self.world.finite else None)
        density, seed = table.number("density", 0, 1), table.integer("seed", -MAX_SEED - 1, MAX_SEED)
        if rect is None:
            return None
        self._soup_cells += rect.area
        if max(rect.w, rect.h) > MAX_SIDE or self._soup_cells > MAX_SOUP_CELLS:
            message = _("a soup is at most {side:,} cells a side, and all soups together {n:,} cells")
            table.report(message.format(side=MAX_SIDE, n=MAX_SOUP_CELLS), "rect")
        return Fill(rect, 0.35 if density is None else density, seed or 0)

    def _piece(self, table: TomlTable) -> Pattern:
        piece = read_piece(table, self.world.rule.lattice, self._shapes)
        if piece is None:
            return Pattern()
        piece.on(self.world, self._shapes)
        cells, state = (
            piece.laid(self.world.rule, self._shapes),
            table.integer("state", 1, self.world.rule.states - 1),
        )
        return cells.with_state(state) if state else cells

    def _whole(self, table: TomlTable, kind: str) -> Pattern:
        at = self._place(table, "at", ("x", "y")) or (0, 0)
        text, chosen = table.text(kind), Overrides(self.world.rule, edges=Edges.INFINITE, keep_trees=True)
        if text is None:
            return Pattern()
        if kind == "file":
            cells = self._file(text, table, chosen).pattern
        else:
            cells = _parsed(_bare_rle(text) if kind == "rle" else text, chosen)
        cells = moved_anywhere(cells, *at) if fits_a_tree(self.world) else cells.moved(*at)
        if self.world.edges is Edges.INFINITE:
            return cells
        if self.world.cuts(cells):
            raise GliderError(_("this piece lies over the wall of the board"))
        return Pattern.united([cells])  # A tree runs only on the plane.

    def _file(self, name: str, table: TomlTable, chosen: Overrides) -> Document:
        """Only a name is taken, so that a demo from a stranger reads nothing outside its own folder."""
        self._files += 1
        if self._files > MAX_FILES:
            table.report(_("a demo opens at most {n} files").format(n=MAX_FILES), "file")
            table.source.finish()
        if table.source.file is None or not _FILE_NAME.fullmatch(name):
            message = _('"file" is the name of a pattern file in the same folder as the demo; {name} is not')
            raise GliderError(message.format(name=quoted(name)))
        try:
            return load(Path(table.source.file).with_name(name), chosen)
        except GliderError as error:
            raise GliderError(error.brief) from error


def _bare_rle(text: str) -> str:
    """The data alone is read, so that no header can move the cells or ask for another format."""
    rows = [line for line in text.split("\n") if "=" not in line and not line.lstrip().startswith("#")]
    return "x = 0, y = 0\n" + "\n".join(rows) + "!"


def _parsed(text: str, chosen: Overrides) -> Pattern:
    try:
        return parse(text, chosen).pattern
    except GliderError as error:
        raise GliderError(error.message) from error  # Its line is not one of the demo's.
