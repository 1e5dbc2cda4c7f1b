"""Changes to a piece that is on the board already, each as one edit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from game.life.pattern import Cell, Pattern
from game.play.edits import Batch, Draw, Edit, Erase
from game.play.hand import Held
from game.play.pieces import Piece
from game.play.stamps import Stamp
from game.puzzles.level import Level

_KICKS = sorted(
    ((x, y) for x in range(-2, 3) for y in range(-2, 3)), key=lambda kick: kick[0] ** 2 + kick[1] ** 2
)
"""A piece that cannot turn where it is may shift so far to find room."""


@dataclass(frozen=True)
class Grip:
    """A placed stamp, or with no `held` a single cell, taken hold of at a square."""

    cells: Pattern
    at: Cell
    held: Held | None = None

    @classmethod
    def on(cls, level: Level, piece: Piece, stamp: Stamp, at: Cell | None = None) -> "Grip":
        """By default at its middle. `at` may be on any image of the board."""
        world, laid = level.world, piece.laid(level.world.rule, level.shapes)
        home = at and world.wrap_cell(at)
        squares = Pattern.filled(laid.box)
        there = next((cell for cell in squares if home and world.wrap_cell(cell) == home), None)
        there = there or (laid.box.x + laid.box.w // 2, laid.box.y + laid.box.h // 2)
        return cls(level.cells(piece), at or there, Held(stamp, piece.pose).gripped(laid, there))

    def to(self, cell: Cell, held: Held | None = None) -> Edit:
        """The edit that takes the gripped square to another, perhaps in a new pose."""
        held = held or self.held
        return Batch((Erase(self.cells), held.placed(cell) if held else Draw(Pattern.of([cell]))))

    def nudged(self, heading: Cell, along_lane: bool) -> Edit:
        """One square that way. `along_lane` slides a ship forward or back, whichever is more that way."""
        dx, dy = heading
        if self.held and along_lane and any(move := self.held.move):
            way = -1 if move[0] * dx + move[1] * dy < 0 else 1
            dx, dy = (way * ((n > 0) - (n < 0)) for n in move)
        if self.held and self.held.stamp.rule.lattice.snapped(dx, dy) != (dx, dy):
            dx, dy = 2 * dx, 2 * dy
        return self.to((self.at[0] + dx, self.at[1] + dy))

    def posed(self, held: Held) -> Iterator[Edit]:
        """The ways to put it in another pose where it is, the best first."""
        x, y = self.at
        if self.held and replace(held.pose, phase=self.held.pose.phase) == self.held.pose:
            # Past its last phase a ship has moved on: so each phase is one generation, for ever.
            step = held.pose.phase - self.held.pose.phase
            if held.phases > 2 and abs(step) > 1:
                dx, dy = held.move if step < 0 else (-held.move[0], -held.move[1])
                yield self.to((x + dx, y + dy), held)
            yield self.to(self.at, held)
        else:
            yield from (self.to((x + dx, y + dy), held) for dx, dy in _KICKS)
