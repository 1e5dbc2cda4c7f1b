"""The kernels that run a tree or a table. Only the cells next to a change are computed.

A generation has three parts. The changed cells make their neighbours due, which may need new tiles
and can be begun again if there is no room. The due cells' next states are computed aside. Those that
differ are stored, and are the changed cells of the next generation.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.jit import inlined, kernel
from game.life.pattern import MAX_COORDINATE, Grid
from game.life.tables.pool import (
    AWAKE,
    LAST,
    SHIFT,
    SIDE,
    STIRRED,
    WIDE,
    Bits,
    BytePool,
    Longs,
    forget_changes,
    get_ghosts,
    made,
    stir,
    widened,
)
from game.life.tables.rows import add_digits, copy_row, update_row
from game.life.tables.seams import Seams
from game.life.tiles.simd import lowest_bit

MEMO_BITS = 17
FINE, CROWDED, FAR = range(3)
_ROW = (1 << SIDE) - 1

Words = NDArray[np.uint64]


class Lookup(NamedTuple):
    """A tree's or a table's arrays, those of the other being empty, and room to work in."""

    offsets: Bits
    """Where in a window each input lies, from the top-left neighbour of a cell."""
    nodes: Bits
    fits: Words
    results: Grid
    memo: Words
    """A table's recent answers: the neighbours, a byte each, and then the centre and what it becomes."""
    states: int
    answers: Grid
    """If a rule has few neighbourhoods, each one's next state plus 1, once it has been met. Else empty."""
    window: Grid
    spots: Bits
    """The due cells of one tile, as places in the window."""
    keys: Words
    """For each of them, where it has got to in the tree, or its neighbours so far."""
    numbers: Bits
    """The neighbourhoods of one row, as places in `answers`."""


@kernel
def run(pool: BytePool, seams: Seams, board: Longs, lookup: Lookup, generations: int) -> tuple[int, int]:
    """How many generations were done, and why no more. `board` is its left, top, right and bottom."""
    for done in range(generations):
        if not pool.head[STIRRED]:
            break
        for i in range(pool.head[STIRRED]):
            trouble = _wake_round(pool, seams, board, widened(pool.stirred[i]))
            if trouble:
                return done, trouble
        forget_changes(pool)
        for i in range(pool.head[AWAKE]):
            _compute(pool, seams, board, lookup, i)
        for i in range(pool.head[AWAKE]):
            _store(pool, i)
        pool.head[AWAKE] = 0
    return generations, FINE


@kernel
def _wake_round(pool: BytePool, seams: Seams, board: Longs, tile: int) -> int:
    """Make due the neighbours of a tile's changed cells."""
    x, y, changed = SIDE * pool.places[tile, 0], SIDE * pool.places[tile, 1], pool.changed[tile]
    due, west, east = pool.due[tile], 0, 0
    for row in range(SIDE):
        due[row] |= _spread(changed[max(row - 1, 0)] | changed[row] | changed[min(row + 1, LAST)])
    for row in range(SIDE):
        west |= (widened(changed[row]) & 1) << row
        east |= (widened(changed[row]) >> LAST) << row
    _wake(pool, tile, 0, 0)
    # For each tile round this one, which of its rows are due, and which cells of those rows.
    first, last, top, bottom = 1, 1 << LAST, widened(changed[0]), widened(changed[LAST])
    for way, rows, bits in (
        (0, (west & 1) << LAST, last),
        (1, last if top else 0, _spread(top)),
        (2, (east & 1) << LAST, first),
        (3, _spread(west), last),
        (5, _spread(east), first),
        (6, west >> LAST, last),
        (7, first if bottom else 0, _spread(bottom)),
        (8, east >> LAST, first),
    ):
        left, above = x + SIDE * (way % 3 - 1), y + SIDE * (way // 3 - 1)
        if (
            rows
            and board[0] < left + SIDE
            and left < board[2]
            and board[1] < above + SIDE
            and above < board[3]
        ):
            other = widened(pool.links[tile, way]) or made(pool, left >> SHIFT, above >> SHIFT)
            if not _wake(pool, other, rows, bits):
                return CROWDED
    if board[0] < x and board[1] < y and x + SIDE < board[2] and y + SIDE < board[3]:
        return FINE
    for row in range(SIDE):
        bits = widened(changed[row])
        if board[1] < y + row < board[3] - 1:
            bits &= _column(board[0] - x) | _column(board[2] - 1 - x)
        while bits:
            trouble = _wake_across(pool, seams, board, x + lowest_bit(bits), y + row)
            if trouble:
                return trouble
            bits &= bits - 1
    return FINE


@inlined
def _column(x: int) -> int:
    return 1 << x if 0 <= x < SIDE else 0


@inlined
def _spread(bits: int) -> int:
    return (bits | bits << 1 | bits >> 1) & _ROW


@inlined
def _wake(pool: BytePool, tile: int, rows: int, bits: int) -> bool:
    if tile:
        while rows:
            pool.due[tile, lowest_bit(rows)] |= bits
            rows &= rows - 1
        if not pool.listed[tile, AWAKE]:
            pool.listed[tile, AWAKE] = 1
            pool.awake[pool.head[AWAKE]] = tile
            pool.head[AWAKE] += 1
    return tile != 0


@kernel
def _wake_across(pool: BytePool, seams: Seams, board: Longs, x: int, y: int) -> int:
    """Make due the cells that see one at the board's edge across a seam."""
    if max(abs(x), abs(y)) == MAX_COORDINATE:
        return FAR
    for seam in seams:
        if seam[4] <= x < seam[6] and seam[5] <= y < seam[7]:
            i, j = x - seam[8], y - seam[9]
            ghost_x, ghost_y = seam[0] + i * seam[10] + j * seam[11], seam[1] + i * seam[12] + j * seam[13]
            for row in range(max(ghost_y - 1, board[1]), min(ghost_y + 2, board[3])):
                for column in range(max(ghost_x - 1, board[0]), min(ghost_x + 2, board[2])):
                    tile = made(pool, column >> SHIFT, row >> SHIFT)
                    if not _wake(pool, tile, 1 << (row & LAST), 1 << (column & LAST)):
                        return CROWDED
    return FINE


@kernel
def _compute(pool: BytePool, seams: Seams, board: Longs, lookup: Lookup, index: int) -> None:
    """Put in `fresh` the next states of an awake tile's due cells."""
    tile, window = pool.awake[index], lookup.window
    x, y, links = SIDE * pool.places[tile, 0], SIDE * pool.places[tile, 1], pool.links[tile]
    due, rows = pool.due[tile], 0
    is_inside = board[0] < x and board[1] < y and x + SIDE < board[2] and y + SIDE < board[3]
    if not is_inside:
        on_board = (1 << min(board[2] - x, SIDE)) - (1 << max(board[0] - x, 0))
        for row in range(SIDE):
            due[row] &= on_board if board[1] <= y + row < board[3] else 0
    for row in range(SIDE):
        rows |= int(due[row] != 0) << row
    lines = rows | rows << 1 | rows << 2
    while lines:
        line = lowest_bit(lines)
        way, near = 3 + 3 * (line - 1 >> SHIFT), line - 1 & LAST
        copy_row(window, WIDE * line + 1, pool.cells[links[way + 1]], SIDE * near)
        window[line, 0] = pool.cells[links[way], near, LAST]
        window[line, WIDE - 1] = pool.cells[links[way + 2], near, 0]
        lines &= lines - 1
    if not is_inside:
        get_ghosts(pool, seams, window, x - 1, y - 1)
    if len(lookup.answers):
        _look_up_rows(lookup, due, rows, pool.fresh[index])
    elif len(lookup.nodes):
        _walk_tree(lookup, _list_spots(due, rows, lookup.spots), pool.fresh[index])
    else:
        _match_rows(lookup, _list_spots(due, rows, lookup.spots), pool.fresh[index])


@inlined
def _look_up_rows(lookup: Lookup, due: Bits, rows: int, out: Grid) -> None:
    """Numbering a whole row's neighbourhoods costs no more than numbering one."""
    numbers, answers = lookup.numbers, lookup.answers
    while rows:
        start = WIDE * lowest_bit(rows)
        add_digits(numbers, 0, lookup.window, start + lookup.offsets[0])
        for offset in lookup.offsets[1:]:
            add_digits(numbers, lookup.states, lookup.window, start + offset)
        row, bits = out[start:], widened(due[lowest_bit(rows)])
        while bits:
            column = lowest_bit(bits) & LAST
            bits &= bits - 1
            answer = answers[numbers[column]]
            if not answer:
                answer = answers[numbers[column]] = np.uint8(_next_state(lookup, start + column) + 1)
            row[column] = answer - 1
        rows &= rows - 1


@inlined
def _next_state(lookup: Lookup, spot: int) -> int:
    if not len(lookup.nodes):
        return widened(_first_fit(lookup, spot))
    at: int = lookup.nodes[-1]
    for offset in lookup.offsets:
        at = lookup.nodes[at + lookup.window.flat[spot + offset]]
    return widened(at)


@inlined
def _list_spots(due: Bits, rows: int, spots: Bits) -> int:
    count = 0
    while rows:
        row = lowest_bit(rows)
        bits = widened(due[row])
        while bits:
            spots[count] = WIDE * row + lowest_bit(bits)
            count += 1
            bits &= bits - 1
        rows &= rows - 1
    return count


@inlined
def _walk_tree(lookup: Lookup, count: int, out: Grid) -> None:
    """All cells take each level together, so that none waits for its own last load."""
    keys, spots, nodes = lookup.keys, lookup.spots, lookup.nodes
    for i in range(count):
        keys[i] = nodes[-1]
    for offset in lookup.offsets:
        for i in range(count):
            keys[i] = nodes[keys[i] + lookup.window.flat[spots[i] + offset]]
    for i in range(count):
        out[spots[i]] = keys[i]


@inlined
def _match_rows(lookup: Lookup, count: int, out: Grid) -> None:
    keys, spots, memo, byte = lookup.keys, lookup.spots, lookup.memo, np.uint64(8)
    for i in range(count):
        keys[i] = 0
    for offset in lookup.offsets[1:]:
        for i in range(count):
            keys[i] = keys[i] << byte | lookup.window.flat[spots[i] + offset]
    for i in range(count):
        centre = np.uint64(lookup.window.flat[spots[i] + lookup.offsets[0]])
        mixed = keys[i] * np.uint64(0x2545F4914F6CDD1D) + centre * np.uint64(0x5851F42D4C957F2D)
        at = mixed >> np.uint64(64 - MEMO_BITS)
        if memo[at, 0] != keys[i] or memo[at, 1] >> byte != centre:
            memo[at, 0], memo[at, 1] = (
                keys[i],
                centre << byte | np.uint64(_first_fit(lookup, widened(spots[i]))),
            )
        out[spots[i]] = memo[at, 1]


@inlined
def _first_fit(lookup: Lookup, spot: int) -> int:
    fits, offsets = lookup.fits, lookup.offsets
    state: int = lookup.window.flat[spot + offsets[0]]
    for word in range(fits.shape[2]):
        rows, column = fits[0, state, word], 1
        while rows and column < len(offsets):
            rows &= fits[column, lookup.window.flat[spot + offsets[column]], word]
            column += 1
        if rows:
            state = lookup.results[64 * word + lowest_bit(rows)]
            break
    return state


@kernel
def _store(pool: BytePool, index: int) -> None:
    tile, any_changed = pool.awake[index], 0
    cells, fresh, due, changed = pool.cells[tile], pool.fresh[index], pool.due[tile], pool.changed[tile]
    pool.listed[tile, AWAKE] = 0
    for row in range(SIDE):
        changed[row] = update_row(cells, SIDE * row, fresh, WIDE * row, due[row])
        any_changed |= changed[row]
        due[row] = 0
    if any_changed:
        stir(pool, tile)
