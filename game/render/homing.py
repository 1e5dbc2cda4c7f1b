"""Far out a pixel is a great many cells, and a zoom into the very pixel pointed at would end in the void."""

import numpy as np

from game.life.lattice import Point
from game.life.pattern import Cell, Rect
from game.life.world import Edges
from game.play.unfolding import Readable
from game.render import plane
from game.render.camera import View
from game.render.plane import ExactPoint
from game.render.raster import raster

_REACH = 16
"""How many squares away from the pointer cells are looked for."""
_FROM_SCALE = 8
_FINER = 16


def nearest_cells(board: Readable, view: View, anchor: Point, zoom: float) -> ExactPoint | None:
    """Where the cells nearest to `anchor`, in pixels from the middle, are: closely enough for this zoom.

    None if there are none near, or if the view is close enough to aim by hand.
    """
    scale, aim = raster(view).scale, view.camera.panned(*anchor)
    if scale < _FROM_SCALE or board.world.edges is not Edges.INFINITE:
        return None
    pointed = plane.cell_at((aim.u, aim.v), view.lattice)
    around = Rect(pointed[0] // scale, pointed[1] // scale, 1, 1).grown(_REACH)
    while square := _nearest(board, around, scale, pointed):
        found = square[0] * scale + scale // 2, square[1] * scale + scale // 2
        if scale == 1 or scale * zoom * _FINER <= 1:
            return plane.centre(found, view.lattice)
        finer = min(_FINER, scale)
        around, scale = Rect(square[0] * finer, square[1] * finer, finer, finer), scale // finer
    return None


def _nearest(board: Readable, squares: Rect, scale: int, cell: Cell) -> Cell | None:
    """Of these squares, the one that holds cells and is nearest to a cell."""
    ys, xs = board.read(Rect(*(n * scale for n in squares)), scale).nonzero()
    if not len(xs):
        return None
    across, down = (cell[0] - squares.x * scale) / scale, (cell[1] - squares.y * scale) / scale
    best = np.hypot(xs + 0.5 - across, ys + 0.5 - down).argmin()
    return squares.x + int(xs[best]), squares.y + int(ys[best])
