"""A demo: a world, and cues that say what happens in it when."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from game.life.lattice import Lattice, Point
from game.life.pattern import Pattern, Rect
from game.life.world import World
from game.play.edits import Draw, Edit, Fill
from game.render.theme import DEFAULT_THEME

FORMAT = 1
MAX_SECONDS = 4 * 3600
MAX_CUES = 20_000
MAX_GENERATION = 1_000_000_000

EASES: dict[str, Callable[[float], float]] = {
    "smooth": lambda share: share * share * (3 - 2 * share),
    "linear": lambda share: share,
    "in": lambda share: share * share,
    "out": lambda share: share * (2 - share),
}
COLOURS = ("target", "zone", "danger", "accent")
"""The theme's colours that a highlight may take."""
MARKS = ("outline", "ring", "cross")


class Framing(NamedTuple):
    """A part of the plane, by its middle and its extent, to be shown whole in a picture of any shape."""

    u: float
    v: float
    w: float
    h: float

    @classmethod
    def of_view(cls, view: tuple[float, float, float, float], lattice: Lattice) -> Framing:
        """From x, y, w, h in cells: their middle, with w cells across and h rows down."""
        (u, v), (shear, row) = _axes(lattice)
        x, y = view[0] + (view[2] - 1) / 2, view[1] + (view[3] - 1) / 2
        return cls(u + x + y * shear, v + y * row, view[2], view[3] * row)

    @classmethod
    def around(cls, cells: Rect, lattice: Lattice) -> Framing:
        """All of a rectangle of cells, which on the hex lattice leans."""
        upright = cls.of_view(cells, lattice)
        return upright._replace(w=cells.w + cells.h * abs(_axes(lattice)[1][0]))

    def view(self, lattice: Lattice) -> tuple[float, float, float, float]:
        """The inverse of `of_view`."""
        (u, v), (shear, row) = _axes(lattice)
        y, h = (self.v - v) / row, self.h / row
        return self.u - u - y * shear - (self.w - 1) / 2, y - (h - 1) / 2, self.w, h

    def padded(self, share: float = 0.06, cells: float = 2) -> Framing:
        margin = 2 * max(cells, share * max(self.w, self.h))
        return self._replace(w=self.w + margin, h=self.h + margin)


def _axes(lattice: Lattice) -> tuple[Point, Point]:
    """Where cell 0, 0 is on the plane, and how far off the next row is."""
    (u, v), (below_u, below_v) = lattice.centre((0, 0)), lattice.centre((0, 2))
    return (u, v), ((below_u - u) / 2, (below_v - v) / 2)


def velocity(move: tuple[int, int], period: int, lattice: Lattice) -> Point:
    """How far on the plane a ship flies in a generation."""
    shear, row = _axes(lattice)[1]
    return (move[0] + move[1] * shear) / period, move[1] * row / period


class Highlight(NamedTuple):
    cells: Pattern
    colour: str = COLOURS[0]
    mark: str = MARKS[0]


@dataclass(frozen=True)
class Cue:
    """What changes at one moment. Whatever is None stays as it was."""

    time: float
    generation: int | None = None
    """Where to go: at once, or in `over` seconds."""
    step: int | None = None
    """The same, counted from the present generation."""
    speed: float | None = None
    """Generations a second from then on: 0 pauses, and less rewinds."""
    edits: tuple[Edit, ...] = ()
    view: Framing | None = None
    follow: Point | None = None
    """How far the view drifts in a generation."""
    over: float = 0.0
    ease: str = "smooth"
    caption: str | None = None
    highlights: tuple[Highlight, ...] | None = None
    lasts: float = math.inf
    """How long the caption and highlights stay, unless others replace them sooner."""
    fates: bool | None = None


@dataclass(frozen=True)
class Demo:
    world: World
    seconds: float
    cues: tuple[Cue, ...]
    """In order of time."""
    start: Pattern = field(default_factory=Pattern)
    title: str = ""
    theme: str = DEFAULT_THEME
    counter: bool = False
    """Whether the generation is shown."""

    @property
    def opening(self) -> Framing:
        """The view until a cue gives one: the board or, if that is endless, all that is put on it."""
        edits = [edit for cue in self.cues for edit in cue.edits]
        boxes = [self.start.bbox, *(edit.cells.bbox for edit in edits if isinstance(edit, Draw))]
        boxes += [edit.rect for edit in edits if isinstance(edit, Fill)]
        placed = list(filter(None, boxes)) or [Rect(0, 0, 40, 24)]
        cells = self.world.rect if self.world.finite else reduce(Rect.union, placed).grown(8)
        return Framing.around(cells, self.world.rule.lattice).padded()
