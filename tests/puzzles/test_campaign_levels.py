"""The campaign's files: every level is sound, fair and fits the screen."""

from functools import cache
from pathlib import Path

import pytest

from game.base.paths import shipped
from game.puzzles.check import check, guess_rate
from game.puzzles.guide import cards
from game.puzzles.judge import judge
from game.puzzles.reader import load_level, parse_level

CHAPTERS = sorted(path for path in shipped("levels").iterdir() if path.is_dir())
FILES = [path for chapter in CHAPTERS for path in sorted(chapter.glob("*.toml"))]
LATER = [path for path in FILES if path.parent != CHAPTERS[0]]
DEARER = sorted((Path(__file__).parent / "dearer").glob("*.toml"))

level_at = cache(load_level)


@cache
def luck(path):
    return guess_rate(level_at(path))


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def test_the_campaign_has_six_chapters_and_forty_levels():
    assert len(CHAPTERS) == 6
    assert len(FILES) >= 40


@each(CHAPTERS)
def test_a_chapter_has_a_title_and_a_blurb(path):
    title, blurb = (path / "chapter.txt").read_text(encoding="utf-8").splitlines()
    assert 0 < len(title) <= 16
    assert 0 < len(blurb) <= 60


@each(FILES)
def test_a_level_passes_check(path):
    assert [finding.message for finding in check(level_at(path)).findings] == []


@each(FILES)
def test_a_level_explains_itself_briefly(path):
    level = level_at(path)
    assert 0 < len(level.title) <= 22
    assert len(level.hints) >= 2
    assert all(0 < len(text) <= 170 for text in (level.brief, *level.hints))
    assert set(level.cards) <= set(cards())


@pytest.mark.parametrize("key", ["id", "title"])
def test_no_two_levels_share(key):
    values = [getattr(level_at(path), key) for path in FILES]
    assert all(values)
    assert len(set(values)) == len(values)


@each(LATER)
def test_after_the_first_chapter_neither_drawing_nor_luck_will_do(path):
    assert not level_at(path).lesson
    assert luck(path) <= 0.05


def test_half_the_later_levels_are_hardly_ever_won_by_luck():
    assert 2 * sum(luck(path) <= 0.01 for path in LATER) >= len(LATER)


def test_ten_levels_have_a_dearer_answer():
    assert len(DEARER) >= 10


@each(DEARER)
def test_a_dearer_answer_wins_above_par(path):
    (file,) = (file for file in FILES if level_at(file).id == path.stem)
    level = level_at(file)
    both = parse_level(file.read_text(encoding="utf-8") + "\n" + path.read_text(encoding="utf-8"))
    verdict = judge(level, both.solution[len(level.solution) :])
    assert verdict.won, verdict.explanation
    assert verdict.cost > level.par
