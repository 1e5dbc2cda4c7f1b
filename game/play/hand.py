"""A stamp in the player's hand."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

from game.life.lattice import Point
from game.life.pattern import Cell, Pattern
from game.life.pose import Pose
from game.play.edits import Place
from game.play.stamps import Stamp

_LARGEST_PHASED = 40_000
"""Stepping a stamp of more area than this through its phases would stall the window."""


@dataclass(frozen=True)
class Held:
    stamp: Stamp
    pose: Pose = field(default_factory=Pose)

    @cached_property
    def shape(self) -> Pattern:
        return self.pose.apply(self.stamp.pattern, self.stamp.rule)

    @property
    def phases(self) -> int:
        return (self.stamp.period or 1) if self.stamp.pattern.box.area <= _LARGEST_PHASED else 1

    @property
    def heading(self) -> Point | None:
        """Which way it flies, if it does."""
        return self.pose.heading(self.stamp.move, self.stamp.rule.lattice) if any(self.stamp.move) else None

    def turned(self, steps: int) -> Held:
        return replace(self, pose=self.pose.turned(self.stamp.rule.lattice, steps))

    def mirrored(self, vertically: bool) -> Held:
        return replace(self, pose=self.pose.mirrored(self.stamp.rule.lattice, vertically))

    def flipped(self) -> Held:
        """Mirrored with no turn, for levels that forbid turning."""
        return replace(self, pose=replace(self.pose, flip=not self.pose.flip))

    def phased(self, steps: int) -> Held:
        return replace(self, pose=replace(self.pose, phase=(self.pose.phase + steps) % self.phases))

    def placed(self, middle: Cell) -> Place:
        """The edit that puts it down with its middle on a cell."""
        box = self.shape.box
        at = self.stamp.rule.lattice.snapped(middle[0] - box.x - box.w // 2, middle[1] - box.y - box.h // 2)
        return Place(self.shape.moved(*at), self.stamp.id, self.stamp.pattern, self.pose, at)
