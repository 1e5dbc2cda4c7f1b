"""Each screen with something on it, for screenshots. Nothing of the player's is saved or changed."""

from collections.abc import Callable

from game.formats.document import Document
from game.life.pattern import Pattern
from game.play.stamps import builtin_stamps
from game.puzzles.campaign import chapters
from game.puzzles.level import Level
from game.screens.dialogs.guide import GuideDialog
from game.screens.dialogs.help import HelpDialog
from game.screens.dialogs.world import WorldDialog
from game.screens.editor import EditorScreen
from game.screens.glider import GliderScreen
from game.screens.levels import LevelsScreen
from game.screens.puzzle import PuzzleScreen, Setting
from game.screens.sandbox import DEFAULT_WORLD, SandboxScreen
from game.screens.settings import SettingsScreen
from game.ui.app import App

_SCENE = (
    ("gun", 6, 5),
    ("pulsar", 12, 46),
    ("r-pentomino", 98, 30),
    ("lwss", 60, 66),
    ("pentadecathlon", 62, 8),
)


def _sandbox(app: App) -> None:
    cells = Pattern.united(builtin_stamps()[name].pattern.moved(x, y) for name, x, y in _SCENE)
    screen = SandboxScreen(app, Document(cells, DEFAULT_WORLD))
    app.open(screen)
    for generation in (
        *range(0, 150, 3),
        *range(150, 156),
    ):  # Seen one by one, for the graph and the afterglow.
        screen.clock.seek(generation)
        screen.settle()
        app.update(0)
        if generation >= 150:
            app.draw()


def _level() -> Level:
    return next(entry.level for entry in chapters()[4].entries if entry.level)


def _help(app: App) -> None:
    _sandbox(app)
    app.open(HelpDialog(app))


def _world(app: App) -> None:
    _sandbox(app)
    app.open(WorldDialog(app, DEFAULT_WORLD, lambda _world, _preset: None))


SAMPLES: dict[str, Callable[[App], object]] = {
    "title": lambda app: None,
    "sandbox": _sandbox,
    "glider": lambda app: app.open(GliderScreen(app)),
    "levels": lambda app: app.open(LevelsScreen(app)),
    "puzzle": lambda app: app.open(PuzzleScreen(app, _level(), Setting(None))),
    "editor": lambda app: app.open(EditorScreen(app, _level())),
    "settings": lambda app: app.open(SettingsScreen(app)),
    "help": _help,
    "world": _world,
    "guide": lambda app: app.open(GuideDialog(app)),
}
