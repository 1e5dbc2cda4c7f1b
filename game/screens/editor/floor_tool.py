"""Putting ports and obstacles on a circuit's floor, and moving them, with the mouse."""

from collections.abc import Callable

from game.circuits.contract import Contract
from game.circuits.drafting import (
    Fitting,
    Kind,
    fitting_at,
    fittings,
    fresh_name,
    next_fitting,
    obstacle_within,
    refitted,
    wall_port,
)
from game.circuits.lanes import Heading, Port
from game.circuits.wiring import Floor
from game.life.pattern import Cell, Rect
from game.puzzles.circuit_levels import contract_of
from game.puzzles.editing import EditedLevel, with_contract
from game.render.circuit_marks import PORT_RADIUS
from game.render.strokes import Pixel
from game.screens.board.view import BoardView
from game.ui.frame import Spot

_LEFT, _RIGHT = 1, 3


class FloorTool:
    """A press on a fitting picks it up; anywhere else it starts a new one. Releasing puts it down."""

    def __init__(
        self, view: BoardView, draft: EditedLevel, ask: Callable[[Fitting, Port | Rect], object]
    ) -> None:
        """`ask` opens the form of a fitting that has been clicked without being moved."""
        self.kind: Kind = "input"
        self.held: tuple[Fitting, Port | Rect] | None = None
        self._view, self._draft, self._ask = view, draft, ask
        self._slant: Heading = (1, 1)
        self._pressed: Cell = (0, 0)
        self._panning: Pixel | None = None

    @property
    def _contract(self) -> Contract:
        return contract_of(self._draft.level)

    @property
    def pointed(self) -> Fitting | None:
        cell = self._view.pointed
        return cell and self._under(cell)

    @property
    def preview(self) -> Floor:
        """The floor as it would be if the mouse were released, or clicked, now."""
        cell, contract = self._view.pointed, self._contract
        if self.held:
            return refitted(contract, *self.held).floor
        if cell and self.kind != "obstacle" and not self.pointed:
            return refitted(contract, *self.new(cell)).floor
        return contract.floor

    def new(self, cell: Cell) -> tuple[Fitting, Port | Rect]:
        floor, kind = self._contract.floor, self.kind
        if kind == "obstacle":
            return next_fitting(floor, kind), obstacle_within(floor.rect, Rect(*cell, 1, 1))
        return next_fitting(floor, kind), wall_port(
            floor.rect, cell, kind, fresh_name(floor, kind), self._slant
        )

    def turn(self) -> None:
        """Give the port that is pointed at, or else the next one, its other heading."""
        fitting, floor = self.pointed, self._contract.floor
        if fitting and isinstance(port := fittings(floor)[fitting], Port):
            slant = -port.lane.heading[0], -port.lane.heading[1]
            self._put(
                fitting, wall_port(floor.rect, port.centre, fitting.kind, port.name, slant, port.generation)
            )
        else:
            self._slant = -self._slant[0], -self._slant[1]

    def remove(self) -> None:
        if fitting := self.pointed:
            self._put(fitting, None)

    def spot(self) -> Spot:
        view = self._view
        return Spot("board", view.rect, None, self._press, self._drag, self._release, view.wheel, view.drag)

    def _under(self, cell: Cell) -> Fitting | None:
        return fitting_at(self._contract.floor, cell, round(PORT_RADIUS / self._view.camera.zoom) + 1)

    def _press(self, at: Pixel, button: int) -> None:
        self._pressed = cell = self._view.cell_at(at)
        fitting = self._under(cell)
        if button == _LEFT:
            self.held = (fitting, fittings(self._contract.floor)[fitting]) if fitting else self.new(cell)
        elif button == _RIGHT and fitting:
            self._put(fitting, None)
        else:
            self._panning = at

    def _drag(self, at: Pixel) -> None:
        if self._panning:
            self._view.drag(at[0] - self._panning[0], at[1] - self._panning[1])
            self._panning = at
        elif self.held and (cell := self._view.cell_at(at)) != self._pressed:
            self.held = self.held[0], self._dragged(*self.held, cell)

    def _dragged(self, fitting: Fitting, thing: Port | Rect, cell: Cell) -> Port | Rect:
        floor = self._contract.floor
        if isinstance(thing, Port):
            return wall_port(floor.rect, cell, fitting.kind, thing.name, thing.lane.heading, thing.generation)
        if isinstance(before := fittings(floor).get(fitting), Rect):
            return obstacle_within(
                floor.rect, before.moved(cell[0] - self._pressed[0], cell[1] - self._pressed[1])
            )
        drawn = Rect.spanning(self._pressed, cell)
        return obstacle_within(floor.rect, drawn.overlap(floor.rect) or drawn)

    def _release(self) -> None:
        held, self.held, self._panning = self.held, None, None
        if held and fittings(self._contract.floor).get(held[0]) == held[1]:
            self._ask(*held)
        elif held:
            self._put(*held)

    def _put(self, fitting: Fitting, thing: Port | Rect | None) -> None:
        self._draft.change(with_contract(self._draft.level, refitted(self._contract, fitting, thing)))
