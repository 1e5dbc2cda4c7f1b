"""Trying every placement of one cost: best where there are few pieces, however many generations."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from operator import add, or_

import numpy as np

from game.life.pattern import Coords
from game.play.pieces import Piece
from game.puzzles.judging.judge import wins
from game.puzzles.level import Level
from game.puzzles.solver.batch import batch_size, keep_memory_warm
from game.puzzles.solver.inventory import Supply, gathered
from game.puzzles.solver.sieve import Sieve
from game.puzzles.solver.symmetry import symmetries

Loadout = tuple[int, ...]
"""How many pieces of each kind are placed."""

_NEVER = 1 << 62
"""Stands for any count too large for numpy, which no search lives to reach."""


class Search:
    """Runs placements in batches. A batch has a row for each, with each piece's number in `Placements`."""

    def __init__(self, level: Level, kinds: Sequence[Supply]) -> None:
        keep_memory_warm()
        self._level, self._kinds = level, kinds
        self._sieve, self._batch_size = Sieve(level), batch_size(level)
        self._chance = np.random.default_rng(0)
        self._cells = [kind.placements.cells() for kind in kinds]
        noise = self._chance.integers(1 << 32, size=level.surface.area.area, dtype=np.uint32)
        images = np.array([np.append(noise[turn], np.uint32(0)) for turn in symmetries(level)]).T
        self._marks = [reduce(add, (images[column] for column in cells.T)) for cells in self._cells]
        """For each kind, placement and symmetry of the level, a sum of random numbers, one for each cell."""

    def loadouts(self, cost: int, first: int = 0) -> Iterator[Loadout]:
        """Every way to spend exactly this much on the kinds from `first` on."""
        if first == len(self._kinds):
            yield from () if cost else [()]
            return
        kind = self._kinds[first]
        for count in range(min(kind.most, cost // kind.price) + 1):
            yield from ((count, *rest) for rest in self.loadouts(cost - count * kind.price, first + 1))

    def size(self, loadout: Loadout) -> int:
        """How many placements a loadout has. Pieces of one kind have no order."""
        return math.prod(
            math.comb(len(kind.placements), n) for kind, n in zip(self._kinds, loadout, strict=True)
        )

    def batches(self, loadout: Loadout) -> Iterator[tuple[Coords, int]]:
        """A loadout's placements but for mirror images, and how many placements each batch stands for."""
        size, stride = self.size(loadout), self._batch_size * len(self._marks[0][0])
        for first in range(0, size, stride):
            batch = self._numbered(loadout, np.arange(first, min(first + stride, size)))
            yield self._leaders(loadout, batch), len(batch)

    def _numbered(self, loadout: Loadout, numbers: Coords) -> Coords:
        """The placements with these numbers, in the order of the combinations."""
        columns = []
        for kind, count in zip(self._kinds, loadout, strict=True):
            numbers, rank = np.divmod(numbers, min(math.comb(len(kind.placements), count), _NEVER))
            for chosen in range(count, 0, -1):
                binomials = _binomials(len(kind.placements), chosen)
                columns.append(np.searchsorted(binomials, rank, side="right") - 1)
                rank -= binomials[columns[-1]]
        return np.array(columns).T

    def _leaders(self, loadout: Loadout, batch: Coords) -> Coords:
        """Of placements that are images of each other, those with the lowest mark: always at least one."""
        marks = reduce(add, _by_slot(self._marks, loadout, batch))
        leaders: Coords = batch[marks.argmin(axis=1) == 0]
        return leaders

    def sample(self, budget: int) -> tuple[Loadout, Coords]:
        """Random placements of a random loadout that costs no more than the budget."""
        counts = [0] * len(self._kinds)
        for i in self._chance.permutation(len(counts)).tolist():
            most = min(self._kinds[i].most, budget // self._kinds[i].price)
            counts[i] = int(self._chance.integers(most + 1, size=2).max())
            budget -= counts[i] * self._kinds[i].price
        highs = np.repeat([len(kind.placements) for kind in self._kinds], counts)
        return tuple(counts), (self._chance.random((self._batch_size, len(highs))) * highs).astype(np.int64)

    def winner(self, loadout: Loadout, batch: Coords) -> tuple[Piece, ...] | None:
        """A placement in the batch that is legal and wins."""
        slots = _slots(loadout)
        if not batch.size:
            return None
        placed = np.hstack(list(_by_slot(self._cells, loadout, batch)))
        if placed.shape[1] > len(slots):
            # Stamps often overlap, and those that do are not worth running.
            placed.sort()
            apart = ~((placed[:, 1:] == placed[:, :-1]) & (placed[:, 1:] >= 0)).any(axis=1)
            batch, placed = batch[apart], placed[apart]
        for row in self._sieve.hopefuls(placed).tolist() if len(placed) else ():
            chosen = [(self._kinds[i].placements, n) for i, n in zip(slots, batch[row].tolist(), strict=True)]
            masks = [placements.bits(n) for placements, n in chosen]
            cells = reduce(or_, masks)
            if cells == sum(masks) and wins(self._level, cells):
                return gathered(self._level, (placements.piece(n) for placements, n in chosen))
        return None


def _slots(loadout: Loadout) -> list[int]:
    """The kind of each piece, in the order of a batch's columns."""
    return [i for i, count in enumerate(loadout) for _piece in range(count)]


def _by_slot(tables: Sequence[Coords], loadout: Loadout, batch: Coords) -> Iterator[Coords]:
    """For each piece of the placements, the rows of its kind's table."""
    return (tables[i].take(column, axis=0) for i, column in zip(_slots(loadout), batch.T, strict=True))


@lru_cache(maxsize=64)
def _binomials(among: int, chosen: int) -> Coords:
    return np.array([min(math.comb(n, chosen), _NEVER) for n in range(among)])
