"""A run that can be rewound: a start, edits by generation, and checkpoints to replay from."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from time import perf_counter

from game.base.errors import GliderError
from game.base.jobs import Progress, unwatched
from game.formats.document import Document
from game.life.board import Board, OutOfRoom, Snapshot
from game.life.engine import revived
from game.life.running.stepper import stepper_of
from game.play.edits import Edit, apply

CHECKPOINT_BYTES = 64 << 20
MOST_CHECKPOINTS = 200
_CHECKPOINT_SECONDS = 0.04
_RUN_UP = 64
"""A long way back ends with a checkpoint this far before its goal, since one step back leads to more."""


@dataclass(eq=False)
class Provenance:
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
    source: Provenance = field(default_factory=Provenance)
    began_edited: bool = False
    """Whether the origin has edits in it, made before a change of world."""

    @property
    def edited(self) -> bool:
        return self.began_edited or bool(self.edits)

    def agrees_until(self, other: Script) -> int | float:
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


@dataclass(frozen=True, eq=False)
class Bookmark:
    """A timeline put aside, to go on from without running anything again."""

    script: Script
    generation: int
    end: int
    snapshot: Snapshot
    checkpoints: dict[int, Snapshot]

    @property
    def snapshots(self) -> list[Snapshot]:
        return [self.snapshot, *self.checkpoints.values()]


class Timeline:
    """A board that can go to any generation of its script, in bounded memory."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.end = script.first
        """The furthest generation reached."""
        self._checkpoints: dict[int, Snapshot] = {}  # Each from before its generation's edits.
        self._previous: Timeline | None = None
        self._unsaved_seconds = 0.0
        self._go_on_from(script.origin, script.first, None)
        self._replay_edits()

    @property
    def checkpoint_bytes(self) -> int:
        return sum(snapshot.nbytes for snapshot in self._checkpoints.values())

    def edit(self, edit: Edit) -> None:
        """Change the present, which drops the future."""
        script, now = self.script, self.generation
        if self._unsaved_seconds > _CHECKPOINT_SECONDS / 4 and not script.at(now):
            self._keep_checkpoint()  # Undoing the edit will start from here.
        try:
            apply(edit, self.board)
        except GliderError:
            self._restore(now)
            self.seek(now)
            raise
        self.script = replace(script, edits=(*script.edits[: script.until(now)], (now, edit)))
        self._forget_after(now)
        self._stepper = stepper_of(self.board)

    def rewrite(self, script: Script, generation: int, progress: Progress = unwatched) -> None:
        """Follow another script, keeping the checkpoints that it shares with this one."""
        shared, self.script = int(min(script.agrees_until(self.script), self.end)), script
        self._forget_after(shared)
        self._restore(generation)
        self.seek(generation, progress)

    def bookmark(self) -> Bookmark:
        checkpoints = _thinned(self._checkpoints, self, MOST_CHECKPOINTS, CHECKPOINT_BYTES // 8)
        return Bookmark(self.script, self.generation, self.end, self.board.snapshot(), checkpoints)

    def resume(self, mark: Bookmark) -> None:
        self.script, self.end, self._checkpoints = mark.script, mark.end, dict(mark.checkpoints)
        self._go_on_from(mark.snapshot, mark.generation, self.board)

    def seek(self, generation: int, progress: Progress = unwatched) -> None:
        """Go to a generation. If `progress` cancels, the board stays at one on the way."""
        goal = max(generation, self.script.first)
        is_near = 0 < self.generation - goal <= _RUN_UP
        if goal < self.generation or self._checkpoint_for(goal) > self.generation:
            self._restore(goal)
        start, share = self.generation, 0.0
        for stop in (goal - _RUN_UP, goal) if is_near and goal - start > _RUN_UP**2 else (goal,):
            while self.generation < stop:
                progress(
                    share := max(share, (self.generation + self._stepper.underway - start) / (goal - start))
                )
                self.advance(stop - self.generation)
            if stop < goal and not self.script.at(stop):
                self._keep_checkpoint()

    def previous(self, progress: Progress = unwatched) -> Snapshot:
        """The board a generation ago, leaving this timeline as it is. If cancelled, ask again to go on."""
        other = self._previous = self._previous or Timeline(Script(self.script.origin, self.script.first))
        if other.script is not self.script:
            other.script, other.generation = self.script, self.generation
        other.end, other._checkpoints = self.end, dict(self._checkpoints)
        other.seek(self.generation - 1, progress)
        return other.board.snapshot()

    def advance(self, most: int, smooth: bool = False) -> None:
        """Run for one moment, and for at most so many generations. `smooth` is as for a `Stepper`."""
        coming = self.script.edits[self.script.until(self.generation) :][:1]
        most, began = min([most, *(when - self.generation for when, _edit in coming)]), perf_counter()
        try:
            done = self._stepper.work(most, smooth)
        except OutOfRoom as error:
            self.generation += error.done
            self.end = max(self.end, self.generation)
            raise
        self._unsaved_seconds += perf_counter() - began
        if done:
            self.generation += done
            self.end = max(self.end, self.generation)
            if self._unsaved_seconds > _CHECKPOINT_SECONDS:
                self._keep_checkpoint()
            self._replay_edits()

    def _checkpoint_for(self, generation: int) -> int:
        return max((when for when in self._checkpoints if when <= generation), default=self.script.first)

    def _restore(self, generation: int) -> None:
        when = self._checkpoint_for(generation)
        self._go_on_from(self._checkpoints.get(when, self.script.origin), when, self.board)
        self._replay_edits()

    def _go_on_from(self, snapshot: Snapshot, generation: int, spent: Board | None) -> None:
        self.board: Board = revived(snapshot, spent)
        self.generation: int = generation
        self._stepper, self._unsaved_seconds = stepper_of(self.board), 0.0

    def _replay_edits(self) -> None:
        for edit in self.script.at(self.generation):
            apply(edit, self.board)
            self._stepper = stepper_of(self.board)

    def _forget_after(self, generation: int) -> None:
        self._checkpoints = {when: kept for when, kept in self._checkpoints.items() if when <= generation}
        self.end = max(generation, self.script.first)

    def _keep_checkpoint(self) -> None:
        self._unsaved_seconds = 0.0
        # Room is made first, so that a huge board never holds two checkpoints where one fits.
        largest = max((kept.nbytes for kept in self._checkpoints.values()), default=0)
        self._checkpoints = _thinned(
            self._checkpoints, self, MOST_CHECKPOINTS - 1, CHECKPOINT_BYTES - largest
        )
        self._checkpoints[self.generation] = self.board.snapshot()
        self._checkpoints = _thinned(self._checkpoints, self, MOST_CHECKPOINTS, CHECKPOINT_BYTES)


def _thinned(checkpoints: dict[int, Snapshot], run: Timeline, count: int, size: int) -> dict[int, Snapshot]:
    """Those to go first are the ones whose loss leaves the smallest gap for its distance from the present."""

    def missed(times: tuple[int, int, int]) -> float:
        return math.log(times[2] - times[0] + 1) - math.log(abs(times[1] - run.generation) + 1) / 2

    kept = dict(checkpoints)
    while len(kept) > count or sum(snapshot.nbytes for snapshot in kept.values()) > size:
        times = [run.script.first, *sorted(kept), run.end]
        del kept[min(zip(times, times[1:], times[2:], strict=False), key=missed)[1]]
    return kept
