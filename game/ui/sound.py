"""Chip sounds, synthesised. With no audio device they are silent."""

from contextlib import suppress

import numpy as np
import pygame

from game.ui.quiet import silenced_stderr

_RATE = 22050
_TUNES: dict[str, tuple[float, tuple[int, ...]]] = {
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


class Speaker:
    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def switch_on(self) -> None:
        with suppress(pygame.error, NotImplementedError), silenced_stderr():
            pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
            self._sounds = {name: pygame.mixer.Sound(buffer=_wave(*tune)) for name, tune in _TUNES.items()}

    def play(self, name: str, volume: float) -> None:
        if volume and (sound := self._sounds.get(name)):
            sound.stop()
            sound.set_volume(volume**2)
            sound.play()


def _wave(seconds: float, notes: tuple[int, ...]) -> bytes:
    time = np.arange(int(_RATE * seconds)) / _RATE
    pulses = [np.where(time * 261.63 * 2 ** (note / 12) % 1 < 0.25, 9000, -3000) for note in notes]
    return b"".join((pulse * (1 - time / seconds)).astype(np.int16).tobytes() for pulse in pulses)
