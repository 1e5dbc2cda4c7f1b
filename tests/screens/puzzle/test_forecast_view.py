"""The forecast's words and labels."""

import pygame
import pytest

from game.puzzles.campaign.chapters import chapters
from game.render import lane_marks
from game.screens.level_screens import level_screen
from game.screens.puzzle.screen import PlayedFrom


def solved(game, id):
    level = next(entry.level for chapter in chapters() for entry in chapter.every if entry.level.id == id)
    game.app.open(screen := level_screen(game.app, level, PlayedFrom(None)))
    screen.show_solution(level.solution)
    game.send()
    return screen


def test_events_stay_in_order_of_time_wherever_the_pointer_is(game):
    screen = solved(game, "burn-your-boats")
    collisions = screen.session.forecast.collisions
    assert len(collisions) > 2
    for collision in collisions:
        game.point(tuple(map(int, collision.place)))
        lines = game.spot("forecast_words").tip.splitlines()[: len(collisions)]
        assert [int(line.split(":")[0]) for line in lines] == sorted(each.generation for each in collisions)


@pytest.mark.parametrize("id", ["shipyard", "bodyguard"])
def test_a_rings_number_is_whole_and_hides_no_target(game, monkeypatch, id):
    screen, pictures, letter = solved(game, id), [], lane_marks.lettering

    def solid(text, colour):
        pictures.append(pygame.Surface(letter(text, colour).size))
        pictures[-1].fill("magenta")
        return pictures[-1]

    monkeypatch.setattr(lane_marks, "lettering", solid)
    game.app.draw()
    labels = pygame.mask.from_threshold(game.app.surface, "magenta", (1, 1, 1))
    assert labels.count() == sum(picture.width * picture.height for picture in pictures) > 0
    assert not any(labels.get_at(game.pixel(cell)) for cell in screen.level.goals[0].cells(screen.level))
