"""The daily puzzle, Endless and My Levels, through input events."""

import shutil
from datetime import date
from pathlib import Path

import pygame
import pytest

from game.puzzles.campaign.chapters import chapters
from game.screens.levels.daily_screen import DailyScreen

MONDAY = date(2027, 2, 1)


@pytest.fixture(autouse=True)
def on_a_monday(monkeypatch):
    for module in ("puzzles.campaign.progress", "screens.levels.daily_screen", "screens.title.screen"):
        monkeypatch.setattr(f"game.{module}.today", lambda: MONDAY)


def win_here(game):
    while game.top.floats:
        game.keys("enter")
    game.screen.session.place(game.screen.level.solution)
    game.keys("enter")
    game.wait(8, frame=0.5)
    game.keys("enter")


def test_the_daily_puzzle_is_won_and_its_result_copied(game):
    game.click("daily")
    game.keys("enter")
    win_here(game)
    assert isinstance(game.top, DailyScreen)
    game.keys("enter")
    assert pygame.scrap.get_text().splitlines()[::2] == ["Gliderworks 2027-02-01", "★★★ · 1 try · Streak: 1"]


def test_the_calendar_goes_back_but_not_into_the_future(game):
    game.click("daily")
    game.click("days")
    assert game.screen.day == MONDAY
    game.keys("right", "down")
    assert game.screen.day == MONDAY
    game.click("earlier")
    game.click("days")
    game.keys("enter")
    assert game.screen.level.id.startswith("day-2027-01-")


def test_the_daily_puzzle_can_be_saved_as_a_level_that_passes_the_check(game, home, cli):
    game.click("daily")
    game.keys("enter")
    while game.top.floats:
        game.keys("enter")
    game.keys("ctrl+shift+s", "enter")
    assert cli("level", "check", home / "levels")[0] == 0


def test_endless_goes_on_to_the_next_number_not_yet_won(game):
    game.click("levels")
    game.click("endless")
    game.keys("right", "enter")
    win_here(game)
    assert game.screen.level.id == "repairs-0-3"
    while game.top.floats:
        game.keys("enter")
    game.keys("esc")
    game.keys("home", "enter")
    win_here(game)
    assert game.screen.level.id == "repairs-0-3"


def test_endless_offers_yesterday_by_number(game):
    game.click("levels")
    game.click("endless")
    game.click("series.1")
    game.click("difficulty.1")
    game.fill("seed", "77")
    game.keys("enter")
    assert game.screen.level.id == "yesterday-2-77"


def test_a_numbered_puzzle_of_the_first_release_opens_with_its_progress(game, home):
    shutil.copytree(Path(__file__).parents[2] / "released" / "1-campaign", home, dirs_exist_ok=True)
    game.click("levels")
    game.click("endless")
    game.click("series.2")
    game.click("difficulty.1")
    assert game.screen.numbers[-1] == 48213
    game.fill("seed", "48213")
    game.click("play")
    session = game.screen.session
    assert (session.record.stars, session.verdict.won) == ((True, True, True), True)


def test_dropped_levels_join_my_levels_even_when_broken(game, tmp_path):
    (tmp_path / "bad.toml").write_text("format = 1\nsize = 3", encoding="utf-8")
    game.drop(tmp_path / "bad.toml")
    game.drop(shutil.copy(chapters()[0].entries[0].path, tmp_path / "good.toml"))
    while len(game.app.stack) > 1:
        game.keys("esc")
    game.click("levels")
    game.click("own")
    game.keys("enter")
    assert "bad.toml" in game.toasts
    game.keys("right", "enter")
    assert game.screen.level == chapters()[0].entries[0].level


def test_endless_offers_the_first_puzzle_after_number_zero(game):
    game.click("levels")
    game.click("endless")
    game.fill("seed", "0")
    game.click("play")
    game.click("back")
    game.click("play")
    assert game.screen.level.id == "repairs-0-1"
