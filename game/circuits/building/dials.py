"""The ways to make a stream later that leave its lanes where they are."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import NamedTuple

from game.circuits.building.snapping import STEP, advanced
from game.circuits.crossings import Outcome
from game.circuits.lanes import Heading
from game.circuits.parts import Machine, Placed, Role
from game.circuits.wiring import End, Join, Leg, Wiring

THERE_AND_BACK = 2 * STEP
"""Generations that a delay line adds for each cell that it slides."""
_TURNS = (Role.REFLECTOR, Role.HALVER)
_RETURNS = (Role.SPLITTER, Role.MERGER)


class Dial(NamedTuple):
    """Parts that slide together along a heading; or, with no heading, a gun that is retimed."""

    parts: tuple[int, ...]
    heading: Heading | None = None

    def slid(self, machine: Machine, steps: int) -> Machine:
        """So many cells further on; a gun, so many generations later."""

        def changed(placed: Placed) -> Placed:
            return advanced(placed, self.heading, steps) if self.heading else placed.retimed(steps)

        return tuple(changed(placed) if n in self.parts else placed for n, placed in enumerate(machine))

    def delayed(self, machine: Machine, generations: int) -> Machine | None:
        """None if its steps are too coarse for that."""
        steps, rest = divmod(generations, THERE_AND_BACK if self.heading else 1)
        return None if rest else self.slid(machine, steps)


def dial_of(machine: Machine, *parts: int) -> Dial:
    """For parts that slide along the lane into the first of them."""
    return Dial(parts, machine[parts[0]].inputs[0].lane.heading)


def dials(wiring: Wiring, machine: Machine, leg: Leg) -> Iterator[Dial]:
    """All that may make a leg later."""
    parts = upstream(wiring, leg)
    for second, first in pairwise(parts):
        if u_turn(machine[first], machine[second]):
            yield dial_of(machine, first, second)
    for index in parts:
        role = machine[index].part.role
        if role is Role.GUN:
            yield Dial((index,))
        # A part that sends gliders back is a delay line by itself. So is the last turn, for an oncoming lane.
        elif role in _RETURNS or (role in _TURNS and index == parts[0]):
            yield dial_of(machine, index)


def meeting_dials(machine: Machine, join: Join) -> Iterator[Dial]:
    """Where two reflectors turn oncoming streams into one part, the three slide towards either stream."""
    first, second = join.first.source, join.second.source
    if (
        first is not None
        and second is not None
        and {machine[n].part.role for n in (first, second)} <= {*_TURNS}
    ):
        hx, hy = machine[first].inputs[0].lane.heading
        if machine[second].inputs[0].lane.heading == (-hx, -hy):
            yield dial_of(machine, first, second, join.part)


def tick_dials(wiring: Wiring, machine: Machine, leg: Leg) -> Iterator[Dial]:
    """Those of the stream that first cuts holes in a gun's, and so says which of its gliders is bit 0."""
    parts = upstream(wiring, leg)
    for crossing in wiring.crossings:
        for own, other in permutations((crossing.first, crossing.second)):
            if crossing.outcome is Outcome.VANISH and own.source in parts and not own.signal.timed:
                yield from dials(wiring, machine, other)


def upstream(wiring: Wiring, leg: Leg) -> list[int]:
    """The parts that a leg's gliders have come through, the last first."""
    feeders = {target: source for source, target in reversed(links(wiring))}
    parts: list[int] = []
    source = leg.source
    while source is not None and source not in parts:
        parts.append(source)
        source = feeders.get(source)
    return parts


def links(wiring: Wiring) -> list[tuple[int, int]]:
    """Each part that sends gliders into another, and that other."""
    ends = ((leg.source, leg.target) for leg in wiring.legs if leg.end is End.PART)
    return [(one, other) for one, other in ends if one is not None and other is not None and one != other]


def u_turn(first: Placed, second: Placed) -> bool:
    """Whether two reflectors, one after the other, send gliders back the way they came."""
    if first.part.role not in _TURNS or second.part.role not in _TURNS:
        return False
    hx, hy = first.inputs[0].lane.heading
    return second.outputs[0].lane.heading == (-hx, -hy)
