"""Generated puzzles are sound, varied, and the same for everyone."""

import datetime
import zlib
from functools import cache

import pytest

from game.base.errors import GliderError
from game.puzzles.campaign.daily import first_release_daily
from game.puzzles.campaign.endless import DIFFICULTIES, FIRST_SERIES, REPAIRS, YESTERDAYS
from game.puzzles.campaign.field_guide import cards
from game.puzzles.check import check, guess_rate
from game.puzzles.files.reader import parse_level
from game.puzzles.files.writer import level_text
from game.puzzles.solver.cheapest import Proof, solve
from game.puzzles.sweeper.sweep import swept
from tests import oracle

SEEDS = range(12)
LEVELS = range(len(DIFFICULTIES))

every_series = pytest.mark.parametrize("series", [REPAIRS, FIRST_SERIES], ids=["repairs", "first"])
every_difficulty = pytest.mark.parametrize("difficulty", LEVELS)


@cache
def puzzles(series, difficulty):
    return [series.puzzle(seed, difficulty) for seed in SEEDS]


def fingerprint(levels):
    cells = [(list(level.start_cells), list(level.zone), list(target(level))) for level in levels]
    return zlib.crc32(repr(cells).encode())


def target(level):
    return level.cells(level.goals[0].piece)


@every_series
@every_difficulty
def test_the_solution_grows_into_the_target(series, difficulty):
    for level in puzzles(series, difficulty):
        whole = level.start_cells | level.united(level.solution)
        assert oracle.run(whole, level.world, level.generations) == target(level)


@every_series
@every_difficulty
def test_an_exported_puzzle_is_sound_and_not_won_by_luck(series, difficulty):
    for level in puzzles(series, difficulty):
        exported = parse_level(level_text(level))
        assert exported == level
        assert check(exported).ok
        assert guess_rate(exported) <= 0.02


@every_series
@every_difficulty
def test_a_puzzle_explains_itself_briefly(series, difficulty):
    for level in puzzles(series, difficulty):
        assert 0 < len(level.title) <= 22
        assert len(level.hints) == 2
        assert all(0 < len(text) <= 170 for text in (level.brief, *level.hints))
        assert set(level.cards) <= set(cards())


@every_series
@every_difficulty
def test_par_is_the_cheapest_win(series, difficulty):
    for level in puzzles(series, difficulty)[:4]:
        answer = solve(level)
        assert (answer.status, answer.cost) == (Proof.OPTIMAL, level.par)


@every_series
@every_difficulty
def test_seeds_give_different_puzzles_of_several_kinds(series, difficulty):
    levels = puzzles(series, difficulty)
    assert len({level.solution for level in levels}) == len(levels)
    assert len({level.title for level in levels}) >= 2


@pytest.mark.parametrize("difficulty", LEVELS[1:])
def test_above_gentle_the_sweeper_wins_no_new_puzzle(difficulty):
    levels = [*puzzles(REPAIRS, difficulty), *(YESTERDAYS.puzzle(seed, difficulty) for seed in SEEDS[:3])]
    assert {swept(level) for level in levels} == {False}


def test_a_seed_gives_the_same_puzzle_everywhere_and_for_ever():
    assert fingerprint(level for difficulty in LEVELS for level in puzzles(REPAIRS, difficulty)) == 68643274


def test_the_puzzles_of_the_first_release_are_as_it_made_them():
    levels = [level for difficulty in LEVELS for level in puzzles(FIRST_SERIES, difficulty)]
    texts = [(level.title, level.brief, level.hints, level.generations, level.par) for level in levels]
    assert (fingerprint(levels), zlib.crc32(repr(texts).encode())) == (2346287734, 392843663)
    day = first_release_daily(datetime.date(2027, 1, 3))
    assert (day.id, fingerprint([day])) == ("daily-2027-01-03", 3627694806)


def test_any_whole_number_is_a_seed_of_its_own():
    levels = [FIRST_SERIES.puzzle(seed, 0) for seed in (5, -5, 2**70 + 5)]
    assert [level.id for level in levels] == ["endless-0-5", "endless-0--5", f"endless-0-{2**70 + 5}"]
    assert len({level.start_cells for level in levels}) == 3


@pytest.mark.parametrize("difficulty", [-1, 3])
def test_an_unknown_difficulty_is_refused(difficulty):
    with pytest.raises(GliderError, match="difficulty"):
        REPAIRS.puzzle(1, difficulty)
