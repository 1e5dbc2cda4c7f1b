"""A circuit as a diagram over its cells, so that it reads at a pixel or two a cell."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import pygame

from game.circuits.lanes import CLOCK, Lane, Port
from game.circuits.parts import Machine, Part, Placed
from game.circuits.wiring import End, Floor, Leg, Wiring
from game.life.lattice import Point
from game.life.pattern import Pattern
from game.life.pose import Pose
from game.play.unfolding import Readable
from game.render.camera import View
from game.render.overlay import Overlay
from game.render.strokes import Pixel, dashed_line, solid_line
from game.render.text import cut, lettering
from game.render.theme import Colour, Theme, mix

PORT_RADIUS = 9
_ARROW_SPACING = 72
"""Pixels across from one arrow on a lane to the next."""
_FILLED_UP_TO = 6
"""The zoom beyond which a part's own cells are picture enough."""
_HATCH, _STUB = 10, 48
_MARGIN = 1.5
"""Cells between a part and its outline."""


def pixel_of(view: View, point: Point) -> Pixel:
    """The pixel of a point of a circuit, in which the middle of a cell is whole."""
    (x, y), zoom = view.origin, view.camera.zoom
    return x + round((point[0] + 0.5) * zoom), y + round((point[1] + 0.5) * zoom)


def draw_floor(overlay: Overlay, floor: Floor) -> None:
    """Hatched obstacles, and the ports with their names: inputs solid, outputs hollow."""
    surface, theme = overlay.surface, overlay.theme
    for obstacle in floor.obstacles:
        box, ink = overlay.pixel_box(obstacle), mix(theme.background, theme.edge, 0.4)
        if seen := box.clip(surface.get_rect()):
            patch = surface.subsurface(seen)
            for x in range(-(seen.x + seen.y - box.x - box.y) % _HATCH, seen.w + seen.h, _HATCH):
                pygame.draw.line(patch, ink, (x, 0), (x - seen.h, seen.h))
            pygame.draw.rect(surface, theme.edge, box, 1)
    for port in floor.inputs:
        _draw_port(overlay, port, theme.zone, entering=True)
    for port in floor.outputs:
        _draw_port(overlay, port, theme.target, entering=False)


def _draw_port(overlay: Overlay, port: Port, colour: Colour, entering: bool) -> None:
    surface, theme = overlay.surface, overlay.theme
    (x, y), (hx, hy) = pixel_of(overlay.view, port.point), port.lane.heading
    if not surface.get_rect().inflate(4 * PORT_RADIUS, 4 * PORT_RADIUS).collidepoint(x, y):
        return
    pygame.draw.circle(surface, colour if entering else theme.background, (x, y), PORT_RADIUS)
    pygame.draw.circle(surface, colour, (x, y), PORT_RADIUS + 1, 2)
    ink = theme.background if entering else colour
    pygame.draw.line(surface, ink, (x - 4 * hx, y - 4 * hy), (x, y), 3)
    _arrow(surface, ink, (x + 4 * hx, y + 4 * hy), (hx, hy), 7)
    name = lettering(cut(port.name, 96), colour, bold=True)
    # The name goes where the lane is not.
    box, beyond = name.get_rect(centery=y), -hx if entering else hx
    box.centerx = x + beyond * (PORT_RADIUS + 5 + box.w // 2)
    if box.left < 0 or box.right > surface.width:
        box.center = x, y + (-hy if entering else hy) * (PORT_RADIUS + 11)
    box.clamp_ip(surface.get_rect())
    surface.fill(theme.outside, box.inflate(4, -2))
    surface.blit(name, box)


def draw_wiring(overlay: Overlay, wiring: Wiring, faint: bool = False) -> None:
    """Every lane; dashed where a part has nothing to send. `faint` is for under a running machine."""
    idle, rays = mix(overlay.theme.background, overlay.theme.dim, 0.5), set()
    for leg in wiring.legs:
        if leg.signal.live:
            draw_lane(overlay, leg.lane, leg.start, leg.stop, faint)
        elif not faint and leg.ray not in rays:
            start, end = (pixel_of(overlay.view, point) for point in leg.ends)
            dashed_line(overlay.surface, idle, start, end, 6)
        rays.add(leg.ray)
    fed = {leg.lane.track for leg in wiring.legs if leg.end is End.PORT and leg.signal.live}
    for port in wiring.floor.outputs:
        if not faint and port.lane.track not in fed:
            draw_catchment(overlay, port)


def draw_lane(overlay: Overlay, lane: Lane, start: int, stop: int, faint: bool = False) -> None:
    """A lane between two generations, with arrows along it."""
    colour = _lane_colour(overlay.theme, faint)
    first, last = pixel_of(overlay.view, lane.point(start)), pixel_of(overlay.view, lane.point(stop))
    solid_line(overlay.surface, colour, first, last, 1 if faint else 2)
    _draw_arrows(overlay.surface, colour, first, last, lane.heading)


@lru_cache(maxsize=4)
def _lane_colour(theme: Theme, faint: bool) -> Colour:
    return mix(theme.background, theme.zone, 0.3 if faint else 0.75)


def draw_catchment(overlay: Overlay, port: Port) -> None:
    """The lane that a port waits on, back to the wall."""
    colour = mix(overlay.theme.background, overlay.theme.target, 0.55)
    far = port.lane.point(min(port.generation, port.lane.enters(overlay.world.rect)))
    dashed_line(overlay.surface, colour, pixel_of(overlay.view, port.point), pixel_of(overlay.view, far), 6)


def draw_stub(overlay: Overlay, port: Port, named: bool) -> None:
    """The last stretch of the lane into a port, dashed."""
    colour, (hx, hy) = overlay.theme.target, port.lane.heading
    x, y = pixel_of(overlay.view, port.point)
    dashed_line(overlay.surface, colour, (x, y), (x - hx * _STUB, y - hy * _STUB), 6)
    _draw_arrows(overlay.surface, colour, (x - hx * _STUB, y - hy * _STUB), (x, y), (hx, hy))
    if named:
        name = lettering(port.name, colour, bold=True)
        overlay.surface.blit(name, name.get_rect(center=(x - hx * (_STUB + 8), y - hy * (_STUB + 8))))


def _draw_arrows(surface: pygame.Surface, colour: Colour, start: Pixel, end: Pixel, heading: Pixel) -> None:
    length = abs(end[0] - start[0])
    if length < 12:
        return
    count, area = length // _ARROW_SPACING + 1, surface.get_rect()
    for n in range(count):
        way = (2 * n + 1) * length // (2 * count) + 2
        tip = start[0] + heading[0] * way, start[1] + heading[1] * way
        if area.collidepoint(tip):
            _arrow(surface, colour, tip, heading, 7)


def _arrow(surface: pygame.Surface, colour: Colour, tip: Pixel, heading: Pixel, size: int) -> None:
    """A diagonal arrowhead is the corner of a square, and so has crisp edges."""
    x, y = tip
    pygame.draw.polygon(surface, colour, (tip, (x - heading[0] * size, y), (x, y - heading[1] * size)))


def draw_bodies(overlay: Overlay, machine: Machine, colour: Colour | None = None, width: int = 1) -> None:
    """A tinted outline round each part."""
    surface, view = overlay.surface, overlay.view
    colour, (x, y) = colour or mix(overlay.theme.background, overlay.theme.survivor, 0.6), view.origin
    for placed in machine:
        if not placed.rect.overlap(view.cells.grown(2)):
            continue
        corners = _outline(placed.part, placed.pose.flip, placed.pose.rotate)
        left, top = (placed.at[0] - _MARGIN) * view.zoom + x, (placed.at[1] - _MARGIN) * view.zoom + y
        if view.zoom <= _FILLED_UP_TO and not placed.part.inner:
            surface.blit(_body(corners, view.zoom, colour, width), (round(left), round(top)))
        else:
            points = [(left + u * view.zoom, top + v * view.zoom) for u, v in corners]
            for start, end in zip(points, points[1:] + points[:1], strict=True):
                solid_line(surface, colour, start, end, width)


@lru_cache(maxsize=256)
def _outline(part: Part, flip: bool, rotate: int) -> tuple[Point, ...]:
    """The tightest octagon round a part, measured from the top-left of its margin."""
    placed = Placed(part, (0, 0), Pose(0, flip, rotate))
    cells = Pattern.united(placed.cells_at(n) for n in range(0, part.period, 1 + part.period // 30))
    xs, ys = cells.xs + 0.5 + _MARGIN, cells.ys + 0.5 + _MARGIN
    w, h, slack = placed.rect.w + 2 * _MARGIN, placed.rect.h + 2 * _MARGIN, 2 * _MARGIN
    nw, ne, se, sw = (
        max(0.0, float(across.min()) - slack)
        for across in (xs + ys, w - xs + ys, w + h - xs - ys, xs + h - ys)
    )
    return (nw, 0), (w - ne, 0), (w, ne), (w, h - se), (w - se, h), (sw, h), (0, h - sw), (0, nw)


@lru_cache(maxsize=256)
def _body(corners: Sequence[Point], zoom: float, colour: Colour, width: int) -> pygame.Surface:
    points = [(round(u * zoom), round(v * zoom)) for u, v in corners]
    body = pygame.Surface([max(side) + 2 for side in zip(*points, strict=True)], pygame.SRCALPHA)
    pygame.draw.polygon(body, (*colour, 44), points)
    pygame.draw.polygon(body, colour, points, width)
    return body


def draw_gliders(overlay: Overlay, legs: Iterable[Leg], board: Readable, generation: int) -> None:
    """A ring round each glider that is really there on a lane, where it would be only a speck."""
    view, rect = overlay.view, overlay.world.rect
    if view.zoom > 4:
        return
    cells, radius = board.read(rect), max(6, round(3 * view.zoom))
    for leg in legs:
        if leg.signal.live:
            for moment in range(leg.start + (generation - leg.start) % CLOCK, leg.stop, CLOCK):
                point = leg.lane.point(moment)
                x, y = round(point[0]), round(point[1])
                if cells[max(0, y - 1) : y + 2, max(0, x - 1) : x + 2].any():
                    pygame.draw.circle(
                        overlay.surface, overlay.theme.newborn, pixel_of(view, point), radius, 1
                    )
