"""The kernel that runs generations.

Each generation overwrites the one before last. Rows whose surroundings are as they were two
generations ago would come out as what is already there, so they are skipped: empty space, still
lifes and blinkers cost nothing. A row that does change makes the rows round it due.
"""

from typing import Any

from game.life.tiles.circuit import LOOK, MAJORITY, PARITY, Circuit
from game.life.tiles.jit import inlined, kernel
from game.life.tiles.lanes import (
    LANES,
    Lanes,
    busy_columns,
    busy_rows,
    first_lanes,
    highest_bit,
    load,
    lowest_bit,
    repeated,
    rows_above,
    rows_below,
    shifted_down,
    store,
)
from game.life.tiles.pool import CENTRE, FIRST, NOWHERE, SCRATCH, Pool, Words, slot_of, tile_at

Trio = tuple[int, int, int]
"""Where in the pool's words three tiles start that lie side by side."""
Block = tuple[Trio, Trio, Trio]
"""The same for a tile and the eight round it."""


@kernel
def run(pool: Pool, bridges: Words, patches: Words, circuit: Circuit, wires: Words, generations: int) -> int:
    """Advance, and say how far: less than asked if the pool is crowded, or its tiles are far out."""
    head, queue = pool.head[0], pool.queue
    if head.edited:
        _wake_edited(pool, bridges)
    idle = 0
    for done in range(generations):
        if head.crowded or (head.far and done):
            return done
        if idle == 2:
            head.now ^= (generations - done) & 1
            break
        now = head.now
        idle += 1
        for group in range((head.count + 63) >> 6):
            waiting = queue[now, group]
            queue[now, group] = 0
            while waiting:
                index = 64 * group + lowest_bit(waiting)
                rows, columns = _recompute(pool, bridges, patches, circuit, wires, index, now)
                if rows:
                    _wake_around(pool, bridges, index, 1 - now, rows, columns)
                waiting &= waiting - 1
                idle = 0
        head.now = 1 - now
    return generations


@inlined
def _wake_edited(pool: Pool, bridges: Words) -> None:
    head = pool.head[0]
    head.edited = False
    for index in range(FIRST, head.count):
        tile = pool.tiles[index]
        if tile.edited_rows:
            _wake_around(pool, bridges, index, head.now, tile.edited_rows, tile.edited_columns)
            # Edited rows do not follow from the generation before, so they cannot stand in for a later one.
            _wake(pool.tiles, pool.queue, index, 1 - head.now, tile.edited_rows)
            tile.edited_rows = tile.edited_columns = 0


@inlined
def _wake(tiles: Any, queue: Words, index: int, buffer: int, rows: int) -> None:
    tiles[index].due[buffer] |= rows
    queue[buffer, index >> 6] |= (index != NOWHERE) << (index & 63)


@inlined
def _wake_around(pool: Pool, bridges: Words, index: int, buffer: int, rows: int, columns: int) -> None:
    """Make due whatever can see these rows and columns of a tile."""
    tiles, queue, places = pool.tiles, pool.queue, pool.places
    tile, reach = tiles[index], pool.head[0].reach
    beside = rows | rows << 1 | shifted_down(rows, 1)
    _wake(tiles, queue, index, buffer, beside)
    across = (columns << (64 - reach) != 0) | 2 | (shifted_down(columns, 64 - reach) != 0) << 2
    ways = across * ((rows & 1) | 8 | (rows < 0) << 6) & tile.on_board & ~(1 << CENTRE)
    while ways:
        way = lowest_bit(ways)
        ways &= ways - 1
        other = tile.near[way] + 0
        if other == NOWHERE:
            other = tile_at(pool, places[index, 0] + way % 3 - 1, places[index, 1] + way // 3 - 1)
        _wake(tiles, queue, other, buffer, -1 << 63 if way < 3 else beside if way < 6 else 1)
    for bridge in range(tile.first_bridge, tile.last_bridge):
        other = tile_at(pool, places[index, 0] + bridges[bridge, 0], places[index, 1] + bridges[bridge, 1])
        _wake(tiles, queue, other, buffer, -1)


@inlined
def _recompute(
    pool: Pool, bridges: Words, patches: Words, circuit: Circuit, wires: Words, index: int, now: int
) -> tuple[int, int]:
    """Write a tile's due rows to the other buffer. Gives the rows and the columns that changed."""
    tile, words = pool.tiles[index], pool.words
    top, bottom = lowest_bit(tile.due[now]) & -LANES, highest_bit(tile.due[now]) + 1
    tile.due[now] = 0
    size = 64 * words.shape[2]
    start, target = now * words.shape[1] * size, ((1 - now) * words.shape[1] + index) * size
    if tile.first_bridge != tile.last_bridge:
        _copy_with_ghosts(pool, bridges, patches, index, now)
        near = pool.tiles[SCRATCH].near
    else:
        near = tile.near
    block = (
        (start + near[0] * size, start + near[1] * size, start + near[2] * size),
        (start + near[3] * size, start + near[4] * size, start + near[5] * size),
        (start + near[6] * size, start + near[7] * size, start + near[8] * size),
    )
    if pool.head[0].conway and tile.width == 64 and tile.height == 64:
        return _conway(words, block, target, top, bottom)
    bottom = bottom if bottom < tile.height else tile.height
    _run_gates(words, block, circuit.gates, wires, top, bottom)
    return _take_outputs(words, target, circuit.outputs, wires, top, bottom, tile.width)


@inlined
def _copy_with_ghosts(pool: Pool, bridges: Words, patches: Words, index: int, now: int) -> None:
    """Copy what a tile can see into the scratch tiles, and add the cells from over its seams."""
    tile, words, places = pool.tiles[index], pool.words, pool.places
    planes = words.shape[2]
    for plane in range(planes):
        for way in range(9):
            source = ((now * words.shape[1] + tile.near[way]) * planes + plane) * 64
            copy = ((now * words.shape[1] + SCRATCH + way) * planes + plane) * 64
            for row in range(64 - LANES if way < 3 else 0, 64 if way < 6 else LANES, LANES):
                store(words, copy + row, load(words, source + row))
        for bridge in range(tile.first_bridge, tile.last_bridge):
            x, y = places[index, 0] + bridges[bridge, 0], places[index, 1] + bridges[bridge, 1]
            far = pool.slots[slot_of(pool.slots, places, x, y)]
            for i in range(bridges[bridge, 2], bridges[bridge, 3]):
                word, turn = words[now, far, plane, patches[i, 2] & 63], patches[i, 3]
                turned = word << turn | shifted_down(word, -turn & 63)
                words[now, SCRATCH + (patches[i, 0] & 15), plane, patches[i, 1] & 63] |= (
                    turned & patches[i, 4]
                )


@inlined
def _rows_at(block: Block, row: int) -> Trio:
    """Where a row of the middle tile is, or one just beyond it, with its left and right neighbours."""
    west, middle, east = block[0] if row < 0 else block[1] if row < 64 else block[2]
    return west + (row & 63), middle + (row & 63), east + (row & 63)


@inlined
def _row_sums(words: Words, at: Trio) -> tuple[Lanes, Lanes, Lanes, Lanes, Lanes]:
    """Cells, then as two binary digits each: their two side neighbours added, and all three added."""
    cells = load(words, at[1])
    left, right = cells << 1 | load(words, at[0]) >> 63, cells >> 1 | load(words, at[2]) << 63
    ones, twos = left ^ right, left & right
    return cells, ones, twos, ones ^ cells, twos | (ones & cells)


@inlined
def _conway(words: Words, block: Block, target: int, top: int, bottom: int) -> tuple[int, int]:
    """B3/S23 on a whole tile, with every sum kept in registers."""
    before = _row_sums(words, _rows_at(block, top - LANES))
    here = _row_sums(words, _rows_at(block, top))
    rows, columns = 0, repeated(0)
    for row in range(top, bottom, LANES):
        after = _row_sums(words, _rows_at(block, row + LANES))
        cells, side_ones, side_twos, ones, twos = here
        up_ones, up_twos = rows_above(before[3], ones), rows_above(before[4], twos)
        down_ones, down_twos = rows_below(ones, after[3]), rows_below(twos, after[4])
        odd = up_ones ^ down_ones
        carry = (up_ones & down_ones) | (odd & side_ones)
        # Two or three neighbours means exactly one of the four twos.
        one_two = (up_twos ^ down_twos ^ side_twos ^ carry) & ((up_twos | down_twos) ^ (side_twos | carry))
        lives = one_two & ((odd ^ side_ones) | cells)
        change = lives ^ load(words, target + row)
        store(words, target + row, lives)
        rows |= busy_rows(change) << row
        columns = columns | change
        before, here = here, after
    return rows, busy_columns(columns)


@inlined
def _run_gates(words: Words, block: Block, gates: Words, wires: Words, top: int, bottom: int) -> None:
    for gate in range(len(gates)):
        kind, out, a, b, c = gates[gate, 0], gates[gate, 1], gates[gate, 2], gates[gate, 3], gates[gate, 4]
        if kind == LOOK:
            for row in range(top - LANES, bottom + LANES, LANES):
                west, middle, east = _rows_at(block, row)
                cells = load(words, middle + 64 * a)
                if b < 0:
                    cells = cells << -b | load(words, west + 64 * a) >> (64 + b)
                elif b > 0:
                    cells = cells >> b | load(words, east + 64 * a) << (64 - b)
                store(wires, out + row, cells)
            continue
        for row in range(top, bottom, LANES):
            x, y, z = load(wires, a + row), load(wires, b + row), load(wires, c + row)
            if kind == PARITY:
                store(wires, out + row, x ^ y ^ z)
            elif kind == MAJORITY:
                store(wires, out + row, (x & y) | (z & (x | y)))
            else:
                store(wires, out + row, (x & y) | (~x & z))


@inlined
def _take_outputs(
    words: Words, target: int, outputs: Words, wires: Words, top: int, bottom: int, width: int
) -> tuple[int, int]:
    """Store the circuit's results, less the cells that are off the board."""
    rows, columns, on_board = 0, repeated(0), repeated(shifted_down(-1, 64 - width))
    for plane in range(len(outputs)):
        for row in range(top, bottom, LANES):
            at = target + 64 * plane + row
            old = load(words, at)
            change = (load(wires, outputs[plane] + row) ^ old) & on_board & first_lanes(bottom - row)
            store(words, at, old ^ change)
            rows |= busy_rows(change) << row
            columns = columns | change
    return rows, busy_columns(columns)
