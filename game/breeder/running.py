"""A run in a thread of its own, at a pace that can be watched."""

import math
import time
from functools import partial
from threading import Event, Lock

from game.base.jobs import Job, Progress
from game.breeder.aims import FancyAim
from game.breeder.breeding import Breeding, after_meteor, next_round
from game.breeder.keeping import KeptRun
from game.breeder.picking import next_litter

PACES = (1, 4, 12, 40, math.inf)
"""Rounds a second."""


class Nursery:
    """Breeds while it is asked to. Its thread only replaces `breeding`, which can be read at any time."""

    def __init__(self, run: KeptRun, pace: float = PACES[3]) -> None:
        self.breeding, self.steering, self.paused = run
        self.pace = pace
        self.running = False
        self.earlier: list[KeptRun] = []
        """The litters that the player has picked from, to go back to."""
        self._orders: list[str] = []
        """Single rounds that have been asked for, the first of which may be in hand."""
        self._woken, self._lock = Event(), Lock()
        self._job: Job[None] | None = None
        self._at_work = False

    @property
    def kept(self) -> KeptRun:
        return KeptRun(self.breeding, self.steering, self.paused)

    @property
    def picks(self) -> bool:
        """Whether the player is the selector, and so asks for each round."""
        return isinstance(self.breeding.aim, FancyAim)

    def attend(self) -> None:
        """Get to work, unless the player has paused it. Even then there must be founders to show."""
        self.running = not (self.paused or self.picks or self.breeding.is_perfect)
        if self.running:
            self._wake()
        elif not self.breeding.living:
            self.step()

    def pause(self, paused: bool = True) -> None:
        self.paused = paused
        self.rest()
        self.attend()

    def rest(self) -> None:
        """At once: a round in hand is dropped, and will come out the same when it is done again."""
        with self._lock:
            self.running = self._at_work = False
            self._orders.clear()
            if self._job:
                self._job.cancel()
        self._woken.set()

    def step(self) -> None:
        self._order("round")

    def step_back(self) -> None:
        self.rest()
        self.breeding, self.steering, _paused = self.earlier.pop()

    def meteor(self) -> None:
        self._order("meteor")

    def check(self) -> None:
        """Raise whatever has gone wrong in the thread."""
        if (job := self._job) and job.done:
            self._job = None
            if not job.cancelled:
                job.result()

    def wait(self) -> None:
        """Until the single rounds that were asked for are done, and there is someone to show."""
        while self._job and not self._job.done and (self._orders or not self.breeding.living):
            self._job.wait(0.002)

    def _order(self, kind: str) -> None:
        with self._lock:
            if kind not in self._orders:  # A key that is held must not leave a queue behind it.
                self._orders.append(kind)
        self._wake()

    def _wake(self) -> None:
        with self._lock:
            self._woken.set()
            if not self._at_work:
                self._at_work, self._woken = True, Event()
                self._job = Job(partial(self._work, self._woken))

    def _work(self, woken: Event, progress: Progress) -> None:
        while True:
            began = time.monotonic()
            with self._lock:
                progress(0)  # Raises once this thread has been paused, so that it changes nothing more.
                woken.clear()
                order = self._orders[0] if self._orders else None
                if not (order or self.running):
                    self._at_work = False
                    return
            later = self._round(order, progress)
            with self._lock:
                progress(1)
                if self.picks and self.breeding.living:
                    self.earlier.append(self.kept)
                    self.steering = self.steering._replace(favourites=())
                self.breeding = later
                self.running &= not later.is_perfect
                del self._orders[: bool(order)]
            if self.running and not self._orders:
                woken.wait(began + 1 / self.pace - time.monotonic())

    def _round(self, order: str | None, progress: Progress) -> Breeding:
        if self.picks:
            return next_litter(self.breeding, self.steering)
        return (after_meteor if order == "meteor" else next_round)(self.breeding, self.steering, progress)
