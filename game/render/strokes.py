"""Lines and arrows that stay cheap however far off the surface their ends are."""

import math

import pygame

from game.life.lattice import Point
from game.render.theme import Colour

Pixel = tuple[int, int]


def _clipped(surface: pygame.Surface, start: Point, end: Point) -> tuple[float, float] | None:
    """The shares of the way from start to end between which the line is on the surface."""
    first, last = 0.0, 1.0
    for a, b, size in zip(start, end, surface.get_size(), strict=True):
        if a != b:
            low, high = sorted(((-4 - a) / (b - a), (size + 4 - a) / (b - a)))
            first, last = max(first, low), min(last, high)
        elif not -4 <= a <= size + 4:
            return None
    return (first, last) if first <= last else None


def _along(start: Point, end: Point, share: float) -> Pixel:
    return round(start[0] + (end[0] - start[0]) * share), round(start[1] + (end[1] - start[1]) * share)


def solid_line(surface: pygame.Surface, colour: Colour, start: Point, end: Point, width: int = 1) -> None:
    if shares := _clipped(surface, start, end):
        pygame.draw.line(surface, colour, _along(start, end, shares[0]), _along(start, end, shares[1]), width)


def dashed_line(surface: pygame.Surface, colour: Colour, start: Point, end: Point, dash: int = 8) -> None:
    shares, length = _clipped(surface, start, end), math.dist(start, end)
    if not shares or not length:
        return
    (x, y), dx, dy = start, (end[0] - start[0]) / length, (end[1] - start[1]) / length
    for begin in range(
        int(shares[0] * length) // (2 * dash) * 2 * dash, math.ceil(shares[1] * length), 2 * dash
    ):
        stop = min(begin + dash, length)
        pygame.draw.line(surface, colour, (x + dx * begin, y + dy * begin), (x + dx * stop, y + dy * stop))


def arrowhead(surface: pygame.Surface, colour: Colour, tip: Point, heading: Point, size: float) -> None:
    length = math.hypot(*heading)
    if not length or not _clipped(surface, tip, tip):
        return
    dx, dy = heading[0] / length * size, heading[1] / length * size
    wings = [(tip[0] - dx + side * dy * 0.7, tip[1] - dy - side * dx * 0.7) for side in (1, -1)]
    pygame.draw.polygon(surface, colour, [tip, *wings])


def arrow(surface: pygame.Surface, colour: Colour, start: Point, heading: Point, length: float) -> None:
    scale = length / (math.hypot(*heading) or 1)
    end = start[0] + heading[0] * scale, start[1] + heading[1] * scale
    solid_line(surface, colour, start, _along(start, end, 0.85), 2)
    arrowhead(surface, colour, end, heading, min(9, length / 2))
