"""A run that can be rewound: a start, edits by generation, and checkpoints to replay from."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from time import perf_counter

from game.base.jobs import Progress, unwatched
from game.formats.document import Document
from game.life.board import OutOfRoom, Snapshot
from game.play.edits import Edit, apply

CHECKPOINT_BYTES = 64 << 20
MOST_CHECKPOINTS = 200
_CHECKPOINT_SECONDS = 0.04
_SLICE_SECONDS = 0.008


@dataclass(eq=False)
class Source:
    """Where a run's cells came from: the credits to save with them, and their file."""

    credits: Document = field(default_factory=Document)
    path: Path | None = None
    random: bool = False


@dataclass(frozen=True, eq=False)
class Script:
    """All that decides a run. The board at a generation includes the edits made in it."""

    origin: Snapshot
    first: int = 0
    edits: tuple[tuple[int, Edit], ...] = ()
    source: Source = field(default_factory=Source)

    def agrees_until(self, other: Script) -> float:
        """The first generation whose edits differ from another script's; -1 for another run."""
        if self.origin is not other.origin:
            return -1
        pairs = zip_longest(self.edits, other.edits, fillvalue=(math.inf, None))
        return next((min(ours[0], theirs[0]) for ours, theirs in pairs if ours is not theirs), math.inf)

    def until(self, generation: int) -> int:
        """How many edits were made up to and in this generation."""
        return bisect_right(self.edits, generation, key=lambda entry: entry[0])

    def at(self, generation: int) -> list[Edit]:
        start = bisect_left(self.edits, generation, key=lambda entry: entry[0])
        return [edit for _generation, edit in self.edits[start : self.until(generation)]]


class Timeline:
    """A board that can go to any generation of its script, in bounded memory."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.end = script.first
        """The furthest generation reached."""
        self._checkpoints: dict[int, Snapshot] = {}  # Each from before its generation's edits.
        self._stride = 1
        self._unsaved_seconds = 0.0
        self._restore(script.first)

    @property
    def checkpoint_bytes(self) -> int:
        return sum(snapshot.nbytes for snapshot in self._checkpoints.values())

    def edit(self, edit: Edit) -> None:
        """Change the present, which drops the future."""
        script, now = self.script, self.generation
        try:
            apply(edit, self.board)
        except OutOfRoom:
            self._restore(now)
            self.seek(now)
            raise
        self.script = replace(script, edits=(*script.edits[: script.until(now)], (now, edit)))
        self._forget_after(now)
        self._stride = 1

    def rewrite(self, script: Script, generation: int, progress: Progress = unwatched) -> None:
        """Follow another script, keeping the checkpoints that it shares with this one."""
        shared, self.script = int(min(script.agrees_until(self.script), self.end)), script
        self._forget_after(shared)
        self._restore(generation)
        self.seek(generation, progress)

    def seek(self, generation: int, progress: Progress = unwatched) -> None:
        """Go to a generation. If `progress` cancels, the board stays at one on the way."""
        goal = max(generation, self.script.first)
        if goal < self.generation or self._checkpoint_for(goal) > self.generation:
            self._restore(goal)
        start = self.generation
        while self.generation < goal:
            progress((self.generation - start) / (goal - start))
            self.advance(goal - self.generation)

    def peek(self, generation: int) -> Snapshot:
        """The board at another generation, leaving this timeline as it is."""
        other = copy(self)
        other._checkpoints = dict(self._checkpoints)
        other._restore(generation)
        other.seek(generation)
        return other.board.snapshot()

    def advance(self, most: int) -> None:
        """Run for one short slice of time, and for at most so many generations."""
        coming = self.script.edits[self.script.until(self.generation) :][:1]
        count = min(most, self._stride, *(when - self.generation for when, _edit in coming))
        began = perf_counter()
        try:
            self.board.step(count)
        except OutOfRoom as error:
            self.generation += error.done
            self.end = max(self.end, self.generation)
            raise
        spent = perf_counter() - began
        self._stride = max(1, min(2 * self._stride, int(count * _SLICE_SECONDS / max(spent, 1e-7)), 1 << 24))
        self.generation += count
        self.end = max(self.end, self.generation)
        self._unsaved_seconds += spent
        if self._unsaved_seconds > _CHECKPOINT_SECONDS:
            self._keep_checkpoint()
        self._replay_edits()

    def _checkpoint_for(self, generation: int) -> int:
        return max((when for when in self._checkpoints if when <= generation), default=self.script.first)

    def _restore(self, generation: int) -> None:
        self.generation = self._checkpoint_for(generation)
        self.board = self._checkpoints.get(self.generation, self.script.origin).thaw()
        self._stride, self._unsaved_seconds = 1, 0.0
        self._replay_edits()

    def _replay_edits(self) -> None:
        for edit in self.script.at(self.generation):
            apply(edit, self.board)
            self._stride = 1  # A sleeping board takes huge strides, and this may wake it.

    def _forget_after(self, generation: int) -> None:
        self._checkpoints = {when: kept for when, kept in self._checkpoints.items() if when <= generation}
        self.end = max(generation, self.script.first)

    def _keep_checkpoint(self) -> None:
        self._unsaved_seconds = 0.0
        # Room is made first, so that a huge board never holds two checkpoints where one fits.
        self._thin(
            MOST_CHECKPOINTS - 1,
            CHECKPOINT_BYTES - max((kept.nbytes for kept in self._checkpoints.values()), default=0),
        )
        self._checkpoints[self.generation] = self.board.snapshot()
        self._thin(MOST_CHECKPOINTS, CHECKPOINT_BYTES)

    def _thin(self, count: int, size: int) -> None:
        while len(self._checkpoints) > count or self.checkpoint_bytes > size:
            del self._checkpoints[self._least_missed()]

    def _least_missed(self) -> int:
        """The checkpoint whose loss leaves the smallest gap for its distance from the present."""
        times = [self.script.first, *sorted(self._checkpoints), self.end]
        gaps = zip(times, times[1:], times[2:], strict=False)
        return min(gaps, key=lambda t: (t[2] - t[0]) / (abs(t[1] - self.generation) + 1) ** 0.5)[1]
