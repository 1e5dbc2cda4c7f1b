"""The worker thread that owns a running sandbox, so that the window waits for the engine only to close."""

from collections import deque
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from time import perf_counter
from typing import Any, TypeVar

from game.base.errors import GliderError
from game.base.jobs import Cancelled, Progress
from game.formats.document import Document
from game.life.engine import warm_up
from game.life.pattern import Pattern
from game.play.sandbox import Sandbox, SandboxStatus
from game.play.timeline import Provenance

T = TypeVar("T")
Command = Callable[[Sandbox, Progress], T]

FLAT_OUT = float("inf")
SPEEDS = (1, 2, 4, 8, 15, 30, 60, 120, 250, 1000, 5000, FLAT_OUT)
"""Generations a second."""
LEAPS = range(17, 801)
"""Past flat out, a frame takes 2 to such a power of generations. The camera frames little more."""
_FRAME = 1 / 60
_FLAT_OUT_STEP = 1 << LEAPS[0] - 1
_DOUBLING_SECONDS = 0.2
_SETTLED_SPEED = 5000
"""Flat out, a settled board would keep a core busy for nothing."""


class Runner:
    """Takes commands in order, runs the board between them, and publishes a `SandboxStatus`.

    A command's future is done once `status` shows its effect. It holds the command's result or error,
    or `Cancelled` if the command was cut short or the thread ended first. A move in time just ends early.
    """

    def __init__(self, document: Document, source: Provenance | None = None) -> None:
        self.status: SandboxStatus | None = None
        """None until the engine has loaded."""
        self.progress: float | None = None
        """How far a long command has got."""
        self.errors: deque[Exception] = deque()
        """What went wrong in loading, running or seeking, for the main thread to raise or show."""
        self.speed: float = 15
        self.leap = 0
        """One of `LEAPS`, which then sets the speed, or 0."""
        self.doubling = False
        """Whether the leap grows by itself, for as long as the engine keeps up."""
        self.running = False
        self._commands: SimpleQueue[tuple[Command[Any], Future[Any]] | None] = SimpleQueue()
        self._latest: list[Future[Any]] = []
        self._lookers: list[Future[None]] = []
        self._unpublished: list[tuple[Future[Any], Any, Exception | None]] = []
        self._sending = Lock()
        self._sent = self._begun = self._cancel_up_to = self._last_seek = 0
        self._closed = False
        self._began_at = self._shown_at = self._doubled_at = 0.0
        self._thread = Thread(target=self._work, args=(document, source), daemon=True)
        self._thread.start()

    @property
    def still(self) -> bool:
        """Whether `status` will stay as it is until the next command."""
        return not self.running and all(future.done() for future in self._latest)

    def send(self, command: Command[T]) -> Future[T]:
        future = Future[T]()
        with self._sending:
            if self._closed:
                future.set_exception(Cancelled())
            else:
                self._sent += 1
                self._latest = self._latest if command is _nothing else [future]
                self._commands.put((command, future))
        return future

    def look(self) -> Future[None]:
        """Done when `status` has the edits sent so far or, during a long jump, at the jump's next report."""
        future = self.send(_nothing)
        self._lookers = [*(looker for looker in self._lookers if not looker.done()), future]
        return future

    def halt(self) -> Future[None]:
        """Pause, and stop any jump where it has got to."""
        self.run(False)
        self.cancel()
        return self.send(_nothing)

    def seek(self, generation: int) -> Future[None]:
        """Go to a generation, giving up an earlier `seek` that has not arrived yet."""
        self.run(False)
        ticket = self._last_seek = self._sent + 1

        def go(sandbox: Sandbox, progress: Progress) -> None:
            def wanted(done: float) -> None:
                progress(done)
                if self._last_seek != ticket:
                    raise Cancelled

            wanted(0)
            sandbox.timeline.seek(generation, wanted)

        return self._move(go)

    def step(self, generations: int) -> Future[None]:
        self.run(False)
        return self._move(
            lambda box, progress: box.timeline.seek(box.timeline.generation + generations, progress)
        )

    def _move(self, command: Command[None]) -> Future[None]:
        """Moving in time fails as running does: into `errors`, since the clock's buttons await nothing."""
        return self.send(lambda sandbox, progress: self._guarded(partial(command, sandbox, progress)))

    def run(self, running: bool) -> None:
        if running != self.running:
            self.running = running
            self._commands.put(None)

    def cancel(self) -> None:
        """Stop the long commands sent so far, leaving the board where they have got to."""
        self._cancel_up_to = self._sent

    def wait(self) -> None:
        """Block until the engine has loaded and everything sent is done. Not for the window's use."""
        futures.wait([self.send(_nothing)])

    def close(self) -> None:
        """Finish the edits already sent, and stop."""
        self.running = False
        self.cancel()
        futures.wait(self._latest)
        self._closed = True
        self._commands.put(None)

    def _work(self, document: Document, source: Provenance | None) -> None:
        try:
            warm_up(document.world)
            sandbox = self._first_sandbox(document, source)
            self.status = sandbox.status()
            self._loop(sandbox)
        except Exception as error:
            self.errors.append(error)
        finally:
            self._release_waiters()

    def _release_waiters(self) -> None:
        with self._sending:
            self._closed, self.running, self.progress = True, False, None
        self._unpublished += [(future, None, Cancelled()) for _command, future in self._waiting(0)]
        self._resolve()

    def _loop(self, sandbox: Sandbox) -> None:
        owed, clock, left = 0.0, perf_counter(), 0
        while not self._closed:
            settled = self.status and (self.status.notice or not self.status.snapshot.population)
            speed = min(self.speed, _SETTLED_SPEED) if settled and not self.leap else self.speed
            was_running, due = self.running, max(0.0, (1 - owed) / speed, _FRAME - (perf_counter() - clock))
            self._obey(sandbox, min(due, 0.05) if was_running else 0 if sandbox.seeks_previous else None)
            passed, clock = max(1e-9, perf_counter() - clock), perf_counter()
            # A board that cannot keep up runs slower; it does not build up a debt.
            owed = min(owed + passed * speed, speed / 10 + 1, _FLAT_OUT_STEP) if was_running else 1.0
            if not (self.running and self.leap):
                left = 0
            if self.running and self.leap:
                left = self._leap_on(sandbox, left)
            elif self.running and owed >= 1:
                owed -= self._advance(sandbox, int(owed))
            elif sandbox.seeks_previous:
                self._publish(sandbox)

    def _leap_on(self, sandbox: Sandbox, left: int) -> int:
        """Go on with a leap, of which so much is left, or else begin the next. Returns what is left then."""
        length = 1 << self.leap
        left = left % length or length
        left -= self._advance(sandbox, left)
        if self.doubling and not left and perf_counter() - self._doubled_at > _DOUBLING_SECONDS:
            self.leap, self._doubled_at = min(self.leap + 1, LEAPS[-1]), perf_counter()
        return left

    def _first_sandbox(self, document: Document, source: Provenance | None) -> Sandbox:
        try:
            return Sandbox(document.world, document.pattern, document.generation, source)
        except GliderError as error:
            self.errors.append(error)
            return Sandbox(document.world, Pattern())

    def _waiting(self, patience: float | None) -> list[tuple[Command[Any], Future[Any]]]:
        """Empty the queue, waiting so long for its first item."""
        items = []
        with suppress(Empty):
            items.append(self._commands.get(timeout=patience))
            while True:
                items.append(self._commands.get_nowait())
        return [item for item in items if item]

    def _obey(self, sandbox: Sandbox, patience: float | None) -> None:
        commands = self._waiting(patience)
        for command, future in commands:
            self._begun += 1
            self._began_at = self._shown_at = perf_counter()
            try:
                result = command(sandbox, partial(self._report, sandbox))
            except Exception as error:
                self.running &= isinstance(error, Cancelled)
                self._unpublished.append((future, None, error))
            else:
                self._unpublished.append((future, result, None))
            self.progress = None
        if commands:
            self._publish(sandbox)

    def _resolve(self) -> None:
        finished, self._unpublished = self._unpublished, []
        for future, result, error in finished:
            if future.done():  # A look that a jump has answered.
                continue
            if error:
                future.set_exception(error)
            else:
                future.set_result(result)

    def _advance(self, sandbox: Sandbox, most: int) -> int:
        timeline, deadline = sandbox.timeline, perf_counter() + _FRAME
        start = timeline.generation

        def work() -> None:
            while timeline.generation < start + most and perf_counter() < deadline and self._commands.empty():
                timeline.advance(start + most - timeline.generation, smooth=not self.leap)

        self._guarded(work)
        if timeline.generation > start or not self.running:
            self._publish(sandbox)
        return timeline.generation - start

    def _publish(self, sandbox: Sandbox) -> None:
        def work() -> None:
            world = sandbox.timeline.board.world
            if self.status is not None and self.status.snapshot.world != world:
                warm_up(world)  # Else the painter's first read would compile on the main thread.
            self.status = sandbox.status()

        self._guarded(work)
        self._resolve()

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Cancelled:
            pass
        except GliderError as error:
            self.running = False
            self.errors.append(error)

    def _report(self, sandbox: Sandbox, done: float) -> None:
        if self._begun <= self._cancel_up_to and perf_counter() - self._began_at > 0.1:
            raise Cancelled
        if perf_counter() - self._shown_at > 0.25:
            self._unpublished += [(looker, None, None) for looker in self._lookers]
            self._publish(sandbox)
            self.progress, self._shown_at = done, perf_counter()


def _nothing(sandbox: Sandbox, progress: Progress) -> None:
    """A command that only marks its place in the queue."""
