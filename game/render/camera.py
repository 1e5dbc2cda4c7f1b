"""Where on the plane a window looks, and how cells and pixels map to each other."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

from game.life.lattice import Lattice, Point
from game.life.pattern import Cell, Rect

MAX_ZOOM = 64.0
MIN_ZOOM = 2.0**-18
_REACH = 9e8

ZOOM_STOPS = (
    *(2.0**n for n in range(-18, 1)),
    2.0,
    3.0,
    4.0,
    6.0,
    8.0,
    12.0,
    16.0,
    24.0,
    32.0,
    48.0,
    MAX_ZOOM,
)
"""Zooms at which every cell is the same whole number of pixels, or every pixel of cells."""


@dataclass(frozen=True)
class Camera:
    """The point of the plane in the middle of the picture, and the pixels to a cell."""

    u: float = 0.0
    v: float = 0.0
    zoom: float = 8.0

    @classmethod
    def fitting(cls, cells: Rect, lattice: Lattice, size: tuple[int, int], most: float = MAX_ZOOM) -> Camera:
        """The closest camera that shows all these cells in a picture of this size."""
        us, vs = zip(
            *(point for cell in _corner_cells(cells) for point in lattice.corners(cell)), strict=True
        )
        zoom = min(size[0] / (max(us) - min(us)), size[1] / (max(vs) - min(vs)), most)
        zoom = math.floor(zoom) if zoom >= 2 else max(zoom, MIN_ZOOM)
        return cls((min(us) + max(us)) / 2, (min(vs) + max(vs)) / 2, zoom).limited()

    def limited(self) -> Camera:
        """Kept within the coordinates that cells can have."""
        u, v = (max(-_REACH, min(_REACH, value)) for value in (self.u, self.v))
        return Camera(u, v, max(MIN_ZOOM, min(MAX_ZOOM, self.zoom)))

    def panned(self, dx: float, dy: float) -> Camera:
        """Moved by so many pixels."""
        return Camera(self.u + dx / self.zoom, self.v + dy / self.zoom, self.zoom).limited()

    def zoomed(self, zoom: float, anchor: Point = (0, 0)) -> Camera:
        """At another zoom, with the point `anchor` pixels from the middle staying where it is."""
        change = 1 / self.zoom - 1 / zoom
        return Camera(self.u + anchor[0] * change, self.v + anchor[1] * change, zoom).limited()

    def toward(self, goal: Camera, share: float) -> Camera:
        """Part of the way to another camera, along the path on which an anchored point stays still."""
        zoom = self.zoom * (goal.zoom / self.zoom) ** share
        if not math.isclose(goal.zoom, self.zoom):
            share = (1 / zoom - 1 / self.zoom) / (1 / goal.zoom - 1 / self.zoom)
        return Camera(self.u + (goal.u - self.u) * share, self.v + (goal.v - self.v) * share, zoom)


@dataclass(frozen=True)
class View:
    """A camera on a lattice, filling a picture whose top-left pixel is 0, 0."""

    camera: Camera
    lattice: Lattice
    size: tuple[int, int]

    @property
    def zoom(self) -> float:
        return self.camera.zoom

    @property
    def origin(self) -> tuple[int, int]:
        """The pixel of the plane's origin: whole, so that cells keep their widths in a pan."""
        camera = self.camera
        return self.size[0] // 2 - round(camera.u * self.zoom), self.size[1] // 2 - round(
            camera.v * self.zoom
        )

    def pixel(self, point: Point) -> tuple[int, int]:
        x, y = self.origin
        return x + math.ceil(point[0] * self.zoom - 0.5), y + math.ceil(point[1] * self.zoom - 0.5)

    def point(self, pixel: tuple[int, int]) -> Point:
        """The point of the plane in the middle of a pixel."""
        x, y = self.origin
        return (pixel[0] + 0.5 - x) / self.zoom, (pixel[1] + 0.5 - y) / self.zoom

    def cell_at(self, pixel: tuple[int, int]) -> Cell:
        return self.lattice.cell_at(self.point(pixel))

    def centre(self, cell: Cell) -> tuple[int, int]:
        return self.pixel(self.lattice.centre(cell))

    @cached_property
    def middle(self) -> Cell:
        return self.lattice.cell_at((self.camera.u, self.camera.v))

    @cached_property
    def cells(self) -> Rect:
        """A rectangle of cells that covers the picture."""
        w, h = self.size
        xs, ys = zip(*(self.cell_at(pixel) for pixel in ((0, 0), (w, 0), (0, h), (w, h))), strict=True)
        return Rect.spanning((min(xs), min(ys)), (max(xs), max(ys))).grown(2)


def _corner_cells(rect: Rect) -> list[Cell]:
    return [(x, y) for x in (rect.x, rect.right - 1) for y in (rect.y, rect.bottom - 1)]
