"""What a level's tools can be spent on, as the solver counts it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from game.play.pieces import Piece
from game.puzzles.level import Level
from game.puzzles.solver.placements import Placements


class Supply(NamedTuple):
    """One kind of piece: a stamp, or the single free cell."""

    placements: Placements
    price: int
    most: int


def inventory(level: Level) -> list[Supply]:
    """Each kind of piece that fits somewhere, free cells last."""
    stamps = level.tools.stamps.items()
    kinds = [
        Supply(Placements.of_stamp(level, name), level.cost([Piece(name)]), n) for name, n in stamps if n
    ]
    kinds.append(Supply(Placements.of_single_cells(level), 1, level.tools.cells))
    room = level.free_bits.bit_count()
    return [
        kind._replace(most=min(kind.most, len(kind.placements), room))
        for kind in kinds
        if kind.most and kind.placements
    ]


def gathered(level: Level, pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    """The pieces with all their free cells in one picture."""
    pieces = list(pieces)
    cells = level.united(piece for piece in pieces if piece.stamp is None)
    return (*(piece for piece in pieces if piece.stamp is not None), *([Piece.of(cells)] if cells else []))
