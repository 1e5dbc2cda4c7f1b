"""What a level's tools can be spent on, as the solver counts it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from game.puzzles.level import Level
from game.puzzles.pieces import Piece
from game.puzzles.spots import Spots


class Stock(NamedTuple):
    """One kind of piece: a stamp, or the single free cell."""

    spots: Spots
    price: int
    most: int


def stocks(level: Level) -> list[Stock]:
    """Each kind of piece that fits somewhere, free cells last."""
    stamps = level.tools.stamps.items()
    kinds = [Stock(Spots.of_stamp(level, name), level.cost([Piece(name)]), n) for name, n in stamps if n]
    kinds.append(Stock(Spots.of_single_cells(level), 1, level.tools.cells))
    room = level.free_bits.bit_count()
    return [
        kind._replace(most=min(kind.most, len(kind.spots), room))
        for kind in kinds
        if kind.most and kind.spots
    ]


def gathered(level: Level, pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    """The pieces with all their free cells in one picture."""
    pieces = list(pieces)
    cells = level.united(piece for piece in pieces if piece.stamp is None)
    return (*(piece for piece in pieces if piece.stamp is not None), *([Piece.of(cells)] if cells else []))
