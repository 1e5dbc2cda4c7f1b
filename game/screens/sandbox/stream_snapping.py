"""In the sandbox, an eater or a reflector in hand settles on the lanes of gliders nearby."""

from collections.abc import Callable

from game.circuits.building.streams import Flight, Seat, flights, part_of
from game.life.board import Snapshot
from game.life.pattern import Cell, Rect
from game.life.rule import LIFE
from game.play.edits import Edit, Place
from game.play.hand import Held
from game.render.circuit_marks import draw_lane
from game.render.overlay import Overlay
from game.render.plane import local_origin
from game.screens.board.workbench import Workbench

_BLOCK, _SIGHT = 32, 96
"""Lanes are looked for so far round the block that the pointer is in."""
_SNAP_PIXELS, _LEAST_REACH = 20, 3
_MOST_SHOWN = 24
_EXIT_SHOWN = 400
"""Generations of the lane that a reflector will send."""


class StreamSnapping:
    """Shows the lanes near such a stamp, and says where it settles. With Shift it goes anywhere."""

    def __init__(self, bench: Workbench, board: Callable[[], Snapshot | None]) -> None:
        self._bench, self._board = bench, board
        self._found: tuple[Snapshot, Rect, list[Flight]] | None = None
        self._seat: Seat | None = None

    def place(self, held: Held, cell: Cell) -> Place:
        reach = max(_LEAST_REACH, _SNAP_PIXELS / self._bench.view.camera.zoom)
        self._seat = Seat.near(held.stamp, held.pose.flip, self._flights(held, cell), cell, reach)
        return self._seat.place if self._seat else held.placed(cell)

    def completed(self, edit: Edit) -> Callable[[Snapshot], Edit]:
        """The edit to make, given the board as its own thread has it."""
        return self._seat.edit if self._seat and edit == self._seat.place else lambda _board: edit

    def _flights(self, held: Held, cell: Cell) -> list[Flight]:
        board = self._board()
        if (
            board is None
            or board.world.rule != LIFE
            or self._bench.app.inputs.shift
            or any(local_origin(cell))
            or not part_of(held.stamp)
        ):
            return []
        rect = Rect(cell[0] - cell[0] % _BLOCK, cell[1] - cell[1] % _BLOCK, _BLOCK, _BLOCK).grown(_SIGHT)
        if not self._found or self._found[0] is not board or self._found[1] != rect:
            self._found = board, rect, flights(board, rect)
        return self._found[2]

    def draw(self, overlay: Overlay) -> None:
        held, cell = self._bench.held, self._bench.view.pointed
        if not (held and cell):
            self._found = None
            return
        for flight in sorted(self._flights(held, cell), key=lambda flight: flight.distance(cell))[
            :_MOST_SHOWN
        ]:
            draw_lane(overlay, flight.lane, flight.start, flight.stop)
        for port in self._seat.placed.outputs if self._seat and self._bench.ghost else ():
            draw_lane(overlay, port.lane, port.generation, port.generation + _EXIT_SHOWN)
