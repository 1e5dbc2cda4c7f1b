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
from game.life.world import Edges, World

SeamTable = NDArray[np.int64]


class Seams(NamedTuple):
    """Which bits the tiles at the rim borrow from across a seam."""

    spans: SeamTable
    """`spans[y, x]` is the range of a tile's bridges. Along an endless side the index is 0."""
    bridges: SeamTable
    """Rows of dx, dy in tiles, and a range of patches."""
    patches: SeamTable
    """Rows of: which of the 3x3 tiles round the reader, its row, the far row, a rotation, a mask."""


def wraps_whole_tiles(world: World) -> tuple[bool, bool]:
    """Whether the seam at the sides, and the one at top and bottom, just join tiles, and need no bridges."""
    straight = world.edges in (Edges.TORUS, Edges.CYLINDER) and not any(world.shift)
    return world.joins if straight and world.width % 64 == world.height % 64 == 0 else (False, False)


def tiles_of(world: World) -> tuple[int, int]:
    """How many tiles a board is across and down. An endless side counts as one."""
    return max(1, -(-world.width // 64)), max(1, -(-world.height // 64))


@lru_cache(maxsize=16)
def seams_of(world: World) -> Seams:
    across, down = tiles_of(world)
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


def _table(*columns: NDArray[np.integer]) -> SeamTable:
    return np.stack(columns, axis=1).astype(np.int64)


def _run_starts(keys: SeamTable) -> SeamTable:
    return np.flatnonzero(np.diff(keys, prepend=keys[:, :1] - 1).any(axis=0))


def _ghosts(world: World, across: int) -> SeamTable:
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


def _border(world: World, board: Rect) -> tuple[SeamTable, SeamTable]:
    """The places within reach of `board` that are across a seam."""
    reach = world.rule.reach
    outer = board.grown(reach)
    strips = [Rect(outer.x, y, outer.w, reach) for y in (outer.y, board.bottom)]
    strips += [Rect(x, 0, reach, board.h) for x in (outer.x, board.right)]
    ys, xs = np.concatenate([np.mgrid[strip.slices()].reshape(2, -1) for strip in strips], axis=1)
    far_x, far_y, inside = world.wrap(xs, ys)
    ghost = inside & ((far_x != xs) | (far_y != ys)) & (not any(wraps_whole_tiles(world)))
    return xs[ghost], ys[ghost]
