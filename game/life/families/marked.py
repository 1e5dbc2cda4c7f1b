"""History and Super rules: a rule of two states, with marks. Odd states are alive and even ones dead.

The marks record where cells have been, or label them. Only the boundary, state 6, changes who lives.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import Protocol, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.base.errors import GliderError, quoted
from game.base.i18n import N_, _
from game.life.families.family import Family
from game.life.pattern import Grid, Pattern
from game.life.rule import LIFE, Rule, Shade

BOUNDARY = 6
_HISTORY_STATES, _SUPER_STATES = 7, 26
_TRACELESS = (13, 15, 17, 19, 21, 23, 25)
"""Live states that leave no trail."""
_ALIVE = (1, 3, 5, 7, 9, 11, *_TRACELESS)

_STATES: tuple[tuple[str, Shade], ...] = (
    (N_("Dead"), Shade("background")),
    (N_("Alive"), Shade("survivor")),
    (N_("Trail"), Shade("dying", 1, (0, 0, 160))),
    (N_("Marked, alive"), Shade("second", 0, (255, 216, 255))),
    (N_("Marked, dead"), Shade("dying", 1, (255, 0, 0))),
    (N_("Alive from the start"), Shade("second", 0, (255, 255, 0))),
    (N_("Boundary"), Shade("dying", 1, (96, 96, 96))),
    (N_("Trail stopper, alive"), Shade("second", 0, (255, 105, 180))),
    (N_("Trail stopper, dead"), Shade("dying", 1, (128, 0, 128))),
    (N_("Alive, second trail"), Shade("second", 0, (0, 191, 255))),
    (N_("Second trail"), Shade("dying", 1, (0, 64, 128))),
    (N_("Alive, third trail"), Shade("second", 0, (64, 224, 208))),
    (N_("Third trail"), Shade("dying", 1, (0, 128, 64))),
    (N_("Alive, no trail"), Shade("second", 0, (255, 255, 255))),
    (N_("Vanishing label"), Shade("dying", 1, (255, 99, 71))),
    (N_("Alive, no trail"), Shade("second", 0, (250, 128, 114))),
    (N_("Label, until touched"), Shade("dying", 1, (219, 112, 147))),
    (N_("Alive, no trail"), Shade("second", 0, (255, 165, 0))),
    (N_("Cycling label"), Shade("dying", 1, (245, 222, 179))),
    (N_("Alive, no trail"), Shade("second", 0, (0, 255, 255))),
    (N_("Cycling label"), Shade("dying", 1, (192, 192, 192))),
    (N_("Alive, no trail"), Shade("second", 0, (192, 255, 128))),
    (N_("Cycling label"), Shade("dying", 1, (255, 182, 193))),
    (N_("Alive, no trail"), Shade("second", 0, (0, 255, 127))),
    (N_("Label, hidden until touched"), Shade("background")),
    (N_("Alive, no trail"), Shade("second", 0, (255, 0, 127))),
)
"""Each state's name and look. The colours are those that people know from Golly."""


class Condition(Protocol):
    """Something true of some cells: an array of booleans, or a wire of a circuit."""

    def __and__(self, other: Self, /) -> Self: ...

    def __or__(self, other: Self, /) -> Self: ...

    def __invert__(self) -> Self: ...


C = TypeVar("C", bound=Condition)


@dataclass(frozen=True, kw_only=True)
class MarkedRule(Family):
    """`base` with the 7 states of History, or the 26 of Super."""

    base: Rule

    @property
    def engines(self) -> tuple[str, ...]:
        return ("tiles",)

    @property
    def isotropic(self) -> bool:
        return self.base.isotropic

    @cached_property
    def uncoloured(self) -> Rule:
        return self.base.uncoloured

    def check_surface(self, width: int, height: int, edges: str) -> None:
        self.base.check_surface(width, height, edges)

    def alive(self, states: Grid) -> NDArray[np.bool_]:
        return (states & 1).astype(np.bool_)

    def state_name(self, state: int) -> str:
        return _(_STATES[state][0])

    def shade(self, state: int) -> Shade:
        return _STATES[state][1]

    def step_inside(self, padded: Grid, parity: int = 0) -> Grid:
        inside = padded[self.reach : -self.reach, self.reach : -self.reach]

        def near(*states: int) -> NDArray[np.bool_]:
            return np.not_equal(self.neighbourhood.masks(np.isin(padded, states), parity), 0)

        lives = np.not_equal(self.base.step_inside(self.alive(padded).view(np.uint8), parity), 0)
        later = inside.copy()
        for where, state in self.changes(lambda *states: np.isin(inside, states), near, lives):
            later[where] = state
        return later

    def changes(self, cell: Callable[..., C], near: Callable[..., C], lives: C) -> Iterator[tuple[C, int]]:
        """Which cells change, and to what state. No cell is in two of them.

        `cell(*states)` is whether a cell is in one of the states, `near(*states)` whether a neighbour is,
        and `lives` is the base rule's verdict.
        """
        walled = near(BOUNDARY)
        dies = walled | ~lives
        yield cell(1) & dies, 2
        yield cell(3, 5) & dies, 4
        yield cell(4) & lives, 3
        if self.states == _HISTORY_STATES:
            yield cell(0, 2) & lives, 1
            return
        yield cell(9) & dies, 10
        yield cell(11) & dies, 12
        # Beside a boundary, stoppers and labels are wiped out. Elsewhere they have lives of their own.
        wiped = walled & cell(7, 8, *range(13, _SUPER_STATES))
        born, unborn = lives & ~walled, ~lives & ~walled
        yield wiped | (unborn & cell(14, *_TRACELESS)), 0
        yield born & cell(8), 7
        yield unborn & cell(7), 8
        yield unborn & cell(16) & near(14, *_ALIVE), 14
        yield unborn & cell(18) & near(22), 22
        yield unborn & cell(22) & near(20), 20
        yield unborn & ((cell(20) & near(18)) | (cell(24) & near(14, 18, *_ALIVE))), 18
        newborn = (lives & cell(0, 2, 10, 12)) | (born & cell(*range(14, _SUPER_STATES, 2)))
        for parents, state in _inheritance({state: near(state) for state in _ALIVE}):
            yield newborn & parents, state


def _inheritance(parents: dict[int, C]) -> Iterator[tuple[C, int]]:
    """The state of a newborn under Super, given whether it has a parent in each live state."""

    def some(states: Iterable[int]) -> C:
        found: C = reduce(or_, (parents[state] for state in states))
        return found

    def none_but(*states: int) -> C:
        return ~some(state for state in _ALIVE if state not in states)

    # A marked parent has no say against a colour with no trail, nor has a stopper against one with a trail.
    heirs = {state: parents[state] & none_but(state, 7) for state in (9, 11)}
    heirs |= {state: parents[state] & none_but(state, 3) for state in _TRACELESS}
    agreed = reduce(or_, heirs.values())
    traceless = none_but(7, *_TRACELESS)
    yield from ((heir, state) for state, heir in heirs.items())
    yield ~agreed & traceless, 13
    yield ~agreed & ~traceless, 1


def has_boundary(pattern: Pattern, rule: Rule) -> bool:
    """Whether there are marks that change who lives."""
    return isinstance(rule, MarkedRule) and BOUNDARY in pattern.states


def parse(text: str) -> Rule | None:
    suffix, states = ("Super", _SUPER_STATES) if text[-1] in "rR" else ("History", _HISTORY_STATES)
    stem = text[: -len(suffix)].strip() or "Life"
    if stem.lower() in ("lifeh", "lifev"):
        stem = "B3/S23" + stem[-1]
    if stem.lower().endswith(("history", "super")):
        return None
    try:
        base = Rule.parse(stem)
    except GliderError:
        if "/" in stem:
            raise
        return None  # Perhaps the name of a rule file.
    if not (base.states == 2 and base.tabular):
        if "/" not in stem:
            return None
        message = _(
            "{suffix} needs a rule of two states whose background does not flash, and {rule} is not one"
        )
        raise GliderError(message.format(suffix=suffix, rule=quoted(str(base))))
    spelling = ("Life" if base == LIFE else str(base)) + suffix
    return MarkedRule(spelling=spelling, states=states, neighbourhood=base.neighbourhood, base=base)
