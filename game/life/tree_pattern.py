"""Patterns of any size at any distance: cut, moved and turned as trees, and never listed."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from game.life.board import Snapshot
from game.life.engine import revived
from game.life.hashlife.quadtree import TOP_ROW, Quadtree, shared
from game.life.hashlife.snapshot import TreeSnapshot, tree_in
from game.life.pattern import Cell, Pattern, Rect, is_listable
from game.life.snapshot_pattern import SnapshotPattern
from game.life.world import World

_PLANE = World()


class TreePattern(SnapshotPattern):
    """A tree's cells after a move, which costs nothing until the moved cells are read."""

    def __init__(self, unmoved: TreeSnapshot, move: Cell = (0, 0)) -> None:
        self.unmoved, self.move = unmoved, move
        vars(self)["bbox"] = unmoved.bbox and unmoved.bbox.moved(*move)

    @classmethod
    def from_tree(cls, tree: Quadtree, world: World = _PLANE, move: Cell = (0, 0)) -> TreePattern:
        """The tree must be tidy. HashLife is loaded only if it is run."""
        return cls(TreeSnapshot(world, tree, revived), move)

    @cached_property
    def snapshot(self) -> TreeSnapshot:  # type: ignore[override]
        return self._with(self.unmoved.tree.moved(*self.move)).unmoved if any(self.move) else self.unmoved

    @property
    def population(self) -> int:
        return self.unmoved.population

    def moved(self, dx: int, dy: int) -> TreePattern:
        return TreePattern(self.unmoved, (self.move[0] + dx, self.move[1] + dy))

    def within(self, rect: Rect) -> TreePattern:
        if rect.overlap(self.box) == self.box:
            return self
        return self._with(self.unmoved.tree.within(rect.moved(-self.move[0], -self.move[1])), self.move)

    def with_state(self, state: int) -> Pattern:
        return self if state == 1 else super().with_state(state)

    def mirrored(self) -> TreePattern:
        """With -x for x."""
        return self._with(self.unmoved.tree.mirrored(), (1 - self.move[0], self.move[1]))

    def transposed(self) -> TreePattern:
        """With y for x, and x for y."""
        return self._with(self.unmoved.tree.transposed(), (self.move[1] + TOP_ROW, self.move[0] - TOP_ROW))

    def _with(self, tree: Quadtree, move: Cell = (0, 0)) -> TreePattern:
        return TreePattern.from_tree(tree, self.unmoved.world, move)

    def __or__(self, other: Pattern) -> TreePattern:
        both = self.snapshot.tree.merged(tree_in(other) or Quadtree.of(other), np.bitwise_or)
        return self._with(Quadtree(*shared(*both)))

    __ror__ = __or__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern) or (self.bbox, self.population) != (other.bbox, other.population):
            return False
        if isinstance(other, TreePattern):
            return self.snapshot.digest() == other.snapshot.digest()
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash((self.bbox, self.population))


def cells_within(snapshot: Snapshot, rect: Rect) -> Pattern:
    """The cells in any rectangle of the plane. Those of a tree stay a tree."""
    if isinstance(snapshot, TreeSnapshot):
        return TreePattern(snapshot).within(rect)
    near = rect.overlap(snapshot.world.rect)
    return snapshot.cells(near) if near else Pattern()


def moved_anywhere(pattern: Pattern, dx: int, dy: int) -> Pattern:
    """Like `moved`, but cells that go too far for a list become a tree, which only HashLife can hold."""
    box = pattern.box.moved(dx, dy)
    if isinstance(pattern, TreePattern) or not pattern or _PLANE.rect.overlap(box) == box:
        return pattern.moved(dx, dy)
    return TreePattern.from_tree(Quadtree.of(pattern), move=(dx, dy))


def listed_if_few(pattern: Pattern, most: int) -> Pattern:
    """A tree as a plain pattern, if it can be one and has no more than so many cells."""
    is_few = isinstance(pattern, TreePattern) and pattern.population <= most and is_listable(pattern)
    return Pattern(pattern.xs, pattern.ys) if is_few else pattern
