"""The file behind the level editor: saving, and not losing work."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.base.errors import GliderError
from game.base.i18n import _
from game.puzzles.campaign import adopt
from game.puzzles.draft import Draft
from game.puzzles.source import read_source
from game.puzzles.writer import level_text
from game.screens.dialogs.level_files import ask_to_save_level, save_level
from game.ui import clipboard
from game.ui.app import App
from game.ui.dialog import Ask


class LevelFile:
    def __init__(self, app: App, draft: Draft, path: Path | None, text: str | None) -> None:
        """`text` is what the level was read from, whose comments are to be kept."""
        self.app, self.path = app, path
        self._draft, self._text = draft, text
        self._saved = None if text and not path else draft.level  # A pasted level is in no file yet.

    @property
    def changed(self) -> bool:
        return self._draft.level != self._saved

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        path = self.path
        if path is None:
            self.save_as(then)
        elif path.exists() and read_source(path) != self._text:
            question = _("{file} has been changed by another program. Replace it?").format(file=path.name)
            self.app.open(
                Ask(self.app, _("Save"), question, (_("Replace"), partial(self._write, then, path)))
            )
        else:
            self._write(then, path)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        ask_to_save_level(self.app, self._draft.level, partial(self._write, then))

    def _write(self, then: Callable[[], object], path: Path) -> None:
        self._text = save_level(self.app, self._draft.level, path, self._text)
        self.path, self._saved = path, self._draft.level
        then()

    def copy(self) -> None:
        clipboard.copy(level_text(self._draft.level, self._text))
        self.app.say(_("Copied the level as text."))

    def before_losing(self, proceed: Callable[[], object]) -> None:
        if self.changed:
            answers = (_("Save"), lambda: self.save(proceed)), (_("Discard"), proceed)
            self.app.open(
                Ask(self.app, _("Level editor"), _("The level has changes that are not saved."), *answers)
            )
        else:
            proceed()

    def rescue(self) -> None:
        if self.changed:
            with suppress(GliderError):
                adopt(level_text(self._draft.level, self._text), f"{self._draft.level.title}-rescued")
