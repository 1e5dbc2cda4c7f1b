"""The neighbourhoods that a table may name, and the symmetries of each."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from typing import NamedTuple

from game.life.neighbourhood import Neighbourhood
from game.life.pattern import Cell

Order = tuple[int, ...]
"""For each neighbour, the one whose entry it takes."""

PERMUTE = "permute"


class TableShape(NamedTuple):
    """A table's columns after the centre's, which go once round it, and their symmetries."""

    neighbourhood: Neighbourhood
    offsets: tuple[Cell, ...]
    symmetries: dict[str, tuple[int, bool]]
    """How many turns each has, and whether it has their mirror images too."""


_NONE = {"none": (1, False), PERMUTE: (1, False)}
_SQUARE = {**_NONE, "reflect_horizontal": (1, True), "rotate4": (4, False), "rotate4reflect": (4, True)}
_EIGHT = {**_SQUARE, "rotate8": (8, False), "rotate8reflect": (8, True)}
_SIX = {
    **_NONE,
    "rotate2": (2, False),
    "rotate3": (3, False),
    "rotate6": (6, False),
    "rotate6reflect": (6, True),
}

SHAPES = {
    "vonNeumann": TableShape(Neighbourhood.VON_NEUMANN, Neighbourhood.VON_NEUMANN.offsets, _SQUARE),
    "Moore": TableShape(Neighbourhood.MOORE, Neighbourhood.MOORE.offsets, _EIGHT),
    "hexagonal": TableShape(Neighbourhood.HEXAGONAL, Neighbourhood.HEXAGONAL.offsets, _SIX),
    "oneDimensional": TableShape(
        Neighbourhood.VON_NEUMANN, ((-1, 0), (1, 0)), {**_NONE, "reflect": (2, False)}
    ),
}


def orders(shape: TableShape, symmetry: str, entries: Sequence[int]) -> Sequence[Order]:
    """The rearrangements of a transition's neighbours that give different rows."""
    likeness = tuple(map(entries.index, entries))
    return _permuted(likeness) if symmetry == PERMUTE else _turned(likeness, *shape.symmetries[symmetry])


@cache
def _turned(likeness: Order, turns: int, mirrored: bool) -> Sequence[Order]:
    n = len(likeness)
    signs, starts = (1, -1) if mirrored else (1,), range(0, n, n // turns)
    return sorted({tuple(likeness[(s + sign * i) % n] for i in range(n)) for sign in signs for s in starts})


def _permuted(likeness: Order) -> Sequence[Order]:
    return _arrangements(tuple(sorted(likeness)))


@cache
def _arrangements(entries: Order) -> Sequence[Order]:
    if len(set(entries)) == len(entries):
        return list(permutations(entries))
    return [
        (first, *rest)
        for first in sorted(set(entries))
        for rest in _arrangements(entries[: entries.index(first)] + entries[entries.index(first) + 1 :])
    ]
