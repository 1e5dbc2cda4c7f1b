"""A circuit's board in the window."""

import math

from game.life.pattern import Cell, Rect
from game.render.camera import Camera
from game.render.raster import LINES_FROM
from game.screens.board.view import BoardView

_PORT_ROOM = 72, 36
"""Pixels of the width and the height that Fit leaves for the ports and their names."""
_STEPS = 32
SEE_THROUGH = ":board"
"""Ends the id of a spot, such as a label's, through which the board is still pointed at."""


class CircuitView(BoardView):
    """Boards are so large that a whole number of pixels to a cell could waste half the window."""

    @property
    def pointed(self) -> Cell | None:
        mouse, spot = self.app.inputs.mouse, self.app.inputs.pointed
        if self.cursor is None and mouse and spot and spot.id.endswith(SEE_THROUGH):
            return self.cell_at(mouse)
        return super().pointed

    def framing(self, cells: Rect) -> Camera:
        zoom = min((self.rect.w - _PORT_ROOM[0]) / cells.w, (self.rect.h - _PORT_ROOM[1]) / cells.h)
        zoom = math.floor(zoom) if zoom >= LINES_FROM else math.floor(zoom * _STEPS) / _STEPS
        return Camera(cells.x + cells.w / 2, cells.y + cells.h / 2, max(zoom, 1 / _STEPS))
