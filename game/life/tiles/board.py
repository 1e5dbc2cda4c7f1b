"""The board that runs: a pool of tiles, replaced by a larger or a tidier one whenever it fills."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from game.base.errors import require, whole
from game.life.board import MEMORY_LIMIT, Board, OutOfRoom
from game.life.forwarding import ForwardingBoard
from game.life.pattern import Grid, Pattern, Rect
from game.life.tiles import pool, stepping, sweeping
from game.life.tiles.gates import planes_of
from game.life.tiles.pool import FIRST, Ints, Words
from game.life.tiles.seams import tiles_of
from game.life.tiles.snapshot import TileSnapshot
from game.life.tiles.tile_code import RuleCode
from game.life.world import World

_FEWEST_TILES = 64
_LONGEST_RUN = 1 << 62
_ERASING = np.zeros(256, np.int64)
"""Codes under which every state is dead."""


class TiledBoard(ForwardingBoard):
    """A `Board`. It belongs to one thread; its snapshots may go anywhere."""

    def __init__(self, world: World, memory_limit: int = MEMORY_LIMIT) -> None:
        self.world, self._memory_limit = world, memory_limit
        self._planes = planes_of(world.rule)
        self._scratch = stepping.new_scratch(world)
        self._most_tiles = memory_limit // pool.tile_bytes(world)
        if world.finite:
            self._most_tiles = math.prod(tiles_of(world))
        self._first_phase = 0
        """The phase of the generations in buffer 0."""
        self._start(_FEWEST_TILES)

    @property
    def phase(self) -> int:
        """Which of the rule's stages makes the next generation."""
        return (self._first_phase + int(self._head["now"])) % len(self.world.rule.stages)

    @phase.setter
    def phase(self, phase: int) -> None:
        if phase != self.phase:
            self._restore(self.snapshot())
            self._first_phase = phase
            self._changed()

    def _start(self, capacity: int, frame: TileSnapshot | None = None) -> None:
        """Move to a new pool, which holds the frame's cells."""
        self._capacity = min(capacity, self._most_tiles)
        self._pool = pool.new_pool(self.world, self._capacity)
        self._head = self._pool.head[0]
        self._code: RuleCode | None = None
        self._sweeper = sweeping.Sweeper(self.world, self._pool)
        self._changed()
        if frame is not None:
            self._first_phase = frame.phase
            self._set_tiles(frame.places, frame.words, np.full((len(frame.places), 2), -1, np.int64))
        self._tidy = True

    def _changed(self) -> None:
        self._view: TileSnapshot | None = None
        self._kept: TileSnapshot | None = None
        self._tidy = False

    def _make_room(self) -> None:
        """Drop the empty tiles and leave room to grow; if that was only just done, leave more."""
        frame = self.snapshot()
        used = len(frame.places)
        # A pool kept nearly full would be tidied at every step.
        nearly_full = not self.world.finite and used > 0.9 * self._most_tiles
        if nearly_full or (self._tidy and self._capacity == self._most_tiles):
            raise OutOfRoom.over(self._memory_limit)
        self._start(4 * (self._capacity if self._tidy else used + _FEWEST_TILES), frame)

    def _restore(self, frame: TileSnapshot) -> None:
        self._start(2 * len(frame.places) + _FEWEST_TILES, frame)

    @property
    def _now(self) -> TileSnapshot:
        if self._view is None:
            count, now = self._head.item()[:2]
            words, places = self._pool.words[now, FIRST:count], self._pool.places[FIRST:count]
            self._view = TileSnapshot(self.world, self._planes.weights, words, places, _thawed, self.phase)
        return self._view

    @property
    def nbytes(self) -> int:
        return int(self._head["count"]) * pool.tile_bytes(self.world)

    def snapshot(self) -> TileSnapshot:
        if self._kept is None:
            self._kept = self._now.kept()
        return self._kept

    def thaw(self) -> Board:
        return self.snapshot().thaw()

    def step(self, generations: int = 1) -> None:
        done, generations = 0, whole(generations, "generations", 0)
        try:
            while done < generations:
                if self._head["crowded"]:
                    self._make_room()
                done += self._step_far_out() if self._head["far"] else self._run(generations - done)
        except OutOfRoom as error:
            error.done = done
            raise

    def _run(self, generations: int) -> int:
        if self._code is None:
            self._code = RuleCode(self.world.rule, self._first_phase)
            self._head["code"] = self._code.watchful
        done = self._sweeper.sweep(generations, self._code)
        done = done or stepping.run(self._pool, self._scratch, min(generations, _LONGEST_RUN))
        if done:
            self._changed()
        return done

    def _step_far_out(self) -> int:
        """Try one generation, and take it back if a cell leaves the coordinates."""
        before = self.snapshot()
        done = self._run(1)
        if self.bbox and self.world.rect.overlap(self.bbox) != self.bbox:
            self._restore(before)
            raise OutOfRoom.too_far()
        return done

    def write(self, pattern: Pattern) -> None:
        self._set_cells(pattern, self._planes.codes)

    def erase(self, pattern: Pattern) -> None:
        self._set_cells(pattern, _ERASING)

    def paste(self, grid: Grid, x: int, y: int) -> None:
        require(grid, np.ndarray, "grid")
        rect = Rect(x, y, grid.shape[1], grid.shape[0]).overlap(self.world.rect)
        if rect is not None:
            self._set_tiles(
                *_packed(grid[rect.slices((x, y))], rect, self._planes.codes, len(self._planes.weights))
            )

    def _locate(self, xs: Ints, ys: Ints, add: bool = True) -> Ints:
        found = np.empty(len(xs), np.int32)
        try:
            while not pool.locate(self._pool, xs, ys, add, found):
                self._make_room()
        except OutOfRoom:
            self._restore(self.snapshot())  # Gives back the tiles that were set aside for the edit.
            raise
        return found

    def _set_cells(self, pattern: Pattern, codes: Words) -> None:
        pattern = self.world.wrapped(require(pattern, Pattern, "pattern"))
        # Copies, because numba would compile again for arrays that are read-only or strided.
        xs, ys, states = pattern.xs.copy(), pattern.ys.copy(), pattern.states.copy()
        found = self._locate(xs, ys, add=codes is not _ERASING)
        pool.set_cells(self._pool, found, xs, ys, states, codes)
        self._changed()

    def _set_tiles(self, places: Ints, words: Words, masks: Words) -> None:
        found = self._locate(places[:, 0] * 64, places[:, 1] * 64)
        pool.set_tiles(self._pool, found, words, masks)
        self._changed()


def _thawed(frame: TileSnapshot) -> Board:
    board = TiledBoard(frame.world)
    board._restore(frame)
    return board


def _packed(grid: Grid, rect: Rect, codes: Words, planes: int) -> tuple[Ints, Words, Words]:
    """The tiles under a grid that lies at `rect`: their places, their words, and what they have of it."""
    left, top = rect.x >> 6, rect.y >> 6
    across, down = ((rect.right + 63) >> 6) - left, ((rect.bottom + 63) >> 6) - top
    rows, columns = rect.slices((64 * left, 64 * top))
    bits = np.zeros((64 * down, 64 * across), np.bool_)
    words = np.empty((down, across, planes, 64), np.int64)
    for plane in range(planes):
        bits[rows, columns] = grid if planes == 1 else (codes >> plane & 1).astype(np.bool_)[grid]
        words[:, :, plane] = _words(bits).reshape(down, 64, across).transpose(0, 2, 1)
    ys, xs = np.indices((down, across), np.int32).reshape(2, -1)
    masks = _span_masks(rows, down)[ys], _span_masks(columns, across)[xs]
    return np.stack([xs + left, ys + top], 1), words.reshape(-1, planes, 64), np.stack(masks, 1)


def _span_masks(span: slice, tiles: int) -> Words:
    bits = np.zeros(64 * tiles, np.bool_)
    bits[span] = True
    return _words(bits)


def _words(bits: NDArray[np.bool_]) -> Words:
    return np.packbits(bits, bitorder="little").view("<i8")
