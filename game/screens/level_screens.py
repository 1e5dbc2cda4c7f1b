"""Which screen plays a level."""

from game.puzzles.level import Level
from game.puzzles.yesterday.reasoning import is_yesterday
from game.screens.circuit.screen import CircuitScreen
from game.screens.puzzle.screen import PlayedFrom, PuzzleScreen
from game.screens.yesterday.screen import YesterdayScreen
from game.ui.app import App


def level_screen(
    app: App, level: Level, setting: PlayedFrom
) -> PuzzleScreen | YesterdayScreen | CircuitScreen:
    """The screen for this kind of level, ready to be opened."""
    if level.contract:
        return CircuitScreen(app, level, setting)
    # One with cards, as in Endless's Repairs, is written for the screen that has cards and a forecast.
    if not level.cards and is_yesterday(level):
        return YesterdayScreen(app, level, setting)
    return PuzzleScreen(app, level, setting)
