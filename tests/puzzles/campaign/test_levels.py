"""The campaign's files: every level is sound, fair and fits the screen, and together they meet its aims."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from game.play.pieces import Piece
from game.puzzles.campaign.chapters import chapters
from game.puzzles.campaign.field_guide import cards
from game.puzzles.check import check, guess_rate
from game.puzzles.files.reader import parse_level
from game.puzzles.judging.judge import judge
from game.puzzles.sweeper.sweep import swept
from game.puzzles.yesterday.puzzle import puzzle_of
from tests.puzzles.campaign.dependence import largest_knot

ENTRIES = {entry.name: entry for chapter in chapters() for entry in chapter.every}
LEVELS = {name: entry.level for name, entry in ENTRIES.items() if entry.level and not entry.level.contract}
"""Circuits aside."""
LATER = [name for name in LEVELS if ENTRIES[name] not in chapters()[0].every]
DEARER = {path.stem: path for path in sorted((Path(__file__).parent / "dearer").glob("*.toml"))}
"""For some levels, the answer that a player is likely to find first."""

RELEASED = """
three-is-company last-one-standing four-is-a-crowd quarter-turn hold-still crystal-ball table-manners
sow-four-reap-six green-light yesterday burn-both-ends spare-parts swarm shared-custody special-delivery
mind-the-gap on-the-dot crash-landing the-long-way-round dead-heat jaywalker pond-life evil-twin
knight-moves return-to-sender burn-your-boats two-birds-one-stone shipyard open-wide under-siege
the-beekeeper parts-not-included merry-go-round anyone-for-tennis just-say-not the-works half-a-loaf
looking-glass second-time-lucky six-of-one copycat honeycomb four-by-four
"""


@cache
def luck(name):
    return guess_rate(LEVELS[name])


@cache
def is_swept(name):
    return swept(LEVELS[name])


def each(names):
    return pytest.mark.parametrize("name", names)


def test_the_campaign_has_seventy_levels():
    assert len(LEVELS) >= 70


def test_every_file_is_read_and_has_a_name_of_its_own():
    every = [entry for chapter in chapters() for entry in chapter.every]
    assert [str(entry.content) for entry in every if isinstance(entry.content, Exception)] == []
    assert len(ENTRIES) == len(every)
    assert [name for name, level in LEVELS.items() if level.id != name] == []
    assert len({level.title for level in LEVELS.values()}) == len(LEVELS)


def test_every_released_level_keeps_its_id():
    assert set(RELEASED.split()) - set(LEVELS) == set()


def test_a_chapter_has_a_title_and_a_blurb():
    assert all(0 < len(chapter.title) <= 17 and 0 < len(chapter.blurb) <= 66 for chapter in chapters())


@each(LEVELS)
def test_a_level_passes_check(name):
    assert [finding.message for finding in check(LEVELS[name]).findings] == []


@each(LEVELS)
def test_a_level_explains_itself_briefly(name):
    level = LEVELS[name]
    assert 0 < len(level.title) <= 22
    assert len(level.hints) >= 2 or puzzle_of(level)  # A Yesterday puzzle deduces its own.
    assert all(0 < len(text) <= 170 for text in (level.brief, *level.hints))


def test_every_card_can_be_earned_and_no_level_names_another():
    assert {card for level in LEVELS.values() for card in (*level.cards, *level.rewards)} == set(cards())


@each(LATER)
def test_after_the_first_chapter_neither_drawing_nor_luck_will_do(name):
    assert not LEVELS[name].lesson
    assert luck(name) <= 0.05


def test_half_the_later_levels_are_hardly_ever_won_by_luck():
    assert 2 * sum(luck(name) <= 0.01 for name in LATER) >= len(LATER)


def test_the_sweeper_finishes_every_level():
    assert [name for name in LEVELS if is_swept(name) is None] == []


def test_the_sweeper_wins_at_most_a_quarter_after_the_first_chapter():
    assert 4 * len(won := list(filter(is_swept, LATER))) <= len(LATER), won


def test_in_twenty_levels_three_pieces_depend_on_one_another():
    # Every Yesterday puzzle would count, so levels of one generation are left out.
    knotty = [name for name, level in LEVELS.items() if level.generations > 1 and largest_knot(level) >= 3]
    assert sum(not is_swept(name) for name in knotty) >= 20


@pytest.mark.parametrize(("name", "knot"), [("dead-heat", 1), ("after-you", 2), ("mind-the-gap", 3)])
def test_only_pieces_that_bear_on_one_another_make_a_knot(name, knot):
    assert largest_knot(LEVELS[name]) == knot


def test_a_third_of_the_levels_have_a_dearer_answer():
    assert 3 * len(DEARER) >= len(LEVELS)


@each(DEARER)
def test_a_dearer_answer_wins_above_par(name):
    level = LEVELS[name]
    both = parse_level("\n".join(path.read_text("utf-8") for path in (ENTRIES[name].path, DEARER[name])))
    verdict = judge(level, both.solution[len(level.solution) :])
    assert verdict.won, verdict.explanation
    assert verdict.cost > level.par


@pytest.mark.parametrize(("above", "below"), [((8, 9), (22, 29)), ((22, 12), (8, 32))])
def test_good_as_new_forbids_the_crash_that_would_beat_its_par(above, below):
    level = LEVELS["good-as-new"]
    pair = Piece("glider", at=above), Piece("glider", at=below, flip=True, rotate=180)
    assert judge(replace(level, goals=level.goals[:1]), pair).won
    assert judge(level, pair).lost_at


@pytest.mark.parametrize("further", [-2, -1, 1, 2])
def test_fashionably_late_takes_timing_even_at_par(further):
    level = LEVELS["fashionably-late"]
    turn = [replace(boat, at=(boat.at[0] + further, boat.at[1] + further)) for boat in level.solution]
    assert not judge(level, turn).won
    assert judge(replace(level, earliest=1, generations=300), turn).won_at == 276 + 8 * further
