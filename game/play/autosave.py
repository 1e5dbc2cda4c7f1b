"""The sandbox's autosave, which the title screen offers to continue."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game.base.errors import GliderError
from game.base.files import make_folder, unused, write_file
from game.base.i18n import _
from game.base.paths import home
from game.base.store import Json, Store
from game.formats import rle
from game.formats.document import Document
from game.formats.limits import check_cells, check_length
from game.formats.macrocell import writer as macrocell
from game.formats.placing import Overrides
from game.formats.reading import parse
from game.life.board import Snapshot
from game.life.hashlife.snapshot import TreeSnapshot, tree_in
from game.life.pattern import Pattern, is_listable

FORMAT = 1
MOST_CELLS = 5_000_000
"""A larger board takes seconds to write, so it is autosaved when it is edited, and not as it runs."""
_LISTED_TREE = 100_000
"""A tree of no more cells is saved as RLE, which more programs open."""
_CELLS_A_LINE = 25
KEPT = 20
"""How many earlier autosaves stay in the folder of saved boards."""
_STORED = Overrides(stored=True, keep_trees=True)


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
        self._has_saved = False

    def resume(self) -> Document | None:
        """The saved board. A sandbox that is to keep it up to date must `continue_from` this."""
        self._ours = self._opened().value
        return stored_board(self._ours) if self._ours else None

    def continue_from(self, other: "Autosave") -> None:
        self._ours = other._ours

    def save(self, document: Document, insist: bool = True) -> bool:
        """True if saved. A board that another sandbox left is first moved among the saved boards.

        If another running copy has taken the autosave over since our last save, it is taken back only
        if we `insist`. Otherwise the two would shelve each other's boards for ever.
        """
        text = board_text(document)

        def replace(saved: str) -> str:
            if saved not in ("", text, self._ours):
                if self._has_saved and not insist:
                    raise _TakenOver
                shelve_board(saved)
            return text

        with suppress(_TakenOver):
            if self._opened().attempt(replace):
                self._ours, self._has_saved = text, True
                return True
        return False

    def _opened(self) -> Store[str]:
        if self._store is None:
            self._store = Store(_path(), FORMAT, "", _checked, lambda text: {"rle": text}, self._notify)
        return self._store


class _TakenOver(Exception):
    """Another running copy is using the autosave."""


def wants_macrocell(pattern: Pattern) -> bool:
    return tree_in(pattern) is not None and not (pattern.population <= _LISTED_TREE and is_listable(pattern))


def weight(snapshot: Snapshot) -> int:
    """The work of saving a board, in cells. A tree costs by its lines of macrocell, whatever it holds."""
    if isinstance(snapshot, TreeSnapshot) and snapshot.population:
        return _CELLS_A_LINE * (snapshot.tree.size + 2 * len(snapshot.tree.leaves))
    return snapshot.population


def board_text(document: Document) -> str:
    """The board as RLE or macrocell, refused if it could not be opened again."""
    if wants_macrocell(document.pattern):
        text = macrocell.write(document)
    else:
        check_cells(len(document.pattern))
        text = rle.write(document)
    check_length(len(text))
    return text


def stored_board(text: str) -> Document:
    """The other way."""
    return parse(text, _STORED)


def shelve_board(text: str) -> None:
    shelve(text, ".mc" if text.startswith("[M2]") else ".rle")


def shelve(text: str, suffix: str = ".rle") -> None:
    """Keep a board that is being replaced among the saved ones."""
    try:
        folder = make_folder(boards_folder() / "autosaves")
        earlier = sorted(folder.glob(f"autosave-*{suffix}"), key=lambda path: path.stat().st_mtime_ns)
        if not earlier or earlier[-1].read_bytes() != text.encode("utf-8", "replace"):
            write_file(unused(folder / f"autosave-{datetime.now():%Y%m%d-%H%M%S}{suffix}"), text)
            for path in earlier[: 1 - KEPT]:
                path.unlink(missing_ok=True)
    except (GliderError, OSError) as error:
        raise GliderError(_("an earlier board could not be kept: {cause}").format(cause=error)) from error


def _checked(data: Json) -> str:
    text: str = data["rle"]
    stored_board(text)
    return text
