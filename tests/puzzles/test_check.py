from dataclasses import replace

import pytest

from game.life.pattern import Pattern, Rect
from game.life.world import Edges, World
from game.play.pieces import Piece
from game.puzzles.check import check, guess_rate
from game.puzzles.files.reader import parse_level
from game.puzzles.files.starter import STARTER
from game.puzzles.judging.goals import PatternGoal
from game.puzzles.level import Level, Tools
from game.puzzles.solver.placements import Placements
from tests.puzzles import naive
from tests.puzzles.random_levels import random_level

BLOCK = Level(
    World(width=8, height=8, edges=Edges.BOUNDED),
    4,
    tools=Tools(4),
    goals=(PatternGoal(Piece("block", at=(3, 3))),),
    solution=(Piece(cells=Pattern.from_rows("OO", "O."), at=(3, 3)),),
)


@pytest.mark.parametrize(
    ("changes", "drawable"),
    [
        ({}, True),
        ({"goals": (PatternGoal(Piece("block")),)}, True),
        ({"tools": Tools(3, {"block": 1})}, True),
        ({"lesson": True}, False),
        ({"tools": Tools(3)}, False),
        ({"build": BLOCK.solution}, False),
    ],
)
def test_drawing_the_target_counts_only_where_it_is_legal(changes, drawable):
    report = check(replace(BLOCK, **changes))
    assert ["simply drawing" in finding.message for finding in report.findings] == [True] * drawable
    assert (report.cost, report.won_at) == (3, 1)


def test_an_unfinished_level_gets_findings_and_no_crash():
    level = replace(BLOCK, goals=(), start=(Piece("blok"), Piece("block", at=(7, 7))))
    assert [finding.path for finding in check(level).findings] == [("start", 0), ("start", 1), ("goal",)]
    assert guess_rate(level) is None


def test_each_illegal_piece_is_named_with_its_line():
    text = STARTER + '[[solution]]\nstamp = "block"\nat = [12, 12]\n[[solution]]\ncells = "O"\n'
    lines = STARTER.count("\n")
    assert [finding.line for finding in check(parse_level(text)).findings] == [lines + 1, lines + 4]


def test_the_guess_rate_is_near_the_true_share_and_repeatable():
    level = parse_level(STARTER)
    spots = naive.stamp_spots(level, "block")
    share = sum(naive.outcome(level, cells)[0] is not None for cells in spots) / len(spots)
    assert guess_rate(level) == guess_rate(level) == pytest.approx(share, abs=0.06)


def test_drawn_cells_are_guessed_as_one_shape():
    assert guess_rate(replace(BLOCK, build=(Piece(rect=Rect(3, 3, 2, 2)),))) == 1
    assert guess_rate(BLOCK) == pytest.approx(4 / (49 * 4), abs=0.02)


def test_spots_are_exactly_the_legal_placements():
    for seed in range(12):
        level, _cells = random_level(seed, "empty", stamps=True)
        for name in level.tools.stamps:
            spots = Placements.of_stamp(level, name)
            found = [frozenset(level.surface.pattern(spots.bits(i))) for i in range(len(spots))]
            assert set(found) == naive.stamp_spots(level, name)
            assert not any(level.refusal([spots.piece(i)]) for i in range(len(spots)))
