"""The sweeper against a naive one, which works on sets of cells and measures every change in full."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from itertools import chain

import pytest

from game.base.errors import GliderError
from game.life.pattern import Pattern, Rect
from game.life.world import Edges, World
from game.play.pieces import Piece
from game.puzzles.judging.goals import GOAL_KINDS, AvoidGoal, EmptyGoal, PatternGoal, PeriodGoal
from game.puzzles.judging.judge import judge
from game.puzzles.level import Level, Tools
from game.puzzles.solver.inventory import inventory
from game.puzzles.sweeper.shortfall import ShortfallMeter
from game.puzzles.sweeper.sweep import sweep, swept
from tests.puzzles import naive
from tests.puzzles.random_levels import random_level

BOARD = World(width=24, height=24, edges=Edges.BOUNDED)
TWO_BLOCKS = Level(
    BOARD,
    6,
    start=(Piece("block", at=(4, 4)), Piece("block", at=(16, 16))),
    tools=Tools(2),
    goals=(EmptyGoal(),),
)


def levels(kind, count=10):
    return [random_level(seed, kind, stamps=seed % 2)[0] for seed in range(count)]


def damaged_soup(seed):
    """Put three cells back so that a soup goes on as it would have: a task of several steps."""
    chance, world = random.Random(seed), World(width=5, height=5, edges=Edges.BOUNDED)
    soup, generations = chance.sample(list(Pattern.filled(world.rect)), 10), 1 + seed % 2
    target = Piece.of(Pattern.of(naive.history(soup, world, generations)[-1]))
    start = (Piece.of(Pattern.of(soup[3:])),)
    return Level(world, generations, start=start, tools=Tools(3), goals=(PatternGoal(target, alone=True),))


def anchored(level):
    return all(goal.anchored for goal in level.goals if goal.kind == "pattern")


def naive_gap(level, goal, boards, g):
    board = boards[g]
    if naive.holds(level, goal, boards, g):
        return 0
    if goal.kind == "pattern":
        live, dead = naive.sighting(level, naive.laid(level, goal.piece))
        return len(live - board) + len(board - live if goal.alone else board & dead)
    if goal.kind == "period":
        return 1 + len(board ^ boards[g + goal.period]) if board else 512 * 512
    count = len(board & naive.region(level, [goal.piece]) if goal.piece else board)
    return count if goal.kind == "empty" else max((goal.min or 0) - count, count - goal.bounds[1])


def naive_shortfall(level, cells):
    boards = naive.history(naive.region(level, level.start) | cells, level.world, level.depth)
    aims, times = [goal for goal in level.goals if not goal.can_lose], range(level.horizon + 1)
    gaps = [sum(naive_gap(level, goal, boards, g) for goal in aims) for g in times]
    gap = min(sum(gaps[g : g + level.hold + 1]) for g in range(level.earliest, level.generations + 1))
    danger = 0
    for goal in (goal for goal in level.goals if goal.can_lose):
        harm = "".join("." if naive.holds(level, goal, boards, g) else "x" for g in times)
        if (first := harm.find("x" * (goal.grace + 1))) >= 0:
            danger += len(times) - first - goal.grace
    return gap, danger


class NaiveSweeper:
    """A layout is a set of pieces, each a stamp's name, or None, and its cells."""

    def __init__(self, level):
        self.most = {**level.tools.stamps, None: level.tools.cells}
        self.ways = {name: naive.stamp_spots(level, name) for name in level.tools.stamps}
        self.ways[None] = {frozenset([cell]) for cell in naive.free_cells(level) - {None}}
        self.wins = cache(lambda cells: naive.outcome(level, cells)[0] is not None)
        self.shortfall = cache(partial(naive_shortfall, level))
        self.endings = cache(self.endings)

    def changes(self, layout=frozenset()):
        """Every layout that is one addition, move or removal away."""
        spare = [name for name in self.ways if sum(piece[0] == name for piece in layout) < self.most[name]]
        for rest, name in [(layout, name) for name in spare] + [(layout - {old}, old[0]) for old in layout]:
            yield rest
            yield from (rest | {(name, cells)} for cells in self.ways[name] if not cells & cells_of(rest))

    def wins_next(self, layout=frozenset()):
        return any(self.wins(cells_of(change)) for change in self.changes(layout))

    def endings(self, order, layout=frozenset()):
        """For every way of breaking ties, whether it ends in a win."""
        if self.wins_next(layout):
            return {True}
        scores = {each: self.shortfall(cells_of(each))[::order] for each in (layout, *self.changes(layout))}
        if (best := min(scores.values())) == scores[layout]:
            return {False}
        return set().union(*(self.endings(order, each) for each in scores if scores[each] == best))


def cells_of(layout):
    return frozenset().union(*(cells for _name, cells in layout))


def test_it_wins_if_every_naive_sweep_does_and_only_if_some_does():
    seen = Counter()
    for level in filter(
        anchored, chain(map(damaged_soup, range(12)), *(levels(kind, 1) for kind in GOAL_KINDS))
    ):
        peer, result = NaiveSweeper(level), sweep(level)
        endings = [peer.endings(order) for order in (1, -1)]
        assert any(True in each for each in endings) if result.won else {True} not in endings, level
        assert result.won == peer.wins(naive.region(level, result.pieces))
        seen[result.won, peer.wins_next()] += 1
    assert min(seen[False, False], seen[True, False]) >= 3


@pytest.mark.parametrize("kind", GOAL_KINDS)
def test_a_batch_never_overstates_a_shortfall_and_is_exact_for_goals_with_a_place(kind):
    for level in levels(kind):
        meter = ShortfallMeter(level)
        for placements in (supply.placements for supply in inventory(level)):
            for number, (gap, danger) in enumerate(meter.at_least(placements.cells()).tolist()):
                pieces = [placements.piece(number)]
                exact = meter.exact(pieces)
                assert gap <= exact.gap, level
                assert danger == exact.danger, level
                if anchored(level):
                    assert (gap, danger) == exact == naive_shortfall(level, naive.region(level, pieces))


def test_a_shape_wanted_anywhere_is_swept_if_one_piece_makes_it():
    loose = [level for level in levels("pattern", 16) if not anchored(level)]
    easy = [level for level in loose if NaiveSweeper(level).wins_next()]
    assert easy
    assert all(map(swept, easy))


def test_separate_tasks_are_swept_one_by_one_and_always_alike():
    result = sweep(TWO_BLOCKS)
    assert result.won
    assert judge(TWO_BLOCKS, result.pieces).cost == 2
    assert sweep(replace(TWO_BLOCKS)) == result


def test_cells_that_do_nothing_alone_are_not_swept():
    level = Level(BOARD, 1, tools=Tools(3), goals=(PatternGoal(Piece("block", at=(4, 4))),))
    assert judge(level, [Piece.of(Pattern.of([(4, 4), (5, 4), (4, 5)]))]).won
    assert sweep(level) == (False, ())


def test_putting_off_a_loss_counts_as_progress():
    level = Level(
        BOARD,
        70,
        earliest=70,
        start=(Piece("glider", at=(1, 5)), Piece("glider", at=(8, 1))),
        tools=Tools(stamps={"block": 2}),
        goals=(AvoidGoal(Piece(rect=Rect(0, 17, 24, 1))),),
    )
    assert swept(level)


def test_a_long_period_is_seen():
    torus = World(width=20, height=20, edges=Edges.TORUS)
    assert swept(Level(torus, 1, tools=Tools(stamps={"glider": 1}), goals=(PeriodGoal(period=80),)))


def test_out_of_time_there_is_no_answer():
    assert (sweep(TWO_BLOCKS, seconds=0), swept(TWO_BLOCKS, seconds=0)) == (None, None)


def test_a_level_that_cannot_be_played_is_refused():
    aimless = replace(TWO_BLOCKS, goals=())
    assert swept(aimless) is None
    with pytest.raises(GliderError, match="no goal"):
        sweep(aimless)
