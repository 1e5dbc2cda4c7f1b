"""The kernels that read tiles. `words` is indexed by tile, plane and row; `places` gives x, y in tiles."""

import numpy as np

from game.life.jit import inlined, kernel
from game.life.pattern import Grid
from game.life.tiles.pool import Ints, Words
from game.life.tiles.simd import bit_count, highest_bit, lowest_bit, shifted_down

_BYTES = np.unpackbits(np.arange(256, dtype=np.uint8), bitorder="little").view(np.int64)
"""Eight cells as bits, to the same eight as bytes."""
_PAIRS = _BYTES.view(np.uint8).reshape(-1, 2).sum(1, dtype=np.uint8).view(np.int32).astype(np.int64)
"""The same, to four bytes that count two each."""
_LOW_NIBBLES, _LOW_BYTES = 0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF
_FAR = 1 << 40


@inlined
def _occupied(words: Words, tile: int, row: int) -> int:
    """The cells of a row in any state but 0. Planes past the second are set only along with it."""
    cells: int = words[tile, 0, row] | words[tile, 1 if words.shape[1] > 1 else 0, row]
    return cells


@inlined
def _nibble_counts(word: int) -> int:
    """How many bits each four have set."""
    # Unsigned, because the compiler takes it that a signed difference never overflows.
    word = int(np.int64(np.uint64(word) - np.uint64(word >> 1 & 0x5555555555555555)))
    return (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333)


@inlined
def _byte_counts(words: Words, tile: int, band: int) -> int:
    """A byte for each 8x8 square of a band of eight rows: how many cells it holds."""
    total = 0
    for row in range(8 * band, 8 * band + 8):
        fours = _nibble_counts(_occupied(words, tile, row))
        total += fours + (fours >> 4) & _LOW_NIBBLES
    return total


@inlined
def _spaced(word: int) -> int:
    """The low four bytes, each followed by an empty one."""
    word = (word & 0xFFFF) | (word & 0xFFFF0000) << 16
    return (word | word << 8) & _LOW_BYTES


@kernel
def survey(words: Words, places: Ints, counts: Ints) -> tuple[int, int, int, int, int]:
    """Count each tile's cells. Gives the population and the extreme cells."""
    population, left, top, right, bottom = 0, _FAR, _FAR, -_FAR, -_FAR
    for tile in range(len(words)):
        count = columns = 0
        for row in range(64):
            word = _occupied(words, tile, row)
            count += bit_count(word)
            columns |= word
        counts[tile] = count
        if count:
            population += count
            x, y, first, last = 64 * places[tile, 0], 64 * places[tile, 1], 0, 63
            while y + first < top and not _occupied(words, tile, first):
                first += 1
            while y + last > bottom and not _occupied(words, tile, last):
                last -= 1
            left, right = min(left, x + lowest_bit(columns)), max(right, x + highest_bit(columns))
            top, bottom = min(top, y + first), max(bottom, y + last)
    return population, left, top, right, bottom


@kernel
def digest(words: Words, places: Ints) -> int:
    """A sum over the rows that hold cells, so neither the tiles' order nor empty ones count."""
    total = 0
    for tile in range(len(words)):
        key = _mixed(_mixed(places[tile, 0] + _FAR) + places[tile, 1])
        for plane in range(words.shape[1]):
            for row in range(64):
                word = words[tile, plane, row]
                key += 0x2545F4914F6CDD1D
                total += _mixed(word ^ key) if word else 0
    return total


@inlined
def _mixed(word: int) -> int:
    word = (word ^ shifted_down(word, 32)) * 0x5851F42D4C957F2D
    word = (word ^ shifted_down(word, 29)) * 0x2545F4914F6CDD1D
    mixed: int = word ^ shifted_down(word, 32)
    return mixed


@kernel
def unpack(words: Words, places: Ints, weights: Words, left: int, top: int, out: Words) -> None:
    """Write states, eight to a word of `out`, which starts at tile column `left` and at row `top`."""
    for tile in range(len(words)):
        x, y = 8 * (places[tile, 0] - left), 64 * places[tile, 1] - top
        if 0 <= x < out.shape[1]:
            for row in range(max(0, -y), min(64, len(out) - y)):
                for plane in range(len(weights)):
                    word, weight = words[tile, plane, row], weights[plane]
                    if word:
                        for part in range(8):
                            out[y + row, x + part] += _BYTES[word >> 8 * part & 255] * weight


@kernel
def tally(words: Words, places: Ints, halvings: int, left: int, top: int, out: Words) -> None:
    """As `unpack`, with the count of cells in each square of side 2, 4 or 8. `top` counts squares."""
    side = 64 >> halvings
    for tile in range(len(words)):
        x, y = side // 8 * (places[tile, 0] - left), side * places[tile, 1] - top
        if not 0 <= x < out.shape[1]:
            continue
        for row in range(max(0, -y), min(side, len(out) - y)):
            if halvings == 1:
                upper, lower = _occupied(words, tile, 2 * row), _occupied(words, tile, 2 * row + 1)
                for part in range(4):
                    a, b = upper >> 16 * part, lower >> 16 * part
                    low, high = _PAIRS[a & 255] + _PAIRS[b & 255], _PAIRS[a >> 8 & 255] + _PAIRS[b >> 8 & 255]
                    out[y + row, x + part] = low | high << 32
            elif halvings == 2:
                evens = odds = 0
                for fine in range(4):
                    fours = _nibble_counts(_occupied(words, tile, 4 * row + fine))
                    evens, odds = evens + (fours & _LOW_NIBBLES), odds + (fours >> 4 & _LOW_NIBBLES)
                out[y + row, x] = _spaced(evens) | _spaced(odds) << 8
                out[y + row, x + 1] = _spaced(evens >> 32) | _spaced(odds >> 32) << 8
            else:
                out[y + row, x] = _byte_counts(words, tile, row)


@kernel
def grade(words: Words, places: Ints, halvings: int, left: int, top: int, levels: Grid, out: Grid) -> None:
    """Give each square of side 16 or 32 the level for its count. `out` starts at the tile `left`, `top`."""
    side, second = 64 >> halvings, min(1, words.shape[1] - 1)
    for tile in range(len(words)):
        x, y = side * (places[tile, 0] - left), side * (places[tile, 1] - top)
        if 0 <= x < out.shape[1] and 0 <= y < len(out):
            ones, twos = words[tile, 0], words[tile, second]
            for row in range(side):
                sums = 0  # Four of 16 bits, for 16 columns each.
                for band in range(row << halvings - 4, row + 1 << halvings - 4):
                    # A fixed count of rows, and unsigned numbers, so that the compiler takes them abreast.
                    total = np.uint64(0)
                    for fine in range(16):
                        at = np.uint64(16 * band + fine)
                        fours = _nibble_counts(ones[at] | twos[at])
                        total += np.uint64(fours + (fours >> 4) & _LOW_NIBBLES)
                    eights = int(np.int64(total))
                    sums += (eights & _LOW_BYTES) + (eights >> 8 & _LOW_BYTES)
                if side == 2:
                    sums += sums >> 16
                for column in range(side):
                    out[y + row, x + column] = levels[sums >> (column << halvings) & 0xFFFF]


@inlined
def _state(words: Words, weights: Words, tile: int, row: int, bit: int) -> int:
    state = 0
    for plane in range(len(weights)):
        state += (words[tile, plane, row] >> bit & 1) * weights[plane]
    return state


@kernel
def sample(words: Words, places: Ints, weights: Words, halvings: int, left: int, top: int, out: Grid) -> None:
    """Give each square that holds cells the state of one of them. `left` and `top` count squares."""
    within = min(halvings, 6)
    side, columns = 64 >> within, shifted_down(-1, 64 - (1 << within))
    for tile in range(len(words)):
        x, y = (64 * places[tile, 0] >> halvings) - left, (64 * places[tile, 1] >> halvings) - top
        if not -side < x < out.shape[1]:
            continue
        for band in range(max(0, -y), min(side, len(out) - y)):
            wanted = -1
            for row in range(band << within, band + 1 << within):
                word = _occupied(words, tile, row) & wanted
                while word:
                    bit = lowest_bit(word)
                    column = bit >> within
                    wanted &= ~(columns << (column << within))
                    word &= wanted
                    if 0 <= x + column < out.shape[1]:
                        out[y + band, x + column] = _state(words, weights, tile, row, bit)
                if not wanted:
                    break


@kernel
def list_cells(words: Words, places: Ints, weights: Words, order: Words, out: Ints, states: Grid) -> None:
    """Fill `out` with the x and the y of cells in reading order, given tiles in that order."""
    listed = first = 0
    while first < len(order):
        last, y = first, places[order[first], 1]
        while last < len(order) and places[order[last], 1] == y:
            last += 1
        for row in range(64):
            for i in range(first, last):
                tile = order[i]
                word = _occupied(words, tile, row)
                while word:
                    bit = lowest_bit(word)
                    out[0, listed], out[1, listed] = 64 * places[tile, 0] + bit, 64 * y + row
                    states[listed] = _state(words, weights, tile, row, bit)
                    listed += 1
                    word &= word - 1
        first = last
