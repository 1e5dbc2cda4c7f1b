"""The order of a sweep: which tiles to step to which generation, and on which thread.

Tiles are sorted into a ring of bands, so that each sees only its own band and the two beside it. A band can
run a generation as soon as those have caught up with it, so a wave of several generations can pass over the
board while its tiles are in the cache. Each thread takes a stretch of bands, less one more at either end
every generation. When all are done, each fills in one of the wedges that this left between the stretches.

    generation 2    wwww ssssssss wwwwwwww ssssssss wwww
    generation 1    www ssssssssss wwwwww ssssssssss www
    generation 0    ww ssssssssssss wwww ssssssssssss ww
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.life.tiles.pool import FIRST, Ints, Words, tile_bytes
from game.life.tiles.seams import seams_of
from game.life.world import World

_CACHE_BYTES = 1 << 19
"""What a core's own cache is sure to hold."""
_SHALLOWEST_WAVE = 4
_NARROWEST_STRETCH = 8


class Plan(NamedTuple):
    """A sweep. A task is a row of three: a generation, counted from 0, and a range of `Bands.order`."""

    generations: int
    stages: list[list[Words]]
    """For each stage in turn, the tasks of each thread."""


class Bands:
    """A pool's tiles, sorted for sweeping."""

    def __init__(self, world: World, places: Ints) -> None:
        bands = np.unique(_band_of_rows(world, places[:, 1]), return_inverse=True)[1]
        self.order = (FIRST + np.argsort(bands, kind="stable")).astype(np.uint32)
        self._starts = np.append(0, np.bincount(bands).cumsum())
        """Where each band starts in `order`, and where the last ends."""
        self._count = len(self._starts) - 1
        self._cached = _CACHE_BYTES * self._count // (len(places) * tile_bytes(world))
        """How many bands the cache holds."""
        self._plans: dict[tuple[int, int], Plan] = {}

    def plan(self, generations: int, threads: int) -> Plan:
        """A sweep of at most so many generations, on at most so many threads."""
        if (generations, threads) not in self._plans:
            self._plans[generations, threads] = self._planned(generations, threads)
        return self._plans[generations, threads]

    def _planned(self, generations: int, threads: int) -> Plan:
        threads = min(threads, self._count // _NARROWEST_STRETCH)
        if not threads or (threads == 1 and self._cached >= self._count):
            tasks = np.array(
                [(generation, 0, len(self.order)) for generation in range(generations)], np.int64
            )
            return Plan(generations, [[tasks]])
        generations = min(generations, self._count // threads // 2 - 1)
        cuts, inset = self._cuts(threads, 2 * generations + 2), 1 + np.arange(generations)
        stretches = [self._waves(first + inset, last - inset) for first, last in pairwise(cuts)]
        wedges = [self._waves(cut - inset, cut + inset) for cut in cuts[1:]]
        return Plan(generations, [stretches, wedges])

    def _cuts(self, stretches: int, least: int) -> list[int]:
        """The ends of stretches that are about equal in tiles, and have at least so many bands."""
        cuts = [0]
        for stretch in range(1, stretches):
            fair = int(np.searchsorted(self._starts, self._starts[-1] * stretch // stretches))
            cuts.append(min(max(fair, cuts[-1] + least), self._count - least * (stretches - stretch)))
        return [*cuts, self._count]

    def _waves(self, firsts: Words, lasts: Words) -> Words:
        """Tasks that run each generation on its own range of bands, one band behind the generation before."""
        generations, bands = np.mgrid[: len(firsts), firsts.min() : lasts.max()]
        wanted = (firsts[:, None] <= bands) & (bands < lasts[:, None])
        generations, bands = generations[wanted], bands[wanted]
        waves = generations // max(_SHALLOWEST_WAVE, self._cached - 2)
        turns = np.lexsort((generations, bands + generations, waves))
        bands %= self._count
        return np.stack([generations, self._starts[bands], self._starts[bands + 1]], 1, dtype=np.int64)[turns]


def _band_of_rows(world: World, rows: Ints) -> Ints:
    """Rows of tiles are bands, unless a seam joins distant ones. Then the board is folded, top to bottom."""
    spans, bridges, _patches = seams_of(world)
    down = len(spans)
    near = np.repeat(np.arange(down), np.ptp(spans, axis=(1, 2)))
    far = near + bridges[:, 1]
    if np.isin(np.abs(far - near), (0, 1, down - 1)).all():
        return rows
    folded = np.minimum(np.arange(down), np.arange(down)[::-1])
    bands: Ints = folded[rows] // np.abs(folded[near] - folded[far]).max(initial=1)
    return bands
