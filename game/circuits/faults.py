"""What makes a contract unplayable, whether it was read from a file or built in the editor."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from game.base.errors import quoted, suggestion
from game.base.i18n import _
from game.circuits.catalogue import builtin_parts
from game.circuits.contract import LEAST_OBSTACLE, Blueprint, Case, Contract
from game.circuits.lanes import Heading, Port, across, along
from game.circuits.limits import MAX_CASES, MAX_OBSTACLES, MAX_PARTS, MAX_PORTS, MAX_TICKS
from game.circuits.wiring import Floor
from game.formats.toml.key_lines import KeyPath
from game.life.lattice import Point
from game.life.pattern import Rect
from game.play.pieces import Piece

Fault = tuple[str, KeyPath]
"""A message, and the part of the file that it is about."""

PORT_DEPTH = 8
"""The cells that a port may lie from its wall, along its lane."""
_APART = 16
"""Between lanes that never disturb each other, in the units of `Lane.line`: eight half-diagonals."""


def contract_oversteps(contract: Contract, solution: Sequence[Piece]) -> Iterator[Fault]:
    """The limits that a contract and its solution break."""
    floor = contract.floor
    for name, count, most in (
        ("input", len(floor.inputs), MAX_PORTS),
        ("output", len(floor.outputs), MAX_PORTS),
        ("obstacle", len(floor.obstacles), MAX_OBSTACLES),
        ("case", len(contract.cases), MAX_CASES),
    ):
        if count > most:
            yield _("there are more [[{name}]] than the limit of {n:,}").format(name=name, n=most), (name,)
    for name, pieces in (("start", contract.fixed), ("solution", solution)):
        if sum(len(placed.part.inner) or 1 for placed in contract.machine(pieces)) > MAX_PARTS:
            yield _("A machine has at most {n} parts.").format(n=MAX_PARTS), (name,)
    if sum(case.bits for case in contract.cases) > MAX_TICKS:
        yield _("the cases together are longer than the limit of {n:,} bits").format(n=MAX_TICKS), ("case",)


def contract_faults(contract: Contract) -> Iterator[Fault]:
    """Every reason, short of a limit, why no machine can be judged against a contract."""
    floor = contract.floor
    yield from floor_faults(floor)
    if not contract.parts:
        yield _('no part is on offer; add a line like parts = ["eater", "snark"]'), ("parts",)
    if not contract.cases:
        yield _('the circuit has no case; add one, like [[case]] outputs = { y = "0110" }'), ("case",)
    for i, case in enumerate(contract.cases):
        yield from ((message, ("case", i, *keys)) for message, keys in _case_faults(case, floor))
    for i, placed in enumerate(contract.fixed_machine):
        if floor.rect.overlap(placed.rect) != placed.rect:
            yield _("this part is over the wall"), ("start", i)
    for i, blueprint in enumerate(contract.blueprints):
        for name in sorted({piece.stamp or "" for piece in blueprint.pieces} - set(contract.parts)):
            message = _('this machine is made with {name}; add that to "parts"')
            yield message.format(name=quoted(name)), ("blueprint", i)


def blueprint_faults(blueprint: Blueprint) -> Iterator[Fault]:
    """Why a machine cannot be made into a part. Each check counts on those before it, so take the first."""
    yield from floor_faults(blueprint.floor)
    if not blueprint.pieces:
        return
    own = Contract(blueprint.floor, parts=tuple(builtin_parts()))
    for why, i in own.refusals(own.machine(blueprint.pieces)):
        yield _("this piece is illegal. {why}").format(why=why), ("pieces", i)
    if len(blueprint.part.outputs) < len(blueprint.floor.outputs):
        yield _("this machine sends nothing to one of its outputs"), ("pieces",)


def floor_faults(floor: Floor) -> Iterator[Fault]:
    if not floor.outputs:
        yield _("the circuit has no output port; add an [[output]]"), ("output",)
    ports = [(port, ("input", i), -1) for i, port in enumerate(floor.inputs)]
    ports += [(port, ("output", i), 1) for i, port in enumerate(floor.outputs)]
    rays = []
    for port, path, way in ports:
        outward = way * port.lane.heading[0], way * port.lane.heading[1]
        if _at_edge(port, outward, floor.rect):
            rays.append((port, path, outward))
        else:
            message = _(
                "port {name} must be on the board, at most {n} cells from the wall that its lane crosses"
            )
            yield message.format(name=quoted(port.name), n=PORT_DEPTH), path
    for (first, _path, _way), (second, path, _other_way) in combinations(ports, 2):
        if first.name == second.name:
            yield _("there are two ports called {name}").format(name=quoted(first.name)), path
    for (first, _path, one), (second, path, other) in combinations(rays, 2):
        if _rays_meet(first.point, one, second.point, other):
            message = _("the lanes of {one} and {other} meet outside the board; move or turn one of them")
            yield message.format(one=quoted(first.name), other=quoted(second.name)), path
    for i, obstacle in enumerate(floor.obstacles):
        if min(obstacle.w, obstacle.h) < LEAST_OBSTACLE or floor.rect.overlap(obstacle) != obstacle:
            message = _("an obstacle lies on the board, and is at least {n} cells wide and high")
            yield message.format(n=LEAST_OBSTACLE), ("obstacle", i)


def _at_edge(port: Port, outward: Heading, rect: Rect) -> bool:
    (x, y), steps = port.centre, PORT_DEPTH + 1
    return rect.holds((x, y)) and not rect.holds((x + steps * outward[0], y + steps * outward[1]))


def _rays_meet(start: Point, heading: Heading, other_start: Point, other_heading: Heading) -> bool:
    gap = other_start[0] - start[0], other_start[1] - start[1]
    ahead, other_ahead = along(heading, gap), -along(other_heading, gap)
    if heading[0] * heading[1] != other_heading[0] * other_heading[1]:
        return min(ahead, other_ahead) > -_APART // 2
    return abs(across(heading, gap)) < _APART and (heading == other_heading or ahead > 0)


def _case_faults(case: Case, floor: Floor) -> Iterator[Fault]:
    for key, tapes, ports in (
        ("inputs", case.inputs, floor.inputs),
        ("outputs", case.outputs, floor.outputs),
    ):
        names = [port.name for port in ports]
        unknown = [name for name in tapes if name not in names]
        for name in unknown:
            message = _("no port among the {key} is called {name}").format(key=key, name=quoted(name))
            yield message + suggestion(name, names), (key,)
        if not unknown and (lacking := [name for name in names if name not in tapes]):
            yield _("this case has no tape for port {name}").format(name=quoted(lacking[0])), (key,)
    if short := [name for name, tape in case.tapes.items() if len(tape) < case.bits]:
        message = _("the tapes of a case are equally long, but {name} has {n} bits and another has {bits}")
        yield message.format(name=quoted(short[0]), n=len(case.tapes[short[0]]), bits=case.bits), ()
