"""The puzzle's board: moving pieces, what is drawn, and which controls are there."""

from collections import Counter

import pygame
import pytest

from game.life.numpy_stepper import evolved
from game.life.pattern import Pattern
from game.life.rule import LIFE
from game.play.pieces import Piece
from game.puzzles.campaign.chapters import chapters
from game.puzzles.controls import FIRST_LEVEL
from game.puzzles.files.reader import parse_level
from game.puzzles.judging.judge import judge
from game.render.level_marks import level_layer
from game.render.overlay import Overlay
from game.render.theme import themes
from game.screens.level_screens import level_screen
from game.screens.puzzle.screen import PlayedFrom, PuzzleScreen
from game.screens.puzzle.win import WinDialog

YARD = """format = 1
title = "Yard"
size = [30, 24]
generations = 60
start = [{ stamp = "glider", at = [1, 1] }, { stamp = "blinker", at = [25, 1] }]
build = [{ rect = [8, 8, 16, 14] }]
tools = { stamps = { eater = 1, glider = 1 }, cells = 2 }
goal = [{ kind = "empty", rect = [0, 0, 11, 11] }, { kind = "population", max = 10 }]
"""
EATER = Piece("eater", at=(12, 12))


def play(game, level, *pieces):
    screen = level_screen(game.app, level, PlayedFrom(None))
    game.app.open(screen)
    if pieces:
        screen.session.place(pieces)
    game.send()
    return screen


@pytest.fixture
def yard(game):
    play(game, parse_level(YARD))
    return game


def placed(game):
    return game.screen.level.united(game.screen.session.attempt.placements)


def put(game, key, cell):
    game.keys(key)
    game.click(cell)
    return placed(game)


def controls(game):
    return {spot.id for spot in game.app.inputs.spots if spot.focusable or spot.press} - {"board"}


def colour_at(game, cell, dx=0.0, dy=0.0):
    (x, y), zoom = game.pixel(cell), game.screen.view.camera.zoom
    return tuple(game.app.surface.get_at((x + round(dx * zoom), y + round(dy * zoom))))[:3]


def test_a_piece_is_dragged_by_the_cell_that_was_gripped_and_one_undo_takes_it_back(yard):
    before = put(yard, "1", (14, 14))
    for x, y in before:
        yard.drag((x, y), (x + 3, y - 2))
        assert placed(yard) == before.moved(3, -2)
        yard.keys("ctrl+z")
        assert placed(yard) == before


def test_a_piece_dropped_where_it_may_not_go_stays_and_the_reason_is_given(yard):
    before = put(yard, "1", (14, 14))
    yard.drag(next(iter(before)), (2, 16))
    assert placed(yard) == before
    assert "outside the build zone" in yard.toasts


def test_a_single_cell_is_dragged_and_a_click_takes_it_back(yard):
    yard.click((10, 10))
    yard.drag((10, 10), (13, 11))
    assert set(placed(yard)) == {(13, 11)}
    yard.click((13, 11))
    assert not placed(yard)


def test_the_arrows_nudge_the_piece_last_touched_and_leave_the_camera(yard):
    eater, camera = put(yard, "1", (20, 18)), yard.screen.view.goal
    glider = put(yard, "2", (12, 12)) - eater
    yard.keys("right", "up")
    assert placed(yard) == eater | glider.moved(1, -1)
    yard.keys("shift+left")
    yard.click(next(iter(eater)))
    yard.keys("left")
    assert placed(yard) == eater.moved(-1, 0) | glider.moved(0, -2)
    yard.keys("delete")
    assert (placed(yard), yard.screen.view.goal) == (glider.moved(0, -2), camera)


@pytest.mark.parametrize("turns", range(4))
def test_each_phase_of_a_placed_ship_is_one_generation_along_its_lane(yard, turns):
    start = put(yard, "2", (15, 15))
    yard.keys(*["r"] * turns)
    start = placed(yard)
    for generation in range(1, 7):
        yard.keys("p")
        assert placed(yard) == evolved(start, LIFE, generation)
    yard.keys(*["shift+p"] * 6)
    assert placed(yard) == start


def test_a_piece_turns_at_the_edge_of_the_zone_by_shifting_to_find_room(game):
    level = parse_level(YARD.replace("glider = 1", "lwss = 1").replace("16, 14", "5, 5"))
    play(game, level, Piece("lwss", at=(8, 8)))
    game.click(next(iter(placed(game))))
    game.keys("r")
    assert placed(game).box[2:] == (4, 5)


def test_the_trays_picture_turns_with_the_stamp(yard):
    def tray():
        return pygame.image.tobytes(yard.app.surface.subsurface(yard.spot("tools").rect), "RGB")

    yard.keys("1")
    pictures = []
    for _turn in range(5):
        pictures.append(tray())
        yard.keys("r")
    assert (len(set(pictures)), pictures[4]) == (4, pictures[0])


@pytest.mark.parametrize("theme", themes())
def test_the_players_cells_differ_in_colour_and_shape_before_and_during_the_run(game, theme):
    game.app.change_settings(theme=theme)
    play(game, parse_level(YARD), EATER)
    game.keys("shift+e")
    ours, given = (15, 15), (26, 1)
    for _look in range(2):
        assert colour_at(game, ours) != colour_at(game, given)
        assert colour_at(game, given, 0.38, 0.38) == colour_at(game, given)
        assert colour_at(game, ours, 0.38, 0.38) != colour_at(game, ours)
        game.keys("space", "space")


def test_barred_squares_are_hatched_and_free_ones_are_plain(yard):
    def colours(cell):
        return {colour_at(yard, cell, dx / 20, dy / 20) for dx in range(-6, 7) for dy in range(-6, 7)}

    assert (len(colours((20, 10))), len(colours((26, 10)))) == (1, 2)


def test_no_square_of_any_level_has_more_than_two_marks(game, monkeypatch):
    marks, draw = Counter(), Overlay.mark

    def counting(overlay, cells, colour, mark="fill"):
        if overlay.surface.size == game.screen.view.rect.size:
            for cell in cells:  # A fill hides what is under it, and with a gem is the cell itself.
                marks[cell] = 0 if mark in ("fill", "gem") else marks[cell] + 1
        draw(overlay, cells, colour, mark)

    monkeypatch.setattr(Overlay, "mark", counting)
    for level in (entry.level for chapter in chapters() for entry in chapter.every if entry.level):
        screen = level_screen(game.app, level, PlayedFrom(None))
        if isinstance(screen, PuzzleScreen):
            game.app.open(screen)
            screen.session.place(level.solution[:-1])
            game.point(next(iter(level.cells(level.solution[-1]))))
            for screen.view.counts in (False, True):
                marks.clear()
                level_layer.cache_clear()
                game.app.draw()
                assert max(marks.values(), default=0) <= 2, level.id
            game.app.close(screen)


def test_the_first_level_shows_a_board_a_sentence_and_run_until_it_has_been_run(game):
    level = chapters()[0].entries[0].level
    assert level.id == FIRST_LEVEL
    play(game, level)
    assert controls(game) == {"back", "run"}
    game.click("run")
    game.wait(3)
    assert {"hint", "retry"} < controls(game)
    assert not {"timeline", "faster", "forecast", "hand", "undo"} & controls(game)


def test_undo_arrives_with_the_first_piece_and_fit_when_the_camera_moves(yard):
    assert not {"undo", "fit"} & controls(yard)
    put(yard, "1", (14, 14))
    yard.keys("]")
    assert {"undo", "fit"} < controls(yard)


@pytest.fixture
def solved(game):
    play(game, parse_level(YARD), EATER)
    game.keys("enter")
    game.wait(8, frame=0.5)
    assert isinstance(game.top, WinDialog)
    return game


def test_pause_and_step_work_beside_a_win(solved):
    clock = solved.screen.clock
    assert clock.running
    solved.click("run")
    paused_at = clock.generation
    solved.wait(1)
    solved.click("step_back")
    assert (clock.running, clock.generation) == (False, paused_at - 1)
    assert isinstance(solved.top, WinDialog)


def test_back_works_beside_a_win(solved):
    solved.click("back")
    assert len(solved.app.stack) == 1


@pytest.mark.parametrize("opening", ["win", "hints"])
def test_every_control_beside_a_side_dialog_can_be_clicked(solved, opening):
    if opening == "hints":
        solved.keys("esc", "shift+t")
    beside = controls(solved)
    solved.keys("esc")
    panel = {"brief", "tools", "turn", "turn_back", "flip_x", "flip_y", "phase"}
    assert controls(solved) - panel <= beside


def test_rewinding_a_win_to_the_start_puts_the_dialog_away(solved):
    solved.drag_pixels(solved.pixel("timeline"), (0, solved.pixel("timeline")[1]))
    assert solved.top is solved.screen


def test_a_miss_never_calls_an_empty_board_the_closest():
    level = parse_level(
        """format = 1
        title = "Fuse"
        size = [12, 12]
        generations = 6
        start = [{ cells = "O....\\n.O...\\n..O..\\n...O.\\n....O", at = [1, 1] }]
        tools = { cells = 1 }
        goal = [{ kind = "pattern", stamp = "block", at = [8, 8], alone = true }]
        """
    )
    verdict = judge(level, [Piece.of(Pattern.of([(10, 1)]))])
    assert verdict.trace[verdict.miss.generation].population or "Closest" not in verdict.miss.reason


def test_the_stamp_in_hand_is_still_there_after_a_drag(yard):
    eater = put(yard, "1", (20, 18))
    yard.keys("2")
    x, y = next(iter(eater))
    yard.drag((x, y), (x - 1, y - 1))
    yard.keys("y")
    assert placed(yard) == eater.moved(-1, -1)
    yard.click((11, 11))
    assert [piece.stamp for piece in yard.screen.session.attempt.placements] == ["eater", "glider"]


@pytest.mark.parametrize(
    ("allowed", "key", "reason"),
    [
        ("flip", "r", "turned"),
        ("flip", "y", "left to right"),
        ("rotate", "y", "flipped"),
        ("flip", "p", "phase"),
    ],
)
def test_a_posing_key_that_the_level_forbids_says_so(game, allowed, key, reason):
    play(game, parse_level(YARD.replace("cells = 2", f'transforms = ["{allowed}"]')))
    before = put(game, "2", (15, 15))
    game.keys(key)
    assert placed(game) == before
    assert reason in game.toasts
