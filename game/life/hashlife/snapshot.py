"""One generation as a tree, to read. It needs no numba, and shares nothing with a running board."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from game.life.board import Board
from game.life.density import LEVELS_PER_HALVING, level_of, levels, squares_of
from game.life.hashlife.drawing import drawn, leaf_counts, occupied
from game.life.hashlife.quadtree import LEAF_LEVEL, LEAF_SIDE, TOP_ROW, Quadtree, bits_of
from game.life.pattern import Grid, Pattern, Rect, check_cells, too_far
from game.life.snapshot_pattern import SnapshotPattern
from game.life.world import Edges, World

_NATIVE_LEVELS = 31
"""A larger square may hold more cells than numpy's integers can count."""
_MIXERS = np.array(
    [0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93, 0xA0761D6478BD642F], np.uint64
)
_FOUR_ONES = np.ones(4, np.int64)


def fits_a_tree(world: World) -> bool:
    """Whether this is a rule of two states, for squares or hexagons, on the plane."""
    return world.edges is Edges.INFINITE and "hashlife" in world.rule.engines


def tree_in(pattern: Pattern) -> Quadtree | None:
    """The tree that a pattern carries, if it is not a list of cells."""
    if isinstance(pattern, SnapshotPattern) and isinstance(pattern.snapshot, TreeSnapshot):
        return pattern.snapshot.tree
    return None


class TreeSnapshot:
    """A `Snapshot` of a tidy tree. Only `cells` has limits, which are those of a `Pattern`."""

    def __init__(
        self, world: World, tree: Quadtree, revive: Callable[[TreeSnapshot], Board], phase: int = 0
    ) -> None:
        self.world, self.tree, self._revive = world, tree.trimmed(), revive
        self.phase = phase
        """Which of the rule's `stages` comes next."""
        # Not cached_property: before Python 3.12 its one lock would make the window wait for the worker.
        self._population: int | None = None
        self._bbox: Rect | None = None
        self._densities: list[Grid] = []
        """For each level from the leaves up, how full each square is."""

    @property
    def population(self) -> int:
        if self._population is None:
            self._count()
        return self._population or 0

    def _count(self) -> None:
        """Count the cells and, on the way, how full each square is: both are wanted of all that is shown."""
        counts = np.bitwise_count(self.tree.leaves.view(np.uint64)) @ _FOUR_ONES
        densities = [levels(counts, LEAF_SIDE)]
        for level, quarters in enumerate(self.tree.levels, LEAF_LEVEL + 1):
            if level <= _NATIVE_LEVELS:
                counts = counts.take(quarters) @ _FOUR_ONES
                share = counts / 4.0**level
            else:
                counts = counts.astype(object)[quarters].sum(1)
                share = (counts / (1 << 2 * level)).astype(float)
            densities.append(level_of(share))
            densities[-1][0] = 0
        self._densities, self._population = densities, int(counts[-1])

    @property
    def bbox(self) -> Rect | None:
        if self._bbox is None and self.tree.levels[-1][-1].any():
            half = 1 << self.tree.level - 1
            left, right = (_margin(self.tree, True, backwards) for backwards in (False, True))
            top, bottom = (_margin(self.tree, False, backwards) for backwards in (False, True))
            w, h = 2 * half - left - right, 2 * half - top - bottom
            self._bbox = Rect(left - half, top - half + TOP_ROW, w, h)
        return self._bbox

    @property
    def nbytes(self) -> int:
        return self.tree.leaves.nbytes + sum(level.nbytes for level in self.tree.levels)

    def read(self, rect: Rect, scale: int = 1) -> Grid:
        if scale == 1:
            return drawn(self.tree, rect.moved(0, -TOP_ROW), 0, partial(leaf_counts, self.tree.leaves, 0))
        return occupied(self.tree, squares_of(rect, scale), scale.bit_length() - 1)

    def density(self, rect: Rect, scale: int) -> Grid:
        """Of the tree's own squares, which lie a row lower than those asked for."""
        window, level = squares_of(rect, scale), scale.bit_length() - 1
        if level < LEAF_LEVEL:
            return drawn(self.tree, window, level, partial(leaf_counts, self.tree.leaves, level))
        if self._population is None:
            self._count()
        # A square larger than a quarter of the root holds just that quarter, more thinly.
        known = min(level, self.tree.level - 1)
        densities, thinner = self._densities[known - LEAF_LEVEL], 2 * LEVELS_PER_HALVING * (level - known)
        if thinner:
            densities = np.maximum(densities.astype(int) - thinner, densities != 0).astype(np.uint8)
        return drawn(self.tree, window, known, lambda squares: densities.take(squares).reshape(-1, 1, 1))

    def cells(self, rect: Rect | None = None) -> Pattern:
        wanted = self.bbox.overlap(rect) if self.bbox and rect else self.bbox
        if wanted is None:
            return Pattern()
        if wanted == self.bbox:
            check_cells(self.population)
        if self.world.rect.overlap(wanted) != wanted:
            raise too_far()
        return _listed(self.tree, wanted)

    def digest(self) -> int:
        hashes = _mixed(self.tree.leaves.view(np.uint64))
        for quarters in self.tree.levels:
            hashes = _mixed(hashes[quarters])
        return int(hashes[-1]) ^ self.phase

    def thaw(self) -> Board:
        return self._revive(self)

    def under(self, world: World, phase: int) -> TreeSnapshot:
        """The same cells in another world, or at another of the rule's stages."""
        if (world, phase) == (self.world, self.phase):
            return self
        return TreeSnapshot(world, self.tree, self._revive, phase)


def _mixed(fours: NDArray[np.uint64]) -> NDArray[np.uint64]:
    hashes = np.zeros(len(fours), np.uint64)
    for column, mixer in zip(fours.T, _MIXERS, strict=True):
        hashes = (hashes ^ column ^ (column >> 32)) * mixer
        hashes ^= hashes >> 29
    return hashes


def _margin(tree: Quadtree, across: bool, backwards: bool) -> int:
    """How many empty columns or rows lie along one side of the root."""
    near, far = ([0, 2], [1, 3]) if across else ([0, 1], [2, 3])
    if backwards:
        near, far = far, near
    margin, squares = 0, np.array([len(tree.levels[-1]) - 1])
    for level in tree.levels[::-1]:
        quarters = level[squares]
        is_clear = not quarters[:, near].any()
        margin, squares = 2 * margin + is_clear, np.unique(quarters[:, far if is_clear else near])
    lines = bits_of(tree.leaves[squares]).max((0, 1 if across else 2))
    return margin * LEAF_SIDE + int((lines[::-1] if backwards else lines).argmax())


def _listed(tree: Quadtree, wanted: Rect) -> Pattern:
    """The cells in a rectangle, found a whole level at a time."""
    squares = np.array([len(tree.levels[-1]) - 1])
    xs = ys = np.zeros(1, np.int32)
    for at, level in zip(range(tree.level - 1, 0, -1), tree.levels[::-1], strict=False):
        parents, corners = level[squares].nonzero()
        squares, corners = level[squares[parents], corners], corners.astype(np.int32)
        is_root = at == tree.level - 1
        xs, ys = 2 * xs[parents] + (corners & 1) - is_root, 2 * ys[parents] + (corners >> 1) - is_root
        part = squares_of(wanted.moved(0, -TOP_ROW), 1 << at)
        keep = part.holds_each(xs, ys)
        squares, xs, ys = squares[keep], xs[keep], ys[keep]
        check_cells(len(squares))
    leaves = tree.leaves[squares]
    check_cells(int(np.bitwise_count(leaves).sum()))
    # Rows are put in reading order first, which is far less work than sorting the cells.
    owners, rows = leaves.nonzero()
    words, xs, ys = leaves[owners, rows], xs[owners] * LEAF_SIDE, ys[owners] * LEAF_SIDE + TOP_ROW + rows
    order = np.lexsort((xs, ys))
    found = np.flatnonzero(np.unpackbits(words[order].view(np.uint8), bitorder="little").view(np.bool_))
    rows = order[found >> LEAF_LEVEL]
    xs, ys = xs[rows] + (found & 15).astype(np.int32), ys.astype(np.int32)[rows]
    keep = wanted.holds_each(xs, ys)
    return Pattern(xs[keep], ys[keep])
