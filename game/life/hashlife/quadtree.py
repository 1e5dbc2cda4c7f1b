"""Two-state cells as a quadtree of plain arrays, built and edited a whole level at a time.

A square of level n is 2^n cells a side. As in Golly, the root's south-east quarter starts at the
cell 0, 1, so a macrocell file's squares are ours.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.pattern import Cell, Coords, Grid, Pattern, Rect

LEAF_LEVEL = 4
LEAF_SIDE = 1 << LEAF_LEVEL
TOP_ROW = 1
"""Squares start on rows that are this much more than a multiple of their side."""

Leaves = NDArray[np.uint16]
"""Squares of 16 rows, in which bit x is cell x."""
Quarters = NDArray[np.int32]
"""Squares as the numbers, in the level below, of their north-west, north-east, south-west and south-east."""


class Quadtree(NamedTuple):
    """Square 0 of each level is empty. In a tidy tree no other is. The arrays are never written to."""

    leaves: Leaves
    levels: tuple[Quarters, ...]
    """From the leaves' parents up. The root is the last square of the last."""

    @classmethod
    def of(cls, pattern: Pattern, origin: Cell = (0, 0)) -> Quadtree:
        """The cells of a pattern whose 0, 0 lies at `origin`, which may be any distance away."""
        (left, dx), (top, dy) = divmod(origin[0], LEAF_SIDE), divmod(origin[1] - TOP_ROW, LEAF_SIDE)
        xs, ys = pattern.xs + dx, pattern.ys + dy
        leaf_xs, leaf_ys, owners = _distinct_places(xs >> LEAF_LEVEL, ys >> LEAF_LEVEL)
        leaves = np.zeros((len(leaf_xs) + 1, LEAF_SIDE), np.uint16)
        rows, bits = (owners + 1) * LEAF_SIDE + (ys & 15), (1 << (xs & 15)).astype(np.uint16)
        np.add.at(leaves.reshape(-1), rows, bits)
        return cls(leaves, stacked(leaf_xs, leaf_ys, np.arange(1, len(leaves)), (left, top)))

    @classmethod
    def of_tiles(cls, words: NDArray[Any], places: Coords) -> Quadtree:
        """Tiles of 64 rows of 64 bits, at places counted in tiles. The work goes by tiles, not by cells."""
        rows = np.vstack([np.zeros((1, 64), np.uint64), words.reshape(-1, 64).view(np.uint64)])
        tiles, numbers = _distinct_rows(rows)
        # From [tile, y/32, y/16, row, x/32, x/16] to the order of quarters within quarters.
        leaves = tiles.view(np.uint16).reshape(-1, 2, 2, LEAF_SIDE, 2, 2).transpose(0, 1, 4, 2, 5, 3)
        inner = [np.arange(n * len(tiles), dtype=np.int32).reshape(-1, 4) for n in (16, 4)]
        above = stacked(places[:, 0], places[:, 1], numbers[1:])
        return cls(*shared(leaves.reshape(-1, LEAF_SIDE), [*inner, *above])).moved(0, -TOP_ROW)

    @classmethod
    def filled(cls, rect: Rect) -> Quadtree:
        """Every cell of a rectangle of any size. A level has at most nine kinds of square."""
        rect = rect.moved(0, -TOP_ROW)
        top = max(max(map(abs, (rect.x, rect.y, rect.right, rect.bottom))).bit_length(), LEAF_LEVEL) + 1
        nothing, side = Rect(0, 0, 0, 0), 1 << top - 1
        parts, levels = [nothing, rect.moved(side, side)], []
        for level in range(top - 1, LEAF_LEVEL - 1, -1):
            side, kinds = 1 << level, {nothing: 0}
            cuts = [
                part.moved(-dx, -dy).overlap(Rect(0, 0, side, side)) or nothing
                for part in parts
                for dy in (0, side)
                for dx in (0, side)
            ]
            levels.append(
                np.array([kinds.setdefault(cut, len(kinds)) for cut in cuts], np.int32).reshape(-1, 4)
            )
            parts = list(kinds)
        leaves = np.zeros((len(parts), LEAF_SIDE), np.uint16)
        for leaf, part in zip(leaves, parts, strict=True):
            leaf[part.y : part.bottom] = (1 << part.w) - 1 << part.x
        return cls(leaves, tuple(levels[::-1]))

    @property
    def level(self) -> int:
        return LEAF_LEVEL + len(self.levels)

    @property
    def size(self) -> int:
        """How many squares it lists."""
        return len(self.leaves) + sum(map(len, self.levels))

    def padded(self, level: int) -> Quadtree:
        """The same cells under a root of at least this level."""
        levels = list(self.levels)
        for _level in range(self.level, level):
            root = levels.pop()[-1]
            corners = np.zeros((5, 4), np.int32)
            corners[[1, 2, 3, 4], [3, 2, 1, 0]] = root
            levels += [corners, _root(np.where(root, [1, 2, 3, 4], 0))]
        return Quadtree(self.leaves, tuple(levels))

    def trimmed(self) -> Quadtree:
        """A tidy tree under the smallest root that holds its cells."""
        levels = list(self.levels)
        while len(levels) > 1 and (middle := middle_of(levels[-2][levels[-1][-1]])) is not None:
            levels[-2:] = [_root(middle)]
        return Quadtree(self.leaves, tuple(levels))

    def within(self, rect: Rect) -> Quadtree:
        """The cells in a rectangle, as a tidy tree."""
        return Quadtree(*shared(*self.merged(Quadtree.filled(rect), np.bitwise_and))).trimmed()

    def moved(self, dx: int, dy: int) -> Quadtree:
        """The same cells any distance away, as a tidy tree.

        Each new square is a window on four old ones, at an offset that is the same throughout its level.
        """
        old = self.padded(max(self.level, max(abs(dx), abs(dy)).bit_length() + 1) + 1)
        fours, levels = np.zeros((2, 4), np.int32), []
        fours[1, 2 * (dy > 0) + (dx > 0)] = len(old.levels[-1]) - 1
        for level, quarters in zip(range(old.level - 1, 0, -1), old.levels[::-1], strict=False):
            sixteens = quarters[fours].reshape(-1, 2, 2, 2, 2).swapaxes(2, 3).reshape(-1, 4, 4)
            left, top = -dx >> level & 1, -dy >> level & 1
            windows = [sixteens[:, y : y + 2, x : x + 2] for y in (top, top + 1) for x in (left, left + 1)]
            fours, numbers = _distinct_rows(np.stack(windows, 1).reshape(-1, 4))
            levels.append(numbers.reshape(-1, 4))
        wide = old.leaves[fours].astype(np.uint32)
        rows = (wide[:, ::2] | wide[:, 1::2] << LEAF_SIDE).reshape(-1, 2 * LEAF_SIDE)
        leaves = (rows[:, -dy % LEAF_SIDE :][:, :LEAF_SIDE] >> -dx % LEAF_SIDE).astype(np.uint16)
        return Quadtree(*shared(leaves, levels[::-1])).trimmed()

    def mirrored(self) -> Quadtree:
        """With -1 - x for x."""
        return self._rearranged(bits_of(self.leaves)[:, :, ::-1], [1, 0, 3, 2])

    def transposed(self) -> Quadtree:
        """Mirrored in the root's diagonal."""
        return self._rearranged(bits_of(self.leaves).swapaxes(1, 2), [0, 2, 1, 3])

    def _rearranged(self, bits: Grid, order: list[int]) -> Quadtree:
        leaves = np.packbits(bits, bitorder="little").view(np.uint16).reshape(-1, LEAF_SIDE)
        return Quadtree(leaves, tuple(level[:, order] for level in self.levels))

    def merged(self, other: Quadtree, merge: Callable[[Leaves, Leaves], Leaves]) -> Quadtree:
        """The tree, not tidy, whose every leaf is made from the two that lie in its place."""
        first, second = self.padded(other.level), other.padded(self.level)
        ours, theirs = (np.array([0, len(tree.levels[-1]) - 1]) for tree in (first, second))
        levels = []
        for our_level, their_level in zip(first.levels[::-1], second.levels[::-1], strict=True):
            ours, theirs, pairs = _distinct_places(our_level[ours].ravel(), their_level[theirs].ravel())
            levels.append(pairs.reshape(-1, 4).astype(np.int32))
        return Quadtree(merge(first.leaves[ours], second.leaves[theirs]), tuple(levels[::-1]))


def bits_of(leaves: Leaves) -> Grid:
    """Leaves as `[leaf, y, x]`."""
    return np.unpackbits(leaves.view(np.uint8), bitorder="little").reshape(-1, LEAF_SIDE, LEAF_SIDE)


def middle_of(grandchildren: Quarters) -> Quarters | None:
    """The inner four of a square's sixteen, if the others are empty."""
    middle = grandchildren.ravel()[3:13:3]
    return middle if np.count_nonzero(middle) == np.count_nonzero(grandchildren) else None


def stacked(xs: Coords, ys: Coords, squares: Coords, origin: Cell = (0, 0)) -> tuple[Quarters, ...]:
    """The levels above some squares of one size, whose places are counted in squares from `origin`."""
    levels, (left, top) = [], origin
    while len(xs) and not all(
        start + int(places.min()) >= -1 and start + int(places.max()) <= 0
        for start, places in ((left, xs), (top, ys))
    ):
        (left, dx), (top, dy) = divmod(left, 2), divmod(top, 2)
        corners = 2 * (ys + dy & 1) + (xs + dx & 1)
        xs, ys, parents = _distinct_places(xs + dx >> 1, ys + dy >> 1)
        levels.append(np.zeros((len(xs) + 1, 4), np.int32))
        levels[-1][parents + 1, corners] = squares
        squares = np.arange(1, len(xs) + 1)
    root = np.zeros(4, np.int32)
    for x, y, square in zip(xs.tolist(), ys.tolist(), squares, strict=True):
        root[2 * (top + y + 1) + left + x + 1] = square
    return (*levels, _root(root))


def shared(bottom: NDArray[Any], levels: Sequence[Quarters]) -> tuple[NDArray[Any], tuple[Quarters, ...]]:
    """A tree's lowest squares and its levels, tidy, with equal squares listed once."""
    bottom, numbers = _distinct_rows(bottom)
    tidy = []
    for level in levels[:-1]:
        level, numbers = _distinct_rows(numbers[level])
        tidy.append(level)
    return bottom, (*tidy, _root(numbers[levels[-1][-1]]))


def _root(quarters: Coords) -> Quarters:
    return np.array([(0, 0, 0, 0), quarters], np.int32)


def _distinct_rows(rows: NDArray[Any]) -> tuple[NDArray[Any], Quarters]:
    """The rows that differ, with the one of zeros first, and the number among them of each given."""
    as_bytes = np.ascontiguousarray(rows).view(f"V{rows[0].nbytes}").ravel()
    _distinct, firsts, numbers = np.unique(as_bytes, return_index=True, return_inverse=True)
    return rows[firsts], numbers.astype(np.int32)


def _distinct_places(xs: Coords, ys: Coords) -> tuple[Coords, Coords, Coords]:
    """The pairs that differ, in rising order, and the number among them of each given."""
    keys, numbers = np.unique((ys.astype(np.int64) << 32) + xs + (1 << 31), return_inverse=True)
    return (keys & 0xFFFFFFFF) - (1 << 31), keys >> 32, numbers
