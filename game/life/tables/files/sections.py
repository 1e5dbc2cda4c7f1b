"""A rule file cut into its sections, and what their readers share."""

import re
from typing import NamedTuple

from game.base.errors import GliderError, quoted
from game.base.i18n import _

MAX_BYTES = 8 << 20
MAX_LINES = 200_000

_HEADING = re.compile(r"@([A-Za-z]+)")


class RuleLine(NamedTuple):
    """A line of a rule file, without its comment and margins."""

    number: int
    text: str


class RuleSection(NamedTuple):
    """A heading such as `@TABLE`, and the lines under it that are not empty."""

    heading: RuleLine
    lines: list[RuleLine]


def sections_of(text: str) -> dict[str, RuleSection]:
    """By name, in the file's order. Of two with one name the first counts."""
    if len(text) > MAX_BYTES:
        raise GliderError(_("the file is larger than the limit of {n:,} bytes").format(n=MAX_BYTES), line=1)
    if text.count("\n") > MAX_LINES:
        message = _("the text is longer than the limit of {n:,} lines").format(n=MAX_LINES)
        raise GliderError(message, line=MAX_LINES + 1)
    sections: dict[str, RuleSection] = {}
    lines: list[RuleLine] = []
    for number, whole_line in enumerate(text.split("\n"), 1):
        line = RuleLine(number, whole_line.partition("#")[0].strip())
        if heading := _HEADING.match(line.text):
            lines = []
            sections.setdefault(heading[1].upper(), RuleSection(line, lines))
        elif line.text:
            lines.append(line)
    return sections


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 10


def read_number(word: str, name: str, least: int, most: int, line: RuleLine) -> int:
    if not (is_number(word) and least <= int(word) <= most):
        message = _("{name} is a number from {least} to {most:,}, not {text}")
        raise GliderError(
            message.format(name=name, least=least, most=most, text=quoted(word)), line=line.number
        )
    return int(word)


def no_such_state(state: int, states: int, line: RuleLine) -> GliderError:
    message = _("there is no state {state}; this rule has states 0 to {last}")
    return GliderError(message.format(state=state, last=states - 1), line=line.number)


def not_given(name: str, example: str, line: RuleLine) -> GliderError:
    message = _("{name} must be given first, like {example}")
    return GliderError(message.format(name=name, example=example), line=line.number)


def fills_space(line: RuleLine) -> GliderError:
    message = _("this turns an empty cell with empty neighbours into another state, which is not supported")
    return GliderError(message, line=line.number)
