"""The cube's frame: its far walls, which are drawn before the cells, and its near edges, drawn after."""

from functools import lru_cache
from itertools import combinations, product

import numpy as np
import pygame
from pygame.surfarray import pixels2d

from game.life3d.slices import AXES, Slice
from game.render.life3d.orbit import Floats, Projection
from game.render.life3d.shading import floor_colour
from game.render.text import lettering
from game.render.theme import Colour, Theme, mix

_LEAST_GRID_PIXELS = 22
_FACES = list(product(range(3), (0, 1)))
_CORNERS = list(product((0, 1), repeat=3))
_EDGES = [
    ({a, b}, [n for n, corner in enumerate(_CORNERS) if corner[a[0]] == a[1] and corner[b[0]] == b[1]])
    for a, b in combinations(_FACES, 2)
    if a[0] != b[0]
]
"""The two faces that meet in each edge, and its two corners."""
_DASHES = [(n / 25, (n + 1) / 25) for n in range(0, 25, 2)]


def _ring(axis: int, end: int) -> list[int]:
    """A face's corners, in order round it."""
    a, b, c, d = (n for n, corner in enumerate(_CORNERS) if corner[axis] == end)
    return [a, b, d, c]


_RINGS = {face: _ring(*face) for face in _FACES}


@lru_cache(maxsize=4)
def _outline(side: int, plane: Slice | None) -> Floats:
    """The cube's eight corners, then the slice's four."""
    corners = np.array(_CORNERS, np.float32) * side - 0.5
    if plane is None:
        return corners
    rim = corners[_RINGS[plane.axis, 0]]
    rim[:, plane.axis] = plane.level
    return np.vstack((corners, rim))


@lru_cache(maxsize=4)
def _grids(faces: tuple[tuple[int, int], ...], side: int, spacing: int) -> Floats:
    """The ends of each face's lines, which join like points of two opposite sides."""
    corners = _outline(side, None)[[_RINGS[face] for face in faces]]
    starts, ends = corners[:, None, [0, 3, 0, 1]], corners[:, None, [1, 2, 3, 2]]
    shares = np.arange(spacing, side, spacing, dtype=np.float32)[:, None, None] / side
    points: Floats = starts + (ends - starts) * shares
    return points


class Cage:
    """The frame as one view sees it. A face is an axis and an end of it, 0 or 1."""

    def __init__(self, view: Projection, theme: Theme, wraps: bool, plane: Slice | None) -> None:
        self._view, self._theme, self._wraps, self._plane = view, theme, wraps, plane
        pixels = view.pixels(_outline(view.side, plane)).tolist()
        self._corners, self._rim = pixels[:8], pixels[8:]
        eye = view.eye.tolist()
        self._near = {
            (axis, end) for axis, end in _FACES if (eye[axis] > view.side - 0.5 if end else eye[axis] < -0.5)
        }

    @property
    def shows_floor(self) -> bool:
        return (2, 0) not in self._near

    def draw_far(self, canvas: pygame.Surface) -> None:
        theme, view = self._theme, self._view
        # SDL's own fill bypasses the cache, which slows all that is then drawn.
        pixels2d(canvas).T.fill(canvas.map_rgb(theme.outside))
        spacing = next((n for n in (1, 2, 5, 10) if n * view.scale >= _LEAST_GRID_PIXELS), 20)
        far = tuple(face for face in _FACES if face not in self._near)
        grids = view.pixels(_grids(far, view.side, spacing)).reshape(len(far), -1, 2, 2).tolist()
        for (axis, end), grid in zip(far, grids, strict=True):
            colour = floor_colour(theme) if axis == 2 else mix(theme.background, theme.grid, 0.2 * axis)
            pygame.draw.polygon(canvas, colour, [self._corners[n] for n in _RINGS[axis, end]])
            colour = mix(theme.grid, theme.edge, 0.12) if axis == 2 else theme.grid
            for start, stop in grid:
                pygame.draw.line(canvas, colour, start, stop)
        self._draw_edges(canvas, 0, mix(theme.grid, theme.edge, 0.35))
        self._draw_edges(canvas, 1, theme.edge)
        self._draw_rim(canvas, False, mix(theme.background, theme.zone, 0.55))

    def draw_near(self, canvas: pygame.Surface) -> None:
        """The near edges cross the cells, so they are faint."""
        theme = self._theme
        self._draw_edges(canvas, 2, mix(theme.background, theme.edge, 0.55))
        self._draw_rim(canvas, True, mix(theme.background, theme.zone, 0.8))

    def draw_axes(self, canvas: pygame.Surface) -> None:
        """A small compass in the corner."""
        theme, middle = self._theme, pygame.Vector2(40, canvas.height - 40)
        pygame.draw.circle(canvas, theme.panel, middle, 34)
        for axis, (right, down, _near) in enumerate(self._view.axes.T.tolist()):
            heading = pygame.Vector2(right, down)
            colour = theme.accent if self._plane and axis == self._plane.axis else theme.dim
            pygame.draw.aaline(canvas, colour, middle, middle + heading * 17)
            letter = lettering(AXES[axis], colour)
            canvas.blit(letter, letter.get_rect(center=middle + heading * 25))

    def _draw_edges(self, canvas: pygame.Surface, near_faces: int, colour: Colour) -> None:
        """As on a flat board, a seam is dashed and a wall is solid."""
        pieces = _DASHES if self._wraps and near_faces else [(0.0, 1.0)]
        for faces, corners in _EDGES:
            if len(faces & self._near) == near_faces:
                a, b = (pygame.Vector2(self._corners[n]) for n in corners)
                for start, stop in pieces:
                    pygame.draw.line(canvas, colour, a.lerp(b, start), a.lerp(b, stop))

    def _draw_rim(self, canvas: pygame.Surface, near: bool, colour: Colour) -> None:
        if self._plane:
            u, v = self._plane.flat_axes
            for n, face in enumerate(((u, 0), (v, 1), (u, 1), (v, 0))):
                if (face in self._near) == near:
                    pygame.draw.line(canvas, colour, self._rim[n], self._rim[(n + 1) % 4])
