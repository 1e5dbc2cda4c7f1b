"""From colour numbers to colours. Most pictures need so few that SDL can do this as it blits."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pygame
from numpy.typing import ArrayLike

from game.render.raster import Inks
from game.render.theme import Theme, mix


@dataclass(frozen=True)
class Numbering:
    """Cells' colours come first, then `line` and `outside`. The top bit dims any of them."""

    kind: type[np.uint8] | type[np.uint16]
    dimmed: int

    @property
    def line(self) -> int:
        return self.dimmed - 2

    @property
    def outside(self) -> int:
        return self.dimmed - 1


NARROW, WIDE = Numbering(np.uint8, 1 << 7), Numbering(np.uint16, 1 << 15)


def numbering_for(colours: int) -> Numbering:
    return NARROW if colours <= NARROW.line else WIDE


@cache
def borders(numbering: Numbering, ruled: bool) -> Inks:
    """For each colour number, that of its cell's border."""
    numbers = np.arange(2 * numbering.dimmed)
    lines = np.where(numbers == numbering.outside, numbers, numbering.line | numbers & numbering.dimmed)
    return np.asarray(lines if ruled else numbers, numbering.kind)


def blit(surface: pygame.Surface, pixels: Inks, colours: ArrayLike, theme: Theme, lines: float) -> None:
    """Fill a surface, given the cells' colours by number, and how strong the lines between them are."""
    numbering = NARROW if pixels.itemsize == 1 else WIDE
    own = np.array([mix(theme.background, theme.grid, lines), theme.outside], np.uint8)
    shadow = np.array(mix(theme.background, theme.outside, 0.6))
    table = np.zeros((2, numbering.dimmed, 4), np.uint8)
    for start, part in ((0, np.asarray(colours)), (numbering.line, own)):
        table[:, start : start + len(part), :3] = part, (part + (shadow - part) * 0.65).round()
    if numbering is NARROW:
        picture = pygame.image.frombuffer(np.ascontiguousarray(pixels).data, surface.size, "P")
        picture.set_palette(table.reshape(-1, 4)[:, :3].tolist())
    else:
        picture = pygame.image.frombuffer(table.view(np.uint32).take(pixels).data, surface.size, "RGBX")
    surface.blit(picture, (0, 0))
