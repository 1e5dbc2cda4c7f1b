"""Small grids stepped with numpy alone: for stamps, thumbnails and all that cannot wait for numba."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.life.pattern import Coords, Grid, Pattern
from game.life.rule import Neighbourhood, Rule
from game.life.world import World


def neighbour_masks(alive: NDArray[np.bool_], rule: Rule, parity: int = 0) -> NDArray[np.uint16]:
    """For each cell at least `rule.reach` from the rim, a bit for each live neighbour.

    `parity` is x + y of the top-left cell, which tells which way triangles point.
    """
    reach = rule.reach
    h, w = alive.shape[0] - 2 * reach, alive.shape[1] - 2 * reach
    bits = alive.astype(np.uint16)

    def gather(y_sign: int) -> NDArray[np.uint16]:
        masks = np.zeros((h, w), np.uint16)
        for bit, (dx, dy) in enumerate(rule.neighbourhood.offsets):
            x, y = reach + dx, reach + dy * y_sign
            masks |= bits[y : y + h, x : x + w] << bit
        return masks

    if rule.neighbourhood is not Neighbourhood.TRIANGULAR:
        return gather(1)
    return np.where(np.add.outer(np.arange(h), np.arange(w) + parity % 2) % 2, gather(-1), gather(1))


def neighbour_counts(padded: Grid, rule: Rule, parity: int = 0) -> Grid:
    """How many live neighbours each cell inside the rim has."""
    return np.bitwise_count(neighbour_masks(_alive(padded, rule), rule, parity))


def step_inside(padded: Grid, rule: Rule, parity: int = 0) -> Grid:
    """The next generation of the cells at least `rule.reach` from the rim."""
    cells = padded[rule.reach : -rule.reach, rule.reach : -rule.reach]
    masks = neighbour_masks(_alive(padded, rule), rule, parity)
    lives: Grid = rule.table[_alive(cells, rule).view(np.uint8), masks]
    if rule.immigration:
        second_colour = np.bitwise_count(neighbour_masks(padded == 2, rule)) >= 2
        return (lives * np.where(cells, cells, 1 + second_colour)).astype(np.uint8)
    if rule.states == 2:
        return lives
    older = (cells.astype(np.uint16) + 1) % rule.states
    return np.where((cells <= 1) & (lives == 1), 1, np.where(cells, older, 0)).astype(np.uint8)


def step_grid(grid: Grid, world: World) -> Grid:
    """The next generation of a whole finite board."""
    padded = np.append(grid, np.uint8(0))[ghost_index(world)]
    return step_inside(padded, world.rule)


@lru_cache(maxsize=8)
def ghost_index(world: World) -> Coords:
    """For the board and a border of `rule.reach` round it, each cell's flat index; -1 beyond a wall."""
    reach = world.rule.reach
    ys, xs = np.mgrid[-reach : world.height + reach, -reach : world.width + reach]
    xs, ys, inside = world.wrap(xs, ys)
    return np.where(inside, ys * world.width + xs, -1)


def evolved(pattern: Pattern, rule: Rule, generations: int = 1) -> Pattern:
    """A compact pattern after some generations alone on the plane."""
    for _generation in range(generations):
        if not pattern:
            break
        rect = pattern.box.grown(2 * rule.reach)
        inside = step_inside(pattern.grid(rect), rule, rect.x + rect.y)
        pattern = Pattern.from_grid(inside, rect.x + rule.reach, rect.y + rule.reach)
    return pattern


def _alive(grid: Grid, rule: Rule) -> NDArray[np.bool_]:
    return np.not_equal(grid, 0) if rule.immigration else np.equal(grid, 1)
