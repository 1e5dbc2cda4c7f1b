"""Zoomed-out reads: how full each square of cells is, and which state stands for it.

An engine keeps its cells as a list or as tiles. Each form has a class here, with the
`read` and the `density` that a snapshot needs. Rectangles and scales may be of any size.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.pattern import Coords, Grid, Pattern, Rect

COUNTED_UP_TO = 8
"""Up to this scale a square's level of density is simply its count of cells."""
FULL = 121
"""Beyond that scale, the level of a full square."""
LEVELS_PER_HALVING = 6
_REACH = 1 << 40
"""No listed cell or tile lies this far out."""


def level_of(share: NDArray[np.floating[Any]]) -> Grid:
    """The levels, beyond `COUNTED_UP_TO`, of squares that are this full and not empty."""
    levels = FULL + 0.5 + LEVELS_PER_HALVING * np.log2(np.maximum(share, 1e-30))
    return np.asarray(np.maximum(levels, 1), np.uint8)


def levels(counts: NDArray[np.number[Any]], scale: int) -> Grid:
    """The levels of squares that hold so many cells."""
    if scale <= COUNTED_UP_TO:
        return counts.astype(np.uint8, copy=False)
    grid, used = np.zeros(counts.shape, np.uint8), counts != 0
    grid[used] = level_of(counts[used] * (1 / scale**2))
    return grid


@lru_cache(maxsize=16)
def shares(scale: int) -> NDArray[np.float64]:
    """By level, the share of a square's cells that are not dead. The lowest stands for any less, too."""
    if scale <= COUNTED_UP_TO:
        return np.arange(scale**2 + 1) / scale**2
    return np.append(0, 2 ** (np.arange(1 - FULL, 1) / LEVELS_PER_HALVING))


def squares_of(rect: Rect, scale: int) -> Rect:
    """The squares of side `scale` that a rectangle touches, counted in squares."""
    x, y = rect.x // scale, rect.y // scale
    return Rect(x, y, -(-rect.right // scale) - x, -(-rect.bottom // scale) - y)


def within_reach(squares: Rect) -> bool:
    """False if a window lies so far out that only a tree can have cells there."""
    return max(abs(squares.x), abs(squares.y)) < _REACH


class ListedCells(NamedTuple):
    """Reads a pattern at any scale."""

    pattern: Pattern

    def read(self, rect: Rect, scale: int = 1) -> Grid:
        cells = self.pattern
        return _gathered(cells.xs, cells.ys, cells.states, 1, rect, scale, summed=False)

    def density(self, rect: Rect, scale: int) -> Grid:
        cells, ones = self.pattern, np.ones(len(self.pattern), np.uint8)
        return _gathered(cells.xs, cells.ys, ones, 1, rect, scale, summed=True)


class TiledCells(NamedTuple):
    """Reads square tiles of states at any scale. Their side is a power of two, 128 at most."""

    tiles: Grid
    """Indexed `[tile, y, x]`."""
    places: Coords
    """The x and y of each, counted in tiles."""

    def read(self, rect: Rect, scale: int = 1) -> Grid:
        return self._reduced(rect, scale, summed=False)

    def density(self, rect: Rect, scale: int) -> Grid:
        return self._reduced(rect, scale, summed=True)

    def _reduced(self, rect: Rect, scale: int, summed: bool) -> Grid:
        side, window, (xs, ys) = self.tiles.shape[1], squares_of(rect, scale), self.places.T
        near = squares_of(rect, side)
        seen = near.holds_each(xs, ys)
        if not seen.any():
            return np.zeros((window.h, window.w), np.uint8)
        small = _shrunk(self.tiles[seen], min(scale, side), summed)
        if scale >= side:
            return _gathered(xs[seen], ys[seen], small.ravel(), side, rect, scale, summed)
        n = side // scale
        whole = np.zeros((near.h, n, near.w, n), np.uint8)
        whole[ys[seen] - near.y, :, xs[seen] - near.x] = levels(small, scale) if summed else small
        return whole.reshape(near.h * n, near.w * n)[window.slices((near.x * n, near.y * n))].copy()


def _shrunk(cells: Grid, scale: int, summed: bool) -> NDArray[Any]:
    """Each square of the last two axes as its count of cells, or as the state of one of them."""
    join: Callable[..., NDArray[Any]] = np.add if summed else lambda a, b: b | a * (b == 0)
    small: NDArray[Any] = (cells != 0).view(np.uint8) if summed else cells
    for halving in range(scale.bit_length() - 1):
        if summed and 1 << halving == COUNTED_UP_TO:
            small = small.astype(np.uint16)
        small = join(small[..., ::2, :], small[..., 1::2, :])
        small = join(small[..., ::2], small[..., 1::2])
    return small


def density_of_blocks(xs: Coords, ys: Coords, counts: Coords, side: int, window: Rect, scale: int) -> Grid:
    """A window's levels, from the counts of cells in blocks of a side no greater than `scale`."""
    grid = np.zeros((window.h, window.w), np.uint8)
    places, counts = _places(xs, ys, counts, window, max(1, scale // side))
    if scale <= COUNTED_UP_TO:
        np.add.at(grid.reshape(-1), places, counts.astype(np.uint8))
    else:
        totals = np.zeros(grid.size)  # Only the pages that are touched cost anything.
        np.add.at(totals, places, counts.astype(float))
        grid.reshape(-1)[places] = level_of(totals[places] * (1 / scale**2))
    return grid


def _gathered(
    xs: Coords, ys: Coords, values: Coords, side: int, rect: Rect, scale: int, summed: bool
) -> Grid:
    """A `density` from blocks' counts, or a `read` from their states."""
    window = squares_of(rect, scale)
    if summed:
        return density_of_blocks(xs, ys, values, side, window, scale)
    grid = np.zeros((window.h, window.w), np.uint8)
    places, states = _places(xs, ys, values, window, scale // side)
    grid.reshape(-1)[places] = states
    return grid


def _places(xs: Coords, ys: Coords, values: Coords, window: Rect, across: int) -> tuple[Coords, Coords]:
    """The values that are not 0 and lie in a window, whose squares are so many blocks across, and where."""
    if not within_reach(window):
        return xs[:0], values[:0]
    halvings = min(across.bit_length() - 1, 62)
    xs, ys = (xs.astype(np.int64) >> halvings) - window.x, (ys.astype(np.int64) >> halvings) - window.y
    seen = (xs >= 0) & (xs < window.w) & (ys >= 0) & (ys < window.h) & (values != 0)
    return ys[seen] * window.w + xs[seen], values[seen]
