"""A rule's transitions as a decision tree, and ways to grow one from a function."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.life.pattern import Cell, Grid

S = TypeVar("S", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Tree:
    """Each level asks for the state of one cell, and the last gives the next state of the centre."""

    offsets: tuple[Cell, ...]
    """The cell that each level asks for. 0, 0 is among them."""
    nodes: NDArray[np.uint32]
    """By node and state: the next node or, on the last level, a state. The last node is the root."""

    @property
    def states(self) -> int:
        return int(self.nodes.shape[1])

    @cached_property
    def flattened(self) -> NDArray[np.uint32]:
        """`nodes` in one row, each branch giving where its node starts. The root's start is added last."""
        inner = np.zeros(len(self.nodes), np.bool_)
        level = np.array([len(self.nodes) - 1])
        for _offset in self.offsets[1:]:
            inner[level] = True
            level = np.unique(self.nodes[level])
        starts = np.where(inner[:, None], self.nodes * self.states, self.nodes)
        return np.append(starts, self.nodes.size - self.states).astype(np.uint32)

    def next_states(self, seen: Sequence[Grid]) -> Grid:
        """What cells become, given for each of `offsets` the states that they see there."""
        at = np.full(np.shape(seen[0]), len(self.nodes) - 1, np.uint32)
        for states in seen:
            at = self.nodes[at, states]
        return at.astype(np.uint8)


def tree_of_fold(
    states: int,
    offsets: Sequence[Cell],
    start: Callable[[int], S],
    add: Callable[[S, int, int], S],
    finish: Callable[[S], int],
) -> Tree:
    """The tree of a rule that sums up a neighbourhood one cell at a time.

    `start(centre)` gives a summary, `add(summary, i, state)` takes in neighbour `i`, and `finish` gives
    the next state. Equal summaries share their work, so they should keep only what matters.
    """
    numbers: dict[tuple[int, tuple[int, ...]], int] = {}
    known: list[dict[S, int]] = [{} for _level in range(len(offsets) + 1)]

    def node(level: int, summary: S) -> int:
        if (found := known[level].get(summary)) is None:
            if level == len(offsets):
                found = int(finish(summary))
            else:
                branches = tuple([node(level + 1, add(summary, level, state)) for state in range(states)])
                found = numbers.setdefault((level, branches), len(numbers))
            known[level][summary] = found
        return found

    root = [node(0, start(state)) for state in range(states)]
    return Tree(((0, 0), *offsets), np.array([*(branches for _level, branches in numbers), root], np.uint32))


def tree_of_function(
    states: int,
    offsets: Sequence[Cell],
    function: Callable[..., int],
    kinds: Sequence[Callable[[int], Hashable]] | None = None,
) -> Tree:
    """The tree of `function(centre, *neighbours)`.

    `kinds[i](state)` is all that matters about neighbour `i`: only the lowest state of each kind is tried.
    """
    lowest = []
    for kind in kinds or [int] * len(offsets):
        first: dict[Hashable, int] = {}
        lowest.append([first.setdefault(kind(state), state) for state in range(states)])

    def start(centre: int) -> tuple[int, ...]:
        return (centre,)

    return tree_of_fold(
        states, offsets, start, lambda seen, i, state: (*seen, lowest[i][state]), lambda seen: function(*seen)
    )
