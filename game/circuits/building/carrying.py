"""Parts in the hand, and what the machine would be if they were put down."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from game.circuits.building.building import Building, Selected, replaced, turned_in_place
from game.circuits.building.snapping import STEP, Snap, grip, snap, variant_of
from game.circuits.building.tuning import gun_behind, partner, slid, slide_heading
from game.circuits.crossings import Outcome
from game.circuits.lanes import CLOCK, HEADINGS, Lane, across, along, middle
from game.circuits.parts import Machine, Placed, Role, bounds
from game.circuits.tracing import trace
from game.circuits.wiring import End
from game.life.lattice import Point
from game.life.pattern import Cell
from game.life.pose import Pose


class Landing(NamedTuple):
    """The player's machine with the carried parts in it."""

    machine: Machine
    indices: Selected
    snap: Snap | None = None


@dataclass(frozen=True)
class Carry:
    """New parts, or some of the machine's own. They are where they were when the pointer is at `by`."""

    building: Building
    before: Machine
    parts: Machine
    by: Point
    lifted: Selected = frozenset()
    variant: int = 0
    undecided: bool = False
    """Until the player chooses, a new part takes the exit that lines up with something."""

    @classmethod
    def new(cls, building: Building, parts: Machine) -> Carry:
        return cls(
            building,
            building.machine,
            parts,
            middle(bounds(parts)) if parts[1:] else grip(parts[0]),
            undecided=True,
        )

    @classmethod
    def lifting(cls, building: Building, by: Point) -> Carry:
        """The selection, which must not be empty."""
        parts = building.chosen
        return cls(
            building, building.machine, parts, by, building.selected, variant_of(parts[0], building.wiring)
        )

    def decided(self, landing: Landing | None) -> Carry:
        """The way round that it is shown."""
        if not (self.undecided and landing and landing.snap):
            return replace(self, undecided=False)
        wiring = trace(self.building.floor, landing.machine + self.building.fixed)
        return replace(self, variant=variant_of(landing.snap.placed, wiring), undecided=False)

    def other_exit(self) -> Carry:
        """A gun has one exit, so it takes its next aim."""
        return replace(self, variant=self.variant + (2 if self.parts[0].part.role is Role.GUN else 1))

    def mirrored(self) -> Carry:
        return replace(self, variant=self.variant ^ 1)

    def turned(self, pose: Pose) -> Carry:
        parts = turned_in_place(self.parts, pose)
        return replace(self, parts=parts, by=self.by if self.lifted or parts[1:] else grip(parts[0]))

    def at(self, point: Point, reach: float) -> Landing:
        """With the pointer here. Parts settle on lanes within `reach` cells; with none, they go where put."""
        shift = round(point[0] - self.by[0]), round(point[1] - self.by[1])
        parts, found = tuple(placed.moved(*shift) for placed in self.parts), None
        others = tuple(placed for n, placed in enumerate(self.before) if n not in self.lifted)
        if reach and len(parts) > 1:
            parts = self._group_on_lane(others, parts, reach)
        elif reach and (machine := self._slid_as_a_pair(shift, reach)):
            return Landing(self.building.on_beat(machine), self.lifted)
        elif reach and (found := self._snapped(others, parts[0], reach)):
            parts = (found.placed,)
        if self.lifted:
            machine = replaced(self.before, self.lifted, parts)
            machine = followed(self.building, machine) if reach else machine
            return Landing(self.building.on_beat(machine), self.lifted, found)
        machine = self.building.on_beat(others + parts)
        return Landing(machine, frozenset(range(len(others), len(machine))), found)

    def _snapped(self, others: Machine, moved: Placed, reach: float) -> Snap | None:
        """A gun that is already at work keeps its heading while its stream meets anything that way."""
        placed, building = self.parts[0], self.building
        # Its own eaters will follow it, and so must not hold it back.
        caught = [
            building.whole[leg.target]
            for leg in building.wiring.legs
            if leg.source in self.lifted and leg.target is not None
        ]
        others = tuple(other for other in others if other.part.role is not Role.EATER or other not in caught)
        attempt = partial(snap, building.floor, others + building.fixed, placed.part, grip(moved), reach)
        if not (self.lifted and placed.part.role is Role.GUN):
            if self.undecided and placed.part.inner:
                feeding = trace(building.floor, others + building.fixed).feeding
                tried = filter(None, map(attempt, range(2 * len(placed.part.inputs))))
                if ways := [way for way in tried if way.aim or all(map(feeding, way.placed.inputs))]:
                    return max(ways, key=lambda way: (self._fit(others, way), self._lines_up(way)))
            found = attempt(self.variant)
            if not (self.undecided and found) or self._lines_up(found):
                return found
            # By its second input, a merger lets through a lane that already leads to a port.
            rest = filter(None, map(attempt, (1, 2) if placed.part.role is Role.MERGER else (1,)))
            # Facing the port, a reflector of the wrong colour says so at once.
            return next((way for way in rest if self._lines_up(way) or way.wrong_colour), found)
        for aim in range(0, 2 * (len(HEADINGS) + 1), 2):
            found = attempt(aim + self.variant % 2)
            if found and found.placed.outputs[0].lane.heading == placed.outputs[0].lane.heading:
                return attempt(aim + self.variant) if self.variant > 1 else found
        wiring = trace(building.floor, (moved, *others, *building.fixed))
        at_work = any(leg.source == 0 and leg.end in (End.CROSSING, End.PART) for leg in wiring.legs)
        return None if at_work and self.variant < 2 else attempt(self.variant)

    def _lines_up(self, found: Snap) -> bool:
        goals = {port.lane.track for port in self.building.floor.outputs}
        return bool(found.aim) or any(port.lane.track in goals for port in found.placed.outputs)

    def _fit(self, others: Machine, found: Snap) -> tuple[int, int]:
        """How many further streams a solved machine takes in, and how many of them keep step."""
        wiring = trace(self.building.floor, (*others, found.placed, *self.building.fixed))
        joins = [join for join in wiring.joins if join.part == len(others)]
        return len(joins), sum(not join.to_fit for join in joins)

    def _slid_as_a_pair(self, shift: Cell, reach: float) -> Machine | None:
        """A reflector takes the next one along, so that the lane beyond them stays where it is."""
        placed, building, wiring = self.parts[0], self.building, self.building.wiring
        if not self.lifted or placed.part.role is not Role.REFLECTOR or self.variant != variant_of(placed):
            return None
        index = min(self.lifted)
        fed = (leg.target for leg in wiring.legs if leg.source == index and leg.end is End.PART)
        leads = any(n is not None and building.whole[n].part.role is Role.REFLECTOR for n in fed)
        if not leads and partner(wiring, building.whole, index) is None:
            return None
        heading = slide_heading(wiring, building.whole, index)
        way, aside = along(heading, shift), abs(across(heading, shift))
        if aside > (reach * STEP if heading == placed.inputs[0].lane.heading else abs(way)):
            return None
        return slid_with_followers(building, index, round(way / STEP))

    def _group_on_lane(self, others: Machine, parts: Machine, reach: float) -> Machine:
        """Moved aside as one, if that puts an input on a loose lane or an output on the lane of a port."""
        floor = self.building.floor
        legs = trace(floor, others + self.building.fixed).legs
        loose = [leg for leg in legs if leg.signal.live and leg.end in (End.WALL, End.BLOCKED)]
        pairs = [
            (port.lane, leg.lane)
            for port in (port for placed in parts for port in placed.inputs)
            for leg in loose
            if leg.start <= leg.lane.when(port.point) <= leg.stop
        ]
        pairs += [(port.lane, goal.lane) for p in parts for port in p.outputs for goal in floor.outputs]
        shifts = [_onto(own, other) for own, other in pairs if own.heading == other.heading]
        shift = min(shifts, key=lambda shift: max(map(abs, shift)), default=(0, 0))
        return tuple(p.moved(*shift) for p in parts) if max(map(abs, shift)) <= reach / 2 else parts


def followed(building: Building, machine: Machine) -> Machine:
    """A change to the building's machine, in which eaters and reflectors go with the lanes that feed them.

    A reflector moves along the lane that it sends, so nothing beyond it has to.
    """
    parts = list(machine)
    for leg in building.wiring.legs:
        source, target = leg.source, leg.target
        if leg.end is not End.PART or source is None or target is None or max(source, target) >= len(machine):
            continue
        follower = machine[target]
        if follower.at != building.machine[target].at:
            continue
        for old, new in zip(building.machine[source].outputs, machine[source].outputs, strict=True):
            if old.lane.track == leg.lane.track and new.lane.heading == leg.lane.heading:
                parts[target] = _moved_onto(follower, new.lane)
    return tuple(parts)


def _moved_onto(placed: Placed, lane: Lane) -> Placed:
    own = placed.inputs[0].lane
    if placed.part.role is Role.EATER:
        return placed.moved(*_onto(own, lane))
    if placed.part.role is Role.REFLECTOR:
        hx, hy = placed.outputs[0].lane.heading
        steps, wrong_colour = divmod(lane.line - own.line, own.moved(hx, hy).line - own.line)
        return placed if wrong_colour else placed.moved(hx * steps, hy * steps)
    return placed


def slid_with_followers(building: Building, index: int, steps: int) -> Machine:
    return followed(building, building.own(slid(building.floor, building.whole, index, steps)))


def nudge(building: Building, heading: Cell, steps: int) -> None:
    """Move the selection by the arrow keys. One part that sits on a lane slides along it."""
    chosen, wiring, index = building.chosen, building.wiring, min(building.selected)
    if len(chosen) == 1 and any(map(wiring.feeding, chosen[0].inputs)):
        forward = along(slide_heading(wiring, building.whole, index), heading) > 0
        machine = slid_with_followers(building, index, steps if forward else -steps)
    else:
        moved = tuple(placed.moved(heading[0] * steps, heading[1] * steps) for placed in chosen)
        machine = followed(building, replaced(building.machine, building.selected, moved))
        if len(chosen) == 1 and chosen[0].part.role is Role.GUN:
            machine = _keeping_time(building, machine, index)
    building.change(machine, gesture=("nudge", building.selected))


def _keeping_time(building: Building, machine: Machine, gun: int) -> Machine:
    """With a gun that has moved retimed, as little as will do, so that its crossings work as they did."""
    whole = machine + building.fixed
    after = trace(building.floor, whole)
    before = {(each.first.ray, each.second.ray): each.outcome for each in building.wiring.crossings}
    wishes = []
    for crossing in after.crossings:
        want = before.get((crossing.first.ray, crossing.second.ray), Outcome.CRASH)
        first, second = (gun_behind(after, whole, leg) == gun for leg in (crossing.first, crossing.second))
        if want is not Outcome.CRASH:
            wishes.append((crossing.timing, first - second, want))

    def harm(delay: int) -> tuple[int, int, int]:
        timings = [(timing.later(sign * delay), want) for timing, sign, want in wishes]
        lost = sum(timing.outcome is not want for timing, want in timings)
        smoky = sum(timing.outcome is Outcome.VANISH and not timing.brisk for timing, _want in timings)
        return lost, smoky, abs(delay)

    delay = min(range(-CLOCK // 2, CLOCK // 2), key=harm)
    return replaced(machine, frozenset([gun]), (machine[gun].retimed(delay),))


def _onto(lane: Lane, other: Lane) -> Cell:
    """The shortest move that lays a lane on another with the same heading."""
    (hx, hy), cells = lane.heading, (other.line - lane.line) // 2
    return hy * (cells - cells // 2), -hx * (cells // 2)
