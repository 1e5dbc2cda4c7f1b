"""What is drawn over the board: the diagram, the hand's work, and what is wrong."""

import pygame

from game.circuits.parts import Machine, Part
from game.circuits.wiring import End, Leg, Trouble, Wiring
from game.life.lattice import Point
from game.puzzles.circuit_session import CircuitSession
from game.render.circuit_marks import (
    draw_bodies,
    draw_catchment,
    draw_floor,
    draw_gliders,
    draw_stub,
    draw_wiring,
    pixel_of,
)
from game.render.overlay import Overlay
from game.render.strokes import solid_line
from game.render.theme import Colour, mix
from game.screens.circuit.hand import PartHand
from game.ui.icons import icon

_BADGES_BELOW = 4
"""From this zoom on, a part's cells are large enough to know it by."""
_NEAR_PIXELS = 12


def role_icon(part: Part) -> str:
    return f"part_{part.role.value}"


def draw_building(overlay: Overlay, session: CircuitSession, hand: PartHand, wiring: Wiring) -> None:
    theme, machine, selected = overlay.theme, hand.machine, hand.selected
    whole, pointed = machine + session.building.fixed, None if hand.carry else hand.pointed_part
    flawed = {index for flaw in wiring.flaws for index in flaw.parts}
    draw_wiring(overlay, wiring)
    draw_bodies(overlay, session.given_away, mix(theme.background, theme.target, 0.6))
    for leg in wiring.legs:
        if leg.source in selected and leg.signal.live:
            start, end = (pixel_of(overlay.view, point) for point in leg.ends)
            solid_line(overlay.surface, theme.zone, start, end, 3)
    for index, placed in enumerate(whole):
        colour = theme.edge if index >= len(machine) else None
        colour = (
            theme.danger if index in flawed else theme.newborn if index in (*selected, pointed) else colour
        )
        draw_bodies(overlay, (placed,), colour, 2 if index in selected else 1)
    _draw_bends(overlay, wiring, whole)
    _draw_open_inputs(overlay, wiring, whole)
    _draw_badges(overlay, whole, len(machine))
    # Crosses and the ring lie near the ports, whose names must stay whole.
    for flaw in wiring.flaws:
        if flaw.kind is Trouble.STRAY:
            _sign(overlay, "close", flaw.point, theme.danger)
    if (landing := hand.landing) and landing.snap and landing.snap.aim:
        _ring(overlay, landing.snap.aim, theme.accent)
    draw_floor(overlay, wiring.floor)
    for flaw in wiring.flaws:
        if flaw.kind is not Trouble.STRAY:
            _sign(overlay, "warning", flaw.point, theme.danger)
    if box := hand.box:
        overlay.frame(box, theme.newborn, dashed=True)
    if hand.view.cursor is not None:
        overlay.brackets(hand.view.cursor, theme.target)


def draw_running(overlay: Overlay, session: CircuitSession) -> None:
    theme, building, shown = overlay.theme, session.building, session.clock.shown
    draw_wiring(overlay, building.wiring, faint=True)
    draw_bodies(overlay, building.whole, mix(theme.background, theme.survivor, 0.3))
    if shown:
        draw_gliders(overlay, building.wiring.legs, shown, session.clock.generation)
    draw_floor(overlay, building.floor)
    if failure := session.clock.failure:
        if failure.part is not None:
            draw_bodies(overlay, building.whole[failure.part : failure.part + 1], theme.danger, 2)
        _ring(overlay, failure.point, theme.danger)


def _draw_bends(overlay: Overlay, wiring: Wiring, whole: Machine) -> None:
    """The way through each part."""
    for leg in wiring.legs:
        if leg.end is End.PART and leg.target is not None and not whole[leg.target].part.inner:
            for port in whole[leg.target].outputs:
                start, end = pixel_of(overlay.view, leg.ends[1]), pixel_of(overlay.view, port.point)
                solid_line(overlay.surface, overlay.theme.zone, start, end)


def _draw_open_inputs(overlay: Overlay, wiring: Wiring, whole: Machine) -> None:
    """A stub of the lane that a part is still waiting on."""
    fed = {(leg.target, leg.lane.track) for leg in wiring.legs if leg.signal.live}
    for index, placed in enumerate(whole):
        for port in placed.inputs:
            if (index, port.lane.track) not in fed and not wiring.feeding(port):
                if placed.inputs[1:]:
                    draw_catchment(overlay, port)
                draw_stub(overlay, port, named=bool(placed.part.inner))


def _draw_badges(overlay: Overlay, whole: Machine, own: int) -> None:
    """Each part's symbol, in place of cells too small to make out; a lock on the level's own."""
    for index, placed in enumerate(whole):
        side = min(placed.rect.w, placed.rect.h) * overlay.view.zoom
        if index >= own:
            _sign(overlay, "lock", (placed.rect.x, placed.rect.y), overlay.theme.dim, 1)
        if overlay.view.zoom < _BADGES_BELOW:
            _sign(overlay, role_icon(placed.part), placed.middle, overlay.theme.text, 1 + (side >= 30))


def _sign(overlay: Overlay, name: str, point: Point, colour: Colour, scale: int = 2) -> None:
    picture = icon(name, colour, scale)
    box = picture.get_rect(center=pixel_of(overlay.view, point))
    if box.colliderect(overlay.surface.get_rect()):
        pygame.draw.rect(overlay.surface, overlay.theme.background, box.inflate(2, 2))
        overlay.surface.blit(picture, box)


def _ring(overlay: Overlay, point: Point, colour: Colour) -> None:
    centre, radius = pixel_of(overlay.view, point), max(17, round(4 * overlay.view.zoom))
    if overlay.surface.get_rect().inflate(2 * radius, 2 * radius).collidepoint(centre):
        pygame.draw.circle(overlay.surface, colour, centre, radius, 2)


def leg_near(wiring: Wiring, point: Point, zoom: float) -> Leg | None:
    """The live lane under the pointer."""
    leg = min((leg for leg in wiring.legs if leg.signal.live), key=lambda leg: leg.away(point), default=None)
    return leg if leg and leg.away(point) * zoom <= _NEAR_PIXELS else None
