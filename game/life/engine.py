"""The way in to the engine."""

import time

from game.base.jobs import Progress, unwatched
from game.life.board import Board, OutOfRoom
from game.life.pattern import Pattern, Rect
from game.life.world import World

_SLICE = 0.02
"""Seconds of work between two reports of progress."""


def new_board(world: World, pattern: Pattern | None = None) -> Board:
    """A board of this world, empty or holding the pattern."""
    from game.life.tiles.running import TiledBoard  # numba takes most of a second to load.

    board = TiledBoard(world)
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
    """Compile or load every kernel, and lay out this world's tables. Safe in a background thread."""
    board = new_board(world, Pattern.of([(0, 0)]))
    snapshot = board.snapshot()
    for scale in (1, 2, 8):
        snapshot.read(Rect(0, 0, 8, 8), scale)
    snapshot.cells()
    snapshot.digest()
    snapshot.thaw().step()
