"""The kernels that run generations.

Each generation overwrites the one before last. Rows whose surroundings are as they were two
generations ago would come out as what is already there, so they are skipped: empty space, still
lifes and blinkers cost nothing. A row that does change makes the rows round it due.
"""

import numpy as np

from game.life.jit import inlined, kernel
from game.life.tiles.gates import planes_of
from game.life.tiles.pool import FIRST, NOWHERE, Numbers, Pool, Words, add_tile, aligned_zeros, slot_of
from game.life.tiles.simd import copy_eight, flags_at, lowest_bit, shifted_down
from game.life.tiles.tile_code import step_tile
from game.life.world import World

_IN_ORDER = np.arange(9, dtype=np.uint32)
_PATIENCE = 1 << 17
"""Tiles to step, in some milliseconds, before the board considers a sweep again."""
_UNSIGNED = 0xFFFFFFFF
"""Masking an index with this spares numba's test for a negative one."""


def new_scratch(world: World) -> Words:
    """Room for one thread to copy a tile and the eight round it."""
    return aligned_zeros(9, len(planes_of(world.rule).weights), 64)


@kernel
def run(pool: Pool, scratch: Words, generations: int) -> int:
    """Advance, and say how far: less than asked if the pool is crowded or far out, or after a while."""
    head, idle, patience = pool.head[0], 0, _PATIENCE
    if head.edited:
        _wake_edited(pool)
        patience = 0
    for done in range(generations):
        if head.crowded or (done and (head.far or patience <= 0)):
            return done
        if idle == 2:
            head.now ^= (generations - done) & 1
            break
        now = head.now & 1
        busy = _step_tiles(pool, scratch, pool.listed[: _list_stirred(pool, now)], now, False)
        head.now, head.busy, idle, patience = 1 - now, busy, 0 if busy else idle + 1, patience - busy
    return generations


@kernel
def run_tasks(pool: Pool, scratch: Words, order: Numbers, tasks: Words, blind: int) -> int:
    """Do a thread's share of a sweep whose first so many generations are blind. Gives the tiles stepped.

    Every tile that it can reach must be in the pool already, since other threads are reading it.
    """
    busy = 0
    for task in range(len(tasks)):
        generation, tiles = tasks[task, 0], order[tasks[task, 1] : tasks[task, 2]]
        now = (pool.head[0].now + generation) & 1
        busy += _step_tiles(pool, scratch, tiles, now, generation < blind)
    return busy


@inlined
def _step_tiles(pool: Pool, scratch: Words, numbers: Numbers, now: int, is_blind: bool) -> int:
    """Step tiles from one buffer to the other, and wake what sees a change. Gives how many were due."""
    head, busy = pool.head[0], 0
    code = head.blind_code[now] if is_blind else head.code[now]
    source, targets, due = pool.words[now], pool.words[1 - now], pool.due[now]
    for index in numbers:
        tile = pool.tiles[index]
        rows = columns = 0
        if is_blind or due[index]:
            busy += 1
            target, outline = targets[index], pool.outlines[tile.outline]
            if tile.first_bridge == tile.last_bridge:
                rows, columns = step_tile(code, source, tile.near, target, outline, due[index])
            else:
                _copy_with_ghosts(pool, scratch, index, now)
                rows, columns = step_tile(code, scratch, _IN_ORDER, target, outline, due[index])
        tile.changed_rows, tile.changed_columns = rows, columns
    if not is_blind:
        # Waking in a loop of its own lets the processor start on a tile before the last is finished.
        for index in numbers:
            due[index] = 0
            _wake_around(pool, index, 1 - now)
    return busy


@inlined
def _list_stirred(pool: Pool, now: int) -> int:
    count = 0
    pool.stirred[now, NOWHERE] = False
    for group in range(0, pool.head[0].count, 64):
        waiting = flags_at(pool.stirred, now * pool.stirred.shape[1] + group)
        while waiting:
            index = (group + lowest_bit(waiting)) & _UNSIGNED
            pool.stirred[now, index] = False
            pool.listed[count & _UNSIGNED] = index
            count += 1
            waiting &= waiting - 1
    return count


@inlined
def _wake_edited(pool: Pool) -> None:
    head = pool.head[0]
    head.edited = False
    for index in range(FIRST, head.count):
        tile = pool.tiles[index]
        if tile.changed_rows:
            # The same type of index as in a step, so that waking is compiled only once.
            _wake_around(pool, np.uint32(index), head.now)  # type: ignore[arg-type]
            # Edited rows do not follow from the generation before, so they cannot stand in for a later one.
            _wake(pool, index, 1 - head.now, tile.changed_rows)


@inlined
def _wake(pool: Pool, index: int, buffer: int, rows: int) -> None:
    pool.due[buffer & 1, index & _UNSIGNED] |= rows
    pool.stirred[buffer & 1, index & _UNSIGNED] |= rows != 0


@inlined
def _wake_around(pool: Pool, index: int, buffer: int) -> None:
    """Make due whatever can see what has changed in a tile, adding the tiles that are missing."""
    tile, places, reach = pool.tiles[index], pool.places, pool.head[0].reach
    rows, columns = tile.changed_rows, tile.changed_columns
    beside = rows | rows << 1 | shifted_down(rows, 1)
    _wake(pool, index, buffer, beside)
    across = (columns << (64 - reach) != 0) | 2 | (shifted_down(columns, 64 - reach) != 0) << 2
    ways = across * ((rows & 1) | 8 | (rows < 0) << 6) & ~16  # A bit for each of the 3x3 that sees it.
    while ways:
        way = lowest_bit(ways) & 15
        if tile.missing >> way & 1:
            add_tile(pool, places[index, 0] + way % 3 - 1, places[index, 1] + way // 3 - 1)
        _wake(pool, tile.near[way], buffer, -1 << 63 if way < 3 else beside if way < 6 else 1)
        ways &= ways - 1
    if tile.first_bridge != tile.last_bridge and rows:
        for bridge in range(tile.first_bridge, tile.last_bridge):
            x, y = places[index, 0] + pool.bridges[bridge, 0], places[index, 1] + pool.bridges[bridge, 1]
            far = pool.slots[slot_of(pool.slots, places, x, y)]
            _wake(pool, far if far != NOWHERE else add_tile(pool, x, y), buffer, -1)


@inlined
def _copy_with_ghosts(pool: Pool, scratch: Words, index: int, now: int) -> None:
    """Copy what a tile can see into the scratch tiles, and add the cells from over its seams."""
    tile, words, places, patches = pool.tiles[index], pool.words, pool.places, pool.patches
    planes = words.shape[2]
    for plane in range(planes):
        for way in range(9):
            source = ((now * words.shape[1] + tile.near[way]) * planes + plane) * 64
            for row in range(56 if way < 3 else 0, 64 if way < 6 else 8, 8):
                copy_eight(scratch, (way * planes + plane) * 64 + row, words, source + row)
        for bridge in range(tile.first_bridge, tile.last_bridge):
            x, y = places[index, 0] + pool.bridges[bridge, 0], places[index, 1] + pool.bridges[bridge, 1]
            far = pool.slots[slot_of(pool.slots, places, x, y)]
            for i in range(pool.bridges[bridge, 2], pool.bridges[bridge, 3]):
                word, turn = words[now, far, plane, patches[i, 2] & 63], patches[i, 3]
                turned = word << turn | shifted_down(word, -turn & 63)
                scratch[patches[i, 0] & 15, plane, patches[i, 1] & 63] |= turned & patches[i, 4]
