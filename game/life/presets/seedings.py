"""Random starts, for the rules under which an even soup is dull or dies. Each fits any world."""

from collections.abc import Callable

import numpy as np

from game.life.pattern import Pattern, Rect
from game.life.soup import noise, soup
from game.life.world import World

Seeding = Callable[[World, int], Pattern]
"""Makes a start from a seed, the same on every machine."""

_LARGEST_SIDE = 1024
_DRAWS = 1 << 16
"""How many values `noise` has."""


def _middle(world: World, side: int = _LARGEST_SIDE) -> Rect:
    w, h = min(side, world.width or 256), min(side, world.height or 160)
    return Rect(world.width // 2 - w // 2, world.height // 2 - h // 2, w, h)


def even(world: World, seed: int, *, density: float = 0.35, side: int = _LARGEST_SIDE) -> Pattern:
    """A square of soup."""
    rect = _middle(world, side)
    return Pattern.from_grid(soup(rect, density, seed, world.rule), rect.x, rect.y)


def scattered(world: World, seed: int, *, cells: int, side: int, states: range = range(1, 2)) -> Pattern:
    """Exactly so many cells in a square."""
    return _scatter(_middle(world, side), seed, cells, states)


def top_row(world: World, seed: int) -> Pattern:
    """A few cells for a one-dimensional rule, which needs the rows below them empty."""
    rect = _middle(world)
    return _scatter(Rect(rect.x, 0, rect.w, 1), seed, 3)


def _scatter(rect: Rect, seed: int, cells: int, states: range = range(1, 2)) -> Pattern:
    draws = noise(rect, seed).ravel()
    places = np.argsort(draws, kind="stable")[:cells]
    ys, xs = np.divmod(places, rect.w)
    return Pattern(xs + rect.x, ys + rect.y, states.start + draws[places] % len(states))


def patchy(world: World, seed: int) -> Pattern:
    """Patches of every density, since most rules that see far live at only a few."""
    side = 4 * world.rule.reach
    rect = _middle(world, max(_LARGEST_SIDE, side))
    if not world.finite:
        rect = rect.grown(min(side, _LARGEST_SIDE // 2)).overlap(world.rect) or rect
    densities = noise(Rect(0, 0, rect.w // side + 1, rect.h // side + 1), seed + 1)
    ys, xs = np.ogrid[: rect.h, : rect.w]
    alive = noise(rect, seed) < densities[ys // side, xs // side] * 0.8
    return Pattern.from_grid(alive.view(np.uint8), rect.x, rect.y)


def circuit(world: World, seed: int) -> Pattern:
    """For WireWorld: a tangle of wires along a grid, with a few electrons on their way."""
    head, tail, wire, pitch = 1, 2, 3, 8
    rect = _middle(world)
    draws, grid = noise(rect, seed), np.zeros((rect.h, rect.w), np.uint8)
    for way, (cells, chances) in enumerate(((grid, draws), (grid.T, draws.T))):
        lines = cells[pitch // 2 :: pitch]
        for x in range(pitch // 2, cells.shape[1] - pitch, pitch):
            chance = chances[pitch // 2 :: pitch, x + 1 + way] / _DRAWS
            lines[chance < 0.55, x : x + pitch + 1] = wire
            lines[chance < 0.06, x + 3 : x + 5] = tail, head
    return Pattern.from_grid(grid, rect.x, rect.y)
