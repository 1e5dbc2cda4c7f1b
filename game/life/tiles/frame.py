"""One generation of tiles, to read."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.life.board import Board
from game.life.pattern import Grid, Pattern, Rect
from game.life.tiles import scanning
from game.life.tiles.pool import Ints, Words
from game.life.world import World


class _Survey(NamedTuple):
    population: int
    bbox: Rect | None
    counts: Ints
    sketches: Words


class Frame:
    """A `Snapshot`. It may be a mere view of a board's pool; `kept` gives one that owns its cells."""

    def __init__(
        self, world: World, weights: Words, words: Words, places: Ints, revive: Callable[[Frame], Board]
    ) -> None:
        self.world, self.words, self.places = world, words, places
        self._weights, self._revive = weights, revive
        # Not cached_property: before Python 3.12 its one lock would make the window wait for the worker.
        self._surveyed: _Survey | None = None
        self._digest: int | None = None

    @property
    def _survey(self) -> _Survey:
        if self._surveyed is None:
            counts, sketches = np.empty(len(self.words), np.int32), np.empty(len(self.words), np.int64)
            population, *ends = scanning.survey(self.words, self.places, counts, sketches)
            bbox = Rect.spanning((ends[0], ends[1]), (ends[2], ends[3])) if population else None
            self._surveyed = _Survey(population, bbox, counts, sketches)
        return self._surveyed

    @property
    def population(self) -> int:
        return self._survey.population

    @property
    def bbox(self) -> Rect | None:
        return self._survey.bbox

    @property
    def nbytes(self) -> int:
        return self.words.nbytes + 20 * len(self.words)

    def kept(self) -> Frame:
        """A copy of the tiles that hold cells."""
        population, bbox, counts, sketches = self._survey
        used = counts.nonzero()[0]
        copy = Frame(
            self.world, self._weights, self.words.take(used, 0), self.places.take(used, 0), self._revive
        )
        copy._surveyed = _Survey(population, bbox, counts[used], sketches[used])
        return copy

    def read(self, rect: Rect, scale: int = 1) -> Grid:
        halvings = scale.bit_length() - 1
        x, y, w, h = rect.x >> halvings, rect.y >> halvings, rect.w >> halvings, rect.h >> halvings
        if scale >= 8:
            grid = np.zeros((h, w), np.uint8)
            scanning.outline(self._survey.sketches, self.places, min(halvings, 62), x, y, grid)
            return grid
        # Whole tile columns are unpacked, eight bytes at a time, and then trimmed.
        side = 64 >> halvings
        left, skip = divmod(x, side)
        out = np.zeros((h, -(-(skip + w) // side) * side // 8), np.int64)
        if halvings:
            scanning.shrink(self.words, self.places, halvings, left, y, out)
        else:
            scanning.unpack(self.words, self.places, self._weights, left, y, out)
        return np.ascontiguousarray(out.view(np.uint8)[:, skip : skip + w])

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
        pattern = Pattern(out[0], out[1], states)
        return pattern if rect is None else pattern.within(rect)

    def digest(self) -> int:
        if self._digest is None:
            self._digest = scanning.digest(self.words, self.places)
        return self._digest

    def thaw(self) -> Board:
        return self._revive(self)
