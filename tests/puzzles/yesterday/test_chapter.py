import pytest

from game.base.paths import shipped
from game.puzzles.files.reader import load_level
from game.puzzles.sweeper.sweep import swept
from game.puzzles.yesterday.puzzle import puzzle_of
from game.puzzles.yesterday.reasoning import is_yesterday, solve
from tests.puzzles.yesterday.oracle import Oracle

FOLDER = shipped("levels") / "07-yesterday"
MAIN, EVERY = sorted(FOLDER.glob("[0-9]*.toml")), sorted(FOLDER.rglob("[0-9]*.toml"))


@pytest.mark.parametrize("path", EVERY, ids=lambda path: path.stem)
def test_each_has_one_answer_that_reasoning_reaches(path):
    oracle = Oracle(path.read_text(encoding="utf-8"))
    assert oracle.yesterdays() == [oracle.solution]
    assert oracle.solution != oracle.today
    assert is_yesterday(load_level(path))


def test_the_chapter_teaches_in_order_and_ends_with_its_hardest():
    puzzles = [puzzle_of(load_level(path)) for path in MAIN]
    ranks = [(solve(puzzle).difficulty, puzzle.open(puzzle.given).bit_count()) for puzzle in puzzles]
    assert list(dict.fromkeys(difficulty for difficulty, _open in ranks)) == [1, 2, 3]
    assert ranks[-1] == max(ranks)
    assert (puzzles[-1].width, puzzles[-1].height) == (14, 14)


def test_the_sweeper_wins_at_most_three():
    assert sum(swept(load_level(path)) is not False for path in EVERY) <= 3
