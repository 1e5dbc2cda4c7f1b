"""Events put into SDL's own queue, so that they pass through pygame's filters as real ones do."""

import ctypes
import struct
import sys

import pygame

_SDL = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)


def _push(layout, *fields):
    _SDL.SDL_PushEvent(ctypes.create_string_buffer(struct.pack(layout, *fields), 64))


def key(down, key, scancode, mod=0):
    kind = pygame.KEYDOWN if down else pygame.KEYUP
    _push("IIIBBxxiiH", kind, 0, 0, down, 0, scancode, key, mod)


def tap(*args):
    key(True, *args)
    key(False, *args)


def scroll(steps):
    """A touchpad's small (x, y) steps, summed into whole ones as SDL does."""
    sums = [0.0, 0.0]
    for step in steps:
        sums = [total + part for total, part in zip(sums, step, strict=True)]
        whole = [int(total) for total in sums]
        sums = [total - taken for total, taken in zip(sums, whole, strict=True)]
        _push("IIIIiiIff", pygame.MOUSEWHEEL, 0, 0, 0, *whole, 0, *step)


def text_input_is_on():
    return bool(_SDL.SDL_IsTextInputActive())
