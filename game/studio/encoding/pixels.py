"""Surfaces as arrays, and arrays as palette pictures."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame.surfarray import pixels2d

from game.life.pattern import Grid
from game.studio.encoding.clip import Size

Pixels = NDArray[np.uint32]
"""Colours as 0xRRGGBB, indexed `[y, x]`."""

_MASKS = (0xFF0000, 0xFF00, 0xFF, 0)
_COARSER = (0xFEFEFE, 0xFCFCFC, 0xF8F8F8, 0xF0F0F0, 0xE0F0E0, 0xE0E0E0, 0xC0E0C0)
"""Ever fewer bits of a colour; the last leaves 128 values."""


def new_canvas(size: Size) -> pygame.Surface:
    """An off-screen surface that `pixels_of` can read, whatever the display's format."""
    return pygame.Surface(size, 0, 32, _MASKS)


def pixels_of(canvas: pygame.Surface) -> Pixels:
    """A copy of a canvas's colours."""
    rows = pixels2d(canvas).T
    pixels: Pixels = np.bitwise_and(rows, np.uint32(0xFFFFFF), order="C")
    return pixels


def indexed(pixels: Pixels) -> tuple[Grid, Pixels]:
    """Each pixel's number in a palette, and the palette: exact up to 256 colours."""
    flat = pixels.ravel()
    starts = np.flatnonzero(np.concatenate(([True], flat[1:] != flat[:-1])))
    runs, lengths = flat[starts], np.diff(starts, append=flat.size)
    palette = np.unique(runs)
    numbers = np.searchsorted(palette, runs)
    if len(palette) > 256:
        palette, merged = _merged(palette, np.bincount(numbers, lengths))
        numbers = merged[numbers]
    return np.repeat(numbers.astype(np.uint8), lengths).reshape(pixels.shape), palette


def _merged(colours: Pixels, areas: NDArray[np.number]) -> tuple[Pixels, NDArray[np.intp]]:
    """Near colours all take the commonest among them, so flat areas stay exact and nothing is dithered."""
    order = np.argsort(-areas, kind="stable")
    mask = next(mask for mask in _COARSER if len(np.unique(colours & mask)) < 256)
    groups, commonest = np.unique(colours[order] & mask, return_index=True)
    return colours[order][commonest], np.searchsorted(groups, colours & mask)
