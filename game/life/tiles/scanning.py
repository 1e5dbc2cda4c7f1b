"""The kernels that read tiles. `words` is indexed by tile, plane and row; `places` gives x, y in tiles."""

import numpy as np

from game.life.pattern import Grid
from game.life.tiles.jit import inlined, kernel
from game.life.tiles.lanes import bit_count, highest_bit, lowest_bit, shifted_down
from game.life.tiles.pool import Ints, Words

_BYTES = np.unpackbits(np.arange(256, dtype=np.uint8), bitorder="little").view(np.int64)
"""Eight cells as bits, to the same eight as bytes."""
_FAR = 1 << 40


@inlined
def _occupied(words: Words, tile: int, row: int) -> int:
    """The cells of a row in any state but 0. Planes past the second are set only along with it."""
    cells: int = words[tile, 0, row] | words[tile, 1 if words.shape[1] > 1 else 0, row]
    return cells


@inlined
def _halved(word: int) -> int:
    """32 bits, each set if either of a pair of bits was."""
    word = (word | word >> 1) & 0x5555555555555555
    word = (word | word >> 1) & 0x3333333333333333
    word = (word | word >> 2) & 0x0F0F0F0F0F0F0F0F
    word = (word | word >> 4) & 0x00FF00FF00FF00FF
    word = (word | word >> 8) & 0x0000FFFF0000FFFF
    return (word | word >> 16) & 0xFFFFFFFF


@inlined
def _busy_bytes(word: int) -> int:
    """Eight bits, each set if a byte is not 0."""
    tops = (((word & 0x7F7F7F7F7F7F7F7F) + 0x7F7F7F7F7F7F7F7F) | word) & ~0x7F7F7F7F7F7F7F7F
    bits: int = shifted_down(tops * 0x0002040810204081, 56)
    return bits


@kernel
def survey(words: Words, places: Ints, counts: Ints, sketches: Words) -> tuple[int, int, int, int, int]:
    """Count each tile's cells and sketch it, in 8x8 bits. Gives the population and the extreme cells."""
    population, left, top, right, bottom = 0, _FAR, _FAR, -_FAR, -_FAR
    for tile in range(len(words)):
        count = sketch = columns = 0
        for band in range(8):
            cells = 0
            for row in range(8):
                word = _occupied(words, tile, 8 * band + row)
                count += bit_count(word)
                cells |= word
            columns |= cells
            sketch |= _busy_bytes(cells) << 8 * band
        counts[tile], sketches[tile] = count, sketch
        if count:
            population += count
            x, y = 64 * places[tile, 0], 64 * places[tile, 1]
            first, last = lowest_bit(sketch) & 56, highest_bit(sketch) | 7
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
def shrink(words: Words, places: Ints, halvings: int, left: int, top: int, out: Words) -> None:
    """As `unpack`, with a 1 for each square of side 2 or 4 that holds a cell. `top` counts squares."""
    side = 64 >> halvings
    for tile in range(len(words)):
        x, y = side // 8 * (places[tile, 0] - left), side * places[tile, 1] - top
        if 0 <= x < out.shape[1]:
            for row in range(max(0, -y), min(side, len(out) - y)):
                word = 0
                for fine in range(row << halvings, (row + 1) << halvings):
                    word |= _occupied(words, tile, fine)
                word = _halved(word) if halvings == 1 else _halved(_halved(word))
                for part in range(side // 8):
                    out[y + row, x + part] = _BYTES[word >> 8 * part & 255]


@kernel
def outline(sketches: Words, places: Ints, halvings: int, left: int, top: int, out: Grid) -> None:
    """Set to 1 each square of side 8 or more that holds a cell. `left` and `top` count squares."""
    side = 64 >> min(halvings, 6)
    step = 8 // side
    square = ((1 << step) - 1) * shifted_down(0x0101010101010101, 64 - 8 * step)
    for tile in range(len(sketches)):
        x, y = (64 * places[tile, 0] >> halvings) - left, (64 * places[tile, 1] >> halvings) - top
        for row in range(max(0, -y), min(side, len(out) - y)):
            band = shifted_down(sketches[tile], 8 * step * row)
            for column in range(max(0, -x), min(side, out.shape[1] - x)):
                out[y + row, x + column] |= shifted_down(band, step * column) & square != 0


@kernel
def list_cells(words: Words, places: Ints, weights: Words, order: Words, out: Ints, states: Grid) -> None:
    """Fill `out` with the x and the y of cells in reading order, given tiles in that order."""
    count = first = 0
    while first < len(order):
        last, y = first, places[order[first], 1]
        while last < len(order) and places[order[last], 1] == y:
            last += 1
        for row in range(64):
            for i in range(first, last):
                tile = order[i]
                word = _occupied(words, tile, row)
                while word:
                    bit, state = lowest_bit(word), 0
                    for plane in range(len(weights)):
                        state += (words[tile, plane, row] >> bit & 1) * weights[plane]
                    out[0, count], out[1, count], states[count] = (
                        64 * places[tile, 0] + bit,
                        64 * y + row,
                        state,
                    )
                    count += 1
                    word &= word - 1
        first = last
