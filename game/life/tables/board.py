"""The board that runs a tree or a table of transitions."""

from __future__ import annotations

from typing import Protocol, cast

import numpy as np

from game.life.board import MEMORY_LIMIT, OutOfRoom
from game.life.tables import stepping
from game.life.tables.byte_board import ByteBoard
from game.life.tables.pool import COUNT, SIDE, WIDE
from game.life.tables.seams import sides
from game.life.tables.stepping import Lookup
from game.life.tables.table import TransitionTable
from game.life.tables.tree import Tree
from game.life.world import World

_LONGEST_RUN = 1 << 62
_MOST_ANSWERS = 1 << 22
"""Enough for 5 states with eight neighbours, or 21 with four."""


class HasTransitions(Protocol):
    """A rule that `TableBoard` can run. Under it, empty space stays empty."""

    @property
    def transitions(self) -> Tree | TransitionTable: ...


class TableBoard(ByteBoard):
    """A `Board` whose work is in proportion to the cells that change."""

    def __init__(self, world: World, memory_limit: int = MEMORY_LIMIT) -> None:
        super().__init__(world, memory_limit)
        self._lookup = _lookup_of(cast(HasTransitions, world.rule).transitions)
        self._sides = np.array(sides(world.rect), np.int64)

    def _run(self, generations: int) -> int:
        most, wanted = min(generations, _LONGEST_RUN), 0
        while True:
            done, trouble = stepping.run(self._pool, self._seams, self._sides, self._lookup, most)
            if done:
                return done
            if trouble == stepping.FAR:
                raise OutOfRoom.too_far()
            # Tidying may be enough. If it was not, the generation needs more than all the spare tiles.
            self._make_room(wanted)
            wanted = len(self._pool.places) - int(self._pool.head[COUNT]) + 1


def _lookup_of(transitions: Tree | TransitionTable) -> Lookup:
    nodes, fits, results = np.zeros(0, np.uint32), np.zeros((0, 0, 0), np.uint64), np.zeros(0, np.uint8)
    if isinstance(transitions, Tree):
        nodes = transitions.flattened
    else:
        fits, results = transitions.fits, transitions.results
    neighbourhoods = transitions.states ** len(transitions.offsets)
    is_few = neighbourhoods <= _MOST_ANSWERS
    return Lookup(
        np.array([WIDE * (dy + 1) + dx + 1 for dx, dy in transitions.offsets], np.uint32),
        nodes,
        fits,
        results,
        # Zeros say that a dead cell among dead neighbours stays so, which is true.
        np.zeros((0 if len(nodes) or is_few else 1 << stepping.MEMO_BITS, 2), np.uint64),
        transitions.states,
        np.zeros(neighbourhoods if is_few else 0, np.uint8),
        np.zeros((WIDE, WIDE), np.uint8),
        np.zeros(SIDE * SIDE, np.uint32),
        np.zeros(SIDE * SIDE, np.uint64),
        np.zeros(SIDE, np.uint32),
    )
