"""The one font, at whole multiples of its size. All text is cleaned and cut here."""

import textwrap
import unicodedata
from functools import cache, lru_cache

import pygame

from game.base.paths import shipped
from game.render.theme import Colour

CHAR, LINE = 8, 18
"""The width of every character and the height of a line, in pixels."""


@cache
def _font() -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(shipped("assets") / "font" / "TerminusTTF.ttf", 16)


@lru_cache(maxsize=1024)
def _glyph(char: str) -> str:
    """What is drawn for a character: exactly one cell wide, and never one the renderer refuses."""
    if char.isspace():
        return " "
    drawable = char.isprintable() and ord(char) < 0x10000 and not unicodedata.combining(char)
    return char if drawable and _font().size(char)[0] == CHAR else "?"


def cut(text: str, width: int) -> str:
    """The text, or as much of it as fits in so many pixels, ending in an ellipsis."""
    room = max(0, width // CHAR)
    return text if len(text) <= room else text[: max(0, room - 1)].rstrip() + "…"[:room]


@lru_cache(maxsize=256)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    """The text's lines at a width in pixels."""
    room = max(1, width // CHAR)
    return tuple(
        line for paragraph in text[:4000].split("\n") for line in textwrap.wrap(paragraph, room) or [""]
    )


@lru_cache(maxsize=512)
def lettering(text: str, colour: Colour, scale: int = 1, bold: bool = False) -> pygame.Surface:
    """One line as a picture with a clear background. Do not draw on it: it is shared."""
    clean = "".join(map(_glyph, unicodedata.normalize("NFC", text[:300])))
    surface = pygame.Surface((len(clean) * CHAR + bold, LINE))
    clear = (255, 0, 255) if colour != (255, 0, 255) else (0, 0, 0)
    surface.fill(clear)
    if clean.strip():
        letters = _font().render(clean, False, colour)
        for x in range(1 + bold):
            surface.blit(letters, (x, 0))
    surface = pygame.transform.scale_by(surface, scale)
    surface.set_colorkey(clear)
    return surface
