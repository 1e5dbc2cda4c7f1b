"""The daily puzzle, the streak and the result."""

import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from game.puzzles.campaign.daily import Dailies
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.check import check
from tests.puzzles.campaign.winning import solve

WEEK = [date(2027, 1, 4) + timedelta(days=n) for n in range(7)]
MONDAY, TUESDAY, WEDNESDAY, THURSDAY, *_WEEKEND = WEEK


@pytest.fixture
def dailies():
    return Dailies(PlayerProgress(pytest.fail))


@pytest.fixture
def win_on(dailies, monkeypatch):
    def win(today, day):
        monkeypatch.setattr("game.puzzles.campaign.progress.today", lambda: today)
        solve(dailies.progress, dailies.puzzle(day))

    return win


def test_each_day_of_a_week_has_a_sound_puzzle_of_its_own(dailies):
    levels = [dailies.puzzle(day) for day in WEEK]
    assert all(check(level).ok for level in levels)
    assert len({level.id for level in levels}) == len({level.solution for level in levels}) == 7
    assert dailies.puzzle(MONDAY) == levels[0]
    assert [dailies.label(day) for day in (TUESDAY, WEEK[-1])] == ["Yesterday · Gentle", "Repairs · Fiendish"]


def test_a_streak_lasts_until_a_whole_day_is_missed(dailies, win_on):
    win_on(MONDAY, MONDAY)
    win_on(TUESDAY, TUESDAY)
    assert [dailies.streak(day) for day in (MONDAY, TUESDAY, WEDNESDAY, THURSDAY)] == [1, 2, 2, 0]


def test_a_late_win_earns_stars_but_neither_mends_nor_breaks_a_streak(dailies, win_on):
    win_on(TUESDAY, TUESDAY)
    win_on(WEDNESDAY, MONDAY)
    win_on(WEDNESDAY, TUESDAY)
    assert (dailies.record(MONDAY).stars, dailies.streak(WEDNESDAY)) == ((True, True, True), 1)


def test_the_result_tells_stars_tries_and_streak(dailies, win_on):
    level = dailies.puzzle(MONDAY)
    dailies.progress.change(level, None, lambda record: record.tried(level.solution[:1]))
    win_on(MONDAY, MONDAY)
    assert dailies.result(MONDAY) == "Gliderworks 2027-01-04\nRepairs · Gentle\n★★★ · 2 tries · Streak: 1"


def test_days_won_in_the_first_release_keep_their_puzzles_and_their_streak(home):
    shutil.copytree(Path(__file__).parents[2] / "released" / "1-campaign", home)
    dailies, day = Dailies(PlayerProgress(pytest.fail)), date(2026, 12, 24)
    assert dailies.streak(date(2026, 12, 25)) == 2
    assert dailies.record(day).best_wins(dailies.puzzle(day))
