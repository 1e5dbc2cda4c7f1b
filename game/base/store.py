"""The player's small JSON files: versioned, atomic, and shared safely between running copies."""

import atexit
import json
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from filelock import BaseFileLock, FileLock, Timeout

from game.base.errors import GliderError
from game.base.files import cause, make_folder, read_bytes, unused, write_file
from game.base.i18n import _

T = TypeVar("T")
Json = dict[str, Any]

_SIZE_LIMIT = 512 << 20
_LOCK_SECONDS = 2
_LAST_LOCK_SECONDS = 15
_QUIET_TRIES = 2

_behind: "set[Store[Any]]" = set()
"""The stores with changes that are not on disk. Being here keeps them alive until they are."""


class Store(Generic[T]):
    """One file holding one value. Trouble with it never stops play: it is told through `notify`.

    A damaged file is set aside under another name. One from a newer version, or one that cannot
    be read, is left alone. While the file cannot be read or written the value lives on in memory,
    and `retry_stores` tries again.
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
        self._saved, self._busy_tries = empty, 0
        self.refresh()

    def refresh(self) -> None:
        """Take in what another copy of the game has saved, unless that would drop unsaved changes."""
        if self.value is self._saved:
            with suppress(_HandsOff), ExitStack() as held:
                # On Windows an open file cannot be replaced, so a reader waits its turn too.
                with suppress(OSError):
                    if self.path.exists():
                        held.enter_context(self._lock(_LOCK_SECONDS))
                self.value = self._saved = self._read()

    def _lock(self, seconds: float) -> BaseFileLock:
        return FileLock(self.path.with_suffix(".lock"), timeout=seconds)

    def update(self, change: Callable[[T], T]) -> bool:
        """Apply a change to what is on disk now, so that another copy's changes stay. True if saved."""
        self.value = change(self.value)
        self._unsaved.append(change)
        _behind.add(self)  # First, since a signal may end the program in the middle of the write.
        return self._flush()

    def attempt(self, change: Callable[[T], T]) -> bool:
        """Like `update`, but a change that is not saved is dropped: the caller will try again."""
        self._unsaved = [change]
        try:
            return self._flush()
        finally:
            self._unsaved = []

    def _flush(self, is_last_try: bool = False) -> bool:
        try:
            make_folder(self.path.parent)
            with self._lock(_LAST_LOCK_SECONDS if is_last_try else _LOCK_SECONDS):
                merged = self._read()
                for pending in self._unsaved:
                    merged = pending(merged)
                self._write(merged)
        except _FromNewerVersion:
            saved = False
        except _HandsOff:
            return False
        except Timeout:  # Another copy is at work on the file. The retry will do, and quitting asks.
            return False
        except (OSError, GliderError) as error:
            # Another program may just have the file open. That is no news unless it lasts.
            is_busy = isinstance(error.__cause__ or error, PermissionError)
            self._busy_tries += is_busy
            if not is_busy or self._busy_tries > _QUIET_TRIES:
                self._tell_unsaved(error)
            return False
        else:
            saved, self._busy_tries = True, 0
            self._told.clear()
        self._unsaved.clear()
        _behind.discard(self)
        return saved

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
        raise _FromNewerVersion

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


def retry_stores() -> list[Path]:
    """Try again to save the changes that could not be; gives the files that are still behind."""
    for store in list(_behind):
        store._flush()
    return sorted({store.path for store in _behind})


@atexit.register
def _try_a_last_time() -> None:
    """No window is left to freeze, so another copy is given longer to finish with the file."""
    for store in list(_behind):
        store._flush(is_last_try=True)


class _HandsOff(Exception):
    """The file on disk must not be replaced for now."""


class _FromNewerVersion(_HandsOff):
    """The file on disk must never be replaced, so there is no use in trying again."""
