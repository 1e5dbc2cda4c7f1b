"""The kinds of goal.

A new kind is a class here, a row of `GOAL_KINDS` and a function in `goal_clauses`. Unless it can lose the
run, it also needs an estimate in the sweeper's `shortfall`.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import ClassVar

from game.base.i18n import _, ngettext
from game.life.pattern import Pattern
from game.play.pieces import stamp_title
from game.puzzles.judging.bitboard import Run
from game.puzzles.judging.goal import Gap, Goal, GoalCheck, GoalStatus
from game.puzzles.judging.matching import Finder, ShapeMatch, clearance, forms, period_of
from game.puzzles.judging.stage import Stage
from game.puzzles.limits import MAX_CELLS, MAX_GENERATIONS


@dataclass(frozen=True)
class PatternGoal(Goal):
    """The shape is there with clear space round it: at its place if it has one, else anywhere."""

    count: int | None = None
    alone: bool = False

    kind = "pattern"
    numbers: ClassVar = {"count": (1, MAX_CELLS)}
    flags = ("alone",)

    @property
    def anchored(self) -> bool:
        return self.piece is not None and (self.piece.at or self.piece.rect) is not None

    @property
    def single(self) -> bool:
        """Whether one copy must be all that is alive; with a `count`, further copies do no harm."""
        return self.alone and self.count is None

    def cells(self, level: Stage) -> Pattern:
        return super().cells(level) if self.anchored else level.world.rule.lattice.cropped(self._laid(level))

    def _laid(self, level: Stage) -> Pattern:
        return self.piece.laid(level.world.rule, level.shapes) if self.piece else Pattern()

    def forms(self, level: Stage) -> tuple[Pattern, ...]:
        """Every form that counts when the goal has no place."""
        shape, rule = self.cells(level), level.world.rule
        any_phase = self.piece is not None and self.piece.phase is None
        return forms(shape, rule, (any_phase and period_of(shape, rule)) or 1)

    def target(self, level: Stage) -> ShapeMatch:
        """The one copy that counts when the goal has a place."""
        live, world = self.region(level), level.world
        clear = level.surface.bits(world.wrapped(clearance(self._laid(level), world.rule)))
        return ShapeMatch(live, (level.surface.board if self.alone else clear) & ~live)

    def margin(self, level: Stage) -> int:
        if self.anchored or not any(level.world.joins):
            return 0
        return max(max(form.box.w, form.box.h) for form in self.forms(level)) // 2 + level.world.rule.reach

    def fault(self) -> str | None:
        if self.anchored and (self.count or 1) > 1:
            return _('only one copy fits in one place: remove "count" or the place')
        return None

    def describe(self, level: Stage) -> str:
        stamp = self.piece and self.piece.stamp
        name = stamp_title(stamp, level.shapes) if stamp else _("The shape below")
        if self.anchored:
            text = _("{shape} on the mark.") if stamp else _("Make the marked pattern.")
        else:
            text = _("{shape}: {n} of them, anywhere.") if (self.count or 1) > 1 else _("{shape}, anywhere.")
        return text.format(shape=name, n=self.count) + (" " + _("Leave nothing else.") if self.alone else "")

    def watch(self, level: Stage) -> GoalCheck:
        if self.anchored:
            live, dead = self.target(level)
            care = live | dead
            return GoalCheck(
                lambda run, g: GoalStatus.of(run[g] & care == live),
                lambda run, g: _cell_gap(live & ~run[g], dead & run[g]),
            )
        finder = Finder(self.forms(level), level.surface)
        return GoalCheck(
            lambda run, g: GoalStatus.of(self._found(finder, run[g])),
            lambda run, g: self._nearest(finder, run[g]),
        )

    def _found(self, finder: Finder, board: int) -> bool:
        if self.single:
            size = board.bit_count()
            return size in finder.sizes and any(finder.find(board, size))
        copies: set[int] = set()
        for copy in finder.find(board):
            copies.add(copy)
            if len(copies) >= (self.count or 1) and not self.alone:
                return True
        return len(copies) >= (self.count or 1) and reduce(or_, copies) == board

    def _nearest(self, finder: Finder, board: int) -> Gap:
        wanted = self.count or 1
        whole = [ShapeMatch(copy, 0) for copy in finder.find(board)]
        live = dead = copies = 0
        for sighting in whole + sorted(finder.likely(board, wanted), key=lambda near: near.distance(board)):
            room = copies < wanted or (self.count and not sighting.distance(board))
            if room and not sighting.live & (live | dead):
                live, dead, copies = live | sighting.live, dead | sighting.dead, copies + 1
        extra = board & (~live if self.alone else dead & ~live)
        return _cell_gap(live & ~board, extra, max(wanted - copies, 0) * min(finder.sizes))


def _cell_gap(missing: int, extra: int, unplaced: int = 0) -> Gap:
    lacking, spare = missing.bit_count() + unplaced, extra.bit_count()
    sentences = [
        ngettext("{n} cell is missing.", "{n} cells are missing.", lacking).format(n=lacking)
        if lacking
        else "",
        ngettext("{n} cell is extra.", "{n} cells are extra.", spare).format(n=spare) if spare else "",
    ]
    return Gap(lacking + spare, " ".join(filter(None, sentences)), missing, extra)


@dataclass(frozen=True)
class EmptyGoal(Goal):
    """Nothing is alive in the piece, or on the board."""

    kind = "empty"
    takes_piece = "optionally"

    def describe(self, level: Stage) -> str:
        return _("Clear the marked area.") if self.piece else _("Clear the whole board.")

    def watch(self, level: Stage) -> GoalCheck:
        region = self.region(level)
        return GoalCheck(
            lambda run, g: GoalStatus.of(not run[g] & region), lambda run, g: _cell_gap(0, run[g] & region)
        )


@dataclass(frozen=True)
class PopulationGoal(Goal):
    """The count in the piece, or on the board, is within bounds."""

    min: int | None = None
    max: int | None = None

    kind = "population"
    takes_piece = "optionally"
    numbers: ClassVar = {"min": (0, 1_000_000_000), "max": (0, 1_000_000_000)}

    @property
    def bounds(self) -> tuple[int, int]:
        return self.min or 0, MAX_CELLS if self.max is None else self.max

    def fault(self) -> str | None:
        if self.min is None and self.max is None:
            return _('a population goal needs "min", "max" or both')
        return _('"min" is above "max"') if self.max is not None and (self.min or 0) > self.max else None

    def describe(self, level: Stage) -> str:
        if self.piece and self.min == self.region(level).bit_count():
            return _("Keep all the marked cells alive.")
        if self.min == self.max:
            text = _("exactly {min}")
        elif self.max is None:
            text = _("at least {min}")
        else:
            text = _("{min} to {max}") if self.min else _("at most {max}")
        whole = _("Live cells in the marked area: {range}.") if self.piece else _("Live cells: {range}.")
        return whole.format(range=text.format(min=self.min, max=self.max))

    def watch(self, level: Stage) -> GoalCheck:
        region, (least, most) = self.region(level), self.bounds

        def gap(run: Run, g: int) -> Gap:
            n = (run[g] & region).bit_count()
            if n < least:
                return Gap(least - n, _("The count is {n}, short of {min}.").format(n=n, min=least))
            return Gap(
                n - most, _("The count is {n}, above {max}.").format(n=n, max=most), 0, run[g] & region
            )

        return GoalCheck(lambda run, g: GoalStatus.of(least <= (run[g] & region).bit_count() <= most), gap)


@dataclass(frozen=True)
class PeriodGoal(Goal):
    """The board is not empty and first comes back, unmoved, after exactly `period` generations."""

    period: int | None = None

    kind = "period"
    takes_piece = "never"
    numbers: ClassVar = {"period": (1, MAX_GENERATIONS)}

    @property
    def lookahead(self) -> int:
        return self.period or 1

    @property
    def shorter(self) -> list[int]:
        """The lesser periods that would also bring the board back after `period` generations."""
        return [n for n in range(1, self.lookahead) if self.lookahead % n == 0]

    def fault(self) -> str | None:
        return None if self.period else _('a period goal needs a "period", like period = 2')

    def describe(self, level: Stage) -> str:
        if self.period == 1:
            return _("End with a board that never changes and is not empty.")
        return _("Make the board repeat with period {n}.").format(n=self.period)

    def watch(self, level: Stage) -> GoalCheck:
        period = self.lookahead

        def status(run: Run, g: int) -> GoalStatus:
            return GoalStatus.of(run[g + period] == run[g] != 0 and run.period == period)

        def gap(run: Run, g: int) -> Gap:
            now, later = run[g], run[g + period]
            if not now:
                return Gap(MAX_CELLS, _("Everything has died."))
            if now == later:
                return Gap(
                    1,
                    _("The board repeats with period {n}, not {wanted}.").format(n=run.period, wanted=period),
                )
            reason = _("The board has not come back by generation {n}.").format(n=g + period)
            return Gap(1 + (now ^ later).bit_count(), reason, later & ~now, now & ~later)

        return GoalCheck(status, gap)


@dataclass(frozen=True)
class ProtectGoal(Goal):
    """The piece's cells are as they would be with the piece alone on the board."""

    recover: int | None = None

    kind = "protect"
    numbers: ClassVar = {"recover": (0, MAX_GENERATIONS)}
    can_lose = True

    @property
    def grace(self) -> int:
        return self.recover or 0

    def describe(self, level: Stage) -> str:
        if not self.recover:
            return _("Keep the marked cells from harm.")
        return ngettext(
            "Keep the marked cells from harm; they have {n} generation to recover.",
            "Keep the marked cells from harm; they have {n} generations to recover.",
            self.recover,
        ).format(n=self.recover)

    def watch(self, level: Stage) -> GoalCheck:
        region, recover = self.region(level), self.grace
        alone = Run(level.surface, region)
        alone[level.horizon]  # Stepped now, so that threads only ever read it.

        def status(run: Run, g: int) -> GoalStatus:
            if not (run[g] ^ alone[g]) & region:
                return GoalStatus.HOLDS
            harmed = g >= recover and all((run[t] ^ alone[t]) & region for t in range(g - recover, g))
            return GoalStatus.LOST if harmed else GoalStatus.FORGIVEN

        def gap(run: Run, g: int) -> Gap:
            wrong = (run[g] ^ alone[g]) & region
            return Gap(
                wrong.bit_count(), _("The protected cells were harmed."), wrong & alone[g], wrong & run[g]
            )

        return GoalCheck(status, gap, alone)


@dataclass(frozen=True)
class AvoidGoal(Goal):
    """Nothing has ever been alive in the piece."""

    kind = "avoid"
    can_lose = True

    def describe(self, level: Stage) -> str:
        return _("Let nothing enter the forbidden area.")

    def watch(self, level: Stage) -> GoalCheck:
        region = self.region(level)
        return GoalCheck(
            lambda run, g: GoalStatus.LOST if run[g] & region else GoalStatus.HOLDS,
            lambda run, g: Gap(1, _("Something entered the forbidden area."), 0, run[g] & region),
        )


GOAL_KINDS: dict[str, type[Goal]] = {
    kind.kind: kind for kind in (PatternGoal, EmptyGoal, PopulationGoal, PeriodGoal, ProtectGoal, AvoidGoal)
}
