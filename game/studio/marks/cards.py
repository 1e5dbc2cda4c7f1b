"""Title and end cards: large words on a band, with the board glimmering behind it."""

from functools import lru_cache

import pygame

from game.render.text import CHAR, LINE, lettering
from game.render.theme import Theme
from game.studio.demo import TitleCard
from game.studio.encoding.clip import Size
from game.studio.marks.captions import balanced, largest_scale

_VEIL = 170
"""How much of the board a card hides, of 255."""


def draw_card(surface: pygame.Surface, card: TitleCard, theme: Theme) -> None:
    surface.blit(_picture(card.title, card.text, surface.get_size(), theme), (0, 0))


@lru_cache(maxsize=1)
def _picture(title: str, text: str, size: Size, theme: Theme) -> pygame.Surface:
    picture, unit = pygame.Surface(size, pygame.SRCALPHA), largest_scale(size)
    picture.fill((*theme.background, _VEIL))
    heading, large = _fitted(title, size, 2 * unit + 1)
    body, small = _fitted(text, size, min(unit, large))
    rows = [lettering(line, theme.accent, large, bold=True) for line in heading]
    rows += [lettering(line, theme.text, small) for line in body]
    margin, gap = LINE * unit, 4 * unit * bool(heading and body)
    height = sum(row.height for row in rows) + gap + 2 * margin
    band = pygame.Rect(0, max(0, size[1] - height) * 9 // 40 * 2, size[0], height)
    picture.fill(theme.frame, band.inflate(0, 4 * unit))
    picture.fill(theme.panel, band)
    y = band.y + margin
    for n, row in enumerate(rows, 1):
        picture.blit(row, ((size[0] - row.width) // 4 * 2, y))
        y += row.height + gap * (n == len(heading))
    return picture


def _fitted(text: str, size: Size, most: int) -> tuple[tuple[str, ...], int]:
    """Lines and their scale: the largest that takes a third of the height and splits no word."""
    longest = CHAR * max(map(len, text.split()), default=0)
    for scale in range(most, 0, -1):
        width = size[0] * 9 // 10 // scale
        lines = balanced(text, width) if text else ()
        if longest <= width and len(lines) * LINE * scale <= size[1] // 3:
            break
    return lines, scale
