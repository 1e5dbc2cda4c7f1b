"""Telling a machine at work from a broken one, and finding the moment at which it broke.

A busy part is seldom whole, so one picture says little. Over a tick, though, each cell of a sound part is
seen in its place at least once, and no other cell stays alive throughout.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.i18n import _
from game.base.jobs import Progress
from game.circuits.contract import Contract, fence
from game.circuits.judging.failure import Failure
from game.circuits.lanes import CLOCK, Lane
from game.circuits.parts import Machine, Placed, Role
from game.life.board import Board, Snapshot
from game.life.engine import new_board
from game.life.lattice import Point
from game.life.pattern import Coords, Grid, Pattern, Rect
from game.life.world import World

_STRIDE = 8
"""Generations between looks: even, so that a blinker shows as lasting, and too few to miss a glider."""
_LOOKS = CLOCK // _STRIDE
_RIM = 3
_LANE_WIDTH = 5
"""How far a glider's cells reach to either side of its lane, in the units of `Lane.line`."""
_TOGGLED = 4
"""A semi-snark keeps its count in a block that it moves."""

Places = NDArray[np.intp]
"""Cells, as indices into the flattened board with its rim."""


def on_lane(lane: Lane, xs: Coords, ys: Coords) -> NDArray[np.bool_]:
    """Which cells a glider on this lane may cover."""
    hx, hy = lane.heading
    covered: NDArray[np.bool_] = np.abs(2 * (hy * xs - hx * ys) - lane.line) <= _LANE_WIDTH
    return covered


class _Fixture(NamedTuple):
    """A part or an obstacle: something that should last."""

    phases: list[Places]
    slack: int
    message: str
    part: int | None


class Inspector:
    """Looks for damage and debris on one floor with one machine. Runs start on a tick."""

    def __init__(self, contract: Contract, machine: Machine) -> None:
        self._contract, self._area = contract, contract.floor.rect.grown(_RIM)
        owners = [*enumerate(machine), *((None, placed) for placed in contract.fixed_machine)]
        self._basics = [(index, basic) for index, placed in owners for basic in placed.basics]

    def spoilt(self, snapshot: Snapshot) -> bool:
        damaged, debris = self._survey(snapshot.thaw())
        return bool(damaged or debris.size)

    def first_harm(self, start: Pattern, ticks: int, strays: bool, progress: Progress) -> Failure | None:
        """The earliest cause of what is amiss after so many ticks; `strays` counts gliders at the wall."""
        board = new_board(World(), start)
        board.step(ticks * CLOCK)
        damaged, debris = self._survey(board)
        found: dict[int | str, Failure] = {}
        board = new_board(World(), start)
        for look in range(ticks * _LOOKS + 1):
            progress(look / (ticks * _LOOKS + 1))
            cells, generation = self._cells(board), look * _STRIDE
            # Whatever mends itself is forgotten, so each entry ends as the start of the last spell amiss.
            for n, fixture in enumerate(damaged):
                places = fixture.phases[look % _LOOKS]
                missing = places[cells[places] == 0]
                if len(missing) <= fixture.slack:
                    found.pop(n, None)
                elif n not in found:
                    point = self._point(missing[0])
                    found[n] = Failure("damage", fixture.message, generation, point, fixture.part)
            lying = debris[cells[debris] > 0]
            if not lying.size:
                found.pop("debris", None)
            elif "debris" not in found:
                message = _("A crash left debris.")
                found["debris"] = Failure("debris", message, generation, self._point(lying[0]))
            if strays and "stray" not in found and (out := self._walls[cells[self._walls] > 0]).size:
                found["stray"] = stray(generation, self._point(out[0]))
            board.step(_STRIDE)
        return min(found.values(), key=lambda failure: failure.generation, default=None)

    def _survey(self, board: Board) -> tuple[list[_Fixture], Places]:
        """Run for a tick: the fixtures that stay damaged, and the cells of debris."""
        looks = []
        for _look in range(_LOOKS):
            looks.append(self._cells(board))
            board.step(_STRIDE)
        seen, lasting = np.bitwise_or.reduce(looks), np.bitwise_and.reduce(looks)
        damaged = [
            fixture
            for fixture in self._fixtures
            if min(np.count_nonzero(seen[places] == 0) for places in fixture.phases) > fixture.slack
        ]
        for fixture in self._fixtures:
            lasting[fixture.phases[0]] = 0
        for _index, basic in self._basics:
            if basic.part.role is Role.HALVER:
                lasting[self._places(Pattern.filled(basic.rect.grown(2)))] = 0
        return damaged, np.flatnonzero(lasting)

    @cached_property
    def _fixtures(self) -> list[_Fixture]:
        parts = [
            _Fixture(
                [self._places(cells) for cells in _phases(basic)],
                _TOGGLED if basic.part.role is Role.HALVER else 0,
                _("{part}: it was damaged.").format(part=_(basic.part.name)),
                index,
            )
            for index, basic in self._basics
        ]
        return parts + [
            _Fixture([self._places(fence(obstacle))] * _LOOKS, 0, _("A glider hit an obstacle."), None)
            for obstacle in self._contract.floor.obstacles
        ]

    @cached_property
    def _walls(self) -> Places:
        """The rim, less the doors of the ports and the sparks of parts."""
        floor = self._contract.floor
        grid = np.ones((self._area.h, self._area.w), np.uint8)
        for room in (floor.rect, *(basic.room for _index, basic in self._basics)):
            grid[(room.overlap(self._area) or Rect(0, 0, 0, 0)).slices(self._area[:2])] = 0
        rim = Pattern.from_grid(grid, self._area.x, self._area.y)
        for ports, outward in ((floor.inputs, -1), (floor.outputs, 1)):
            for port in ports:
                (hx, hy), (x, y) = port.lane.heading, port.point
                beyond = outward * (hx * (rim.xs - x) + hy * (rim.ys - y)) > -_LANE_WIDTH
                rim = rim.where(~(beyond & on_lane(port.lane, rim.xs, rim.ys)))
        return self._places(rim)

    def _cells(self, board: Board) -> Grid:
        return board.read(self._area).ravel()

    def _places(self, cells: Pattern) -> Places:
        cells = cells.within(self._area)
        return ((cells.ys - self._area.y) * self._area.w + cells.xs - self._area.x).astype(np.intp)

    def _point(self, place: int) -> Point:
        y, x = divmod(int(place), self._area.w)
        return x + self._area.x, y + self._area.y


def stray(generation: int, point: Point) -> Failure:
    return Failure("stray", _("A glider hit the wall. Catch it with an eater."), generation, point)


@lru_cache(maxsize=512)
def _phases(placed: Placed) -> list[Pattern]:
    if _STRIDE % placed.part.period == 0:
        return [placed.cells] * _LOOKS
    return [placed.cells_at(look * _STRIDE) for look in range(_LOOKS)]
