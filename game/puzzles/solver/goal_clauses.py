"""A level's generations as SAT literals, and each kind of goal as a condition on them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import singledispatch

from game.life.rule import Rule
from game.puzzles.judging.bitboard import Run, bitboard_of, places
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
from game.puzzles.solver.clauses import FALSE, TRUE, Formula


def light_cone(level: Level) -> Run:
    """For each generation, the cells that anything placed could have reached."""
    world = level.world
    counts = frozenset(range(len(world.rule.neighbourhood.offsets) + 1))
    spreading = replace(world, rule=Rule(counts - {0}, counts, world.rule.neighbourhood))
    return Run(bitboard_of(spreading, level.surface.margin), level.free_bits)


class Spacetime:
    """A literal for each cell of each generation.

    Outside the light cone of the build zone a cell is a constant, and inside it a cell gets
    clauses only when a goal comes to depend on it.
    """

    def __init__(self, level: Level, formula: Formula, placed: Mapping[int, int]) -> None:
        """`placed` has a literal for each place that the player may fill."""
        self.level, self.formula = level, formula
        self._untouched = Run(level.surface, level.start_bits)
        self._cone = light_cone(level)
        self._homes: list[int] = level.surface.homes.tolist()
        self._cells = {(0, place): literal for place, literal in placed.items()}

    def possible(self, g: int) -> int:
        """The cells that may be alive."""
        return self._cone[g] | self._untouched[g]

    def cell(self, g: int, place: int) -> int:
        if (g, place) not in self._cells:
            if place < 0:
                return FALSE
            if g == 0 or not self._cone[g] >> place & 1:
                return TRUE if self._untouched[g] >> place & 1 else FALSE
            surface = self.level.surface
            offsets = surface.offsets if surface.even >> place & 1 else surface.odd_offsets
            inputs = [self.cell(g - 1, self._homes[place + offset]) for offset in (*offsets, 0)]
            self._cells[g, place] = self.formula.next_cell(surface.world.rule, inputs)
        return self._cells[g, place]

    def cells(self, g: int, region: int) -> list[int]:
        """The literals of a region's cells, less those that are surely dead."""
        return [self.cell(g, place) for place in places(region & self.possible(g))]

    def shows(self, g: int, live: int, dead: int) -> int:
        """A literal that implies these cells alive and those dead."""
        if live & ~self.possible(g):
            return FALSE
        return self.formula.all_of([*self.cells(g, live), *(-cell for cell in self.cells(g, dead))])

    def repeats(self, g: int, later: int) -> list[tuple[int, int]]:
        """Each cell's literals in two generations."""
        both = self.possible(g) | self.possible(later)
        return [(self.cell(g, place), self.cell(later, place)) for place in places(both)]


def require_win(time: Spacetime) -> None:
    """Add the clauses that say the run wins."""
    level, formula = time.level, time.formula
    guards = [goal for goal in level.goals if goal.can_lose]
    aims = [goal for goal in level.goals if not goal.can_lose]
    generations = range(level.horizon + 1)
    intact = [[holds(goal, time, g) for g in generations] for goal in guards]
    met = {g: formula.all_of([holds(goal, time, g) for goal in aims]) for g in generations[level.earliest :]}
    unlost = [TRUE]
    for g in generations:
        spared = (
            formula.any_of(states[g - goal.grace : g + 1])
            for goal, states in zip(guards, intact, strict=True)
            if g >= goal.grace
        )
        unlost.append(formula.all_of([unlost[-1], *spared]))

    def won_at(g: int) -> int:
        held = range(g, g + level.hold + 1)
        return formula.all_of([unlost[held.stop], *(states[g] for states in intact), *(met[t] for t in held)])

    formula.add(*map(won_at, range(level.earliest, level.generations + 1)))


@singledispatch
def holds(goal: Goal, time: Spacetime, g: int) -> int:
    """A literal that implies that the goal holds in a generation, and can be true whenever it does."""
    raise NotImplementedError(goal.kind)


@holds.register
def _nothing_there(goal: EmptyGoal | AvoidGoal, time: Spacetime, g: int) -> int:
    return time.shows(g, 0, goal.region(time.level))


@holds.register
def _population(goal: PopulationGoal, time: Spacetime, g: int) -> int:
    cells, (least, most), formula = time.cells(g, goal.region(time.level)), goal.bounds, time.formula
    return formula.all_of([formula.at_least(cells, least), formula.at_most(cells, most)])


@holds.register
def _period(goal: PeriodGoal, time: Spacetime, g: int) -> int:
    formula = time.formula
    return formula.all_of(
        [
            formula.any_of(time.cells(g, time.level.surface.board)),
            *(formula.same(a, b) for a, b in time.repeats(g, g + goal.lookahead)),
            *(formula.any_of(formula.same(a, -b) for a, b in time.repeats(g, g + n)) for n in goal.shorter),
        ]
    )


@holds.register
def _protect(goal: ProtectGoal, time: Spacetime, g: int) -> int:
    region = goal.region(time.level)
    alone = Run(time.level.surface, region)[g]
    return time.shows(g, region & alone, region & ~alone)


@holds.register
def _pattern(goal: PatternGoal, time: Spacetime, g: int) -> int:
    level, formula = time.level, time.formula
    if goal.anchored:
        return time.shows(g, *goal.target(level))
    ways = defaultdict(list)
    for live, dead in set(Finder(goal.forms(level), level.surface).within(time.possible(g))):
        ways[live].append(time.shows(g, live, dead))
    # Each copy gets a variable of its own, so that one which is there need not be counted.
    copies = {live: formula.variable() for live, literals in ways.items() if set(literals) != {FALSE}}
    for live, copy in copies.items():
        formula.add(-copy, *ways[live])
    conditions = [formula.at_least(list(copies.values()), goal.count or 1)]
    if goal.alone:
        covers = defaultdict(list)
        for live, copy in copies.items():
            for place in places(live):
                covers[place].append(copy)
        conditions += (formula.any_of([-time.cell(g, at), *covers[at]]) for at in places(time.possible(g)))
    if goal.single:
        conditions.append(formula.at_most(list(copies.values()), 1))
    return formula.all_of(conditions)
