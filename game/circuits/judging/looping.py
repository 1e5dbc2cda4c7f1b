"""A stretch of a machine's work that ends exactly as it began, so that a clip of it can loop."""

from collections.abc import Iterator
from typing import NamedTuple

from game.base.jobs import Progress
from game.circuits.contract import Case, Contract
from game.circuits.judging.inspection import Inspector
from game.circuits.judging.running import queued
from game.circuits.lanes import CLOCK
from game.circuits.limits import MAX_SETTLING
from game.circuits.parts import Machine
from game.life.board import Snapshot
from game.life.engine import new_board
from game.life.pattern import Pattern
from game.life.world import World

_LONGEST = 32
"""Ticks. A longer loop would make a clip too large to share."""
_MOST_COMBINATIONS = 8


class MachineLoop(NamedTuple):
    """From `start`, the floor's cells repeat every `ticks`, for two laps at least."""

    start: Snapshot
    ticks: int


def find_loop(contract: Contract, machine: Machine, warm: Pattern, progress: Progress) -> MachineLoop:
    """The loop of a machine that passes, fed the first tape that it can take round and round."""
    inspector = Inspector(contract, machine)
    for tape in _tapes(contract):
        loop = _repeating(contract, warm, tape, progress)
        if loop and loop.ticks <= _LONGEST and not inspector.spoilt(loop.start):
            return loop
    # With no input the machine repeats, or it would not have passed.
    idle = _repeating(contract, warm, Case({port.name: "0" for port in contract.floor.inputs}, {}), progress)
    assert idle
    return idle


def _tapes(contract: Contract) -> Iterator[Case]:
    """Each combination of inputs once, unless order matters to the machine; then short, busy cases."""
    names = [port.name for port in contract.floor.inputs]
    ticks = (zip(*(case.inputs[name] for name in names), strict=True) for case in contract.cases)
    combinations = sorted({combination for case in ticks for combination in case})
    if names and not contract.memory and len(combinations) <= _MOST_COMBINATIONS:
        yield Case(dict(zip(names, map("".join, zip(*combinations, strict=True)), strict=True)), {})
    yield from sorted(contract.cases, key=_dullness)[:4]


def _dullness(case: Case) -> tuple[bool, int]:
    return case.bits > _LONGEST // 2, -sum(tape.count("01") for tape in case.tapes.values())


def _repeating(contract: Contract, warm: Pattern, tape: Case, progress: Progress) -> MachineLoop | None:
    floor, bits = contract.floor, max(tape.bits, 1)
    laps = MAX_SETTLING // bits + 1
    endless = Case({name: lap * 4 * laps for name, lap in tape.inputs.items()}, {})
    board = new_board(World(), warm | queued(floor, endless))
    board.step(-(-max((port.generation for port in floor.inputs), default=0) // CLOCK) * CLOCK)
    seen: dict[Pattern, int] = {}
    for lap in range(laps + 1):
        progress(0)
        first = seen.setdefault(board.cells(floor.rect), lap)
        if first < lap:
            return MachineLoop(board.snapshot(), (lap - first) * bits)
        board.step(bits * CLOCK)
    return None
