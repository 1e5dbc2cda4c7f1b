"""The first half of tracing: where each flight of gliders ends, and when it is flown.

A ray is the straight flight from an input of the board, or from an output of a part, to whatever stops it.
"""

from __future__ import annotations

from dataclasses import dataclass

from game.circuits.lanes import HEADINGS, Heading, Lane, Port, across, middle
from game.circuits.parts import Machine, Placed, Role
from game.circuits.rooms import CLEARANCE
from game.circuits.wiring import End, Floor
from game.life.pattern import Rect

_GLIDER_HALF = 1
"""How many cells a glider reaches from its middle."""


@dataclass(eq=False)
class Ray:
    """One straight flight. Parts are known by their index among the machine's basic parts."""

    lane: Lane
    start: int
    stop: int
    source: int | None
    end: End = End.WALL
    target: int | None = None
    inlet: Port | None = None
    """The input of the target that it flies into."""
    reached: bool = False
    """Whether a path leads here from an input or a gun. If not, its timetable means nothing."""

    def delay(self, generations: int) -> None:
        self.lane = self.lane.later(generations)
        self.start += generations
        self.stop += generations

    @property
    def lateness(self) -> int:
        """How much later than its inlet's timetable it is."""
        return self.lane.time - self.inlet.lane.time if self.inlet else 0


def cast_rays(floor: Floor, basics: Machine) -> list[Ray]:
    """Those of the board's inputs, then those of each part's outputs, with their timetables set."""
    sources: list[tuple[int | None, Port]] = [(None, port) for port in floor.inputs]
    sources += [(index, port) for index, placed in enumerate(basics) for port in placed.outputs]
    spans = {way: [_span(placed.space.rect, way) for placed in basics] for way in HEADINGS.values()}
    rays = []
    for source, port in sources:
        ray = Ray(port.lane, port.generation, max(port.generation, port.lane.leaves(floor.rect)), source)
        _stop_on_floor(ray, floor)
        line = port.lane.line
        for index, (low, high) in enumerate(spans[port.lane.heading]):
            if low <= line <= high and index != source:
                _stop_at_part(ray, index, basics[index])
        rays.append(ray)
    _set_timetables(rays, basics)
    return rays


def _span(rect: Rect, heading: Heading) -> tuple[float, float]:
    """The lines that pass near a rectangle."""
    line = across(heading, middle(rect))
    half = rect.w + rect.h + CLEARANCE
    return line - half, line + half


def _stop_on_floor(ray: Ray, floor: Floor) -> None:
    lane = ray.lane
    for port in floor.outputs:
        if port.lane.track == lane.track:
            arrival = port.generation + lane.time - port.lane.time
            if ray.start <= arrival <= ray.stop:
                ray.stop, ray.end = arrival, End.PORT
    for obstacle in floor.obstacles:
        rect = obstacle.grown(_GLIDER_HALF + 1)
        enters, leaves = lane.enters(rect), lane.leaves(rect)
        if max(enters, ray.start) <= min(leaves, ray.stop):
            ray.stop, ray.end = max(enters, ray.start), End.BLOCKED


def _stop_at_part(ray: Ray, index: int, placed: Placed) -> None:
    lane = ray.lane
    for port in placed.inputs:
        if port.lane.track == lane.track:
            arrival = port.generation + lane.time - port.lane.time
            if arrival >= ray.start:
                if arrival <= ray.stop:
                    ray.stop, ray.end, ray.target, ray.inlet = arrival, End.PART, index, port
                return
    passing = placed.space.passing(lane)
    if passing and passing[0] <= ray.stop and passing[1] >= ray.start:
        ray.stop, ray.end, ray.target, ray.inlet = max(passing[0], ray.start), End.BLOCKED, index, None


def _set_timetables(rays: list[Ray], basics: Machine) -> None:
    """Carry the times of inputs and guns downstream. A merger keeps those of the stream found first."""
    leaving: dict[int | None, list[Ray]] = {}
    for ray in rays:
        leaving.setdefault(ray.source, []).append(ray)
    queue = [ray for ray in rays if ray.source is None or basics[ray.source].part.role is Role.GUN]
    for ray in queue:
        ray.reached = True
        if ray.inlet:
            for onward in leaving.pop(ray.target, []):
                onward.delay(ray.lateness)
                queue.append(onward)
