"""A slice seen flat, as a board of squares."""

from dataclasses import dataclass

import numpy as np
import pygame

from game.life3d.cube import NEWBORN, Cube
from game.life3d.rule import Node
from game.life3d.slices import Slice
from game.render.life3d.orbit import Orbit
from game.render.theme import Theme, mix

_LEAST_GRID_PIXELS = 5


@dataclass(frozen=True)
class FlatView:
    """The square of a slice that a rectangle shows: `span` nodes each way, from `corner` up and right."""

    plane: Slice
    corner: tuple[int, int]
    span: int
    rect: pygame.Rect

    @staticmethod
    def of(plane: Slice, side: int, orbit: Orbit, rect: pygame.Rect) -> "FlatView":
        """As much as the orbit looks at."""
        span = min(side, round(1.15 * side / orbit.zoom))
        starts = (round((orbit.centre[axis] + 0.5) * side - span / 2) for axis in plane.flat_axes)
        u, v = (max(0, min(side - span, start)) for start in starts)
        return FlatView(plane, (u, v), span, rect)

    def node_at(self, pixel: tuple[int, int]) -> Node | None:
        if not self.rect.collidepoint(pixel):
            return None
        across, up = pixel[0] - self.rect.x, self.rect.bottom - 1 - pixel[1]
        u, v = self.corner
        return self.plane.node(u + across * self.span // self.rect.w, v + up * self.span // self.rect.h)

    def square(self, node: Node) -> pygame.Rect:
        u, v = (at - start for at, start in zip(self.plane.flat(node), self.corner, strict=True))
        left, right, low, high = (-(-n * self.rect.w // self.span) for n in (u, u + 1, v, v + 1))
        return pygame.Rect(self.rect.x + left, self.rect.bottom - high, right - left, high - low)

    def paint(self, surface: pygame.Surface, cube: Cube, theme: Theme) -> None:
        """The cells of the two slices next to this one show faintly, since they are neighbours too."""
        (u, v), (axis, level), side = self.corner, self.plane, cube.space.side
        ages, shades = self.plane.of(cube.ages), np.zeros((side, side), np.uint8)
        for other in (level - 1, level + 1):
            if cube.space.wraps or 0 <= other < side:
                shades |= Slice(axis, other % side).of(cube.ages) > 0
        shades[ages > 0], shades[ages == NEWBORN] = 2, 3
        edges = -(-np.arange(self.span + 1) * self.rect.w // self.span)
        widths, seen = np.diff(edges), shades[u : u + self.span, v : v + self.span]
        pixels = seen.T.repeat(widths, axis=1).repeat(widths, axis=0)
        if self.rect.w >= _LEAST_GRID_PIXELS * self.span:
            pixels[edges[1:-1]] = pixels[:, edges[1:-1]] = 4
        picture = pygame.image.frombuffer(pixels[::-1].tobytes(), self.rect.size, "P")
        beside = mix(theme.background, theme.survivor, 0.22)
        picture.set_palette([theme.background, beside, theme.survivor, theme.newborn, theme.grid])
        surface.blit(picture, self.rect)
