"""A clip's sound, mixed a stretch at a time so that its length takes no memory."""

from collections import deque
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from game.studio.sound.tunes import wave

RATE = 48_000
_GAIN = 0.7 / 2**15

Samples = NDArray[np.float32]
"""The left and the right channel, from -1 to 1."""


class Soundtrack:
    """Tunes at their moments. One thread may add them while another reads."""

    def __init__(
        self, tunes: Iterable[tuple[float, str]] = (), under: Callable[[int], Samples] | None = None
    ) -> None:
        """`under` gives the next so many samples of a narration."""
        self._coming: deque[tuple[int, str]] = deque()
        self._playing: dict[str, int] = {}
        """The sample at which each tune began. As in the window, a tune cuts itself short."""
        self._under = under
        for seconds, name in tunes:
            self.add(seconds, name)

    def add(self, seconds: float, name: str) -> None:
        """Tunes come in order of time."""
        self._coming.append((round(seconds * RATE), name))

    def read(self, start: int, stop: int) -> Samples:
        """The samples from one number up to another. Each stretch begins where the last one ended."""
        mixed = self._under(stop - start) if self._under else np.zeros((2, stop - start), np.float32)
        done = start
        while self._coming and self._coming[0][0] < stop:
            began, name = self._coming.popleft()
            until = max(done, began)
            self._mix(mixed[:, done - start : until - start], done)
            self._playing[name], done = began, until
        self._mix(mixed[:, done - start :], done)
        return mixed.clip(-1, 1)

    def _mix(self, stretch: Samples, start: int) -> None:
        for name, began in self._playing.items():
            part = wave(name, RATE)[start - began :][: stretch.shape[1]]
            stretch[:, : len(part)] += part * _GAIN
