"""Where a part in hand settles: on a lane, turned to suit it, and lined up with whatever is near."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import dist, inf
from typing import NamedTuple

from game.base.i18n import _
from game.circuits.crossings import Outcome, Timing, meeting, perpendicular
from game.circuits.lanes import CLOCK, HEADINGS, Heading, Lane, Port, along, oriented
from game.circuits.parts import Machine, Part, Placed, Role
from game.circuits.tracing import trace
from game.circuits.wiring import End, Floor, Leg, Wiring, downstream
from game.life.lattice import Point
from game.life.pose import Pose

STEP = 4
"""Generations in which a glider advances one cell, and so a part's least move along a lane."""

_GUN_RANGE = 60 * STEP
"""From how far a gun takes aim at a lane."""
_ELBOW = 7 * STEP
"""The room that a crossing needs before and after it."""
_DETENT = 6
"""From at least so many cells away, a part slides to where it lines up."""


class Snap(NamedTuple):
    """A part, settled."""

    placed: Placed
    aim: Point | None = None
    """The port or crossing that it is lined up with."""
    note: str = ""
    """What would line it up, when this part this way round cannot be."""
    wrong_colour: bool = False
    """It faces a port, and misses it by one lane."""


def snap(
    floor: Floor, others: Machine, part: Part, point: Point, reach: float, variant: int = 0
) -> Snap | None:
    """The part with its `grip` near the point, on a lane within `reach` cells; None if there is none.

    Each next `variant` is the other way round, and after that another input or another aim.
    """
    wiring = trace(floor, others)
    legs = [leg for leg in wiring.legs if leg.signal.live]
    wanting = _wanting(wiring, others)
    if part.role is Role.GUN:
        return _snap_gun(floor, others, part, point, reach, variant, legs, wanting)
    near = [(away, n) for n, leg in enumerate(legs) if (away := leg.away(point)) <= reach]
    if near and part.inputs:
        inlet = variant // 2 % len(part.inputs)
        return _lined_up(
            floor, part, inlet, variant % 2 == 1, legs[min(near)[1]], point, reach, legs, wanting
        )
    target = _behind(wanting, point, reach)
    if target and part.outputs:
        outlet = part.outputs[variant // 2 % len(part.outputs)]
        return Snap(seated(part, outlet, variant % 2 == 1, target.lane, point), target.point)
    return None


def variant_of(placed: Placed, wiring: Wiring | None = None) -> int:
    """The variant that keeps a part as it is while it is dragged. With the wiring, it keeps its input too."""
    return 2 * inlet_of(placed, wiring) + placed.pose.flip


def grip(placed: Placed, wiring: Wiring | None = None) -> Point:
    """The point by which a part is held: the one on its lane that is nearest to its middle."""
    lane = (placed.inputs or placed.outputs)[inlet_of(placed, wiring)].lane
    return lane.point(lane.when(placed.middle))


def inlet_of(placed: Placed, wiring: Wiring | None) -> int:
    """The first of a part's inputs that is fed; 0 if none is known to be."""
    return next((n for n, port in enumerate(placed.inputs) if wiring and wiring.feeding(port)), 0)


def seated(part: Part, port: Port, flip: bool, lane: Lane, point: Point) -> Placed:
    """The part with one of its ports on a lane and on that lane's beat, level with a point."""
    poses = (Pose(0, flip, rotate) for rotate in range(0, 360, 90))
    placed = Placed(
        part, (0, 0), next(pose for pose in poses if oriented(port.lane.heading, pose) == lane.heading)
    )
    own, (hx, hy) = port.placed(placed.pose, placed.origin).lane, lane.heading
    aside = hy * (lane.line - own.line) // 2
    x, y = placed.middle
    steps = round((along(lane.heading, point) - along(lane.heading, (x + aside, y))) / STEP)
    dx, dy = aside + hx * steps, hy * steps
    return placed.moved(dx, dy).retimed(lane.time - own.moved(dx, dy).time)


def advanced(placed: Placed, heading: Heading, steps: int) -> Placed:
    """Slid along a lane of this heading, and still on its beat."""
    return placed.moved(heading[0] * steps, heading[1] * steps).retimed(STEP * steps)


def colour_advice(wiring: Wiring, whole: Machine, own: int) -> str:
    """What to try, if a reflector among the first `own` parts just misses a port that it can never hit."""
    for leg in wiring.legs:
        if leg.signal.live and leg.end in (End.WALL, End.BLOCKED) and leg.source is not None:
            placed = whole[leg.source]
            if leg.source < own and placed.part.role is Role.REFLECTOR:
                fits = _port_fits(placed, placed.inputs[0].lane.heading, _wanting(wiring, whole), _DETENT)
                if {steps % 1 for steps, _port in fits} == {0.5}:
                    return _other_colour(placed.part)
    return ""


def _other_colour(reflector: Part) -> str:
    changes = meeting(reflector.inputs[0].lane, reflector.outputs[0].lane)[2].matched
    return _("Wrong colour: try a snark") if changes else _("Wrong colour: try a bouncer")


def _wanting(wiring: Wiring, machine: Machine) -> list[Port]:
    """The board's outputs and the parts' inputs that nothing feeds yet."""
    ports = [*wiring.floor.outputs, *(port for placed in machine for port in placed.inputs)]
    return [port for port in ports if wiring.feeding(port) is None]


def _behind(ports: list[Port], point: Point, reach: float) -> Port | None:
    """The port whose lane, on its way there, passes nearest to the point."""
    ways = [(port.lane.away(point, -inf, port.generation), n) for n, port in enumerate(ports)]
    return ports[min(ways)[1]] if ways and min(ways)[0] <= reach else None


def _lined_up(
    floor: Floor,
    part: Part,
    inlet: int,
    flip: bool,
    leg: Leg,
    point: Point,
    reach: float,
    legs: list[Leg],
    wanting: list[Port],
) -> Snap:
    """The part on a leg, slid a little if that makes an output meet a port, or vanish at a crossing."""
    placed, mirrored = (seated(part, part.inputs[inlet], way, leg.lane, point) for way in (flip, not flip))
    heading, most = leg.lane.heading, max(reach, _DETENT)
    for steps, aim in _inlet_fits(placed, heading, legs, most):
        return Snap(advanced(placed, heading, steps), aim)
    fits = sorted(_port_fits(placed, heading, wanting, most), key=lambda fit: (fit[0] % 1, abs(fit[0])))
    if fits and fits[0][0] % 1 == 0:
        return Snap(advanced(placed, heading, int(fits[0][0])), fits[0][1])
    if fits and part.role is Role.REFLECTOR:
        return Snap(placed, note=_other_colour(part), wrong_colour=True)
    if any(_port_fits(mirrored, heading, wanting, most)):
        return Snap(placed, note=_("The other exit faces that way"))
    late = leg.lane.time - placed.inputs[inlet].lane.time
    crossed = [other for other in legs if other.ray != leg.ray]
    vanishing = min(
        _crossing_fits(floor, placed, leg, late, crossed), key=lambda fit: abs(fit[0]), default=None
    )
    return Snap(advanced(placed, heading, vanishing[0]), vanishing[1]) if vanishing else Snap(placed)


def _inlet_fits(
    placed: Placed, heading: Heading, legs: list[Leg], most: float
) -> Iterator[tuple[int, Point]]:
    """By how many cells to slide so that a second stream, from the side, finds its input too."""
    for port in placed.inputs:
        shift = port.lane.moved(*heading).line - port.lane.line
        for leg in legs:
            if shift and leg.lane.heading == port.lane.heading and leg.lane.when(port.point) >= leg.start:
                steps, rest = divmod(leg.lane.line - port.lane.line, shift)
                if not rest and abs(steps) <= most:
                    yield steps, advanced(placed, heading, steps).inputs[placed.inputs.index(port)].point


def _port_fits(
    placed: Placed, heading: Heading, wanting: list[Port], most: float
) -> Iterator[tuple[float, Point]]:
    """By how many cells to slide so that an output flies to a port. Half a cell means the wrong colour."""
    for output in placed.outputs:
        lane = output.lane
        shift = lane.moved(*heading).line - lane.line
        for port in wanting:
            if port.lane.heading == lane.heading and lane.when(port.point) >= output.generation:
                miss = port.lane.line - lane.line
                if abs(miss) <= most * abs(shift):
                    yield miss and miss / shift, port.point


def _crossing_fits(
    floor: Floor, placed: Placed, leg: Leg, late: int, others: list[Leg]
) -> Iterator[tuple[int, Point]]:
    """By how many cells to slide so that an output's gliders vanish with those of an oncoming leg."""
    hx, hy = leg.lane.heading
    for output in placed.outputs:
        for other in others:
            if other.lane.heading != (-hx, -hy) or not perpendicular(output.lane, other.lane):
                continue
            for steps in range(-2, 3):
                lane = output.lane.moved(hx * steps, hy * steps).later(late + STEP * steps)
                here, there, timing = meeting(lane, other.lane)
                ahead = output.generation + late + STEP * steps < here < lane.leaves(floor.rect)
                if timing.brisk and ahead and other.start < there < other.stop:
                    yield steps, lane.point(here)


def _snap_gun(
    floor: Floor,
    others: Machine,
    gun: Part,
    point: Point,
    reach: float,
    variant: int,
    legs: list[Leg],
    wanting: list[Port],
) -> Snap | None:
    flip, muzzle = variant % 2 == 1, gun.outputs[0]
    target = _behind(wanting, point, reach)
    aims: list[tuple[Lane, Point | None]] = [(target.lane, target.point)] if target else []
    aims += [(lane, None) for lane in _shots(legs, point)]
    if not aims:
        return None
    lane, aim = aims[variant // 2 % len(aims)]
    placed = _backed_off(seated(gun, muzzle, flip, lane, point), legs)
    placed, crossing = timed_to_vanish(floor, others, placed)
    return Snap(placed, aim or crossing)


def _shots(legs: list[Leg], point: Point) -> list[Lane]:
    """For each heading, a lane from the point across the nearest leg that way, of a colour to match it."""
    found = []
    for heading in HEADINGS.values():
        lane = Lane.through((round(point[0]), round(point[1])), heading)
        hits = [
            (here, timing.matched)
            for here, timing in _crossed(lane, legs)
            if -_ELBOW / 2 <= here <= _GUN_RANGE
        ]
        if hits:
            here, matched = min(hits)
            found.append((here < 0, abs(here), lane if matched else lane.moved(1, 0)))
    return [lane for *_order, lane in sorted(found)]


def _crossed(lane: Lane, legs: Iterable[Leg]) -> Iterator[tuple[int, Timing]]:
    """When a lane crosses each of the legs that it does cross, and how."""
    for leg in legs:
        if perpendicular(lane, leg.lane):
            here, there, timing = meeting(lane, leg.lane)
            if leg.start < there < leg.stop:
                yield here, timing


def _backed_off(gun: Placed, legs: list[Leg]) -> Placed:
    """A gun that is held on the lane it should cross, drawn back until it is clear."""
    port = gun.outputs[0]
    held = port.lane.when(gun.middle)
    close = [
        leg for leg in legs if any(here >= held - _ELBOW / 2 for here, _timing in _crossed(port.lane, [leg]))
    ]
    while any(gun.space.passing(leg.lane) for leg in close):
        gun = advanced(gun, port.lane.heading, -1)
    return gun


def timed_to_vanish(floor: Floor, others: Machine, gun: Placed) -> tuple[Placed, Point | None]:
    """The gun retimed for most crossings on its way to vanish, and the first of them."""
    wiring = trace(floor, (*others, gun))
    own = {leg.ray for leg in downstream(wiring.legs, len(others))}
    met = [
        (c.timing if c.first.ray in own else Timing(-c.timing.gap, c.timing.matched), c.point)
        for c in wiring.crossings
        if (c.first.ray in own) != (c.second.ray in own)
    ]
    if not met:
        return gun, None
    met.sort(key=lambda crossing: dist(crossing[1], gun.outputs[0].point))

    def merit(delay: int) -> tuple[bool, int, int]:
        timings = [timing.later(delay) for timing, _point in met]
        crashes = sum(timing.outcome is Outcome.CRASH for timing in timings)
        return timings[0].brisk, -crashes, sum(timing.brisk for timing in timings)

    delays = {delay % CLOCK for timing, _point in met[:1] for delay in timing.delays(Outcome.VANISH)}
    return gun.retimed(max(sorted(delays), key=merit)), met[0][1]
