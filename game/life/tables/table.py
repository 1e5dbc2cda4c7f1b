"""A rule's transitions as a table, of which the first row that fits a neighbourhood applies.

The rows that a state fits in one place are the bits of a long number, so those that fit a whole
neighbourhood are the AND of nine numbers at most. Unlike a tree, this never outgrows its rows.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.life.pattern import Cell, Grid


@dataclass(frozen=True, eq=False)
class TransitionTable:
    """A cell that no row fits stays as it is."""

    offsets: tuple[Cell, ...]
    """The cell that each column is about. The first is 0, 0."""
    fits: NDArray[np.uint64]
    """By column and state: the rows that allow it, 64 to a word."""
    results: Grid
    """Each row's next state."""

    @classmethod
    def of(
        cls, offsets: Sequence[Cell], sets: NDArray[np.bool_], rows: NDArray[np.int32], results: Grid
    ) -> TransitionTable:
        """`sets[n, state]` says whether a state is in set n; `rows` has a set's number for each column."""
        fits = np.zeros((len(offsets), sets.shape[1], -(-len(rows) // 64) * 8), np.uint8)
        for state, members in enumerate(sets.T):
            packed = np.packbits(members[rows.T], axis=1, bitorder="little")
            fits[:, state, : packed.shape[1]] = packed
        return cls(tuple(offsets), fits.view("<u8"), results)

    @property
    def states(self) -> int:
        return int(self.fits.shape[1])

    def next_states(self, seen: Sequence[Grid]) -> Grid:
        """What cells become, given for each of `offsets` the states that they see there."""
        columns = np.stack([np.ravel(states) for states in seen], axis=1).astype(np.uint8)
        _keys, firsts, which = np.unique(columns.view(f"V{len(seen)}"), True, True)
        answers = np.array([self._next_state(cells) for cells in columns[firsts]], np.uint8)
        return answers[which].reshape(np.shape(seen[0]))

    def _next_state(self, cells: Grid) -> int:
        fitting = np.bitwise_and.reduce(self.fits[np.arange(len(cells)), cells])
        rows = int.from_bytes(fitting.tobytes(), "little")
        return int(self.results[(rows & -rows).bit_length() - 1] if rows else cells[0])
