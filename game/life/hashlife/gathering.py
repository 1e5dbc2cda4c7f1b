"""Bringing a tree's scattered cells together, for work that needs them all but not their places."""

import numpy as np
from numpy.typing import NDArray

from game.life.hashlife.quadtree import LEAF_SIDE, Quadtree, bits_of
from game.life.pattern import Coords, Pattern


def gathered(tree: Quadtree, gap: int) -> Pattern:
    """The cells, with every empty band that is wider than `gap` narrowed to about that."""
    squares, xs, ys = np.array([len(tree.levels[-1]) - 1]), np.zeros(1, np.int64), np.zeros(1, np.int64)
    for level in tree.levels[::-1]:
        parents, corners = level[squares].nonzero()
        squares = level[squares[parents], corners]
        # A gap only doubles on the way down, so it can be narrowed at every level.
        xs, ys = (
            _closed(2 * at[parents] + half, gap) for at, half in ((xs, corners & 1), (ys, corners >> 1))
        )
    owners, rows, columns = bits_of(tree.leaves)[squares].nonzero()
    return Pattern(xs[owners] * LEAF_SIDE + columns, ys[owners] * LEAF_SIDE + rows)


def _closed(places: Coords, gap: int) -> NDArray[np.int64]:
    distinct, numbers = np.unique(places, return_inverse=True)
    steps = np.minimum(np.diff(distinct, prepend=distinct[:1]), gap // LEAF_SIDE + 1)
    return steps.cumsum()[numbers]
