"""Whether a machine meets a contract, what each case gave, and its scores."""

from dataclasses import dataclass
from typing import NamedTuple

from game.base.i18n import _
from game.base.jobs import Progress, unwatched
from game.circuits.contract import Case, Contract
from game.circuits.judging.failure import Failure
from game.circuits.judging.inspection import Inspector, stray
from game.circuits.judging.running import aboard, departed, feeding_ticks, queued, settle
from game.circuits.judging.tapes import Reading, Stream, WrongBit, read_output
from game.circuits.lanes import CLOCK, Port
from game.circuits.limits import MAX_SETTLING
from game.circuits.parts import Machine
from game.circuits.scores import Scores, area
from game.life.engine import new_board
from game.life.pattern import Pattern
from game.life.world import World

UNREAD = "-"
"""Each bit of a tape that was never run, because the machine broke as it was switched on."""

_OVERRUN = 2
"""Ticks after which all that a settled board has sent is clear of it."""


@dataclass(frozen=True)
class CaseVerdict:
    """How a machine fared in one case. To watch it, run `start` on the plane."""

    case: Case
    start: Pattern
    generations: int
    got: dict[str, str]
    arrivals: dict[str, int]
    """For each output, the generation at which bit 0 is due at the port."""
    harm: Failure | None = None
    wrong_bit: Failure | None = None

    @property
    def failure(self) -> Failure | None:
        return self.harm or self.wrong_bit

    @property
    def passed(self) -> bool:
        return self.failure is None


@dataclass(frozen=True)
class MachineVerdict:
    """How a machine fared in all cases. An illegal one has a `refusal`, and runs none."""

    cases: tuple[CaseVerdict, ...] = ()
    scores: Scores | None = None
    refusal: str | None = None
    warm: Pattern | None = None
    """The machine idling, as every case starts from it."""

    @property
    def passed(self) -> bool:
        return self.scores is not None

    @property
    def failure(self) -> Failure | None:
        return next((case.failure for case in self.cases if case.failure), None)

    @property
    def won_at(self) -> int | None:
        """The generation at which the last bit of the longest case is out."""
        if self.scores is None:
            return None
        return self.scores.time + (max(verdict.case.bits for verdict in self.cases) - 1) * CLOCK

    @property
    def explanation(self) -> str:
        for number, case in enumerate(self.cases, 1):
            if failure := case.failure:
                text = _("Case {case}, generation {n}. {why}")
                return text.format(case=number, n=failure.generation, why=failure.message)
        return self.refusal or _("Every case passes.")


def judge_machine(contract: Contract, machine: Machine, progress: Progress = unwatched) -> MachineVerdict:
    """Run the player's parts through every case of a playable contract. `progress` may cancel it."""
    if refusal := next(contract.refusals(machine), None):
        return MachineVerdict(refusal=refusal[0])
    rig = _Rig(contract, machine, progress)
    if broken := rig.warm_up():
        return MachineVerdict(tuple(_unrun(case, rig.cold, broken) for case in contract.cases))
    outputs, trials = contract.floor.outputs, [rig.trial(case) for case in contract.cases]
    idle = rig.idling()
    readings = {
        port: read_output(
            [case.outputs[port.name] for case in contract.cases],
            [trial.streams[port] for trial in trials],
            idle[port],
            contract.memory,
        )
        for port in outputs
    }
    cases = tuple(_verdict(n, trial, readings) for n, trial in enumerate(trials))
    time = max(reading.time for reading in readings.values())
    scores = Scores(contract.cost(machine), area(machine), time)
    return MachineVerdict(cases, scores if all(case.passed for case in cases) else None, warm=rig.warm)


class _Trial(NamedTuple):
    case: Case
    start: Pattern
    ticks: int
    streams: dict[Port, Stream]
    harm: Failure | None


class _Rig:
    """One machine on its floor: warmed up once, and then fed each case."""

    def __init__(self, contract: Contract, machine: Machine, progress: Progress) -> None:
        self._contract, self._floor, self._progress = contract, contract.floor, progress
        self._inspector = Inspector(contract, machine)
        self.cold = self.warm = Pattern.united([contract.start_cells, *(placed.cells for placed in machine)])
        self._rest: tuple[bytes, ...] = ()
        self._runs = 0

    def _report(self, _share_of_run: float) -> None:
        self._progress(self._runs / (len(self._contract.cases) + 1))

    def warm_up(self) -> Failure | None:
        """Let the guns fill their lanes. Gliders that slip out meanwhile are forgiven."""
        board = new_board(World(), self.cold)
        settled = settle(board, self._floor.rect, self._inspector, (), self._report)
        if not settled.cycle or self._inspector.spoilt(board):
            harm = self._inspector.first_harm(self.cold, settled.ticks, False, self._report)
            return harm or self._restless(settled.ticks)
        self.warm, self._rest = aboard(board.cells(), self._floor.rect)[0], settled.cycle
        return None

    def idling(self) -> dict[Port, Stream]:
        """What the outputs give with no input."""
        board, ticks = new_board(World(), self.warm), len(self._rest) + _OVERRUN + 1
        board.step(ticks * CLOCK)
        return self._streams(aboard(board.cells(), self._floor.rect)[1], ticks, len(self._rest))[0]

    def trial(self, case: Case) -> _Trial:
        self._runs += 1
        start, fed = self.warm | queued(self._floor, case), feeding_ticks(self._floor, case)
        board = new_board(World(), start)
        for _tick in range(fed):
            self._report(0)
            board.step(CLOCK)
        settled = settle(board, self._floor.rect, self._inspector, self._rest, self._report)
        rested = settled.cycle is self._rest
        # A cycle that was recognised, and not gone round, has yet to show what it sends.
        further = _OVERRUN + (len(self._rest) if rested else 0)
        board.step(further * CLOCK)
        ticks = fed + settled.ticks + further
        inside, outside = aboard(board.cells(), self._floor.rect)
        streams, clean = self._streams(outside, ticks, len(settled.cycle))
        harm = None
        if not clean or not (rested or (settled.cycle and not self._inspector.spoilt(board))):
            harm = self._inspector.first_harm(start, ticks, True, self._report)
            harm = harm or (self._restless(ticks) if clean else stray(ticks * CLOCK, next(iter(outside))))
        elif not rested and not self._contract.memory:
            harm = self._changed(inside, ticks)
        return _Trial(case, start, ticks, streams, harm)

    def _streams(self, outside: Pattern, ticks: int, period: int) -> tuple[dict[Port, Stream], bool]:
        """Each output's gliders, and whether nothing else has left the board."""
        left = {port: departed(port, outside, ticks * CLOCK) for port in self._floor.outputs}
        streams = {
            port: Stream([round(lane.when(port.point)) for lane in lanes], ticks - _OVERRUN + 1, period)
            for port, lanes in left.items()
        }
        return streams, len(outside) == 5 * sum(map(len, left.values()))

    def _restless(self, ticks: int) -> Failure:
        message = _("The machine has not settled after {n} ticks.").format(n=MAX_SETTLING)
        rect = self._floor.rect
        return Failure("restless", message, ticks * CLOCK, (rect.w / 2, rect.h / 2))

    def _changed(self, cells: Pattern, ticks: int) -> Failure:
        point = next(iter((cells - self.warm) or (self.warm - cells)))
        return Failure("restless", _("The machine does not end as it began."), ticks * CLOCK, point)


def _unrun(case: Case, cold: Pattern, harm: Failure) -> CaseVerdict:
    got = dict.fromkeys(case.outputs, UNREAD * case.bits)
    return CaseVerdict(case, cold, harm.generation + 4 * CLOCK, got, dict.fromkeys(case.outputs, 0), harm)


def _verdict(number: int, trial: _Trial, readings: dict[Port, Reading]) -> CaseVerdict:
    wrong = [
        _wrong_bit(port, bit, reading.due, trial.case.bits)
        for port, reading in readings.items()
        if (bit := reading.wrong[number])
    ]
    last = max(reading.due for reading in readings.values()) + trial.case.bits * CLOCK
    return CaseVerdict(
        trial.case,
        trial.start,
        max(
            last,
            (trial.ticks - _OVERRUN) * CLOCK,
            *(each.generation for each in (*wrong, trial.harm) if each),
        ),
        {port.name: reading.tapes[number] for port, reading in readings.items()},
        {port.name: reading.due for port, reading in readings.items()},
        trial.harm,
        min(wrong, key=lambda failure: failure.generation, default=None),
    )


def _wrong_bit(port: Port, wrong: WrongBit, due: int, bits: int) -> Failure:
    if wrong.got > 1:
        text = _("{port} gets two gliders in one tick.")
    elif wrong.bit < 0:
        text = _("{port} changes before its tape begins.")
    elif wrong.bit >= bits:
        text = _("{port} does not return to rest after its tape.")
    else:
        text = _("Bit {n} of {port} is {got}, but should be {wanted}.")
    message = text.format(port=port.name, n=wrong.bit + 1, got=wrong.got, wanted=wrong.wanted)
    return Failure("bit", message, due + wrong.bit * CLOCK, port.point, port=port.name, bit=wrong.bit)
