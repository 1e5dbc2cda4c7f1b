"""No text of the interface is clipped, and no widget overlaps another or leaves the window."""

from itertools import combinations

import pygame
import pytest

from game.base.i18n import use_language
from game.life.presets.catalogue import SHELVES
from game.life.presets.worlds import PRESETS
from game.life3d.presets import PRESETS_3D
from game.puzzles.campaign.chapters import chapters
from game.puzzles.campaign.field_guide import cards
from game.screens.editor.screen import editor_for
from game.screens.level_screens import level_screen
from game.screens.levels.ending import EndingScreen
from game.screens.puzzle.screen import PlayedFrom, PuzzleScreen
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
    yield from visit("@settings", "@glider", "@open", "@daily", "f1")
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
    game.click("more")
    for _ in SHELVES:
        yield "family"
        game.keys("down")
    game.keys("esc")
    for rule in "W30", "LifeSuper", "MAPAwM/Pw", "B017/S1", "R500,C0,M1,S250500..420840,B200400..390780,NM":
        game.fill("rule", rule)
        yield rule
    yield from visit(*["@edges"] * 8)
    game.app.close(game.top)
    game.app.close(game.top)
    game.send()
    yield from laboratory(game, visit)
    game.click("editor")
    yield from visit(
        "@menu.file", "@menu.level", "f1", "ctrl+d", "ctrl+i", "f2", "@findings", *["ctrl+l"] * 4
    )
    game.keys("ctrl+g")
    yield from visit(*["right"] * 6)
    game.keys("esc", "esc")
    game.click("levels")
    yield from visit("@endless", "@own", *["pagedown"] * 9)
    game.keys("f4")
    yield from visit(*["down"] * len(cards()))
    game.keys("esc")
    for chapter in chapters():
        for entry in chapter.every:
            game.app.open(level_screen(game.app, entry.level, PlayedFrom(None)))
            game.app.draw()
            yield entry.level.id
            if entry is chapter.entries[-1]:
                yield from visit("f1", "f3")
            game.app.close(game.top)
    game.app.open(editor_for(game.app, entry.level))
    game.send()
    yield from visit("@menu.file", "@menu.level", "ctrl+shift+e", "ctrl+i", "ctrl+shift+o", "ctrl+d")
    game.app.close(game.top)
    first = chapters()[0].entries[0].level
    game.app.open(PuzzleScreen(game.app, first, PlayedFrom(None)))
    game.send()
    yield from visit("f1", "f3", "space", "ctrl+r")
    game.click(next(iter(first.united(first.solution))))
    yield from visit("space")
    game.app.open(EndingScreen(game.app, 120, 129))
    game.send()
    yield "ending"


def laboratory(game, visit):
    game.click("laboratory")
    yield "laboratory"
    game.click("life3d")
    yield from visit("@menu.file", "@menu.edit", "@menu.view", "f1", "j", "ctrl+s", "1", "9", "esc", "@clear")
    game.click("world")
    yield from visit("@edges", *["@neighbours"] * 5)
    game.fill("side", "100")
    game.click("choice.0")
    game.screen.bench.move_slice(99)
    yield from visit("@flat")
    for preset in PRESETS_3D.values():
        game.screen.start_preset(preset)
        game.send()
        yield preset.id
    game.keys("esc")
    yield "laboratory, with a cube to continue"
    yield from breeder(game, visit)
    game.keys("esc")


def breeder(game, visit):
    game.click("breeder")
    yield from visit("@open", "@draw", "@seed", "@stop", "@mother0", "f1", "@keep_stamp", "@save_level")
    for word in "iiiiiiiiii", "ЩЩЩЩЩЩЩЩЩЩЩЩ":
        game.fill("word", word)
        yield from visit("@stop")
    game.click("growth")
    yield from visit("@stop", *["@size"] * 3, *["@generations"] * 3, "@stop")
    game.click("lifespan")
    yield from visit("@stop", "@mother0")
    game.click("fancy")
    yield from visit("@favour", "@run", "f1", "@open")
    game.keys("esc")


def faults(app):
    yield from (f"clipped: {text}" for text in app.clipped)
    window = pygame.Rect(0, 0, *(side // app.scale for side in app.surface.size))
    spots = [spot for spot in app.inputs.spots if spot.id not in BACKGROUNDS and "." not in spot.id[-4:]]
    spots = [spot for spot in spots if not spot.id.endswith(":board")]  # These part as the board is zoomed.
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
