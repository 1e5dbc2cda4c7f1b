"""How far a run is from a win: exactly, by the judge, or from below, for thousands of runs at once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import NamedTuple

import numpy as np

from game.life.pattern import Coords
from game.play.pieces import Piece
from game.puzzles.judging.goal import Goal, GoalStatus
from game.puzzles.judging.goals import EmptyGoal, PatternGoal, PeriodGoal, PopulationGoal
from game.puzzles.judging.judge import trace
from game.puzzles.level import Level
from game.puzzles.limits import MAX_CELLS
from game.puzzles.solver.batch import PlacementBatch, any_cell, count_cells
from game.puzzles.solver.sieve import batch_test, copy_counter, places_of, region_reader

Estimate = Callable[[PlacementBatch, int], Coords]
"""For each run of a batch, no more than a goal's gap in one generation."""


class Shortfall(NamedTuple):
    """The two ways in which a run falls short of a win."""

    gap: int
    """The cells that are wrong in the closest generation, summed over the hold if there is one."""
    danger: int
    """How many generations before the end each `protect` or `avoid` goal is lost, summed."""


class ShortfallMeter:
    """Measures the runs of one level."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._guards = [(goal.grace, batch_test(goal, level)) for goal in level.goals if goal.can_lose]
        self._estimates = [estimate(goal, level) for goal in level.goals if not goal.can_lose]
        pairs = zip(level.goals, level.watches, strict=True)
        self._aims = [check for goal, check in pairs if not goal.can_lose]
        self._gaps: dict[int, int] = {}
        """By board: runs often meet, and a gap is slow to work out."""

    def exact(self, pieces: Sequence[Piece]) -> Shortfall:
        level, traced = self._level, trace(self._level, pieces)
        run, window = traced.run, range(level.earliest, level.horizon + 1)
        for g in window:
            if run[g] not in self._gaps:
                unmet = (aim for aim in self._aims if aim.status(run, g) < GoalStatus.HOLDS)
                self._gaps[run[g]] = sum(max(aim.gap(run, g).distance, 1) for aim in unmet)
        gaps = np.array([self._gaps[run[g]] for g in window])
        danger = sum(len(traced) - lost_at for lost_at in traced.losses if lost_at is not None)
        return Shortfall(int(_closest(gaps, level.hold)), danger)

    def at_least(self, placed: Coords) -> Coords:
        """For each row of places, a gap that is no more than its run's, and its danger."""
        level, batch = self._level, PlacementBatch(self._level, placed, 0)
        runs = -(-len(placed) // 64) * 64
        gaps = np.zeros((level.horizon + 1 - level.earliest, runs), np.int32)
        harms, dangers = np.zeros((2, len(self._guards), runs), np.int32)
        for g in range(level.horizon + 1):
            for harm, danger, (grace, test) in zip(harms, dangers, self._guards, strict=True):
                harm[:] = np.where(test(batch, g), 0, harm + 1)
                danger += (danger > 0) | (harm > grace)
            if g >= level.earliest:
                gaps[g - level.earliest] = sum(each(batch, g) for each in self._estimates)
        return np.column_stack([_closest(gaps, level.hold), dangers.sum(axis=0)])[: len(placed)]


def _closest(gaps: Coords, hold: int) -> Coords:
    """The least sum of `hold + 1` gaps in a row, along the first axis."""
    sums = np.cumsum(np.insert(gaps, 0, 0, axis=0), axis=0, dtype=np.int64)
    least: Coords = (sums[hold + 1 :] - sums[: -hold - 1]).min(axis=0)
    return least


@singledispatch
def estimate(goal: Goal, level: Level) -> Estimate:
    raise NotImplementedError(goal.kind)


@estimate.register
def _empty(goal: EmptyGoal, level: Level) -> Estimate:
    region = region_reader(goal, level)
    return lambda batch, g: count_cells(region(batch[g]))


@estimate.register
def _population(goal: PopulationGoal, level: Level) -> Estimate:
    region = region_reader(goal, level)
    return lambda batch, g: _outside(count_cells(region(batch[g])), *goal.bounds)


def _outside(counts: Coords, least: int, most: int) -> Coords:
    distance: Coords = np.abs(counts - np.clip(counts, least, most))
    return distance


@estimate.register
def _period(goal: PeriodGoal, level: Level) -> Estimate:
    def gap(batch: PlacementBatch, g: int) -> Coords:
        def changes(after: int) -> Coords:
            now, later = batch[g], batch.leader(after)[g + after]
            part = now.box.union(later.box).slices()
            return count_cells(now.words[part] ^ later.words[part])

        wrong = changes(goal.lookahead)
        unmet = wrong > 0
        # The board may come back sooner; only the longest of those periods need be tried.
        for n in goal.shorter:
            if not unmet.all() and not any(m > n and m % n == 0 for m in goal.shorter):
                unmet |= changes(n) == 0
        return np.where(any_cell(batch[g].live), wrong + unmet, MAX_CELLS)

    return gap


@estimate.register
def _pattern(goal: PatternGoal, level: Level) -> Estimate:
    if goal.anchored:
        live, dead = (places_of(level, bits) for bits in goal.target(level))

        def in_place(batch: PlacementBatch, g: int) -> Coords:
            now = batch[g]
            present = count_cells(now.at(live))
            extra = count_cells(now.live) - present if goal.alone else count_cells(now.at(dead))
            return len(live) - present + extra

        return in_place
    wanted, sizes = goal.count or 1, [len(form) for form in goal.forms(level)]
    least, most = wanted * min(sizes), max(sizes) if goal.single else MAX_CELLS
    copies = copy_counter(goal, level)

    def anywhere(batch: PlacementBatch, g: int) -> Coords:
        counts = count_cells(batch[g].live)
        by_count = _outside(counts, least, most)
        found = copies(batch[g], by_count == 0)
        lacking = np.where(by_count == 0, wanted - found, 0)
        if goal.alone:
            lacking = np.maximum(lacking, counts > found * max(sizes))
        bound: Coords = np.maximum(by_count, lacking)
        return bound

    return anywhere
