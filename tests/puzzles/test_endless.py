"""Generated puzzles are sound, varied, and the same for everyone."""

import datetime
import zlib
from functools import cache

import pytest

from game.base.errors import GliderError
from game.puzzles.check import check, guess_rate
from game.puzzles.endless import DIFFICULTIES, daily, generate
from game.puzzles.guide import cards
from game.puzzles.reader import parse_level
from game.puzzles.solver import Proof, solve
from game.puzzles.writer import level_text
from tests import oracle

SEEDS = range(12)
LEVELS = range(len(DIFFICULTIES))

puzzle = cache(generate)
every_puzzle = pytest.mark.parametrize(("seed", "difficulty"), [(s, d) for d in LEVELS for s in SEEDS])


def fingerprint(levels):
    cells = [(list(level.start_cells), list(level.zone), list(target(level))) for level in levels]
    return zlib.crc32(repr(cells).encode())


def target(level):
    return level.cells(level.goals[0].piece)


@every_puzzle
def test_the_solution_grows_into_the_target(seed, difficulty):
    level = puzzle(seed, difficulty)
    whole = level.start_cells | level.united(level.solution)
    assert oracle.run(whole, level.world, level.generations) == target(level)


@every_puzzle
def test_an_exported_puzzle_is_sound_and_not_won_by_luck(seed, difficulty):
    level = puzzle(seed, difficulty)
    exported = parse_level(level_text(level))
    assert exported == level
    assert check(exported).ok
    assert guess_rate(exported) <= 0.02


@every_puzzle
def test_a_puzzle_explains_itself_briefly(seed, difficulty):
    level = puzzle(seed, difficulty)
    assert 0 < len(level.title) <= 22
    assert len(level.hints) == 2
    assert all(0 < len(text) <= 170 for text in (level.brief, *level.hints))
    assert set(level.cards) <= set(cards())


@pytest.mark.parametrize("difficulty", LEVELS)
def test_par_is_the_cheapest_win(difficulty):
    for seed in SEEDS[:4]:
        level = puzzle(seed, difficulty)
        answer = solve(level)
        assert (answer.status, answer.cost) == (Proof.OPTIMAL, level.par)


@pytest.mark.parametrize("difficulty", LEVELS)
def test_seeds_give_different_puzzles_of_several_kinds(difficulty):
    levels = [puzzle(seed, difficulty) for seed in SEEDS]
    assert len({level.start_cells for level in levels}) == len(levels)
    assert len({level.title for level in levels}) >= 3


def test_a_seed_gives_the_same_puzzle_everywhere_and_for_ever():
    assert fingerprint(puzzle(seed, difficulty) for difficulty in LEVELS for seed in SEEDS) == 2346287734


def test_a_day_has_one_puzzle_whatever_the_hour():
    level = daily(datetime.date(2027, 1, 3))
    assert (level.id, fingerprint([level])) == ("daily-2027-01-03", 3627694806)
    assert daily(datetime.datetime(2027, 1, 3, 23, 59)) == level
    assert daily(datetime.date(2027, 1, 4)).start_cells != level.start_cells


def test_any_whole_number_is_a_seed_of_its_own():
    levels = [generate(seed, 0) for seed in (5, -5, 2**70 + 5)]
    assert [level.id for level in levels] == ["endless-0-5", "endless-0--5", f"endless-0-{2**70 + 5}"]
    assert len({level.start_cells for level in levels}) == 3


@pytest.mark.parametrize("difficulty", [-1, 3])
def test_an_unknown_difficulty_is_refused(difficulty):
    with pytest.raises(GliderError, match="difficulty"):
        generate(1, difficulty)
