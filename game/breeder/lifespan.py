"""How long a pattern takes to settle on the walled field: compiled, as a life is thousands of generations.

A board is four strips of 64-bit words, a word to a row, with a dead strip and a dead row on every side. It is
cut into 64 tiles of 16 words, so that one word says which tiles are busy. Each generation is written over the
one before last, and a tile is skipped if all round it is as it was then: ash and blinkers cost nothing.
"""

import numpy as np
from numpy.typing import NDArray

from game.breeder.genome import FIELD
from game.life.jit import inlined, kernel
from game.life.pattern import Grid

Strips = NDArray[np.uint64]

_STRIPS, _ROWS, _TILE = FIELD // 64, FIELD + 2, 16
_WORDS = (_STRIPS + 2) * _ROWS
_NONE, _ONE, _LAST, _STRIP_OF_TILES = (np.uint64(n) for n in (0, 1, 63, FIELD // _TILE))
_ALL = ~_NONE


def lifespan(cells: Grid, limit: int) -> tuple[int, Grid]:
    """The first generation that ever comes back, or `limit` if that is sooner; and the ash."""
    start = np.zeros((_STRIPS + 2, _ROWS), np.uint64)
    start[1:-1, 1:-1] = np.packbits(cells, axis=1, bitorder="little").view(np.uint64).T
    boards = np.tile(start.ravel(), (3, 1))
    generation, period = _settle(boards[0], boards[1], boards[2], limit)
    if period:
        # A longer period is noticed late. Two runs, that far apart, first agree where it began.
        ahead, behind = np.tile(start.ravel(), (2, 2, 1))
        generation = _first_agreement(ahead[0], ahead[1], behind[0], behind[1], period)
    rows = np.ascontiguousarray(boards[0].reshape(-1, _ROWS)[1:-1, 1:-1].T)
    return min(generation, limit), np.unpackbits(rows.view(np.uint8), axis=1, bitorder="little")


@kernel
def _step(now: Strips, later: Strips, busy: np.uint64) -> np.uint64:
    """Step the busy tiles into `later`; gives those that will be busy next."""
    stirred = _NONE
    for tile in range(64):
        bit = _ONE << np.uint64(tile)
        if not busy & bit:
            continue
        top = (tile // (FIELD // _TILE) + 1) * _ROWS + tile % (FIELD // _TILE) * _TILE
        west, here, east, out = now[top - _ROWS :], now[top:], now[top + _ROWS :], later[top + 1 :]
        changed = _NONE
        first, last = out[0], out[_TILE - 1]
        for y in range(_TILE):
            ones_a, twos_a = _row(west[y], here[y], east[y])
            ones_b, twos_b = _row(west[y + 1], here[y + 1], east[y + 1])
            ones_c, twos_c = _row(west[y + 2], here[y + 2], east[y + 2])
            ones, carry = _added(ones_a, ones_b, ones_c)
            twos, fours = _added(twos_a, twos_b, twos_c)
            # With the cell itself counted, three is life and four is no change.
            three = ones & (twos ^ carry) & ~fours
            four = ~ones & ~(twos ^ carry) & (twos ^ fours)
            word = three | four & here[y + 1]
            changed |= word ^ out[y]
            out[y] = word
        if changed:
            column = bit
            column |= bit >> _ONE if first != out[0] else _NONE
            column |= bit << _ONE if last != out[_TILE - 1] else _NONE
            stirred |= column
            stirred |= column >> _STRIP_OF_TILES if changed & _ONE else _NONE
            stirred |= column << _STRIP_OF_TILES if changed >> _LAST else _NONE
    return stirred


@inlined
def _added(a: np.uint64, b: np.uint64, c: np.uint64) -> tuple[np.uint64, np.uint64]:
    return a ^ b ^ c, a & b | (a ^ b) & c


@inlined
def _row(west: np.uint64, here: np.uint64, east: np.uint64) -> tuple[np.uint64, np.uint64]:
    return _added(here << _ONE | west >> _LAST, here, here >> _ONE | east << _LAST)


@inlined
def _equal(a: Strips, b: Strips) -> bool:
    differences = _NONE
    for n in range(_WORDS):
        differences |= a[n] ^ b[n]
    return bool(differences == _NONE)


@kernel
def _settle(now: Strips, other: Strips, mark: Strips, limit: int) -> tuple[int, int]:
    """The generation in which a period of 1 or 2 began, and 0; or a longer period, by Brent's method."""
    busy, marked_busy, marked = _ALL, _NONE, 0
    # The method needs some generations past the limit to see a cycle that began just within it.
    for generation in range(1, limit + limit // 4 + 2048):
        busy = _step(now, other, busy if generation > 2 else _ALL)
        now, other = other, now
        if not busy:
            return max(0, generation - 2), 0
        if busy == marked_busy and _equal(now, mark):
            return generation, generation - marked
        if generation > marked + marked // 8 + 128:
            marked, marked_busy = generation, busy
            for n in range(_WORDS):
                mark[n] = now[n]
    return limit, 0


@kernel
def _first_agreement(a: Strips, a2: Strips, b: Strips, b2: Strips, period: int) -> int:
    busy_a = busy_b = _ALL
    generation = -period
    while generation < 0 or not _equal(a, b):
        busy_a = _step(a, a2, busy_a if generation + period > 1 else _ALL)
        a, a2 = a2, a
        if generation >= 0:
            busy_b = _step(b, b2, busy_b if generation > 1 else _ALL)
            b, b2 = b2, b
        generation += 1
    return generation
