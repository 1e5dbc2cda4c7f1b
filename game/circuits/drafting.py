"""The changes that an author makes to a contract. The cases follow their ports."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Any, Literal, NamedTuple

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.circuits.contract import LEAST_OBSTACLE, Case, Contract
from game.circuits.lanes import Heading, Port
from game.circuits.wiring import Floor
from game.life.pattern import Cell, Rect

Kind = Literal["input", "output", "obstacle"]

_INSET = 2
"""Cells from a wall to the middle of a port that is put on it."""
_NAMES = {"input": "abcdefgh", "output": "yzxwvuts"}


class Fitting(NamedTuple):
    """One of a floor's ports or obstacles. A `number` past the last stands for a new one."""

    kind: Kind
    number: int


def fittings(floor: Floor) -> dict[Fitting, Port | Rect]:
    return {
        **{Fitting("input", n): port for n, port in enumerate(floor.inputs)},
        **{Fitting("output", n): port for n, port in enumerate(floor.outputs)},
        **{Fitting("obstacle", n): rect for n, rect in enumerate(floor.obstacles)},
    }


def next_fitting(floor: Floor, kind: Kind) -> Fitting:
    return Fitting(kind, sum(fitting.kind == kind for fitting in fittings(floor)))


def fitting_at(floor: Floor, cell: Cell, reach: int) -> Fitting | None:
    """The port within `reach` cells, else the obstacle under the cell."""
    for fitting, thing in fittings(floor).items():
        if (thing if isinstance(thing, Rect) else Rect(*thing.centre, 1, 1).grown(reach)).holds(cell):
            return fitting
    return None


def fresh_name(floor: Floor, kind: Kind) -> str:
    taken = {port.name for port in (*floor.inputs, *floor.outputs)}
    return next((name for name in _NAMES[kind] + "ijklmnopqr" if name not in taken), "")


def wall_port(board: Rect, near: Cell, kind: Kind, name: str, slant: Heading, delay: int = 0) -> Port:
    """A port on the nearest wall. The wall decides half of its heading, and `slant` the other half."""
    right, bottom = max(_INSET, board.w - 1 - _INSET), max(_INSET, board.h - 1 - _INSET)
    x, y = max(_INSET, min(right, near[0])), max(_INSET, min(bottom, near[1]))
    inward = 1 if kind == "input" else -1
    _gap, centre, heading = min(
        (x - _INSET, (_INSET, y), (inward, slant[1])),
        (right - x, (right, y), (-inward, slant[1])),
        (y - _INSET, (x, _INSET), (slant[0], inward)),
        (bottom - y, (x, bottom), (slant[0], -inward)),
    )
    return Port.at(name, centre, heading, delay)


def obstacle_within(board: Rect, rect: Rect) -> Rect:
    """The rectangle, grown to an obstacle's least size and pushed onto the board."""
    w, h = (min(max(side, LEAST_OBSTACLE), most) for side, most in ((rect.w, board.w), (rect.h, board.h)))
    return Rect(max(0, min(rect.x, board.w - w)), max(0, min(rect.y, board.h - h)), w, h)


def refitted(contract: Contract, fitting: Fitting, thing: Port | Rect | None) -> Contract:
    """The contract with a port or an obstacle changed or added; or removed, if `thing` is None."""
    floor, (kind, n) = contract.floor, fitting
    key = f"{kind}s"
    before = getattr(floor, key)
    after: Any = (*before[:n], *([] if thing is None else [thing]), *before[n + 1 :])
    floor, former = replace(floor, **{key: after}), {}
    if isinstance(thing, Port):
        if [port.name for port in (*floor.inputs, *floor.outputs)].count(thing.name) > 1:
            raise GliderError(_("there are two ports called {name}").format(name=quoted(thing.name)))
        former = {thing.name: before[n].name} if n < len(before) else {}
    return replace(
        contract, floor=floor, cases=tuple(_following(case, floor, former) for case in contract.cases)
    )


def _following(case: Case, floor: Floor, former: Mapping[str, str]) -> Case:
    """The case with a tape for just these ports. `former` gives the old name of one that was renamed."""

    def tapes(ports: tuple[Port, ...]) -> dict[str, str]:
        blank = "0" * (case.bits or 1)
        return {port.name: case.tapes.get(former.get(port.name, port.name), blank) for port in ports}

    return Case(tapes(floor.inputs), tapes(floor.outputs))


def resized(contract: Contract, width: int, height: int) -> Contract:
    """On a board of another size: ports keep to their walls, and obstacles stay on the board."""
    floor, board = contract.floor, Rect(0, 0, width, height)
    if board == floor.rect:
        return contract

    def kept(port: Port, kind: Kind) -> Port:
        x, y = port.centre
        near = x * width // floor.rect.w, y * height // floor.rect.h
        return wall_port(board, near, kind, port.name, port.lane.heading, port.generation)

    inputs, outputs = (
        (kept(port, "input") for port in floor.inputs),
        (kept(p, "output") for p in floor.outputs),
    )
    obstacles = (obstacle_within(board, rect) for rect in floor.obstacles)
    return replace(contract, floor=Floor(board, tuple(inputs), tuple(outputs), tuple(obstacles)))


def every_combination(floor: Floor) -> dict[str, str]:
    """Input tapes that count from all 0s to all 1s."""
    rows = product("01", repeat=len(floor.inputs))
    return {
        port.name: "".join(bits) for port, bits in zip(floor.inputs, zip(*rows, strict=True), strict=True)
    }
