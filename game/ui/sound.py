"""The game's sounds in the window. With no audio device they are silent."""

from contextlib import suppress

import pygame

from game.studio.sound.tunes import TUNES, wave
from game.ui.quiet import silenced_stderr

_RATE = 22050


class Speaker:
    """Plays the sounds by name."""

    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def switch_on(self) -> None:
        with suppress(pygame.error, NotImplementedError), silenced_stderr():
            pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
            self._sounds = {name: pygame.mixer.Sound(buffer=wave(name, _RATE).tobytes()) for name in TUNES}

    def play(self, name: str, volume: float) -> None:
        if volume and (sound := self._sounds.get(name)):
            sound.stop()
            sound.set_volume(volume**2)
            sound.play()
