"""A window's next generation, at a cost per cell that does not grow with a square's or a diamond's range.

A window is one long row. Running sums along it give any stretch as a difference of two. They are summed
again, straight down and down both diagonals. Then a band of rows whose ends are in line takes four look-ups,
however high it is: a square is one band, a diamond two, and a disc a few more than its range.
The sums may overflow, because only their differences matter.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.families.larger import RangeRule
from game.life.jit import inlined
from game.life.pattern import Grid

Sums = NDArray[np.unsignedinteger]
_Numbers = NDArray[np.int64]

_PIECE = 2048
"""Cells decided at a time, few enough to stay in the processor's cache."""


class Counting(NamedTuple):
    """A `RangeRule`, as the kernels need it."""

    reach: int
    states: int
    slopes: _Numbers
    """For each table of sums, how far a step down goes to the right."""
    corners: _Numbers
    """For each band, the table, row and column of two sums to add, and of two to take away."""
    wanted: Sums
    """Who lives: a state, and the least and the most live cells round it, itself included."""


def counting_of(rule: RangeRule) -> Counting:
    bands = _bands(rule.half_widths)
    slopes = sorted({way * band[-1] for band in bands for way in (1, -1)})
    corners = [_corners(band, rule.radius, slopes) for band in bands]
    wanted = [(0, least, most) for least, most in rule.born]
    wanted += [(1, least + 1, most + 1) for least, most in rule.survives]
    narrowest = np.promote_types(np.uint16, np.min_scalar_type(rule.neighbours + 1))
    return Counting(
        rule.reach,
        rule.states,
        np.array(slopes, np.int64),
        np.array(corners, np.int64),
        np.array(wanted, narrowest).reshape(-1, 3),
    )


def _bands(half_widths: list[int]) -> list[tuple[int, int, int, int]]:
    """The rows in runs that widen evenly: first row, number of rows, first half-width and slope."""
    bands: list[tuple[int, int, int, int]] = []
    for y, half in enumerate(half_widths):
        if bands:
            top, rows, first, slope = bands[-1]
            gain = half - half_widths[y - 1]
            if gain == slope or (rows == 1 and abs(gain) == 1):
                bands[-1] = top, rows + 1, first, gain
                continue
        bands.append((y, 1, half, 0))
    return bands


def _corners(band: tuple[int, int, int, int], radius: int, slopes: list[int]) -> list[tuple[int, int, int]]:
    top, rows, first, slope = band
    left, right, below = slopes.index(-slope), slopes.index(slope), first + slope * rows
    return [
        (right, top + rows, radius + below + 1),
        (left, top, radius - first),
        (right, top, radius + first + 1),
        (left, top + rows, radius - below),
    ]


@inlined
def sums_needed(rule: Counting, w: int, h: int) -> int:
    """For a window of this size: a piece to work in, and a table for each slope."""
    return _PIECE + len(rule.slopes) * (w * (h + 1) + 2)


@inlined
def step_window(rule: Counting, window: Grid, width: int, room: Sums, later: Grid) -> None:
    """`later[i]` is the next state of the cell whose neighbourhood's square begins at `window[i]`."""
    size, tables = len(window) + width + 2, room[_PIECE:]
    _sum_up(window, width, rule.slopes, room[: min(_PIECE, width - 1)], tables, size)
    for start in range(0, len(later), _PIECE):
        piece = later[start : start + _PIECE]
        counts = room[: len(piece)]
        for i in range(len(counts)):
            counts[i] = 0
        for at in rule.corners:
            a = tables[at[0, 0] * size + at[0, 1] * width + at[0, 2] + start :]
            b = tables[at[1, 0] * size + at[1, 1] * width + at[1, 2] + start :]
            c = tables[at[2, 0] * size + at[2, 1] * width + at[2, 2] + start :]
            d = tables[at[3, 0] * size + at[3, 1] * width + at[3, 2] + start :]
            for i in range(len(counts)):
                counts[i] += a[i] + b[i] - c[i] - d[i]
        _decide(window[start + rule.reach * (width + 1) :], counts, rule.wanted, rule.states, piece)


@inlined
def _sum_up(window: Grid, width: int, slopes: _Numbers, running: Sums, tables: Sums, size: int) -> None:
    """In each table, the entry a step down from i is the one at i plus the live cells before `window[i]`."""
    for table in range(len(slopes)):
        for i in range(width + 2):
            tables[table * size + i] = 0
    total = 0
    for start in range(0, len(window), len(running)):
        cells = window[start : start + len(running)]
        for i in range(len(cells)):
            total += cells[i] == 1
            running[i] = total
        for table in range(len(slopes)):
            above = tables[table * size + start + 1 :]
            here = above[width + slopes[table] :]
            for i in range(len(cells)):
                here[i] = above[i] + running[i]


@inlined
def _decide(cells: Grid, counts: Sums, wanted: Sums, states: int, later: Grid) -> None:
    last = np.uint8(states - 1)
    for x in range(len(later)):
        later[x] = cells[x] + 1 if (cells[x] != 0) & (cells[x] != last) else 0
    for rule in wanted:
        state, least, most = np.uint8(rule[0]), rule[1], rule[2]
        for x in range(len(later)):
            later[x] = 1 if (cells[x] == state) & (least <= counts[x]) & (counts[x] <= most) else later[x]
