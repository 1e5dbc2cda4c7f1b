import pytest

from game.puzzles.campaign.progress import PlayerProgress
from game.screens.level_screens import level_screen
from game.screens.puzzle.screen import PlayedFrom


@pytest.fixture
def play(game):
    """Opens a circuit level as the map would, and gives its screen."""

    def opened(level, path=None, **more):
        game.app.open(level_screen(game.app, level, PlayedFrom(PlayerProgress(game.app.warn), path, **more)))
        game.send()
        return game.screen

    return opened
