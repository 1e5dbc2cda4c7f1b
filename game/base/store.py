"""The player's small JSON files: versioned, atomic, and shared safely between running copies."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from filelock import FileLock

from game.base.errors import GliderError
from game.base.files import cause, make_folder, read_bytes, unused, write_file
from game.base.i18n import _

T = TypeVar("T")
Json = dict[str, Any]

_SIZE_LIMIT = 512 << 20
_LOCK_SECONDS = 2


class Store(Generic[T]):
    """One file holding one value. Trouble with it never stops play: it is told through `notify`.

    A damaged file is set aside under another name. One from a newer version, or one that cannot
    be read, is left alone. While the file cannot be written the value lives on in memory.
    """

    def __init__(
        self,
        path: Path,
        version: int,
        empty: T,
        parse: Callable[[Json], T],
        dump: Callable[[T], Json],
        notify: Callable[[str], None],
    ) -> None:
        """`parse` may raise ValueError, TypeError, LookupError or GliderError on damaged data."""
        self.path = path
        self.value = empty
        self._version, self._parse, self._dump, self._notify = version, parse, dump, notify
        self._unsaved: list[Callable[[T], T]] = []
        self._told: set[str] = set()
        self._saved = empty
        self.refresh()

    def refresh(self) -> None:
        """Take in what another copy of the game has saved, unless that would drop unsaved changes."""
        if self.value is self._saved:
            with suppress(_HandsOff):
                self.value = self._saved = self._read()

    def update(self, change: Callable[[T], T]) -> bool:
        """Apply a change to what is on disk now, so that another copy's changes stay. True if saved."""
        self.value = change(self.value)
        self._unsaved.append(change)
        try:
            make_folder(self.path.parent)
            with FileLock(self.path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                merged = self._read()
                for pending in self._unsaved:
                    merged = pending(merged)
                self._write(merged)
        except _HandsOff:
            self._unsaved.clear()
            return False
        except (OSError, GliderError) as error:
            self._tell_unsaved(error)
            return False
        self._unsaved.clear()
        return True

    def _write(self, value: T) -> None:
        write_file(self.path, json.dumps({"format": self._version, **self._dump(value)}, indent=1) + "\n")
        self.value = self._saved = value

    def _read(self) -> T:
        try:
            if not self.path.exists():
                return self._saved
            content = read_bytes(self.path, _SIZE_LIMIT)
        except (OSError, GliderError) as error:
            self._tell(str(error))
            raise _HandsOff from error
        try:
            data = json.loads(content)
            if data["format"] <= self._version:
                return self._parse(data)
        except (
            ValueError,
            TypeError,
            LookupError,
            AttributeError,
            OverflowError,
            RecursionError,
            GliderError,
        ):
            self._set_aside()
            return self._saved
        self._tell(_("{file} is from a newer Gliderworks and is left as it is.").format(file=self.path.name))
        raise _HandsOff

    def _set_aside(self) -> None:
        aside = unused(self.path.with_stem(self.path.stem + "-damaged"))
        try:
            self.path.replace(aside)
        except OSError as error:
            self._tell_unsaved(error)
            raise _HandsOff from error
        self._tell(_("{file} was damaged. It is kept as {aside}.").format(file=self.path.name, aside=aside))

    def _tell_unsaved(self, error: Exception) -> None:
        why = error.message if isinstance(error, GliderError) else cause(error)
        self._tell(_("{file} was not saved: {cause}").format(file=self.path.name, cause=why))

    def _tell(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self._notify(message)


class _HandsOff(Exception):
    """The file on disk must not be replaced."""
