"""The store of a running board's tiles, and the kernels that add to it and edit it.

Tiles are only ever added. When the pool is full, the board moves those with cells to a new one.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.pattern import MAX_COORDINATE, Grid
from game.life.rule import LIFE
from game.life.tiles.circuit import planes_of
from game.life.tiles.jit import inlined, kernel
from game.life.tiles.seams import seams_of
from game.life.world import World

Words = NDArray[np.int64]
Ints = NDArray[np.int32]

NOWHERE, SCRATCH, FIRST = 0, 1, 10
"""Tile 0 is always empty, and stands for all that are missing. The next nine are for copying into."""
_FRONTIER = MAX_COORDINATE // 64 - 1

_TILE = np.dtype(
    [
        ("edited_rows", "i8"),
        ("edited_columns", "i8"),
        ("near", "u4", 9),  # The 3x3 tiles round it, in reading order.
        ("first_bridge", "u4"),
        ("last_bridge", "u4"),
        ("missing", "u2"),  # A bit for each of the 3x3 that is on the board but not in the pool.
        ("width", "u1"),
        ("height", "u1"),
    ],
    align=True,
)
_HEAD = np.dtype(
    [
        *((name, "i8") for name in ("count", "now", "width", "height", "reach")),
        ("conway", "?"),
        ("edited", "?"),
        ("crowded", "?"),  # A tile was wanted and there was no room: the cells are right, but cannot run.
        ("far", "?"),  # A tile lies near the end of the coordinates.
    ],
    align=True,
)


class Pool(NamedTuple):
    head: NDArray[Any]
    words: Words
    """Indexed by buffer, tile, plane and row. One buffer is this generation, the other the last."""
    places: Ints
    """Each tile's x and y, in tiles."""
    tiles: NDArray[Any]
    slots: NDArray[np.uint32]
    """A hash table from place to tile."""
    due: Words
    """For each buffer and tile, a bit for each row to recompute from it."""
    stirred: NDArray[np.bool_]
    """For each buffer and group of 64 tiles, whether any may be due."""
    spans: Words


def tile_bytes(world: World) -> int:
    """What one tile costs."""
    return 2 * 512 * len(planes_of(world.rule).weights) + _TILE.itemsize + 24


def new_pool(world: World, capacity: int) -> Pool:
    size = FIRST + capacity
    head = np.array(
        [(FIRST, 0, world.width, world.height, world.rule.reach, world.rule == LIFE, 0, 0, 0)], _HEAD
    )
    tiles = np.zeros(size, _TILE)
    tiles["near"][SCRATCH] = range(SCRATCH, FIRST)
    return Pool(
        head,
        aligned_zeros(2, size, len(planes_of(world.rule).weights), 64),
        np.zeros((size, 2), np.int32),
        tiles,
        np.zeros(2 << size.bit_length(), np.uint32),
        np.zeros((2, 64 * (size // 64 + 1)), np.int64),
        np.zeros((2, size // 64 + 1), np.bool_),
        seams_of(world).spans,
    )


def aligned_zeros(*shape: int) -> Words:
    """Words that start on a cache line, so that no vector straddles two."""
    size = math.prod(shape)
    words = np.zeros(size + 8, np.int64)
    skip = -words.ctypes.data % 64 // 8
    return words[skip : skip + size].reshape(shape)


@inlined
def slot_of(slots: NDArray[np.uint32], places: Ints, x: int, y: int) -> int:
    """Where in the hash table the tile at this place is, or would go."""
    slot = (x * 0x2545F4914F6CDD1D + y * 0x5851F42D4C957F2D) >> 32
    while True:
        slot &= len(slots) - 1
        tile = slots[slot]
        if tile == NOWHERE or (places[tile, 0] == x and places[tile, 1] == y):
            return slot
        slot += 1


@kernel
def add_tile(pool: Pool, x: int, y: int) -> int:
    """Add the missing tile at a place on the board; `NOWHERE` if there is no room."""
    head, slots, places, tiles = pool.head[0], pool.slots, pool.places, pool.tiles
    slot = slot_of(slots, places, x, y)
    index: int = head.count
    if index == len(tiles):
        head.crowded = True
        return NOWHERE
    head.count += 1
    head.far |= not (-_FRONTIER < x < _FRONTIER and -_FRONTIER < y < _FRONTIER)
    slots[slot], places[index, 0], places[index, 1] = index, x, y
    tile, width, height = tiles[index], head.width, head.height
    tile.width = width & 63 if 0 < width < 64 * x + 64 else 64
    tile.height = height & 63 if 0 < height < 64 * y + 64 else 64
    row, column = y if height else 0, x if width else 0
    tile.first_bridge, tile.last_bridge = pool.spans[row, column, 0], pool.spans[row, column, 1]
    for way in range(9):
        near_x, near_y = x + way % 3 - 1, y + way // 3 - 1
        if (not width or 0 <= 64 * near_x < width) and (not height or 0 <= 64 * near_y < height):
            other = slots[slot_of(slots, places, near_x, near_y)]
            tile.near[way], tiles[other].near[8 - way] = other, index
            tile.missing |= (other == NOWHERE) << way
            tiles[other].missing &= ~(1 << (8 - way))
    return index


@kernel
def locate(pool: Pool, xs: Ints, ys: Ints, add: bool, found: Ints) -> bool:
    """Find the tile of each cell, adding those missing if asked to. False if there is no room."""
    x, y, tile = MAX_COORDINATE, MAX_COORDINATE, NOWHERE
    for i in range(len(xs)):
        if xs[i] >> 6 != x or ys[i] >> 6 != y:
            x, y = xs[i] >> 6, ys[i] >> 6
            tile = pool.slots[slot_of(pool.slots, pool.places, x, y)]
            if add and tile == NOWHERE:
                tile = add_tile(pool, x, y)
                if tile == NOWHERE:
                    return False
        found[i] = tile
    return True


@kernel
def set_cells(pool: Pool, found: Ints, xs: Ints, ys: Ints, states: Grid, codes: Words) -> None:
    """Give located cells their states."""
    head, words = pool.head[0], pool.words
    head.edited = True
    for i in range(len(xs)):
        index, row, bit = found[i], ys[i] & 63, 1 << (xs[i] & 63)
        for plane in range(words.shape[2]):
            rest = words[head.now, index, plane, row] & ~bit
            words[head.now, index, plane, row] = rest | (bit & -(codes[states[i]] >> plane & 1))
        pool.tiles[index].edited_rows |= 1 << row
        pool.tiles[index].edited_columns |= bit


@kernel
def set_tiles(pool: Pool, found: Ints, source: Words, masks: Words) -> None:
    """Overwrite located tiles, in the rows and the columns that each one's two masks give."""
    head, words = pool.head[0], pool.words
    head.edited = True
    for i in range(len(found)):
        index, rows, columns = found[i], 0, 0
        for plane in range(words.shape[2]):
            for row in range(64):
                old = words[head.now, index, plane, row]
                change = (old ^ source[i, plane, row]) & masks[i, 1] & -(masks[i, 0] >> row & 1)
                words[head.now, index, plane, row] = old ^ change
                rows |= (change != 0) << row
                columns |= change
        pool.tiles[index].edited_rows |= rows
        pool.tiles[index].edited_columns |= columns
