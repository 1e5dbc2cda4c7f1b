"""The way in to the engine."""

from __future__ import annotations

import time

import numpy as np

from game.base.jobs import Progress, unwatched
from game.life.board import Board, OutOfRoom
from game.life.pattern import Grid, Pattern, Rect
from game.life.small import step_grid, step_inside
from game.life.world import World

_SLICE = 0.02
"""Seconds of work between two reports of progress."""


def new_board(world: World, pattern: Pattern | None = None) -> Board:
    """A board of this world, empty or holding the pattern."""
    board = _PlainBoard(world, Pattern())
    if pattern:
        board.write(pattern)
    return board


def advance(board: Board, generations: int, progress: Progress = unwatched) -> None:
    """Step in short slices, telling `progress` the share done after each. Raises `OutOfRoom`."""
    done, stride = 0, 1
    while done < generations:
        stride = min(stride, generations - done)
        started = time.perf_counter()
        try:
            board.step(stride)
        except OutOfRoom as error:
            error.done += done
            raise
        done += stride
        stride = max(1, int(stride * min(2, _SLICE / max(time.perf_counter() - started, 1e-9))))
        progress(done / generations)


def warm_up(world: World) -> None:
    """Compile or load all that this world's boards need."""
    new_board(world).step()


class _PlainBoard:
    def __init__(self, world: World, pattern: Pattern) -> None:
        self.world, self._cells = world, pattern

    @property
    def population(self) -> int:
        return len(self._cells)

    @property
    def bbox(self) -> Rect | None:
        return self._cells.bbox

    @property
    def nbytes(self) -> int:
        return 9 * len(self._cells)

    def read(self, rect: Rect, scale: int = 1) -> Grid:
        part = self._cells.within(rect)
        grid = np.zeros((rect.h // scale, rect.w // scale), np.uint8)
        grid[(part.ys - rect.y) // scale, (part.xs - rect.x) // scale] = part.states
        return grid

    def cells(self, rect: Rect | None = None) -> Pattern:
        return self._cells if rect is None else self._cells.within(rect)

    def digest(self) -> int:
        return hash((self._cells, self._cells.states.tobytes()))

    def thaw(self) -> Board:
        return _PlainBoard(self.world, self._cells)

    snapshot = thaw

    def step(self, generations: int = 1) -> None:
        world, reach = self.world, self.world.rule.reach
        for _generation in range(generations):
            if world.finite:
                self._cells = Pattern.from_grid(step_grid(self._cells.grid(world.rect), world))
            elif self._cells:
                box = self._cells.box
                across = Rect(0, box.y, world.width, box.h) if world.width else box
                box = Rect(box.x, 0, box.w, world.height) if world.height else across
                rect = box.grown(2 * reach)
                ys, xs = np.mgrid[rect.y : rect.bottom, rect.x : rect.right]
                xs, ys, inside = world.wrap(xs, ys)
                padded = self._cells.grid(rect)[ys - rect.y, xs - rect.x] * inside
                grid = step_inside(padded, world.rule, rect.x + rect.y)
                self._cells = Pattern.from_grid(grid, rect.x + reach, rect.y + reach).within(world.rect)

    def write(self, pattern: Pattern) -> None:
        states = np.where(pattern.states < self.world.rule.states, pattern.states, 1)
        self._cells |= self.world.wrapped(Pattern(pattern.xs, pattern.ys, states))

    def erase(self, pattern: Pattern) -> None:
        self._cells -= self.world.wrapped(pattern)

    def paste(self, grid: Grid, x: int, y: int) -> None:
        self.erase(self.cells(Rect(x, y, grid.shape[1], grid.shape[0])))
        self.write(Pattern.from_grid(grid, x, y))
