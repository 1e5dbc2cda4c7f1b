"""The game's chip sounds, synthesised."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

TUNES: dict[str, tuple[float, tuple[int, ...]]] = {
    # Seconds a note, and the notes in semitones above middle C.
    "click": (0.02, (19,)),
    "draw": (0.015, (24,)),
    "erase": (0.02, (7,)),
    "stamp": (0.035, (12, 19)),
    "run": (0.04, (7, 12, 16)),
    "pause": (0.04, (12, 7)),
    "refuse": (0.07, (-8, -11)),
    "notice": (0.06, (16, 12)),
    "miss": (0.12, (7, 3, 0)),
    "star": (0.05, (24, 31)),
    "win": (0.09, (0, 4, 7, 12, 7, 12, 16, 19, 24, 24, 24)),
}


@cache
def wave(name: str, rate: int) -> NDArray[np.int16]:
    """A tune at so many samples a second."""
    seconds, notes = TUNES[name]
    time = np.arange(int(rate * seconds)) / rate
    pulses = [np.where(time * 261.63 * 2 ** (note / 12) % 1 < 0.25, 9000, -3000) for note in notes]
    return np.concatenate([pulse * (1 - time / seconds) for pulse in pulses]).astype(np.int16)
