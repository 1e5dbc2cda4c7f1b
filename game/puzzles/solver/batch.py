"""Thousands of placements run at once: each cell is a row of words, and each placement one bit of it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.pattern import Coords, Pattern, Rect
from game.life.rule import LIFE
from game.puzzles.judging.bitwise_rule import add_three, count_row, next_life, next_plane
from game.puzzles.level import Level

BatchWords = NDArray[np.uint64]
"""The last axis runs over the runs, 64 to an entry."""
Flags = NDArray[np.bool_]
"""One entry for each run."""

ONES = ~np.uint64(0)
_MOST_WORDS = 256
_MOST_ENTRIES = 180_000


def batch_size(level: Level) -> int:
    """How many placements to run together: enough to hide numpy's overhead, few enough for the cache."""
    return 64 * max(1, min(_MOST_WORDS, _MOST_ENTRIES // level.surface.area.area))


def keep_memory_warm() -> None:
    """Having freed a block this large, glibc reuses smaller ones: stepping is then far quicker."""
    np.empty(16 << 20, np.uint8)


def flags(words: BatchWords) -> Flags:
    return np.unpackbits(words.view(np.uint8), bitorder="little").view(np.bool_)


def any_cell(cells: BatchWords) -> Flags:
    """The runs in which any of these cells is set."""
    return flags(np.bitwise_or.reduce(cells, axis=tuple(range(cells.ndim - 1))))


def count_cells(cells: BatchWords) -> Coords:
    """How many of these cells are set in each run, by adding them up three at a time."""
    planes = cells.reshape(-1, cells.shape[-1])
    total, weight = np.zeros(64 * cells.shape[-1], np.int32), 1
    while len(planes):
        carries = [planes[:0]]
        while third := len(planes) // 3:
            ones, twos = add_three(planes[:third], planes[third : 2 * third], planes[2 * third : 3 * third])
            carries.append(twos)
            planes = np.concatenate([ones, planes[3 * third :]])
        for plane in planes:
            total += flags(plane) * np.int32(weight)
        planes, weight = np.concatenate(carries), 2 * weight
    return total


class BatchGeneration(NamedTuple):
    """One generation of every run, laid out as the level's surface is, margin filled."""

    words: BatchWords
    """Indexed `[y, x, word]`."""
    box: Rect
    """The part of `words`, on the board, outside which every run is dead."""

    @property
    def live(self) -> BatchWords:
        return self.words[self.box.slices()]

    def at(self, places: Coords) -> BatchWords:
        return self.words.reshape(-1, self.words.shape[-1])[places]


class PlacementBatch:
    """A run for each placement. Generations are asked for in order, looking no more than `ahead` forward."""

    def __init__(self, level: Level, placed: Coords, ahead: int) -> None:
        """`placed` has a row of places for each run, filled out with -1."""
        surface = self._surface = level.surface
        self._level, self._placed, self._ahead = level, placed, ahead
        self._leaders: dict[int, PlacementBatch] = {}
        self._board = level.world.rect.moved(surface.margin, surface.margin)
        self._ghosts = np.flatnonzero((surface.homes >= 0) & (surface.flat(surface.board) == 0))
        self._even = surface.flat(surface.even).reshape(surface.area.h, surface.area.w, 1)
        words = np.repeat(surface.flat(level.start_bits)[:, None] * ONES, -(-len(placed) // 64), axis=1)
        runs, width = np.arange(len(placed)), words.shape[1]
        bits = np.uint64(1) << (runs % 64).astype(np.uint64)
        for column in placed.T:
            np.bitwise_or.at(words.reshape(-1), column * width + runs // 64, bits)
        words[-1] = 0  # The corner of the margin, where the filling went.
        self._last = 0
        self._generations = {0: self._bounded(words.reshape(surface.area.h, surface.area.w, -1), self._board)}

    def __getitem__(self, generation: int) -> BatchGeneration:
        while self._last < generation:
            self._generations[self._last + 1] = self._step(self._generations[self._last])
            self._generations.pop(self._last - self._ahead, None)
            self._last += 1
        return self._generations[generation]

    def leader(self, lead: int) -> PlacementBatch:
        """The same runs again, to be read `lead` generations further on without keeping those between."""
        if lead not in self._leaders:
            self._leaders[lead] = PlacementBatch(self._level, self._placed, 0)
        return self._leaders[lead]

    def _bounded(self, words: BatchWords, written: Rect) -> BatchGeneration:
        occupied = np.bitwise_or.reduce(words[written.slices()], axis=2) != 0
        box = Pattern.from_grid(occupied, written.x, written.y).bbox or Rect(written.x, written.y, 1, 1)
        flat = words.reshape(-1, words.shape[-1])
        flat[self._ghosts] = flat[self._surface.homes[self._ghosts]]
        return BatchGeneration(words, box)

    def _step(self, now: BatchGeneration) -> BatchGeneration:
        surface, rule = self._surface, self._surface.world.rule
        grown = now.box.grown(rule.reach)
        part = grown.overlap(self._board) or self._board
        if len(self._ghosts) and part != grown:
            part = self._board

        def plane(dx: int, dy: int, extra_rows: int = 0) -> BatchWords:
            return now.words[Rect(part.x + dx, part.y + dy, part.w, part.h + extra_rows).slices()]

        def by_table(y_sign: int) -> BatchWords:
            around = [plane(dx, dy * y_sign) for dx, dy in (*rule.neighbourhood.offsets, (0, 0))]
            return next_plane(rule, around, np.full_like(around[0], ONES))

        if rule == LIFE:
            beside, both, ones, twos = count_row(plane(-1, -1, 2), plane(0, -1, 2), plane(1, -1, 2))
            lives = next_life(
                plane(0, 0), (ones[:-2], twos[:-2]), (beside[1:-1], both[1:-1]), (ones[2:], twos[2:])
            )
        elif surface.odd_offsets is surface.offsets:
            lives = by_table(1)
        else:
            even = self._even[part.slices()]
            lives = np.where(even, by_table(1), by_table(-1))
        words = np.zeros(now.words.shape, np.uint64)
        words[part.slices()] = lives
        return self._bounded(words, part)
