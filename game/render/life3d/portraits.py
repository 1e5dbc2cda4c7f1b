"""Small pictures of cells, with no cage, for lists."""

from functools import lru_cache

import numpy as np
import pygame

from game.life3d.cube import Cube
from game.render.life3d.orbit import Orbit
from game.render.life3d.painter import CubePainter, Staging
from game.render.theme import Theme

_DRAWN = 192


@lru_cache(maxsize=64)
def portrait(cube: Cube, side: int, theme: Theme, compiled: bool, faint: bool = False) -> pygame.Surface:
    """Drawn large, cropped to the cells and shrunk. `compiled` only tells the cache when to forget."""
    picture = pygame.Surface((side, side))
    picture.fill(theme.background)
    if faint:
        bright = portrait(cube, side, theme, compiled).copy()
        bright.set_alpha(120)
        picture.blit(bright)
    elif box := cube.bbox:
        middle = np.add(box[:3], np.divide(box[3:], 2)) / cube.space.side - 0.5
        orbit = Orbit(zoom=0.9 * cube.space.side / max(box[3:])).centred(middle)
        large = CubePainter().paint((_DRAWN, _DRAWN), cube, Staging(orbit, caged=False), theme)
        large.set_colorkey(theme.background)
        cells = large.get_bounding_rect()
        large.set_colorkey(None)
        place = cells.fit(picture.get_rect().inflate(-side // 8, -side // 8))
        picture.blit(pygame.transform.smoothscale(large.subsurface(cells), place.size), place)
    return picture
