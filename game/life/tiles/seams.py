"""A world's seams as tables, which is all that the kernel knows of its surface.

A tile at the rim has ghost cells: neighbours that lie over a seam. A bridge leads from it to a
tile where some of them really are, and the bridge's patches each carry the bits of one row across.
Tubes need only one ring of tiles described, because a bridge gives its far end as an offset.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.pattern import Rect
from game.life.world import World

Table = NDArray[np.int64]


class Seams(NamedTuple):
    spans: Table
    """`spans[y, x]` is the range of a tile's bridges. Along an endless side the index is 0."""
    bridges: Table
    """Rows of dx, dy in tiles, and a range of patches."""
    patches: Table
    """Rows of: which of the 3x3 tiles round the reader, its row, the far row, a rotation, a mask."""


@lru_cache(maxsize=16)
def seams_of(world: World) -> Seams:
    across, down = (max(1, -(-side // 64)) for side in (world.width, world.height))
    ghosts = _ghosts(world, across)
    ghosts = ghosts[:, np.lexsort(ghosts[::-1])]
    # Ghosts that differ only in their bit share a patch, so a straight seam crosses a word at a time.
    starts = _run_starts(ghosts[:7])
    masks = np.bitwise_or.reduceat(1 << ghosts[7], starts)
    merged = ghosts[:, starts]
    firsts = _run_starts(merged[:3])
    lasts = np.append(firsts, len(starts))[1:]
    bounds = np.searchsorted(merged[0, firsts], np.arange(across * down + 1))
    return Seams(
        _table(bounds[:-1], bounds[1:]).reshape(down, across, 2),
        _table(*merged[1:3, firsts], firsts, lasts),
        _table(*merged[3:7], masks),
    )


def _table(*columns: NDArray[np.integer]) -> Table:
    return np.stack(columns, axis=1).astype(np.int64)


def _run_starts(keys: Table) -> Table:
    return np.flatnonzero(np.diff(keys, prepend=keys[:, :1] - 1).any(axis=0))


def _ghosts(world: World, across: int) -> Table:
    """A column for each ghost of each tile: the tile, then its bridge, its patch and its bit."""
    reach, board = world.rule.reach, Rect(0, 0, world.width or 64, world.height or 64)
    xs, ys = _border(world, board)
    # A ghost is in sight of up to four tiles: those under the corners of its neighbourhood.
    sightings = [
        np.stack([np.clip(xs + dx, 0, board.w - 1) >> 6, np.clip(ys + dy, 0, board.h - 1) >> 6, xs, ys])
        for dx in (-reach, reach)
        for dy in (-reach, reach)
    ]
    tile_x, tile_y, xs, ys = np.concatenate(sightings, axis=1)
    far_x, far_y, _inside = world.wrap(xs, ys)
    bridge = (far_x >> 6) - tile_x, (far_y >> 6) - tile_y
    near = ((ys >> 6) - tile_y + 1) * 3 + (xs >> 6) - tile_x + 1
    return np.stack(
        [tile_y * across + tile_x, *bridge, near, ys & 63, far_y & 63, (xs - far_x) & 63, xs & 63]
    )


def _border(world: World, board: Rect) -> tuple[Table, Table]:
    """The places within reach of `board` that are across a seam."""
    reach = world.rule.reach
    outer = board.grown(reach)
    strips = [Rect(outer.x, y, outer.w, reach) for y in (outer.y, board.bottom)]
    strips += [Rect(x, 0, reach, board.h) for x in (outer.x, board.right)]
    ys, xs = np.concatenate([np.mgrid[strip.slices()].reshape(2, -1) for strip in strips], axis=1)
    far_x, far_y, inside = world.wrap(xs, ys)
    ghost = inside & ((far_x != xs) | (far_y != ys))
    return xs[ghost], ys[ghost]
