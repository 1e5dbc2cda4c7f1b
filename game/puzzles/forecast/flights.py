"""A story's flights as straight lines on the plane, and where they cross without a collision."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from game.life.lattice import Point
from game.puzzles.forecast.story import Body, Story

_SEAM_GENERATIONS = 64
"""A ship that lies across a seam for longer is flying along it, and is lost from sight."""
_NEAR = 48
"""Ships that pass further apart in time than this have nothing to do with each other."""


class FlightLeg(NamedTuple):
    """A ship's way from its start or a seam to its end or the next seam. Generations may be fractions."""

    ship: Body
    origin: Point
    """Where it would be in generation 0."""
    velocity: Point
    first: float
    last: float

    def at(self, generation: float) -> Point:
        return self.origin[0] + self.velocity[0] * generation, self.origin[1] + self.velocity[1] * generation

    def passes(self, point: Point) -> float:
        """The generation in which the ship is nearest to a point."""
        return max(self.first, min(self.last, self.abreast(point)))

    def abreast(self, point: Point) -> float:
        """The generation in which it would be level with a point, had it flown straight for ever."""
        (du, dv), u, v = self.velocity, point[0] - self.origin[0], point[1] - self.origin[1]
        return (u * du + v * dv) / (du * du + dv * dv)

    def until(self, generation: int, clear: float) -> "FlightLeg | None":
        """The part flown by then, stopping `clear` cells short of the ship as it is at the start and then."""
        margin = clear / math.hypot(*self.velocity)
        first, last = self.first or margin, self.last if self.last < generation else generation - margin
        return self._replace(first=first, last=last) if first < last else None


class NearMiss(NamedTuple):
    """Two lanes cross, and one of the player's ships is there so many generations after the other ship."""

    place: Point
    generation: float
    late: int


def legs(story: Story) -> list[FlightLeg]:
    return [leg for ship, end in story.flights.items() for leg in _legs(story, ship, end)]


def _legs(story: Story, ship: Body, end: int) -> Iterator[FlightLeg]:
    world, first = story.surface.world, float(ship.since)
    while first < end:
        coming = range(math.ceil(first), math.ceil(first) + _SEAM_GENERATIONS)
        seen, phase = next(((g, phase) for g in coming if (phase := story.fleet.ship(ship.at(g)))), (0, None))
        if phase is None:
            return
        here, velocity = story.fleet.centre(ship.at(seen), phase), phase.velocity
        to_edge = min(
            ((side if speed > 0 else 0) - at) / speed
            for at, speed, side in zip(here, velocity, (world.width, world.height), strict=True)
            if speed
        )
        last = min(end, seen + max(1, to_edge))
        origin = here[0] - velocity[0] * seen, here[1] - velocity[1] * seen
        yield FlightLeg(ship, origin, velocity, first, last)
        first = last


def joined(flown: Iterable[FlightLeg]) -> list[FlightLeg]:
    """The legs, with those that overlap on one lane, as a stream's do, made one."""
    lanes: dict[object, list[FlightLeg]] = defaultdict(list)
    for leg in sorted(flown, key=lambda leg: leg.first - leg.abreast((0, 0))):
        (u, v), (du, dv) = leg.origin, leg.velocity
        lane = lanes[leg.ship.own, leg.velocity, round(u * dv - v * du, 3)]
        if lane and lane[-1].abreast(leg.at(leg.first)) <= lane[-1].last:
            lane[-1] = lane[-1]._replace(last=max(lane[-1].last, lane[-1].abreast(leg.at(leg.last))))
        else:
            lane.append(leg)
    return [leg for lane in lanes.values() for leg in lane]


def near_misses(flown: Sequence[FlightLeg]) -> list[NearMiss]:
    """For each crossing of lanes that the player has a hand in, the closest call."""
    closest: dict[tuple[int, int], NearMiss] = {}
    for pair in combinations(flown, 2):
        ours, other = pair if not pair[1].ship.own else reversed(pair)
        if ours.ship.own and ours.ship is not other.ship and (miss := _crossing(ours, other)):
            cell = round(miss.place[0] + 0.01), round(miss.place[1] + 0.01)
            closest[cell] = min(miss, closest.get(cell, miss), key=lambda each: abs(each.late))
    return sorted(closest.values(), key=lambda each: abs(each.late))


def _crossing(ours: FlightLeg, other: FlightLeg) -> NearMiss | None:
    (a, b), (c, d) = ours.velocity, other.velocity
    u, v, skew = other.origin[0] - ours.origin[0], other.origin[1] - ours.origin[1], a * d - b * c
    if not skew:
        return None
    when, theirs = (u * d - v * c) / skew, (u * b - v * a) / skew
    if (
        ours.first <= when <= ours.last
        and other.first <= theirs <= other.last
        and abs(when - theirs) <= _NEAR
    ):
        return NearMiss(ours.at(when), when, math.floor(when - theirs + 0.51))
    return None
