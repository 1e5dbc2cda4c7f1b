"""A board stepped by numpy, which stands in for a compiled engine while that is being compiled."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from game.base.errors import require, whole
from game.life.board import Board, Snapshot
from game.life.forwarding import ForwardingBoard
from game.life.numpy_stepper import evolved, step_grid
from game.life.pattern import Grid, Pattern, Rect
from game.life.pattern_view import PatternView
from game.life.snapshot_pattern import phase_of
from game.life.world import Edges, World

_LARGEST_AREA = 1 << 20


def can_stand_in(world: World, cells: Rect | None) -> bool:
    """Whether numpy steps a board of this world, with cells this far apart, at a bearable speed."""
    if world.finite:
        return world.rect.area <= _LARGEST_AREA
    return world.edges is Edges.INFINITE and (cells is None or cells.area <= _LARGEST_AREA)


@dataclass(frozen=True, eq=False)
class PlainSnapshot(PatternView):
    """A `Snapshot` that is just a pattern."""

    revive: Callable[[Snapshot], Board]
    phase: int = 0

    @property
    def nbytes(self) -> int:
        return 9 * len(self.pattern)

    def digest(self) -> int:
        return hash((self.pattern, self.pattern.states.tobytes(), self.phase))

    def thaw(self) -> Board:
        return self.revive(self)


class StandInBoard(ForwardingBoard):
    """A `Board` that hands its cells to a compiled one as soon as that is ready, or is needed."""

    def __init__(
        self, start: PlainSnapshot, is_ready: Callable[[], bool], compiled: Callable[[int], Board]
    ) -> None:
        self.world, self._plain = start.world, start
        self._is_ready, self._compiled = is_ready, compiled
        self._successor: Board | None = None

    @property
    def _now(self) -> Snapshot:
        return self._successor or self._plain

    def _handed_over(self, more: Rect | None = None) -> Board | None:
        """The compiled board, if it is to do the next piece of work, which may reach over `more`."""
        reach = self._plain.bbox.union(more) if self._plain.bbox and more else self._plain.bbox or more
        if self._successor is None and (self._is_ready() or not can_stand_in(self.world, reach)):
            successor = self._compiled(self._plain.phase)
            successor.write(self._plain.pattern)
            self._successor = successor
        return self._successor

    def _become(self, pattern: Pattern, generations: int = 0) -> None:
        phase = (self._plain.phase + generations) % len(self.world.rule.stages)
        self._plain = replace(self._plain, pattern=pattern, phase=phase)

    @property
    def phase(self) -> int:
        return phase_of(self._now)

    @property
    def nbytes(self) -> int:
        return self._now.nbytes

    def snapshot(self) -> Snapshot:
        return self._successor.snapshot() if self._successor else self._plain

    def thaw(self) -> Board:
        return self._now.thaw()

    def step(self, generations: int = 1) -> None:
        world = self.world
        for left in range(whole(generations, "generations", 0), 0, -1):
            if board := self._handed_over():
                board.step(left)
                return
            if world.finite:
                self._become(Pattern.from_grid(step_grid(self.read(world.rect), world, self.phase)), 1)
            else:
                self._become(evolved(self._plain.pattern, world.rule, 1, self.phase), 1)

    def write(self, pattern: Pattern) -> None:
        pattern = self.world.wrapped(require(pattern, Pattern, "pattern"))
        if board := self._handed_over(pattern.bbox):
            board.write(pattern)
        else:
            known = np.where(pattern.states < self.world.rule.states, pattern.states, 1)
            self._become(self._plain.pattern | Pattern(pattern.xs, pattern.ys, known))

    def erase(self, pattern: Pattern) -> None:
        if board := self._handed_over():
            board.erase(pattern)
        else:
            self._become(self._plain.pattern - self.world.wrapped(pattern))

    def paste(self, grid: Grid, x: int, y: int) -> None:
        rect = Rect(x, y, grid.shape[1], grid.shape[0])
        if board := self._handed_over(rect):
            board.paste(grid, x, y)
        else:
            self.erase(self.cells(rect))
            self.write(Pattern.from_grid(grid, x, y).within(self.world.rect))
