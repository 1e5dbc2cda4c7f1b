"""The tiles of a running board, 32 by 32 bytes each, and the kernels that find and edit them.

Tile 0 is always empty, and stands for every tile that does not exist. A cell that has changed since
its neighbours were last computed has its bit set in `changed`, and its tile is listed in `stirred`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.jit import inlined, kernel
from game.life.pattern import Grid
from game.life.tables.seams import Seams

Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Bits = NDArray[np.uint32]

SHIFT, SIDE, LAST = 5, 32, 31
WIDE = SIDE + 2
"""The side of a window: a tile with a rim of one cell."""
TILE_BYTES = SIDE * (SIDE + WIDE) + 2 * 4 * SIDE + 96
COUNT, STIRRED, AWAKE = range(3)
"""The entries of `head`: how many tiles there are, and how many are in each list."""
STALE = -1


class BytePool(NamedTuple):
    """Arrays by tile, but for `head` and `by_place`."""

    head: Longs
    by_place: Ints
    """A hash table from places to tiles."""
    places: Ints
    cells: Grid
    links: Ints
    """The nine tiles round each, in reading order."""
    changed: Bits
    stirred: Ints
    due: Bits
    """The cells to compute in this generation. Their tiles are listed in `awake`."""
    awake: Ints
    listed: Grid
    """Whether a tile is in each list, by `STIRRED` and `AWAKE`."""
    fresh: Grid
    """For each entry of `awake`, the next states of its due cells, in rows as long as a window's."""
    slots: Ints
    """Where the snapshots' archive has a copy of each tile, or `STALE`."""


def new_pool(capacity: int) -> BytePool:
    return BytePool(
        np.array([1, 0, 0], np.int64),
        np.zeros(2 << capacity.bit_length(), np.int32),
        np.zeros((capacity, 2), np.int32),
        np.zeros((capacity, SIDE, SIDE), np.uint8),
        np.zeros((capacity, 9), np.int32),
        np.zeros((capacity, SIDE), np.uint32),
        np.zeros(capacity, np.int32),
        np.zeros((capacity, SIDE), np.uint32),
        np.zeros(capacity, np.int32),
        np.zeros((capacity, 3), np.uint8),
        np.empty((capacity, SIDE * WIDE), np.uint8),
        np.full(capacity, STALE, np.int32),
    )


@inlined
def widened(number: int) -> int:
    """As an int64: numba compiles a kernel afresh for each type of integer."""
    return np.int64(number)  # type: ignore[return-value]


@inlined
def _entry(index: Ints, places: Ints, x: int, y: int) -> int:
    """Where the index has this place, or would have it."""
    at = (x * 0x2545F4914F6CDD1D + y * 0x5851F42D4C957F2D) >> 36 & len(index) - 1
    while index[at] and (places[index[at], 0] != x or places[index[at], 1] != y):
        at = at + 1 & len(index) - 1
    return at


@inlined
def found(pool: BytePool, x: int, y: int) -> int:
    """The tile at a place counted in tiles, or 0."""
    tile: int = pool.by_place[_entry(pool.by_place, pool.places, x, y)]
    return tile


@kernel
def made(pool: BytePool, x: int, y: int) -> int:
    """The tile at a place, added if need be; 0 if the pool is full."""
    at = _entry(pool.by_place, pool.places, x, y)
    tile: int = pool.by_place[at]
    if tile or pool.head[COUNT] == len(pool.places):
        return tile
    tile = int(pool.head[COUNT])
    pool.head[COUNT] += 1
    pool.by_place[at], pool.places[tile, 0], pool.places[tile, 1] = tile, x, y
    for way in range(9):
        other = found(pool, x + way % 3 - 1, y + way // 3 - 1)
        if other:
            pool.links[tile, way], pool.links[other, 8 - way] = other, tile
    return tile


@inlined
def stir(pool: BytePool, tile: int) -> None:
    pool.slots[tile] = STALE
    if not pool.listed[tile, STIRRED]:
        pool.listed[tile, STIRRED] = 1
        pool.stirred[pool.head[STIRRED]] = tile
        pool.head[STIRRED] += 1


@kernel
def reserve(pool: BytePool, xs: Ints, ys: Ints) -> bool:
    """Add the tiles at these places, in order. False if they do not all fit."""
    i = 0
    while i < len(xs) and made(pool, widened(xs[i]), widened(ys[i])):
        i += 1
    return i == len(xs)


@kernel
def set_cells(pool: BytePool, xs: Ints, ys: Ints, states: Grid) -> None:
    """Give cells their states. Those whose tile does not exist are passed over."""
    for i in range(len(xs)):
        tile = found(pool, xs[i] >> SHIFT, ys[i] >> SHIFT)
        if tile:
            pool.cells[tile, ys[i] & LAST, xs[i] & LAST] = states[i]
            pool.changed[tile, ys[i] & LAST] |= 1 << (xs[i] & LAST)
            stir(pool, tile)


@kernel
def list_places(grid: Grid, x: int, y: int, places: Ints) -> int:
    """List the tiles in which a grid has cells, and count them."""
    (height, width), count = grid.shape, 0
    for tile_y in range(y >> SHIFT, (y + height + LAST) >> SHIFT):
        for tile_x in range(x >> SHIFT, (x + width + LAST) >> SHIFT):
            left, top, states = SIDE * tile_x - x, SIDE * tile_y - y, 0
            for row in range(max(top, 0), min(top + SIDE, height)):
                for state in grid[row, max(left, 0) : left + SIDE]:
                    states |= state
                if states:
                    places[0, count], places[1, count] = tile_x, tile_y
                    count += 1
                    break
    return count


@kernel
def set_grid(pool: BytePool, grid: Grid, x: int, y: int) -> None:
    """Overwrite a rectangle, in the tiles that exist."""
    height, width = grid.shape
    for tile_y in range(y >> SHIFT, (y + height + LAST) >> SHIFT):
        for tile_x in range(x >> SHIFT, (x + width + LAST) >> SHIFT):
            tile = found(pool, tile_x, tile_y)
            if tile:
                left, top = SIDE * tile_x, SIDE * tile_y
                first, count = max(left, x), min(left + SIDE, x + width) - max(left, x)
                for row in range(max(top, y), min(top + SIDE, y + height)):
                    old, new = pool.cells[tile, row - top, first - left :], grid[row - y, first - x :]
                    differences = 0
                    for i in range(count):
                        differences |= int(old[i] != new[i]) << i
                        old[i] = new[i]
                    if differences:
                        pool.changed[tile, row - top] |= differences << first - left
                        stir(pool, tile)


@kernel
def get_ghosts(pool: BytePool, seams: Seams, grid: Grid, x: int, y: int) -> None:
    """Fill the part of a rectangle that lies across seams."""
    tile = tile_x = tile_y = -1 << 40
    for seam in seams:
        for row in range(max(y, seam[1]), min(y + len(grid), seam[3])):
            for column in range(max(x, seam[0]), min(x + grid.shape[1], seam[2])):
                i, j = column - seam[0], row - seam[1]
                far_x, far_y = seam[8] + i * seam[10] + j * seam[12], seam[9] + i * seam[11] + j * seam[13]
                if far_x >> SHIFT != tile_x or far_y >> SHIFT != tile_y:
                    tile_x, tile_y = far_x >> SHIFT, far_y >> SHIFT
                    tile = found(pool, tile_x, tile_y)
                grid[row - y, column - x] = pool.cells[tile, far_y & LAST, far_x & LAST]


@kernel
def forget_changes(pool: BytePool) -> None:
    for i in range(pool.head[STIRRED]):
        pool.listed[pool.stirred[i], STIRRED] = 0
        for row in range(SIDE):
            pool.changed[pool.stirred[i], row] = 0
    pool.head[STIRRED] = 0
