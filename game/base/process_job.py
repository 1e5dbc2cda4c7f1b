"""A search in a process of its own, which is the only way to stop a SAT solver at once."""

from __future__ import annotations

import multiprocessing
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, Generic, TypeVar

from game.base.errors import GliderError
from game.base.files import cause
from game.base.i18n import _
from game.base.jobs import Cancelled, Job, Progress

T = TypeVar("T")

_POLL_SECONDS = 0.02


class ProcessJob(Generic[T]):
    """Runs `work(*args, tell)`, which passes each better result to `tell` and returns the last.

    Nothing here blocks but `result`. Poll `done`; `best` and `progress` can be read at any time.
    """

    def __init__(self, work: Callable[..., T], args: tuple[Any, ...], first: T, seconds: float) -> None:
        self.best = first
        """The latest result: what stands if the work is cancelled or runs out of time."""
        self._work, self._args, self._seconds = work, args, seconds
        self._job = Job(self._supervise)

    @property
    def done(self) -> bool:
        return self._job.done

    @property
    def progress(self) -> float:
        """The share of the time limit that has gone."""
        return self._job.progress

    def cancel(self) -> None:
        self._job.cancel()

    def wait(self, seconds: float | None = None) -> None:
        self._job.wait(seconds)

    def result(self) -> T:
        """Wait for the end and give the best result, or raise the work's `GliderError`."""
        with suppress(Cancelled):
            self._job.result()
        return self.best

    def _supervise(self, progress: Progress) -> None:
        began, context = time.monotonic(), multiprocessing.get_context("spawn")
        try:
            inbox, outbox = context.Pipe(duplex=False)
            process = context.Process(target=_serve, args=(self._work, self._args, outbox), daemon=True)
            with outbox:
                process.start()
        except OSError as error:
            raise GliderError(_("cannot start the search: {cause}").format(cause=cause(error))) from error
        try:
            while (spent := time.monotonic() - began) < self._seconds:
                progress(spent / self._seconds)
                if inbox.poll(_POLL_SECONDS) and self._receive(*inbox.recv()):
                    return
        except (EOFError, OSError) as error:
            raise GliderError(_("the search stopped unexpectedly; it may have run out of memory")) from error
        finally:
            process.kill()
            process.join()
            inbox.close()

    def _receive(self, value: T | Exception, last: bool) -> bool:
        if isinstance(value, GliderError):
            # The other process speaks English.
            raise GliderError(_(value.message), value.file, value.line)
        if isinstance(value, Exception):
            raise GliderError(_("the search failed: {cause}").format(cause=value)) from value
        self.best = value
        return last


def _serve(work: Callable[..., object], args: tuple[Any, ...], outbox: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to answer.
    Thread(target=_die_with_parent, daemon=True).start()
    with suppress(OSError):
        try:
            outbox.send((work(*args, lambda value: outbox.send((value, False))), True))
        except Exception as error:
            outbox.send((error if isinstance(error, GliderError) else RuntimeError(repr(error)), True))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def untold(result: object) -> None:
    """The `tell` of work that nobody watches."""
