"""Levels leaving the game: as files and as clips."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.base.files import slug
from game.base.i18n import _
from game.base.jobs import Progress
from game.formats.toml.tables import read_source, write_source
from game.puzzles.attempt import Pieces
from game.puzzles.campaign.chapters import own_folder
from game.puzzles.files import writer
from game.puzzles.level import Level
from game.screens.dialogs.file_browser import SaveDialog, remember
from game.studio.demo import Demo
from game.studio.encoding.clip import new_clip_path
from game.studio.rendering import render
from game.studio.solution_demo import solution_demo
from game.studio.sound.cue_sounds import tunes_of
from game.studio.sound.soundtrack import Soundtrack
from game.ui.app import App
from game.ui.dialog import Working


def save_level(app: App, level: Level, path: Path, original: str | None = None) -> str:
    """Write the level, keeping the comments of the text that it came from; gives the new text."""
    if copy := write_source(path, writer.level_text(level, original)):
        app.warn(
            _("The file's encoding was a guess, so its original is kept as {file}").format(file=copy.name)
        )
    text = read_source(path)
    remember(app, path)
    app.say(_("Saved {file}").format(file=path))
    return text


def ask_to_save_level(app: App, level: Level, save: Callable[[Path], object] | None = None) -> None:
    suggested = own_folder() / f"{slug(level.title)}.toml"
    app.open(
        SaveDialog(app, suggested, {".toml": "TOML"}, save or (lambda path: save_level(app, level, path)))
    )


def export_solution(app: App, level: Level, placements: Pieces, gif: bool) -> None:
    export_demo(app, solution_demo(level, placements, app.theme.id), gif)


def export_demo(app: App, demo: Demo, gif: bool) -> None:
    soundtrack = Soundtrack(tunes_of(demo)) if app.settings.clip_sound else None

    def write(path: Path, fps: int, progress: Progress) -> None:
        render(demo, path, fps=fps, progress=progress, soundtrack=soundtrack)

    export_clip(app, gif, write)


def export_clip(app: App, gif: bool, write: Callable[[Path, int, Progress], object]) -> None:
    """`write` is given the file and the frames a second, and runs in a thread."""
    path = new_clip_path(".gif" if gif else ".mp4")
    work, saved = partial(write, path, 25 if gif else 30), _("Saved {file}").format(file=path)
    app.open(Working(app, _("Exporting the clip"), work, lambda _nothing: app.say(saved)))
