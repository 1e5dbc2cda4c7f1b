"""Glider mode."""

import pygame
import pytest

from game.life.world import Edges


@pytest.mark.parametrize("typed", ["3 4", "3,4", "(3, 4)"])
def test_glider_mode_shows_what_the_command_prints(game, cli, typed):
    game.click("glider")
    game.type(typed)
    game.click("copy")
    assert pygame.scrap.get_text() == cli("glider", 3, 4)[1]
    game.click("step")
    game.click("copy")
    assert pygame.scrap.get_text() == cli("glider", 3, 4, "-g", 1)[1]
    flying = set(game.screen.scene.cells.pattern)
    game.click("to_sandbox")
    assert game.cells() == flying


def test_glider_mode_gives_the_range_and_takes_clicks(game):
    game.click("glider")
    game.type("8 8")
    assert "0..7" in game.screen.problem
    corner = game.spot("board").rect.move(-9, -9).bottomright
    game.drag_pixels(corner, corner)
    assert (game.screen.typed, game.screen.problem) == ("7 7", "")


def test_enter_flies_the_glider_after_a_click_on_any_control(game):
    game.click("glider")
    game.click("torus")
    game.keys("enter")
    assert (game.screen.board.world.edges, game.screen.clock.running) == (Edges.TORUS, True)


def test_space_parts_two_numbers_and_then_steps(game):
    game.click("glider")
    game.keys("3", "space", "4", "space", "space", "n", "n")
    assert (game.screen.typed, game.screen.whereabouts) == ("3 4", "Generation 4: the glider is at X 4, Y 5")
    game.click("one_based")
    assert game.screen.whereabouts == "Generation 0: the glider is at X 4, Y 5"


def test_the_speed_can_be_changed(game):
    game.click("glider")
    game.keys("-")
    game.click("slower")
    game.keys("enter")
    game.wait(3)
    assert game.screen.clock.generation == 6


@pytest.mark.parametrize("afterglow", [True, False])
def test_the_afterglow_setting_is_obeyed(game, afterglow):
    game.app.change_settings(afterglow=afterglow)
    game.click("glider")
    game.keys("space", "space")

    def board():
        return pygame.image.tobytes(game.app.surface.subsurface(game.spot("board").rect), "RGB")

    fresh = board()
    game.wait(2)
    assert (board() != fresh) == afterglow


def test_the_game_tells_a_miss_and_goes_on_after_a_hit(game):
    game.click("glider")
    game.click("game")
    screen = game.screen
    x, y = screen.round.mark.box[:2]
    for typed, hit in ((f"{x} {y}", False), (f"{x - 1} {y - 1}", True)):
        game.type(typed)
        game.keys("enter")
        game.wait(2)
        assert (screen.clock.generation, screen.hit) == (4, hit)
    game.keys("enter")
    assert (screen.round.number, screen.clock.generation) == (2, 0)
    game.click("game")
    assert (screen.round, screen.clock.end > 1000) == (None, True)
