"""What is inherited, and how it is mixed and changed. All of it works on a whole litter at once."""

import hashlib
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from game.life.pattern import Grid

Numbers = NDArray[np.int64]
Tallies = NDArray[np.int16]

FIELD = 256
"""The side of the walled field on which blocks are placed."""
_PATCH = 10
"""A father's patch reaches less far than this from its middle."""
_PATCHES = 16
"""He gives the most promising of so many."""


class Genomes(NamedTuple):
    """Some seeds of one size, each with the blocks that stand round it, if its aim has any."""

    seeds: Grid
    """Indexed `[genome, y, x]`."""
    blocks: Numbers
    """Indexed `[genome, block]`: the x and y of each one's corner."""


def dice(seed: int, *purpose: object) -> RandomState:
    """Numbers that depend on these words alone. Of numpy's generators, only this one will never change."""
    return RandomState(np.frombuffer(hashlib.sha256(repr((seed, *purpose)).encode()).digest(), "<u4"))


def random_genomes(
    chance: RandomState, count: int, size: tuple[int, int], densities: tuple[float, float], blocks: int
) -> Genomes:
    density = chance.uniform(*densities, (count, 1, 1))
    seeds = chance.random_sample((count, size[1], size[0])) < density
    return Genomes(seeds.view(np.uint8), _places(chance, count, blocks))


def crossed(
    chance: RandomState, mothers: Genomes, fathers: Genomes, hers: Tallies, his: Tallies, worth: Tallies
) -> Genomes:
    """Each mother with a patch of the father's seed, perhaps turned; or with one of his blocks.

    Life is local, so a patch that did well for him is likely to do the same for her. `hers` and `his` count
    the cells that each place of a seed ended with, and `worth` is what a cell there adds to a score.
    """
    count, height, width = mothers.seeds.shape
    if blocks := mothers.blocks.shape[1]:
        given = np.arange(blocks)[:, None] == chance.randint(blocks, size=(count, 1, 1))
        return Genomes(mothers.seeds, np.where(given, fathers.blocks, mothers.blocks))
    seeds, his = _turned(chance, np.stack((fathers.seeds, his)))
    rows, columns = _spans(chance, count, height), _spans(chance, count, width)
    gains = (rows @ ((his - hers) * worth) * columns).sum(2)
    best = np.arange(count), gains.argmax(1)
    patch = rows[best][:, :, None] * columns[best][:, None]
    return Genomes(np.where(patch, seeds, mothers.seeds).astype(np.uint8), mothers.blocks)


def _turned(chance: RandomState, grids: Tallies) -> Tallies:
    """Grids indexed `[kind, genome, y, x]`; about half of the genomes have theirs flipped or turned."""
    _kinds, count, height, width = grids.shape
    posed = chance.random_sample((count, 1, 1)) < 0.6
    flip_x, flip_y, transposed = posed & (chance.random_sample((3, count, 1, 1)) < 0.5)
    grids = np.where(flip_x, grids[..., ::-1], grids)
    grids = np.where(flip_y, grids[..., ::-1, :], grids)
    return np.where(transposed, grids.swapaxes(2, 3), grids) if width == height else grids


def _spans(chance: RandomState, count: int, side: int) -> NDArray[np.float32]:
    """For each genome and each of its patches, ones along the stretch of a side that the patch covers."""
    middle, reach = (chance.randint(*ends, (count, _PATCHES, 1)) for ends in ((0, side), (1, _PATCH)))
    spans: NDArray[np.float32] = (abs(np.arange(side) - middle) <= reach).astype(np.float32)
    return spans


def mutated(chance: RandomState, genomes: Genomes, changes: Numbers, sites: Numbers) -> Genomes:
    """Each genome with so many cells flipped round its site, an x and a y; or with blocks moved."""
    seeds, blocks = genomes.seeds.copy(), genomes.blocks.copy()
    count, height, width = seeds.shape
    each, most = np.arange(count), int(changes.max())
    if blocks.size:
        # A flipped cell changes a long life from its start, but a block only from when it is first touched.
        reseeded = chance.random_sample(count) < 0.1
        for change in range(most):
            moving = each[~reseeded & (2 * change < changes)]
            moved = chance.randint(blocks.shape[1], size=len(moving))
            blocks[moving, moved] = _places(chance, len(moving), 1)[:, 0]
        changes = changes * reseeded
    for change in range(most):
        reach = 1 + change // 3
        xs, ys = (sites + chance.randint(-reach, reach + 1, (count, 2))).T
        seeds[each, ys.clip(0, height - 1), xs.clip(0, width - 1)] ^= change < changes
    return Genomes(seeds, blocks)


def cratered(chance: RandomState, genomes: Genomes, fresh: Genomes) -> Genomes:
    """All the genomes with one and the same part taken from fresh ones: a disc, or half of the blocks."""
    _count, height, width = genomes.seeds.shape
    if blocks := genomes.blocks.shape[1]:
        struck = chance.permutation(blocks)[:, None] < blocks // 2
        return Genomes(genomes.seeds, np.where(struck, fresh.blocks, genomes.blocks))
    x, y = (chance.randint(side // 6, side - side // 6) for side in (width, height))
    disc = (np.arange(width) - x) ** 2 + (np.arange(height)[:, None] - y) ** 2 <= width * height // 10
    return Genomes(np.where(disc, fresh.seeds, genomes.seeds), genomes.blocks)


def _places(chance: RandomState, count: int, blocks: int) -> Numbers:
    return chance.randint(FIELD - 1, size=(count, blocks, 2), dtype=np.int64)
