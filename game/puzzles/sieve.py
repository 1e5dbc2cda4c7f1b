"""Throws out, thousands at a time, placements that cannot win. The judge sees the few that are left.

A goal's test here may pass a lane that fails the goal, but never fails one that meets it.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import singledispatch

import numpy as np

from game.life.pattern import Coords
from game.puzzles.goal import Goal
from game.puzzles.goals import AvoidGoal, EmptyGoal, PatternGoal, PeriodGoal, PopulationGoal, ProtectGoal
from game.puzzles.lanes import ONES, Flags, Lanes, Slab, Words, any_cell, count_cells
from game.puzzles.level import Level
from game.puzzles.matching import Finder, Form
from game.puzzles.surface import Run, Surface

Test = Callable[[Lanes, int], Flags | bool]

_MAX_LOOKAHEAD = 64


class Sieve:
    """A level's goals as tests on lanes."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._guards = [(goal.grace, lane_test(goal, level)) for goal in level.goals if goal.can_lose]
        aims = sorted((goal for goal in level.goals if not goal.can_lose), key=lambda goal: not goal.anchored)
        self._aims = [lane_test(goal, level) for goal in aims]
        self._ahead = min(level.depth - level.horizon, _MAX_LOOKAHEAD)

    def hopefuls(self, placed: Coords) -> Coords:
        """The numbers of the rows of places that may win."""
        level, lanes = self._level, Lanes(self._level, placed, self._ahead)
        undecided = np.arange(-(-len(placed) // 64) * 64) < len(placed)
        hopeful = np.zeros_like(undecided)
        streak, *harms = np.zeros((1 + len(self._guards), len(undecided)), np.int32)
        for g in range(level.horizon + 1):
            for harm, (grace, test) in zip(harms, self._guards, strict=True):
                harm[:] = np.where(test(lanes, g), 0, harm + 1)
                undecided &= harm <= grace
            met = undecided & (g >= level.earliest)
            for test in self._aims:
                if met.any():
                    met &= test(lanes, g)
            streak = np.where(met, streak + 1, 0)
            hopeful |= streak > level.hold
            undecided &= ~hopeful & ((g < level.generations) | met)
            if not undecided.any():
                break
        return np.flatnonzero(hopeful)


@singledispatch
def lane_test(goal: Goal, level: Level) -> Test:
    """A kind of goal with no test of its own is left wholly to the judge."""
    return lambda lanes, g: True


def _places(level: Level, bits: int) -> Coords:
    return np.flatnonzero(level.surface.flat(bits))


def _region(goal: Goal, level: Level) -> Callable[[Slab], Words]:
    places = _places(level, goal.region(level))
    return lambda slab: slab.at(places) if goal.piece else slab.live


@lane_test.register
def _nothing_there(goal: EmptyGoal | AvoidGoal, level: Level) -> Test:
    region = _region(goal, level)
    return lambda lanes, g: ~any_cell(region(lanes[g]))


@lane_test.register
def _population(goal: PopulationGoal, level: Level) -> Test:
    region, (least, most) = _region(goal, level), goal.bounds

    def test(lanes: Lanes, g: int) -> Flags:
        counts = count_cells(region(lanes[g]))
        return (counts >= least) & (counts <= most)

    return test


@lane_test.register
def _period(goal: PeriodGoal, level: Level) -> Test:
    shorter = [n for n in goal.shorter if n <= _MAX_LOOKAHEAD]

    def changed(now: Slab, later: Slab) -> Flags:
        part = now.box.union(later.box).slices()
        return any_cell(now.words[part] ^ later.words[part])

    def test(lanes: Lanes, g: int) -> Flags:
        passed = any_cell(lanes[g].live)
        if goal.lookahead <= _MAX_LOOKAHEAD:
            passed &= ~changed(lanes[g], lanes[g + goal.lookahead])
        for n in shorter:
            passed &= changed(lanes[g], lanes[g + n])
        return passed

    return test


@lane_test.register
def _protect(goal: ProtectGoal, level: Level) -> Test:
    places, alone = _places(level, goal.region(level)), Run(level.surface, goal.region(level))
    return lambda lanes, g: ~any_cell(lanes[g].at(places) ^ level.surface.flat(alone[g])[places, None] * ONES)


@lane_test.register
def _pattern(goal: PatternGoal, level: Level) -> Test:
    if goal.anchored:
        live, dead = (_places(level, bits) for bits in goal.target(level))

        def in_place(lanes: Lanes, g: int) -> Flags:
            passed = ~any_cell(~lanes[g].at(live))
            return passed & ~any_cell(lanes[g].at(dead)) if passed.any() else passed

        return in_place
    finder = Finder(goal.forms(level), level.surface)
    seekers = [_Seeker(form, level.surface) for form in finder.forms]
    side = max(max(form.box.w, form.box.h) for form in goal.forms(level))
    # Across a seam that mirrors or turns it, a shape can lie in twice as many rows or columns.
    span = side * (2 if level.twisted else 1)

    def anywhere(lanes: Lanes, g: int) -> Flags:
        slab = lanes[g]
        if goal.single:
            rows, columns = (count_cells(np.bitwise_or.reduce(slab.live, axis=axis)) for axis in (1, 0))
            return (rows <= span) & (columns <= span) & np.isin(count_cells(slab.live), list(finder.sizes))
        passed = np.zeros(64 * slab.words.shape[-1], np.int32)
        for seeker in seekers:
            passed += (count_cells if (goal.count or 1) > 1 else any_cell)(seeker.copies(slab))
        return passed >= (goal.count or 1)

    return anywhere


class _Seeker:
    """Looks for one form of a shape in every lane."""

    def __init__(self, form: Form, surface: Surface) -> None:
        self._form = form
        self._anchors = np.flatnonzero(surface.flat(form.anchors))
        self._first = surface.homes[self._anchors + form.live[0]]
        # In a small world the clear space may wrap round onto the copy's own cells.
        at_seams = np.flatnonzero(surface.flat(form.at_seams))[:, None]
        pairs = zip(
            surface.homes[at_seams + form.live].tolist(),
            surface.homes[at_seams + form.dead].tolist(),
            strict=True,
        )
        self._wraps = np.zeros(surface.area.area, np.bool_)
        self._wraps[at_seams[:, 0]] = [not set(live).isdisjoint(dead) for live, dead in pairs]
        self._order = [(offset, True) for offset in form.live[1:]] + [(offset, False) for offset in form.dead]

    def copies(self, slab: Slab) -> Words:
        """A row for each anchor where some lane may hold a copy."""
        ys, xs = np.divmod(self._first, slab.words.shape[1])
        box = slab.box
        anchors = self._anchors[(xs >= box.x) & (xs < box.right) & (ys >= box.y) & (ys < box.bottom)]
        found = slab.at(anchors + self._form.live[0])
        for step, (offset, alive) in enumerate(self._order):
            cells = slab.at(anchors + offset)
            if not alive:
                cells = ~cells
                cells[self._wraps[anchors]] = ONES
            found &= cells
            if step % 4 == 3:
                keep = np.bitwise_or.reduce(found, axis=1) != 0
                anchors, found = anchors[keep], found[keep]
                if not len(anchors):
                    break
        return found
