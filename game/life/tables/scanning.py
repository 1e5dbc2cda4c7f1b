"""The kernels that copy tiles into an archive, and read them there."""

from typing import NamedTuple

import numpy as np

from game.life.jit import inlined, kernel
from game.life.pattern import Grid
from game.life.tables.pool import COUNT, SIDE, STALE, BytePool, Ints, Longs

POPULATION, LEFT, TOP, RIGHT, BOTTOM, STATE, HASH = range(7)
"""The facts about a tile. `STATE` is that of one of its cells."""
EMPTY = -2
"""The slot of a tile that holds nothing."""
_FAR = 1 << 40


class Archive(NamedTuple):
    """Copies of tiles, by slot. It is only added to, so snapshots share the tiles that have not changed."""

    cells: Grid
    facts: Longs

    @classmethod
    def of(cls, capacity: int) -> "Archive":
        return cls(np.empty((capacity, SIDE, SIDE), np.uint8), np.empty((capacity, 7), np.int64))


@inlined
def _mixed(word: int) -> int:
    word = (word ^ word >> 32 & 0xFFFFFFFF) * 0x5851F42D4C957F2D
    return word ^ word >> 29 & 0x7FFFFFFFF


@kernel
def file_tiles(pool: BytePool, words: Longs, copies: Longs, archive: Archive, used: int) -> int:
    """Give each stale tile a slot, from `used` on, and return the next that is free.

    `words` and `copies` are the cells of the pool and of the archive, eight to a word.
    """
    for tile in range(1, pool.head[COUNT]):
        if pool.slots[tile] != STALE:
            continue
        rows = digest = 0
        for i in range(words.shape[1]):
            word = words[tile, i]
            copies[used, i] = word
            rows |= int(word != 0) << i // 4
            digest += _mixed(_mixed(word + i * 0x2545F4914F6CDD1D))
        pool.slots[tile] = used if rows else EMPTY
        if rows:
            _take_facts(archive.cells[used], rows, archive.facts[used])
            archive.facts[used, HASH] = digest
            used += 1
    return used


@inlined
def _take_facts(cells: Grid, rows: int, facts: Longs) -> None:
    population = columns = state = 0
    for y in range(SIDE):
        if rows >> y & 1:
            for x in range(SIDE):
                population += cells[y, x] != 0
                columns |= int(cells[y, x] != 0) << x
                state = max(state, cells[y, x])
    facts[POPULATION], facts[STATE] = population, state
    for i in range(SIDE):
        j = SIDE - 1 - i
        facts[RIGHT] = i if columns >> i & 1 else facts[RIGHT]
        facts[LEFT] = j if columns >> j & 1 else facts[LEFT]
        facts[BOTTOM] = i if rows >> i & 1 else facts[BOTTOM]
        facts[TOP] = j if rows >> j & 1 else facts[TOP]


@kernel
def survey(facts: Longs, slots: Ints, places: Ints) -> tuple[int, int, int, int, int, int]:
    """The population, a hash that ignores the tiles' order, and the extreme cells."""
    population, digest, left, top, right, bottom = 0, 0, _FAR, _FAR, -_FAR, -_FAR
    for i in range(len(slots)):
        tile, x, y = facts[slots[i]], SIDE * places[i, 0], SIDE * places[i, 1]
        population += tile[POPULATION]
        digest += _mixed(_mixed(_mixed(x + _FAR) + y) + tile[HASH])
        left, right = min(left, x + tile[LEFT]), max(right, x + tile[RIGHT])
        top, bottom = min(top, y + tile[TOP]), max(bottom, y + tile[BOTTOM])
    return population, digest, left, top, right, bottom


@kernel
def list_cells(cells: Grid, slots: Ints, places: Ints, out: Ints, states: Grid) -> None:
    """Fill `out` with the x and the y of cells in reading order, given tiles in that order."""
    count = first = 0
    while first < len(slots):
        last = first
        while last < len(slots) and places[last, 1] == places[first, 1]:
            last += 1
        for y in range(SIDE):
            for i in range(first, last):
                for x in range(SIDE):
                    state = cells[slots[i], y, x]
                    if state:
                        out[0, count], out[1, count] = SIDE * places[i, 0] + x, SIDE * places[i, 1] + y
                        states[count] = state
                        count += 1
        first = last
