"""Worlds: a rule on a surface. A surface is nothing but the way its edges join."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.errors import GliderError, quoted, require, suggestion, whole
from game.base.i18n import _
from game.life.pattern import MAX_COORDINATE, Cell, Coords, Pattern, Rect
from game.life.rule import LIFE, Rule

MAX_SIDE = 16384


class Edges(StrEnum):
    """How a board's sides join."""

    TORUS = "torus"
    BOUNDED = "bounded"
    INFINITE = "infinite"
    CYLINDER = "cylinder"
    MOBIUS = "mobius"
    KLEIN = "klein"
    CROSS = "cross"
    SPHERE = "sphere"

    @classmethod
    def parse(cls, text: str) -> Edges:
        name = require(text, str, "edges").strip().lower().replace("ö", "o")
        if name not in list(cls):
            message = _("unknown edges {name}; use one of {known}")
            raise GliderError(message.format(name=quoted(text), known=", ".join(cls)) + suggestion(name, cls))
        return cls(name)


class Copy(NamedTuple):
    """One image of the board on the plane that its seams unfold to."""

    rect: Rect
    offset: Cell
    """How far `rect` is from the board itself."""
    flip_x: bool = False
    flip_y: bool = False
    transpose: bool = False
    """From the image to the board: flip within `rect` first, then swap x and y."""

    def home(self, part: Rect) -> Rect:
        """The cells of the board that a part of this image shows."""
        x = self.rect.right - part.right if self.flip_x else part.x - self.offset[0]
        y = self.rect.bottom - part.bottom if self.flip_y else part.y - self.offset[1]
        return Rect(y, x, part.h, part.w) if self.transpose else Rect(x, y, part.w, part.h)

    def image(self, pattern: Pattern) -> Pattern:
        """Where this image shows some of the board's cells."""
        xs, ys = (pattern.ys, pattern.xs) if self.transpose else (pattern.xs, pattern.ys)
        xs = self.rect.right - 1 - xs if self.flip_x else xs + self.offset[0]
        ys = self.rect.bottom - 1 - ys if self.flip_y else ys + self.offset[1]
        return Pattern(xs, ys, pattern.states)


@dataclass(frozen=True)
class World:
    """A rule, a size and edges. `World()` is Conway's rule on the infinite plane.

    A finite side runs from 0. A side of 0 is endless: both on the plane, one on a tube (a torus)
    or a strip (a bounded field).
    """

    rule: Rule = LIFE
    width: int = 0
    height: int = 0
    edges: Edges = Edges.INFINITE
    shift: Cell = (0, 0)
    """How far along x a cell slides in crossing top or bottom, or along y in crossing the sides."""
    twist_top: bool = False
    """A Klein bottle is twisted between its sides (`:Kw,h*`) or, with this, top and bottom (`:Kw*,h`)."""

    def __post_init__(self) -> None:
        require(self.rule, Rule, "rule")
        w, h = whole(self.width, "width"), whole(self.height, "height")
        shift = tuple(whole(each, "shift") for each in require(self.shift, tuple | list, "shift"))
        if len(shift) != 2:
            raise GliderError("shift is a pair of numbers: (dx, dy)")
        edges = self.edges if isinstance(self.edges, Edges) else Edges.parse(self.edges)
        vars(self).update(width=w, height=h, shift=shift, edges=edges)
        least = 0 if self.edges in (Edges.TORUS, Edges.BOUNDED) and (w or h) else 1
        if self.edges is Edges.INFINITE:
            if w or h:
                raise GliderError(_("the infinite plane has no size"))
        elif not (least <= w <= MAX_SIDE and least <= h <= MAX_SIDE):
            raise GliderError(_("a board is 1 to {n} cells a side, not {w}x{h}").format(n=MAX_SIDE, w=w, h=h))
        if self.edges is Edges.SPHERE and w != h:
            raise GliderError(_("a sphere is as wide as it is high, not {w}x{h}").format(w=w, h=h))
        if self.twist_top and self.edges is not Edges.KLEIN:
            raise GliderError(_("only a Klein bottle has a choice of twisted edges"))
        if any(self.shift) and not self._may_shift():
            raise GliderError(
                _("only one seam of a finite torus can shift, or a Klein bottle's twisted seam by 1")
            )
        self.rule.check_surface(w, h, self.edges)

    def _may_shift(self) -> bool:
        if self.edges is Edges.KLEIN:
            return self.shift == ((1, 0) if self.twist_top else (0, 1))
        return self.edges is Edges.TORUS and self.finite and not all(self.shift)

    @property
    def finite(self) -> bool:
        return bool(self.width and self.height)

    @property
    def rect(self) -> Rect:
        """Every cell of the board; along an endless side, as far as coordinates go."""
        far, span = -MAX_COORDINATE, 2 * MAX_COORDINATE + 1
        return Rect(
            0 if self.width else far, 0 if self.height else far, self.width or span, self.height or span
        )

    @property
    def joins(self) -> tuple[bool, bool]:
        """Whether the sides, and whether top and bottom, are seams."""
        if self.edges in (Edges.BOUNDED, Edges.INFINITE):
            return False, False
        return self.width > 0, self.height > 0 and self.edges not in (Edges.CYLINDER, Edges.MOBIUS)

    @property
    def twists(self) -> tuple[bool, bool]:
        """Whether crossing the sides turns y over, and whether crossing top or bottom turns x over."""
        if self.edges is Edges.KLEIN:
            return not self.twist_top, self.twist_top
        return self.edges in (Edges.MOBIUS, Edges.CROSS), self.edges is Edges.CROSS

    def wrap(self, xs: Coords, ys: Coords) -> tuple[Coords, Coords, NDArray[np.bool_]]:
        """Carry any places across the seams onto the board; the mask is False beyond a wall."""
        xs, ys = np.broadcast_arrays(np.asarray(xs, np.int64), np.asarray(ys, np.int64))
        w, h = self.width, self.height
        if self.edges is Edges.SPHERE:
            # Unfolded, a sphere is four quarter turns about a pole, repeated.
            xs, ys = xs % (2 * w), ys % (2 * w)
            swap = (xs >= w) != (ys >= w)
            xs, ys = np.minimum(xs, 2 * w - 1 - xs), np.minimum(ys, 2 * w - 1 - ys)
            return np.where(swap, ys, xs), np.where(swap, xs, ys), np.ones(xs.shape, np.bool_)
        (join_x, join_y), (twist_x, twist_y) = self.joins, self.twists
        laps_x, laps_y = xs // w if join_x else 0, ys // h if join_y else 0
        dx, dy = self.shift
        # A twisted seam shifts as Golly runs it, which is the opposite way to the diagram in its help.
        xs = np.where(laps_y % 2, w - 1 - dx - xs, xs) if twist_y else xs + dx * laps_y
        ys = np.where(laps_x % 2, h - 1 - dy - ys, ys) if twist_x else ys + dy * laps_x
        xs, ys = xs % w if join_x else xs, ys % h if join_y else ys
        return xs, ys, self.rect.holds_each(xs, ys)

    def wrap_cell(self, cell: Cell) -> Cell | None:
        """The board's cell at this place; None beyond a wall."""
        if self.edges is Edges.INFINITE:
            return cell
        xs, ys, inside = self.wrap(np.array([cell[0]]), np.array([cell[1]]))
        return (int(xs[0]), int(ys[0])) if inside[0] else None

    def wrapped(self, pattern: Pattern) -> Pattern:
        """The pattern carried across the seams, less whatever lies beyond a wall."""
        if self.contains(pattern):
            return pattern
        xs, ys, inside = self.wrap(pattern.xs, pattern.ys)
        return Pattern(xs[inside], ys[inside], pattern.states[inside])

    def contains(self, pattern: Pattern) -> bool:
        """Whether the pattern lies on the board without crossing any edge."""
        return self.edges is Edges.INFINITE or not pattern or self.rect.overlap(pattern.box) == pattern.box

    def cuts(self, pattern: Pattern) -> bool:
        """Whether some of the pattern lies beyond a wall."""
        return not self.contains(pattern) and not self.wrap(pattern.xs, pattern.ys)[2].all()

    def _copies(self, view: Rect, most: int) -> Iterator[Copy]:
        """The images of the board near `view`, up to `most` each way from its middle."""
        board, (join_x, join_y) = self.rect, self.joins
        dx, dy = self.shift
        twist_x, twist_y = self.twists

        def laps(start: int, length: int, side: int, joined: bool) -> range:
            middle = (start + length // 2) // side
            first, last = start // side, (start + length - 1) // side
            return range(max(first, middle - most), min(last, middle + most) + 1) if joined else range(1)

        def slide(lap: int, shift: int, twisted: bool) -> int:
            return -shift * (lap % 2 if twisted else lap)

        def image(i: int, j: int) -> Copy:
            offset = i * board.w + slide(j, dx, twist_y), j * board.h + slide(i, dy, twist_x)
            rect = board.moved(*offset)
            if self.edges is Edges.SPHERE:
                return Copy(rect, offset, i % 2 == 1, j % 2 == 1, (i + j) % 2 == 1)
            return Copy(rect, offset, twist_y and j % 2 == 1, twist_x and i % 2 == 1)

        if dy:
            for i in laps(view.x, view.w, board.w, join_x):
                yield from (
                    image(i, j) for j in laps(view.y - slide(i, dy, twist_x), view.h, board.h, join_y)
                )
        else:
            for j in laps(view.y, view.h, board.h, join_y):
                yield from (
                    image(i, j) for i in laps(view.x - slide(j, dx, twist_y), view.w, board.w, join_x)
                )

    def parts(self, view: Rect, most: int = 12) -> Iterator[tuple[Copy, Rect]]:
        """Each image of the board that meets `view`, with the part of `view` that it covers."""
        for copy in self._copies(view, most):
            if part := copy.rect.overlap(view):
                yield copy, part
