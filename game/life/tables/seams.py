"""A world's seams as a table, which is all that the kernels know of its surface.

What lies within reach beyond the edges is a few rectangles, each showing a part of the board, turned
or flipped. `World.wrap` says where a rectangle's corner really is, and which way its sides run.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.life.pattern import Rect
from game.life.world import World

Seams = NDArray[np.int64]
"""A row a rectangle: its left, top, right and bottom; the same of the part that it shows; the cell that
its corner shows; and how that cell moves for a step right, and for a step down."""


@lru_cache(maxsize=16)
def seams_of(world: World) -> Seams:
    reach, rows = world.rule.reach, []
    for copy, part in world.parts(world.rect.grown(reach), most=reach + 2):
        if part != world.rect:
            xs = np.array([part.x, min(part.x + 1, part.right - 1), part.x])
            ys = np.array([part.y, part.y, min(part.y + 1, part.bottom - 1)])
            corner, across, down = np.stack(world.wrap(xs, ys)[:2], axis=1)
            rows.append([*sides(part), *sides(copy.home(part)), *corner, *across - corner, *down - corner])
    return np.array(rows, np.int64).reshape(-1, 14)


def sides(rect: Rect) -> tuple[int, int, int, int]:
    return rect.x, rect.y, rect.right, rect.bottom
