"""The file behind the level editor: saving, and not losing work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.base.i18n import _
from game.base.store import Json
from game.base.unsaved import UnsavedWork
from game.formats.toml.tables import read_source
from game.puzzles.editing import EditedLevel
from game.puzzles.files.writer import level_text
from game.puzzles.level import Level
from game.screens.puzzle.exporting import ask_to_save_level, save_level
from game.ui import clipboard
from game.ui.app import App
from game.ui.dialog import Ask, Form


class LevelFile:
    """The file behind the editor, and whether the level has changed since it was saved."""

    def __init__(self, app: App, draft: EditedLevel, path: Path | None, text: str | None) -> None:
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

    def unsaved(self, level: Level | None = None) -> UnsavedWork | None:
        """The level as it stands, or this newer one, with the entries of a form that is open over it."""
        level, original, path = level or self._draft.level, self._text, self.path
        forms = (
            layer for layer in self.app.stack if isinstance(layer, Form) and layer.subject is self._draft
        )
        typed = {form.action: form.entries() for form in forms if form.changed}
        if level == self._saved and not typed:
            return None

        def values() -> Json:
            file = str(path.absolute()) if path else None
            return {"text": level_text(level, original), "file": file, "original": original, "forms": typed}

        return UnsavedWork("level", _("Level: {title}").format(title=level.title), (level, typed), values)

    def resume(self, path: Path | None, original: str | None) -> None:
        """Go on from recovered work: it belongs to this file, which then held this text, and is not saved."""
        self.path, self._text, self._saved = path, original or self._text, None
