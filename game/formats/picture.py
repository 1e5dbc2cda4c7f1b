"""Pictures in `.` and `O`: plaintext `.cells` files, and the shapes in levels."""

import re
from itertools import pairwise

import numpy as np

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.formats.document import Document
from game.formats.grids import world_string
from game.formats.heading import (
    comment_lines,
    frame_of,
    label_lines,
    remark_lines,
    require_two_states,
    whereabouts,
    world_note,
)
from game.formats.limits import check_cells, check_length, check_lines
from game.formats.parsed import ParsedPattern, at_line
from game.formats.pasted import filled_lines, tidied
from game.formats.viewer import triangles
from game.life.pattern import Pattern, Rect
from game.life.world import World

_LIVE = "O*oX"
_STRAY = re.compile(rf"[^.{_LIVE}]")
_ROW = re.compile(rf"\n[ \t]*+[.{_LIVE}]++[ \t]*+\n")
_INDENT = re.compile(rf"\n([ \t]*+)[{_LIVE}]++[ \t]*+(?=\n)")
_LOWER_X_ROW = re.compile(r"\n[ \t]*+\.*+x[.x]*+[ \t]*+(?=\n)")
_LIVE_ROW = re.compile(rf"\n[ \t]*+[.x]*+[{_LIVE}][.x{_LIVE}]*+[ \t]*+\n")

Row = tuple[int, str]
"""A line's number and its text."""


def has_rows(text: str) -> bool:
    return _ROW.search(_with_capital_x(text)) is not None


def _with_capital_x(text: str) -> str:
    """A small x is a live cell where no other mark is. Beside another it may mean anything."""
    rows = _LOWER_X_ROW.findall(text) if "x" in text else []
    if not rows or (len(rows) == 1 and "." not in rows[0]) or _LIVE_ROW.search(text):
        return text
    return _LOWER_X_ROW.sub(lambda row: row[0].upper(), text)


def read(text: str, parsed: ParsedPattern) -> None:
    """Read a plaintext pattern from a tidied text, which may have prose before and after it."""
    text = _with_capital_x(text)
    lines, comments = _rows_and_comments(text)
    for number, line in comments:
        with at_line(number):
            if line[0] == "!":
                parsed.add_labelled(line[1:].removeprefix(" "))
            else:
                parsed.add_tagged(line)
    drawn = [index for index, (_number, line) in enumerate(lines) if is_drawn(line)]
    parsed.pattern, parsed.frame = _picture(
        text, lines[drawn[0] : drawn[-1] + 1] if drawn else lines, comments
    )


def read_shape(text: str) -> tuple[Pattern, Rect]:
    """The cells and the frame of a picture in a level or a demo, where no line is prose."""
    text = _with_capital_x(tidied(text))
    rows, comments = _rows_and_comments(text)
    return _picture(text, rows, comments) if rows else (Pattern(), Rect(0, 0, 0, 0))


def _rows_and_comments(text: str) -> tuple[list[Row], list[Row]]:
    rows: list[Row] = []
    comments: list[Row] = []
    for number, line in filled_lines(text):
        # A line such as #.. is a row drawn with the wrong mark.
        is_comment = line[0] in "!#" and set(line) != {"#", "."}
        (comments if is_comment else rows).append((number, line))
    return rows, comments


def _picture(text: str, rows: list[Row], comment_rows: list[Row]) -> tuple[Pattern, Rect]:
    comments = [number for number, _line in comment_rows]
    numbers = np.array([number for number, _line in rows])
    ys = numbers - np.searchsorted(comments, numbers)
    ys = (ys - ys[0]) // _spacing(rows, comments)
    cells = cells_of(rows, [0] * len(rows), ys.tolist())
    _refuse_blanks_as_cells(text, rows)
    return cells, Rect(0, 0, max(len(line) for _number, line in rows), int(ys[-1]) + 1)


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
    document = triangles.as_written(document)
    frame, world = frame_of(document), document.world
    lines = [
        *label_lines("!Name: ", document.name),
        *label_lines("!Author: ", document.author),
        *label_lines("!Rule: ", world_string(world) if world != World() else ""),
        *remark_lines("! ", document.comments, labelled=True),
        *comment_lines("! ", *world_note(world, **whereabouts(document, frame))),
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
