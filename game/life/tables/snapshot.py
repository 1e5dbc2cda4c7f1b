"""One generation of byte tiles, to read."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from game.life.board import Board
from game.life.density import TiledCells, squares_of
from game.life.pattern import Grid, Pattern, Rect, handed_over
from game.life.tables import scanning
from game.life.tables.pool import SIDE, Ints
from game.life.world import World


class ByteSnapshot:
    """A `Snapshot`: the places of the tiles that hold cells, and their slots in an archive."""

    def __init__(
        self,
        world: World,
        archive: scanning.Archive,
        slots: Ints,
        places: Ints,
        revive: Callable[[ByteSnapshot], Board],
    ) -> None:
        self.world, self.archive, self.slots, self.places = world, archive, slots, places
        self._revive = revive
        self.population, self._digest, *ends = scanning.survey(archive.facts, slots, places)
        self.bbox = Rect.spanning((ends[0], ends[1]), (ends[2], ends[3])) if self.population else None

    @property
    def nbytes(self) -> int:
        """All of the archive counts: a snapshot that is kept for long is the last to hold it."""
        return self.archive.cells.nbytes + self.archive.facts.nbytes + 12 * len(self.slots)

    def _under(self, rect: Rect) -> NDArray[np.intp]:
        return np.flatnonzero(squares_of(rect, SIDE).holds_each(*self.places.T))

    def _tiles(self, rect: Rect) -> TiledCells:
        seen = self._under(rect)
        return TiledCells(self.archive.cells[self.slots[seen]], self.places[seen])

    def read(self, rect: Rect, scale: int = 1) -> Grid:
        return self._tiles(rect).read(rect, scale)

    def density(self, rect: Rect, scale: int) -> Grid:
        return self._tiles(rect).density(rect, scale)

    def cells(self, rect: Rect | None = None) -> Pattern:
        tiles = np.arange(len(self.slots)) if rect is None else self._under(rect)
        order = tiles[np.lexsort(self.places[tiles].T)]
        total = int(self.archive.facts[self.slots[order], scanning.POPULATION].sum())
        out, states = np.empty((2, total), np.int32), np.empty(total, np.uint8)
        scanning.list_cells(self.archive.cells, self.slots[order], self.places[order], out, states)
        pattern = Pattern(*map(handed_over, (*out, states)))
        return pattern if rect is None else pattern.within(rect)

    def digest(self) -> int:
        return self._digest

    def thaw(self) -> Board:
        return self._revive(self)
