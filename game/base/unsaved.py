"""Work that has no file of its own yet, kept on disk so that the next start can offer it back.

Each running copy of the game writes to `unsaved/RUN-N.json` and holds a lock on `unsaved/RUN.lock`.
The system frees the lock however the copy ends, which tells abandoned work from work in hand.
"""

import json
import secrets
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock

from game.base.errors import GliderError
from game.base.files import cause, make_folder, read_bytes, write_file
from game.base.i18n import _
from game.base.jobs import Job
from game.base.paths import home
from game.base.store import Json

FORMAT = 1
_SIZE_LIMIT = 512 << 20


class UnsavedWork(NamedTuple):
    """What a screen would lose if the game ended now."""

    kind: str
    """Which screen can take it up again."""
    title: str
    edition: object
    """Equal for as long as the work is unchanged."""
    values: Callable[[], Json]
    """Called in another thread, so it reads only what does not change."""


class AbandonedWork(NamedTuple):
    """Work that an earlier run left behind."""

    path: Path
    kind: str
    title: str
    values: Json


class WorkKeeper:
    """One run's unsaved work on disk. A write that fails is tried again at the next `keep`."""

    def __init__(self) -> None:
        self.problems: deque[str] = deque()
        """What the player should be warned of."""
        self._run = secrets.token_hex(6)
        self._lock: BaseFileLock | None = None
        self._kept: dict[Hashable, tuple[Path, object]] = {}
        self._count = 0
        self._job: Job[None] | None = None
        self.failing = False

    def keep(self, works: Mapping[Hashable, UnsavedWork]) -> None:
        """Make the disk hold these and no others, in a thread. While one is at it, this does nothing."""
        if (works or self._kept) and (self._job is None or self._job.done):
            self._job = Job(lambda _progress: self._write_all(works))

    def wait(self) -> None:
        job, self._job = self._job, None
        if job:
            job.result()

    def abandon(self, works: Mapping[Hashable, UnsavedWork | None]) -> None:
        """Write these now, and leave them for the next start. For None, the last copy stays as it is."""
        self.wait()
        self.failing = False  # This is the last chance, so a failure is told even if it has been before.
        self._write_all(works)
        if self._lock:
            self._lock.release()
        self._run, self._lock, self._kept = secrets.token_hex(6), None, {}

    def _write_all(self, works: Mapping[Hashable, UnsavedWork | None]) -> None:
        failures = []
        for key, work in works.items():
            if work is None:
                continue
            try:
                self._write(key, work)
            except Exception as error:  # Whatever is wrong with one piece of work, the rest are kept.
                why = error.message if isinstance(error, GliderError) else cause(error)
                failures.append(
                    _("{work} could not be kept on disk: {cause}").format(work=work.title, cause=why)
                )
        for key in self._kept.keys() - works.keys():
            with suppress(OSError):
                self._kept[key][0].unlink(missing_ok=True)
                del self._kept[key]
        self.problems.extend(() if self.failing else failures)
        self.failing = bool(failures)

    def _write(self, key: Hashable, work: UnsavedWork) -> None:
        if key in self._kept and self._kept[key][1] == work.edition:
            return
        folder = make_folder(_folder())
        if self._lock is None:
            lock = FileLock(folder / f"{self._run}.lock", thread_local=False)
            lock.acquire(timeout=0)
            self._lock = lock
        self._count += 1
        path = self._kept[key][0] if key in self._kept else folder / f"{self._run}-{self._count}.json"
        write_file(
            path, json.dumps({"format": FORMAT, "kind": work.kind, "title": work.title, **work.values()})
        )
        self._kept[key] = path, work.edition


def abandoned_work() -> list[AbandonedWork]:
    """What runs that have ended left behind, oldest first. A file that cannot be read is left alone."""
    found = []
    with suppress(OSError):
        for lock in _folder().glob("*.lock"):
            with suppress(OSError):
                with FileLock(lock, timeout=0):
                    pass
                lock.unlink(missing_ok=True)
        for path in sorted(_folder().glob("*-*.json"), key=lambda path: path.stat().st_mtime_ns):
            with suppress(GliderError, ValueError, LookupError, TypeError, RecursionError):
                if not path.with_name(path.name.partition("-")[0] + ".lock").exists():
                    values = json.loads(read_bytes(path, _SIZE_LIMIT))
                    if values["format"] <= FORMAT:
                        found.append(AbandonedWork(path, str(values["kind"]), str(values["title"]), values))
    return found


def _folder() -> Path:
    return home() / "unsaved"
