"""Saving the sandbox's board by hand, and before it is left."""

from collections.abc import Callable
from pathlib import Path

from game.base.files import slug
from game.base.i18n import _
from game.formats.limits import MAX_CELLS, check_cells
from game.formats.writing import save
from game.life.hashlife.snapshot import TreeSnapshot
from game.play.autosave import boards_folder, wants_macrocell
from game.play.autosaver import Autosaver
from game.play.sandbox import SandboxStatus
from game.screens.dialogs.file_browser import SaveDialog, remember
from game.ui.app import App
from game.ui.dialog import Ask, Working

_FORMATS = {
    ".rle": "RLE",
    ".mc": "Macrocell",
    ".cells": "Plaintext",
    ".lif": "Life 1.06",
    ".txt": "ASCII |_|*|",
}


def ask_to_save(app: App, status: SandboxStatus, then: Callable[[], object] = lambda: None) -> None:
    source, is_tree = status.script.source, isinstance(status.snapshot, TreeSnapshot)
    if not is_tree:
        check_cells(status.snapshot.population)

    def write(path: Path) -> None:
        def done(_nothing: None) -> None:
            source.path = path
            remember(app, path)
            app.say(_("Saved {file}").format(file=path))
            then()

        app.open(
            Working(app, _("Saving"), lambda progress: save(status.document(), path, progress=progress), done)
        )

    suggested = source.path or boards_folder() / f"{slug(source.credits.name or _('board'))}.rle"
    if wants_macrocell(status.document().pattern) and ".mc" not in suggested.suffixes:
        suggested = suggested.with_name(suggested.name.removesuffix(".gz")).with_suffix(".mc")
    app.open(SaveDialog(app, suggested, _FORMATS, write))


def save_before_leaving(
    app: App, autosaver: Autosaver, status: SandboxStatus, proceed: Callable[[], object]
) -> None:
    """Autosave and go on, or ask first if the board is too large or the disk too full for that."""

    def saved_by_hand() -> None:
        autosaver.saved_by_hand(status)
        proceed()

    def after_autosaving(_nothing: None) -> None:
        while autosaver.news:
            app.warn(autosaver.news.popleft())
        if not autosaver.would_lose(status):
            proceed()
            return
        answers = [(_("Leave it unsaved"), proceed)]
        if status.snapshot.population <= MAX_CELLS or isinstance(status.snapshot, TreeSnapshot):
            answers.insert(0, (_("Save..."), lambda: ask_to_save(app, status, saved_by_hand)))
        app.open(Ask(app, _("Sandbox"), _("This board has changes that could not be autosaved."), *answers))

    job = autosaver.save(status)
    app.open(Working(app, _("Saving"), lambda _progress: job.result(), after_autosaving))
