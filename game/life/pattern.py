"""Patterns: immutable sets of live cells at absolute places. x runs right and y runs down."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.base.errors import GliderError
from game.base.i18n import _

Cell = tuple[int, int]
Grid = NDArray[np.uint8]
"""Cell states indexed `[y, x]`; 0 is dead."""
Coords = NDArray[np.integer[Any]]

MAX_COORDINATE = 1_000_000_000


class Rect(NamedTuple):
    """A rectangle of cells; `right` and `bottom` lie just outside it."""

    x: int
    y: int
    w: int
    h: int

    @classmethod
    def spanning(cls, a: Cell, b: Cell) -> Rect:
        """The rectangle with these two cells as opposite corners."""
        return cls(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]) + 1, abs(a[1] - b[1]) + 1)

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def area(self) -> int:
        return self.w * self.h

    def holds(self, cell: Cell) -> bool:
        return self.x <= cell[0] < self.right and self.y <= cell[1] < self.bottom

    def moved(self, dx: int, dy: int) -> Rect:
        return Rect(self.x + dx, self.y + dy, self.w, self.h)

    def grown(self, margin: int) -> Rect:
        return Rect(self.x - margin, self.y - margin, self.w + 2 * margin, self.h + 2 * margin)

    def overlap(self, other: Rect) -> Rect | None:
        x, y = max(self.x, other.x), max(self.y, other.y)
        w, h = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Rect(x, y, w, h) if w > 0 and h > 0 else None

    def union(self, other: Rect) -> Rect:
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def slices(self, origin: Cell = (0, 0)) -> tuple[slice, slice]:
        """This rectangle as an index into a grid whose top-left cell is `origin`."""
        x, y = self.x - origin[0], self.y - origin[1]
        return slice(y, y + self.h), slice(x, x + self.w)


class Pattern:
    """Cells that are not dead, each once, in reading order. Iterating gives `(x, y)`."""

    xs: NDArray[np.int32]
    ys: NDArray[np.int32]
    states: Grid

    def __init__(self, xs: ArrayLike = (), ys: ArrayLike = (), states: ArrayLike = 1) -> None:
        """Where a cell is given twice, the later state stands. States are 1 to 255."""
        self.xs, self.ys = _checked(xs), _checked(ys)
        self.states = np.broadcast_to(np.asarray(states, np.uint8), self.xs.shape)
        same_row = self.ys[1:] == self.ys[:-1]
        if not np.where(same_row, self.xs[1:] > self.xs[:-1], self.ys[1:] > self.ys[:-1]).all():
            _keys, from_end = np.unique(self._keys()[::-1], return_index=True)
            order = len(self.xs) - 1 - from_end
            self.xs, self.ys, self.states = self.xs[order], self.ys[order], self.states[order]
        for array in (self.xs, self.ys, self.states):
            array.flags.writeable = False

    @classmethod
    def of(cls, cells: Iterable[Cell], state: int = 1) -> Pattern:
        pairs = np.array(list(cells)).reshape(-1, 2)
        return cls(pairs[:, 0], pairs[:, 1], state)

    @classmethod
    def from_grid(cls, grid: NDArray[Any], x: int = 0, y: int = 0) -> Pattern:
        """The cells of a grid whose top-left cell is at x, y."""
        ys, xs = np.nonzero(grid)
        return cls(xs + x, ys + y, grid[ys, xs])

    @classmethod
    def from_rows(cls, *rows: str) -> Pattern:
        """A picture written in code: `O` is alive."""
        return cls.of((x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char == "O")

    @classmethod
    def filled(cls, rect: Rect) -> Pattern:
        return cls.from_grid(np.ones((rect.h, rect.w), np.uint8), rect.x, rect.y)

    @classmethod
    def united(cls, patterns: Iterable[Pattern]) -> Pattern:
        """All their cells; where they overlap, the last one's state stands."""
        parts = [(part.xs, part.ys, part.states) for part in patterns]
        return cls(*(np.concatenate(column) for column in zip(*parts, strict=True)))

    @cached_property
    def bbox(self) -> Rect | None:
        if not self:
            return None
        return Rect.spanning((int(self.xs.min()), int(self.ys[0])), (int(self.xs.max()), int(self.ys[-1])))

    @property
    def box(self) -> Rect:
        """The bounding box, or an empty rectangle at 0, 0 when there are no cells."""
        return self.bbox or Rect(0, 0, 0, 0)

    def moved(self, dx: int, dy: int) -> Pattern:
        if not self or not (dx or dy):
            return self
        box = self.box.moved(dx, dy)
        _checked([box.x, box.y, box.right - 1, box.bottom - 1])
        return Pattern(self.xs + np.int32(dx), self.ys + np.int32(dy), self.states)

    def cropped(self) -> Pattern:
        """Moved so that its bounding box starts at 0, 0."""
        return self.moved(-self.box.x, -self.box.y)

    def with_state(self, state: int) -> Pattern:
        return Pattern(self.xs, self.ys, state)

    def where(self, keep: NDArray[np.bool_]) -> Pattern:
        return Pattern(self.xs[keep], self.ys[keep], self.states[keep])

    def within(self, rect: Rect) -> Pattern:
        if not self or rect.overlap(self.box) == self.box:
            return self
        xs, ys = self.xs, self.ys
        return self.where((xs >= rect.x) & (xs < rect.right) & (ys >= rect.y) & (ys < rect.bottom))

    def grid(self, rect: Rect | None = None) -> Grid:
        """The states in a rectangle, by default the bounding box."""
        rect = self.box if rect is None else rect
        part = self.within(rect)
        grid = np.zeros((rect.h, rect.w), np.uint8)
        grid[part.ys - rect.y, part.xs - rect.x] = part.states
        return grid

    def _keys(self) -> NDArray[np.int64]:
        """One number a cell, rising in reading order."""
        return (self.ys.astype(np.int64) << 32) + self.xs

    def __or__(self, other: Pattern) -> Pattern:
        return Pattern.united((self, other))

    def __and__(self, other: Pattern) -> Pattern:
        return self.where(np.isin(self._keys(), other._keys(), assume_unique=True))

    def __sub__(self, other: Pattern) -> Pattern:
        return self.where(~np.isin(self._keys(), other._keys(), assume_unique=True))

    def __contains__(self, cell: Cell) -> bool:
        return bool(((self.xs == cell[0]) & (self.ys == cell[1])).any())

    def __len__(self) -> int:
        return len(self.xs)

    def __iter__(self) -> Iterator[Cell]:
        return zip(self.xs.tolist(), self.ys.tolist(), strict=True)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Pattern)
            and np.array_equal(self.xs, other.xs)
            and np.array_equal(self.ys, other.ys)
            and np.array_equal(self.states, other.states)
        )

    def __hash__(self) -> int:
        return hash((self.xs.tobytes(), self.ys.tobytes()))

    def __repr__(self) -> str:
        return f"Pattern.of({list(self)})" if len(self) <= 20 else f"<Pattern: {len(self)} cells, {self.box}>"


def _checked(values: ArrayLike) -> NDArray[np.int32]:
    array = np.asarray(values).ravel()
    if array.size and (array.min() < -MAX_COORDINATE or array.max() > MAX_COORDINATE):
        raise GliderError(_("a cell lies more than {n:,} from the origin").format(n=MAX_COORDINATE))
    return array.astype(np.int32, copy=False)
