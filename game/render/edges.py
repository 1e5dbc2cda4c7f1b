"""Walls and seams. Arrowheads on a seam show which edge it joins, and which way round."""

import math

import pygame

from game.life.lattice import HEX, SQUARE
from game.life.pattern import Rect
from game.life.world import Copy, Edges, World
from game.render.camera import View
from game.render.plane import ExactPoint, local_origin, translated
from game.render.strokes import Pixel, arrowhead, dashed_line, solid_line
from game.render.theme import Colour, Theme


def frame_of(rect: Rect, view: View, margin: float = 0) -> list[Pixel]:
    """The pixels at the corners of a rectangle of cells, clockwise from the top left."""

    def place(x: int, y: int, dx: float, dy: float) -> ExactPoint:
        """Worked out near the origin, and then moved out."""
        left, top = local_origin((x, y))
        u, v = x - left + dx, y - top + dy
        if view.lattice is HEX:
            u, v = u - 0.5 - (v - 0.5) / 2, (v - 0.5) * math.sqrt(3) / 2
        elif view.lattice is not SQUARE:
            u, v = u - 0.5, v * math.sqrt(3)
        return translated((u, v), (left, top), view.lattice)

    left, right = (rect.x, -margin), (rect.right, margin)
    top, bottom = (rect.y, -margin / 2), (rect.bottom, margin / 2)
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return [view.pixel(place(x, y, dx, dy)) for (x, dx), (y, dy) in corners]


def draw_edges(surface: pygame.Surface, view: View, world: World, home: Copy, theme: Theme) -> None:
    if world.edges is not Edges.INFINITE:
        # Other lattices have ragged edges, which a wall must clear.
        ragged = view.lattice is not SQUARE and world.edges is Edges.BOUNDED
        draw_joins(surface, frame_of(home.rect, view, 0.5 * ragged), world, theme.edge)


def draw_joins(surface: pygame.Surface, corners: list[Pixel], world: World, colour: Colour) -> None:
    """The usual diagram of a surface: edges with like arrows are glued, arrow to arrow."""
    top_left, top_right, bottom_right, bottom_left = corners
    (join_x, join_y), (twist_x, twist_y) = world.joins, world.twists
    sphere = world.edges is Edges.SPHERE
    right = (bottom_right, top_right) if twist_x else (top_right, bottom_right)
    bottom = (bottom_right, bottom_left) if twist_y else (bottom_left, bottom_right)
    for (start, end), exists, joined, heads in (
        ((top_left, bottom_left), world.width, join_x, 1),
        (right, world.width, join_x, 2 if sphere else 1),
        ((top_left, top_right), world.height, join_y, 1 if sphere else 2),
        (bottom, world.height, join_y, 2),
    ):
        if exists and joined:
            dashed_line(surface, colour, start, end)
            length = max(1.0, math.dist(start, end))
            for head in range(heads):
                share = 0.5 + (head * 8 - (heads - 2) * 4) / length
                tip = start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
                arrowhead(surface, colour, tip, (end[0] - start[0], end[1] - start[1]), 7)
        elif exists:
            solid_line(surface, colour, start, end, 3)
