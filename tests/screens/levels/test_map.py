"""The level map, through input events."""

from dataclasses import replace

import pygame
import pytest

from game.puzzles.campaign.chapters import chapters
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.campaign.progression import Campaign
from game.screens.levels.chapter_end import ChapterEndScreen
from game.screens.levels.ending import EndingScreen
from game.screens.levels.screen import LevelsScreen
from tests.driver import Driver
from tests.puzzles.campaign.winning import win

FIRST = chapters()[0]


def play_and_win(game):
    """The chosen level, with the author's solution."""
    game.keys("enter")
    game.screen.session.place(game.screen.level.solution)
    for _press in range(3):
        if not isinstance(game.screen, LevelsScreen | ChapterEndScreen):
            game.keys("enter")
            game.wait(8, frame=0.5)


def test_a_win_comes_back_to_the_map_and_adds_a_running_part():
    game = Driver()
    game.click("levels")
    view = game.screen.map
    floor = view.floors[0]
    part = floor.parts[FIRST.entries[0]].box
    assert len(view.running[floor].machine.cells.within(part)) < 20
    play_and_win(game)
    assert view.chosen == FIRST.entries[1]
    before = view.running[floor].machine.cells
    game.wait(0.5)
    assert len(before.within(part)) >= 20
    assert view.running[floor].machine.cells.within(part) != before.within(part)
    play_and_win(game)
    assert game.screen.news == f"Now open: {chapters()[1].title}"
    game.app.finish()


def test_a_click_plays_an_open_level_but_not_a_locked_one(game):
    game.click("levels")
    signs = game.screen.map.signs
    game.drag_pixels(*[signs[FIRST.entries[3]].center] * 2)
    assert isinstance(game.top, LevelsScreen)
    game.drag_pixels(*[signs[FIRST.entries[2]].center] * 2)
    assert game.screen.level == FIRST.entries[2].level


def test_the_keyboard_reaches_every_level_and_brings_it_into_view():
    game = Driver((800, 540), reduced_motion=True)
    game.keys("enter")
    view, seen = game.screen.map, set()
    for _step in (entry for chapter in chapters() for entry in chapter.every):
        assert game.spot("map").rect.contains(view.signs[view.chosen])
        assert not game.app.clipped
        seen.add(view.chosen)
        game.keys("right")
    assert seen == {entry for chapter in chapters() for entry in chapter.every}
    game.keys("home", "right", "down")
    assert view.chosen == view.floors[1].entries[1]
    game.keys("pagedown")
    assert view.chosen == chapters()[2].entries[0]
    game.click("chapter.4")
    assert view.chosen == chapters()[4].entries[0]


def test_the_wheel_scrolls(game):
    game.click("levels")
    game.point("map")
    game.send(*[pygame.Event(pygame.MOUSEWHEEL, x=0, y=-10)] * 10)
    assert chapters()[-1].entries[-1] in game.screen.map.signs


def test_finishing_a_chapter_is_a_screen_of_its_own_and_leaves_no_toast(game):
    win(PlayerProgress(pytest.fail), *FIRST.entries[1:])
    game.click("levels")
    play_and_win(game)
    assert isinstance(game.top, ChapterEndScreen)
    game.keys("enter", "enter")
    assert (game.screen.level, game.toasts) == (chapters()[1].entries[0].level, "")


def test_winning_a_level_again_celebrates_nothing(game):
    win(PlayerProgress(pytest.fail), *FIRST.entries)
    game.click("levels")
    game.keys("home")
    play_and_win(game)
    assert isinstance(game.top, LevelsScreen)


def test_the_last_win_leads_to_the_ending(game, monkeypatch):
    short = tuple(replace(chapter, entries=chapter.entries[:2]) for chapter in chapters()[:2])
    monkeypatch.setattr("game.screens.levels.screen.chapters", lambda: short)
    win(PlayerProgress(pytest.fail), short[0].entries[1], *short[1].entries)
    game.click("levels")
    play_and_win(game)
    game.keys("enter")
    assert isinstance(game.top, EndingScreen)
    game.keys("enter")
    assert isinstance(game.top, LevelsScreen)


def test_the_map_reads_only_the_level_that_it_describes(game, monkeypatch):
    fresh = chapters.__wrapped__()
    monkeypatch.setattr("game.screens.levels.screen.chapters", lambda: fresh)
    game.click("levels")
    read = [entry for chapter in fresh for entry in chapter.every if "content" in vars(entry)]
    assert read == [fresh[0].entries[0]]


def test_a_finished_chapter_turns_gold_once_its_first_glider_is_through():
    game = Driver()
    campaign = Campaign(chapters(), PlayerProgress(pytest.fail))
    win(campaign.progress, *FIRST.entries)
    game.app.open(ChapterEndScreen(game.app, campaign, FIRST))

    def gold_on_the_machine():
        stage = game.app.surface.subsurface(0, 240, 1280, 240)
        return pygame.mask.from_threshold(stage, game.app.theme.target, (1, 1, 1)).count()

    game.wait(1, frame=0.2)
    assert not gold_on_the_machine()
    game.wait(9, frame=0.2)
    assert gold_on_the_machine()
    game.app.finish()
