"""A picture for paper, as shapes and words. Its unit is a pixel of the font: 1/96 of an inch."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pygame import Surface

from game.life.lattice import Point
from game.render.text import CHAR, LINE, wrapped

BLACK, GREY, PALE, WHITE = 0, 128, 221, 255
"""The inks, as levels of grey."""
SMALL = 2 / 3
"""The scale of the smallest words."""
DASH = 5

Outline = Sequence[Point]


class Areas(NamedTuple):
    """Filled polygons."""

    outlines: Sequence[Outline]
    ink: int


class Lines(NamedTuple):
    """Lines, each through two points or more."""

    outlines: Sequence[Outline]
    width: float
    dashed: bool


class Halftone(NamedTuple):
    """A picture in greys, for cells too small to draw one by one."""

    picture: Surface
    at: Point
    size: Point


class Words(NamedTuple):
    """One line of text. `at` is half way up it: at its left end, its middle or its right end."""

    text: str
    at: Point
    scale: float
    anchor: Literal["start", "middle", "end"]
    bold: bool
    ink: int


@dataclass
class Sheet:
    """A white sheet, and what is on it from the bottom up."""

    width: float
    height: float = 0
    items: list[Areas | Lines | Halftone | Words] = field(default_factory=list)

    @property
    def texts(self) -> list[str]:
        return [item.text for item in self.items if isinstance(item, Words)]

    def fill(self, outlines: Iterable[Outline], ink: int = BLACK) -> None:
        if listed := list(outlines):
            self.items.append(Areas(listed, ink))

    def stroke(self, outlines: Iterable[Outline], width: float = 1, dashed: bool = False) -> None:
        if listed := list(outlines):
            self.items.append(Lines(listed, width, dashed))

    def write(
        self,
        text: str,
        at: Point,
        scale: float = 1,
        anchor: Literal["start", "middle", "end"] = "start",
        bold: bool = False,
        ink: int = BLACK,
    ) -> None:
        if text.strip():
            self.items.append(Words(text, at, scale, anchor, bold, ink))

    def paragraph(self, text: str, left: float, scale: int = 1, bold: bool = False) -> None:
        """Add wrapped text at the bottom, between equal margins, and grow by its height."""
        for line in wrapped(text, max(CHAR, int(self.width - 2 * left) // scale)) if text else ():
            self.write(line, (left, self.height + LINE * scale / 2), scale, bold=bold)
            self.height += LINE * scale

    def arrow(self, tail: Point, tip: Point, width: float = 1.5) -> None:
        length, head = math.dist(tail, tip) or 1, 4 + 3 * width
        dx, dy = (tip[0] - tail[0]) / length * head, (tip[1] - tail[1]) / length * head
        x, y = tip[0] - dx, tip[1] - dy
        self.stroke([[tail, (x, y)]], width)
        self.fill([[tip, (x + dy * 0.45, y - dx * 0.45), (x - dy * 0.45, y + dx * 0.45)]])


def oval(middle: Point, rx: float, ry: float) -> Outline:
    """Closed, and smooth at its size."""
    sides = 4 * min(24, 4 + int(max(rx, ry)) // 4)
    angles = (n * math.tau / sides for n in range(sides + 1))
    return [(middle[0] + rx * math.cos(angle), middle[1] + ry * math.sin(angle)) for angle in angles]


def oblong(x: float, y: float, w: float, h: float) -> Outline:
    """Closed."""
    return [(x, y), (x + w, y), (x + w, y + h), (x, y + h), (x, y)]
