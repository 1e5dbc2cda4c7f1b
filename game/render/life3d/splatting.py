"""The compiled loop that draws beads.

They are drawn nearest first, and one bit for each pixel says whether it is taken. So a hidden row of
a bead costs one operation on a word, and no pixel is coloured twice.
"""

from typing import Any

import numba  # noqa: F401 (a part of it, imported first, can deadlock with another thread's import)
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from game.life.jit import inlined, kernel
from game.render.life3d.shading import SHADES

_ALL, _ONE = np.uint64(2**64 - 1), np.uint64(1)
_STRIP = 56
"""So many pixels of a row always lie in one word."""
_FRACTION_BITS = 16
"""The columns of a bead's picture are counted in fixed point."""


def nothing_taken(width: int, height: int) -> NDArray[np.uint64]:
    """A bit for each pixel, as words that overlap: `[y, n]` holds the 64 pixels from the 8n-th on."""
    words = width // 8 + 1
    return np.ndarray((height, words), np.uint64, bytearray(height * (words + 8)), strides=(words + 8, 1))


@inlined
def _bits(start: int, end: int) -> Any:
    return (_ONE << np.uint64(end)) - (_ONE << np.uint64(start))


@kernel
def splat(
    pixels: Any,
    taken: Any,
    order: Any,
    across: Any,
    down: Any,
    sizes: Any,
    tones: Any,
    wide: float,
    high: float,
    shades: Any,
    spans: Any,
    table: Any,
) -> None:
    """`pixels` is `[y, x]`. A bead is `wide` and `high` times its size, and covers the pixels' middles."""
    height, width = pixels.shape
    rows, columns = shades.shape
    for index in order:
        n = np.uint64(index)  # Unsigned, an index is not checked for counting from the end.
        w, h = max(sizes[n] * wide, 1.2), max(sizes[n] * high, 1.2)
        left, top = across[n] - w / 2 + 0.5, down[n] - h / 2 + 0.5
        first_row, last_row = max(0, int(top)), min(height, int(top + h))
        right = min(width, int(left + w))
        for start in range(max(0, int(left)), right, _STRIP):
            end, word, origin = min(right, start + _STRIP), np.uint64(start >> 3), start & ~7
            box, covered = _bits(start - origin, end - origin), _ALL
            for y in range(first_row, last_row):
                covered &= taken[np.uint64(y), word]
            if not box & ~covered:
                continue  # Hidden, as most beads in a crowd are.
            tone, row_step, column_step = np.uint64(tones[n]), rows / h, int(columns / w * 2**_FRACTION_BITS)
            first_column = int((1 - left) * column_step) + origin * column_step
            for y in range(first_row, last_row):
                if not box & ~taken[np.uint64(y), word]:
                    continue
                row = np.uint64(min(rows - 1, int((y + 1 - top) * row_step)))
                row_start = min(end, max(start, int(left + spans[row, 0] * w)))
                row_end = min(end, max(start, int(left + spans[row, 1] * w)))
                wanted = _bits(row_start - origin, row_end - origin)
                free = wanted & ~taken[np.uint64(y), word]
                taken[np.uint64(y), word] |= wanted
                while free:
                    x = np.int64(trailing_zeros(free))
                    column = np.uint64(min(columns - 1, (first_column + x * column_step) >> _FRACTION_BITS))
                    shade = shades[row, column] % SHADES  # Rounding may reach a clear pixel.
                    pixels[np.uint64(y), np.uint64(origin + x)] = table[tone, np.uint64(shade)]
                    free &= free - _ONE
