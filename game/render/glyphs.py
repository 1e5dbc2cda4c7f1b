"""Which characters the font cannot draw."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import pygame

from game.base.i18n import _
from game.render.text import lettering

_MOST_NAMED = 12
_NOT_IN_THE_FONT = "\u4e00"


def glyph_warning(texts: Iterable[str]) -> str:
    """A warning that names the characters of these texts that cannot be drawn; empty if all can."""
    used = dict.fromkeys(unicodedata.normalize("NFC", "".join(texts)))
    lacking = [
        f"{char if char.isprintable() else ''} U+{ord(char):04X}".strip() for char in used if _lacks(char)
    ]
    if not lacking:
        return ""
    names = ", ".join(lacking[:_MOST_NAMED]) + (", ..." if len(lacking) > _MOST_NAMED else "")
    return _("the font cannot draw these characters: {characters}").format(characters=names)


def _lacks(char: str) -> bool:
    """A character is drawn as "?" if the renderer would refuse it, and as a box if the font lacks it."""
    return not (char.isspace() or char == "?") and _picture(char) in map(_picture, ("?", _NOT_IN_THE_FONT))


@lru_cache(maxsize=256)
def _picture(char: str) -> bytes:
    return pygame.image.tobytes(lettering(char, (255, 255, 255)), "RGB")
