"""A window on a tree, as a grid. A square that is seen many times is drawn once, and then copied."""

from collections.abc import Callable
from functools import partial

import numpy as np

from game.life.density import squares_of
from game.life.hashlife.quadtree import LEAF_LEVEL, LEAF_SIDE, Leaves, Quadtree
from game.life.pattern import Coords, Grid, Rect

_BLOCK_LEVELS = 5
"""The grid is pieced together from blocks of 32 by 32 entries."""
_BODY, _LAST_ROW = 1, 2
"""Where a square has cells. Its last row shows in the next entry down, because of `TOP_ROW`."""


def drawn(tree: Quadtree, window: Rect, level: int, draw: Callable[[Coords], Grid]) -> Grid:
    """An entry for each square of this level, below the root's, in a window that is measured in them.

    `draw` gives `[square, y, x]` for some squares of that level or, if it is below theirs, for some leaves.
    """
    half = 1 << tree.level - 1 - level
    seen = window.overlap(Rect(-half, -half, 2 * half, 2 * half))
    if seen is None:
        return np.zeros((window.h, window.w), np.uint8)
    top = min(level + _BLOCK_LEVELS, tree.level - 1)
    blocks = squares_of(seen, 1 << top - level)
    squares, layouts = _squares_in(tree, blocks, top), []
    for at in range(top, max(level, LEAF_LEVEL) - 1, -1):
        squares, layout = _distinct(squares)
        layouts.append(layout)
        if at > max(level, LEAF_LEVEL):
            squares = tree.levels[at - LEAF_LEVEL - 1].take(squares, 0).reshape(-1, 2, 2)
    pictures = draw(squares)
    for layout in layouts[::-1]:
        pictures = _pieced(pictures, layout)
    picture = pictures[seen.slices((blocks.x << top - level, blocks.y << top - level))]
    if seen == window:
        return np.ascontiguousarray(picture)
    grid = np.zeros((window.h, window.w), np.uint8)
    grid[seen.slices(window[:2])] = picture
    return grid


def leaf_counts(leaves: Leaves, level: int, chosen: Coords) -> Grid:
    """The counts of cells in the squares of a level below the leaves', as `[leaf, y, x]`."""
    bits = np.unpackbits(leaves.take(chosen, 0).view(np.uint8), bitorder="little")
    cells: Grid = bits.reshape(-1, LEAF_SIDE, LEAF_SIDE)
    for _halving in range(level):
        pairs = cells.view(np.uint16)
        pairs = pairs[:, ::2] + pairs[:, 1::2]
        cells = (pairs + (pairs >> 8)).astype(np.uint8)
    return cells


def occupied(tree: Quadtree, window: Rect, level: int) -> Grid:
    """1 for each square that holds a cell, where squares start on multiples of their side."""
    tree = tree.padded(level + 1)
    marks = drawn(
        tree, Rect(window.x, window.y - 1, window.w, window.h + 1), level, partial(_marks, tree, level)
    )
    return ((marks[1:] & _BODY) | (marks[:-1] >> 1)).astype(np.uint8, copy=False)


def _squares_in(tree: Quadtree, wanted: Rect, level: int) -> Coords:
    """The numbers of the squares of a level, in a part of the root that is measured in them."""
    squares: Coords = tree.levels[-1][-1].reshape(2, 2)
    x = y = -1
    for at in range(tree.level - 1, level - 1, -1):
        left, top = wanted.x >> at - level, wanted.y >> at - level
        right, bottom = wanted.right - 1 >> at - level, wanted.bottom - 1 >> at - level
        squares = squares[top - y : bottom + 1 - y, left - x : right + 1 - x]
        if at > level:
            h, w = squares.shape
            quarters = tree.levels[at - LEAF_LEVEL - 1].take(squares, 0)
            squares, x, y = (
                quarters.reshape(h, w, 2, 2).swapaxes(1, 2).reshape(2 * h, 2 * w),
                2 * left,
                2 * top,
            )
    return squares


def _distinct(squares: Coords) -> tuple[Coords, Coords]:
    """As `np.unique` with its inverse, but with no sorting."""
    used = np.zeros(squares.max() + 1, np.bool_)
    used[squares] = True
    found, numbers = used.nonzero()[0], np.empty(len(used), np.intp)
    numbers[found] = np.arange(len(found))
    return found, numbers.take(squares)


def _pieced(pictures: Grid, layout: Coords) -> Grid:
    """The pictures laid side by side as the last two axes of `layout` say, a whole row of one at a time."""
    side, (*more, down, across) = pictures.shape[1], layout.shape
    rows = np.ascontiguousarray(pictures).view(f"V{side}").ravel()
    pieced: Grid = rows.take(layout[..., None, :] * side + np.arange(side)[:, None]).view(np.uint8)
    return pieced.reshape(*more, down * side, across * side)


def _marks(tree: Quadtree, level: int, chosen: Coords) -> Grid:
    """`_BODY` and `_LAST_ROW` for the squares of a level. Only southern quarters can reach a last row."""
    parents = []
    for quarters in tree.levels[: max(0, level - LEAF_LEVEL)][::-1]:
        quarters = quarters.take(chosen, 0)
        chosen, south = _distinct(quarters[:, 2:])
        parents.append((quarters[:, :2].any(1).reshape(-1, 1, 1), south))
    marks = _leaf_marks(tree.leaves.take(chosen, 0), 1 << min(level, LEAF_LEVEL))
    for in_north, south in parents[::-1]:
        marks = marks[south[:, 0]] | marks[south[:, 1]] | in_north
    return marks


def _leaf_marks(leaves: Leaves, scale: int) -> Grid:
    """The marks of the squares of this side in each leaf, as `[leaf, y, x]`."""
    bands = leaves.reshape(len(leaves), -1, scale)
    columns = ((1 << scale) - 1 << np.arange(0, LEAF_SIDE, scale)).astype(np.uint16)
    body, last = np.bitwise_or.reduce(bands[:, :, :-1], 2), bands[:, :, -1]
    in_body, in_last = ((rows[:, :, None] & columns != 0).view(np.uint8) for rows in (body, last))
    marks: Grid = in_body * _BODY | in_last * _LAST_ROW
    return marks
