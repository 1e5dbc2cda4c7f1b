"""A demo's captions as SubRip subtitles."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from game.studio.demo import Cue, Demo

_MARKUP = re.compile(r"<(?=[^\s\d=])|[{\\]|&(?=#?\w+;)|--(?=>)")
"""SubRip has no escapes, so an unseen word joiner after these keeps them from being read as markup."""
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


def subtitles(demo: Demo, seconds: float) -> str:
    """The captions of a clip of this length."""
    return "".join(
        f"{n}\n{_stamp(start)} --> {_stamp(end)}\n{text}\n\n"
        for n, (start, end, text) in enumerate(_spans(demo, seconds), 1)
    )


def _spans(demo: Demo, seconds: float) -> Iterator[tuple[int, int, str]]:
    """From when to when, in milliseconds."""
    captions = [cue for cue in demo.cues if cue.caption is not None]
    for cue, following in pairwise([*captions, Cue(math.inf)]):
        start, end = round(1000 * cue.time), round(1000 * min(cue.time + cue.lasts, following.time, seconds))
        if start < end and (text := _plain(cue.caption or "")):
            yield start, end, text


def _plain(text: str) -> str:
    """An empty line would end the subtitle."""
    lines = (_CONTROL.sub(" ", line).strip() for line in text.splitlines())
    return _MARKUP.sub("\\g<0>\u2060", "\n".join(filter(None, lines)))


def _stamp(milliseconds: int) -> str:
    seconds = milliseconds // 1000
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},{milliseconds % 1000:03}"
