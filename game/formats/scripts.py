"""Golly's scripts, in Lua or Python, which we never run."""

import re

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats.parsed import ParsedPattern

_HEAD = 1 << 16
"""How far into a text a script is looked for."""
_PREAMBLE = r"(?:\s++|--\[=*+\[.*?\]=*+\]|(?:#|--)[^\n]*+|'''.*?'''|\"\"\".*?\"\"\")*+"
_STATEMENT = (
    r"local (?:function \w|[\w, ]++=)|(?:def|function) [\w.:]++ ?\(|require ?[(\"']"
    r"|import [\w.]++(?: as \w++|(?:, ?[\w.]++)*+)[ \t]*+[#;\n]|from [\w.]++ import "
    r"|\w++ ?= ?(?:\[\[|'''|\"\"\"|[\w.]++\()|\w++\.\w++\("
)
_OPENING = re.compile(rf"{_PREAMBLE}(?:{_STATEMENT})", re.DOTALL)
_GOLLY = re.compile(r"\n(?:(?:local )?\w++ ?= ?golly ?\(\)|import golly\b|from (?:golly|glife) import )")


def opens_with_code(text: str) -> bool:
    """Whether the first thing after any comments is a statement of Lua or Python."""
    return _OPENING.match(text, 0, _HEAD) is not None


def calls_golly(text: str) -> bool:
    """Whether a script for Golly starts anywhere, as it may in a post."""
    return _GOLLY.search(text, 0, _HEAD) is not None


def refuse(_text: str, _parsed: ParsedPattern) -> None:
    """The cells quoted in a script are only its raw material."""
    message = _("this is a Lua or Python script, not a pattern; run it in Golly and save the result as RLE")
    raise GliderError(message, line=1)
