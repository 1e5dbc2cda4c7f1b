"""RLE3, Golly's format for 3D patterns: RLE in which `/` ends a plane.

Golly's cube always wraps. A walled one is written with `edges=bounded`, a key that Golly ignores.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.base.errors import GliderError, quoted
from game.base.files import write_file
from game.base.i18n import _
from game.formats.document import Document
from game.formats.limits import check_length
from game.formats.pasted import filled_lines, tidied
from game.formats.rle3_signature import IsRle3
from game.life3d.cube import Cube
from game.life3d.rule import Node, Rule3D
from game.life3d.space import MOST_SIDE, Cells, Space, check_side

SUFFIX = ".rle3"
DEFAULT_RULE = Rule3D.parse("3D5..7/6")

_FIRST_LINE = re.compile(r"3D(?:\s[^=]*=.*)?", re.IGNORECASE)
_HEADER = re.compile(
    r"x *= *(\d{1,18})[\s,]+y *= *(\d{1,18})[\s,]+z *= *(\d{1,18})[\s,]*(?:rule *=(.*))?",
    re.IGNORECASE | re.ASCII,
)
_COMMENT_MARK = re.compile(r"^#(?:[CNO](?= ))?")
"""People who are used to flat RLE write its letters."""
_RUN = re.compile(r"([0-9]*+)(.?)")
_LINE = re.compile(r".{0,69}[^0-9]")
_WRAPS = {"torus": True, "bounded": False}
_LONGEST_HEAD, _MOST_COMMENTS = 1000, 1000
_MOST_DIGITS = 900
"""Of a generation, so that the first line is never too long to read back."""

Lines = Iterator[tuple[int, str]]


@dataclass(frozen=True)
class CubeFile:
    """A cube with all that its file says."""

    cube: Cube
    comments: tuple[str, ...] = ()
    has_rule: bool = True
    has_end: bool = True

    @property
    def warnings(self) -> tuple[str, ...]:
        doubts = (
            (self.has_end, _("it does not end in !, so it may have been cut short")),
            (self.has_rule, _("it names no rule, so it runs as {rule}").format(rule=self.cube.space.rule)),
        )
        return tuple(text for sound, text in doubts if not sound)


def parse(text: str, path: Path | None = None) -> CubeFile:
    """The pattern in a text, which may be a whole forum post."""
    check_length(len(text))
    lines, comments = filled_lines(tidied(text)), list[str]()
    side, corner, generation, wraps = MOST_SIDE, (0, 0, 0), 0, True
    for number, line in lines:
        try:
            if line.startswith("#"):
                comments += [_COMMENT_MARK.sub("", line).strip()] * (len(comments) < _MOST_COMMENTS)
            elif _FIRST_LINE.fullmatch(line := line[:_LONGEST_HEAD]):
                side, corner, generation, wraps = _first_line(line)
            elif re.match(r"[xX] *=", line):
                rule = _header(line, side, corner)
                space = Space(rule or DEFAULT_RULE, side, wraps)
                cells, has_end = _body(lines, space, corner)
                return CubeFile(Cube.of(space, cells, generation), tuple(comments), rule is not None, has_end)
        except GliderError as error:
            error.located(path, number)
            raise
    raise GliderError(_("RLE3 needs a line like x=3 y=3 z=2 rule=3D5..7/6 before its cells"), path, 1)


def flat_or_cube(read_flat: Callable[[], Document], path: Path | None = None) -> Document | CubeFile:
    """What a reader of flat patterns gives or, if it has met RLE3, the cube."""
    try:
        return read_flat()
    except IsRle3 as found:
        return parse(found.text, path)


def _first_line(line: str) -> tuple[int, Node, int, bool]:
    keys = dict(re.findall(r"(\w+)=(\S*)", re.sub(r"\s*([=,])\s*", r"\1", line.lower())))
    if keys.get("version", "1") != "1":
        raise GliderError(_("only version 1 of RLE3 can be read, not {n}").format(n=quoted(keys["version"])))
    (side,) = _numbers(keys, "size", str(MOST_SIDE))
    check_side(side)
    x, y, z = _numbers(keys, "pos", "0,0,0")
    (generation,) = _numbers(keys, "gen", "0")
    if (edges := keys.get("edges", "torus")) not in _WRAPS:
        raise GliderError(_("edges is torus or bounded, not {edges}").format(edges=quoted(edges)))
    return side, (x, y, z), generation, _WRAPS[edges]


def _numbers(keys: dict[str, str], key: str, default: str) -> list[int]:
    parts = keys.get(key, default).split(",")
    if len(parts) != default.count(",") + 1 or not all(re.fullmatch("[0-9]+", part) for part in parts):
        message = _("cannot read {pair}; write it in whole numbers, 0 or more, like {example}")
        raise GliderError(message.format(pair=quoted(f"{key}={keys[key]}"), example=f"{key}={default}"))
    return [int(part) for part in parts]


def _header(line: str, side: int, corner: Node) -> Rule3D | None:
    found = _HEADER.fullmatch(line)
    if found is None:
        message = _("cannot read {line}; write it like x=3 y=3 z=2 rule=3D5..7/6")
        raise GliderError(message.format(line=quoted(line)))
    if any(start + int(length) > side for start, length in zip(corner, found.groups(), strict=False)):
        message = _("a pattern of {size} at {corner} does not fit in a cube of {side} a side")
        size, at = "x".join(found.group(1, 2, 3)), ",".join(map(str, corner))
        raise GliderError(message.format(size=size, corner=at[:40], side=side))
    return Rule3D.parse(found[4]) if found[4] else None


def _body(lines: Lines, space: Space, corner: Node) -> tuple[Cells, bool]:
    """The cells, and whether `!` ends them. No run may leave the cube, so a huge text is soon refused."""
    cells, (x, y, z), carried = space.empty(), corner, ""
    for number, line in lines:
        if line.startswith("#"):
            continue
        for run in _RUN.finditer(line.replace(" ", "").replace("\t", "")):
            digits, tag = (carried + run[1]).lstrip("0")[:9], run[2].lower()
            carried, count = "" if tag else digits, int(digits or 1)  # A count may span two lines.
            if tag == "!":
                return cells, True
            if tag in ("b", "o"):
                x += count
            elif tag == "$":
                x, y = corner[0], y + count
            elif tag == "/":
                x, y, z = corner[0], corner[1], z + count
            elif tag:
                message = _("{text} is not RLE3, which has only numbers and b o $ / !")
                raise GliderError(message.format(text=quoted(run[2])), line=number)
            if max(x, y + (tag == "o"), z + (tag == "o")) > space.side:
                message = _("the cells run out of the cube, which is {side} a side")
                raise GliderError(message.format(side=space.side), line=number)
            if tag == "o":
                cells[x - count : x, y, z] = True
    return cells, False


def write(file: CubeFile) -> str:
    cube, space = file.cube, file.cube.space
    if cube.generation >= 10**_MOST_DIGITS:
        raise GliderError(_("a generation of more than {n} digits cannot be saved").format(n=_MOST_DIGITS))
    x, y, z, width, height, depth = cube.bbox or (0,) * 6
    first = f"3D version=1 size={space.side} pos={x},{y},{z}"
    first += f" gen={cube.generation}" * bool(cube.generation) + " edges=bounded" * (not space.wraps)
    comments = (f"# {line}".rstrip() for comment in file.comments for line in comment.splitlines() or [""])
    body = _runs(cube.cells[x : x + width, y : y + height, z : z + depth]) + "!"
    lines = first, *comments, f"x={width} y={height} z={depth} rule={space.rule}", *_LINE.findall(body)
    return "\n".join(lines) + "\n"


def _runs(cells: Cells) -> str:
    """With no loop over the runs, because the autosave's thread would hold up the window."""
    rows = np.pad(cells.transpose(), ((0, 0), (0, 0), (1, 1)))
    # Each run of live cells has two ends, which come next to each other in this list.
    ends = np.argwhere(rows[:, :, 1:] != rows[:, :, :-1])
    (z, y, x), stops = ends[::2].T, ends[1::2, 2]
    last_z, last_y, last_x = np.vstack(([0, 0, 0], ends[1::2]))[:-1].T
    same_plane = z == last_z
    moves = z - last_z, y - last_y * same_plane, x - last_x * (same_plane & (y == last_y)), stops - x
    spelt = np.array([["", tag, *(f"{n}{tag}" for n in range(2, MOST_SIDE + 1))] for tag in "/$bo"], object)
    return "".join(spelt[np.arange(4), np.column_stack(moves)].ravel().tolist())


def save(file: CubeFile, path: Path) -> None:
    write_file(path, write(file))
