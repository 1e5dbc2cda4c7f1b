"""Busy boards, run many generations at a time: in the cache, on several cores, and with less bookkeeping.

Where nearly every row is due, noting which ones change costs more than it saves. A sweep then steps whole
tiles blindly, and only now and then does its last generation look at what has changed.
"""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from game.life.tiles import stepping
from game.life.tiles.bands import Bands
from game.life.tiles.pool import FIRST, Pool, Words, locate
from game.life.tiles.seams import tiles_of
from game.life.tiles.tile_code import RuleCode
from game.life.world import World

_FEWEST_BUSY = 2048
"""Fewer tiles than this stay in a core's own cache, and are done before another core could join in."""
_LEAST_WORK = 2048
"""In tiles times generations: less is not worth planning."""
_WORK_A_THREAD = 16384
"""The same, for waking a thread."""
_DENSE = 0.6
"""From this share of rows being due, it is quicker to step them all."""
_LONGEST_BLIND = 48
"""Generations after which to look whether the board is still dense."""
_FARTHEST = 60
"""How far anything may travel in a sweep: less than across a tile."""
_MOST_THREADS = 8


def usable_cores() -> int:
    """How many threads to run. Off the main thread, one core is left to that and its window."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(_MOST_THREADS, cores - (threading.current_thread() is not threading.main_thread())))


@cache
def _helpers(_process: int) -> ThreadPoolExecutor:
    """A forked process needs its own, because threads are not inherited."""
    return ThreadPoolExecutor(_MOST_THREADS - 1, "tiles")


class Sweeper:
    """Runs one pool in sweeps, whenever that is the quicker way."""

    def __init__(self, world: World, pool: Pool) -> None:
        self._world, self._pool, self._head = world, pool, pool.head[0]
        self._across, self._down = tiles_of(world)
        self._bands: Bands | None = None
        self._blind_for = 0
        self._wants_every_tile = len(pool.bridges) > 0
        """Cells can cross a narrow tile and a seam within one sweep."""
        self._has_room = world.finite or not self._wants_every_tile

    def sweep(self, generations: int, code: RuleCode) -> int:
        """Advance by one sweep, and say how far: 0 if this is not the time for one."""
        head, pool = self._head, self._pool
        busy, generations = int(head["busy"]), min(generations, _FARTHEST // self._world.rule.reach)
        if busy * generations < _LEAST_WORK or head["edited"] or head["far"] or not self._has_room:
            return 0
        on_board = self._across * self._down
        tiles = on_board if self._wants_every_tile else int(head["count"])
        is_large = busy >= max(_FEWEST_BUSY, tiles // 4)  # A sweep looks at the sleeping ones too.
        if not (is_large or (self._world.finite and busy >= _DENSE * on_board)):
            return 0
        due_eights = int(np.count_nonzero(pool.due[head["now"], : head["count"]].view(np.uint8)))
        is_blind = due_eights >= _DENSE * 8 * tiles and code.has_blind
        threads = max(1, min(usable_cores(), busy * generations // _WORK_A_THREAD)) if is_large else 1
        is_worth_it = threads > 1 or (is_blind and self._world.finite) or (is_large and generations > 2)
        if not is_worth_it or not self._add_tiles_in_reach():
            return 0
        return self._swept(generations, threads, code, is_blind)

    def _swept(self, generations: int, threads: int, code: RuleCode, is_blind: bool) -> int:
        head, pool, count = self._head, self._pool, int(self._head["count"])
        if self._bands is None or len(self._bands.order) != count - FIRST:
            self._bands = Bands(self._world, pool.places[FIRST:count])
        order, (generations, stages) = self._bands.order, self._bands.plan(generations, threads)
        blind = 0
        if is_blind:
            looks = self._blind_for + generations >= _LONGEST_BLIND
            blind, self._blind_for = generations - looks, 0 if looks else self._blind_for + generations
            head["blind_code"] = code.blind
            # The first generation that is not blind, in this sweep or after it, must step every row.
            pool.due[:, :count] = 0
            pool.due[(head["now"] + blind) & 1, FIRST:count] = -1

        def work(tasks: Words) -> int:
            scratch = stepping.new_scratch(self._world)
            return stepping.run_tasks(pool, scratch, order, tasks, blind)

        busy = 0
        for own, *others in stages:
            shared = [(_helpers(os.getpid()).submit(work, tasks), tasks) for tasks in others]
            busy += work(own)
            # If the other cores are taken, a helper may not even have begun.
            busy += sum(work(tasks) if future.cancel() else future.result() for future, tasks in shared)
        head["now"] ^= generations & 1
        head["busy"] = busy // generations
        np.not_equal(pool.due[:, :count], 0, out=pool.stirred[:, :count])
        return generations

    def _add_tiles_in_reach(self) -> bool:
        """Add the tiles that a sweep could need. False if the pool has no room for them."""
        pool, count = self._pool, int(self._head["count"])
        across, down = self._across, self._down
        if self._world.finite and count - FIRST == across * down:
            return True
        self._has_room = self._world.finite and len(pool.tiles) - FIRST >= across * down
        if self._wants_every_tile:
            ys, xs = np.indices((down, across), np.int32).reshape(2, -1)
        else:
            missing = pool.tiles["missing"]
            rim = FIRST + np.flatnonzero(missing[FIRST:count])
            rim = rim[pool.words[:, rim].any(axis=(0, 2, 3))]
            tiles, ways = np.nonzero(missing[rim, None] >> np.arange(9) & 1)
            places = pool.places[rim[tiles]] + np.stack([ways % 3, ways // 3], 1) - 1
            xs, ys = np.unique(places, axis=0).T.astype(np.int32, "C")
            self._has_room |= len(xs) <= len(pool.tiles) - count
        return self._has_room and locate(pool, 64 * xs, 64 * ys, True, np.empty(len(xs), np.int32))
