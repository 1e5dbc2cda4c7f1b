"""The look of a bead: a picture of shades, and a table of what colour each shade is in each tone.

A tone is a hue (a cell's age, a node, a shadow), how hemmed in the bead is, and how far off it is.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame.surfarray import array2d

from game.life3d.cube import NEWBORN, OLDEST
from game.render.life3d.orbit import Floats
from game.render.theme import Colour, Theme, mix

SHADES, FOGS, GLOOMS = 32, 12, 12
HUE = FOGS * GLOOMS
"""A tone is `hue * HUE + gloom * FOGS + fog`."""
_AGES = 7
EMBER, SLICED, NODE, HELD, SHADOW = range(_AGES, _AGES + 5)

CLEAR = SHADES + 8
"""No part of the bead. Where one is drawn all the same, it is taken for a dark shade."""
_LIT = 24
"""The shade of full light. Those above it shine."""
_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)
_LIGHT = np.array([-0.42, -0.62, 0.66])
_BLOCK_LIGHT = np.array([-0.42, -0.85, 0.3])
"""Both are right, down and towards the eye."""
_FACE_CORNERS = np.array([np.roll([(1, -1, -1), (1, -1, 1), (1, 1, 1), (1, 1, -1)], n, 1) for n in range(3)])


@dataclass(frozen=True)
class Bead:
    """A convex picture in shades, indexed `[y, x]`, with the first and the last column of each row."""

    shades: NDArray[np.uint8]
    spans: Floats
    """As shares of the width."""

    @staticmethod
    def of(shades: NDArray[np.uint8]) -> "Bead":
        solid, width = shades != CLEAR, shades.shape[1]
        first = solid.argmax(axis=1)
        spans = np.column_stack((first, first + solid.sum(axis=1))) / width
        return Bead(np.ascontiguousarray(shades), spans.astype(np.float32))


@cache
def ball(side: int = 128) -> Bead:
    down, right = (np.mgrid[:side, :side] + 0.5) * 2 / side - 1
    near = np.sqrt(np.maximum(0, 1 - right**2 - down**2))
    normals = np.dstack((right, down, near))
    halfway = _LIGHT + np.array([0, 0, 1])
    shine = np.maximum(0, normals @ halfway / np.linalg.norm(halfway)) ** 36
    light = 0.24 + 0.8 * np.maximum(0, normals @ _LIGHT) + 0.2 * np.maximum(0, down + right - 0.6)
    shades = np.minimum(light * _LIT + shine * (SHADES - _LIT), SHADES - 1)
    return Bead.of(np.where(near > 0, shades, CLEAR).astype(np.uint8))


def block(axes: Floats, scale: float) -> tuple[Bead, tuple[float, float]]:
    """A cell's cube as it is seen just now, and the picture's width and height in cells."""
    width, height = np.abs(axes[:2]).sum(axis=1).tolist()
    pixels = max(scale, 8)
    picture = pygame.Surface((max(2, round(width * pixels)), max(2, round(height * pixels))), 0, 8)
    picture.fill(CLEAR)
    stretch = np.subtract(picture.size, 1) / (width, height)
    normals = np.where(axes[2] > 0, axes, -axes).T
    outlines = np.rint((_FACE_CORNERS @ normals[:, :2] + (width, height)) / 2 * stretch)
    shades = np.rint(_LIT * (0.595 + 0.475 * normals @ _BLOCK_LIGHT)).astype(int)
    faces = list(zip(outlines.tolist(), shades.tolist(), strict=True))
    for outline, shade in faces:
        pygame.draw.polygon(picture, shade, outline)
    for outline, shade in faces if scale >= 6 else ():
        pygame.draw.polygon(picture, shade * 2 // 3, outline, 1)
    return Bead.of(array2d(picture).T.astype(np.uint8)), (width, height)


@cache
def hue_by_age() -> NDArray[np.int16]:
    """Indexed by a node's age, so that the negative ages of the dead come last."""
    hues = np.full(256, EMBER, np.int16)
    hues[NEWBORN] = 0
    hues[NEWBORN + 1 : OLDEST + 1] = np.linspace(1, _AGES - 1, OLDEST - NEWBORN).round()
    return hues


def hue_colours(theme: Theme) -> list[Colour]:
    # On a light board the cells are ink, which must be thinned to show any shading.
    thin = 0.3 if sum(theme.background) > sum(theme.survivor) else 0
    young, newborn = mix(theme.survivor, _WHITE, thin), mix(theme.newborn, _WHITE, thin)
    old = mix(young, theme.glow, 0.25 if thin else 0.3)
    return [
        mix(newborn, young, 0.15),
        *(mix(young, old, n / (_AGES - 2)) for n in range(_AGES - 1)),
        mix(theme.glow, theme.survivor, 0.3),
        mix(theme.zone, _WHITE, thin / 2),
        mix(theme.background, theme.zone, 0.6),
        mix(theme.target, _WHITE, thin),
        mix(floor_colour(theme), _BLACK, 0.22 if thin else 0.6),
    ]


def floor_colour(theme: Theme) -> Colour:
    return mix(theme.background, theme.grid, 0.6)


@lru_cache(maxsize=8)
def tone_table(theme: Theme) -> NDArray[np.uint32]:
    """0xRRGGBB by `[tone, shade]`."""
    hues = np.array(hue_colours(theme), float)[:, None, None, None]
    gloom = np.linspace(1, 0.25, GLOOMS)[:, None, None, None]
    fog = np.linspace(0.55, 0, FOGS)[:, None, None] ** 1.25
    shade = np.arange(SHADES)[:, None]
    lit = hues * (0.1 + 0.9 * np.minimum(shade / _LIT, 1))
    lit += (255 - lit) * 0.85 * np.maximum(0, shade - _LIT) / (SHADES - 1 - _LIT)
    colours = lit * gloom
    for flat in (NODE, SHADOW):
        colours[flat] = hues[flat]
    colours = colours + (np.array(theme.background) - colours) * fog
    colours[SHADOW] = hues[SHADOW]
    red, green, blue = colours.round().astype(np.uint32).reshape(-1, SHADES, 3).transpose(2, 0, 1)
    table: NDArray[np.uint32] = np.ascontiguousarray(red << 16 | green << 8 | blue)
    return table
