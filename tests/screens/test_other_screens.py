"""Glider mode, settings, the title, demos and recording."""

import av
import pygame
import pytest

from game.life.small import step_grid
from game.screens.demo import DemoScreen
from game.screens.parts import backdrop
from game.screens.title import TitleScreen
from game.studio.player import Player
from game.studio.reading import load_demo
from game.ui.actions import ACTIONS
from tests.driver import Driver


@pytest.mark.parametrize("typed", ["3 4", "3,4", "(3, 4)"])
def test_glider_mode_shows_what_the_command_prints(game, cli, typed):
    game.click("glider")
    game.type(typed)
    game.click("copy")
    assert pygame.scrap.get_text() == cli("glider", 3, 4)[1]
    game.click("step")
    game.click("copy")
    assert pygame.scrap.get_text() == cli("glider", 3, 4, "-g", 1)[1]
    flying = set(game.screen.still.pattern)
    game.click("to_sandbox")
    assert game.cells() == flying


def test_glider_mode_gives_the_range_and_takes_clicks(game):
    game.click("glider")
    game.type("8 8")
    assert "0..7" in game.screen.problem
    corner = game.spot("board").rect.move(-9, -9).bottomright
    game.drag_pixels(corner, corner)
    assert (game.screen.typed, game.screen.problem) == ("7 7", "")


def test_no_two_actions_share_a_default_key():
    keys = [key for action in ACTIONS.values() for key in action.keys.split()]
    assert len(keys) == len(set(keys))


def test_a_rebound_key_works_after_a_restart(game):
    game.click("settings")
    game.keys("shift+tab", "down", "enter", "q")
    assert "taken from" in game.toasts
    again = Driver()
    again.click("sandbox")
    again.keys("q", "space", "q")
    assert again.screen.span.now == 2
    again.app.finish()


def test_the_systems_language_is_the_default(game, monkeypatch):
    monkeypatch.setattr("pygame.system.get_pref_locales", lambda: [{"language": "ru", "country": "RU"}])
    russian = Driver()
    russian.keys("f1")
    assert russian.top.title != "Help"


def test_the_title_scenery_runs_for_ever():
    grid = backdrop._scene()
    populations = []
    for _ in range(1200):
        grid = step_grid(grid, backdrop._WORLD)
        populations.append(int(grid.sum()))
    assert populations[-60:] == populations[240:300]
    assert len(set(populations[-60:])) > 5


def test_the_idle_title_plays_a_demo_until_a_key(game):
    idle = Driver()
    idle.wait(31, frame=1)
    assert isinstance(idle.top, DemoScreen)
    idle.keys("x")
    assert isinstance(idle.top, TitleScreen)


def test_a_recording_plays_at_true_speed_without_the_mark_even_after_quitting(game, home):
    game.click("settings")
    plain = pygame.image.tobytes(game.app.surface, "RGB")
    game.app.change_settings(gif=True)
    game.keys("f9")
    game.wait(2, frame=1)
    assert pygame.image.tobytes(game.app.surface, "RGB") != plain
    game.app.finish()
    (clip,) = (home / "clips").iterdir()
    with av.open(str(clip)) as video:
        frames = list(video.decode(video=0))
        assert video.duration / av.time_base == pytest.approx(2, abs=0.1)
    assert frames[-1].to_ndarray(format="rgb24").tobytes() == plain


def test_screenshots_never_overwrite(game, home):
    game.keys("f12", "f12")
    assert [pygame.image.load(path).size for path in (home / "clips").iterdir()] == [(1280, 720)] * 2


def test_a_take_replays_to_the_same_cells_and_its_file_reloads(game, home):
    game.click("sandbox")
    game.keys("ctrl+f9", "1")
    game.click((11, 11))
    for _ in range(9):
        game.wait(0.2)
        game.keys("space")
    game.wait(1)
    game.keys("ctrl+f9")
    (path,) = (home / "clips").iterdir()
    player = Player(load_demo(path))
    assert set(player.board(player.duration).cells()) == game.cells()
    game.drop(path)
    path.write_text("format = 1\n[[cue]]\ntiem = 1", encoding="utf-8")
    game.wait(1)
    assert game.screen.error.startswith(path.name)
    assert game.screen.player.duration == player.duration


def test_a_fixed_seed_repeats_a_soup_and_presentation_hides_the_interface(game):
    game.click("sandbox")
    game.keys("shift+h")
    game.click("size.Square")
    game.fill("seed", "42")
    game.click("choice.1")
    assert (game.app.wanted_size, game.screen.view.rect.size) == ((1080, 1080), (1280, 720))
    game.keys("shift+n")
    first = game.cells()
    game.keys("space", "shift+n")
    assert game.cells() == first != set()
