"""How the side panel words and counts the goals, and which stars a win shows."""

import pytest

from game.puzzles.campaign.chapters import chapters
from game.screens.level_screens import level_screen
from game.screens.puzzle.screen import PlayedFrom
from game.ui.frame import Ui


@pytest.fixture
def texts(monkeypatch):
    drawn, write = [], Ui.text

    def noting(ui, text, *args, **more):
        drawn.append(text)
        return write(ui, text, *args, **more)

    monkeypatch.setattr(Ui, "text", noting)
    return drawn


def play(game, id, **more):
    level = next(entry.level for chapter in chapters() for entry in chapter.every if entry.level.id == id)
    game.app.open(screen := level_screen(game.app, level, PlayedFrom(None, **more)))
    game.app.draw()
    return screen


def test_a_block_that_starts_on_its_mark_is_counted(game, texts):
    play(game, "crash-landing")
    assert "(1/3)" in " ".join(texts)


def test_a_count_that_fills_its_area_is_said_as_keeping_the_cells(game, texts):
    play(game, "hold-still")
    assert "Keep all the marked cells alive." in " ".join(texts)


@pytest.mark.parametrize("id", ["hold-still", "it-takes-three"])
@pytest.mark.parametrize("replay", [False, True])
def test_a_replay_makes_no_claim_about_hints(game, texts, id, replay):
    screen = play(game, id, replay=replay)
    screen.show_solution(screen.level.solution, run=True)
    game.wait(4, frame=0.5)
    game.app.draw()
    assert ("Won" in texts, "No hints" in texts) == (True, not replay)
