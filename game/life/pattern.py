"""Patterns: immutable sets of live cells at absolute places. x runs right and y runs down."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.base.errors import GliderError, require, whole
from game.base.i18n import _

Cell = tuple[int, int]
Grid = NDArray[np.uint8]
"""Cell states indexed `[y, x]`; 0 is dead."""
Coords = NDArray[np.integer[Any]]

MAX_COORDINATE = 1_000_000_000
MAX_CELLS = 30_000_000
"""The most that are listed from a file or a tree."""
_ALIVE = np.frombuffer(b"\1", np.uint8)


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

    def holds_each(self, xs: Coords, ys: Coords) -> NDArray[np.bool_]:
        return (xs >= self.x) & (xs < self.right) & (ys >= self.y) & (ys < self.bottom)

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
        """Where a cell is given twice, the later state stands. States are 1 to 255. The arrays are copied."""
        xs, ys, states = _coordinates(xs), _coordinates(ys), _states(states)
        if len(ys) != len(xs) or len(states) not in (1, len(xs)):
            raise GliderError(f"{len(xs)} xs, {len(ys)} ys and {len(states)} states do not make cells")
        if not np.where(ys[1:] == ys[:-1], xs[1:] > xs[:-1], ys[1:] > ys[:-1]).all():
            _unique, from_end = np.unique(_keys(xs, ys)[::-1], return_index=True)
            order = len(xs) - 1 - from_end
            xs, ys, states = xs[order], ys[order], states if len(states) == 1 else states[order]
        states = _frozen(states)
        states = states if len(states) == len(xs) else np.broadcast_to(states, xs.shape)
        vars(self).update(xs=_frozen(xs), ys=_frozen(ys), states=states)

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("xs", "ys", "states", "bbox"):
            raise AttributeError(f"a pattern's {name} cannot be changed; make a new pattern")
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"a pattern's {name} cannot be removed")

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Unpickled and deep-copied arrays can be written to."""
        vars(self).update(state, **{name: _frozen(state[name]) for name in ("xs", "ys", "states")})

    @classmethod
    def of(cls, cells: Iterable[Cell], state: int = 1) -> Pattern:
        listed = list(require(cells, Iterable, "cells"))
        pairs = _numbers(listed, "cells") if listed else np.empty((0, 2), np.int32)
        if pairs.shape[1:] != (2,):
            raise GliderError("each cell is a pair of numbers: (x, y)")
        return cls(pairs[:, 0], pairs[:, 1], state)

    @classmethod
    def from_grid(cls, grid: NDArray[Any], x: int = 0, y: int = 0) -> Pattern:
        """The cells of a grid whose top-left cell is at x, y."""
        grid = _numbers(grid, "states")
        if grid.ndim != 2:
            raise GliderError("a grid has rows and columns, and nothing more")
        x, y = _coordinates([whole(x, "x"), whole(y, "y")]).tolist()
        ys, xs = np.nonzero(grid)
        return cls(xs + x, ys + y, grid[ys, xs])

    @classmethod
    def from_rows(cls, *rows: str) -> Pattern:
        """A picture written in code: `O` is alive."""
        rows = tuple(require(row, str, "a row") for row in rows)
        return cls.of((x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char == "O")

    @classmethod
    def filled(cls, rect: Rect) -> Pattern:
        require(rect, Rect, "rect")
        size = whole(rect.h, "height", 0), whole(rect.w, "width", 0)
        return cls.from_grid(np.ones(size, np.uint8), rect.x, rect.y)

    @classmethod
    def united(cls, patterns: Iterable[Pattern]) -> Pattern:
        """All their cells; where they overlap, the last one's state stands."""
        checked = (require(part, Pattern, "each pattern") for part in patterns)
        parts = [(part.xs, part.ys, part.states) for part in checked]
        return cls(*(np.concatenate(column) for column in zip(*parts, strict=True)))

    @cached_property
    def bbox(self) -> Rect | None:
        if not self:
            return None
        return Rect.spanning((int(self.xs.min()), int(self.ys[0])), (int(self.xs.max()), int(self.ys[-1])))

    @property
    def population(self) -> int:
        return len(self)

    @property
    def box(self) -> Rect:
        """The bounding box, or an empty rectangle at 0, 0 when there are no cells."""
        return self.bbox or Rect(0, 0, 0, 0)

    def moved(self, dx: int, dy: int) -> Pattern:
        dx, dy = whole(dx, "dx"), whole(dy, "dy")
        if not self or not (dx or dy):
            return self
        box = self.box.moved(dx, dy)
        _coordinates([box.x, box.y, box.right - 1, box.bottom - 1])
        return Pattern(self.xs + np.int32(dx), self.ys + np.int32(dy), self.states)

    def cropped(self) -> Pattern:
        """Moved so that its bounding box starts at 0, 0."""
        return self.moved(-self.box.x, -self.box.y)

    def with_state(self, state: int) -> Pattern:
        return Pattern(self.xs, self.ys, state)

    def where(self, keep: NDArray[np.bool_]) -> Pattern:
        return Pattern(self.xs[keep], self.ys[keep], self.states[keep])

    def within(self, rect: Rect) -> Pattern:
        if not self or require(rect, Rect, "rect").overlap(self.box) == self.box:
            return self
        return self.where(rect.holds_each(self.xs, self.ys))

    def grid(self, rect: Rect | None = None, scale: int = 1) -> Grid:
        """The states in a rectangle, by default the bounding box. `scale` is as in `Snapshot.read`."""
        rect = self.box if rect is None else rect
        part = self.within(rect)
        grid = np.zeros((rect.h // scale, rect.w // scale), np.uint8)
        xs, ys = (part.xs, part.ys) if scale == 1 else (part.xs // scale, part.ys // scale)
        grid[ys - rect.y // scale, xs - rect.x // scale] = part.states
        return grid

    def __or__(self, other: Pattern) -> Pattern:
        return Pattern.united((self, other))

    def __and__(self, other: Pattern) -> Pattern:
        return self.where(np.isin(_keys(self.xs, self.ys), _keys(other.xs, other.ys), assume_unique=True))

    def __sub__(self, other: Pattern) -> Pattern:
        return self.where(~np.isin(_keys(self.xs, self.ys), _keys(other.xs, other.ys), assume_unique=True))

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


def is_listable(pattern: Pattern) -> bool:
    """False for a pattern, kept in another form, that is too large or too far out for a list of cells."""
    box = pattern.box
    reach = max(-box.x, -box.y, box.right - 1, box.bottom - 1)
    return pattern.population <= MAX_CELLS and reach <= MAX_COORDINATE


def check_cells(count: int, line: int | None = None) -> None:
    if count > MAX_CELLS:
        raise GliderError(_("the pattern is over the limit of {n:,} cells").format(n=MAX_CELLS), line=line)


def too_far(line: int | None = None) -> GliderError:
    """The error for a cell that lies beyond every board."""
    message = _("a cell lies more than {n:,} from the origin").format(n=MAX_COORDINATE)
    return GliderError(message, line=line)


def _keys(xs: Coords, ys: Coords) -> NDArray[np.int64]:
    """One number a cell, rising in reading order."""
    return (ys.astype(np.int64) << 32) + xs


def _numbers(values: object, name: str) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise GliderError(f"the rows of {name} are not all of one length") from None
    if array.dtype.kind not in "iub":
        for value in array.ravel().tolist():
            whole(value, f"each of the {name}")
    return array


def _coordinates(values: ArrayLike) -> NDArray[np.int32]:
    array = _numbers(values, "coordinates").ravel()
    if array.size and (array.min() < -MAX_COORDINATE or array.max() > MAX_COORDINATE):
        raise too_far()
    return array.astype(np.int32, copy=False)


def _states(values: ArrayLike) -> Grid:
    if type(values) is int and values == 1:
        return _ALIVE
    array = _numbers(values, "states").ravel()
    if array.size and not (array.min() >= 1 and (array.dtype == np.uint8 or array.max() <= 255)):
        raise GliderError("a cell's state is 1 to 255")
    return array.astype(np.uint8, copy=False)


def handed_over(array: NDArray[Any]) -> NDArray[Any]:
    """A fresh array that its maker will not touch again, marked so that a pattern need not copy it."""
    return np.frombuffer(array.data.toreadonly(), array.dtype)


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    """The array over memory that nobody can write to. Patterns share those that are so already."""
    owner = array.base.base if isinstance(array.base, np.ndarray) else array.base
    is_frozen = isinstance(owner, bytes) or (isinstance(owner, memoryview) and owner.readonly)
    return array if is_frozen else np.frombuffer(array.tobytes(), array.dtype)
