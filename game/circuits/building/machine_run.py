"""One machine put to the test: the judge's verdict, worked out in a thread, and the case being watched."""

from collections.abc import Callable
from dataclasses import dataclass

from game.base.errors import GliderError
from game.base.jobs import Job
from game.circuits.contract import Contract
from game.circuits.judging.failure import Failure
from game.circuits.judging.judge import CaseVerdict, MachineVerdict, judge_machine
from game.circuits.judging.replay import Replay
from game.circuits.parts import Machine
from game.circuits.scores import Scores
from game.life.board import Snapshot
from game.life.pattern import Grid, Rect
from game.life.world import World
from game.play.playback import Playback
from game.play.unfolding import unfolded_density

_QUIET = 0.25
"""Seconds without an edit after which the judge sets to work."""
_RUN_UP, _LONGEST_RUN_UP = 2, 2000
"""How much of a run is shown before its failure: seconds, and the most generations."""


@dataclass(frozen=True, eq=False)
class BoardCrop:
    """The part of a run on the plane that lies on the board: tapes wait and outputs leave out of sight."""

    world: World
    plane: Snapshot

    @property
    def population(self) -> int:
        return self.plane.population

    def read(self, rect: Rect, scale: int = 1) -> Grid:
        return self.plane.read(rect, scale)

    def density(self, rect: Rect, scale: int) -> Grid:
        return unfolded_density(self.plane, rect, scale)


class MachineRun:
    """The clock of the transport bar. Generation 0, standing still, is for building."""

    def __init__(
        self, contract: Contract, world: World, machine: Machine, on_pass: Callable[[Scores], object]
    ) -> None:
        """`on_pass` is called when the player starts a machine that works."""
        self.contract, self.machine, self.case = contract, machine, 0
        self.speed: float = 120
        self.verdict: MachineVerdict | None = None
        self._world, self._on_pass = world, on_pass
        self._clock = Playback(0, self.speed)
        self._job: Job[MachineVerdict] | None = None
        self._quiet = 0.0
        self._waiting: Callable[[CaseVerdict], None] | None = None
        self._replay: Replay | None = None
        self._frame: tuple[int, BoardCrop] | None = None

    @property
    def running(self) -> bool:
        return self._clock.running or self._waiting is not None

    @property
    def generation(self) -> int:
        return self._clock.generation

    @property
    def passed(self) -> bool:
        return bool(self.verdict and self.verdict.passed)

    @property
    def watched(self) -> CaseVerdict | None:
        return self.verdict.cases[self.case] if self.verdict and self.verdict.cases else None

    @property
    def shown(self) -> BoardCrop | None:
        """The watched case as it now stands; None while building."""
        if not (self.watched and (self.generation or self._clock.running)):
            return None
        self._replay = self._replay or Replay(self.watched.start)
        if self._frame is None or self._frame[0] != self.generation:
            self._frame = self.generation, BoardCrop(self._world, self._replay.at(self.generation))
        return self._frame[1]

    @property
    def failure(self) -> Failure | None:
        """What went wrong, while the clock stands at the generation that shows it."""
        failure = self.watched.failure if self.watched and not self.running else None
        return failure if failure and _moment(failure) == self.generation else None

    def run(self, running: bool) -> None:
        """From the start this puts the machine to the test; later it only pauses and goes on."""
        if running:
            self._once_judged(self._play if self.generation else self._test)
        else:
            self._waiting = None
            self._clock.run(False)

    def step(self, generations: int) -> None:
        self.seek(self.generation + generations)

    def seek(self, generation: int) -> None:
        if generation > 0:
            self._once_judged(lambda watched: self._go_to(watched, generation))
        else:
            self._waiting = None
            self._clock.seek(0)

    def choose_case(self, case: int) -> None:
        """Show another case; if one was being watched, this one now is."""
        watching = self.shown is not None
        self.case, self._replay, self._frame = case % len(self.contract.cases), None, None
        self._clock.seek(0)
        if watching:
            self._once_judged(self._play)

    def _once_judged(self, then: Callable[[CaseVerdict], None]) -> None:
        self._waiting = None if self.verdict else then
        if self.watched:
            then(self.watched)
        elif self.verdict:
            raise GliderError(self.verdict.explanation)

    def _test(self, watched: CaseVerdict) -> None:
        """Play a working machine from the start, and any other from just before it fails."""
        assert self.verdict
        if self.verdict.scores:
            self._on_pass(self.verdict.scores)
        elif watched.passed:
            self.choose_case(next(n for n, case in enumerate(self.verdict.cases) if not case.passed))
            watched = self.verdict.cases[self.case]
        if watched.failure:
            self._go_to(watched, watched.failure.generation - int(min(_RUN_UP * self.speed, _LONGEST_RUN_UP)))
        self._play(watched)

    def _go_to(self, watched: CaseVerdict, generation: int) -> None:
        self._clock.end = watched.generations
        self._clock.seek(generation)

    def _play(self, watched: CaseVerdict) -> None:
        """Run on to the case's failure if that lies ahead, else to its end."""
        if self.generation >= watched.generations:
            self._clock.seek(0)
        stop = _moment(watched.failure) if watched.failure else 0
        self._clock.end = stop if stop > self.generation else watched.generations
        self._clock.run(True)

    def _judging(self) -> Job[MachineVerdict]:
        self._job = self._job or Job(lambda progress: judge_machine(self.contract, self.machine, progress))
        return self._job

    def settle(self) -> None:
        self._judging().wait()

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def update(self, seconds: float, busy: bool = False) -> bool:
        """Let time pass; True if there is something new to show. No judging starts while `busy`."""
        if self.verdict is None:
            self._quiet = 0 if busy else self._quiet + seconds
            if not ((self._job or self._waiting or self._quiet >= _QUIET) and self._judging().done):
                return False
            self.verdict = self._judging().result()
            if self._waiting:
                self._once_judged(self._waiting)
            return True
        was_running, self._clock.speed = self._clock.running, self.speed
        changed = self._clock.update(seconds)
        if self.passed and was_running and not self._clock.running:
            self.choose_case(self.case + 1)
        return changed


def _moment(failure: Failure) -> int:
    """Generation 0 is for building, so a failure there is shown just after it."""
    return max(1, failure.generation)
