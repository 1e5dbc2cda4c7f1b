"""The cells that a demo file names: the levels' pieces, RLE of any size, and soups."""

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats.placing import Overrides
from game.formats.reading import parse
from game.life.pattern import MAX_COORDINATE, Pattern, Rect
from game.life.world import MAX_SIDE, World
from game.play.edits import Fill
from game.puzzles.limits import MAX_PIECES
from game.puzzles.piece_text import PIECE_KEYS, read_piece, read_shapes
from game.puzzles.source import Table

SETTINGS = ("format", "title", "theme", "rule", "size", "edges", "seconds", "counter")
MAX_CELLS = 10_000_000
"""In all of a file's pieces together."""
MAX_SOUP_CELLS = 4 * MAX_SIDE * MAX_SIDE
MAX_SEED = 2**63 - 1


def entries(table: Table, key: str) -> list[Table]:
    """The tables at a key that takes one or a list of them."""
    value = table.values.get(key, [])
    if isinstance(value, dict):
        return [table.table(key)]
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return table.tables(key, MAX_PIECES)
    message = _('"{key}" must be a piece, like {{ stamp = "glider", at = [0, 0] }}, or a list of pieces')
    table.report(message.format(key=key), key)
    return []


def read_rect(table: Table, key: str) -> Rect | None:
    numbers = table.integers(key, ("x", "y", "width", "height"), -MAX_COORDINATE, MAX_COORDINATE)
    if numbers is None:
        return None
    rect = Rect(*numbers)
    if min(rect.w, rect.h) < 1 or max(rect.right, rect.bottom) > MAX_COORDINATE:
        message = _("a rect is at least 1 cell wide and high, and ends within {n:,} of the origin")
        table.report(message.format(n=MAX_COORDINATE), key)
        return None
    return rect


class Props:
    """Reads one file's pieces, keeping count so that a short text cannot ask for much memory."""

    def __init__(self, root: Table, world: World) -> None:
        self.world = world
        self.latest = Pattern()
        """The last piece read, in one part even if it lies across a seam."""
        self._shapes = read_shapes(root)
        self._cells = self._soup_cells = 0

    def cells(self, table: Table, extra_keys: tuple[str, ...] = ()) -> Pattern:
        """A piece on the board; no cells, with its problems reported, if it is wrong."""
        self.latest = Pattern()
        table.allow(
            ("rle", "at", *extra_keys) if "rle" in table else (*PIECE_KEYS, "rle", *extra_keys), SETTINGS
        )
        with table.reporting("rle" if "rle" in table else "at"):
            self.latest = self._rle(table) if "rle" in table else self._piece(table)
        self._cells += len(self.latest)
        if self._cells > MAX_CELLS:
            table.report(_("the pieces are over the limit of {n:,} cells in all").format(n=MAX_CELLS))
            table.source.finish()
        return self.world.wrapped(self.latest)

    def soup(self, table: Table) -> Fill | None:
        table.allow(("rect", "density", "seed"), SETTINGS)
        if not self.world.finite:
            table.require("rect", "rect = [0, 0, 64, 64]")
        rect = read_rect(table, "rect") or (self.world.rect if self.world.finite else None)
        density, seed = table.number("density", 0, 1), table.integer("seed", -MAX_SEED - 1, MAX_SEED)
        if rect is None:
            return None
        self._soup_cells += rect.area
        if max(rect.w, rect.h) > MAX_SIDE or self._soup_cells > MAX_SOUP_CELLS:
            message = _("a soup is at most {side:,} cells a side, and all soups together {n:,} cells")
            table.report(message.format(side=MAX_SIDE, n=MAX_SOUP_CELLS), "rect")
        return Fill(rect, 0.35 if density is None else density, seed or 0)

    def _piece(self, table: Table) -> Pattern:
        piece = read_piece(table, self.world.rule.lattice, self._shapes)
        if piece is None:
            return Pattern()
        piece.on(self.world, self._shapes)
        return piece.laid(self.world.rule, self._shapes)

    def _rle(self, table: Table) -> Pattern:
        at = table.integers("at", ("x", "y"), -MAX_COORDINATE, MAX_COORDINATE) or (0, 0)
        text = table.text("rle") or ""
        # The data alone is read, so that no header can move the cells or ask for another format.
        rows = [line for line in text.split("\n") if "=" not in line and not line.lstrip().startswith("#")]
        try:
            cells = parse("x = 0, y = 0\n" + "\n".join(rows) + "!", Overrides(self.world.rule)).pattern
        except GliderError as error:
            raise GliderError(error.message) from error
        if self.world.cuts(cells := cells.moved(*at)):
            raise GliderError(_("this piece lies over the wall of the board"))
        return cells
