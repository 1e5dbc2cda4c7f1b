"""A selected rectangle, and what can be done to its cells."""

from collections.abc import Callable
from functools import partial

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.formats import coded, rle
from game.formats.document import Document
from game.formats.macrocell import writer as macrocell
from game.life.analysis.apgcode import code_of
from game.life.hashlife.snapshot import TreeSnapshot, fits_a_tree
from game.life.lattice import SQUARE
from game.life.pattern import Cell, Pattern, Rect
from game.life.pose import Pose
from game.life.tree_pattern import TreePattern, cells_within, listed_if_few, moved_anywhere
from game.life.world import MAX_SIDE, World
from game.play.edits import Batch, Draw, Fill, Wipe
from game.play.soups import next_seed
from game.play.stamps import Stamp, save_stamp
from game.play.unfolding import unfolded_cells
from game.screens.board.canvas import Canvas
from game.ui import clipboard
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Prompt, Working

MOST_CELLS = 4_000_000
FEW_CELLS = 100_000
"""No more of a tree's cells are listed unless they have to be."""
_CLIPBOARD_BYTES = 900_000


class Selection:
    """The selected rectangle, with the actions on its cells."""

    def __init__(self, app: App, canvas: Canvas, on_stamp: Callable[[Stamp], object]) -> None:
        self.app, self.canvas, self._on_stamp = app, canvas, on_stamp
        self.rect: Rect | None = None
        """As the view unfolds the board, so it may lie across a seam."""

    @property
    def world(self) -> World:
        return self.canvas.editable.world

    def select(self, a: Cell, b: Cell) -> None:
        """From corner to corner, within the walls and no more than once round."""
        board, (join_x, join_y) = self.world.rect, self.world.joins
        reach = Rect(
            (a[0] if b[0] >= a[0] else a[0] - board.w + 1) if join_x else board.x,
            (a[1] if b[1] >= a[1] else a[1] - board.h + 1) if join_y else board.y,
            board.w,
            board.h,
        )
        self.rect = Rect.spanning(a, b) if fits_a_tree(self.world) else Rect.spanning(a, b).overlap(reach)

    def lift(self) -> Pattern:
        """The selected cells. To change them, call this from `when_still`."""
        return self._cells(self.rect) if self.rect else Pattern()

    def _cells(self, rect: Rect) -> Pattern:
        snapshot = self.canvas.editable
        if isinstance(snapshot, TreeSnapshot):
            return listed_if_few(cells_within(snapshot, rect), FEW_CELLS)
        if min(snapshot.population, rect.area) > MOST_CELLS:
            raise _too_many()
        near = rect.overlap(self.world.rect) if fits_a_tree(self.world) else rect
        return unfolded_cells(snapshot, near) if near else Pattern()

    def listed(self, cells: Pattern) -> Pattern:
        """Lifted cells as a plain pattern. Those of a tree are first brought to 0, 0."""
        if isinstance(cells, TreePattern):
            cells = listed_if_few(cells.cropped(), MOST_CELLS)
        if isinstance(cells, TreePattern):
            raise _too_many()
        return cells

    def when_still(self, use: Callable[[Pattern], object]) -> None:
        """Stop the clock and then hand over the selected cells, unless the selection has gone by then."""
        self.canvas.when_still(lambda: self.rect and use(self.lift()))

    def put(self, cells: Pattern, rect: Rect) -> None:
        """Replace the selected cells with these, and select them."""
        if self.world.cuts(cells):
            raise GliderError(_("It would be cut by the wall."))
        if self.rect:
            self.canvas.edit(Batch((Wipe(self.rect), Draw(cells))))
        self.select(rect[:2], (rect.right - 1, rect.bottom - 1))

    def move(self, dx: int, dy: int) -> None:
        def put_moved(cells: Pattern) -> None:
            if self.rect:
                self.put(moved_anywhere(cells, dx, dy), self.rect.moved(dx, dy))

        self.when_still(put_moved)

    def handlers(self) -> dict[str, Handler]:
        some, lattice = self.rect is not None, self.world.rule.lattice
        return {
            "copy": Handler(self._copy),
            "copy_code": Handler(lambda: self.canvas.when_current(self._find_code), some),
            "cut": Handler(self._cut, some),
            "delete": Handler(self._delete, some),
            "fill": Handler(self._fill, some),
            "keep_stamp": Handler(
                lambda: self.when_still(lambda cells: self._ask_name(self.listed(cells))), some
            ),
            "turn": Handler(lambda: self._pose(Pose().turned(lattice)), some),
            "turn_back": Handler(lambda: self._pose(Pose().turned(lattice, -1)), some),
            "flip_x": Handler(lambda: self._pose(Pose().mirrored(lattice)), some),
            "flip_y": Handler(lambda: self._pose(Pose().mirrored(lattice, vertically=True)), some),
        }

    def select_all(self) -> None:
        self.rect = self.canvas.editable.bbox or (self.world.rect if self.world.finite else None)

    def _copy(self) -> None:
        rect = self.rect

        def copy() -> None:
            if rect is None:
                self.select_all()
            self._to_clipboard(self._cells(rect) if rect else self.lift())

        self.canvas.when_current(copy)

    def _to_clipboard(self, cells: Pattern) -> None:
        rule = self.world.rule
        if not cells:
            raise GliderError(_("There are no live cells to copy."))
        near = listed_if_few(rule.lattice.cropped(cells), FEW_CELLS)
        if isinstance(near, TreePattern):
            # Squares that are left where they lay stay shared, which keeps the text short.
            text, said = macrocell.write(Document(cells, World(rule))), _("Copied as a macrocell.")
        else:
            text, said = rle.write(Document(near, World(rule), has_rule=True)), _("Copied as RLE.")
        if len(text) > _CLIPBOARD_BYTES:
            raise GliderError(_("That is too much for the clipboard. Save it as a file or a stamp."))
        clipboard.copy(text.partition("\n")[2] if text.startswith("#CXRLE") else text)  # It has no place.
        self.app.say(said)

    def _find_code(self) -> None:
        rule = self.world.rule

        def copy(code: str) -> None:
            clipboard.copy(coded.written(code, rule))
            self.app.say(_("Copied {code}").format(code=quoted(code)))

        self.app.open(
            Working(
                self.app, _("Finding the apgcode"), partial(code_of, self.listed(self.lift()), rule), copy
            )
        )

    def _cut(self) -> None:
        def cut(rect: Rect) -> None:
            self._to_clipboard(self._cells(rect))
            self._wipe(rect)

        if self.rect:
            self.canvas.when_still(partial(cut, self.rect))

    def _delete(self) -> None:
        if self.rect:
            self._wipe(self.rect)

    def _wipe(self, rect: Rect) -> None:
        self.canvas.edit(Wipe(rect))
        self.app.sound("erase")

    def _fill(self) -> None:
        if self.rect and max(self.rect.w, self.rect.h) > MAX_SIDE:
            raise GliderError(_("Select less: a soup is at most {n} cells a side.").format(n=MAX_SIDE))
        if self.rect:
            settings = self.app.settings
            self.canvas.edit(Fill(self.rect, settings.soup_density / 100, next_seed(settings.soup_seed)))

    def _pose(self, pose: Pose) -> None:
        self.when_still(partial(self._put_posed, pose))

    def _put_posed(self, pose: Pose, cells: Pattern) -> None:
        rect, lattice = self.rect, self.world.rule.lattice
        if rect is None or not cells:
            return
        if lattice is SQUARE:  # Its frame turns with its cells; on other lattices it is drawn anew.
            old, new = rect, pose.frame(rect)
        else:
            old, cells = cells.box, self.listed(cells)
            new = pose.orient(cells, lattice).box
        move = lattice.snapped(
            old.x + old.w // 2 - new.x - new.w // 2, old.y + old.h // 2 - new.y - new.h // 2
        )
        self.put(moved_anywhere(pose.orient(cells, lattice), *move), new.moved(*move))

    def _ask_name(self, cells: Pattern) -> None:
        def keep(name: str) -> None:
            if not name:
                raise GliderError(_("Give the stamp a name."))
            self._on_stamp(save_stamp(name, cells, self.world.rule))
            self.app.say(_("{name} is now among your stamps.").format(name=name))

        self.app.open(Prompt(self.app, _("Name the stamp"), "", keep))


def _too_many() -> GliderError:
    return GliderError(_("Select less: at most {n:,} cells can be lifted at once.").format(n=MOST_CELLS))
