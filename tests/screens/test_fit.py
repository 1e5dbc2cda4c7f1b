"""No text of the interface is clipped, and no widget overlaps another or leaves the window."""

from itertools import combinations

import pygame
import pytest

from game.base.i18n import use_language
from game.life.presets import PRESETS
from game.puzzles.campaign import chapters
from game.puzzles.guide import cards
from game.screens.ending import EndingScreen
from game.screens.puzzle import PuzzleScreen, Setting
from tests.driver import Driver

BACKGROUNDS = ("", "board", "outside", "findings")


def tour(game):
    """Visits every screen and dialog; yields a name at each."""

    def visit(*steps):
        for step in steps:
            depth = len(game.app.stack)
            game.click(step[1:]) if step.startswith("@") else game.keys(step)
            yield step
            while len(game.app.stack) > depth:
                game.app.close(game.top)
            game.send()

    yield "title"
    yield from visit("@settings", "@glider", "@open", "f1")
    game.click("sandbox")
    game.keys("2")
    game.click((30, 20))
    yield "sandbox"
    yield from visit(
        "@menu.file", "@menu.edit", "@menu.view", "f1", "j", "ctrl+s", "shift+h", "shift+i", "ctrl+a"
    )
    yield from visit(*["@category"] * 10, "f2")
    game.keys("f2", "tab")
    for _ in PRESETS:
        game.keys("enter", "down")
        yield "preset"
    yield from visit(*["@edges"] * 8)
    game.app.close(game.top)
    game.app.close(game.top)
    game.send()
    game.click("editor")
    yield from visit(
        "@menu.file", "@menu.level", "f1", "ctrl+d", "ctrl+i", "f2", "@findings", *["ctrl+l"] * 4
    )
    game.keys("ctrl+g")
    yield from visit(*["right"] * 6)
    game.keys("esc", "esc")
    game.click("levels")
    game.keys("shift+tab")
    yield from visit(*["down"] * 7)
    game.keys("f4")
    yield from visit(*["down"] * len(cards()))
    game.keys("esc")
    for entry in (entry for chapter in chapters() for entry in chapter.entries):
        game.app.open(PuzzleScreen(game.app, entry.level, Setting(None)))
        game.send()
        yield entry.level.id
        game.app.close(game.top)
    first = chapters()[0].entries[0].level
    game.app.open(PuzzleScreen(game.app, first, Setting(None)))
    game.send()
    yield from visit("@menu", "f1", "f3", "space", "ctrl+r")
    game.click(next(iter(first.united(first.solution))))
    yield from visit("space")
    game.app.open(EndingScreen(game.app, 120, 129))
    game.send()
    yield "ending"


def faults(app):
    yield from (f"clipped: {text}" for text in app.clipped)
    window = pygame.Rect(0, 0, *(side // app.scale for side in app.surface.size))
    spots = [spot for spot in app.inputs.spots if spot.id not in BACKGROUNDS and "." not in spot.id[-4:]]
    yield from (
        f"outside: {spot.id}" for spot in spots if not window.contains(spot.rect) or min(spot.rect.size) <= 0
    )
    yield from (f"overlap: {a.id}, {b.id}" for a, b in combinations(spots, 2) if a.rect.colliderect(b.rect))


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("size", [(800, 540), (1280, 720), (1920, 1080)], ids=str)
def test_everything_fits(size, language):
    game = Driver(size, language=language, reduced_motion=True)
    try:
        found = {fault: stop for stop in tour(game) for fault in faults(game.app)}
    finally:
        game.app.finish()
        use_language("en")
    assert not found


@pytest.mark.parametrize("screen", ["sandbox", "editor"])
def test_the_board_takes_most_of_the_window(game, screen):
    game.click(screen)
    assert game.screen.view.rect.w * game.screen.view.rect.h >= 0.7 * 1280 * 720
