"""Where the cube is seen from, and where its nodes fall in a picture. z points up."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.life3d.rule import Node
from game.life3d.slices import Slice

Floats = NDArray[np.float32]
Point3D = tuple[float, float, float]

LEAST_ZOOM = 0.5
_FEWEST_ACROSS = 4
"""Zoomed right in, the picture is about this many cells across."""
_EMPTY_SPAN = 24
"""Of an empty cube no more is framed, so that its nodes are large enough to click."""
_EYE = 3.0
"""The eye's distance, in sides of the cube. Zooming does not move it, so nothing is ever behind it."""
_ROOM = 1.62, 1.74
"""The width and height that the cube needs as it turns, in sides."""


@dataclass(frozen=True)
class Orbit:
    """A view of a cube of any size. Angles are in degrees."""

    yaw: float = 28
    pitch: float = 26
    zoom: float = 1
    centre: Point3D = (0, 0, 0)
    """What is looked at, in sides from the cube's middle."""

    def turned(self, right: float, down: float) -> Orbit:
        return replace(self, yaw=self.yaw - right, pitch=max(-89.0, min(89.0, self.pitch + down)))

    def zoomed(self, factor: float, side: int) -> Orbit:
        return replace(self, zoom=max(LEAST_ZOOM, min(self.zoom * factor, max(2, side / _FEWEST_ACROSS))))

    def centred(self, centre: Iterable[float]) -> Orbit:
        x, y, z = (max(-0.5, min(0.5, float(each))) for each in centre)
        return replace(self, centre=(x, y, z))

    def framing(self, bbox: tuple[int, ...] | None, side: int, least: float = 16) -> Orbit:
        """On these cells with room round them, but never on more than the whole cube."""
        if bbox is None:
            return replace(self, zoom=max(1, side / max(least, _EMPTY_SPAN)), centre=(0, 0, 0))
        corner, extent = bbox[:3], bbox[3:]
        span = min(side, max(least, 0.62 * math.hypot(*extent) + 3, 0.85 * max(extent) + 3))
        middle = ((low + length / 2) / side - 0.5 for low, length in zip(corner, extent, strict=True))
        slack = (1 - span / side) / 2
        return replace(self, zoom=side / span).centred(max(-slack, min(slack, each)) for each in middle)

    def towards(self, goal: Orbit, share: float) -> Orbit:
        if self == goal:
            return goal
        here, there = (np.array([o.yaw / 50, o.pitch / 50, o.zoom, *o.centre]) for o in (self, goal))
        if np.abs(there - here).max() < 0.001:
            return goal
        yaw, pitch, zoom, x, y, z = (here + (there - here) * share).tolist()
        return Orbit(yaw * 50, pitch * 50, zoom, (x, y, z))


class Projection:
    """An orbit in a picture of some size. A node is at its whole coordinates, in the middle of its cell."""

    def __init__(self, orbit: Orbit, side: int, size: tuple[int, int], parallel: bool = False) -> None:
        yaw, pitch = math.radians(orbit.yaw), math.radians(orbit.pitch)
        right = np.array([math.cos(yaw), math.sin(yaw), 0])
        away = np.array([-math.sin(yaw), math.cos(yaw), 0])
        up = np.array([0, 0, 1])
        down = -away * math.sin(pitch) - up * math.cos(pitch)
        self.axes = np.array([right, down, up * math.sin(pitch) - away * math.cos(pitch)], np.float32)
        """Right, down and towards the eye."""
        self.side, self.size = side, size
        self.scale = orbit.zoom * min(size[0] / _ROOM[0], size[1] / _ROOM[1]) / side
        """Pixels to a cell, at the depth of the centre."""
        self._distance = side * (1e4 if parallel else _EYE)
        self._centre = (np.array(orbit.centre) * side + (side - 1) / 2).astype(np.float32)
        # The near bottom corner looms, so the cube sits a little high.
        self._middle = size[0] / 2, size[1] / 2 - (0 if parallel else 0.05 * min(size) * math.sin(2 * pitch))
        self.eye = self._centre + self.axes[2] * self._distance

    def project(self, places: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """For three rows of x, y and z: pixels across and down, pixels to a cell, and nearness in cells."""
        seen = self.axes @ places
        seen -= (self.axes @ self._centre)[:, None]
        across, down, near = seen
        scale = np.float32(self.scale * self._distance) / (np.float32(self._distance) - near)
        seen[:2] *= scale
        seen[:2] += np.array(self._middle, np.float32)[:, None]
        return across, down, scale, near

    def pixels(self, points: ArrayLike) -> Floats:
        across, down, _scale, _near = self.project(np.asarray(points, np.float32).reshape(-1, 3).T)
        return np.array([across, down]).T

    def node_at(self, pixel: tuple[float, float], plane: Slice) -> Node | None:
        """The node of a slice that is nearest to a pixel's ray."""
        offset = np.subtract(pixel, self._middle) / self.scale
        through = self._centre + offset @ self.axes[:2]
        heading = self.axes[2] - offset @ self.axes[:2] / self._distance
        if abs(heading[plane.axis]) < 0.02:  # The slice is seen edge on.
            return None
        hit = np.rint(through + heading * (plane.level - through[plane.axis]) / heading[plane.axis])
        x, y, z = map(int, hit)
        return (x, y, z) if hit.min() >= 0 and hit.max() < self.side else None
