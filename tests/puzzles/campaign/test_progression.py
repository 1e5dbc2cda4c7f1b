"""What is open, what comes next, and what has been earned."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from game.puzzles.campaign.chapters import chapters
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.campaign.progression import Campaign, stars_to_open
from tests.puzzles.campaign.winning import win

RELEASED = Path(__file__).parents[2] / "released" / "1-campaign"
OPEN_IN_RELEASE = (
    "hold-still crystal-ball table-manners sow-four-reap-six green-light yesterday mind-the-gap on-the-dot "
    "crash-landing pond-life evil-twin knight-moves anyone-for-tennis just-say-not the-works half-a-loaf "
    "looking-glass second-time-lucky"
)
"""What release 1.0 offered the player whose progress that is, besides the levels won."""


@pytest.fixture
def progress():
    return PlayerProgress(pytest.fail)


@pytest.fixture
def campaign(progress):
    return Campaign(chapters(), progress)


def open_names(campaign):
    return {entry.name for chapter in campaign.chapters for entry in campaign.opened(chapter)}


def test_three_unsolved_levels_of_a_chapter_are_open(campaign, progress):
    chapter = campaign.chapters[0]
    assert open_names(campaign) == {entry.name for entry in chapter.entries[:3]}
    win(progress, chapter.entries[1])
    assert campaign.opened(chapter) == list(chapter.entries[:4])


def test_wins_anywhere_open_a_chapter(campaign, progress):
    first, second, *_rest = campaign.chapters
    win(progress, first.entries[0])
    assert campaign.why_locked(second.entries[0]) == "Win 1 more level, in any chapter."
    win(progress, first.entries[2])
    assert campaign.why_locked(second.entries[0]) == ""


def test_a_finished_chapter_leads_to_the_next(campaign, progress):
    first, second, *_rest = campaign.chapters
    win(progress, *first.entries[1:])
    assert campaign.following(first.entries[-1]) == first.entries[0]
    win(progress, first.entries[0])
    assert campaign.complete(first)
    assert campaign.following(first.entries[0]) == second.entries[0]
    assert campaign.star_totals()[0] == len(first.entries)


def test_a_returning_player_goes_on_in_the_chapter_last_begun(campaign, progress):
    first, second, *_rest = campaign.chapters
    assert campaign.resumed() == first.entries[0]
    win(progress, *first.entries[1:3], second.entries[0])
    assert campaign.resumed() == second.entries[1]


def test_a_player_stuck_on_two_levels_of_every_chapter_can_win_all_the_others(campaign, monkeypatch):
    won, stuck = set(), {entry for chapter in campaign.chapters for entry in chapter.entries[:2]}
    monkeypatch.setattr(campaign, "stars", lambda entry: (entry in won, False, False))
    while new := {e for chapter in campaign.chapters for e in campaign.opened(chapter)} - stuck - won:
        won |= new
    assert won | stuck == {entry for chapter in campaign.chapters for entry in chapter.entries}


def test_stars_open_bonus_levels_even_after_hints(progress):
    levels = chapters()[0].entries
    chapter = replace(chapters()[0], entries=levels[:4], bonus=levels[4:7])
    campaign = Campaign([chapter], progress)
    assert [stars_to_open(chapter, entry) for entry in chapter.bonus] == [6, 8, 8]
    win(progress, *chapter.entries)
    assert campaign.complete(chapter)
    assert (campaign.following(), campaign.why_locked(levels[4])) == (
        None,
        "Earn 2 more stars in this chapter.",
    )
    win(progress, *levels[:2], stars=2)
    assert (campaign.following(), campaign.opened(chapter)) == (levels[4], list(levels[:5]))
    win(progress, *levels[2:4], stars=2)
    assert campaign.opened(chapter) == list(levels[:7])


def test_a_player_of_the_first_release_keeps_every_star_and_open_level(home):
    shutil.copytree(RELEASED, home)
    for _run in ("as stored", "after saving"):
        progress = PlayerProgress(pytest.fail)
        campaign = Campaign(chapters(), progress)
        assert (len(campaign.wins()), campaign.star_totals()[0]) == (10, 28)
        assert open_names(campaign) >= set(OPEN_IN_RELEASE.split())
        progress.see_cards(["birth"])
