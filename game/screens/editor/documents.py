"""What both editors do with whole levels: new, open, paste, save, and reload when the file changes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.base.file_watcher import FileWatcher
from game.base.i18n import _
from game.formats.toml.tables import read_source
from game.puzzles.campaign.chapters import own_folder, script_text
from game.puzzles.editing import EditedLevel, blank_circuit, blank_level
from game.puzzles.files.hand_in import is_hand_in
from game.puzzles.files.pack_files import is_pack
from game.puzzles.files.reader import parse_level
from game.puzzles.level import Level
from game.screens.dialogs.file_browser import OpenDialog
from game.screens.editor.forms import DetailsForm
from game.screens.editor.level_file import LevelFile
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.layer import Layer

MakeEditor = Callable[[App, Level, Path | None, str | None], Layer]
"""Gives the editor for a level of either kind, from its file and the text that it was read from."""


class LevelDocument:
    """The level in an editor, with its file and the actions on both."""

    def __init__(
        self, screen: Layer, draft: EditedLevel, path: Path | None, text: str | None, make_editor: MakeEditor
    ) -> None:
        self.app, self.draft, self.file = screen.app, draft, LevelFile(screen.app, draft, path, text)
        self._screen, self._make_editor = screen, make_editor
        self._watcher = FileWatcher(path) if path else None

    @property
    def title(self) -> str:
        return self.draft.level.title + " *" * self.file.changed

    def handlers(self) -> dict[str, Handler]:
        app, draft, file = self.app, self.draft, self.file
        folder = file.path.parent if file.path else own_folder()
        return {
            "undo": Handler(draft.undo, draft.history.can_undo),
            "redo": Handler(draft.redo, draft.history.can_redo),
            "clear": Handler(lambda: self._replace(blank_level()), label=_("New puzzle level")),
            "new_circuit": Handler(lambda: self._replace(blank_circuit())),
            "open": Handler(lambda: app.open(OpenDialog(app, folder, self._open))),
            "save": Handler(file.save),
            "save_level": Handler(file.save_as),
            "copy_level": Handler(file.copy),
            "details": Handler(lambda: app.open(DetailsForm(app, draft))),
        }

    def paste(self, text: str) -> None:
        self._replace(parse_level(text, draft=True), None, text)

    def update(self, seconds: float) -> bool:
        """Take in a save by another program, as a change that can be undone. Unsaved work comes first."""
        path = self.file.path
        if path and (self._watcher is None or self._watcher.path != path):
            self._watcher = FileWatcher(path)
        if not (path and self._watcher and self._watcher.saved(seconds)) or self.file.changed:
            return False
        with self.app.telling_errors():
            self._reload(path)
        return True

    def _reload(self, path: Path) -> None:
        text = read_source(path)
        level = parse_level(text, path, draft=True)
        if (level.contract is None) != (self.draft.level.contract is None):
            self._replace(level, path, text)
            return
        if level != self.draft.level:
            self.draft.change(level)
            self.app.say(_("{file} has changed, and was read again.").format(file=path.name))
        self.file = LevelFile(self.app, self.draft, path, text)

    def _open(self, path: Path) -> None:
        text = None if is_pack(path) else script_text(path)
        if text is None or is_hand_in(text):
            self.app.open_file(path)  # The puzzle editor takes a pattern in hand.
            return
        self._replace(parse_level(text, path, draft=True), path, text)

    def _replace(self, level: Level, path: Path | None = None, text: str | None = None) -> None:
        make = partial(self._make_editor, self.app, level, path, text)
        self.file.before_losing(lambda: self.app.swap(self._screen, make()))
