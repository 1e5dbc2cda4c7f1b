"""One generation of tiles, to read."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.life.board import Board
from game.life.density import COUNTED_UP_TO, density_of_blocks, levels, squares_of, within_reach
from game.life.pattern import Grid, Pattern, Rect, handed_over
from game.life.tiles import scanning
from game.life.tiles.pool import Ints, Words
from game.life.world import World


class _Survey(NamedTuple):
    population: int
    bbox: Rect | None
    counts: Ints


class TileSnapshot:
    """A `Snapshot`. It may be a mere view of a board's pool; `kept` gives one that owns its cells."""

    def __init__(
        self,
        world: World,
        weights: Words,
        words: Words,
        places: Ints,
        revive: Callable[[TileSnapshot], Board],
        phase: int = 0,
    ) -> None:
        self.world, self.words, self.places, self.phase = world, words, places, phase
        self._weights, self._revive = weights, revive
        # Not cached_property: before Python 3.12 its one lock would make the window wait for the worker.
        self._surveyed: _Survey | None = None
        self._digest: int | None = None
        self._unmarked: TileSnapshot | None = None

    @property
    def _survey(self) -> _Survey:
        if self._surveyed is None:
            counts = np.empty(len(self.words), np.int32)
            population, *ends = scanning.survey(self.words, self.places, counts)
            bbox = Rect.spanning((ends[0], ends[1]), (ends[2], ends[3])) if population else None
            self._surveyed = _Survey(population, bbox, counts)
        return self._surveyed

    @property
    def population(self) -> int:
        return self._survey.population

    @property
    def bbox(self) -> Rect | None:
        return self._survey.bbox

    @property
    def nbytes(self) -> int:
        return self.words.nbytes + 12 * len(self.words)

    def kept(self) -> TileSnapshot:
        """A copy of the tiles that hold cells."""
        population, bbox, counts = self._survey
        used = counts.nonzero()[0]
        copy = TileSnapshot(
            self.world,
            self._weights,
            self.words.take(used, 0),
            self.places.take(used, 0),
            self._revive,
            self.phase,
        )
        copy._surveyed = _Survey(population, bbox, counts[used])
        return copy

    def read(self, rect: Rect, scale: int = 1) -> Grid:
        window = squares_of(rect, scale)
        if scale == 1 and within_reach(window):
            return self._bytes(window, 0)
        grid = np.zeros((window.h, window.w), np.uint8)
        if within_reach(window):
            halvings = min(scale.bit_length() - 1, 62)
            scanning.sample(self.words, self.places, self._weights, halvings, window.x, window.y, grid)
        return grid

    def density(self, rect: Rect, scale: int) -> Grid:
        window, halvings = squares_of(rect, scale), scale.bit_length() - 1
        if scale >= 64 or not within_reach(window):
            xs, ys = self.places.T
            return density_of_blocks(xs, ys, self._survey.counts, 64, window, scale)
        if scale <= COUNTED_UP_TO:
            return self._bytes(window, halvings) if halvings else np.minimum(self.read(rect), 1)
        side, tiles = 64 // scale, squares_of(rect, 64)
        grid = np.zeros((side * tiles.h, side * tiles.w), np.uint8)
        by_count = levels(np.arange(scale**2 + 1), scale)
        scanning.grade(self.words, self.places, halvings, tiles.x, tiles.y, by_count, grid)
        return np.ascontiguousarray(grid[window.slices((side * tiles.x, side * tiles.y))])

    def _bytes(self, window: Rect, halvings: int) -> Grid:
        """States or counts. Whole tile columns are unpacked, eight bytes at a time, and then trimmed."""
        side = 64 >> halvings
        left, skip = divmod(window.x, side)
        out = np.zeros((window.h, -(-(skip + window.w) // side) * side // 8), np.int64)
        if halvings:
            scanning.tally(self.words, self.places, halvings, left, window.y, out)
        else:
            scanning.unpack(self.words, self.places, self._weights, left, window.y, out)
        return np.ascontiguousarray(out.view(np.uint8)[:, skip : skip + window.w])

    def cells(self, rect: Rect | None = None) -> Pattern:
        counts, (xs, ys) = self._survey.counts, self.places.T
        wanted = counts > 0
        if rect is not None:
            wanted &= (
                (xs >= rect.x >> 6) & (xs <= rect.right >> 6) & (ys >= rect.y >> 6) & (ys <= rect.bottom >> 6)
            )
        tiles = wanted.nonzero()[0]
        order, total = tiles[np.lexsort((xs[tiles], ys[tiles]))], int(counts[tiles].sum())
        out, states = np.empty((2, total), np.int32), np.empty(total, np.uint8)
        scanning.list_cells(self.words, self.places, self._weights, order, out, states)
        pattern = Pattern(*map(handed_over, (*out, states)))
        return pattern if rect is None else pattern.within(rect)

    def digest(self) -> int:
        if self._digest is None:
            self._digest = scanning.digest(self.words, self.places) ^ self.phase
        return self._digest

    def unmarked(self) -> TileSnapshot:
        """The live cells alone, under the rule that they obey."""
        if self._unmarked is None:
            world, alive = replace(self.world, rule=self.world.rule.uncoloured), self.words[:, :1].copy()
            self._unmarked = TileSnapshot(world, self._weights[:1], alive, self.places, self._revive)
        return self._unmarked

    def thaw(self) -> Board:
        return self._revive(self)
