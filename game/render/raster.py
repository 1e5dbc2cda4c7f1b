"""From a grid of cells to a grid of pixels, for each lattice."""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np

from game.life.lattice import SQUARE
from game.life.pattern import Coords, Grid, Rect
from game.play.still import blocks
from game.render.camera import View

LINES_FROM = 5.0
"""The zoom from which cells have a line between them."""


class Raster:
    """Which entry of a grid each pixel of a view shows. The grid is `rect` read at `scale`.

    The scale is chosen so that every entry gets a pixel: a lone cell shows at any zoom.
    """

    def __init__(self, view: View) -> None:
        square = view.lattice is SQUARE
        self.scale = scale = 1 << max(0, math.ceil(math.log2((1 if square else 1.5) / view.zoom) - 1e-9))
        self.blocks = x, y, columns, rows = blocks(view.cells, scale)
        self.rect = Rect(x * scale, y * scale, columns * scale, rows * scale)
        self.lined = view.zoom >= (LINES_FROM if square else LINES_FROM + 2)

        # One pixel more each way, to see where the next cell begins.
        us, vs = (
            (np.arange(n + 1) + 0.5 - o) / view.zoom for n, o in zip(view.size, view.origin, strict=True)
        )
        xs, ys = view.lattice.cells_at(us[None, :], vs[:, None])
        if scale > 1:
            xs, ys = xs // scale, ys // scale
        self._index: Coords | None = None
        if square:
            self._columns, self._rows = self._lined(xs[0] - x, columns), self._lined(ys[:, 0] - y, rows)
        else:
            index = (ys - y) * columns + (xs - x)
            self._index = index[:-1, :-1].astype(np.intp)
            if self.lined:
                border = (self._index != index[:-1, 1:]) | (self._index != index[1:, :-1])
                self._index += border * np.int32(rows * columns)

    def _lined(self, index: Coords, count: int) -> Coords:
        """Each cell's last pixel is sent to a second grid, which holds the lines' colours."""
        last = index[:-1] != index[1:] if self.lined else False
        return (index[:-1] + last * count).astype(np.intp)

    def pixels(self, cells: Grid, line_of: Grid) -> Grid:
        """The picture of a grid of colour numbers; `line_of` gives the number of each one's border."""
        lines = line_of[cells] if self.lined else cells
        if self._index is not None:
            return (np.stack((cells, lines)) if self.lined else cells).take(self._index)
        if self.lined:
            cells = np.block([[cells, lines], [lines, lines]])
        return _stretched(cells, self._columns).take(self._rows, axis=0)


def _stretched(cells: Grid, columns: Coords) -> Grid:
    if (np.diff(columns) == 1).all():
        return cells[:, columns[0] : columns[-1] + 1]
    return cells.take(columns, axis=1, mode="clip")


@lru_cache(maxsize=4)
def raster(view: View) -> Raster:
    return Raster(view)
