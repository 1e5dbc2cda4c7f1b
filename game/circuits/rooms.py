"""The space that a part needs, arranged so that lanes and other parts are tested against it at once."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from game.circuits.lanes import HEADINGS, Heading, Lane, across, along
from game.life.pattern import Cell, Pattern, Rect

CLEARANCE = 9
"""A glider disturbs no cell that is farther than this from its line."""

_TOUCH = 2
"""Cells as near as this can have a birth between them, unless they are corner to corner."""
_NEAR = [
    (dx, dy)
    for dx in range(-_TOUCH, _TOUCH + 1)
    for dy in range(-_TOUCH, _TOUCH + 1)
    if abs(dx * dy) < _TOUCH**2
]


class Room(NamedTuple):
    """Some cells, lying with their own 0, 0 at `origin`. Only `origin` and `rect` change as it moves."""

    origin: Cell
    rect: Rect
    cells: frozenset[Cell]
    near: frozenset[Cell]
    """Where another part's cell would interfere."""
    shadows: Mapping[Heading, Mapping[int, tuple[int, int]]]
    """For each heading, the lines that pass too close, and the stretch of `along` in which they do."""

    @classmethod
    def of(cls, pattern: Pattern) -> Room:
        cells = frozenset(pattern)
        near = frozenset((x + dx, y + dy) for x, y in cells for dx, dy in _NEAR)
        return cls((0, 0), pattern.box, cells, near, {way: _shadow(cells, way) for way in HEADINGS.values()})

    def moved(self, dx: int, dy: int) -> Room:
        return self._replace(origin=(self.origin[0] + dx, self.origin[1] + dy), rect=self.rect.moved(dx, dy))

    def touches(self, other: Room) -> Cell | None:
        """A cell of the other's that is too close, if there is one."""
        if not _near(self.rect, other.rect):
            return None
        (x0, y0), (x1, y1) = self.origin, other.origin
        dx, dy, near = x1 - x0, y1 - y0, self.near
        return next(((x + x1, y + y1) for x, y in other.cells if (x + dx, y + dy) in near), None)

    def crowds(self, rect: Rect) -> bool:
        """Whether a cell in this rectangle would be too close."""
        if not _near(self.rect, rect):
            return False
        x0, y0, w, h = rect.grown(_TOUCH).moved(-self.origin[0], -self.origin[1])
        return not self.cells.isdisjoint(product(range(x0, x0 + w), range(y0, y0 + h)))

    def passing(self, lane: Lane) -> tuple[int, int] | None:
        """From which generation to which a lane's glider is too close, if it ever is."""
        own = lane.moved(-self.origin[0], -self.origin[1])
        stretch = self.shadows[lane.heading].get(own.line)
        return stretch and (own.time + stretch[0], own.time + stretch[1])


def _near(a: Rect, b: Rect) -> bool:
    return -a.w - _TOUCH < a.x - b.x < b.w + _TOUCH and -a.h - _TOUCH < a.y - b.y < b.h + _TOUCH


def _shadow(cells: frozenset[Cell], heading: Heading) -> dict[int, tuple[int, int]]:
    rows: dict[int, list[int]] = {}
    for cell in cells:
        rows.setdefault(int(across(heading, cell)), []).append(int(along(heading, cell)))
    shadow: dict[int, tuple[int, int]] = {}
    for row, places in rows.items():
        first, last = min(places), max(places)
        for line in range(row - CLEARANCE, row + CLEARANCE + 1, 2):
            known = shadow.get(line, (first, last))
            shadow[line] = min(known[0], first), max(known[1], last)
    return shadow
