"""Words over a picture, at the largest whole multiple of the font that suits its size."""

from functools import lru_cache
from typing import NamedTuple

import pygame

from game.render.text import CHAR, LINE, cut, lettering, wrapped
from game.render.theme import Theme
from game.studio.clip import Size

_PAD, _MARGIN = 4, 6
"""Inside and outside a caption's frame, in the font's pixels."""


class Layout(NamedTuple):
    lines: tuple[str, ...]
    scale: int

    @property
    def height(self) -> int:
        """The room it takes at the foot of the picture."""
        return (len(self.lines) * LINE + 2 * _PAD + _MARGIN) * self.scale if self.lines else 0


def _largest_scale(size: Size) -> int:
    return max(1, min(size[0] // 320, size[1] // 270))


@lru_cache(maxsize=256)
def layout(text: str, size: Size) -> Layout:
    """The text within a third of the picture if it can be, else in as many lines as there is room for."""
    for scale in range(_largest_scale(size), 0, -1):
        width = size[0] // scale - 4 * _PAD - 2 * _MARGIN
        laid = Layout(_balanced(text, width) if text else (), scale)
        if laid.height <= size[1] // 3:
            return laid
    room = max(0, size[1] - 2 * _PAD - _MARGIN) // LINE if width >= CHAR else 0
    if len(laid.lines) <= room:
        return laid
    return Layout((*laid.lines[: room - 1], cut(laid.lines[room - 1] + "…", width)) if room else (), 1)


def _balanced(text: str, width: int) -> tuple[str, ...]:
    """As few lines as the width allows, of about the same length."""
    least = min(width, CHAR * max(map(len, text.split()), default=0))
    count = len(wrapped(text, width))
    narrower = range(max(least, width // 2), width, 2 * CHAR)
    return wrapped(text, next((w for w in narrower if len(wrapped(text, w)) == count), width))


def draw_caption(surface: pygame.Surface, text: str, theme: Theme) -> None:
    lines, scale = layout(text, surface.get_size())
    if lines:
        plate = _plate(lines, scale, theme)
        foot = surface.get_width() // 2, surface.get_height() - _MARGIN * scale
        place = plate.get_rect(midbottom=foot)
        surface.blit(plate, (place.x // 2 * 2, place.y // 2 * 2))


def draw_label(surface: pygame.Surface, text: str, theme: Theme) -> None:
    """One small line in the top-left corner, left out if it does not fit."""
    scale = (_largest_scale(surface.get_size()) + 1) // 2
    plate, corner = _plate((text,), scale, theme), (_MARGIN * scale, _MARGIN * scale)
    if surface.get_rect().contains(plate.get_rect(topleft=corner)):
        surface.blit(plate, corner)


@lru_cache(maxsize=4)
def _plate(lines: tuple[str, ...], scale: int, theme: Theme) -> pygame.Surface:
    plate = pygame.Surface((max(map(len, lines)) * CHAR + 4 * _PAD, len(lines) * LINE + 2 * _PAD))
    plate.fill(theme.panel)
    pygame.draw.rect(plate, theme.frame, plate.get_rect(), 1)
    for row, line in enumerate(lines):
        plate.blit(
            lettering(line, theme.text), ((plate.get_width() - len(line) * CHAR) // 2, _PAD + row * LINE)
        )
    return pygame.transform.scale_by(plate, scale)
