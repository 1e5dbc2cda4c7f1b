"""What happens where two lanes cross at a right angle.

It depends on two things only: by how many generations the gliders miss each other, and whether the lanes
are of one colour. Only those that are at most 18 generations apart touch at all.
"""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from game.circuits.lanes import CLOCK, Lane, nearest_ticks

_TOUCHING = 18
_SPARKS = {True: {3: 6, 5: 4, 6: 6, 7: 5, 8: 4, 13: 4, 14: 5, 15: 4}, False: {1: 12, 4: 4, 11: 4}}
"""By whether the lanes match: the gaps at which both gliders vanish, and how many cells their sparks fly."""
_LEAST_BRISK = 4
"""Gliders that meet more squarely than this go on smoking for a while."""


class Outcome(Enum):
    """What becomes of two gliders at a crossing."""

    PASS = "pass"
    VANISH = "vanish"
    CRASH = "crash"


class Timing(NamedTuple):
    """How two streams meet."""

    gap: int
    """By how many generations the first lane's glider is at the crossing after the second's."""
    matched: bool
    """Whether the lanes' colours suit each other: then there are many more ways to vanish."""

    @property
    def ticks(self) -> int:
        """The gap in whole ticks of the clock, to the nearest."""
        return nearest_ticks(self.gap)

    @property
    def miss(self) -> int:
        """The gap between the gliders that come nearest to each other."""
        return self.gap - self.ticks * CLOCK

    @property
    def sparks(self) -> int:
        """How many cells from the crossing the sparks fly, if both gliders vanish; otherwise 0."""
        return _SPARKS[self.matched].get(abs(self.miss), 0)

    @property
    def brisk(self) -> bool:
        """Whether both vanish at once."""
        return self.sparks > 0 and abs(self.miss) >= _LEAST_BRISK

    @property
    def outcome(self) -> Outcome:
        if abs(self.miss) > _TOUCHING:
            return Outcome.PASS
        return Outcome.VANISH if self.sparks else Outcome.CRASH

    def later(self, generations: int) -> Timing:
        """With the first lane so much later."""
        return Timing(self.gap + generations, self.matched)

    def delays(self, want: Outcome) -> list[int]:
        """By how much the first lane could be later for this outcome, the least change first."""
        found = [n for n in range(-CLOCK // 2, CLOCK // 2 + 1) if self.later(n).outcome is want]
        return sorted(found, key=abs)


def meeting(first: Lane, second: Lane) -> tuple[int, int, Timing]:
    """The generation at which each of two perpendicular lanes is at their crossing, and how they meet."""
    (ax, ay), (bx, by) = first.heading, second.heading
    turn = (ax * by - ay * bx) // 2
    way, other_way = turn * second.line, -turn * first.line
    here, there = first.time + way, second.time + other_way
    return here, there, Timing(here - there, (way - other_way) % 4 == 0)


def perpendicular(first: Lane, second: Lane) -> bool:
    return first.heading[0] * first.heading[1] != second.heading[0] * second.heading[1]
