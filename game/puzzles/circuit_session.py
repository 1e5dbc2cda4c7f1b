"""One circuit level being played: the machine, its slots, its run, and the player's record."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.base.jobs import Job, Progress
from game.circuits.building.building import Building
from game.circuits.building.machine_run import MachineRun
from game.circuits.lanes import CLOCK
from game.circuits.notebook import Notebook
from game.circuits.parts import Machine, Part, Placed
from game.circuits.scores import Scores
from game.circuits.tracing import trace
from game.puzzles.campaign.chapters import pack_scope
from game.puzzles.campaign.progress import PlayerProgress, Record
from game.puzzles.circuit_levels import author_records, contract_of, record_win
from game.puzzles.level import Level

_LAP, _BITS_SEEN = 6, 2
"""A working machine has won once it has been watched for so many seconds, or has given so many bits."""
_SMALL = 200
"""Boards narrower than this start at the slower speed."""


class MachineWin(NamedTuple):
    """A winning machine's scores, and the player's bests before it."""

    scores: Scores
    before: Scores | None


def _prepare(level: Level, parts: list[Part], progress: Progress) -> Scores | None:
    """The author's records. First each part is run to find its room, or its first drag would stall."""
    for part in parts:
        trace(contract_of(level).floor, (Placed(part, (0, 0)),))
    return level.records or author_records(level, progress)


class CircuitSession:
    """With no `progress` it is a test play, which starts from the author's machine and saves nothing."""

    def __init__(
        self, level: Level, progress: PlayerProgress | None, path: Path | None, notify: Callable[[str], None]
    ) -> None:
        self._progress, self._path = progress, path
        self._notebook = Notebook(notify, progress is not None, pack_scope(path))
        self._key = level.id or f"file:{path.absolute() if path else level.title}"
        self.record = progress.record(level, path) if progress else Record()
        self._equip(level)
        self._begin(self.page.machine() if progress else self.contract.machine(level.solution))
        self._run = self._new_run()
        self._run.speed = 120 if level.world.width < _SMALL else 250

    def _equip(self, level: Level) -> None:
        self.level, self.contract = level, contract_of(level)
        self.page = self._notebook.page(self._key, self.contract)
        self.parts = self.page.parts
        self.records = level.records
        """The author's best in each score, once known."""
        self._records = Job(partial(_prepare, level, self.parts))

    def _begin(self, machine: Machine) -> None:
        self.building = Building(self.contract.floor, self.contract.fixed_machine, machine)
        self._kept = machine

    def _new_run(self) -> MachineRun:
        self._victory: MachineWin | None = None
        self._lap = 0.0
        return MachineRun(self.contract, self.level.world, self.building.machine, self._win)

    @property
    def clock(self) -> MachineRun:
        """The run of the machine as it now stands. Any edit starts a new one, back at generation 0."""
        old = self._run
        if old.machine is not self.building.machine or old.contract is not self.contract:
            old.cancel()
            self._run = self._new_run()
            self._run.speed, self._run.case = old.speed, old.case % len(self.contract.cases)
        return self._run

    def switch_to(self, level: Level) -> None:
        """Go on with another version of the level, with the same machine."""
        self.keep()
        machine = self.building.machine
        self._records.cancel()
        self._equip(level)
        self._begin(machine)

    def keep(self) -> None:
        """Save the machine into its slot."""
        if self.building.machine != self._kept:
            self.page.save(self.building.machine)
            self._kept = self.building.machine

    def change_slots(self, change: Callable[[], object]) -> None:
        """Do something to the page's slots, and go on with whichever is then the current one."""
        self.keep()
        change()
        if self.page.machine() != self.building.machine:
            self._begin(self.page.machine())

    def close(self) -> None:
        self.keep()
        self._records.cancel()
        self._run.cancel()

    @property
    def given_away(self) -> Machine:
        """What the last hint outlines until the level is won: the first half of the author's machine."""
        solution = self.level.solution
        shown = self.record.hints > len(self.level.hints) and not self.record.won
        return self.contract.machine(solution[: (len(solution) + 1) // 2]) if shown else ()

    def take_hint(self) -> None:
        seen = self.record.hints + 1
        self.record = replace(self.record, hints=seen)
        if self._progress:
            self._progress.change(
                self.level, self._path, lambda old: replace(old, hints=max(old.hints, seen))
            )

    def _win(self, scores: Scores) -> None:
        """The win is on record at once, and announced when the machine has been seen to work."""
        machine = self.building.machine
        self._victory, self._lap = self._victory or MachineWin(scores, self.page.bests), 0.0
        self.page.record_win(machine, scores)
        if self._progress:
            record_win(self._progress, self.level, self._path, machine)
            self.record = self._progress.record(self.level, self._path)

    def settle(self) -> None:
        self.clock.settle()
        self._records.wait()

    def update(self, seconds: float, busy: bool = False) -> bool:
        """Let time pass; True if there is something new to show. No judging starts while `busy`."""
        self._lap += seconds if self.clock.running else 0
        known, self.records = self.records, self._records.result() if self._records.done else self.records
        return self.clock.update(seconds, busy) or known != self.records

    def take_victory(self) -> MachineWin | None:
        """The win, once, when it is due."""
        clock = self.clock
        if not (self._victory and clock.watched and clock.running):
            return None
        if self._lap < _LAP and clock.generation < max(clock.watched.arrivals.values()) + _BITS_SEEN * CLOCK:
            return None
        victory, self._victory = self._victory, None
        return victory
