"""Follow every lane of a machine through its parts, without running it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from game.circuits.crossings import Outcome
from game.circuits.flaws import crossing_flaws, lane_flaws, leak_flaws, placing_flaws
from game.circuits.flow import Flow, Meeting, Stretch
from game.circuits.lanes import CLOCK, nearest_ticks
from game.circuits.parts import Machine
from game.circuits.rays import Ray, cast_rays
from game.circuits.wiring import Crossing, End, Floor, Join, Leg, Wiring, downstream


@lru_cache(maxsize=16)
def trace(floor: Floor, machine: Machine) -> Wiring:
    """The lanes, crossings and flaws of a machine. Solved machines in it are traced through their parts."""
    basics = tuple(basic for placed in machine for basic in placed.basics)
    owners = [index for index, placed in enumerate(machine) for _basic in placed.basics]
    rays = cast_rays(floor, basics)
    packed = {n for n, owner in enumerate(owners) if machine[owner].part.inner}
    flow = Flow(rays, basics, len(floor.inputs), packed)
    legs = {stretch: _leg(stretch, rays[stretch[0]], flow, owners) for stretch in sorted(flow.loads)}
    crossings = list(filter(None, (_crossing(met, flow, legs, machine) for met in flow.meetings)))
    live = {stretch: leg for stretch, leg in legs.items() if leg.signal.live}
    flaws = placing_flaws(floor, basics, owners) + lane_flaws(list(live.values()), rays, basics)
    flaws += crossing_flaws(crossings, list(live.values()), basics, owners)
    flaws += leak_flaws([legs[flow.last(ray)] for ray in sorted(flow.leaky)])
    joins = tuple(_joins(machine, list(live.values())))
    return Wiring(floor, tuple(legs.values()), tuple(crossings), joins, tuple(flaws))


def _leg(stretch: Stretch, ray: Ray, flow: Flow, owners: list[int]) -> Leg:
    index, n = stretch
    cuts, (signal, shift, _lag) = flow.cuts[index], flow.loads[stretch]
    last = n == len(cuts)
    return Leg(
        ray.lane.later(shift),
        (cuts[n - 1][0] if n else ray.start) + shift,
        (ray.stop if last else cuts[n][0]) + shift,
        signal,
        None if ray.source is None else owners[ray.source],
        ray.end if last else End.CROSSING,
        owners[ray.target] if last and ray.target is not None else None,
        index,
    )


def _crossing(met: Meeting, flow: Flow, legs: dict[Stretch, Leg], machine: Machine) -> Crossing | None:
    a, b = flow.before(met.first, met.here), flow.before(met.second, met.there)
    first, second = legs[a], legs[b]
    if not (first.signal.live and second.signal.live):
        return None
    timing = met.timing.later(flow.loads[a].shift - flow.loads[b].shift)
    outcomes = {
        timing.later(x - y).outcome for x in {0, first.signal.drift} for y in {0, second.signal.drift}
    }
    outcome = outcomes.pop() if len(outcomes) == 1 else Outcome.CRASH
    point = first.lane.point(met.here + flow.loads[a].shift)

    def inside(own: Leg, other: Leg) -> bool:
        if own.source is None or not machine[own.source].part.inner:
            return False
        return other.source == own.source or any(
            port.lane.track == other.lane.track for port in machine[own.source].inputs
        )

    inner = outcome is not Outcome.CRASH and (inside(first, second) or inside(second, first))
    return Crossing(point, first, second, timing, outcome, inner)


def _joins(machine: Machine, legs: list[Leg]) -> Iterator[Join]:
    for index, placed in enumerate(machine):
        if not placed.part.slack:
            continue
        lead, *others = [next((leg for leg in legs if leg.passes(port)), None) for port in placed.inputs]
        for leg, port, slack in zip(others, placed.inputs[1:], placed.part.slack, strict=True):
            if lead and leg:
                skew = leg.lane.time - port.lane.time - (lead.lane.time - placed.inputs[0].lane.time)
                ticks = nearest_ticks(skew)
                if _in_loop(index, legs):
                    # Any error would grow with every lap.
                    yield Join(port.point, index, leg, lead, skew - ticks * CLOCK, (0,), abs(ticks))
                else:
                    timed = lead.signal.timed and leg.signal.timed
                    yield Join(port.point, index, leg, lead, skew if timed else skew - ticks * CLOCK, slack)


def _in_loop(part: int, legs: list[Leg]) -> bool:
    """Whether gliders that leave a part come back to it by way of others."""
    return any(leg.target == part for leg in downstream(legs, part) if leg.source != part)
