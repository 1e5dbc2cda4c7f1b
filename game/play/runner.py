"""The worker thread that owns a running sandbox, so that the window never waits for the engine."""

from collections import deque
from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event, Thread
from time import perf_counter

from game.base.errors import GliderError
from game.base.jobs import Cancelled, Progress
from game.formats.document import Document
from game.life.engine import warm_up
from game.life.pattern import Pattern
from game.play.sandbox import Sandbox, Status
from game.play.timeline import Source

Command = Callable[[Sandbox, Progress], None]

FLAT_OUT = float("inf")
SPEEDS = (1, 2, 4, 8, 15, 30, 60, 120, 250, 1000, 5000, FLAT_OUT)
"""Generations a second."""
_FRAME = 1 / 60
_MOST_AT_ONCE = 100_000
_SETTLED_SPEED = 5000
"""A settled board would race through more generations than an undo could ever replay."""


class Runner:
    """Takes commands in order, runs the board between them, and publishes a `Status`."""

    def __init__(self, document: Document, source: Source | None = None) -> None:
        self.status: Status | None = None
        """None until the engine has loaded."""
        self.progress: float | None = None
        """How far a long command has got."""
        self.errors: deque[Exception] = deque()
        """For the main thread to raise or show."""
        self.speed: float = 15
        self.running = False
        self._commands: SimpleQueue[Command | Event | None] = SimpleQueue()
        self._sent = self._begun = self._cancel_up_to = self._last_seek = 0
        self._closed = False
        self._began_at = self._shown_at = 0.0
        self._thread = Thread(target=self._work, args=(document, source), daemon=True)
        self._thread.start()

    def send(self, command: Command) -> None:
        self._sent += 1
        self._commands.put(command)

    def seek(self, generation: int) -> None:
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

        self.send(go)

    def step(self, generations: int) -> None:
        self.run(False)
        self.send(lambda box, progress: box.timeline.seek(box.timeline.generation + generations, progress))

    def run(self, running: bool) -> None:
        if running != self.running:
            self.running = running
            self._commands.put(None)

    def cancel(self) -> None:
        """Stop the long commands sent so far, leaving the board where they have got to."""
        self._cancel_up_to = self._sent

    def wait(self, seconds: float | None = None) -> bool:
        """Block until everything sent is done and published."""
        done = Event()
        self._commands.put(done)
        return not self._thread.is_alive() or done.wait(seconds)

    def close(self) -> None:
        """Finish the edits already sent, and stop."""
        self.running = False
        self.cancel()
        self.wait(2)
        self._closed = True
        self._commands.put(None)

    def _work(self, document: Document, source: Source | None) -> None:
        try:
            warm_up(document.world)
            sandbox = self._first_sandbox(document, source)
            self.status = sandbox.status()
            self._loop(sandbox)
        except Exception as error:
            self.errors.append(error)

    def _loop(self, sandbox: Sandbox) -> None:
        owed, clock = 0.0, perf_counter()
        while not self._closed:
            settled = self.status and (self.status.notice or not self.status.snapshot.population)
            speed, was_running = min(self.speed, _SETTLED_SPEED) if settled else self.speed, self.running
            due = (
                0.0 if speed == FLAT_OUT else max(0.0, (1 - owed) / speed, _FRAME - (perf_counter() - clock))
            )
            self._obey(sandbox, min(due, 0.05) if was_running else None)
            passed, clock = max(1e-9, perf_counter() - clock), perf_counter()
            # A board that cannot keep up runs slower; it does not build up a debt.
            owed = min(owed + passed * speed, speed / 10 + 1, _MOST_AT_ONCE) if was_running else 1.0
            if self.running and owed >= 1:
                owed -= self._advance(sandbox, int(owed))

    def _first_sandbox(self, document: Document, source: Source | None) -> Sandbox:
        try:
            return Sandbox(document.world, document.pattern, document.generation, source)
        except GliderError as error:
            self.errors.append(error)
            return Sandbox(document.world, Pattern())

    def _obey(self, sandbox: Sandbox, patience: float | None) -> None:
        try:
            waiting = [self._commands.get(timeout=patience)]
        except Empty:
            return
        while not self._commands.empty():
            waiting.append(self._commands.get())
        commands = [item for item in waiting if callable(item)]
        for command in commands:
            self._begun += 1
            self._began_at = self._shown_at = perf_counter()
            self._guarded(partial(command, sandbox, partial(self._report, sandbox)))
            self.progress = None
        if commands:
            self._publish(sandbox)
        for item in waiting:
            if isinstance(item, Event):
                item.set()

    def _advance(self, sandbox: Sandbox, most: int) -> int:
        timeline, deadline = sandbox.timeline, perf_counter() + _FRAME
        start = timeline.generation

        def work() -> None:
            while timeline.generation < start + most and perf_counter() < deadline and self._commands.empty():
                timeline.advance(start + most - timeline.generation)

        self._guarded(work)
        self._publish(sandbox)
        return timeline.generation - start

    def _publish(self, sandbox: Sandbox) -> None:
        def work() -> None:
            world = sandbox.timeline.board.world
            if self.status is not None and self.status.snapshot.world != world:
                warm_up(world)  # Else the painter's first read would compile on the main thread.
            self.status = sandbox.status()

        self._guarded(work)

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
            self._publish(sandbox)
            self.progress, self._shown_at = done, perf_counter()
