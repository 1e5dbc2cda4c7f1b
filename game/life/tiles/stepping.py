"""The kernel that runs generations.

Each generation overwrites the one before last. Rows whose surroundings are as they were two
generations ago would come out as what is already there, so they are skipped: empty space, still
lifes and blinkers cost nothing. A row that does change makes the rows round it due.
"""

from game.life.tiles.circuit import FIRST_WIRE, LOOK, MAJORITY, PARITY, REGISTER, Circuit
from game.life.tiles.jit import inlined, kernel
from game.life.tiles.lanes import (
    LANES,
    busy_columns,
    busy_rows,
    first_lanes,
    highest_bit,
    load,
    lowest_bit,
    repeated,
    shifted_down,
    store,
)
from game.life.tiles.pool import FIRST, NOWHERE, SCRATCH, Pool, Words, add_tile, slot_of

Trio = tuple[int, int, int]
"""Where in the pool's words three tiles start that lie side by side."""
Block = tuple[Trio, Trio, Trio]
"""The same for a tile and the eight round it."""

_SIDE_ONES, _SIDE_TWOS, _ONES, _TWOS = (FIRST_WIRE + REGISTER * i for i in range(4))
_UNSIGNED = 0xFFFFFFFF
"""Masking an index with this spares numba's test for a negative one."""


@kernel
def run(pool: Pool, bridges: Words, patches: Words, circuit: Circuit, wires: Words, generations: int) -> int:
    """Advance, and say how far: less than asked if the pool is crowded, or its tiles are far out."""
    head = pool.head[0]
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
        pool.due[now, NOWHERE] = 0
        for group in range((head.count + 63) >> 6):
            waiting = _take_group(pool, now, group)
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
            _wake(pool, index, 1 - head.now, tile.edited_rows)
            tile.edited_rows = tile.edited_columns = 0


@inlined
def _take_group(pool: Pool, buffer: int, group: int) -> int:
    """A bit for each tile of a group that is due."""
    waiting = 0
    if pool.stirred[buffer, group]:
        pool.stirred[buffer, group] = False
        for i in range(0, 64, LANES):
            waiting |= busy_rows(load(pool.due, buffer * pool.due.shape[1] + 64 * group + i)) << i
    return waiting


@inlined
def _wake(pool: Pool, index: int, buffer: int, rows: int) -> None:
    pool.due[buffer & 1, index & _UNSIGNED] |= rows
    pool.stirred[buffer & 1, (index & _UNSIGNED) >> 6] = True


@inlined
def _wake_around(pool: Pool, bridges: Words, index: int, buffer: int, rows: int, columns: int) -> None:
    """Make due whatever can see these rows and columns of a tile."""
    tile, reach, places = pool.tiles[index], pool.head[0].reach, pool.places
    beside = rows | rows << 1 | shifted_down(rows, 1)
    _wake(pool, index, buffer, beside)
    across = (columns << (64 - reach) != 0) | 2 | (shifted_down(columns, 64 - reach) != 0) << 2
    ways = across * ((rows & 1) | 8 | (rows < 0) << 6) & ~16
    if ways:
        wanted = ways & tile.missing
        while wanted:
            way = lowest_bit(wanted)
            add_tile(pool, places[index, 0] + way % 3 - 1, places[index, 1] + way // 3 - 1)
            wanted &= wanted - 1
        for way in range(9):
            seen = -1 << 63 if way < 3 else beside if way < 6 else 1
            if way != 4:
                _wake(pool, tile.near[way] & _UNSIGNED, buffer, seen & -(ways >> way & 1))
    for bridge in range(tile.first_bridge, tile.last_bridge):
        x, y = places[index, 0] + bridges[bridge, 0], places[index, 1] + bridges[bridge, 1]
        far = pool.slots[slot_of(pool.slots, places, x, y)]
        _wake(pool, far if far != NOWHERE else add_tile(pool, x, y), buffer, -1)


@inlined
def _recompute(
    pool: Pool, bridges: Words, patches: Words, circuit: Circuit, wires: Words, index: int, now: int
) -> tuple[int, int]:
    """Write a tile's due rows to the other buffer. Gives the rows and the columns that changed."""
    tile, words = pool.tiles[index], pool.words
    top, bottom = lowest_bit(pool.due[now, index]) & -LANES, highest_bit(pool.due[now, index]) + 1
    pool.due[now, index] = 0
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
        return _conway(words, block, wires, target, top, bottom)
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
def _add_rows(words: Words, at: Trio, wires: Words, row: int) -> None:
    """Add up, in two binary digits, each cell's two side neighbours, and those with the cell."""
    cells = load(words, at[1])
    left, right = cells << 1 | load(words, at[0]) >> 63, cells >> 1 | load(words, at[2]) << 63
    ones, twos = left ^ right, left & right
    store(wires, _SIDE_ONES + row, ones)
    store(wires, _SIDE_TWOS + row, twos)
    store(wires, _ONES + row, ones ^ cells)
    store(wires, _TWOS + row, twos | (ones & cells))


@inlined
def _conway(words: Words, block: Block, wires: Words, target: int, top: int, bottom: int) -> tuple[int, int]:
    """B3/S23 on a whole tile, in two passes where its circuit would take one for each gate."""
    west, middle, east = block[1]
    end = (bottom + LANES - 1) & -LANES
    _add_rows(words, _rows_at(block, top - LANES), wires, top - LANES)
    _add_rows(words, _rows_at(block, end), wires, end)
    for row in range(top, end, LANES):
        _add_rows(words, (west + row, middle + row, east + row), wires, row)
    rows, columns = 0, repeated(0)
    for row in range(top, end, LANES):
        cells = load(words, middle + row)
        side_ones, side_twos = load(wires, _SIDE_ONES + row), load(wires, _SIDE_TWOS + row)
        up_ones, up_twos = load(wires, _ONES + row - 1), load(wires, _TWOS + row - 1)
        down_ones, down_twos = load(wires, _ONES + row + 1), load(wires, _TWOS + row + 1)
        odd = up_ones ^ down_ones
        carry = (up_ones & down_ones) | (odd & side_ones)
        # Two or three neighbours means exactly one of the four twos.
        one_two = (up_twos ^ down_twos ^ side_twos ^ carry) & ((up_twos | down_twos) ^ (side_twos | carry))
        lives = one_two & ((odd ^ side_ones) | cells)
        change = lives ^ load(words, target + row)
        store(words, target + row, lives)
        rows |= busy_rows(change) << row
        columns = columns | change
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
