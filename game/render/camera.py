"""Where on the plane a window looks, and how cells and pixels map to each other, at any distance."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from game.life.lattice import Lattice, Point
from game.life.pattern import Cell, Rect
from game.render import plane
from game.render.plane import NEAR, ExactPoint, Real, between, moved

MAX_ZOOM = 64.0
MIN_ZOOM = 2.0**-1000
"""As far out as a float goes, with room for a picture's width."""
NUDGE = 2.0**-22
"""Of a cell: a pixel whose middle is on an edge falls the same way, however its place was rounded."""

ZOOM_STOPS = (
    *(2.0**n for n in range(-1000, -18, 2)),
    *(2.0**n for n in range(-18, 1)),
    *(2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, MAX_ZOOM),
)
"""Zooms at which every cell is the same whole number of pixels, or every pixel of cells."""


@dataclass(frozen=True)
class Camera:
    """The point of the plane in the middle of the picture, and the pixels to a cell."""

    u: Real = 0.0
    v: Real = 0.0
    zoom: float = 8.0

    @classmethod
    def fitting(cls, cells: Rect, lattice: Lattice, size: tuple[int, int], most: float = MAX_ZOOM) -> Camera:
        """The closest camera that shows all these cells in a picture of this size."""
        us, vs = zip(
            *(point for cell in _corner_cells(cells) for point in plane.corners(cell, lattice)), strict=True
        )
        w, h = moved(max(us), min(us), -1), moved(max(vs), min(vs), -1)
        zoom = float(min(size[0] / w, size[1] / h, most))
        zoom = math.floor(zoom) if zoom >= 2 else max(zoom, MIN_ZOOM)
        return cls(moved(min(us), w, 0.5), moved(min(vs), h, 0.5), zoom)

    def panned(self, dx: float, dy: float) -> Camera:
        """Moved by so many pixels."""
        return Camera(moved(self.u, dx / self.zoom), moved(self.v, dy / self.zoom), self.zoom)

    def translated(self, move: Cell, lattice: Lattice) -> Camera:
        """The camera that sees the same once every cell has made this move."""
        return Camera(*plane.translated((self.u, self.v), move, lattice), self.zoom)

    def zoomed(self, zoom: float, anchor: Point = (0, 0)) -> Camera:
        """At another zoom, with the point `anchor` pixels from the middle staying where it is."""
        held = self.panned(*anchor)
        return Camera(held.u, held.v, max(MIN_ZOOM, min(MAX_ZOOM, zoom))).panned(-anchor[0], -anchor[1])

    def offset(self, point: ExactPoint) -> Point:
        """How many pixels from the middle a point is; no more than `NEAR`."""
        dx, dy = (
            moved(0, moved(at, eye, -1), self.zoom) for at, eye in zip(point, (self.u, self.v), strict=True)
        )
        return float(max(-NEAR, min(NEAR, dx))), float(max(-NEAR, min(NEAR, dy)))

    def toward(self, goal: Camera, share: float) -> Camera:
        """Part of the way to another camera, along the path on which an anchored point stays still."""
        if goal.zoom > self.zoom:  # Measured from the closer end, the way is right to a pixel throughout.
            return goal.toward(self, 1 - share)
        zoom = self.zoom * (goal.zoom / self.zoom) ** share
        if not math.isclose(goal.zoom, self.zoom):
            share = (1 / zoom - 1 / self.zoom) / (1 / goal.zoom - 1 / self.zoom)
        return Camera(between(self.u, goal.u, share), between(self.v, goal.v, share), zoom)


@dataclass(frozen=True)
class View:
    """A camera on a lattice, filling a picture whose top-left pixel is 0, 0."""

    camera: Camera
    lattice: Lattice
    size: tuple[int, int]

    @property
    def zoom(self) -> float:
        return self.camera.zoom

    @cached_property
    def origin(self) -> tuple[int, int]:
        """The pixel of the plane's origin: whole, so that cells keep their widths in a pan."""
        camera, (w, h) = self.camera, self.size
        return w // 2 - round(moved(0, camera.u, self.zoom)), h // 2 - round(moved(0, camera.v, self.zoom))

    def pixel(self, point: ExactPoint) -> tuple[int, int]:
        """No further off than `NEAR`, so that pygame can hold it."""
        x, y = (
            max(-NEAR, min(NEAR, start + math.ceil(moved(-0.5, at, self.zoom))))
            for start, at in zip(self.origin, point, strict=True)
        )
        return x, y

    def point(self, pixel: tuple[int, int]) -> ExactPoint:
        """The point of the plane in the middle of a pixel."""
        halves = [2 * (at - start) + 1 for at, start in zip(pixel, self.origin, strict=True)]
        u, v = (
            n / 2 / self.zoom if abs(n) < NEAR * self.zoom else plane.settled(n / Fraction(2 * self.zoom))
            for n in halves
        )
        return u, v

    def cell_at(self, pixel: tuple[int, int]) -> Cell:
        u, v = self.point(pixel)
        return plane.cell_at((moved(u, NUDGE), moved(v, NUDGE)), self.lattice)

    def centre(self, cell: Cell) -> tuple[int, int]:
        return self.pixel(plane.centre(cell, self.lattice))

    @cached_property
    def middle(self) -> Cell:
        return plane.cell_at((self.camera.u, self.camera.v), self.lattice)

    @cached_property
    def cells(self) -> Rect:
        """A rectangle of cells that covers the picture."""
        w, h = self.size
        xs, ys = zip(*(self.cell_at(pixel) for pixel in ((0, 0), (w, 0), (0, h), (w, h))), strict=True)
        return Rect.spanning((min(xs), min(ys)), (max(xs), max(ys))).grown(2)


def _corner_cells(rect: Rect) -> list[Cell]:
    return [(x, y) for x in (rect.x, rect.right - 1) for y in (rect.y, rect.bottom - 1)]
