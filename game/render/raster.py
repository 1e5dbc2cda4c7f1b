"""From a grid of cells to a grid of pixels, for each lattice."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.life.density import squares_of
from game.life.lattice import SQUARE
from game.life.pattern import Coords, Rect
from game.render import plane
from game.render.camera import NUDGE, View

Inks = NDArray[np.unsignedinteger[Any]]
"""A grid of colour numbers."""

LINES_FROM = 5.0
"""The zoom from which cells have a line between them."""
_FINEST = 256
"""Far out, the lattice is taken to have no more than so many cells to a square's side."""


class Raster:
    """Which entry of a grid each pixel of a view shows. The grid is `rect` read at `scale`.

    The scale is chosen so that every entry gets a pixel: a lone cell shows at any zoom.
    """

    def __init__(self, view: View) -> None:
        square = view.lattice is SQUARE
        self.scale = scale = 1 << max(0, math.ceil(math.log2((1 if square else 1.5) / view.zoom) - 1e-9))
        self.blocks = x, y, columns, rows = squares_of(view.cells, scale)
        self.rect = Rect(x * scale, y * scale, columns * scale, rows * scale)
        self.lined = view.zoom >= (LINES_FROM if square else LINES_FROM + 2)

        xs, ys = self._entries(view)
        self._index: Coords | None = None
        if square:
            self._columns, self._rows = _run(self._lined(xs[0], columns)), _run(self._lined(ys[:, 0], rows))
        else:
            index = ys * columns + xs
            self._index = index[:-1, :-1].astype(np.intp)
            if self.lined:
                border = (self._index != index[:-1, 1:]) | (self._index != index[1:, :-1])
                self._index += border * np.int32(rows * columns)

    def _entries(self, view: View) -> tuple[Coords, Coords]:
        """Each pixel's column and row in the grid, with one pixel more to see where the next cell begins."""
        scale, unit = self.scale, max(1, self.scale // _FINEST)
        (left, top), corner = plane.anchor(view.point((0, 0)), view.lattice, 2 * scale)
        us, vs = (
            (start / unit + np.arange(n + 1) / (view.zoom * unit) + NUDGE)
            for start, n in zip(corner, view.size, strict=True)
        )
        xs, ys = view.lattice.cells_at(us[None, :], vs[:, None])
        if scale > 1:
            xs, ys = xs // (scale // unit), ys // (scale // unit)
        return xs + (left // scale - self.blocks.x), ys + (top // scale - self.blocks.y)

    def _lined(self, index: Coords, count: int) -> Coords:
        """Each cell's last pixel is sent to a second grid, which holds the lines' colours."""
        last = index[:-1] != index[1:] if self.lined else False
        return (np.clip(index[:-1], 0, count - 1) + last * count).astype(np.intp)

    def pixels(self, cells: Inks, line_of: Inks) -> Inks:
        """The picture of a grid of colour numbers; `line_of` gives the number of each one's border."""
        lines = line_of.take(cells) if self.lined else cells
        if self._index is not None:
            return (np.stack((cells, lines)) if self.lined else cells).take(self._index, mode="clip")
        if self.lined:
            cells = np.block([[cells, lines], [lines, lines]])
        return _stretched(_stretched(cells, self._columns, 1), self._rows, 0)


def _run(index: Coords) -> Coords | slice:
    """As a slice, which copies nothing, if each entry has one pixel."""
    return slice(index[0], index[-1] + 1) if len(index) and (np.diff(index) == 1).all() else index


def _stretched(cells: Inks, index: Coords | slice, axis: int) -> Inks:
    if isinstance(index, slice):
        return cells[:, index] if axis else cells[index]
    return cells.take(index, axis=axis, mode="clip")


@lru_cache(maxsize=4)
def raster(view: View) -> Raster:
    return Raster(view)
