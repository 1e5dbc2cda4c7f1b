"""The store of a running board's tiles, and the kernels that add to it and edit it.

Tiles are only ever added. When the pool is full, the board moves those with cells to a new one.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.jit import inlined, kernel
from game.life.pattern import MAX_COORDINATE, Grid
from game.life.tiles.gates import planes_of
from game.life.tiles.seams import seams_of, wraps_whole_tiles
from game.life.world import World

Words = NDArray[np.int64]
Ints = NDArray[np.int32]
Numbers = NDArray[np.uint32]
"""Tiles, by their places in the pool."""

NOWHERE, FIRST = 0, 1
"""Tile 0 is always empty, and stands for all that are missing."""
_FRONTIER = MAX_COORDINATE // 64 - 1

_TILE = np.dtype(
    [
        ("changed_rows", "i8"),  # By its last step, and by any edits since.
        ("changed_columns", "i8"),
        ("near", "u4", 9),  # The 3x3 tiles round it, in reading order.
        ("first_bridge", "u4"),
        ("last_bridge", "u4"),
        ("missing", "u2"),  # A bit for each of the 3x3 that is on the board but not in the pool.
        ("outline", "u1"),  # Its row of `Pool.outlines`.
    ],
    align=True,
)
_HEAD = np.dtype(
    [
        *((name, "i8") for name in ("count", "now", "width", "height", "reach")),
        ("busy", "i8"),  # How many tiles the last generation recomputed.
        ("code", "i8", 2),  # For each buffer, the address of the code that steps a tile from it.
        ("blind_code", "i8", 2),  # The same, for all its rows and without noting what changes.
        ("wraps", "u1", 2),  # Whether the tiles at opposite ends are plain neighbours, along x and along y.
        ("edited", "?"),
        ("crowded", "?"),  # A tile was wanted and there was no room: the cells are right, but cannot run.
        ("far", "?"),  # A tile lies near the end of the coordinates.
    ],
    align=True,
)


class Pool(NamedTuple):
    """The arrays that hold a running board."""

    head: NDArray[Any]
    words: Words
    """Indexed by buffer, tile, plane and row. One buffer is this generation, the other the last."""
    places: Ints
    """Each tile's x and y, in tiles."""
    tiles: NDArray[Any]
    slots: Numbers
    """A hash table from place to tile."""
    due: Words
    """For each buffer and tile, a bit for each row to recompute from it."""
    stirred: NDArray[np.bool_]
    """For each buffer and tile, whether it may be due: quicker to search than `due`."""
    listed: Numbers
    """The tiles that are being stepped."""
    outlines: Words
    """The cells that are on the board: of a whole tile, one cut at the right, at the bottom, and at both."""
    spans: Words
    bridges: Words
    patches: Words
    """These three are the world's `Seams`."""


def tile_bytes(world: World) -> int:
    """What one tile costs."""
    return 2 * 512 * len(planes_of(world.rule).weights) + _TILE.itemsize + 46


def new_pool(world: World, capacity: int) -> Pool:
    size = FIRST + capacity
    head = np.zeros(1, _HEAD)
    head[["count", "width", "height", "reach"]] = FIRST, world.width, world.height, world.rule.reach
    head["wraps"] = wraps_whole_tiles(world)
    outlines = aligned_zeros(4, 64)
    outlines[:] = -1
    outlines[1::2] = ~(-1 << world.width % 64) or -1
    outlines[2:, world.height % 64 or 64 :] = 0
    return Pool(
        head,
        aligned_zeros(2, size, len(planes_of(world.rule).weights), 64),
        np.zeros((size, 2), np.int32),
        np.zeros(size, _TILE),
        np.zeros(2 << size.bit_length(), np.uint32),
        np.zeros((2, size), np.int64),
        np.zeros((2, 64 * (size // 64 + 1)), np.bool_),
        np.zeros(size, np.uint32),
        outlines,
        *seams_of(world),
    )


def aligned_zeros(*shape: int) -> Words:
    """Words that start on a cache line, so that no vector straddles two."""
    size = math.prod(shape)
    words = np.zeros(size + 8, np.int64)
    skip = -words.ctypes.data % 64 // 8
    return words[skip : skip + size].reshape(shape)


@inlined
def slot_of(slots: Numbers, places: Ints, x: int, y: int) -> int:
    """Where in the hash table the tile at this place is, or would go."""
    slot = (x * 0x2545F4914F6CDD1D + y * 0x5851F42D4C957F2D) >> 32
    while True:
        slot &= len(slots) - 1
        tile = slots[slot]
        if tile == NOWHERE or (places[tile, 0] == x and places[tile, 1] == y):
            return slot
        slot += 1


@inlined
def _wrapped(at: int, side: int, wraps: bool) -> int:
    """A tile's x or y, from one that may be a step beyond the board."""
    return (at + (side >> 6)) % (side >> 6) if wraps else at


@kernel
def add_tile(pool: Pool, x: int, y: int) -> int:
    """The tile at a place on the board, added if it is missing; `NOWHERE` if there is no room."""
    head, slots, places, tiles = pool.head[0], pool.slots, pool.places, pool.tiles
    width, height, wraps_x, wraps_y = head.width, head.height, head.wraps[0], head.wraps[1]
    x, y = _wrapped(x, width, wraps_x), _wrapped(y, height, wraps_y)
    slot = slot_of(slots, places, x, y)
    if slots[slot] != NOWHERE:
        return int(slots[slot])
    index: int = head.count
    if index == len(tiles):
        head.crowded = True
        return NOWHERE
    head.count += 1
    head.far |= not (-_FRONTIER < x < _FRONTIER and -_FRONTIER < y < _FRONTIER)
    slots[slot], places[index, 0], places[index, 1] = index, x, y
    tile = tiles[index]
    tile.outline = (0 < width < 64 * x + 64) + 2 * (0 < height < 64 * y + 64)
    row, column = y if height else 0, x if width else 0
    tile.first_bridge, tile.last_bridge = pool.spans[row, column, 0], pool.spans[row, column, 1]
    for way in range(9):
        near_x, near_y = (
            _wrapped(x + way % 3 - 1, width, wraps_x),
            _wrapped(y + way // 3 - 1, height, wraps_y),
        )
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
        pool.tiles[index].changed_rows |= 1 << row
        pool.tiles[index].changed_columns |= bit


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
        pool.tiles[index].changed_rows |= rows
        pool.tiles[index].changed_columns |= columns
