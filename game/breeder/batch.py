"""Conway's rule on up to 64 patterns at once, with nothing to compile.

A batch is one grid of 64-bit words: bit n of every word belongs to pattern n. Neighbours are added with
logic gates, so one pass over the grid steps them all.
"""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.base.jobs import Progress, unwatched
from game.life.pattern import Grid, Rect

Words = TypeVar("Words", bound=NDArray[Any])
Batch = NDArray[np.uint64]

LANES = 64
_MARGIN = 4
"""A batch on the plane is cropped, and given this much room, every so many generations."""


def packed(grids: Grid) -> Batch:
    """The batch of some grids of one size, indexed `[pattern, y, x]`."""
    lanes = np.zeros((*grids.shape[1:], LANES), np.uint8)
    lanes[..., : len(grids)] = grids.transpose(1, 2, 0)
    return np.packbits(lanes.ravel(), bitorder="little").view(np.uint64).reshape(grids.shape[1:])


def unpacked(batch: Batch, count: int) -> Grid:
    """The inverse of `packed`."""
    lanes = np.unpackbits(np.ascontiguousarray(batch).ravel().view(np.uint8), bitorder="little")
    return np.ascontiguousarray(lanes.reshape(*batch.shape, LANES).transpose(2, 0, 1)[:count])


def populations(batch: Batch, count: int) -> NDArray[np.int64]:
    live = batch[batch != 0]
    lanes = np.unpackbits(live.view(np.uint8), bitorder="little").reshape(-1, LANES)
    counts: NDArray[np.int64] = lanes.sum(0, dtype=np.int64)[:count]
    return counts


def next_generation(cells: Words) -> Words:
    """One step within walls. The cells are a batch, or one grid of zeros and ones."""
    height, width = cells.shape
    stride = width + 1  # One dead column is the wall on both sides, as the rows lie end to end.
    walled = np.zeros((height + 2) * stride + 2, cells.dtype)
    walled[1 + stride : -1 - stride].reshape(height, stride)[:, :width] = cells
    left, middle, right = walled[:-2], walled[1:-1], walled[2:]
    one_beside, two_beside = left ^ right, left & right
    ones, twos = one_beside ^ middle, two_beside | one_beside & middle
    above, level, below = slice(-2 * stride), slice(stride, -stride), slice(2 * stride, None)
    odd = ones[above] ^ ones[below]
    carry = ones[above] & ones[below] | odd & one_beside[level]
    # There are two or three neighbours where exactly one of the four twos is set.
    one_two = twos[above] ^ twos[below] ^ two_beside[level] ^ carry
    one_two &= ~(twos[above] & twos[below] | two_beside[level] & carry)
    one_two &= odd ^ one_beside[level] | middle[level]
    return one_two.reshape(height, stride)[:, :width]  # type: ignore[return-value]


def on_the_plane(batch: Words, generations: int, progress: Progress = unwatched) -> tuple[Words, Rect]:
    """What a batch or a grid whose corner is at 0, 0 becomes with no walls, and where that lies."""
    place = Rect(0, 0, *batch.shape[::-1])
    for done in range(0, generations, _MARGIN):
        progress(done / generations)
        rows, columns = (np.flatnonzero(batch.any(axis)) for axis in (1, 0))
        if not len(rows):
            break
        steps = min(_MARGIN, generations - done)
        live = Rect.spanning((int(columns[0]), int(rows[0])), (int(columns[-1]), int(rows[-1])))
        roomy = live.moved(place.x, place.y).grown(steps)
        batch, place = window(batch, place, roomy), roomy
        for _step in range(steps):
            batch = next_generation(batch)
    return batch, place


def window(cells: Words, place: Rect, view: Rect) -> Words:
    """What is in `view` of cells that lie at `place`."""
    seen = np.zeros((view.h, view.w), cells.dtype)
    if shared := place.overlap(view):
        seen[shared.slices(view[:2])] = cells[shared.slices(place[:2])]
    return seen  # type: ignore[return-value]
