"""Which cells belong together. A grouping gives each cell of a pattern the index of its group's first."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.life.engine import new_board
from game.life.families.larger import RangeRule
from game.life.pattern import Pattern
from game.life.rule import Rule
from game.life.world import World

Indices = NDArray[np.intp]

_STAGES = (1, 8, 16, 32, 48, 64, 128)
"""The generations at which `interactions` takes stock."""
_LONGEST_REACH = 12
_ROOM = 16
"""How far from the pattern its descendants are followed."""


def can_group(rule: Rule) -> bool:
    """Whether objects can be told apart: not if the rule alternates, or reaches further than is in sight."""
    if isinstance(rule, RangeRule) and rule.fills_space:
        return False  # Nothing is alone under it.
    return len(rule.stages) == 1 and rule.reach <= _LONGEST_REACH


def members(cells: Indices, grouping: Indices) -> list[Indices]:
    """Some cells, split by group."""
    order = cells[np.argsort(grouping[cells], kind="stable")]
    return np.split(order, np.flatnonzero(np.diff(grouping[order])) + 1)


def part(pattern: Pattern, cells: Indices) -> Pattern:
    return Pattern(pattern.xs[cells], pattern.ys[cells], pattern.states[cells])


def islands(pattern: Pattern, gap: int) -> Iterator[Pattern]:
    """The parts of a small pattern that lie more than `gap` from each other."""
    xs, ys = pattern.xs, pattern.ys
    pairs = np.nonzero((abs(xs[:, None] - xs) <= gap) & (abs(ys[:, None] - ys) <= gap))
    cells = np.arange(len(pattern))
    return (part(pattern, island) for island in members(cells, _joined(cells, *pairs)))


def clouds(pattern: Pattern, mesh: int) -> Indices:
    """A rough grouping of any number of cells: by squares of this side that touch."""
    xs, ys = (pattern.xs - pattern.box.x) // mesh, (pattern.ys - pattern.box.y) // mesh
    width = int(xs.max()) + 2
    squares, firsts, homes = np.unique(ys * np.int64(width) + xs, return_index=True, return_inverse=True)
    beside = squares[:, None] + [1, width - 1, width, width + 1]
    these, ways = np.nonzero(np.isin(beside, squares))
    grouping = _joined(np.arange(len(squares)), these, np.searchsorted(squares, beside[these, ways]))
    return firsts[grouping[homes]]


def interactions(pattern: Pattern, rule: Rule) -> list[Indices]:
    """Ever coarser groupings, by whose descendants have touched or changed each other's fate."""
    if not rule.tabular:  # Who matters to whom cannot be looked up, so nearness has to do.
        return [clouds(pattern, n * rule.reach) if pattern else np.arange(0) for n in (1, 2)]
    rect = pattern.box.grown(_ROOM)
    frame = rect.grown(2 * rule.reach)
    board = new_board(World(rule), pattern)
    offsets = np.array([*rule.neighbourhood.offsets, (0, 0)])
    steps = np.stack([offsets[:, 0] + sign * frame.w * offsets[:, 1] for sign in (1, -1)])

    def around(places: Indices) -> Indices:
        """The neighbours of places in `frame`, in the order of the rule's table, and then the places."""
        if rule.reach == 1:
            return places[:, None] + steps[0]  # type: ignore[no-any-return]
        ys, xs = np.divmod(places, frame.w)
        return places[:, None] + steps[(xs + ys + frame.x + frame.y) % 2]  # type: ignore[no-any-return]

    # For each place: a first-generation ancestor of its cell, and one of any cell within reach.
    owners, reached = np.full((2, frame.area), -1)
    states = np.zeros((frame.h, frame.w), np.uint8)
    inner = states[rect.slices((frame.x, frame.y))]
    inner[:] = board.read(rect)
    places = np.flatnonzero(states)
    grouping = ancestors = np.arange(len(places))
    groupings, digests = [], []
    for generation in range(1, _STAGES[-1] + 1):
        near, groups = around(places), grouping[ancestors]
        owners[places], reached[near] = groups, groups[:, None]
        contested = around(np.unique(near[reached[near] != groups[:, None]]))
        grouping = _merged(grouping, owners[contested], states.ravel()[contested], rule)
        digests.append(board.digest())
        if generation in _STAGES:
            groupings.append(grouping)
            if digests[-1] in digests[-7:-6]:  # Settled, with period 1, 2 or 3: nothing more will meet.
                break
        board.step()
        inner[:] = board.read(rect)
        owners[places] = -1
        places = np.flatnonzero(states != 0)
        ancestors = reached[places]
        places, ancestors = places[ancestors >= 0], ancestors[ancestors >= 0]
        reached[near] = -1
    return groupings


def _merged(grouping: Indices, owners: Indices, states: NDArray[np.uint8], rule: Rule) -> Indices:
    """Join the groups that meet to some effect. Each row is a neighbourhood, with its centre last."""
    bits = (states[:, :-1] == 1) << np.arange(states.shape[1] - 1)
    while len(owners):
        groups = np.where(owners >= 0, grouping[owners], -1)
        highest = groups.max(axis=1, keepdims=True)
        groups = np.where(owners >= 0, groups, highest)
        mixed = (groups != highest).any(axis=1)
        owners, bits, groups = owners[mixed], bits[mixed], groups[mixed]
        matters = owners[:, -1] >= 0
        if not matters.any():
            # Across a dead cell, groups interact if all together, or any one alone, would bring it to life.
            alone = ((groups[:, :, None] == groups[:, None, :-1]) * bits[:, None]).sum(axis=2)
            matters = rule.table[0, alone].any(axis=1) | (rule.table[0, bits.sum(axis=1)] == 1)
            if not matters.any():
                break
        grouping = _joined(grouping, groups[matters].ravel(), groups[matters, :1].repeat(groups.shape[1]))
    return grouping


def _joined(grouping: Indices, these: Indices, those: Indices) -> Indices:
    """Union-find, for many pairs at once."""
    grouping = grouping.copy()
    while (apart := grouping[these] != grouping[those]).any():
        these, those = grouping[these[apart]], grouping[those[apart]]
        np.minimum.at(grouping, np.maximum(these, those), np.minimum(these, those))
        while not np.array_equal(onward := grouping[grouping], grouping):
            grouping = onward
    return grouping
