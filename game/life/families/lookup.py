"""Rules given by their table: any verdict for any arrangement of a cell's nearest neighbours."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from game.life.families.conditions import MOORE_LETTERS, Conditions
from game.life.families.family import Family
from game.life.pattern import Grid
from game.life.rule import Neighbourhood, Rule


@dataclass(frozen=True, kw_only=True)
class LookupRule(Family):
    """A rule that is its `table`, under any spelling. The empty neighbourhood gives no birth."""

    verdicts: bytes = field(repr=False)
    """The table, row after row."""

    @cached_property
    def table(self) -> Grid:
        return np.frombuffer(self.verdicts, np.uint8).reshape(2, -1).copy()

    @property
    def tabular(self) -> bool:
        return True

    @cached_property
    def isotropic(self) -> bool:
        # Neighbours are listed round the cell, so a turn rolls a mask's bits and a flip reverses them.
        size = len(self.neighbourhood.offsets)
        turn = 2 if self.neighbourhood is Neighbourhood.MOORE else 1
        places = np.arange(size)
        bits = np.arange(1 << size)[:, None] >> places & 1
        images = (bits @ (1 << moved % size) for moved in (places + turn, -places))
        return all(np.array_equal(self.table[:, image], self.table) for image in images)

    @property
    def engines(self) -> tuple[str, ...]:
        return ("tiles", "hashlife") if self.states == 2 and self.reach == 1 else ("tiles",)

    @cached_property
    def uncoloured(self) -> Rule:
        """The same rule as births and survivals, if it can be so written: Life is Life however spelt."""
        birth, survival = (_conditions(row, self.neighbourhood) for row in self.table)
        plain = Rule(
            birth.counts, survival.counts, self.neighbourhood, self.states, birth.shapes, survival.shapes
        )
        return plain if np.array_equal(plain.table, self.table) else self

    @property
    def stages(self) -> tuple[Rule, ...]:
        return (self.uncoloured,)


def _conditions(row: Grid, neighbourhood: Neighbourhood) -> Conditions:
    """The conditions that give this row of a table, if any do."""
    sizes = np.bitwise_count(np.arange(len(row)))
    counts = frozenset(sizes[row == 1].tolist()) - frozenset(sizes[row == 0].tolist())
    if neighbourhood is not Neighbourhood.MOORE:
        return Conditions(counts, frozenset())
    names = (MOORE_LETTERS.names[mask] for mask in np.flatnonzero(row).tolist() if sizes[mask] not in counts)
    return Conditions(counts, frozenset(names))
