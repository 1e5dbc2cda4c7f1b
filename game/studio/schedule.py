"""Which generation a demo shows at each moment. It is worked out in fractions, so it is exact however far."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from game.render.plane import Real, settled
from game.studio.demo import EASES, Cue

_NEARLY = Fraction(1, 10**6)
"""So that rounding never shows a generation a frame late."""
_ROUND_BITS = 12
"""While doubling, a generation keeps so many binary digits. HashLife reaches round numbers far sooner."""


class _Leg(NamedTuple):
    """From `time`: go from `start` to `goal` in `over` seconds, then on at `speed`."""

    time: float
    start: Fraction
    goal: Fraction
    over: float
    speed: Fraction
    doubling: str = ""
    """The ease, if the way to the goal is by equal factors and not by equal steps."""

    def position(self, time: float) -> Fraction:
        passed, over = max(Fraction(), _meant(time) - _meant(self.time)), _meant(self.over)
        if passed >= over:
            return max(Fraction(), self.goal + self.speed * (passed - over))
        if self.doubling:
            return self._multiplied(EASES[self.doubling](float(passed / over)))
        return self.start + (self.goal - self.start) * passed / over

    def _multiplied(self, share: float) -> Fraction:
        low, high = sorted((self.start, self.goal))
        factor = float((self.goal + 1) / (self.start + 1)) ** share
        exact = (self.start + 1) * Fraction(factor) - 1
        grain = 1 << max(0, min(int(exact), int(high - low)).bit_length() - _ROUND_BITS)
        return max(low, min(high, exact - exact % grain if grain > 1 else exact))


@lru_cache(maxsize=64)
def _meant(seconds: float) -> Fraction:
    """A tenth for 0.1, and a thirtieth for a frame: at a great speed a float's error would show."""
    return Fraction(seconds).limit_denominator(10**7)


class Schedule:
    """Which generation a demo has reached at each moment."""

    def __init__(self, cues: Iterable[Cue] = ()) -> None:
        self._legs = [_Leg(-1, Fraction(), Fraction(), 0, Fraction())]
        self.at_cues: list[int] = []
        """The generation in which each cue takes effect."""
        for cue in cues:
            self.add(cue)

    def add(self, cue: Cue) -> None:
        """Take the next cue into account."""
        now = self._exact(cue.time)
        speed = self._legs[-1].speed if cue.speed is None else Fraction(cue.speed)
        goal = cue.generation if cue.step is None else max(0, self.generation(cue.time) + cue.step)
        if goal is not None:
            # A rewind starts from a generation's far end, so that this one is shown as long as the rest.
            end = goal + (1 - 2 * _NEARLY if speed < 0 else Fraction())
            self._legs.append(_Leg(cue.time, now, end, cue.over, speed, cue.ease * cue.doubling))
        elif cue.speed is not None:
            self._legs.append(_Leg(cue.time, now, now, 0, speed))
        self.at_cues.append(self.generation(cue.time))

    def position(self, time: float) -> Real:
        """The generation, with the share of the way to the next."""
        return settled(self._exact(time))

    def generation(self, time: float) -> int:
        return math.floor(self._exact(time) + _NEARLY)

    def _exact(self, time: float) -> Fraction:
        leg = bisect_right(self._legs, time, lo=1, key=lambda leg: leg.time) - 1
        return self._legs[leg].position(time)
