"""Drawing lists of beads: by the compiled loop, or a few thousand by pygame while that compiles."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame.surfarray import pixels2d

from game.base.jobs import Job
from game.render.life3d.orbit import Floats
from game.render.life3d.shading import CLEAR, Bead, ball

_MASKS = (0xFF0000, 0xFF00, 0xFF, 0)
_MOST_UNCOMPILED = 2500


class Beads(NamedTuple):
    """Beads of one shape, at their pixels."""

    order: NDArray[np.intp]
    """The nearest first."""
    across: Floats
    down: Floats
    sizes: Floats
    tones: NDArray[np.int16]
    bead: Bead
    stretch: tuple[float, float] = 1, 1


def bead_canvas(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, 0, 32, _MASKS)


@cache
def compiling() -> Job[None]:
    """The job that loads or compiles the loop, started if need be."""
    one = np.ones(1, np.float32)
    sample = Beads(np.zeros(1, np.intp), one, one, one, np.zeros(1, np.int16), ball())
    canvas, table = bead_canvas((4, 4)), np.zeros((1, 64), np.uint32)
    return Job(lambda _progress: _draw_compiled(canvas, [sample], table))


def draw_beads(canvas: pygame.Surface, layers: list[Beads], table: NDArray[np.uint32]) -> None:
    """The first layer is in front."""
    if compiling().done:
        _draw_compiled(canvas, layers, table)
    else:
        draw_uncompiled(canvas, layers, table)


def _draw_compiled(canvas: pygame.Surface, layers: list[Beads], table: NDArray[np.uint32]) -> None:
    from game.render.life3d.splatting import nothing_taken, splat  # numba is slow to load.

    pixels = pixels2d(canvas).T
    taken = nothing_taken(*canvas.size)
    for order, across, down, sizes, tones, bead, (wide, high) in layers:
        stretch = float(wide), float(high)
        splat(pixels, taken, order, across, down, sizes, tones, *stretch, bead.shades, bead.spans, table)


def draw_uncompiled(canvas: pygame.Surface, layers: list[Beads], table: NDArray[np.uint32]) -> None:
    """Of a long list only an even sample is drawn, to be quick, and drawn larger, to close the gaps."""
    for order, across, down, sizes, tones, bead, (wide, high) in reversed(layers):
        master = pygame.image.frombuffer(bead.shades.data, bead.shades.shape[::-1], "P")
        stride = 1 + len(order) // _MOST_UNCOMPILED
        chosen, sizes = order[::-stride], sizes * stride**0.5
        pictures: dict[tuple[int, int], pygame.Surface] = {}
        columns = (across[chosen], down[chosen], sizes[chosen].round().astype(int), tones[chosen])
        for x, y, size, tone in zip(*(column.tolist() for column in columns), strict=True):
            if (picture := pictures.get((size, tone))) is None:
                picture = pygame.transform.scale(master, (max(1, size * wide), max(1, size * high)))
                picture.set_palette(table[tone].view(np.uint8).reshape(-1, 4)[:, 2::-1].tolist())
                picture.set_colorkey(CLEAR)
                pictures[size, tone] = picture
            canvas.blit(picture, (round(x - picture.width / 2), round(y - picture.height / 2)))
