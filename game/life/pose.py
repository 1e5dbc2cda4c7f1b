"""The phase and orientation in which a shape is put down."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache

from game.life.lattice import HEX, SQUARE, Lattice, Point
from game.life.numpy_stepper import evolved
from game.life.pattern import Pattern, Rect
from game.life.rule import Rule
from game.life.tree_pattern import TreePattern


@dataclass(frozen=True)
class Pose:
    """In order: advance by `phase`, mirror if `flip`, turn clockwise by `rotate` degrees."""

    phase: int = 0
    flip: bool = False
    rotate: int = 0

    def apply(self, shape: Pattern, rule: Rule) -> Pattern:
        """The shape in this pose, cropped."""
        return rule.lattice.cropped(self.orient(_phase(shape, rule, self.phase), rule.lattice))

    def orient(self, shape: Pattern, lattice: Lattice) -> Pattern:
        """The shape mirrored and turned about the origin, with no regard to phase."""
        if isinstance(shape, TreePattern) and lattice is SQUARE:
            tree = shape.mirrored() if self.flip else shape
            for _turn in range(self.rotate % 360 // 90):
                tree = tree.transposed().mirrored()
            return tree
        if self.flip:
            shape = lattice.mirrored(shape)
        for _turn in range(self.rotate % 360 // lattice.turn):
            shape = lattice.turned(shape)
        return shape

    def frame(self, rect: Rect) -> Rect:
        """Where `orient` takes a rectangle of squares."""
        x, y, w, h = rect
        x = 1 - x - w if self.flip else x
        for _turn in range(self.rotate % 360 // 90):
            x, y, w, h = 1 - y - h, x, h, w
        return Rect(x, y, w, h)

    def heading(self, move: tuple[int, int], lattice: Lattice) -> Point:
        """Which way on the plane a ship flies in this pose, given its move in one period unposed."""
        start, end = (next(iter(self.orient(Pattern.of([cell]), lattice))) for cell in ((0, 0), move))
        (u0, v0), (u1, v1) = lattice.centre(start), lattice.centre(end)
        return u1 - u0, v1 - v0

    def turned(self, lattice: Lattice, steps: int = 1) -> Pose:
        return replace(self, rotate=(self.rotate + steps * lattice.turn) % 360)

    def mirrored(self, lattice: Lattice, vertically: bool = False) -> Pose:
        """This pose seen in a mirror: left for right, or top for bottom."""
        # The hex flip swaps x and y, a mirror whose axis is 30 degrees from the vertical.
        extra = (60 if lattice is HEX else 0) + (180 if vertically else 0)
        return Pose(self.phase, not self.flip, (extra - self.rotate) % 360)


def orientations(lattice: Lattice) -> list[Pose]:
    """Every way to mirror and turn a shape on this lattice."""
    return [Pose(0, flip, rotate) for flip in (False, True) for rotate in range(0, 360, lattice.turn)]


@lru_cache(maxsize=512)
def _cached_phase(shape: Pattern, rule: Rule, phase: int) -> Pattern:
    return evolved(shape, rule, phase)


def _phase(shape: Pattern, rule: Rule, phase: int) -> Pattern:
    return _cached_phase(shape, rule, phase) if phase else shape
