"""Words over a picture, at the largest whole multiple of the font that suits its size."""

from functools import lru_cache
from typing import NamedTuple

import pygame

from game.base.i18n import _
from game.base.numbers import grouped
from game.render.text import CHAR, LINE, cut, lettering, wrapped
from game.render.theme import Colour, Theme
from game.studio.demo import CAPTION_PLACES
from game.studio.encoding.clip import Size

_PAD, _MARGIN = 4, 6
"""Inside and outside a caption's frame, in the font's pixels."""


class Layout(NamedTuple):
    """A caption broken into lines, with the scale and height that they take."""

    lines: tuple[str, ...]
    scale: int

    @property
    def height(self) -> int:
        """The room it takes in the picture."""
        return (len(self.lines) * LINE + 2 * _PAD + _MARGIN) * self.scale if self.lines else 0


def largest_scale(size: Size) -> int:
    return max(1, min(size[0] // 320, size[1] // 270))


def label_scale(size: Size) -> int:
    return (3 * largest_scale(size) + 3) // 4


def small_scale(size: Size) -> int:
    return (largest_scale(size) + 1) // 2


def caption_share(place: str | float, size: Size) -> float:
    """How far down the picture captions are, from 0 to 1."""
    return CAPTION_PLACES[place][size[1] > size[0]] if isinstance(place, str) else place


@lru_cache(maxsize=256)
def layout(text: str, size: Size) -> Layout:
    """The text within a third of the picture if it can be, else in as many lines as there is room for."""
    for scale in range(largest_scale(size), 0, -1):
        width = size[0] // scale - 4 * _PAD - 2 * _MARGIN
        laid = Layout(balanced(text, width) if text else (), scale)
        if laid.height <= size[1] // 3:
            return laid
    room = max(0, size[1] - 2 * _PAD - _MARGIN) // LINE if width >= CHAR else 0
    if len(laid.lines) <= room:
        return laid
    return Layout((*laid.lines[: room - 1], cut(laid.lines[room - 1] + "…", width)) if room else (), 1)


def balanced(text: str, width: int) -> tuple[str, ...]:
    """As few lines as the width allows, of about the same length."""
    least = min(width, CHAR * max(map(len, text.split()), default=0))
    count = len(wrapped(text, width))
    narrower = range(max(least, width // 2), width, 2 * CHAR)
    return wrapped(text, next((w for w in narrower if len(wrapped(text, w)) == count), width))


def draw_caption(surface: pygame.Surface, text: str, place: str | float, theme: Theme) -> None:
    lines, scale = layout(text, surface.get_size())
    if lines:
        picture, margin = plate(lines, scale, theme.panel, theme.frame, theme.text), _MARGIN * scale
        down = caption_share(place, surface.get_size()) * (surface.height - picture.height - 2 * margin)
        x, y = surface.width // 2 - picture.width // 2, margin + round(down)
        surface.blit(picture, (x // 2 * 2, y // 2 * 2))


def generation_words(generation: int) -> str:
    return _("Generation {n}").format(n=grouped(generation, to_the_unit=True))


def draw_counter(surface: pygame.Surface, corner: Size, text: str, place: str | float, theme: Theme) -> None:
    """One small line in a left corner, away from the captions. It is left out if it does not fit."""
    scale = small_scale(surface.get_size())
    picture, margin = plate((text,), scale, theme.panel, theme.frame, theme.text), _MARGIN * scale
    rect = picture.get_rect(topleft=(corner[0] + margin, corner[1] + margin))
    if caption_share(place, surface.get_size()) < 0.25:
        rect.bottom = surface.height - margin
    if surface.get_rect().contains(rect):
        surface.blit(picture, rect)


@lru_cache(maxsize=16)
def plate(lines: tuple[str, ...], scale: int, ground: Colour, rim: Colour, ink: Colour) -> pygame.Surface:
    """Centred lines in a frame. Do not draw on it: it is shared."""
    picture = pygame.Surface((max(map(len, lines)) * CHAR + 4 * _PAD, len(lines) * LINE + 2 * _PAD))
    picture.fill(ground)
    pygame.draw.rect(picture, rim, picture.get_rect(), 1)
    for row, line in enumerate(lines):
        picture.blit(lettering(line, ink), ((picture.width - len(line) * CHAR) // 2, _PAD + row * LINE))
    return pygame.transform.scale_by(picture, scale)
