"""The sandbox's files: saving by hand, and by itself."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from game.base.files import slug
from game.base.i18n import _
from game.base.jobs import Job
from game.formats import rle
from game.formats.document import Document
from game.formats.limits import check_cells
from game.formats.writing import save
from game.play.autosave import MOST_CELLS, Autosave, boards_folder
from game.play.sandbox import Status
from game.play.timeline import Script
from game.screens.dialogs.files import SaveDialog, remember
from game.ui.app import App
from game.ui.dialog import Working

AUTOSAVE_SECONDS = 10
_FORMATS = {".rle": "RLE", ".cells": "Plaintext", ".lif": "Life 1.06", ".txt": "ASCII |_|*|"}


class BoardFiles:
    def __init__(self, app: App) -> None:
        self.app = app
        self.news: deque[str] = deque()
        self.autosave = Autosave(self.news.append)
        self._seen: Status | None = None
        self._replaced: list[Status] = []
        self._saved: tuple[Script, int] | None = None
        self._saved_at = app.time
        self._job: Job[None] | None = None
        self._told_too_large = False

    def ask_to_save(self, status: Status) -> None:
        check_cells(status.snapshot.population)
        source = status.script.source

        def write(path: Path) -> None:
            def done(_nothing: None) -> None:
                source.path = path
                remember(self.app, path)
                self.app.say(_("Saved {file}").format(file=path))

            self.app.open(
                Working(self.app, _("Saving"), lambda _progress: save(_document(status), path), done)
            )

        suggested = source.path or boards_folder() / f"{slug(source.credits.name or _('board'))}.rle"
        self.app.open(SaveDialog(self.app, suggested, _FORMATS, write))

    def update(self, status: Status | None) -> None:
        self._notice(status)
        due = self._replaced or self.app.time > self._saved_at + AUTOSAVE_SECONDS
        if due and (self._job is None or self._job.done):
            self._saved_at, work = self.app.time, self._saving(status)
            if work:
                self._job = self.app.in_background(lambda _progress: work(), lambda _nothing: None)

    def save_now(self, status: Status | None) -> None:
        if self._job:
            self._job.wait()
        self._notice(status)
        if work := self._saving(status):
            with self.app.telling_errors():
                work()
        self._notice(status)

    def _notice(self, status: Status | None) -> None:
        """Pass on the autosave's news, and see whether another board has replaced the player's work."""
        while self.news:
            self.app.warn(self.news.popleft())
        old, self._seen = self._seen, status
        if old and status and old.script.source is not status.script.source:
            untouched = not old.script.edits and (old.script.source.random or old.script.source.path)
            if not untouched and 0 < old.snapshot.population <= MOST_CELLS:
                self._replaced.append(old)

    def _saving(self, status: Status | None) -> Callable[[], None] | None:
        """The work of autosaving, if there is any."""
        replaced, self._replaced = self._replaced, []
        present = status if status and self._wants_saving(status) else None

        def work() -> None:
            for old in replaced:
                self.autosave.shelve(rle.write(_document(old)))
            if present:
                self.autosave.save(_document(present))

        return work if replaced or present else None

    def _wants_saving(self, status: Status) -> bool:
        moment = status.script, status.generation
        if moment == self._saved or not (status.snapshot.population or self._saved):
            return False
        if status.snapshot.population > MOST_CELLS:
            if not self._told_too_large:
                self.app.warn(
                    _("Boards of more than {n:,} live cells are not autosaved.").format(n=MOST_CELLS)
                )
            self._told_too_large = True
            return False
        self._saved = moment
        return True


def _document(status: Status) -> Document:
    credits, snapshot = status.script.source.credits, status.snapshot
    return replace(
        credits,
        pattern=snapshot.cells(),
        world=snapshot.world,
        generation=status.generation,
        frame=None,
        has_rule=True,
    )
