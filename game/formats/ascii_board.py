"""The glider mode's board: rows like `|_|*|_|`."""

import re

import numpy as np

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats.document import Document
from game.formats.heading import frame_of, require_two_states
from game.formats.limits import check_length, check_lines
from game.formats.parsed import ParsedPattern
from game.formats.pasted import numbered
from game.formats.picture import Row, cells_of
from game.life.pattern import Pattern, Rect
from game.life.world import MAX_SIDE, Edges, World

_START = re.compile(r"\n[ \t]*+\| ?[_*] ?\|")
_LINE = re.compile(r"\n[ \t]*+(\|[^\n]*|[_*]\|[^\n]*)")
_ROW = re.compile(r"\|?(?:[_*]\|)*+[_*]?")


def has_rows(text: str) -> bool:
    return "|" in text and _START.search(text) is not None


def read(text: str, parsed: ParsedPattern) -> None:
    """Read a board from a tidied text: a bounded field of the size drawn."""
    rows: list[Row] = []
    for number, spaced in numbered(_LINE, text):
        line = spaced.replace(" ", "")
        if not _ROW.fullmatch(line):
            raise GliderError(_("a row of the board is drawn like |_|*|_|"), line=number)
        if rows and number > rows[-1][0] + 2:
            raise GliderError(_("a second board starts here; keep one"), line=number)
        rows.append((number, line.replace("|", "").replace("_", ".")))
    width, height = max(len(line) for _number, line in rows), len(rows)
    parsed.pattern = cells_of(rows, [0] * height, list(range(height)))
    parsed.frame = Rect(0, 0, width, height)
    if max(width, height) <= MAX_SIDE:
        parsed.world = World(parsed.rule, width, height, Edges.BOUNDED)


def draw(pattern: Pattern, rect: Rect) -> str:
    """A rectangle of cells, each row ending in a line end."""
    check_length((2 * rect.w + 2) * rect.h)
    check_lines(rect.h)
    text = np.full((rect.h, 2 * rect.w + 2), ord("|"), np.uint8)
    text[:, 1:-1:2] = np.where(pattern.grid(rect), np.uint8(ord("*")), np.uint8(ord("_")))
    text[:, -1] = ord("\n")
    return text.tobytes().decode("ascii")


def write(document: Document) -> str:
    """The whole of a finite board, or else the pattern's bounding box."""
    require_two_states(document)
    rect = document.world.rect if document.world.finite else frame_of(document)
    return draw(document.pattern, rect if rect.area else Rect(0, 0, 1, 1))
