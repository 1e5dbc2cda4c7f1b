import pickle
from dataclasses import replace

import pytest

from game.life.pattern import Pattern, Rect
from game.life.rule import Rule
from game.life.world import Edges, World
from game.play.pieces import Piece
from game.puzzles.judging.goal import GoalStatus
from game.puzzles.judging.goals import GOAL_KINDS, AvoidGoal, EmptyGoal, PatternGoal, PeriodGoal, ProtectGoal
from game.puzzles.judging.judge import judge, trace
from game.puzzles.level import Level, Tools
from tests.puzzles import naive
from tests.puzzles.random_levels import random_level

FIELD = World(width=20, height=20, edges=Edges.BOUNDED)
EATER = Piece("eater", at=(12, 12))
CATCH = Level(
    FIELD,
    60,
    start=(Piece("glider", at=(1, 1)),),
    build=(Piece(rect=Rect(9, 9, 8, 8)),),
    tools=Tools(2, {"eater": 1}),
    goals=(PatternGoal(Piece("eater"), alone=True),),
)


def won_at(goal, *start, world=FIELD, **settings):
    return judge(Level(world, 8, start=start, goals=(goal,), **settings)).won_at


def test_a_board_that_dies_is_told_so_once():
    level = Level(FIELD, 8, tools=Tools(1), goals=(PeriodGoal(2),), earliest=1)
    assert (
        judge(level, [Piece.of(Pattern.of([(5, 5)]))]).explanation == "Everything had died by generation 1."
    )


@pytest.mark.parametrize("kind", GOAL_KINDS)
def test_the_judge_agrees_with_a_naive_one(kind):
    results = set()
    for seed in range(100):
        level, cells = random_level(seed, kind)
        level, placed = replace(level, tools=Tools(9)), [Piece.of(Pattern.of(cells))]
        verdict, (won, lost) = judge(level, placed), naive.outcome(level, cells)
        assert verdict.won_at == won, level
        assert verdict.lost_at == lost or (verdict.lost_at is None and lost > level.generations), level
        assert verdict.won == (verdict.miss is None)
        assert verdict.explanation
        assert all(goal.describe(level) for goal in level.goals)
        boards = naive.history(naive.region(level, level.start) | cells, level.world, level.horizon)
        assert [set(frame.cells) for frame in trace(level, placed)] == boards
        results.add(verdict.won)
    assert results == {True, False}


def test_a_pattern_needs_its_box_and_what_touches_it_clear():
    glider, at_once = Piece("glider", at=(5, 5)), {"earliest": 0}
    for stray, clear in [((5, 5), False), ((8, 8), False), ((4, 4), True), ((9, 9), True)]:
        dot = Piece(rect=Rect(*stray, 1, 1))
        assert (won_at(PatternGoal(glider), glider, dot, **at_once) == 0) == clear


def test_a_phase_that_is_given_is_the_only_one():
    glider = Piece("glider", at=(5, 5), rotate=90)
    assert won_at(PatternGoal(Piece("glider")), glider) == 1
    assert won_at(PatternGoal(Piece("glider", phase=0)), glider) == 2


def test_alone_allows_more_copies_only_with_a_count():
    blocks = [Piece("block", at=(x, 2)) for x in (1, 6, 11)]
    wins = [won_at(PatternGoal(Piece("block"), count, alone=True), *blocks) for count in (None, 2, 3, 4)]
    assert wins == [None, 1, 1, None]


def test_a_copy_across_a_corner_counts_once():
    torus, block = replace(FIELD, edges=Edges.TORUS), Piece("block", at=(19, 19))
    assert [won_at(PatternGoal(Piece("block"), n), block, world=torus) for n in (1, 2)] == [1, None]


def test_a_period_is_exact_and_counts_from_the_start_of_the_cycle():
    blinker = Piece("blinker", at=(5, 5))
    assert [won_at(PeriodGoal(period=n), blinker) for n in (1, 2, 4)] == [None, 1, None]
    assert won_at(PeriodGoal(period=1)) is None


def test_an_eater_at_work_is_forgiven_but_the_win_waits_for_it():
    def verdict(recover, **settings):
        level = replace(CATCH, start=(*CATCH.start, EATER), goals=(ProtectGoal(EATER, recover),))
        return judge(replace(level, **settings))

    bitten = verdict(0, earliest=50)
    assert not bitten.won
    assert bitten.miss.generation == bitten.lost_at
    assert bitten.miss.missing
    assert verdict(4, earliest=50).won_at == 50
    assert verdict(4, earliest=bitten.lost_at).won_at > bitten.lost_at
    assert verdict(4, hold=70).won_at == 1


def test_a_loss_names_its_goal_and_cells_and_lasts():
    level = replace(CATCH, goals=(EmptyGoal(), AvoidGoal(Piece(rect=Rect(6, 6, 1, 1)))))
    miss = judge(level).miss
    assert (miss.goal, list(miss.extra)) == (1, [(6, 6)])
    assert trace(level)[miss.generation - 1].holds == (False, True)
    assert trace(level)[-1].statuses == (GoalStatus.UNMET, GoalStatus.LOST)


def test_a_miss_shows_the_closest_generation():
    goal = PatternGoal(Piece("glider", at=(6, 6)), alone=True)
    miss = judge(replace(CATCH, start=(*CATCH.start, Piece("block", at=(16, 1))), goals=(goal,))).miss
    assert (miss.generation, miss.missing, miss.extra) == (20, Pattern(), Pattern.filled(Rect(16, 1, 2, 2)))
    assert miss.reason == "Closest at generation 20. 4 cells are extra."


def test_a_miss_finds_the_nearest_copy_anywhere():
    miss = judge(
        Level(FIELD, 3, start=(Piece("block", at=(7, 9)),), goals=(PatternGoal(Piece("eater")),))
    ).miss
    eater = (Pattern.filled(Rect(7, 9, 2, 2)) - miss.extra) | miss.missing
    assert (len(miss.missing), len(miss.extra)) == (4, 1)
    assert won_at(PatternGoal(Piece("eater")), Piece.of(eater)) == 1


def test_a_broken_hold_says_when_it_broke():
    miss = judge(replace(CATCH, goals=(PatternGoal(Piece("glider", at=(6, 6))),), hold=2)).miss
    assert miss.generation == 21
    assert "met at generation 20" in miss.reason


@pytest.mark.parametrize(
    ("pieces", "transforms", "words"),
    [
        ([Piece("eater", at=(7, 7))], None, "outside the build zone"),
        ([Piece("eater", at=(18, 9))], None, "wall"),
        ([EATER, Piece(rect=Rect(12, 12, 1, 1))], None, "on a live cell"),
        ([EATER, Piece("eater", at=(9, 9))], None, "none is left"),
        ([Piece("block", at=(9, 9))], None, "none is left"),
        ([Piece(rect=Rect(9, 9, 3, 1))], None, "No cells are left"),
        ([replace(EATER, rotate=90)], {"flip"}, "turned"),
        ([replace(EATER, flip=True)], {"rotate"}, "flipped"),
        ([replace(EATER, phase=1)], set(), "phase"),
    ],
)
def test_illegal_placements_are_explained_and_do_not_win(pieces, transforms, words):
    level = (
        CATCH if transforms is None else replace(CATCH, tools=Tools(0, {"eater": 1}, frozenset(transforms)))
    )
    verdict = judge(level, pieces)
    assert words in verdict.explanation
    assert (verdict.won, verdict.refusal.position) == (False, len(pieces) - 1)


def test_a_stamp_costs_its_first_phase():
    assert len(CATCH.cells(Piece("lwss", phase=1, at=(5, 5)))) != CATCH.cost([Piece("lwss", phase=1)])
    assert (
        CATCH.cost([Piece("lwss", phase=1), Piece(rect=Rect(0, 0, 2, 1))]) == CATCH.cost([Piece("lwss")]) + 2
    )


def test_hexagons_turn_by_sixty_degrees():
    level = Level(World(Rule.parse("B2/S3H"), 9, 9, Edges.TORUS), 1)
    assert list(level.cells(Piece(cells=Pattern.from_rows("OO"), rotate=60, at=(2, 3)))) == [(2, 3), (3, 4)]


def test_a_level_pickles_after_it_has_been_judged():
    assert judge(CATCH, [EATER]).won_at == 34
    assert judge(pickle.loads(pickle.dumps(CATCH)), [EATER]).won_at == 34
