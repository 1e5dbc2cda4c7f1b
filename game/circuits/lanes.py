"""Lanes and ports: where gliders fly, and when.

A glider is its own mirror image every two generations, about a diagonal that runs between cells. A lane is
that diagonal with a timetable. Its two numbers are measured so that a glider makes one unit a generation:
a unit is a quarter of a cell's diagonal. So a place on a lane is simply the generation at which its glider is
there, and turning a lane about 0, 0 changes neither number.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from math import dist
from typing import NamedTuple

from game.life.lattice import Point
from game.life.numpy_stepper import evolved
from game.life.pattern import Cell, Pattern, Rect
from game.life.pose import Pose
from game.life.rule import LIFE

CLOCK = 120
"""Generations from one bit to the next. Every part's period divides it, and every part recovers within it."""

Heading = tuple[int, int]
HEADINGS: dict[str, Heading] = {"se": (1, 1), "sw": (-1, 1), "nw": (-1, -1), "ne": (1, -1)}

_GLIDER = Pattern.from_rows(".O.", "..O", "OOO").moved(-1, -1)
_GLIDER_LINE = -1
"""The line of `_GLIDER`, which flies south-east from 0, 0."""


def along(heading: Heading, point: Point) -> float:
    """How far a point lies in this direction from 0, 0."""
    return 2 * (heading[0] * point[0] + heading[1] * point[1])


def across(heading: Heading, point: Point) -> float:
    """How far a point lies to the left of the diagonal through 0, 0."""
    return 2 * (heading[1] * point[0] - heading[0] * point[1])


def middle(rect: Rect) -> Point:
    return rect.x + (rect.w - 1) / 2, rect.y + (rect.h - 1) / 2


def oriented(cell: Cell, pose: Pose) -> Cell:
    """A cell or a heading, mirrored and turned about 0, 0."""
    x, y = -cell[0] if pose.flip else cell[0], cell[1]
    for _turn in range(pose.rotate // 90 % 4):
        x, y = -y, x
    return x, y


class Lane(NamedTuple):
    """The path of one glider through space and time. Points are in cells; a cell's centre is whole."""

    heading: Heading
    line: int
    """`across` of every point on it; always odd."""
    time: int
    """The generation at which the glider is at `along` 0."""

    @classmethod
    def through(cls, centre: Cell, heading: Heading, generation: int = 0) -> Lane:
        """The lane of a glider whose 3x3 box is then centred here, with its full row in front."""
        return cls(heading, _GLIDER_LINE * heading[0] * heading[1], generation).moved(*centre)

    @classmethod
    def of(cls, cells: Pattern, generation: int = 0) -> Lane | None:
        """The lane of these cells at this generation, if they are one glider."""
        lane = lanes_by_shape().get(cells.cropped()) if len(cells) == len(_GLIDER) else None
        return lane and lane.moved(cells.box.x, cells.box.y).later(generation)

    @property
    def track(self) -> tuple[Heading, int]:
        """The lane without its timetable."""
        return self.heading, self.line

    def moved(self, dx: int, dy: int) -> Lane:
        hx, hy = self.heading
        return Lane(self.heading, self.line + 2 * (hy * dx - hx * dy), self.time - 2 * (hx * dx + hy * dy))

    def later(self, generations: int) -> Lane:
        return Lane(self.heading, self.line, self.time + generations)

    def oriented(self, pose: Pose) -> Lane:
        """Mirrored and turned about 0, 0."""
        return Lane(oriented(self.heading, pose), -self.line if pose.flip else self.line, self.time)

    def point(self, generation: float) -> Point:
        """Where the glider is then."""
        (hx, hy), way = self.heading, generation - self.time
        return (hx * way + hy * self.line) / 4, (hy * way - hx * self.line) / 4

    def when(self, point: Point) -> float:
        """The generation at which the glider is nearest to a point."""
        return self.time + along(self.heading, point)

    def away(self, point: Point, start: float, stop: float) -> float:
        """How many cells a point is from the stretch that is flown between two generations."""
        return dist(point, self.point(min(max(self.when(point), start), stop)))

    def leaves(self, rect: Rect) -> int:
        """The last generation at which the glider's middle is inside a rectangle's far sides."""
        hx, hy = self.heading
        x, y = rect.right - 1 if hx > 0 else rect.x, rect.bottom - 1 if hy > 0 else rect.y
        return self.time + min(hx * (4 * x - hy * self.line), hy * (4 * y + hx * self.line))

    def enters(self, rect: Rect) -> int:
        """The first generation at which the glider's middle is inside a rectangle's near sides."""
        return -Lane((-self.heading[0], -self.heading[1]), -self.line, -self.time).leaves(rect)

    def glider(self, generation: int) -> Pattern:
        """The glider's cells then."""
        hx, hy = self.heading
        left = (self.line - _GLIDER_LINE * hx * hy) // 2
        # A lane one cell to the side is also one cell on, which is worth two generations.
        steps, phase = divmod(generation - self.time - 2 * left, 4)
        ahead = left + 2 * steps
        return _glider(self.heading, phase).moved(
            (hx * ahead + hy * left) // 2, (hy * ahead - hx * left) // 2
        )


@dataclass(frozen=True)
class Port:
    """A named place where gliders enter or leave a board or a part."""

    name: str
    lane: Lane
    generation: int
    """When the lane's glider, which is bit 0, is at the port."""

    @classmethod
    def at(cls, name: str, centre: Cell, heading: Heading, generation: int = 0) -> Port:
        """The port where bit 0 is centred on this cell at this generation."""
        return cls(name, Lane.through(centre, heading, generation), generation)

    @property
    def point(self) -> Point:
        return self.lane.point(self.generation)

    @property
    def centre(self) -> Cell:
        """The middle of the glider's 3x3 box at the port."""
        box = self.lane.glider(self.generation).box
        return box.x + 1, box.y + 1

    def placed(self, pose: Pose, at: Cell) -> Port:
        """Turned about 0, 0, moved, and early by the pose's phase."""
        lane = self.lane.oriented(pose).moved(*at).later(-pose.phase)
        return Port(self.name, lane, self.generation - pose.phase)


def nearest_ticks(generations: int) -> int:
    return (generations + CLOCK // 2) // CLOCK


@cache
def _glider(heading: Heading, phase: int) -> Pattern:
    return evolved(Pattern(_GLIDER.xs * heading[0], _GLIDER.ys * heading[1]), LIFE, phase)


@cache
def lanes_by_shape() -> dict[Pattern, Lane]:
    """The lane of each of the sixteen gliders, when its box starts at 0, 0 in generation 0."""
    lanes = [Lane.through((0, 0), heading, -phase) for heading in HEADINGS.values() for phase in range(4)]
    gliders = {lane.glider(0): lane for lane in lanes}
    return {cells.cropped(): lane.moved(-cells.box.x, -cells.box.y) for cells, lane in gliders.items()}
