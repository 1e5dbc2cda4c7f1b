"""A case at any generation, for watching and scrubbing."""

from game.circuits.lanes import CLOCK
from game.life.board import Snapshot
from game.life.engine import new_board
from game.life.pattern import Pattern
from game.life.world import World


class Replay:
    """A start on the plane, with a keyframe for every tick that has been reached."""

    def __init__(self, start: Pattern) -> None:
        self._board, self._generation = new_board(World(), start), 0
        self._keyframes = [self._board.snapshot()]

    def at(self, generation: int) -> Snapshot:
        tick = min(generation // CLOCK, len(self._keyframes) - 1)
        if not tick * CLOCK <= self._generation <= generation:
            self._board, self._generation = self._keyframes[tick].thaw(), tick * CLOCK
        while self._generation < generation:
            stride = min(generation - self._generation, CLOCK - self._generation % CLOCK)
            self._board.step(stride)
            self._generation += stride
            if self._generation == len(self._keyframes) * CLOCK:
                self._keyframes.append(self._board.snapshot())
        return self._board.snapshot()
