"""Pictures in `.` and `O`: plaintext `.cells` files, and the shapes in levels."""

import re
from itertools import pairwise

import numpy as np

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.formats.document import Document
from game.formats.draft import Draft, at_line
from game.formats.grids import world_string
from game.formats.heading import (
    comment_lines,
    frame_of,
    label_lines,
    require_two_states,
    whereabouts,
    world_note,
)
from game.formats.limits import check_cells, check_length, check_lines
from game.formats.pasted import filled_lines
from game.life.pattern import Pattern, Rect
from game.life.world import World

_LIVE = "O*oX"
_STRAY = re.compile(rf"[^.{_LIVE}]")
_ROW = re.compile(rf"\n[ \t]*+[.{_LIVE}]++[ \t]*+\n")
_INDENT = re.compile(rf"\n([ \t]*+)[{_LIVE}]++[ \t]*+(?=\n)")

Row = tuple[int, str]
"""A line's number and its text."""


def has_rows(text: str) -> bool:
    return _ROW.search(text) is not None


def read(text: str, draft: Draft) -> None:
    """Read a plaintext pattern from a tidied text, which may have prose before and after it."""
    lines: list[Row] = []
    comments: list[int] = []
    for number, line in filled_lines(text):
        if line[0] not in "!#":
            lines.append((number, line))
            continue
        comments.append(number)
        with at_line(number):
            if line[0] == "!":
                draft.add_labelled(line[1:].removeprefix(" "))
            else:
                draft.add_tagged(line)
    drawn = [index for index, (_number, line) in enumerate(lines) if is_drawn(line)]
    rows = lines[drawn[0] : drawn[-1] + 1] if drawn else lines
    numbers = np.array([number for number, _line in rows])
    ys = numbers - np.searchsorted(comments, numbers)
    ys = (ys - ys[0]) // _spacing(rows, comments)
    draft.pattern = cells_of(rows, [0] * len(rows), ys.tolist())
    draft.frame = Rect(0, 0, max(len(line) for _number, line in rows), int(ys[-1]) + 1)
    _refuse_blanks_as_cells(text, rows)


def cells_of(rows: list[Row], xs: list[int], ys: list[int]) -> Pattern:
    """The live cells of rows that start at these places."""
    joined = "".join(line for _number, line in rows)
    starts = np.cumsum([0, *(len(line) for _number, line in rows)])
    data = joined.encode("ascii", "replace")
    if data.translate(None, f".{_LIVE}".encode()) and (stray := _STRAY.search(joined)):
        message = _("{text} does not belong in a picture; draw dead cells as . and live ones as O")
        line = rows[int(np.searchsorted(starts, stray.start(), "right")) - 1][0]
        raise GliderError(message.format(text=quoted(stray[0])), line=line)
    check_cells(len(data) - data.count(b"."))
    live = np.flatnonzero(np.frombuffer(data, np.uint8) != ord("."))
    per_row = np.diff(np.searchsorted(live, starts))
    return Pattern(live + np.repeat(np.array(xs, np.int64) - starts[:-1], per_row), np.repeat(ys, per_row))


def draw(pattern: Pattern, rect: Rect | None = None) -> str:
    """A rectangle of a pattern, by default its bounding box, as lines of `.` and `O`."""
    rect = pattern.box if rect is None else rect
    check_length((rect.w + 1) * rect.h)
    check_lines(rect.h)
    text = np.full((rect.h, rect.w + 1), ord("\n"), np.uint8)
    text[:, :-1] = np.where(pattern.grid(rect), np.uint8(ord("O")), np.uint8(ord(".")))
    return text.tobytes().decode("ascii")


def write(document: Document) -> str:
    """The document as a `.cells` file."""
    require_two_states(document)
    frame, world = frame_of(document), document.world
    # A comment that starts like one of the labels must not be the first to do so.
    named = world != World() or any("rule" in comment.lower() for comment in document.comments)
    lines = [
        *label_lines("!Name: ", document.name),
        *label_lines("!Author: ", document.author),
        *label_lines("!Rule: ", world_string(world) if named else ""),
        *comment_lines("! ", *document.comments, *world_note(world, **whereabouts(document, frame))),
    ]
    return "\n".join([*lines, draw(document.pattern, frame) or ".\n"])


def is_drawn(line: str) -> bool:
    """Whether a line is a row, perhaps a damaged one, rather than prose."""
    solid = line.replace(" ", "").encode("ascii", "replace")
    others = len(solid.translate(None, b".O*X"))
    return others * 2 <= len(solid) or _STRAY.search(line) is None


def _spacing(rows: list[Row], comments: list[int]) -> int:
    """2 if the text was double-spaced on its way here, else 1: a blank line is then an empty row."""
    numbers = [number for number, _line in rows]
    if len(rows) < 2 or any((b - a) % 2 for a, b in pairwise(sorted(numbers + comments))):
        return 1
    if len(comments) > 1 or any(not line.strip(".") for _number, line in rows):
        return 2
    if any(b - a > 2 for a, b in pairwise(numbers)):
        return 1
    message = _("every other line is blank; remove these lines, or draw each empty row as .")
    raise GliderError(message, line=numbers[0] + 1)


def _refuse_blanks_as_cells(text: str, rows: list[Row]) -> None:
    """Indentation is ignored, which is wrong if it stands for dead cells."""
    if any("." in line for _number, line in rows):
        return
    indents = _INDENT.findall(text)
    for (number, _line), indent in zip(rows, indents, strict=False):
        if indent != indents[0]:
            raise GliderError(_("the rows are indented unevenly; draw dead cells as ."), line=number)
