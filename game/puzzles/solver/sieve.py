"""Throws out, thousands at a time, placements that cannot win. The judge sees the few that are left.

A goal's test here may pass a run that fails the goal, but never fails one that meets it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import singledispatch

import numpy as np

from game.life.pattern import Coords, Pattern
from game.puzzles.judging.bitboard import Run
from game.puzzles.judging.goal import Goal
from game.puzzles.judging.goals import (
    AvoidGoal,
    EmptyGoal,
    PatternGoal,
    PeriodGoal,
    PopulationGoal,
    ProtectGoal,
)
from game.puzzles.judging.matching import Finder
from game.puzzles.level import Level
from game.puzzles.solver.batch import (
    ONES,
    BatchGeneration,
    BatchWords,
    Flags,
    PlacementBatch,
    any_cell,
    count_cells,
    flags,
)

Test = Callable[[PlacementBatch, int], Flags | bool]

_MAX_LOOKAHEAD = 64
_JUDGE_SHARE = 0.00005
"""For each generation of a level, the share of runs that are quicker judged than sieved further."""


class Sieve:
    """A level's goals as tests on a batch."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._guards = [(goal.grace, batch_test(goal, level)) for goal in level.goals if goal.can_lose]
        aims = sorted((goal for goal in level.goals if not goal.can_lose), key=lambda goal: not goal.anchored)
        self._aims = [batch_test(goal, level) for goal in aims]
        self._ahead = min(level.depth - level.horizon, _MAX_LOOKAHEAD)

    def hopefuls(self, placed: Coords) -> Coords:
        """The numbers of the rows of places that may win."""
        level, batch = self._level, PlacementBatch(self._level, placed, self._ahead)
        undecided = np.arange(-(-len(placed) // 64) * 64) < len(placed)
        hopeful = np.zeros_like(undecided)
        streak, *harms = np.zeros((1 + len(self._guards), len(undecided)), np.int32)
        for g in range(level.horizon + 1):
            for harm, (grace, test) in zip(harms, self._guards, strict=True):
                harm[:] = np.where(test(batch, g), 0, harm + 1)
                undecided &= harm <= grace
            met = undecided & (g >= level.earliest)
            for test in self._aims:
                if met.any():
                    met &= test(batch, g)
            streak = np.where(met, streak + 1, 0)
            hopeful |= streak > level.hold
            undecided &= ~hopeful & ((g < level.generations) | met)
            if not undecided.any():
                break
        return np.flatnonzero(hopeful)


@singledispatch
def batch_test(goal: Goal, level: Level) -> Test:
    """A kind of goal with no test of its own is left wholly to the judge."""
    return lambda batch, g: True


def places_of(level: Level, bits: int) -> Coords:
    return np.flatnonzero(level.surface.flat(bits))


def region_reader(goal: Goal, level: Level) -> Callable[[BatchGeneration], BatchWords]:
    """Gives the cells of a generation that a goal is about."""
    places = places_of(level, goal.region(level))
    return lambda now: now.at(places) if goal.piece else now.live


@batch_test.register
def _nothing_there(goal: EmptyGoal | AvoidGoal, level: Level) -> Test:
    region = region_reader(goal, level)
    return lambda batch, g: ~any_cell(region(batch[g]))


@batch_test.register
def _population(goal: PopulationGoal, level: Level) -> Test:
    region, (least, most) = region_reader(goal, level), goal.bounds

    def test(batch: PlacementBatch, g: int) -> Flags:
        counts = count_cells(region(batch[g]))
        return (counts >= least) & (counts <= most)

    return test


@batch_test.register
def _period(goal: PeriodGoal, level: Level) -> Test:
    shorter = [n for n in goal.shorter if n <= _MAX_LOOKAHEAD]

    def changed(now: BatchGeneration, later: BatchGeneration) -> Flags:
        part = now.box.union(later.box).slices()
        return any_cell(now.words[part] ^ later.words[part])

    def test(batch: PlacementBatch, g: int) -> Flags:
        passed = any_cell(batch[g].live)
        if goal.lookahead <= _MAX_LOOKAHEAD:
            passed &= ~changed(batch[g], batch[g + goal.lookahead])
        for n in shorter:
            passed &= changed(batch[g], batch[g + n])
        return passed

    return test


@batch_test.register
def _protect(goal: ProtectGoal, level: Level) -> Test:
    places, alone = places_of(level, goal.region(level)), Run(level.surface, goal.region(level))
    return lambda batch, g: ~any_cell(batch[g].at(places) ^ level.surface.flat(alone[g])[places, None] * ONES)


@batch_test.register
def _pattern(goal: PatternGoal, level: Level) -> Test:
    if goal.anchored:
        live, dead = (places_of(level, bits) for bits in goal.target(level))

        def in_place(batch: PlacementBatch, g: int) -> Flags:
            passed = ~any_cell(~batch[g].at(live))
            return passed & ~any_cell(batch[g].at(dead)) if passed.any() else passed

        return in_place
    forms, wanted = goal.forms(level), goal.count or 1
    copies = copy_counter(goal, level)
    outlines = {(len(form), len(set(form.ys.tolist())), len(set(form.xs.tolist()))) for form in forms}

    def anywhere(batch: PlacementBatch, g: int) -> Flags:
        now = batch[g]
        passed = np.ones(64 * now.words.shape[-1], np.bool_)
        if goal.single:
            passed = _outlined(now.live, outlines, level.twisted or _is_cramped(level, forms))
            if passed.mean() < level.depth * _JUDGE_SHARE:
                return passed
        return copies(now, passed) >= wanted

    return anywhere


def copy_counter(goal: PatternGoal, level: Level) -> Callable[[BatchGeneration, Flags], Coords]:
    """Gives, for each of the runs flagged, no fewer than the copies of the goal's shape in it."""
    return _Seeker(Finder(goal.forms(level), level.surface)).count


def _is_cramped(level: Level, forms: Sequence[Pattern]) -> bool:
    """Whether a form may reach right round the world."""
    return max(max(form.box.w, form.box.h) for form in forms) > min(level.world.width, level.world.height)


def _outlined(cells: BatchWords, outlines: set[tuple[int, int, int]], by_size_only: bool) -> Flags:
    """The runs with as many live cells, in as many rows and columns, as one of the outlines."""
    sizes = count_cells(cells)
    if by_size_only:
        return np.isin(sizes, [size for size, _rows, _columns in outlines])
    rows, columns = (count_cells(np.bitwise_or.reduce(cells, axis=axis)) for axis in (1, 0))
    matches: Flags = np.any([(sizes == n) & (rows == h) & (columns == w) for n, h, w in outlines], axis=0)
    return matches


class _Seeker:
    """Looks for a shape in every run, following only the words in which some run still matches."""

    def __init__(self, finder: Finder) -> None:
        surface = finder.surface
        self._forms = []
        for form in finder.forms:
            first = form.live[0]
            at_seams = np.flatnonzero(surface.flat(form.at_seams))
            live, dead = (surface.homes[at_seams[:, None] + part].tolist() for part in (form.live, form.dead))
            # In a small world the clear space may wrap round onto the copy's own cells.
            wraps = np.zeros(surface.area.area, np.bool_)
            wraps[at_seams + first] = [not set(a).isdisjoint(b) for a, b in zip(live, dead, strict=True)]
            starts = surface.flat(form.anchors << first).astype(np.bool_)
            steps = tuple(offset - first for offset in form.live[1:])
            self._forms.append((steps, [offset - first for offset in form.dead], starts, wraps))

    def count(self, now: BatchGeneration, among: Flags) -> Coords:
        width = now.words.shape[-1]
        words = (now.words & np.packbits(among, bitorder="little").view(np.uint64)).reshape(-1)
        live = np.flatnonzero(words != 0)
        # Forms that begin with the same cells share the work on those.
        matched: dict[tuple[int, ...], tuple[Coords, BatchWords]] = {(): (live, words[live])}
        counts = np.zeros((width, 64), np.int32)
        for steps, clear, starts, wraps in self._forms:
            where, found = matched[()]
            for n, step in enumerate(steps, 1):
                if steps[:n] not in matched:
                    matched[steps[:n]] = _unless_zero(
                        where, found & words.take(where + step * width, mode="clip")
                    )
                where, found = matched[steps[:n]]
            where, found = _unless_zero(where, found * starts[where // width])
            for step in clear:
                if len(where):
                    crowded = words[where + step * width] * ~wraps[where // width]
                    where, found = _unless_zero(where, found & ~crowded)
            np.add.at(counts, where % width, flags(found).reshape(-1, 64).astype(np.int32))
        return counts.reshape(-1)


def _unless_zero(where: Coords, words: BatchWords) -> tuple[Coords, BatchWords]:
    kept = np.flatnonzero(words != 0)
    return where[kept], words[kept]
