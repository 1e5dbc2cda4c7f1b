"""RLE, with Golly's extensions: finding it in a text, and writing it."""

import re

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.formats import runs
from game.formats.document import Document
from game.formats.grids import golly_origin, world_string
from game.formats.heading import comment_lines, frame_of, label_lines, remark_lines, whereabouts, world_note
from game.formats.notes import read_note
from game.formats.parsed import ParsedPattern, at_line
from game.formats.pasted import comments_in, line_at, without_comments
from game.formats.placing import check_states
from game.formats.viewer import triangles
from game.life.pattern import Rect

_ALPHABET = b"0123456789bo$.*xyzABCDEFGHIJKLMNOPQRSTUVWX \t\n"
_DATA = r"(?:[0-9bo$.*xyzA-X \t]++|[p-w][A-X])"
_STRAY = re.compile(rb"[^0-9bo$.*p-zA-X \t\n]|[p-w](?![A-X])")
_FIELD = re.compile(r"\b([a-z]{1,12})[ \t]*+=[ \t]*+", re.IGNORECASE)
_HEADER_LINE = r"[ \t]*+(?:[xy][ \t]*+=[ \t]*+[-+]?[0-9]*+[ \t]*+(?:[,;\n]|[yr])|rule[ \t]*+=)"
_HEADER = re.compile(
    # After prose on the same line, only a whole header counts: "put it at x = 3, y = 4" is none.
    rf"\n(?:(?={_HEADER_LINE})|[ \t]*+(?![#!])[^\n=]{{1,400}}?(?=\bx ?= ?[0-9]+, ?y ?= ?[0-9]+, ?rule ?=))",
    re.IGNORECASE,
)
_MORE_HEADER = re.compile(_HEADER_LINE, re.IGNORECASE)
_RUNS = (
    r"[bo.*A-X][0-9]{0,10}\$[0-9\n]{0,10}[bo.*A-X]"
    r"|[0-9][bo][0-9]{0,10}[bo$!]|[bo]{2}\$|\$[0-9]{0,10}[bo]"
)
"""What RLE data is full of, and prose has none of."""
_LINE_WITH_RUNS = re.compile(rf"\n[ \t]*+(?![#!])[^\n]{{0,400}}?(?:{_RUNS})")
_BARE_LINE = re.compile(
    r"\n[ \t]*+(?:(?=[0-9o]*+b[0-9b]*+o|[0-9]++o|o++[0-9!])[0-9bo]++|[0-9]*+\$[0-9$]*+)[!\n]"
)
_LEAD_IN = re.compile(rf"\n(?:(?={_DATA}*+[!\n])|[^\n0-9$]*[ \t:`\]>](?=[^ \t\n]))")
_INLINE_DATA = re.compile(r"[ \t](?=[0-9bo$.A-X]{0,400}[$!]|[0-9bo]{20})")
_WORD = re.compile(r"[^\W\d_]{2}|^\W+$")


def has_header(text: str) -> bool:
    return "=" in text and _HEADER.search(text) is not None


def has_runs(text: str) -> bool:
    """Whether there is unmistakable RLE data, for a text with no header."""
    return any(mark in text for mark in "$bo") and _LINE_WITH_RUNS.search(text) is not None


def has_short_row(text: str) -> bool:
    """Whether there is a line like `3o` or `bob`, which is RLE if the text holds nothing better."""
    return _BARE_LINE.search(text) is not None


def read(text: str, parsed: ParsedPattern) -> None:
    """Read the one RLE pattern in a tidied text."""
    commented, text = text, without_comments(text)
    header = _HEADER.search(text) if "=" in text else None
    start = header.end() if header else _bare_start(text)
    _read_comments(commented, line_at(text, start - 1), parsed)
    size = Rect(0, 0, 0, 0)
    if header:
        _refuse_runs(text, 0, header.start())
        size, start = _read_header(text, start, parsed)
    end = _data_end(text, start)
    origin, closed = parsed.position or (0, 0), text[end : end + 1] == "!"
    # A number just before the "!" repeats nothing, and Golly lets it pass.
    data = text[start:end].rstrip("0123456789 \t\n") if closed else text[start:end]
    try:
        parsed.pattern = runs.decode(data.encode("ascii"), parsed.rule, origin=origin)
    except GliderError as error:
        error.line = line_at(text, start - 1) + (error.line or 1) - 1
        raise
    _check_for_second(text, start, end, parsed)
    if not closed:
        _refuse_runs(text, end, len(text))
        _check_for_lost_rows(size, parsed.pattern.box.bottom - origin[1], parsed)
    if any(read_note("stamp", comment) for comment in parsed.comments[:2]):
        parsed.is_from_release_1 = True
    if not parsed.is_from_release_1 and _could_be_from_release_1(parsed):
        parsed.is_from_release_1 = None
    # The cells of a file with a position are at Golly's coordinates already.
    parsed.frame, parsed.position = None if parsed.position else _frame(size, parsed), None


def write(document: Document) -> str:
    """The document as RLE that Golly opens to the same cells in the same place."""
    check_states(document.pattern, document.world.rule)
    document = triangles.as_written(document)
    frame, world = frame_of(document), document.world
    fields = " ".join(f"{key.title()}={value}" for key, value in whereabouts(document, frame).items())
    lines = [
        # Golly heeds this line only when it is the first.
        *([f"#CXRLE {fields}"] if fields else []),
        *label_lines("#N ", document.name),
        *label_lines("#O ", document.author),
        *remark_lines("#C ", document.comments),
        *comment_lines("#C ", *world_note(world)),
        f"x = {frame.w}, y = {frame.h}, rule = {world_string(world)}",
        runs.encode(document.pattern, (frame.x, frame.y), world.rule.states == 2),
    ]
    return "\n".join([*lines, ""])


def _could_be_from_release_1(parsed: ParsedPattern) -> bool:
    """It gave a position on every finite board and never 0, 0 on the plane, always on an even cell."""
    world, position = parsed.world, parsed.position
    if position is None:
        return not (world.width or world.height)
    is_even = sum((*position, *golly_origin(world))) % 2 == 0
    return is_even and any((*position, world.width, world.height))


def _read_comments(text: str, first_line: int, parsed: ParsedPattern) -> None:
    """Those past the pattern's first line may belong to another, so they cannot set a rule or a position."""
    for line, comment in comments_in(text):
        if line < first_line or not comment.upper().startswith(("#CXRLE", "#R ")):
            with at_line(line):
                parsed.add_tagged(comment)


def _read_header(text: str, start: int, parsed: ParsedPattern) -> tuple[Rect, int]:
    """The size that the header claims, and where the data starts."""
    sides = {"x": 0, "y": 0}
    for _key in ("x", "y", "rule"):
        if not _MORE_HEADER.match(text, start):
            break
        end = text.index("\n", start)
        if inline := _INLINE_DATA.search(text, text.rfind("=", start, end) + 2, end):
            end = inline.start()
        parts = _FIELD.split(text[start:end], maxsplit=8)
        for key, value in zip(map(str.lower, parts[1::2]), parts[2::2], strict=True):
            with at_line(line_at(text, start - 1)):
                _read_field(key, value.strip(" \t,;\"'"), sides, parsed)
        start = min(end + 1, len(text) - 1)
    return Rect(0, 0, sides["x"], sides["y"]), start


def _read_field(key: str, value: str, sides: dict[str, int], parsed: ParsedPattern) -> None:
    if key == "rule" and value:
        parsed.set_rule(value)
    elif key in sides and re.fullmatch(r"[0-9]{1,18}", value):
        sides[key] = int(value)
    elif key.startswith("r") and value:
        raise _bad_header(key)
    elif key in sides and not re.fullmatch(r"[-+0-9]*", value):
        raise _bad_header(value)


def _bad_header(part: str) -> GliderError:
    message = _('{text} does not belong in the header; write it like "x = 3, y = 3, rule = B3/S23"')
    return GliderError(message.format(text=quoted(part)))


def _bare_start(text: str) -> int:
    """Where data with no header starts."""
    runs_line = _LINE_WITH_RUNS.search(text)
    found = _BARE_LINE.search(text, 0, runs_line.start() + 1 if runs_line else len(text)) or runs_line
    if found is None:
        return 1
    lead_in = _LEAD_IN.match(text, found.start())
    return lead_in.end() if lead_in else found.start() + 1


def _data_end(text: str, start: int) -> int:
    """Where the data stops: at its "!", or failing that at the first line of prose."""
    end = text.find("!", start) % (len(text) + 1)
    data = text[start:end].encode("ascii", "replace")
    stray = _STRAY.search(data) if data.translate(None, _ALPHABET) else None
    if stray is None:
        return end
    place = start + stray.start()
    line_start = text.rfind("\n", 0, place) + 1
    line = text[line_start : text.index("\n", place)].strip()
    if line_start > start and text[start:line_start].strip() and _is_prose(line):
        return line_start - 1
    message = _("{text} does not belong in RLE, which is made of numbers, b, o, $ and a final !")
    raise GliderError(message.format(text=quoted(text[place])), line=line_at(text, place))


def _is_prose(line: str) -> bool:
    foreign = len(line.encode("ascii", "replace").translate(None, b"0123456789bo$!"))
    return foreign * 2 > len(line) and _WORD.search(line) is not None and not re.search(_RUNS, line)


def _check_for_lost_rows(claimed: Rect, rows: int, parsed: ParsedPattern) -> None:
    """A wrong header and a missing "!" are each harmless, but together they look like half a file."""
    if rows < claimed.h and not parsed.world.finite:
        doubt = _('the pattern has no "!" and only {rows} of its {height} rows; it may be cut short')
        parsed.warnings.append(doubt.format(rows=rows, height=claimed.h))


def _check_for_second(text: str, start: int, end: int, parsed: ParsedPattern) -> None:
    header = _HEADER.search(text, end)
    if header and _LINE_WITH_RUNS.search(text, header.start()):
        # A file's pattern is its first, as in Golly. In a post, any of them may be the one meant.
        if not _MORE_HEADER.match(text[:start].lstrip()):
            raise _second_pattern(text, header.start())
        doubt = _("a second pattern, at line {line}, is left out")
        parsed.warnings.append(doubt.format(line=line_at(text, header.start())))


def _refuse_runs(text: str, start: int, end: int) -> None:
    if found := _LINE_WITH_RUNS.search(text, start, end):
        raise _second_pattern(text, found.start())


def _second_pattern(text: str, offset: int) -> GliderError:
    message = _("here is more RLE, apart from the rest; keep one pattern, with no text inside it")
    return GliderError(message, line=line_at(text, offset))


def _frame(claimed: Rect, parsed: ParsedPattern) -> Rect:
    """The header's rectangle, which Golly centres on a board, unless it is plainly wrong."""
    box, board = parsed.pattern.box, parsed.overrides.world(parsed.world).rect
    right = box.right <= claimed.w <= board.w and box.bottom <= claimed.h <= board.h
    return claimed if right else Rect(0, 0, box.right, box.bottom)
