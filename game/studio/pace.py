"""Which generation a demo shows at each moment."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from game.studio.demo import Cue

_NEARLY = 1e-6
"""So that rounding never shows a generation a frame late."""


class _Leg(NamedTuple):
    """From `time`: go from `start` to `goal` in `over` seconds, then on at `speed`."""

    time: float
    start: float
    goal: float
    over: float
    speed: float

    def position(self, time: float) -> float:
        passed = max(0.0, time - self.time)
        if passed < self.over:
            return self.start + (self.goal - self.start) * passed / self.over
        return max(0.0, self.goal + self.speed * (passed - self.over))


class Pace:
    def __init__(self, cues: Iterable[Cue] = ()) -> None:
        self._legs = [_Leg(-1, 0, 0, 0, 0)]
        self.at_cues: list[int] = []
        """The generation in which each cue takes effect."""
        for cue in cues:
            self.add(cue)

    def add(self, cue: Cue) -> None:
        """Take the next cue into account."""
        now = self.position(cue.time)
        speed = self._legs[-1].speed if cue.speed is None else cue.speed
        goal = cue.generation if cue.step is None else max(0, self.generation(cue.time) + cue.step)
        if goal is not None:
            # A rewind starts from a generation's far end, so that this one is shown as long as the rest.
            end = goal + (1 - 2 * _NEARLY if speed < 0 else 0)
            self._legs.append(_Leg(cue.time, now, end, cue.over, speed))
        elif cue.speed is not None:
            self._legs.append(_Leg(cue.time, now, now, 0, speed))
        self.at_cues.append(self.generation(cue.time))

    def position(self, time: float) -> float:
        """The generation, with the share of the way to the next."""
        leg = bisect_right(self._legs, time, lo=1, key=lambda leg: leg.time) - 1
        return self._legs[leg].position(time)

    def generation(self, time: float) -> int:
        return math.floor(self.position(time) + _NEARLY)
