"""From the generations that a sandbox showed, stutter and all, to the pace that was meant."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from game.play.edits import Edit
from game.studio.takes.keyframes import speeds


class BoardChange(NamedTuple):
    """A moment of a take at which the generation, the cells or the speed changed."""

    time: float
    generation: int
    speed: float = 0.0
    """Generations a second from then on."""
    edit: Edit | None = None


class Pacing:
    """A take's changes, less those that a steady speed implies.

    A run takes as long as its speed says, however the window kept up, and all that follows it moves to suit.
    Stepping and scrubbing by hand keep their own timing.
    """

    def __init__(self, changes: Sequence[BoardChange]) -> None:
        self.kept: list[BoardChange] = []
        self._anchors = [(0.0, 0.0)]
        """Moments of the take, each with its moment in the demo."""
        for speed, pairs in groupby(pairwise(changes), lambda pair: _running_speed(*pair)):
            befores, afters = zip(*pairs, strict=True)
            (self._add_run if speed else self._add_steps)([*befores, afters[-1]])
        last = changes[-1]
        speed = self.kept[-1].speed if last.speed else 0.0
        self.kept.append(last._replace(time=self.retimed(last.time), speed=speed))

    def retimed(self, time: float) -> float:
        """When a moment of the take comes in the demo."""
        n = bisect_right(self._anchors, time, key=lambda anchor: anchor[0])
        real, meant = self._anchors[n - 1]
        next_real, next_meant = self._anchors[n] if n < len(self._anchors) else (real + 1, meant + 1)
        return round(meant + (time - real) * (next_meant - meant) / (next_real - real), 3)

    def _add_run(self, run: list[BoardChange]) -> None:
        first, last = run[0], run[-1]
        start, seconds, count = (
            self.retimed(first.time),
            last.time - first.time,
            last.generation - first.generation,
        )
        speed = first.speed if count else 0.0
        if count and not count / 2 - 1 <= speed * max(seconds, 0.001) <= 2 * count + 1:
            # Flat out, or far more than the machine could do: what it did is the better guide.
            speed = float(f"{count / max(seconds, 0.001):.3g}")
        end = _rounded_up(start + (count / speed if speed else seconds))
        self._anchors += [(first.time, start), (last.time, end)]
        self.kept.append(first._replace(time=start, speed=speed))
        for change in run[1:-1]:
            if change.edit is not None:
                time, done = self.retimed(change.time), change.generation - first.generation
                if speed:  # The edit must fall within its own generation.
                    time = max(start + done / speed, min(time, start + (done + 1) / speed - 0.002))
                self.kept.append(change._replace(time=min(end, _rounded_up(time)), speed=speed))

    def _add_steps(self, steps: list[BoardChange]) -> None:
        edited = [n for n, change in enumerate(steps) if change.edit is not None]
        for n, speed in speeds([change[:2] for change in steps], edited).items():
            if n < len(steps) - 1:
                time = self.retimed(steps[n].time)
                self.kept.append(steps[n]._replace(time=time, speed=_rounded_down(speed)))


def _running_speed(before: BoardChange, after: BoardChange) -> float:
    """An undo may take a running board back."""
    return before.speed if after.generation >= before.generation else 0.0


def _rounded_up(time: float) -> float:
    return math.ceil(time * 1000 - 1e-6) / 1000


def _rounded_down(speed: float) -> float:
    """To five digits, and never faster: running past the next cue's generation would show as a jerk."""
    digits = 4 - math.floor(math.log10(abs(speed) or 1))
    return round(math.trunc(speed * 10.0**digits + math.copysign(1e-6, speed)) / 10.0**digits, digits)
