"""Trying every placement of one cost: best where there are few pieces, however many generations."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, islice

import numpy as np

from game.life.pattern import Coords
from game.puzzles.judge import wins
from game.puzzles.lanes import lane_count
from game.puzzles.level import Level
from game.puzzles.pieces import Piece
from game.puzzles.sieve import Sieve
from game.puzzles.stock import Stock, gathered

Loadout = tuple[int, ...]
"""How many pieces of each kind are placed."""


class Search:
    """Runs placements in batches. A batch has a row for each, with the number of each piece's spot."""

    def __init__(self, level: Level, kinds: Sequence[Stock]) -> None:
        self._level, self._kinds = level, kinds
        self._sieve, self._lanes = Sieve(level), lane_count(level)
        self._chance = np.random.default_rng(0)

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
        return math.prod(math.comb(len(kind.spots), n) for kind, n in zip(self._kinds, loadout, strict=True))

    def batches(self, loadout: Loadout) -> Iterator[Coords]:
        """All of a loadout's placements."""
        rows = self._rows(loadout, max(i for i, count in enumerate(loadout) if count))
        while batch := list(islice(rows, self._lanes)):
            yield np.array(batch)

    def _rows(self, loadout: Loadout, last: int) -> Iterator[tuple[int, ...]]:
        for head in self._rows(loadout, last - 1) if last else [()]:
            yield from map(head.__add__, combinations(range(len(self._kinds[last].spots)), loadout[last]))

    def sample(self, budget: int) -> tuple[Loadout, Coords]:
        """Random placements of a random loadout that costs no more than the budget."""
        counts = [0] * len(self._kinds)
        for i in self._chance.permutation(len(counts)).tolist():
            most = min(self._kinds[i].most, budget // self._kinds[i].price)
            counts[i] = int(self._chance.integers(most + 1, size=2).max())
            budget -= counts[i] * self._kinds[i].price
        highs = [len(kind.spots) for kind in self._slots(tuple(counts))]
        return tuple(counts), self._chance.integers(highs or 1, size=(self._lanes, len(highs)))

    def _slots(self, loadout: Loadout) -> list[Stock]:
        return [kind for kind, count in zip(self._kinds, loadout, strict=True) for _piece in range(count)]

    def winner(self, loadout: Loadout, batch: Coords) -> tuple[Piece, ...] | None:
        """A placement in the batch that is legal and wins."""
        slots = [kind.spots for kind in self._slots(loadout)]
        if not slots:
            return None
        placed = np.sort(
            np.hstack([spots.cells(column) for spots, column in zip(slots, batch.T, strict=True)])
        )
        apart = ~((placed[:, 1:] == placed[:, :-1]) & (placed[:, 1:] >= 0)).any(axis=1)
        if not apart.any():
            return None
        for row in batch[apart][self._sieve.hopefuls(placed[apart])].tolist():
            chosen = list(zip(slots, row, strict=True))
            if wins(self._level, sum(spots.bits(spot) for spots, spot in chosen)):
                return gathered(self._level, (spots.piece(spot) for spots, spot in chosen))
        return None
