"""Glider mode's small game: find the start from which the glider is on a mark after so many generations."""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random

from game.life.pattern import Pattern
from game.life.world import Edges, World
from game.play.glider import BOARD, GliderBoard, flown

_FLIGHTS = ((4,), (8, 12), (16, 20), (6, 10, 14), (9, 11, 13, 15, 17))
"""The generations to choose from in the first rounds: whole periods, then parts of one."""


@dataclass(frozen=True)
class GliderRound:
    """One mark to hit. Exactly one start does it."""

    number: int
    world: World
    generations: int
    mark: Pattern

    @classmethod
    def dealt(cls, number: int, chance: Random) -> GliderRound:
        """Round `number`, from 1. After the first few the board is a torus, and the flight takes laps."""
        if number <= len(_FLIGHTS):
            world, generations = BOARD, chance.choice(_FLIGHTS[number - 1])
            room = BOARD.width - 3 - generations // 4
        else:
            laps = number - len(_FLIGHTS)
            world, generations = replace(BOARD, edges=Edges.TORUS), chance.randrange(20 * laps, 40 * laps)
            room = BOARD.width
        start = GliderBoard(world).glider_at((chance.randrange(room), chance.randrange(room)))
        return cls(number, world, generations, flown(start, world, generations))
