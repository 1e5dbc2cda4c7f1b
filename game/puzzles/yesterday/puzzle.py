"""A Yesterday puzzle as a value, and the level that it is written as.

A square is the number `y * width + x`, and a set of squares is an integer with those bits.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from string import ascii_uppercase
from typing import NamedTuple

from game.life.pattern import Cell, Pattern
from game.life.rule import LIFE
from game.life.world import Edges, World
from game.play.pieces import Piece, framed
from game.puzzles.judging.goals import PatternGoal
from game.puzzles.level import Level, Tools

MAX_SIDE = 20
"""Two boards of this side still fit the smallest window."""


def squares_in(bits: int) -> Iterator[int]:
    """The squares of a set, in reading order."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class Known(NamedTuple):
    """The squares of yesterday held to have been alive, and dead. Any other square is open."""

    alive: int = 0
    dead: int = 0

    @property
    def squares(self) -> int:
        return self.alive | self.dead

    def plus(self, other: Known) -> Known:
        return Known(self.alive | other.alive, self.dead | other.dead)

    def within(self, squares: int) -> Known:
        return Known(self.alive & squares, self.dead & squares)

    def opposite(self) -> Known:
        return Known(self.dead, self.alive)


@dataclass(frozen=True)
class YesterdayPuzzle:
    """Today's live squares on a walled board, and what is given of yesterday."""

    width: int
    height: int
    today: int = 0
    given: Known = Known()  # noqa: RUF009 (a tuple)

    @cached_property
    def board(self) -> int:
        return (1 << self.width * self.height) - 1

    @cached_property
    def blocks(self) -> tuple[int, ...]:
        """For each square, itself and its neighbours."""
        return _blocks(self.width, self.height)

    def open(self, known: Known) -> int:
        return self.board & ~known.squares

    def around(self, squares: int) -> int:
        """The squares and all their neighbours."""
        near = 0
        for square in squares_in(squares):
            near |= self.blocks[square]
        return near

    def cell(self, square: int) -> Cell:
        return square % self.width, square // self.width

    def square(self, cell: Cell) -> int:
        return cell[1] * self.width + cell[0]

    def name(self, square: int) -> str:
        """A square as the player reads it off the board's edges, such as C4."""
        x, y = self.cell(square)
        return f"{ascii_uppercase[x]}{y + 1}"

    def bits(self, cells: Pattern) -> int:
        return sum(1 << self.square(cell) for cell in cells)

    def pattern(self, squares: int) -> Pattern:
        return Pattern.of(map(self.cell, squares_in(squares)))

    def pieces(self, squares: int) -> tuple[Piece, ...]:
        """The squares as one picture of the whole board, or as no piece if there are none."""
        picture = framed(self.pattern(squares), (self.width, self.height))
        return (Piece(cells=picture, at=(0, 0)),) if squares else ()


@cache
def _blocks(width: int, height: int) -> tuple[int, ...]:
    return tuple(
        sum(
            1 << row * width + column
            for row in range(max(0, y - 1), min(height, y + 2))
            for column in range(max(0, x - 1), min(width, x + 2))
        )
        for y in range(height)
        for x in range(width)
    )


def suits(world: World) -> bool:
    """Whether a Yesterday puzzle can be set in this world."""
    walled = world.finite and world.edges is Edges.BOUNDED
    return walled and world.rule == LIFE and max(world.width, world.height) <= MAX_SIDE


def puzzle_of(level: Level) -> YesterdayPuzzle | None:
    """The puzzle in a level of the right form, whether or not it has one answer."""
    goal = level.goals[0] if len(level.goals) == 1 else None
    if not (isinstance(goal, PatternGoal) and goal.anchored and goal.alone and suits(level.world)):
        return None
    if level.horizon != 1 or level.earliest != 1 or not level.build or any(level.tools.stamps.values()):
        return None
    empty = YesterdayPuzzle(level.world.width, level.world.height)
    alive = empty.bits(level.start_cells)
    given = Known(alive, empty.board & ~alive & ~empty.bits(level.zone))
    return replace(empty, today=empty.bits(goal.cells(level)), given=given)


def level_of(puzzle: YesterdayPuzzle, yesterday: int) -> Level:
    """The puzzle as a level. It allows a cell for every open square, so that counting tells nothing."""
    unknown = puzzle.open(puzzle.given)
    return Level(
        World(LIFE, puzzle.width, puzzle.height, Edges.BOUNDED),
        generations=1,
        start=puzzle.pieces(puzzle.given.alive),
        build=puzzle.pieces(unknown),
        tools=Tools(cells=unknown.bit_count()),
        goals=(PatternGoal(puzzle.pieces(puzzle.today)[0], alone=True),),
        # A piece for each cell, so that the guess rate is that of scattering them.
        solution=tuple(Piece.of(puzzle.pattern(1 << square)) for square in squares_in(yesterday & unknown)),
    )
