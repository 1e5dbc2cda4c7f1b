"""The tools: they turn the mouse and the keyboard cursor into edits on a canvas."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.pattern import Cell, Pattern, Rect
from game.life.tree_pattern import moved_anywhere
from game.life.world import Edges, World
from game.play import shapes
from game.play.edits import Draw, Erase, Place
from game.play.hand import Held
from game.play.stamps import Stamp
from game.render.overlay import Overlay
from game.render.plane import local_origin
from game.render.strokes import Pixel, arrow
from game.render.theme import mix
from game.screens.board.canvas import Canvas
from game.screens.board.ink import Ink, mark_pale
from game.screens.board.selection import Selection
from game.screens.board.view import BoardView
from game.ui.actions import Handler
from game.ui.frame import Spot
from game.ui.keys import ARROWS

ALL_TOOLS = ("draw", "erase", "line", "box", "select", "hand")
_LEAST_ZOOM = 2.0**-12
"""Further out than this, a stroke would be specks of dust."""
_LEAP = 5
"""Cells that the cursor moves with Shift."""


@dataclass
class _Gesture:
    """From a button going down to its coming up; in cursor mode, from one Space to the next."""

    tool: str
    start: Cell
    now: Cell
    edited: bool = False
    undraws: bool = False
    """A click on a live cell, with no drag, erases it."""
    lifted: Pattern = field(default_factory=Pattern)


class Workbench:
    """The tool or stamp in hand, and the gesture being made with it."""

    def __init__(self, view: BoardView, canvas: Canvas, tools: Collection[str]) -> None:
        self.app, self.view, self.canvas, self.tools = view.app, view, canvas, tools
        self.tool = "draw"
        self.held: Held | None = None
        self.transforms: Collection[str] = ("rotate", "flip", "phase")
        self.selection = Selection(self.app, canvas, self.take)
        self.mirror = 0
        self.ink = Ink(view, canvas, self._take_pencil)
        self.solid_boxes = False
        self.on_click: Callable[[Cell], bool] = lambda cell: False
        """Offered each click that puts no stamp down; True to take it."""
        self.placing: Callable[[Held, Cell], Place] = Held.placed
        """Where a stamp held over a cell would go."""
        self._gesture: _Gesture | None = None
        self._panned_from: Pixel | None = None
        self._just_placed: tuple[Held, Cell] | None = None  # Its ghost would hide what was put down.

    @property
    def world(self) -> World:
        return self.canvas.editable.world

    @property
    def ghost(self) -> Place | None:
        """What a click would put down."""
        cell = self.view.pointed
        idle = not (self._gesture or self.ink.picking) and (self.held, cell) != self._just_placed
        return self.placing(self.held, cell) if self.held and cell and idle else None

    def take(self, stamp: Stamp | None) -> None:
        self.held, self._gesture, self.selection.rect = Held(stamp) if stamp else None, None, None
        self.ink.picking = False

    def choose(self, tool: str) -> None:
        self.take(None)
        self.tool = tool

    def _take_pencil(self) -> None:
        """Unless something that draws is in hand already."""
        if not (self.held or self.tool in ("draw", "line", "box")):
            self.choose("draw")

    def handlers(self) -> dict[str, Handler]:
        found = {
            tool: Handler(
                partial(self.choose, tool), on=tool == self.tool and not (self.held or self.ink.picking)
            )
            for tool in self.tools
        }
        if "select" in self.tools:
            found |= self.selection.handlers() | {
                "mirror": Handler(self._next_mirror, on=self.mirror > 0),
                "select_all": Handler(self._select_all),
            }
        found |= self.ink.handlers()
        return found | self._pose_handlers() if self.held else self._pose_handlers() | found

    def _select_all(self) -> None:
        self.choose("select")
        self.selection.select_all()

    @property
    def posable(self) -> Held | None:
        """What the posing keys act on."""
        return self.held

    def pose(self, change: Callable[[Held], Held]) -> None:
        self.held = self.held and change(self.held)

    def _pose_handlers(self) -> dict[str, Handler]:
        def posing(change: Callable[[Held], Held], *needs: str) -> Handler:
            held = self.posable
            allowed = (
                held
                and all(need in self.transforms for need in needs)
                and (needs != ("phase",) or held.phases > 1)
            )
            return Handler(partial(self.pose, change), bool(allowed))

        return {
            "turn": posing(lambda held: held.turned(1), "rotate"),
            "turn_back": posing(lambda held: held.turned(-1), "rotate"),
            "flip_x": posing(
                lambda held: held.mirrored(False) if "rotate" in self.transforms else held.flipped(), "flip"
            ),
            "flip_y": posing(lambda held: held.mirrored(True), "flip", "rotate"),
            "phase": posing(lambda held: held.phased(1), "phase"),
            "phase_back": posing(lambda held: held.phased(-1), "phase"),
        }

    def spot(self) -> Spot:
        return Spot(
            "board",
            self.view.rect,
            press=self._press,
            drag=self._drag,
            release=self.release,
            wheel=self.view.wheel,
            pan=self.view.drag,
        )

    def key(self, chord: str) -> bool:
        """The keys of cursor mode."""
        cell, arrow_key = self.view.cursor, chord.removeprefix("shift+")
        if cell is None:
            return False
        if arrow_key in ARROWS:
            for _step in range(1 if chord in ARROWS else _LEAP):
                self.view.move_cursor(ARROWS[arrow_key])
            self.extend(self.view.cursor or cell)
        elif chord == "space" and self._gesture:
            self.release()
        elif chord == "space" or (chord == "delete" and not self.selection.rect):
            self.begin(cell, erasing=chord == "delete")
            if self._gesture and self._gesture.tool in ("draw", "erase"):
                self.release()
        else:
            return False
        return True

    def escape(self) -> bool:
        """Put down whatever is in hand, one thing a time; False if there was nothing."""
        if self._gesture or self.held or self.selection.rect or self.ink.picking:
            self.take(None)
        elif self.view.cursor is not None:
            self.view.cursor = None
        else:
            return False
        return True

    def _press(self, at: Pixel, button: int) -> None:
        self.view.cursor = None
        if button == 2 or (button == 1 and self.tool == "hand" and not (self.held or self.ink.picking)):
            self._panned_from = at
        else:
            self.begin(self.view.cell_at(at), erasing=button == 3)

    def _drag(self, at: Pixel) -> None:
        if self._panned_from:
            self.view.drag(at[0] - self._panned_from[0], at[1] - self._panned_from[1])
            self._panned_from = at
        else:
            self.extend(self.view.cell_at(at))

    def begin(self, cell: Cell, erasing: bool) -> None:
        if self.ink.picking and not erasing:
            self.ink.pick(cell)
            return
        tool, selected = "erase" if erasing else self.tool, self.selection.rect
        held, self._just_placed = self.held, None
        place = self.placing(held, cell) if held and not erasing else None
        if not erasing and not (place and self.canvas.accepts(place)) and self.on_click(cell):
            return
        if held and place:
            self._put_down(place)
            self._just_placed = held, cell
        elif tool == "select" and selected and selected.holds(cell):
            self._gesture = moving = _Gesture("move", cell, cell)
            self.selection.when_still(partial(setattr, moving, "lifted"))
        elif tool not in ("hand", "lens"):
            if tool != "select" and self.view.camera.zoom < _LEAST_ZOOM:
                raise GliderError(_("Zoom in to draw: a pixel here is thousands of cells wide."))
            self.selection.rect = None
            undraws = tool == "draw" and self.ink.state_at(cell) == self.ink.state
            self._gesture = gesture = _Gesture(tool, cell, cell, undraws=undraws)
            if not gesture.undraws:
                self._stroke(gesture, cell)

    def extend(self, cell: Cell) -> None:
        if (gesture := self._gesture) and cell != gesture.now:
            if gesture.tool not in ("select", "move") and self.view.camera.zoom < _LEAST_ZOOM:
                return
            gesture.undraws = False
            try:
                self._stroke(gesture, cell)
            finally:
                gesture.now = cell

    def _stroke(self, gesture: _Gesture, to: Cell) -> None:
        if gesture.tool in ("draw", "erase"):
            cells = self._inked(self._line, gesture.now, to)
            if cells:
                self.canvas.edit(Draw(cells) if gesture.tool == "draw" else Erase(cells), gesture.edited)
                gesture.edited = True
                self.app.sound(gesture.tool)
        elif gesture.tool == "select" and to != gesture.start:
            self.selection.select(gesture.start, to)

    def release(self) -> None:
        gesture, self._gesture, self._panned_from = self._gesture, None, None
        if gesture is None:
            return
        if gesture.undraws:
            gesture.tool = "erase"
            self._stroke(gesture, gesture.start)
        elif gesture.tool == "move" and gesture.now != gesture.start:
            self.selection.move(*self._shift(gesture))
        elif gesture.tool in ("line", "box") and (cells := self._pending(gesture)):
            self.canvas.edit(Draw(cells))
            self.app.sound("draw")

    def _put_down(self, place: Place) -> None:
        if self.world.cuts(place.cells):
            raise GliderError(_("It would be cut by the wall."))
        cells = self.ink.dyed(place.cells)
        self.canvas.edit(place if cells is place.cells else Draw(cells))
        self.app.sound("stamp")

    @property
    def _mirror_frame(self) -> Rect:
        return Rect(0, 0, self.world.width, self.world.height)

    def _line(self, start: Cell, end: Cell) -> Pattern:
        return shapes.line(start, end, self.world.rule.lattice)

    def _box(self, start: Cell, end: Cell) -> Pattern:
        return Pattern.filled(Rect.spanning(start, end)) if self.solid_boxes else shapes.outline(start, end)

    def _inked(self, shape: Callable[[Cell, Cell], Pattern], start: Cell, end: Cell) -> Pattern:
        """A tool's cells on the board, with their mirror images, in the state chosen."""
        x, y = local_origin(start) if self.world.edges is Edges.INFINITE else (0, 0)
        cells = shape((start[0] - x, start[1] - y), (end[0] - x, end[1] - y))
        if x or y:  # The mirrors cross at 0, 0, far out of sight.
            return moved_anywhere(cells.with_state(self.ink.state), x, y)
        images = shapes.mirrored(
            self.world.wrapped(cells), self.mirror, self._mirror_frame, self.world.rule.lattice
        )
        return self.world.wrapped(images).with_state(self.ink.state)

    def _shift(self, gesture: _Gesture) -> Cell:
        return self.world.rule.lattice.snapped(
            gesture.now[0] - gesture.start[0], gesture.now[1] - gesture.start[1]
        )

    def _pending(self, gesture: _Gesture) -> Pattern:
        """The cells that letting go would draw."""
        if gesture.tool == "move":
            return moved_anywhere(gesture.lifted, *self._shift(gesture))
        shape = {"line": self._line, "box": self._box}.get(gesture.tool)
        return self._inked(shape, gesture.start, gesture.now) if shape else Pattern()

    def _next_mirror(self) -> None:
        self.mirror = (self.mirror + 1) % len(shapes.MIRRORS)
        self.app.say(_(shapes.MIRRORS[self.mirror]))

    def draw(self, overlay: Overlay) -> None:
        theme, cell = overlay.theme, self.view.pointed
        pale = mix(theme.background, theme.newborn, 0.6)
        if self._gesture:
            pending = self._pending(self._gesture)
            mark_pale(overlay, pending if self._gesture.tool == "move" else overlay.shown(pending))
        if self.selection.rect:
            overlay.frame(self.selection.rect, theme.target, dashed=True)
        if self.held and (ghost := self.ghost):
            fits = not self.world.cuts(ghost.cells) and self.canvas.accepts(ghost)
            for cells in (overlay.shown(self.world.wrapped(ghost.cells)), ghost.cells):
                if fits:
                    mark_pale(overlay, self.ink.dyed(cells))
                else:
                    overlay.mark(cells, mix(theme.background, theme.danger, 0.45))
                    overlay.mark(cells, theme.danger, "cross")
            self.draw_heading(overlay, self.held, ghost.cells)
        elif (
            cell
            and not self.held
            and self.world.wrap_cell(cell)
            and self.tool != "hand"
            and overlay.view.zoom >= 4
        ):
            overlay.mark(moved_anywhere(Pattern.of([(0, 0)]), *cell), pale, "ring")
            if self.mirror:
                overlay.mark(overlay.shown(self._inked(self._line, cell, cell)), pale, "ring")
        if self.view.cursor is not None:
            overlay.brackets(self.view.cursor, theme.target)

    def draw_heading(self, overlay: Overlay, held: Held, cells: Pattern) -> None:
        """An arrow in front of a ship."""
        if heading := held.heading:
            box = overlay.pixel_box(cells.box)
            scale = (max(box.size) * 0.7 + 4) / max(map(abs, heading)) / (1.2 if all(heading) else 1)
            start = box.centerx + heading[0] * scale, box.centery + heading[1] * scale
            arrow(overlay.surface, overlay.theme.target, start, heading, max(24, 1.5 * overlay.view.zoom))
