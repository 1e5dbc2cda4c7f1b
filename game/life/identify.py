"""What an object is, found by running it."""

from __future__ import annotations

from typing import NamedTuple

from game.life.pattern import Pattern
from game.life.rule import Rule
from game.life.small import evolved


class Behaviour(NamedTuple):
    """A pattern comes back after `period` generations, moved by dx, dy."""

    period: int
    dx: int = 0
    dy: int = 0


def classify(pattern: Pattern, rule: Rule, max_period: int = 64) -> Behaviour | None:
    """How a compact pattern, alone on the plane, repeats; None if it has not within `max_period`."""
    later = pattern
    for period in range(1, max_period + 1):
        later = evolved(later, rule)
        if not later:
            break
        move = later.box.x - pattern.box.x, later.box.y - pattern.box.y
        if (
            len(later) == len(pattern)
            and rule.lattice.snapped(*move) == move
            and pattern.moved(*move) == later
        ):
            return Behaviour(period, *move)
    return None
