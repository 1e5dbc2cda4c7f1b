"""Work that runs off the event loop."""

from collections.abc import Callable
from threading import Event, Thread
from typing import Generic, TypeVar

T = TypeVar("T")

Progress = Callable[[float], None]
"""Long work calls this now and then with the share done, 0 to 1. It may raise `Cancelled`."""


class Cancelled(Exception):
    """Raised inside long work, by its `Progress`, to stop it."""


def unwatched(done: float) -> None:
    """The `Progress` of work that nobody watches."""


class Job(Generic[T]):
    """A function running in its own thread. Poll `done`, then take `result()`."""

    def __init__(self, work: Callable[[Progress], T]) -> None:
        self.progress = 0.0
        self._cancelled = Event()
        self._values: list[T] = []
        self._error: BaseException | None = None
        self._thread = Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def done(self) -> bool:
        return not self._thread.is_alive()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        self._cancelled.set()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def result(self) -> T:
        """Wait for the work; return its value or raise what it raised."""
        self.wait()
        if self._error is not None:
            raise self._error
        return self._values[0]

    def _report(self, done: float) -> None:
        self.progress = done
        if self.cancelled:
            raise Cancelled

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self._values.append(work(self._report))
        except BaseException as error:
            self._error = error
