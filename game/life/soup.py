"""Random soups."""

import numpy as np
from numpy.typing import NDArray

from game.life.pattern import Grid, Rect
from game.life.rule import Rule

_BAND = 1 << 17
"""Cells made at a time, few enough to stay in the processor's cache."""


def soup(rect: Rect, density: float, seed: int, rule: Rule) -> Grid:
    """Random cells, in all of the rule's colours.

    A cell depends only on the seed and its place, so a soup can be made in parts, and is the same
    on every machine.
    """
    grid = np.zeros((rect.h, rect.w), np.uint8)
    rows = max(1, _BAND // max(1, rect.w))
    for top in range(0, rect.h, rows):
        band = grid[top : top + rows]
        draws = noise(Rect(rect.x, rect.y + top, rect.w, len(band)), seed)
        band[:] = draws < np.int32(round(density * 65536))  # numpy 2.0 crashes on a plain 65536.
        if rule.colours > 1:
            band *= (1 + draws % rule.colours).astype(np.uint8)
    return grid


def noise(rect: Rect, seed: int) -> NDArray[np.uint16]:
    """Sixteen random bits for each cell. One hash serves four cells of a row."""
    key = _scrambled(np.array([seed % 2**64], np.uint64))
    rows = _scrambled(np.arange(rect.y, rect.bottom, dtype=np.int64).view(np.uint64) + key)
    fours = np.arange(rect.x // 4, rect.right // 4 + 1, dtype=np.int64).view(np.uint64)
    draws = _scrambled(rows[:, None] + fours).astype("<u8", copy=False).view("<u2")
    return draws[:, rect.x % 4 : rect.x % 4 + rect.w]


def _scrambled(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The SplitMix64 generator's output at these positions."""
    values = (values + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        values ^= values >> np.uint64(shift)
        values *= np.uint64(factor)
    return values ^ (values >> np.uint64(31))
