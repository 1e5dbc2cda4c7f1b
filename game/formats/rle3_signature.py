"""Telling a pattern of 3D Life from a flat one. `game.life3d` reads it."""

import re
from typing import NoReturn

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats.parsed import ParsedPattern

_SIGNATURE = re.compile(
    r"\n[ \t]*+(?:3D[ \t]++(?:version|size|pos|gen)[ \t]*+=|x *+= *+\d++[ ,]++y *+= *+\d++[ ,]++z *+=)",
    re.IGNORECASE,
)
_HEAD = 100_000


class IsRle3(GliderError):
    """The text is RLE3. A caller that can do 3D Life catches this, and reads `text`."""

    def __init__(self, text: str) -> None:
        super().__init__(_("this is a pattern of 3D Life, which opens in the Laboratory"))
        self.text = text


def has_signature(text: str) -> bool:
    return bool(_SIGNATURE.search(text, 0, _HEAD))


def hand_over(text: str, _parsed: ParsedPattern) -> NoReturn:
    """Tidying has put a line end before the first line."""
    raise IsRle3(text[1:])
