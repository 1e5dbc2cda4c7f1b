"""RLE, with Golly's extensions: finding it in a text, and writing it."""

import re

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.formats import runs
from game.formats.document import Document
from game.formats.draft import Draft, at_line
from game.formats.grids import world_string
from game.formats.heading import comment_lines, frame_of, label_lines, whereabouts, world_note
from game.formats.pasted import line_at, numbered
from game.formats.placing import check_states
from game.life.pattern import Rect

_ALPHABET = b"0123456789bo$.*xyzABCDEFGHIJKLMNOPQRSTUVWX \t\n"
_DATA = r"(?:[0-9bo$.*xyzA-X \t]++|[p-w][A-X])"
_STRAY = re.compile(rb"[^0-9bo$.*p-zA-X \t\n]|[p-w](?![A-X])")
_COMMENT = re.compile(r"\n[ \t]*+(#[^\n]*)")
_FIELD = re.compile(r"\b([a-z]{1,12})[ \t]*+=[ \t]*+", re.IGNORECASE)
_HEADER_LINE = r"[ \t]*+(?:[xy][ \t]*+=[ \t]*+[-+]?[0-9]*+[ \t]*+(?:[,;\n]|[yr])|rule[ \t]*+=)"
_HEADER = re.compile(
    # After prose on the same line, only a whole header counts: "put it at x = 3, y = 4" is none.
    rf"\n(?:(?={_HEADER_LINE})|[ \t]*+(?![#!])[^\n=]{{1,400}}?(?=\bx ?= ?[0-9]+, ?y ?= ?[0-9]+, ?rule ?=))",
    re.IGNORECASE,
)
_MORE_HEADER = re.compile(_HEADER_LINE, re.IGNORECASE)
_RUNS = r"[bo.A-X][0-9]{0,10}\$[0-9\n]{0,10}[bo.A-X]|[0-9][bo][0-9]{0,10}[bo$!]|[bo]{2}\$|\$[0-9]{0,10}[bo]"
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
    """Whether there is RLE data, for a text with no header."""
    return _bare_start(text) is not None


def read(text: str, draft: Draft) -> None:
    """Read the one RLE pattern in a tidied text."""
    for line, comment in numbered(_COMMENT, text):
        with at_line(line):
            draft.add_tagged(comment)
    text = _COMMENT.sub("\n", text)
    size, start = _read_header(text, draft)
    end = _data_end(text, start)
    # A number just before the "!" repeats nothing, and Golly lets it pass.
    data = text[start:end].rstrip("0123456789 \t\n") if text[end : end + 1] == "!" else text[start:end]
    try:
        draft.pattern = runs.decode(data.encode("ascii"), draft.rule, draft.history, draft.position or (0, 0))
    except GliderError as error:
        error.line = line_at(text, start - 1) + (error.line or 1) - 1
        raise
    _refuse_more(text, end)
    rows = draft.pattern.box.bottom - (draft.position or (0, 0))[1]
    if text[end : end + 1] != "!" and rows < size.h and not draft.world.finite:
        doubt = _('the pattern has no "!" and only {rows} of its {height} rows; it may be cut short')
        draft.warnings.append(doubt.format(rows=rows, height=size.h))
    if draft.position is None:
        draft.frame = _frame(size, draft)
    draft.position = None


def write(document: Document) -> str:
    """The document as RLE that Golly opens to the same cells in the same place."""
    check_states(document.pattern, document.world.rule)
    frame, world = frame_of(document), document.world
    fields = " ".join(f"{key.title()}={value}" for key, value in whereabouts(document, frame).items())
    lines = [
        # Golly heeds this line only when it is the first.
        *([f"#CXRLE {fields}"] if fields else []),
        *label_lines("#N ", document.name),
        *label_lines("#O ", document.author),
        *comment_lines("#C ", *document.comments, *world_note(world)),
        f"x = {frame.w}, y = {frame.h}, rule = {world_string(world)}",
        runs.encode(document.pattern, (frame.x, frame.y), world.rule.states == 2),
    ]
    return "\n".join([*lines, ""])


def _read_header(text: str, draft: Draft) -> tuple[Rect, int]:
    """The size that the header claims, and where the data starts."""
    found = _HEADER.search(text) if "=" in text else None
    if found is None:
        return Rect(0, 0, 0, 0), _bare_start(text) or 1
    _refuse_runs(text, 0, found.start())
    start, sides = found.end(), {"x": 0, "y": 0}
    for _key in ("x", "y", "rule"):
        if not _MORE_HEADER.match(text, start):
            break
        end = text.index("\n", start)
        if inline := _INLINE_DATA.search(text, text.rfind("=", start, end) + 2, end):
            end = inline.start()
        parts = _FIELD.split(text[start:end], maxsplit=8)
        for key, value in zip(map(str.lower, parts[1::2]), parts[2::2], strict=True):
            with at_line(line_at(text, start - 1)):
                _read_field(key, value.strip(" \t,;\"'"), sides, draft)
        start = min(end + 1, len(text) - 1)
    return Rect(0, 0, sides["x"], sides["y"]), start


def _read_field(key: str, value: str, sides: dict[str, int], draft: Draft) -> None:
    if key == "rule" and value:
        draft.set_rule(value)
    elif key in sides and re.fullmatch(r"[0-9]{1,18}", value):
        sides[key] = int(value)
    elif key.startswith("r") and value:
        raise _bad_header(key)
    elif key in sides and not re.fullmatch(r"[-+0-9]*", value):
        raise _bad_header(value)


def _bad_header(part: str) -> GliderError:
    message = _('{text} does not belong in the header; write it like "x = 3, y = 3, rule = B3/S23"')
    return GliderError(message.format(text=quoted(part)))


def _bare_start(text: str) -> int | None:
    """Where data with no header starts."""
    bare = _BARE_LINE.search(text)
    end = bare.start() if bare else len(text)
    found = (_LINE_WITH_RUNS.search(text, 0, end) if any(mark in text for mark in "$b") else None) or bare
    if found is None:
        return None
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


def _refuse_more(text: str, end: int) -> None:
    """Refuse a second pattern, or the rest of one that prose has interrupted."""
    header = _HEADER.search(text, end)
    if header and _LINE_WITH_RUNS.search(text, header.start()):
        raise _second_pattern(text, header.start())
    if text[end : end + 1] != "!":
        _refuse_runs(text, end, len(text))


def _refuse_runs(text: str, start: int, end: int) -> None:
    if found := _LINE_WITH_RUNS.search(text, start, end):
        raise _second_pattern(text, found.start())


def _second_pattern(text: str, offset: int) -> GliderError:
    message = _("here is more RLE, apart from the rest; keep one pattern, with no text inside it")
    return GliderError(message, line=line_at(text, offset))


def _frame(claimed: Rect, draft: Draft) -> Rect:
    """The header's rectangle, which Golly centres on a board, unless it is plainly wrong."""
    box, board = draft.pattern.box, draft.overrides.world(draft.world).rect
    right = box.right <= claimed.w <= board.w and box.bottom <= claimed.h <= board.h
    return claimed if right else Rect(0, 0, box.right, box.bottom)
