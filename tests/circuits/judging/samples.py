"""Small circuit levels, built from the parts' own ports."""

from dataclasses import replace

from game.circuits.building.snapping import seated
from game.circuits.catalogue import builtin_parts
from game.circuits.contract import Case, Contract
from game.circuits.crossings import Outcome
from game.circuits.lanes import CLOCK, Port
from game.circuits.tracing import trace
from game.circuits.wiring import Floor
from game.life.pattern import Rect
from game.puzzles.level import circuit_level

BOARD = Rect(0, 0, 160, 140)
A = Port.at("a", (2, 10), (1, 1))


def on_lane(name, lane, generation, flip=False):
    """A part that takes this lane's gliders at about this generation."""
    part = builtin_parts()[name]
    return seated(part, (part.inputs or part.outputs)[0], flip, lane, lane.point(generation))


def exit_of(lane, name="y"):
    last = lane.leaves(BOARD.grown(-2))
    boxes = (lane.glider(generation).box for generation in range(last, last - 4, -1))
    ports = (Port.at(name, (box.x + 1, box.y + 1), lane.heading) for box in boxes)
    return next(port for port in ports if port.lane.track == lane.track)


def level_of(machine, lanes, tapes, answer, **terms):
    """`answer` gives the tape that every output must have, from that of `a`."""
    outputs = tuple(exit_of(lane, name) for lane, name in zip(lanes, "yz", strict=False))
    cases = tuple(Case({"a": tape}, {port.name: answer(tape) for port in outputs}) for tape in tapes)
    contract = Contract(Floor(BOARD, (A,), outputs), cases, tuple(builtin_parts()), **terms)
    return circuit_level(contract, title="Sample", solution=tuple(placed.piece for placed in machine))


def through(name="snark", tapes=("0110", "1011"), answer=str, **terms):
    placed = on_lane(name, A.lane, 240)
    return level_of([placed], [port.lane for port in placed.outputs], tapes, answer, **terms)


def inverse(tape):
    return tape.translate(str.maketrans("01", "10"))


def halved(tape):
    return "".join("01"[bit == "1" and tape[: n + 1].count("1") % 2 == 0] for n, bit in enumerate(tape))


def inverter(tapes=("0110", "1000")):
    """A gun whose stream `a` shoots down."""
    across = Port.at("", (40, 110), (1, -1)).lane
    gun = on_lane("gun", across, 0)
    for delay in range(CLOCK):
        placed = gun.retimed(delay)
        if trace(Floor(BOARD, (A,)), (placed,)).crossings[0].outcome is Outcome.VANISH:
            eater = on_lane("eater", A.lane, 440)
            return level_of([placed, eater], [placed.outputs[0].lane], tapes, inverse)
    raise AssertionError("no timing makes the gliders vanish")


def changed(level, **terms):
    return replace(level, contract=replace(level.contract, **terms))


def with_obstacles(level, *obstacles):
    return changed(level, floor=replace(level.contract.floor, obstacles=obstacles))
