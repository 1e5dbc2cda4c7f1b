"""Life 1.05, blocks of picture under `#P x y`, and Life 1.06, one `x y` a line."""

import re

import numpy as np

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.formats.document import Document
from game.formats.grids import golly_origin, world_string
from game.formats.heading import comment_lines, require_two_states, world_note
from game.formats.limits import check_lines
from game.formats.parsed import ParsedPattern, at_line
from game.formats.pasted import comments_in, filled_lines, line_at, without_comments
from game.formats.picture import Row, cells_of, is_drawn
from game.formats.viewer import triangles
from game.life.pattern import Pattern
from game.life.world import World

_NUMBER = r"[-+]?[0-9]{1,18}"
_PAIR = rf"{_NUMBER}[ \t,]++{_NUMBER}[ \t]*+"
_PAIR_LINE = re.compile(rf"\n[ \t]*+{_PAIR}\n")
_PAIR_LINES = re.compile(rf"(?:\n[ \t]*+(?:{_PAIR})?(?=\n))*+")
_NUMERIC_LINE = re.compile(
    r"\n[ \t]*+[-+]?[0-9][^\na-zA-Z]*+(?:[a-zA-Z][^\na-zA-Z]*+)?\n|\n[ \t]*+\S{1,3} -?[0-9]+\n"
)
_BLOCK = re.compile(rf"#P(?:\s+({_NUMBER})[\s,]+({_NUMBER}))?", re.IGNORECASE)
_BLOCK_START = re.compile(r"\n[ \t]*+#P\b[^\n]*+\s++[.*O]++[ \t]*+\n")
_SIGNATURE = re.compile(r"\n[ \t]*+#life[ \t]*+1\.0([56])", re.IGNORECASE)


def version(text: str) -> str:
    """The last digit of the version in the text's signature, if it has one."""
    found = _SIGNATURE.search(text)
    return found[1] if found else ""


def has_blocks(text: str) -> bool:
    return _BLOCK_START.search(text) is not None


def has_pairs(text: str) -> bool:
    return _PAIR_LINE.search(text) is not None


def read_blocks(text: str, parsed: ParsedPattern) -> None:
    """Read Life 1.05 from a tidied text."""
    signature = _SIGNATURE.search(text)
    first = line_at(text, signature.start()) if signature else 0
    lines = [(number, line) for number, line in filled_lines(text) if number >= first]
    drawn = [index for index, (_number, line) in enumerate(lines) if line[0] != "#" and is_drawn(line)]
    if drawn:
        # What follows the last row may be prose.
        lines[drawn[-1] + 1 :] = [row for row in lines[drawn[-1] + 1 :] if row[1][0] == "#"]
    rows: list[Row] = []
    xs, ys, x, y = [], [], 0, 0
    for number, line in lines:
        if not line.startswith("#"):
            rows.append((number, line))
            xs.append(x)
            ys.append(y)
            y += 1
        elif block := _BLOCK.fullmatch(line):
            x, y = int(block[1] or 0), int(block[2] or 0)
        elif line.split()[0].upper() == "#P":
            raise GliderError(_('a block starts with its position, like "#P -1 4"'), line=number)
        else:
            _add_comment(line, number, parsed)
    parsed.pattern = cells_of(rows, xs, ys)


def read_pairs(text: str, parsed: ParsedPattern) -> None:
    """Read Life 1.06 from a tidied text."""
    parsed.is_from_release_1 = None
    for number, line in comments_in(text):
        _add_comment(line, number, parsed)
    text = without_comments(text)
    first = _PAIR_LINE.search(text)
    start = first.start() if first else 0
    pairs = _PAIR_LINES.match(text, start)
    end = pairs.end() if pairs else start
    # Prose may stand before and after the cells, but not between them or in their place.
    stray = _NUMERIC_LINE.search(text, 0, start + 1) or _NUMERIC_LINE.search(text, end)
    if stray or (first is None and text.strip()):
        place = stray.start() if stray and stray.start() < start else end
        message = _('{text} is not a cell; write one "x y" on each line')
        shown = quoted(text[place + 1 : text.find("\n", place + 1)])
        raise GliderError(message.format(text=shown), line=line_at(text, place))
    if first:
        numbers = np.fromstring(text[start:end].replace(",", " "), np.int64, sep=" ")
        parsed.pattern = Pattern(numbers[0::2], numbers[1::2])


def write(document: Document) -> str:
    """The document as Life 1.06. Only a world other than Conway's plane adds lines that are not cells."""
    require_two_states(document)
    document = triangles.as_written(document)
    check_lines(len(document.pattern))
    world, (x, y) = document.world, golly_origin(document.world)
    lines = ["#Life 1.06"]
    if world != World():
        lines += [f"#R {world_string(world)}", *comment_lines("#D ", *world_note(world))]
    return "\n".join([*lines, *(f"{cell_x - x} {cell_y - y}" for cell_x, cell_y in document.pattern), ""])


def _add_comment(line: str, number: int, parsed: ParsedPattern) -> None:
    with at_line(number):
        if line[:2].upper() == "#D" and not line[2:].strip().lower().startswith("rule"):
            parsed.add_labelled(line[2:].removeprefix(" "))
        elif line.upper() == "#N":
            parsed.set_rule("Life")
        elif not _SIGNATURE.match("\n" + line):
            parsed.add_tagged(line)
