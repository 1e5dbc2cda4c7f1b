"""The one judge: what becomes of a level with some pieces placed, and whether that wins."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from game.base.errors import require
from game.base.i18n import _
from game.circuits.judging.judge import MachineVerdict, judge_machine
from game.circuits.scores import Scores
from game.life.pattern import Grid, Pattern
from game.play.pieces import Piece, checked_pieces
from game.puzzles.judging.bitboard import Run
from game.puzzles.judging.goal import Gap, GoalStatus
from game.puzzles.level import Level, Refusal


class TracedGeneration(NamedTuple):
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
    def statuses(self) -> tuple[GoalStatus, ...]:
        """How each of the level's goals stands. One that is lost stays lost."""
        trace, g = self.trace, self.generation
        return tuple(
            GoalStatus.LOST if lost_at is not None and g >= lost_at else watch.status(trace.run, g)
            for watch, lost_at in zip(trace.level.watches, trace.losses, strict=True)
        )

    @property
    def holds(self) -> tuple[bool, ...]:
        return tuple(status is GoalStatus.HOLDS for status in self.statuses)


class Trace:
    """Generations 0 to the deadline plus the hold. Iterate, or index by generation, beyond those too."""

    def __init__(self, level: Level, placements: Sequence[Piece]) -> None:
        self.level, self._placed = level, level.united(placements)

    @cached_property
    def run(self) -> Run:
        return self.level.case.run(self.level.surface.bits(self._placed))

    def __len__(self) -> int:
        return self.level.horizon + 1

    def __getitem__(self, generation: int) -> TracedGeneration:
        return TracedGeneration(self, generation % len(self) if generation < 0 else generation)

    def __iter__(self) -> Iterator[TracedGeneration]:
        return (TracedGeneration(self, generation) for generation in range(len(self)))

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
    circuit: MachineVerdict | None = field(default=None, compare=False, repr=False)
    """For a circuit, how each case went."""

    @property
    def scores(self) -> Scores | None:
        """Those of a circuit that has passed."""
        return self.circuit.scores if self.circuit else None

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
            return _miss(self.trace, self.lost_at, lead, GoalStatus.LOST)
        return _closest(self.trace)

    @property
    def explanation(self) -> str:
        """The outcome in a sentence or two."""
        if self.circuit:
            return self.circuit.explanation
        if self.won:
            return _("Won at generation {n}.").format(n=self.won_at)
        if self.refusal:
            return self.refusal.reason
        return self.miss.reason if self.miss else _("The level has no goal.")


def judge(level: Level, placements: Sequence[Piece] = ()) -> Verdict:
    """Whether the placements are legal, and whether and when they win or lose."""
    require(level, Level, "level")
    placements = checked_pieces(placements)
    traced, refusal = Trace(level, placements), level.refusal(placements)
    if level.contract:
        circuit = judge_machine(level.contract, level.contract.machine(placements))
        lost_at = circuit.failure.generation if circuit.failure else None
        return Verdict(level.cost(placements), circuit.won_at, lost_at, refusal, traced, circuit)
    won_at, lost_at = (None, None) if refusal or not level.goals else level.case.outcome(traced.run)
    return Verdict(level.cost(placements), won_at, lost_at, refusal, traced)


def wins(level: Level, placed: int, by: int | None = None) -> bool:
    """The quick path: whether cells placed, as bits of the level's surface, win by a deadline."""
    return level.case.outcome(level.case.run(placed), by)[0] is not None


def _gaps(trace: Trace, generation: int, worst: GoalStatus = GoalStatus.FORGIVEN) -> dict[int, Gap]:
    """The gaps of the goals that stand no better than `worst`, by goal."""
    watches = enumerate(trace.level.watches)
    return {
        i: each.gap(trace.run, generation)
        for i, each in watches
        if each.status(trace.run, generation) <= worst
    }


def _miss(trace: Trace, generation: int, lead: str, worst: GoalStatus, said: str = "") -> Miss:
    """`said` is a reason that the lead has given already."""
    gaps, missing, extra = _gaps(trace, generation, worst), 0, 0
    for gap in gaps.values():
        missing, extra = missing | gap.missing, extra | gap.extra
    reason = " ".join([lead, *dict.fromkeys(gap.reason for gap in gaps.values() if gap.reason != said)])
    surface = trace.level.surface
    return Miss(generation, min(gaps), surface.pattern(missing), surface.pattern(extra), reason)


def _closest(trace: Trace) -> Miss:
    level = trace.level
    last = min(level.generations, level.case.nothing_new_after(trace.run))
    window = range(min(level.earliest, last), last + 1)
    distances = {g: sum(max(gap.distance, 1) for gap in _gaps(trace, g).values()) for g in window}
    met = [g for g in window if not distances[g]]
    if not met:
        closest = min(window, key=lambda g: (not trace.run[g], distances[g]))
        if not trace.run[closest]:
            died = next(g for g in range(closest + 1) if not trace.run[g])
            lead = _("Everything had died by generation {n}.").format(n=died)
            return _miss(trace, closest, lead, GoalStatus.FORGIVEN, said=_("Everything has died."))
        return _miss(trace, closest, _("Closest at generation {n}.").format(n=closest), GoalStatus.FORGIVEN)
    # All goals were met, so the hold failed: show where the longest stretch broke.
    first, broken = 0, 0
    end = -1
    for start in met:
        if start > end:
            end = next(g for g in range(start, len(trace)) if _gaps(trace, g, GoalStatus.UNMET))
            first, broken = max((first, broken), (start, end), key=lambda span: span[1] - span[0])
    lead = _("The goals were met at generation {first} but had to last until {wanted}; they broke at {n}.")
    return _miss(
        trace, broken, lead.format(first=first, wanted=first + level.hold, n=broken), GoalStatus.UNMET
    )
