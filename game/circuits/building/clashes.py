"""Mergers that a level's own cases would send two gliders into at once."""

from dataclasses import replace

from game.circuits.contract import Contract
from game.circuits.parts import Machine, Role
from game.circuits.wiring import Flaw, Trouble, Wiring


def with_clashes(wiring: Wiring, machine: Machine, contract: Contract) -> Wiring:
    """Tracing cannot tell these flaws: a level may promise that its inputs take turns."""
    clashes = [
        Flaw(Trouble.BOTH_AT_ONCE, join.point, (join.part,))
        for join in wiring.joins
        if machine[join.part].part.role is Role.MERGER
        and not join.to_fit
        and _ever_true((join.first.signal.table or 0) & (join.second.signal.table or 0), contract)
    ]
    return replace(wiring, flaws=(*wiring.flaws, *clashes)) if clashes else wiring


def _ever_true(table: int, contract: Contract) -> bool:
    """Whether some tick of some case has inputs for which a truth table says 1."""
    return table != 0 and any(
        table >> sum(1 << n for n, bit in enumerate(tick) if bit == "1") & 1
        for case in contract.cases
        for tick in zip(*(case.tapes[port.name] for port in contract.floor.inputs), strict=False)
    )
