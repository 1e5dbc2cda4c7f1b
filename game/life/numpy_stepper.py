"""Small grids stepped with numpy alone: for stamps, thumbnails and all that cannot wait for numba."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.life.pattern import Coords, Grid, Pattern
from game.life.rule import Rule
from game.life.world import World


def neighbour_counts(padded: Grid, rule: Rule, parity: int = 0) -> NDArray[np.integer]:
    """How many live neighbours each cell inside the rim has."""
    return rule.neighbour_counts(padded, parity)


def step_inside(padded: Grid, rule: Rule, parity: int = 0, generation: int = 0) -> Grid:
    """The generation after this one, of the cells at least `rule.reach` from the rim."""
    return rule.stages[generation % len(rule.stages)].step_inside(padded, parity)


def step_grid(grid: Grid, world: World, generation: int = 0) -> Grid:
    """The generation after this one, of a whole finite board."""
    padded = np.append(grid, np.uint8(0))[ghost_index(world)]
    return step_inside(padded, world.rule, generation=generation)


@lru_cache(maxsize=8)
def ghost_index(world: World) -> Coords:
    """For the board and a border of `rule.reach` round it, each cell's flat index; -1 beyond a wall."""
    reach = world.rule.reach
    ys, xs = np.mgrid[-reach : world.height + reach, -reach : world.width + reach]
    xs, ys, inside = world.wrap(xs, ys)
    return np.where(inside, ys * world.width + xs, -1)


def evolved(pattern: Pattern, rule: Rule, generations: int = 1, start: int = 0) -> Pattern:
    """A compact pattern after some generations alone on the plane, from generation `start`."""
    for generation in range(start, start + generations):
        if not pattern:
            break
        rect = pattern.box.grown(2 * rule.reach)
        inside = step_inside(pattern.grid(rect), rule, rect.x + rect.y, generation)
        pattern = Pattern.from_grid(inside, rect.x + rule.reach, rect.y + rule.reach)
    return pattern
