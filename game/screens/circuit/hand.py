"""The player's hand: it turns the mouse and the keyboard cursor into edits of the machine."""

import math
from dataclasses import dataclass

from game.circuits.building.building import Building, Selected
from game.circuits.building.carrying import Carry, Landing, nudge
from game.circuits.parts import Machine, Part, Placed, Role
from game.life.pattern import Cell, Rect
from game.puzzles.circuit_session import CircuitSession
from game.render.strokes import Pixel
from game.screens.board.view import BoardView
from game.ui.frame import Spot
from game.ui.keys import ARROWS

_SNAP_PIXELS, _PICK_PIXELS, _CURSOR_PIXELS = 36, 6, 6
_LEAST_REACH = 10
"""In cells. Close up, a part's own size is more than the pixels within which it snaps."""
_SLIP = 4
"""Pixels that the mouse may move during a click."""
_LEAP = 5


@dataclass
class _Press:
    """A mouse button that is down on the board."""

    button: int
    start: Pixel
    last: Pixel
    part: int | None
    machine: Machine
    dragged: bool = False


class PartHand:
    """What is carried, boxed or pointed at."""

    def __init__(self, view: BoardView, session: CircuitSession) -> None:
        self.app, self.view, self.session = view.app, view, session
        self._carry: Carry | None = None
        self._press: _Press | None = None
        self._box_from: Cell | None = None
        self._lined_up = False
        self._landed: tuple[object, Landing | None] = None, None

    @property
    def building(self) -> Building:
        return self.session.building

    @property
    def carry(self) -> Carry | None:
        """Whatever changes the machine, such as Undo, or reloads the level also empties the hand."""
        carry, building = self._carry, self.building
        if carry and (carry.building is not building or carry.before is not building.machine):
            self._carry = None
        return self._carry

    @carry.setter
    def carry(self, carry: Carry | None) -> None:
        self._carry = carry

    @property
    def busy(self) -> bool:
        """Whether it is in the middle of something, and so must not be stopped by a label."""
        return bool(self.carry or self._box_from)

    @property
    def dragging(self) -> bool:
        return bool(self._press and self._press.dragged and self.carry and self.carry.lifted)

    @property
    def new_part(self) -> Part | None:
        carry = self.carry
        return carry.parts[0].part if carry and len(carry.parts) == 1 and not carry.lifted else None

    @property
    def pointer(self) -> Cell | None:
        """A part dragged from the tray is over the board while the tray still has the mouse."""
        mouse, view = self.app.inputs.mouse, self.view
        if self.carry and view.cursor is None and mouse and view.rect.collidepoint(mouse):
            return view.cell_at(mouse)
        return view.pointed

    @property
    def landing(self) -> Landing | None:
        """The machine as putting down what is carried would leave it."""
        carry, inputs, view = self.carry, self.app.inputs, self.view
        state = carry, inputs.mouse, inputs.shift, view.cursor, view.camera, view.rect
        if state != self._landed[0]:
            pointer = self.pointer
            freely = carry and carry.lifted and inputs.shift and view.cursor is None
            self._landed = (
                state,
                carry.at(pointer, 0 if freely else self.reach) if carry and pointer else None,
            )
        return self._landed[1]

    @property
    def machine(self) -> Machine:
        return landing.machine if (landing := self.landing) else self.building.machine

    @property
    def selected(self) -> Selected:
        """Indices into `machine`: what is carried, else what is selected or about to be."""
        if landing := self.landing:
            return landing.indices
        return self.building.selected | (self.building.within(box) if (box := self.box) else frozenset())

    @property
    def box(self) -> Rect | None:
        pointer = self.view.pointed
        return Rect.spanning(self._box_from, pointer) if self._box_from and pointer else None

    @property
    def pointed_part(self) -> int | None:
        pointer = self.view.pointed
        return self.building.part_at(pointer, _PICK_PIXELS / self.view.camera.zoom) if pointer else None

    @property
    def reach(self) -> float:
        return max(_LEAST_REACH, _SNAP_PIXELS / self.view.camera.zoom)

    @property
    def guns(self) -> bool:
        """Whether the selection has something to retime."""
        return any(basic.part.role is Role.GUN for placed in self.building.chosen for basic in placed.basics)

    def update(self) -> None:
        """The mouse takes a carried part over from the cursor. Lining up with something makes a click."""
        inputs = self.app.inputs
        if (
            self.carry
            and not inputs.by_keyboard
            and inputs.mouse
            and self.view.rect.collidepoint(inputs.mouse)
        ):
            self.view.cursor = None
        landing, was_lined_up = self.landing, self._lined_up
        self._lined_up = bool(landing and landing.snap and landing.snap.aim)
        if self._lined_up and not was_lined_up:
            self.app.sound("click")

    def take(self, part: Part) -> None:
        self.hold((Placed(part, (0, 0)),))

    def hold(self, parts: Machine) -> None:
        self.session.clock.seek(0)
        self.building.selected = frozenset()
        self._carry, self._box_from = Carry.new(self.building, parts), None
        if self.app.inputs.by_keyboard and self.pointer is None:
            self._start_cursor()

    def _start_cursor(self) -> None:
        """Where the mouse is; else on the last lane that leads nowhere, where a part is likely wanted."""
        loose = [leg for leg in self.building.wiring.legs if leg.signal.live and leg.target is None]
        x, y = (
            loose[-1].lane.point((loose[-1].start + loose[-1].stop) / 2) if loose else self.view.view.middle
        )
        self.view.cursor = self.pointer or (round(x), round(y))
        self.view.move_cursor((0, 0))

    def _put_down(self) -> None:
        carry, landing = self.carry, self.landing
        self._carry = None
        if carry and landing:
            self.building.change(landing.machine, landing.indices)
            self.app.sound("stamp")
            if self.app.inputs.shift and not carry.lifted:
                self.hold(carry.parts)

    def release_from_tray(self) -> None:
        """A part dragged out of the tray goes down where the button comes up."""
        mouse = self.app.inputs.mouse
        if mouse and self.view.rect.collidepoint(mouse):
            self.view.cursor = None
            self._put_down()

    def escape(self) -> bool:
        """Let go of one thing; False if there was nothing."""
        if self.busy:
            self._carry = self._box_from = self._press = None
        elif self.building.selected:
            self.building.selected = frozenset()
        elif self.view.cursor is not None:
            self.view.cursor = None
        else:
            return False
        return True

    def spot(self) -> Spot:
        return Spot(
            "board",
            self.view.rect,
            press=self._button_down,
            drag=self._drag,
            release=self._button_up,
            wheel=self._wheel,
            pan=self.view.drag,
        )

    def _button_down(self, at: Pixel, button: int) -> None:
        self.view.cursor = self._box_from = None
        if button == 1 and self.carry:
            self._put_down()
            return
        self._press = _Press(button, at, at, self.pointed_part, self.building.machine)
        if button == 1:
            self._select(self._press.part, adding=self.app.inputs.shift)

    def _select(self, part: int | None, adding: bool) -> None:
        """Pointing at a part of the selection keeps the rest, so that all can be dragged."""
        building, pointed = self.building, frozenset(() if part is None else (part,))
        if adding:
            building.selected ^= pointed
        elif part not in building.selected:
            building.selected = pointed

    @property
    def _live_press(self) -> _Press | None:
        """A key may have deleted the part on which the button went down."""
        press = self._press
        return press if press and (press.part is None or press.machine is self.building.machine) else None

    def _drag(self, at: Pixel) -> None:
        press = self._live_press
        if not press or not (press.dragged or math.dist(at, press.start) > _SLIP):
            return
        if press.button != 1:
            self.view.drag(at[0] - press.last[0], at[1] - press.last[1])
        elif not press.dragged:
            self._begin(self.view.cell_at(press.start), press.part)
        press.dragged, press.last = True, at

    def _begin(self, cell: Cell, part: int | None) -> None:
        """Lift the selection by one of its parts, or start a box."""
        if part is None:
            self._box_from = cell
        else:
            self.session.clock.seek(0)
            self.building.selected |= {part}
            self._carry = Carry.lifting(self.building, cell)

    def _finish(self) -> None:
        self.building.selected, self._box_from = self.building.selected if self.carry else self.selected, None
        self._put_down()

    def _button_up(self) -> None:
        press, self._press = self._live_press, None
        if press and press.button == 1:
            if press.dragged:
                self._finish()
            elif press.part is not None and not self.app.inputs.shift:
                self.building.selected = frozenset([press.part])
        elif press and press.button == 3 and not press.dragged:
            if self.carry or press.part is None:
                self.escape()
            else:
                self.remove(frozenset([press.part]))

    def _wheel(self, turns: float) -> None:
        """Only a selected gun is retimed: zooming in on any other must not upset the machine."""
        if not self.carry and self.guns and self.pointed_part in self.building.selected:
            self.retime(round(turns))
        else:
            self.view.wheel(turns)

    def key(self, chord: str) -> bool:
        """The arrows move the cursor, or else the selection; Space is the cursor's button."""
        plain, cursor = chord.removeprefix("shift+"), self.view.cursor
        steps = 1 if chord == plain else _LEAP
        if plain in ARROWS and (cursor or self.carry):
            self._move_cursor(ARROWS[plain], steps * max(1, round(_CURSOR_PIXELS / self.view.camera.zoom)))
        elif plain in ARROWS and self.building.selected:
            nudge(self.building, ARROWS[plain], steps)
        elif plain == "space" and self.busy:
            self._finish()
        elif plain == "space" and cursor:
            self._select(part := self.pointed_part, adding=chord != plain)
            if chord == plain or part is None:
                self._begin(cursor, part)
        else:
            return False
        return True

    def _move_cursor(self, heading: Cell, cells: int) -> None:
        if self.view.cursor is None:
            self._start_cursor()
        for _cell in range(cells):
            self.view.move_cursor(heading)

    def remove(self, indices: Selected) -> None:
        self.building.remove(indices)
        self.app.sound("erase")

    def retime(self, generations: int) -> None:
        self.building.alter(lambda placed: placed.retimed(generations), "retime")
        self.app.sound("draw")
