"""Floors and hands for tests that build machines as a player does: by snapping alone."""

from functools import cache

from game.circuits.building.snapping import snap
from game.circuits.building.tuning import tuned
from game.circuits.catalogue import builtin_parts
from game.circuits.tracing import trace
from game.puzzles.campaign.chapters import chapters

PARTS = builtin_parts()
REACH = 5


@cache
def circuit_levels():
    levels = (entry.level for chapter in chapters() for entry in chapter.every)
    return {level.id: level for level in levels if level.contract}


def floor_of(name):
    return circuit_levels()[name].contract.floor


def solution_of(name):
    level = circuit_levels()[name]
    return level.contract.machine(level.solution)


def put(floor, machine, part, point, variant=0):
    """The machine with one more part, dropped near a point."""
    found = snap(floor, machine, PARTS.get(part, part), point, REACH, variant)
    return tuned(floor, (*machine, found.placed))


def down(port, cells, aside=(0, 0)):
    """The point so many cells on from a port along its lane, or back from it."""
    x, y = port.lane.point(port.generation + 4 * cells)
    return x + aside[0], y + aside[1]


def outputs_say(floor, machine):
    wiring = trace(floor, machine)
    legs = {port.name: wiring.feeding(port) for port in floor.outputs}
    return {name: wiring.says(leg.signal) for name, leg in legs.items() if leg}


def troubles(floor, machine):
    return {flaw.kind for flaw in trace(floor, machine).flaws}
