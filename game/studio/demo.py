"""A demo: a world, and cues that say what happens in it when."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

from game.life.hashlife.snapshot import fits_a_tree
from game.life.lattice import Lattice, Point
from game.life.pattern import Pattern, Rect
from game.life.world import World
from game.play.edits import Draw, Edit, Fill
from game.puzzles.judging.judge import Trace
from game.render.plane import ExactPoint, Real, drifted, moved, slant
from game.render.theme import DEFAULT_THEME

FORMAT = 2
"""The newest. A take that needs nothing of it is written as format 1."""
MAX_SECONDS = 4 * 3600
MAX_CUES = 20_000
MAX_POWER = 1000
MAX_NUMBER: int = 2**MAX_POWER
"""Of a generation, a speed, a place or a view's side."""

EASES: dict[str, Callable[[float], float]] = {
    "smooth": lambda share: share * share * (3 - 2 * share),
    "linear": lambda share: share,
    "in": lambda share: share * share,
    "out": lambda share: share * (2 - share),
}
COLOURS = ("target", "zone", "danger", "accent")
"""The theme's colours that a highlight or a callout may take."""
MARKS = ("outline", "ring", "cross")
SIDES = {
    "above": (0, -1),
    "below": (0, 1),
    "left": (-1, 0),
    "right": (1, 0),
    "above-left": (-1, -1),
    "above-right": (1, -1),
    "below-left": (-1, 1),
    "below-right": (1, 1),
}
"""Which way a label lies from what it points at."""
CAPTION_PLACES = {"foot": (1, 1), "auto": (1, 0.75), "middle": (0.5, 0.5), "top": (0, 0)}
"""How far down a caption is, from 0 to 1: in a wide picture, and in an upright one."""


def everywhere(world: World) -> Rect:
    """All the cells that a demo can reach."""
    return Rect(0, 0, 0, 0).grown(MAX_NUMBER << 32) if fits_a_tree(world) else world.rect


class Framing(NamedTuple):
    """A part of the plane, by its middle and its extent, to be shown whole in a picture of any shape."""

    u: Real
    v: Real
    w: float
    h: float

    @classmethod
    def of_view(cls, view: tuple[Real, Real, float, float], lattice: Lattice) -> Framing:
        """From x, y, w, h in cells: their middle, with w cells across and h rows down."""
        (u, v), (shear, row), (x, y, w, h) = lattice.centre((0, 0)), slant(lattice), view
        x, y = moved(x, w - 1, 0.5), moved(y, h - 1, 0.5)
        w, h = float(min(w, MAX_NUMBER)), float(min(h, MAX_NUMBER))
        return cls(moved(moved(u, x), y, shear), moved(v, y, row), w, h * float(row))

    @classmethod
    def around(cls, cells: Rect, lattice: Lattice) -> Framing:
        """All of a rectangle of cells, which on the hex lattice leans."""
        upright, (shear, row) = cls.of_view(cells, lattice), slant(lattice)
        return upright._replace(w=upright.w + upright.h * abs(float(shear / row)))

    def view(self, lattice: Lattice) -> tuple[Real, Real, float, float]:
        """The inverse of `of_view`."""
        (u, v), (shear, row) = lattice.centre((0, 0)), slant(lattice)
        y, h = moved(0, moved(self.v, -v), 1 / row), self.h / float(row)
        x = moved(moved(self.u, -u), y, -shear)
        return moved(x, self.w - 1, -0.5), moved(y, h - 1, -0.5), self.w, h

    def drifted(self, drift: ExactPoint, generations: Real) -> Framing:
        return Framing(*drifted((self.u, self.v), drift, generations), self.w, self.h)

    def padded(self, share: float = 0.06, cells: float = 2) -> Framing:
        margin = 2 * max(cells, share * max(self.w, self.h))
        return self._replace(w=self.w + margin, h=self.h + margin)


class Highlight(NamedTuple):
    """Cells marked in a colour, to draw the eye."""

    cells: Pattern
    colour: str = COLOURS[0]
    mark: str = MARKS[0]


class Callout(NamedTuple):
    """A label, an arrow, a ring or a spotlight, on a region that may drift with the generations."""

    kind: str
    start: Framing
    generation: Real = 0
    """When the region is at `start`."""
    drift: ExactPoint = (0, 0)
    colour: str = COLOURS[0]
    text: str = ""
    side: str = "above"
    tail: Point = (0, 0)
    """Where an arrow begins, from its tip."""

    def region(self, generation: Real) -> Framing:
        return self.start.drifted(self.drift, moved(generation, self.generation, -1))


@dataclass(frozen=True)
class TitleCard:
    """Words that fill the picture. One with no words takes the last away."""

    title: str = ""
    text: str = ""

    def __bool__(self) -> bool:
        return bool(self.title or self.text)


class Look(NamedTuple):
    """How the board is painted, and where captions go."""

    afterglow: bool = True
    ages: bool = True
    """Whether newborn cells have a colour of their own."""
    grid: bool = True
    copies: bool = True
    """Whether the board is seen again, dimmed, beyond its seams."""
    axes: bool = False
    caption_place: str | float = "foot"
    """One of `CAPTION_PLACES`, or how far down."""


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
    follow: ExactPoint | None = None
    """How far the view drifts in a generation."""
    over: float = 0.0
    ease: str = "smooth"
    doubling: bool = False
    """Whether the generation is multiplied on its way by the same each second, as a zoom is."""
    caption: str | None = None
    highlights: tuple[Highlight, ...] | None = None
    lasts: float = math.inf
    """How long the caption, card, highlights and callouts stay, unless a later cue ends them sooner."""
    fates: bool | None = None
    card: TitleCard | None = None
    callouts: tuple[Callout, ...] = ()
    """These join the ones on show."""
    removes: tuple[str, ...] = ()
    """The kinds of callout that go."""
    look: Look | None = None
    sound: str | None = None
    """The tune that it makes, if not the usual one; empty for none."""
    line: int = field(default=0, compare=False)
    keys: tuple[str, ...] = field(default=(), compare=False)
    """Where it is in its file, and the keys that it has there besides its time."""


@dataclass(frozen=True)
class Demo:
    """A script for a clip: a world, its start, and timed cues."""

    world: World
    seconds: float
    cues: tuple[Cue, ...]
    """In order of time."""
    start: Pattern = field(default_factory=Pattern)
    title: str = ""
    theme: str = DEFAULT_THEME
    counter: bool = False
    """Whether the generation is shown."""
    look: Look = field(default_factory=Look)
    trace: Trace | None = None
    """For a level's solution, the run whose goals are shown."""

    @property
    def texts(self) -> list[str]:
        """All the words that its cues put on show."""
        cards = [text for cue in self.cues if cue.card for text in (cue.card.title, cue.card.text)]
        labels = [callout.text for cue in self.cues for callout in cue.callouts]
        return [text for text in (*(cue.caption for cue in self.cues), *cards, *labels) if text]

    @property
    def opening(self) -> Framing:
        """The view until a cue gives one: the board or, if that is endless, all that is put on it."""
        edits = [edit for cue in self.cues for edit in cue.edits]
        boxes = [self.start.bbox, *(edit.cells.bbox for edit in edits if isinstance(edit, Draw))]
        boxes += [edit.rect for edit in edits if isinstance(edit, Fill)]
        placed = list(filter(None, boxes)) or [Rect(0, 0, 40, 24)]
        cells = self.world.rect if self.world.finite else reduce(Rect.union, placed).grown(8)
        return Framing.around(cells, self.world.rule.lattice).padded()
