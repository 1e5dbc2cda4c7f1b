"""A selected rectangle, and what can be done to its cells."""

from collections.abc import Callable

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats import rle
from game.formats.document import Document
from game.life.lattice import SQUARE
from game.life.pattern import Cell, Pattern, Rect
from game.life.pose import Pose
from game.life.world import MAX_SIDE, World
from game.play.edits import Batch, Draw, Fill, Wipe
from game.play.soups import next_seed
from game.play.stamps import Stamp, save_stamp
from game.play.still import unfolded_cells
from game.screens.parts.canvas import Canvas
from game.ui import clipboard
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Prompt

MOST_CELLS = 4_000_000
_CLIPBOARD_BYTES = 900_000


class Selection:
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
        self.rect = Rect.spanning(a, b).overlap(reach)

    def cells(self) -> Pattern:
        snapshot = self.canvas.editable
        if self.rect is None:
            return Pattern()
        if min(snapshot.population, self.rect.area) > MOST_CELLS:
            raise GliderError(
                _("Select less: at most {n:,} cells can be lifted at once.").format(n=MOST_CELLS)
            )
        return unfolded_cells(snapshot, self.rect)

    def lift(self) -> Pattern:
        self.canvas.hold_still()
        return self.cells()

    def put(self, cells: Pattern, rect: Rect) -> None:
        """Replace the selected cells with these, and select them."""
        if self.world.cuts(cells):
            raise GliderError(_("It would be cut by the wall."))
        if self.rect:
            self.canvas.edit(Batch((Wipe(self.rect), Draw(cells))))
        self.select(rect[:2], (rect.right - 1, rect.bottom - 1))

    def handlers(self) -> dict[str, Handler]:
        some, lattice = self.rect is not None, self.world.rule.lattice
        return {
            "copy": Handler(self._copy),
            "cut": Handler(self._cut, some),
            "delete": Handler(self._delete, some),
            "fill": Handler(self._fill, some),
            "keep_stamp": Handler(self._ask_name, some),
            "turn": Handler(lambda: self._pose(Pose().turned(lattice)), some),
            "turn_back": Handler(lambda: self._pose(Pose().turned(lattice, -1)), some),
            "flip_x": Handler(lambda: self._pose(Pose().mirrored(lattice)), some),
            "flip_y": Handler(lambda: self._pose(Pose().mirrored(lattice, vertically=True)), some),
        }

    def select_all(self) -> None:
        self.rect = self.canvas.editable.bbox or (self.world.rect if self.world.finite else None)

    def _copy(self) -> None:
        if self.rect is None:
            self.select_all()
        cells, rule = self.cells(), self.world.rule
        if not cells:
            raise GliderError(_("There are no live cells to copy."))
        text = rle.write(Document(rule.lattice.cropped(cells), World(rule), has_rule=True))
        if len(text) > _CLIPBOARD_BYTES:
            raise GliderError(_("That is too much for the clipboard. Save it as a file or a stamp."))
        clipboard.copy("".join(line for line in text.splitlines(keepends=True) if not line.startswith("#")))
        self.app.say(_("Copied as RLE."))

    def _cut(self) -> None:
        self.canvas.hold_still()
        self._copy()
        self._delete()

    def _delete(self) -> None:
        if self.rect:
            self.canvas.edit(Wipe(self.rect))
            self.app.sound("erase")

    def _fill(self) -> None:
        if self.rect and max(self.rect.w, self.rect.h) > MAX_SIDE:
            raise GliderError(_("Select less: a soup is at most {n} cells a side.").format(n=MAX_SIDE))
        if self.rect:
            settings = self.app.settings
            self.canvas.edit(Fill(self.rect, settings.soup_density / 100, next_seed(settings.soup_seed)))

    def _pose(self, pose: Pose) -> None:
        rect, lattice, cells = self.rect, self.world.rule.lattice, self.lift()
        if rect is None or not cells:
            return
        # A square frame turns with its cells; on other lattices it is drawn anew round them.
        frame = Pattern.of([rect[:2], (rect.right - 1, rect.bottom - 1)]) if lattice is SQUARE else cells
        old, new = frame.box, pose.orient(frame, lattice).box
        move = lattice.snapped(
            old.x + old.w // 2 - new.x - new.w // 2, old.y + old.h // 2 - new.y - new.h // 2
        )
        self.put(pose.orient(cells, lattice).moved(*move), new.moved(*move))

    def _ask_name(self) -> None:
        cells = self.lift()

        def keep(name: str) -> None:
            if not name:
                raise GliderError(_("Give the stamp a name."))
            self._on_stamp(save_stamp(name, cells, self.world.rule))
            self.app.say(_("{name} is now among your stamps.").format(name=name))

        self.app.open(Prompt(self.app, _("Name the stamp"), "", keep))
