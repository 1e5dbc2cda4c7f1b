"""Levels leaving the game: as files and as clips."""

from collections.abc import Callable
from pathlib import Path

from game.base.files import slug, write_file
from game.base.i18n import _
from game.base.jobs import Progress
from game.puzzles import writer
from game.puzzles.attempt import Pieces
from game.puzzles.campaign import own_folder
from game.puzzles.level import Level
from game.puzzles.source import read_source
from game.screens.dialogs.files import SaveDialog, remember
from game.studio.clip import new_clip_path
from game.studio.rendering import render
from game.studio.solutions import solution_demo
from game.ui.app import App
from game.ui.dialog import Working


def save_level(app: App, level: Level, path: Path, original: str | None = None) -> str:
    """Write the level, keeping the comments of the text that it came from; gives the new text."""
    if original is not None and path.is_file() and read_source(path) == original:
        writer.save_level(level, path)  # This keeps the file's line ends too.
    else:
        write_file(path, writer.level_text(level, original))
    text = read_source(path)
    remember(app, path)
    app.say(_("Saved {file}").format(file=path))
    return text


def ask_to_save_level(app: App, level: Level, save: Callable[[Path], object] | None = None) -> None:
    suggested = own_folder() / f"{slug(level.title)}.toml"
    app.open(
        SaveDialog(app, suggested, {".toml": "TOML"}, save or (lambda path: save_level(app, level, path)))
    )


def export_solution(app: App, level: Level, placements: Pieces) -> None:
    gif, demo = app.settings.gif, solution_demo(level, placements, app.theme.id)
    path = new_clip_path(".gif" if gif else ".mp4")

    def work(progress: Progress) -> None:
        render(demo, path, fps=25 if gif else 30, progress=progress)

    app.open(
        Working(
            app, _("Exporting the clip"), work, lambda _nothing: app.say(_("Saved {file}").format(file=path))
        )
    )
