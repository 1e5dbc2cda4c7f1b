"""The one judge: what becomes of a level with some pieces placed, and whether that wins."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from game.base.i18n import _
from game.life.pattern import Grid, Pattern
from game.puzzles.goal import Gap, Status
from game.puzzles.level import Level, Refusal
from game.puzzles.pieces import Piece
from game.puzzles.surface import Run


class Frame(NamedTuple):
    """One generation of a trace. Each property is worked out when it is asked for."""

    trace: Trace
    generation: int

    @property
    def grid(self) -> Grid:
        return self.trace.level.surface.grid(self.trace.run[self.generation])

    @property
    def cells(self) -> Pattern:
        return Pattern.from_grid(self.grid)

    @property
    def population(self) -> int:
        return self.trace.run[self.generation].bit_count()

    @property
    def statuses(self) -> tuple[Status, ...]:
        """How each of the level's goals stands. One that is lost stays lost."""
        trace, g = self.trace, self.generation
        return tuple(
            Status.LOST if lost_at is not None and g >= lost_at else watch.status(trace.run, g)
            for watch, lost_at in zip(trace.level.watches, trace.losses, strict=True)
        )

    @property
    def holds(self) -> tuple[bool, ...]:
        return tuple(status is Status.HOLDS for status in self.statuses)


class Trace:
    """Generations 0 to the deadline plus the hold. Iterate, or index by generation, beyond those too."""

    def __init__(self, level: Level, placements: Sequence[Piece]) -> None:
        self.level = level
        self.run = Run(level.surface, level.start_bits | level.surface.bits(level.united(placements)))

    def __len__(self) -> int:
        return self.level.horizon + 1

    def __getitem__(self, generation: int) -> Frame:
        return Frame(self, generation % len(self) if generation < 0 else generation)

    def __iter__(self) -> Iterator[Frame]:
        return (Frame(self, generation) for generation in range(len(self)))

    @cached_property
    def losses(self) -> list[int | None]:
        """For each goal, the generation in which it loses the run."""
        return [
            next((g for g in range(len(self)) if goal.can_lose and not watch.status(self.run, g)), None)
            for goal, watch in zip(self.level.goals, self.level.watches, strict=True)
        ]


def trace(level: Level, placements: Sequence[Piece] = ()) -> Trace:
    """What becomes of the placements, legal or not."""
    return Trace(level, placements)


class Miss(NamedTuple):
    """A generation that shows why a run did not win. `goal` is the number of the first goal at fault."""

    generation: int
    goal: int
    missing: Pattern
    extra: Pattern
    reason: str


@dataclass(frozen=True)
class Verdict:
    """How some placements fare. Illegal ones have a `refusal`, and neither win nor lose."""

    cost: int
    won_at: int | None
    lost_at: int | None
    refusal: Refusal | None
    trace: Trace = field(compare=False, repr=False)

    @property
    def won(self) -> bool:
        return self.won_at is not None

    @cached_property
    def miss(self) -> Miss | None:
        """The generation that lost the run, else the one closest to a win. Slower than the verdict."""
        if self.won or self.refusal or not self.trace.level.goals:
            return None
        if self.lost_at is not None:
            lead = _("Lost at generation {n}.").format(n=self.lost_at)
            return _miss(self.trace, self.lost_at, lead, Status.LOST)
        return _closest(self.trace)

    @property
    def explanation(self) -> str:
        """The outcome in a sentence or two."""
        if self.won:
            return _("Won at generation {n}.").format(n=self.won_at)
        if self.refusal:
            return self.refusal.reason
        return self.miss.reason if self.miss else _("The level has no goal.")


def judge(level: Level, placements: Sequence[Piece] = ()) -> Verdict:
    """Whether the placements are legal, and whether and when they win or lose."""
    traced, refusal = Trace(level, placements), level.refusal(placements)
    won_at, lost_at = (None, None) if refusal or not level.goals else outcome(level, traced.run)
    return Verdict(level.cost(placements), won_at, lost_at, refusal, traced)


def wins(level: Level, placed: int, by: int | None = None) -> bool:
    """The quick path: whether cells placed, as bits of the level's surface, win by a deadline."""
    return outcome(level, Run(level.surface, level.start_bits | placed), by)[0] is not None


def outcome(level: Level, run: Run, by: int | None = None) -> tuple[int | None, int | None]:
    """The generation in which a run wins, and that in which it loses; at most one is not None."""
    pairs = list(zip(level.goals, level.watches, strict=True))
    guards = [watch.status for goal, watch in pairs if goal.can_lose]
    aims = [watch.status for goal, watch in pairs if not goal.can_lose]
    earliest, hold, last = level.earliest, level.hold, level.generations if by is None else by
    holds, unmet = Status.HOLDS, Status.UNMET
    since: int | None = None
    settled, g = False, 0
    while g <= last or since is not None:
        standing = holds
        for guard in guards:
            standing = min(standing, guard(run, g))
        if not standing:
            return None, g
        if g >= earliest:
            for aim in aims:
                if aim(run, g) is unmet:
                    since = None
                    break
            else:
                if since is None and standing is holds:
                    since = g
                if since is not None and g - since == hold:
                    return since, None
        if run.period and not settled:
            settled, last = True, min(last, _nothing_new_after(level, run))
        # A goal that is being forgiven may yet lose the run, however long the board has been repeating.
        if g == last < level.generations and standing is not holds and by is None:
            last += 1
        g += 1
    return None, None


def _nothing_new_after(level: Level, run: Run) -> int:
    """The generation by which a run that repeats has shown each goal all it ever will, twice over."""
    runs = [run, *(watch.alone for watch in level.watches if watch.alone)]
    if not all(each.period for each in runs):
        return level.generations
    settled = max(level.earliest, *(each.settles_at for each in runs))
    return settled + 2 * math.lcm(*(each.period for each in runs))


def _gaps(trace: Trace, generation: int, worst: Status = Status.FORGIVEN) -> dict[int, Gap]:
    """The gaps of the goals that stand no better than `worst`, by goal."""
    watches = enumerate(trace.level.watches)
    return {
        i: each.gap(trace.run, generation)
        for i, each in watches
        if each.status(trace.run, generation) <= worst
    }


def _miss(trace: Trace, generation: int, lead: str, worst: Status) -> Miss:
    gaps, missing, extra = _gaps(trace, generation, worst), 0, 0
    for gap in gaps.values():
        missing, extra = missing | gap.missing, extra | gap.extra
    reason = " ".join([lead, *dict.fromkeys(gap.reason for gap in gaps.values())])
    surface = trace.level.surface
    return Miss(generation, min(gaps), surface.pattern(missing), surface.pattern(extra), reason)


def _closest(trace: Trace) -> Miss:
    level = trace.level
    last = min(level.generations, _nothing_new_after(level, trace.run))
    window = range(min(level.earliest, last), last + 1)
    distances = {g: sum(max(gap.distance, 1) for gap in _gaps(trace, g).values()) for g in window}
    met = [g for g in window if not distances[g]]
    if not met:
        closest = min(window, key=distances.__getitem__)
        return _miss(trace, closest, _("Closest at generation {n}.").format(n=closest), Status.FORGIVEN)
    # All goals were met, so the hold failed: show where the longest stretch broke.
    first, broken = 0, 0
    end = -1
    for start in met:
        if start > end:
            end = next(g for g in range(start, len(trace)) if _gaps(trace, g, Status.UNMET))
            first, broken = max((first, broken), (start, end), key=lambda span: span[1] - span[0])
    lead = _("The goals were met at generation {first} but had to last until {wanted}; they broke at {n}.")
    return _miss(trace, broken, lead.format(first=first, wanted=first + level.hold, n=broken), Status.UNMET)
