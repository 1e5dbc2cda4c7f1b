"""The sandbox's files: saving by hand, and by itself."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from game.base.files import slug
from game.base.i18n import _
from game.base.jobs import Job
from game.formats.document import Document
from game.formats.limits import check_cells
from game.formats.writing import save
from game.play.autosave import MOST_CELLS, Autosave, boards_folder
from game.play.sandbox import Status
from game.screens.dialogs.files import SaveDialog, remember
from game.ui.app import App
from game.ui.dialog import Working

AUTOSAVE_SECONDS = 10
_FORMATS = {".rle": "RLE", ".cells": "Plaintext", ".lif": "Life 1.06", ".txt": "ASCII |_|*|"}


class BoardFiles:
    def __init__(self, app: App, about: Document, path: Path | None) -> None:
        self.app = app
        self.about, self.path = about, path
        """The name, author and comments to save with the cells, and where they came from."""
        self.news: deque[str] = deque()
        self.autosave = Autosave(self.news.append)
        self._saved: Status | None = None
        self._saved_at = app.time
        self._job: Job[None] | None = None
        self._told_too_large = False

    def document(self, status: Status) -> Document:
        check_cells(status.snapshot.population)
        cells, world = status.snapshot.cells(), status.snapshot.world
        return replace(
            self.about, pattern=cells, world=world, generation=status.generation, frame=None, has_rule=True
        )

    def ask_to_save(self, status: Status) -> None:
        def write(path: Path) -> None:
            def done(_nothing: None) -> None:
                self.path = path
                remember(self.app, path)
                self.app.say(_("Saved {file}").format(file=path))

            self.app.open(
                Working(self.app, _("Saving"), lambda _progress: save(self.document(status), path), done)
            )

        suggested = self.path or boards_folder() / f"{slug(self.about.name or _('board'))}.rle"
        self.app.open(SaveDialog(self.app, suggested, _FORMATS, write))

    def update(self, status: Status | None) -> None:
        while self.news:
            self.app.warn(self.news.popleft())
        if self.app.time > self._saved_at + AUTOSAVE_SECONDS and (self._job is None or self._job.done):
            self._saved_at = self.app.time
            if work := self._saving(status):
                self._job = self.app.in_background(lambda _progress: work(), lambda _nothing: None)

    def close(self, status: Status | None) -> None:
        if self._job:
            self._job.wait()
        if work := self._saving(status):
            with self.app.telling_errors():
                work()
        self.update(None)

    def _saving(self, status: Status | None) -> Callable[[], None] | None:
        """The work of autosaving, unless the board is saved already or was never touched."""
        if status is None or status is self._saved or not (status.snapshot.population or self._saved):
            return None
        if status.snapshot.population > MOST_CELLS:
            if not self._told_too_large:
                self.app.warn(
                    _("Boards of more than {n:,} live cells are not autosaved.").format(n=MOST_CELLS)
                )
            self._told_too_large = True
            return None
        self._saved = status
        return lambda: self.autosave.save(self.document(status))
