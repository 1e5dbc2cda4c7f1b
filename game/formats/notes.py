"""Versioned comments that carry what a format has no field for: `Gliderworks world 1: edges=mobius`."""

import re
from collections.abc import Mapping
from decimal import Decimal

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.base.numbers import MAX_POWER_OF_TEN
from game.life.pattern import Cell

MAX_DIGITS = 2 * MAX_POWER_OF_TEN
"""Of a generation: room for any number of the longest runs, one after another."""
_VERSION = 1
_NOTE = re.compile(r"Gliderworks ([a-z]+) ([0-9]{1,9}):(.*)")
LABEL = re.compile(r"(name|author|rule)\s*:(.*)", re.IGNORECASE)
"""How plaintext and Life 1.05 files give these three."""
QUOTE = f"Gliderworks comment {_VERSION}: "
"""What follows this is a user's comment, whatever it looks like."""


def as_comment(text: str, labelled: bool) -> str:
    """One line of a user's, quoted if a reader would otherwise take it for more than a comment."""
    note = _NOTE.match(text.strip())
    misread = (note and note[1] in ("world", "comment", "rule")) or (labelled and LABEL.match(text.strip()))
    return QUOTE + text if misread else text


def write_note(topic: str, fields: Mapping[str, object]) -> str:
    return f"Gliderworks {topic} {_VERSION}: " + " ".join(f"{key}={value}" for key, value in fields.items())


def read_note(topic: str, comment: str) -> dict[str, str] | None:
    """The fields of a note on this topic; None for any other comment."""
    found = _NOTE.match(comment)
    if found is None or found[1] != topic:
        return None
    if int(found[2]) > _VERSION:
        raise GliderError(_("this file is from a newer Gliderworks; update to open it"))
    return read_fields(found[3])


def read_fields(text: str) -> dict[str, str]:
    """The `key=value` pairs in a text, with keys in lower case."""
    closed_up = re.sub(r" ?([=,]) ?", r"\1", " ".join(text.split()))
    pairs = (word.partition("=") for word in closed_up.split())
    return {key.lower(): value for key, _equals, value in pairs}


def read_pair(text: str) -> Cell:
    found = re.fullmatch(r"([-+]?[0-9]{1,18}),([-+]?[0-9]{1,18}),?", text)
    if found is None:
        raise GliderError(_("{text} is not a pair of numbers such as 3,-4").format(text=quoted(text)))
    return int(found[1]), int(found[2])


def read_count(text: str) -> int:
    digits = text.replace(",", "")
    if not re.fullmatch(rf"[0-9]{{1,{MAX_DIGITS}}}", digits):
        raise GliderError(_("{text} is not a whole number, 0 or more").format(text=quoted(text)))
    return int(Decimal(digits))  # Plain `int` refuses long texts.
