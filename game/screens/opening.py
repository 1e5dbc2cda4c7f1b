"""Opening any file in the screen that suits its content."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats.document import Document
from game.formats.placing import NO_OVERRIDES, DoesNotFit, Overrides
from game.formats.reading import load
from game.puzzles.campaign import adopt, is_toml, overridden
from game.puzzles.progress import Progress
from game.puzzles.reader import load_level
from game.puzzles.source import read_source
from game.screens.demo import DemoScreen
from game.screens.dialogs.files import remember
from game.screens.parts.wording import world_label
from game.screens.puzzle import PuzzleScreen, Setting
from game.screens.sandbox import SandboxScreen
from game.studio.reading import is_demo
from game.ui.app import App
from game.ui.dialog import Ask, Working


def script_text(path: Path) -> str | None:
    """The text of a level or a demo; None for anything else, which may be a pattern."""
    with suppress(GliderError):
        text = read_source(path)
        if is_toml(text) or path.suffix.lower() == ".toml":
            return text
    return None


def open_file(app: App, path: Path, overrides: Overrides = NO_OVERRIDES) -> None:
    text = script_text(path)
    if text is None:
        app.open(
            Working(
                app,
                _("Opening"),
                lambda _progress: read_pattern(path, overrides),
                lambda found: show_pattern(app, path, overrides, found),
            )
        )
        return
    if is_demo(text):
        app.open(DemoScreen(app, path, overrides))
    else:
        app.open(
            PuzzleScreen(
                app,
                overridden(load_level(path), overrides),
                Setting(Progress(app.warn), path, overrides=overrides),
            )
        )
    remember(app, path)


def open_dropped(app: App, path: Path) -> None:
    """A level dropped on the window also joins My Levels, even a broken one."""
    text = script_text(path)
    if text is not None and not is_demo(text):
        with app.telling_errors():
            adopt(text, path.stem)
    open_file(app, path)


def read_pattern(path: Path, overrides: Overrides) -> Document | DoesNotFit:
    try:
        return load(path, overrides)
    except DoesNotFit as misfit:
        return misfit


def show_pattern(app: App, path: Path, overrides: Overrides, found: Document | DoesNotFit) -> None:
    if isinstance(found, DoesNotFit):
        grown = replace(overrides, grid=found.grown, size=None, edges=found.grown.edges)
        question = f"{found.brief}.\n" + _("Grow the board to: {board}?").format(
            board=world_label(found.grown)
        )
        app.open(Ask(app, _("Open"), question, (_("Grow the board"), lambda: open_file(app, path, grown))))
        return
    remember(app, path)
    for warning in found.warnings:
        app.warn(warning)
    if isinstance(screen := app.visible[0], SandboxScreen):
        screen.show(found, path)
    else:
        app.open(SandboxScreen(app, found, path))
