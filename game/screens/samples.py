"""Each screen with something on it, for screenshots. Nothing of the player's is saved or changed."""

from collections.abc import Callable

from game.breeder.aims import PictureAim
from game.breeder.breeding import Breeding, rounds
from game.breeder.keeping import KeptRun
from game.breeder.pictures import shape_picture
from game.formats.document import Document
from game.life.pattern import Pattern
from game.life3d.presets import PRESETS_3D
from game.play.stamps import builtin_stamps
from game.puzzles.campaign.chapters import chapters
from game.puzzles.level import Level
from game.screens.breeder.screen import BreederScreen
from game.screens.circuit.screen import CircuitScreen
from game.screens.dialogs.help import HelpDialog
from game.screens.dialogs.world import WorldDialog
from game.screens.editor.screen import EditorScreen
from game.screens.glider.screen import GliderScreen
from game.screens.laboratory.screen import LaboratoryScreen
from game.screens.levels.screen import LevelsScreen
from game.screens.life3d.screen import Life3DScreen
from game.screens.puzzle.field_guide import GuideDialog
from game.screens.puzzle.screen import PlayedFrom, PuzzleScreen
from game.screens.sandbox.screen import DEFAULT_WORLD, SandboxScreen
from game.screens.settings.screen import SettingsScreen
from game.screens.yesterday.screen import YesterdayScreen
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


def _level(id: str) -> Level:
    return next(entry.playable() for chapter in chapters() for entry in chapter.every if entry.name == id)


def _yesterday(app: App) -> None:
    screen = YesterdayScreen(app, _level("nine-lives"), PlayedFrom(None))
    app.open(screen)
    for _press in range(61):  # Thirty hints taken and marked, and one more showing.
        screen.session.take_hint(screen.marker.square)


def _life3d(app: App) -> None:
    snowflake = PRESETS_3D["snowflake"]
    screen = Life3DScreen(app, snowflake.start(), snowflake.source())
    app.open(screen)
    screen.session.seek(snowflake.best)
    app.settle()
    screen.view.update(60, screen.session.cube, 0)  # Long enough for the camera to come to rest.


def _breeder(app: App) -> None:
    *_earlier, breeding = rounds(Breeding(PictureAim.of(shape_picture("Heart"), 2), 1), 20_000)
    app.open(screen := BreederScreen(app, KeptRun(breeding, paused=True)))
    for _frame in range(10):
        screen.update(0.25)


def _laboratory(app: App) -> None:
    app.open(screen := LaboratoryScreen(app))
    for _frame in range(16):
        screen.update(0.25)
        screen.settle()


def _help(app: App) -> None:
    _sandbox(app)
    app.open(HelpDialog(app))


def _world(app: App) -> None:
    _sandbox(app)
    app.open(WorldDialog(app, DEFAULT_WORLD, lambda _world: None, lambda _world: None))


SAMPLES: dict[str, Callable[[App], object]] = {
    "title": lambda app: None,
    "sandbox": _sandbox,
    "glider": lambda app: app.open(GliderScreen(app)),
    "levels": lambda app: app.open(LevelsScreen(app)),
    "puzzle": lambda app: app.open(PuzzleScreen(app, _level("open-wide"), PlayedFrom(None))),
    "yesterday": _yesterday,
    "circuit": lambda app: app.open(CircuitScreen(app, _level("half-adder"), PlayedFrom(None))),
    "laboratory": _laboratory,
    "life3d": _life3d,
    "breeder": _breeder,
    "editor": lambda app: app.open(EditorScreen(app, _level("open-wide"))),
    "settings": lambda app: app.open(SettingsScreen(app)),
    "help": _help,
    "world": _world,
    "guide": lambda app: app.open(GuideDialog(app)),
}
