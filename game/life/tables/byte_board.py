"""A board that keeps a byte a cell: all of `Board` but the stepping."""

from __future__ import annotations

from functools import partial

import numpy as np

from game.base.errors import require, whole
from game.life.board import MEMORY_LIMIT, Board, OutOfRoom, Snapshot
from game.life.density import squares_of
from game.life.forwarding import ForwardingBoard
from game.life.pattern import Grid, Pattern, Rect
from game.life.tables import pool, scanning
from game.life.tables.pool import COUNT, SHIFT, SIDE, STALE, STIRRED, Ints
from game.life.tables.seams import seams_of
from game.life.tables.snapshot import ByteSnapshot
from game.life.world import World

_FEWEST_TILES = 16


class ByteBoard(ForwardingBoard):
    """A subclass gives `_run`. The board belongs to one thread; its snapshots may go anywhere."""

    def __init__(self, world: World, memory_limit: int = MEMORY_LIMIT) -> None:
        self.world, self._memory_limit = world, memory_limit
        self._seams = seams_of(world)
        self._most_tiles = (
            squares_of(world.rect, SIDE).area + 1 if world.finite else memory_limit // pool.TILE_BYTES
        )
        self._pool = pool.new_pool(_FEWEST_TILES)
        self._archive, self._filed = scanning.Archive.of(0), 0
        self._snapshot: ByteSnapshot | None = None

    def _run(self, generations: int) -> int:
        """Advance by up to this many generations, and say how many. If it raises, it has done none."""
        raise NotImplementedError

    @property
    def _at_rest(self) -> bool:
        return not self._pool.head[STIRRED]

    def step(self, generations: int = 1) -> None:
        done, generations = 0, whole(generations, "generations", 0)
        try:
            while done < generations:
                if self._at_rest:
                    return
                self._snapshot = None
                done += self._run(generations - done)
        except OutOfRoom as error:
            error.done = done
            raise

    def _make_room(self, wanted: int) -> None:
        """Move to a pool with room for this many more tiles, dropping those that are empty and at rest."""
        old, count = self._pool, self._pool.head[COUNT]
        kept = np.flatnonzero(_words(old.cells[:count]).any(axis=1) | (old.listed[:count, STIRRED] != 0))
        # A pool kept nearly full would be tidied at every step.
        if not self.world.finite and len(kept) + wanted > 0.9 * self._most_tiles:
            raise OutOfRoom.over(self._memory_limit)
        new = pool.new_pool(min(2 * (len(kept) + wanted) + _FEWEST_TILES, self._most_tiles))
        pool.reserve(new, *old.places[kept].T.copy())
        tiles = slice(1, len(kept) + 1)
        new.cells[tiles], new.changed[tiles] = old.cells[kept], old.changed[kept]
        new.slots[tiles], new.listed[tiles, STIRRED] = old.slots[kept], old.listed[kept, STIRRED]
        stirred = np.flatnonzero(new.listed[:, STIRRED])
        new.stirred[: len(stirred)], new.head[STIRRED] = stirred, len(stirred)
        self._pool = new

    def _reserve(self, xs: Ints, ys: Ints) -> None:
        """See that the tiles at these places exist."""
        xs, ys = xs.astype(np.int32), ys.astype(np.int32)
        if not pool.reserve(self._pool, xs, ys):
            places = np.unique((ys.astype(np.int64) << 32) + xs)
            held = self._pool.places[1 : self._pool.head[COUNT]].astype(np.int64)
            lasting = _words(self._pool.cells[1 : len(held) + 1]).any(axis=1)
            self._make_room(len(np.setdiff1d(places, ((held[:, 1] << 32) + held[:, 0])[lasting])))
            pool.reserve(self._pool, xs, ys)

    def write(self, pattern: Pattern) -> None:
        pattern = self.world.wrapped(require(pattern, Pattern, "pattern"))
        self._reserve(pattern.xs >> SHIFT, pattern.ys >> SHIFT)
        self._set_cells(pattern, self._known(pattern.states))

    def erase(self, pattern: Pattern) -> None:
        pattern = self.world.wrapped(require(pattern, Pattern, "pattern"))
        self._set_cells(pattern, np.zeros(len(pattern), np.uint8))

    def _set_cells(self, pattern: Pattern, states: Grid) -> None:
        # Copies, because numba would compile again for arrays that are read-only or strided.
        pool.set_cells(self._pool, pattern.xs.copy(), pattern.ys.copy(), states)
        self._snapshot = None

    def _known(self, states: Grid) -> Grid:
        """A state that the rule lacks becomes 1."""
        return np.ascontiguousarray(np.where(states < self.world.rule.states, states, 1), np.uint8)

    def paste(self, grid: Grid, x: int, y: int) -> None:
        require(grid, np.ndarray, "grid")
        if rect := Rect(x, y, grid.shape[1], grid.shape[0]).overlap(self.world.rect):
            grid = self._known(grid[rect.slices((x, y))])
            places = np.empty((2, squares_of(rect, SIDE).area), np.int32)
            self._reserve(*places[:, : pool.list_places(grid, rect.x, rect.y, places)])
            pool.set_grid(self._pool, grid, rect.x, rect.y)
            self._snapshot = None

    def snapshot(self) -> ByteSnapshot:
        if self._snapshot is None:
            count = self._pool.head[COUNT]
            slots = self._pool.slots[1:count]
            if self._filed + np.count_nonzero(slots == STALE) > len(self._archive.cells):
                slots[slots >= 0] = STALE
                needed = int(np.count_nonzero(slots == STALE))
                self._archive, self._filed = scanning.Archive.of(needed + needed // 2), 0
            words, copies = _words(self._pool.cells), _words(self._archive.cells)
            self._filed = scanning.file_tiles(self._pool, words, copies, self._archive, self._filed)
            used = np.flatnonzero(slots >= 0)
            revive = partial(_thawed, type(self), self._memory_limit)
            self._snapshot = ByteSnapshot(
                self.world, self._archive, slots[used], self._pool.places[used + 1], revive
            )
        return self._snapshot

    @property
    def _now(self) -> Snapshot:
        return self.snapshot()

    @property
    def nbytes(self) -> int:
        return int(self._pool.head[COUNT]) * pool.TILE_BYTES

    def thaw(self) -> Board:
        return self.snapshot().thaw()

    def _restore(self, snapshot: ByteSnapshot) -> None:
        """Start from these cells, all of which count as changed."""
        count = len(snapshot.slots)
        self._pool = new = pool.new_pool(max(count + 1, min(2 * count + _FEWEST_TILES, self._most_tiles)))
        pool.reserve(new, *snapshot.places.T.copy())
        tiles = slice(1, count + 1)
        new.cells[tiles] = snapshot.archive.cells[snapshot.slots]
        new.changed[tiles] = np.packbits(new.cells[tiles], axis=2, bitorder="little").view("<u4")[:, :, 0]
        new.listed[tiles, STIRRED], new.stirred[:count], new.head[STIRRED] = 1, range(1, count + 1), count
        self._snapshot = snapshot


def _words(tiles: Grid) -> pool.Longs:
    """Each tile's cells, eight to a word."""
    return tiles.reshape(len(tiles), SIDE * SIDE).view(np.int64)


def _thawed(kind: type[ByteBoard], memory_limit: int, snapshot: ByteSnapshot) -> Board:
    board = kind(snapshot.world, memory_limit)
    board._restore(snapshot)
    return board
