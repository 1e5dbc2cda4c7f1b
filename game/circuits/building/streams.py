"""Lanes on a free board, found from its gliders, and stamps that settle on them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.circuits.building.snapping import STEP, seated
from game.circuits.catalogue import builtin_parts
from game.circuits.lanes import CLOCK, Lane, lanes_by_shape
from game.circuits.parts import Part, Placed
from game.life.board import Snapshot
from game.life.engine import new_board
from game.life.lattice import SQUARE, Point
from game.life.pattern import Grid, Pattern, Rect
from game.life.pose import Pose, orientations
from game.life.rule import LIFE
from game.life.world import World
from game.play.edits import Batch, Edit, Erase, Place
from game.play.stamps import Stamp
from game.play.unfolding import unfolded_cells

_SIDE = 5
"""A glider's box with an empty rim: so is it told from a part of something else."""
_CLEAR = 4
"""Gliders this many cells from a part as it goes down would wreck it."""


class Flight(NamedTuple):
    """A stretch of lane on which gliders fly. Generations count from now."""

    lane: Lane
    start: int
    stop: int

    def distance(self, point: Point) -> float:
        return self.lane.away(point, self.start, self.stop)


def flights(board: Snapshot, rect: Rect) -> list[Flight]:
    """The lanes in a rectangle: those of its gliders, and of those that a gun is about to fire."""
    cells = unfolded_cells(board, rect)
    future = new_board(World(), cells)
    future.step(CLOCK)
    now = gliders(cells, rect)
    solid = (cells - Pattern.united(lane.glider(0) for lane in now)).grid(rect)
    found = [(lane, 0) for lane in now] + [
        (lane.later(CLOCK), CLOCK) for lane in gliders(future.cells(), rect)
    ]
    # The hindmost glider of a stream stands for all of it.
    found.sort(key=lambda seen: seen[0].time - seen[1])
    hindmost = {lane.track: (lane, moment) for lane, moment in found}
    return [Flight(lane, moment, _stop(lane, moment, solid, rect)) for lane, moment in hindmost.values()]


def gliders(cells: Pattern, rect: Rect) -> list[Lane]:
    """The lane of each glider that stands alone in a rectangle, as of generation 0."""
    grid, shapes = cells.grid(rect).astype(np.int32), _lanes_by_code()
    codes = _codes(grid)
    ys, xs = np.nonzero(np.isin(codes, list(shapes)))
    return [
        shapes[codes[y, x]].moved(rect.x + x, rect.y + y)
        for x, y in zip(xs.tolist(), ys.tolist(), strict=True)
    ]


def _codes(grid: NDArray[np.int32]) -> NDArray[np.int32]:
    """For each square of `_SIDE` cells, by its top-left, a number with a bit for each cell."""
    h, w = (side - _SIDE + 1 for side in grid.shape)
    codes = np.zeros((h, w), np.int32)
    for bit in range(_SIDE**2):
        y, x = divmod(bit, _SIDE)
        codes |= grid[y : y + h, x : x + w] << bit
    return codes


@cache
def _lanes_by_code() -> dict[int, Lane]:
    return {
        int(_codes(cells.grid(cells.box.grown(1)).astype(np.int32))[0, 0]): lane.moved(1, 1)
        for cells, lane in lanes_by_shape().items()
    }


def _stop(lane: Lane, start: int, solid: Grid, rect: Rect) -> int:
    """When the glider meets a cell that is no glider's, or leaves the rectangle."""
    end = max(start, lane.leaves(rect))
    for moment in range(start + 2 * STEP, end, STEP):
        u, v = lane.point(moment)
        x, y = round(u) - rect.x, round(v) - rect.y
        if solid[max(0, y - 1) : y + 2, max(0, x - 1) : x + 2].any():
            return moment
    return end


def part_of(stamp: Stamp) -> Part | None:
    """The part that a stamp is, if it is one that takes gliders."""
    part = builtin_parts().get(stamp.id)
    return part if part and part.inputs and stamp.rule == LIFE and _pose_of(stamp, part.cells) else None


@lru_cache(maxsize=64)
def _pose_of(stamp: Stamp, cells: Pattern) -> Pose | None:
    poses = (
        replace(pose, phase=phase) for phase in range(stamp.period or 1) for pose in orientations(SQUARE)
    )
    return next((pose for pose in poses if pose.apply(stamp.pattern, LIFE) == cells.cropped()), None)


@dataclass(frozen=True)
class Seat:
    """A stamp settled on a lane."""

    stamp: Stamp
    placed: Placed

    @classmethod
    def near(
        cls, stamp: Stamp, flip: bool, lanes: Iterable[Flight], point: Point, reach: float
    ) -> Seat | None:
        part, flight = part_of(stamp), min(lanes, key=lambda flight: flight.distance(point), default=None)
        if not (part and flight and flight.distance(point) <= reach):
            return None
        return cls(stamp, seated(part, part.inputs[0], flip, flight.lane, point))

    @property
    def place(self) -> Place:
        cells = self.placed.cells
        pose = _pose_of(self.stamp, cells) or Pose()
        return Place(cells, self.stamp.id, self.stamp.pattern, pose, (cells.box.x, cells.box.y))

    def edit(self, board: Snapshot) -> Edit:
        """Put it on a board that may have run on since: on its lane's beat, and with no glider in the way."""
        placed, room = self.placed, self.placed.room.grown(_CLEAR)
        around, inlet = room.grown(CLOCK // STEP * 2), placed.inputs[0]
        lanes = gliders(unfolded_cells(board, around), around)
        coming = [flight.lane for flight in flights(board, around) if flight.lane.track == inlet.lane.track]
        if coming:
            placed = placed.retimed(coming[0].time - inlet.lane.time)
        place = Seat(self.stamp, placed).place
        in_the_way = Pattern.united(lane.glider(0) for lane in lanes if lane.glider(0).within(room))
        return Batch((Erase(in_the_way), place)) if in_the_way else place
