"""The sandbox's autosave, which the title screen offers to continue."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from game.base.errors import GliderError
from game.base.files import make_folder, unused, write_file
from game.base.i18n import _
from game.base.paths import home
from game.base.store import Json, Store
from game.formats import rle
from game.formats.document import Document
from game.formats.reading import parse

FORMAT = 1
MOST_CELLS = 5_000_000
KEPT = 20
"""How many earlier autosaves stay in the folder of saved boards."""


def boards_folder() -> Path:
    return home() / "boards"


def has_autosave() -> bool:
    return _path().is_file()


def _path() -> Path:
    return home() / "autosave.json"


class Autosave:
    """One sandbox's hold on the autosave. It reads and writes whole boards, so use it off the event loop."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._store: Store[str] | None = None
        self._ours = ""

    def resume(self) -> Document | None:
        """The saved board. A sandbox that is to keep it up to date must `continue_from` this."""
        self._ours = self._opened().value
        return parse(self._ours) if self._ours else None

    def continue_from(self, other: "Autosave") -> None:
        self._ours = other._ours

    def save(self, document: Document) -> None:
        """A board that another sandbox left is moved among the saved boards, not overwritten."""
        text = rle.write(document)

        def replace(saved: str) -> str:
            if saved not in ("", text, self._ours):
                self.shelve(saved)
            return text

        if self._opened().update(replace):
            self._ours = text

    def _opened(self) -> Store[str]:
        if self._store is None:
            self._store = Store(_path(), FORMAT, "", _checked, lambda text: {"rle": text}, self._notify)
        return self._store

    def shelve(self, text: str) -> None:
        """Keep a board that is being replaced among the saved ones."""
        try:
            folder = make_folder(boards_folder() / "autosaves")
            earlier = sorted(folder.glob("autosave-*.rle"), key=lambda path: path.stat().st_mtime_ns)
            if not earlier or earlier[-1].read_text(encoding="utf-8", errors="replace") != text:
                write_file(unused(folder / f"autosave-{datetime.now():%Y%m%d-%H%M%S}.rle"), text)
            for path in earlier[: 1 - KEPT]:
                path.unlink()
        except (GliderError, OSError) as error:
            self._notify(_("An earlier autosave could not be kept: {cause}").format(cause=error))


def _checked(data: Json) -> str:
    text: str = data["rle"]
    parse(text)
    return text
