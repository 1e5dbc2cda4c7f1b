"""A solved machine as a part for later levels."""

from __future__ import annotations

from dataclasses import replace

from game.circuits.crossings import Outcome
from game.circuits.lanes import CLOCK, Port
from game.circuits.parts import Machine, Part, Role
from game.circuits.tracing import trace
from game.circuits.wiring import Floor, Leg, Wiring
from game.life.pattern import Pattern

_APPROACH = 20
"""Generations from a port to the nearest crossing inside."""
_SEARCHED = 30
"""How far out of step an input is tried, either way."""


def as_part(id: str, name: str, floor: Floor, machine: Machine) -> Part:
    """A machine of one part or more, each port moved in to where the work on its lane begins or ends."""
    wiring = trace(floor, machine)
    basics = tuple(basic for placed in machine for basic in placed.basics)
    inputs, outputs = [], []
    for ray, port in enumerate(floor.inputs):
        leg = next(leg for leg in wiring.legs if leg.ray == ray)
        first = min([leg.stop, *(when - _APPROACH for when in _crossed(wiring, leg))])
        inputs.append(Port(port.name, port.lane, first))
    for port in floor.outputs:
        if fed := wiring.feeding(port):
            last = max([fed.start, *(when + _APPROACH for when in _crossed(wiring, fed))])
            outputs.append(Port(port.name, fed.lane, last))
    slack = tuple(_slack(floor, machine, index) for index in range(1, len(inputs)))
    cells = Pattern.united(placed.cells for placed in basics)
    return Part(
        id, name, "", "", Role.MACHINE, cells, CLOCK, CLOCK, tuple(inputs), tuple(outputs), slack, basics
    )


def _crossed(wiring: Wiring, leg: Leg) -> list[int]:
    """When a leg's ray is at each of its crossings."""
    return [round(leg.lane.when(c.point)) for c in wiring.crossings if leg.ray in (c.first.ray, c.second.ray)]


def _slack(floor: Floor, machine: Machine, index: int) -> tuple[int, ...]:
    """By how much one input may be late with nothing else the worse."""
    port, wanted = floor.inputs[index], _behaviour(trace(floor, machine))

    def works(late: int) -> bool:
        moved = Port(port.name, port.lane.later(late), port.generation + late)
        inputs = (*floor.inputs[:index], moved, *floor.inputs[index + 1 :])
        return _behaviour(trace(replace(floor, inputs=inputs), machine)) == wanted

    return tuple(filter(works, range(-_SEARCHED, _SEARCHED + 1)))


def _behaviour(wiring: Wiring) -> object:
    crossings = [
        (c.first.ray, c.second.ray, c.outcome, c.outcome is Outcome.PASS or c.slip) for c in wiring.crossings
    ]
    return crossings, [flaw.kind for flaw in wiring.flaws], [join.to_fit for join in wiring.joins]
