"""Small pictures of creatures. Dozens change at once, so they are blitted straight from their grids."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect

from game.breeder.aims import Aim, PictureAim
from game.breeder.breeding import Creature
from game.render.theme import Theme, mix
from game.ui.frame import Ui

Size = tuple[int, int]

_MARKED = 2


def fitted(aim: Aim, room: Size) -> Size:
    """The size of a portrait in this room: whole pixels to a cell, unless even one is too many."""
    height, width = aim.portrait_shape
    zoom = min(room[0] / width, room[1] / height)
    zoom = int(zoom) or zoom
    return max(1, int(width * zoom)), max(1, int(height * zoom))


def draw_portrait(ui: Ui, rect: Rect, aim: Aim, creature: Creature) -> None:
    """What it becomes, in the middle of `rect`."""
    picture = _portrait(aim, creature, fitted(aim, rect.size), ui.theme)
    ui.surface.blit(picture, picture.get_rect(center=rect.center))


@lru_cache(maxsize=128)
def _portrait(aim: Aim, creature: Creature, size: Size, theme: Theme) -> pygame.Surface:
    inks, ground, cell = creature.portrait.copy(), theme.background, theme.survivor
    colours = [ground, cell, theme.target]
    if isinstance(aim, PictureAim):  # Only the cells that hit the picture are bright.
        inks |= aim.target * np.uint8(_MARKED)
        colours = [ground, mix(ground, cell, 0.4), mix(ground, theme.target, 0.16), cell]
    for x, y in creature.blocks * len(inks) // aim.view.h:
        inks[y : y + 2, x : x + 2] = _MARKED
    picture = pygame.image.frombytes(inks.tobytes(), inks.shape[::-1], "P")
    picture.set_palette(colours)
    return pygame.transform.scale(picture, size)
