"""The little that a goal needs to know of the level that it belongs to."""

from typing import Protocol

from game.life.pattern import Pattern
from game.life.world import World
from game.play.pieces import Piece, Shapes
from game.puzzles.judging.bitboard import Bitboard


class Stage(Protocol):
    """Where a goal is judged: a compiled case, or a level, which answers for its case."""

    @property
    def world(self) -> World: ...

    @property
    def shapes(self) -> Shapes: ...

    @property
    def surface(self) -> Bitboard: ...

    @property
    def horizon(self) -> int: ...

    def cells(self, piece: Piece) -> Pattern: ...
