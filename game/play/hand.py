"""A stamp in the player's hand."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from game.life.lattice import Point
from game.life.numpy_stepper import evolved
from game.life.pattern import Cell, Pattern
from game.life.pose import Pose
from game.life.tree_pattern import moved_anywhere
from game.play.edits import Place
from game.play.stamps import Stamp

_LARGEST_PHASED = 40_000
"""Stepping a stamp of more area than this through its phases would stall the window."""

_evolved = lru_cache(maxsize=128)(evolved)


@dataclass(frozen=True)
class Held:
    """A stamp in the pose that the player has given it."""

    stamp: Stamp
    pose: Pose = field(default_factory=Pose)
    grip: Cell | None = None
    """The square by which it is held, as the stamp lies unposed; by default its middle."""

    @cached_property
    def shape(self) -> Pattern:
        return self.stamp.rule.lattice.cropped(self._grown)

    @property
    def phases(self) -> int:
        return (self.stamp.period or 1) if self.stamp.pattern.box.area <= _LARGEST_PHASED else 1

    @property
    def heading(self) -> Point | None:
        """Which way it flies, if it does."""
        return self.pose.heading(self.stamp.move, self.stamp.rule.lattice) if any(self.stamp.move) else None

    @property
    def move(self) -> Cell:
        """How many cells it flies in a period."""
        (x0, y0), (x1, y1) = (self._oriented(cell, self.pose) for cell in ((0, 0), self.stamp.move))
        return x1 - x0, y1 - y0

    def turned(self, steps: int) -> Held:
        return replace(self, pose=self.pose.turned(self.stamp.rule.lattice, steps))

    def mirrored(self, vertically: bool) -> Held:
        return replace(self, pose=self.pose.mirrored(self.stamp.rule.lattice, vertically))

    def flipped(self) -> Held:
        """Mirrored with no turn, for levels that forbid turning."""
        return replace(self, pose=replace(self.pose, flip=not self.pose.flip))

    def phased(self, steps: int) -> Held:
        return replace(self, pose=replace(self.pose, phase=(self.pose.phase + steps) % self.phases))

    def placed(self, cell: Cell) -> Place:
        """The edit that puts it down with its grip on a cell."""
        (x, y), shape, grown = self._anchor, self.shape.box, self._grown.box
        at = self.stamp.rule.lattice.snapped(cell[0] - x + grown.x - shape.x, cell[1] - y + grown.y - shape.y)
        return Place(moved_anywhere(self.shape, *at), self.stamp.id, self.stamp.pattern, self.pose, at)

    def gripped(self, laid: Pattern, cell: Cell) -> Held:
        """Held by the square at `cell`, when its cells lie as `laid`."""
        square = cell[0] - laid.box.x + self._grown.box.x, cell[1] - laid.box.y + self._grown.box.y
        undoing = self.pose if self.pose.flip else Pose(rotate=-self.pose.rotate)
        return replace(self, grip=self._oriented(square, undoing))

    @cached_property
    def _grown(self) -> Pattern:
        """Its phase where phase 0 would grow into it. Cropping would shift a ship off its lane."""
        rule = self.stamp.rule
        return self.pose.orient(_evolved(self.stamp.pattern, rule, self.pose.phase), rule.lattice)

    @cached_property
    def _anchor(self) -> Cell:
        if self.grip:
            return self._oriented(self.grip, self.pose)
        box = self.pose.orient(self.stamp.pattern, self.stamp.rule.lattice).box
        return box.x + box.w // 2, box.y + box.h // 2

    def _oriented(self, cell: Cell, pose: Pose) -> Cell:
        return next(iter(pose.orient(Pattern.of([cell]), self.stamp.rule.lattice)))
