"""Labels, arrows, rings and spotlights, which keep to their cells however the camera moves."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Vector2

from game.life.pattern import Pattern
from game.life.world import World
from game.render.camera import Camera
from game.render.overlay import Overlay
from game.render.plane import NEAR, ExactPoint, Real, is_near
from game.render.strokes import arrowhead, solid_line
from game.render.text import CHAR, wrapped
from game.render.theme import Colour, Theme
from game.studio.demo import Callout
from game.studio.encoding.clip import Size
from game.studio.marks.captions import label_scale, plate
from game.studio.marks.label_places import LabelPlaces

LABEL_WIDTH = 22 * CHAR
LEADER = 22
"""The length of a label's pointer, in the font's pixels."""
_SHADE = 200
"""How much of the board a spotlight hides, of 255."""
_LARGEST = 20_000
"""Pixels. An ellipse any larger is not drawn: it would take long, and its rim is far from the picture."""


def draw_callouts(
    overlay: Overlay, callouts: Sequence[Callout], generation: Real, camera: Camera, room: Rect
) -> None:
    """Labels keep within `room`. `camera` is not snapped to pixels, or they would tremble as it flies."""
    surface, theme = overlay.surface, overlay.theme
    scale = label_scale(surface.get_size())
    placed = [(each, _box(overlay, each, generation, camera)) for each in callouts]
    if lit := tuple(
        tuple(ellipse_round(box, camera.zoom)) for each, box in placed if each.kind == "spotlight"
    ):
        surface.blit(_shade(surface.get_size(), lit, theme.outside), (0, 0))
    for each, box in placed:
        colour: Colour = getattr(theme, each.colour)
        rim = ellipse_round(box, camera.zoom)
        if each.kind == "ring":
            _draw_ring(surface, colour, rim, 2 * scale)
        elif each.kind == "spotlight":  # On a dark board the shade alone is hard to see.
            _draw_ring(surface, theme.frame, rim, scale)
        elif each.kind == "arrow":
            reach = min(camera.zoom, NEAR / max(1, *map(abs, each.tail)))
            tail = Vector2(box.center) + Vector2(each.tail) * reach
            _draw_arrow(surface, colour, tail, Vector2(box.center), 2 * scale)
    labels = [
        (each, box) for each, box in placed if each.kind == "label" and surface.get_rect().colliderect(box)
    ]
    _draw_labels(surface, labels, theme, room)


def ellipse_round(box: Rect, zoom: float) -> Rect:
    """The bounds of an ellipse that clears the corners of a box by half a cell."""
    return box.inflate(*(2 * math.ceil((side * (math.sqrt(2) - 1) + max(zoom, 8)) / 2) for side in box.size))


def on_board(world: World, point: ExactPoint, shown: Callable[[Pattern], Pattern]) -> ExactPoint:
    """A ship that flies out at one seam comes in at another. `shown` places the board's cells."""
    if not any(world.joins) or not is_near(*point):
        return point
    lattice, point = world.rule.lattice, (float(point[0]), float(point[1]))
    cell = lattice.cell_at(point)
    image = next(iter(shown(world.wrapped(Pattern.of([cell])))), cell)
    u, v = Vector2(point) + lattice.centre(image) - lattice.centre(cell)
    return u, v


def _box(overlay: Overlay, callout: Callout, generation: Real, camera: Camera) -> Rect:
    """The pixels of a callout's region, kept within what a rectangle can hold."""
    region = callout.region(generation)
    middle = on_board(overlay.world, (region.u, region.v), overlay.shown)
    x, y = (
        2 * math.floor((at + side / 2) / 2 + 0.51)
        for at, side in zip(camera.offset(middle), overlay.view.size, strict=True)
    )
    w, h = (max(2, 2 * round(min(side * camera.zoom, 2**28) / 2)) for side in (region.w, region.h))
    return Rect([max(-(2**28), min(2**28, n)) for n in (x - w // 2, y - h // 2, w, h)])


def _draw_ring(surface: pygame.Surface, colour: Colour, rim: Rect, width: int) -> None:
    if max(rim.size) <= _LARGEST:
        pygame.draw.ellipse(surface, colour, rim, width)


def _draw_labels(
    surface: pygame.Surface, labels: Sequence[tuple[Callout, Rect]], theme: Theme, room: Rect
) -> None:
    """The words come last, so that no pointer runs across them."""
    scale = label_scale(surface.get_size())
    within = room.inflate(-4 * scale, -4 * scale)
    places, plates = LabelPlaces(LEADER * scale, within), []
    for label, target in labels:
        colour = getattr(theme, label.colour)
        lines = wrapped(label.text, min(LABEL_WIDTH, within.w // scale - 2 * CHAR))
        picture = plate(lines, scale, theme.panel, colour, colour)
        box, tail, tip = places.find(target.inflate(4 * scale, 4 * scale), picture.get_size(), label.side)
        _draw_arrow(surface, colour, tail, tip, scale)
        plates.append((picture, (box.x // 2 * 2, box.y // 2 * 2)))
    surface.blits(plates)


def _draw_arrow(surface: pygame.Surface, colour: Colour, tail: Vector2, tip: Vector2, width: int) -> None:
    head = 4 + 4 * width
    neck = tip.move_towards(tail, head - 1)
    # A slanting line is drawn as wide as its level cut, which would make it look thin.
    slant = (tip - tail).length() / max(1, abs(tip.x - tail.x), abs(tip.y - tail.y))
    solid_line(surface, colour, (tail.x, tail.y), (neck.x, neck.y), round(width * slant))
    arrowhead(surface, colour, (tip.x, tip.y), (tip.x - tail.x, tip.y - tail.y), head)


@lru_cache(maxsize=1)
def _shade(size: Size, lit: tuple[tuple[int, ...], ...], colour: Colour) -> pygame.Surface:
    shade = pygame.Surface(size, pygame.SRCALPHA)
    shade.fill((*colour, _SHADE))
    for bounds in map(Rect, lit):
        if max(bounds.size) <= _LARGEST:
            pygame.draw.ellipse(shade, (0, 0, 0, 0), bounds)
        else:
            shade.fill((0, 0, 0, 0), bounds.clip(shade.get_rect()))
    return shade
