"""Pictures at zooms where cells and pixels do not line up, without the shimmer that a moving camera shows.

The board is painted at the next zoom at which they do, and shrunk. Far out, the zoom below is blended in as
well, so that nothing jumps when squares double in size.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import pygame

from game.life.lattice import SQUARE
from game.render.camera import View

Fill = Callable[[pygame.Surface, View], None]

_UP_TO = 4
"""From this zoom, a pixel more or less in a cell's width does not catch the eye."""
_MOST_PIXELS = 2560 * 1600
"""A larger picture has pixels too fine to shimmer, and twice its size would take much memory."""
_MARGIN = 4


def paint_smoothly(surface: pygame.Surface, view: View, fine: Fill, coarse: Fill) -> None:
    """`fine` and `coarse` each paint the board; they are two so that each may remember its last frame."""
    zoom = view.zoom
    closer = math.ceil(zoom) if zoom > 1 else 2.0 ** math.ceil(math.log2(zoom))
    is_fine = zoom >= _UP_TO or math.prod(view.size) > _MOST_PIXELS
    if view.lattice is not SQUARE or is_fine or math.isclose(zoom, closer):
        fine(surface, view)
        return
    _lay(surface, view, closer, fine, 1)
    if zoom < 1:
        _lay(surface, view, closer / 2, coarse, math.log2(closer / zoom))


def _lay(surface: pygame.Surface, view: View, zoom: float, fill: Fill, opacity: float) -> None:
    stretch = view.zoom / zoom
    w, h = (math.ceil(side / stretch) + 2 * _MARGIN for side in view.size)
    drawn, picture = View(replace(view.camera, zoom=zoom), SQUARE, (w, h)), pygame.Surface((w, h), 0, 32)
    fill(picture, drawn)
    # pygame's shrinking darkens a picture, except by exactly half. So it is first enlarged to twice the size.
    times = 2 if stretch < 1 else 1
    # Enlarging puts the middles of the corner pixels at the ends.
    first, last = (view.camera.offset(drawn.point(corner)) for corner in ((0, 0), (w - 1, h - 1)))
    (left, top), (right, bottom) = (
        [round(times * (at + side // 2) - 0.5) for at, side in zip(offset, view.size, strict=True)]
        for offset in (first, last)
    )
    scaled = pygame.transform.smoothscale(picture, (max(w, right - left), max(h, bottom - top)))
    shown = scaled.subsurface(-left, -top, *(times * side for side in view.size))
    if times == 2:
        shown = pygame.transform.smoothscale(shown, view.size)
    if opacity < 1:
        shown.set_alpha(round(255 * opacity))
    surface.blit(shown, (0, 0))
