"""A cube being played with: its clock, its history, and undo. Generations are worked out in a thread."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from secrets import token_hex
from time import perf_counter
from typing import NamedTuple

from game.base.jobs import Job, Progress
from game.life3d.cube import Cube
from game.life3d.history import MOST_BYTES, CubeHistory

_MOST_SPEED = 10_000
_SLICE_SECONDS = 0.03
_MOST_UNDOS = 200


@dataclass(frozen=True)
class CubeSource:
    """Where the cells came from."""

    preset: str = ""
    ripe: int | None = None
    """The generation at which a run stops, because the preset is then at its best."""
    path: Path | None = None
    comments: tuple[str, ...] = ()
    drawn: Cube | None = None
    """The cells as the player last changed them. Most drawings do not outlive a run."""
    token: str = field(default_factory=token_hex)
    """Shared by all the edits of one start."""

    @property
    def edited(self) -> bool:
        return self.drawn is not None


class _Moment(NamedTuple):
    cube: Cube
    history: CubeHistory
    source: CubeSource


class CubeSession:
    """An edit takes effect at once. A move in time sets a goal, which `update` works towards."""

    def __init__(self, cube: Cube, source: CubeSource) -> None:
        self.prepare: Callable[[Cube], object] = id
        """Called in the thread, on each cube that is about to be shown."""
        self.speed: float = 8
        """Generations a second."""
        self.running = False
        self._undos: list[_Moment] = []
        self._redos: list[_Moment] = []
        self._enter(_Moment(cube, CubeHistory.through(cube, source.drawn or cube), source))

    def _enter(self, moment: _Moment) -> None:
        self.cube, self.history, self.source = moment
        self._goal, self._owed = self.cube.generation, 0.0
        self._job: Job[list[Cube]] | None = None
        self._set_out = self.cube

    @property
    def _moment(self) -> _Moment:
        return _Moment(self.cube, self.history, self.source)

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    @property
    def can_redo(self) -> bool:
        return bool(self._redos)

    @property
    def progress(self) -> float | None:
        """The share done of a long move in time."""
        start, done = self._set_out.generation, self.cube.generation
        if self.running or not start < done < self._goal:
            return None
        return (done - start) / (self._goal - start)

    def start_over(self, cube: Cube, source: CubeSource) -> None:
        self._remember()
        self._enter(_Moment(cube, CubeHistory(cube), source))

    def edit(self, cube: Cube, joined: bool = False) -> None:
        """Put a changed copy in this generation's place. A `joined` edit is undone with the one before."""
        if not joined:
            self._remember()
        source = replace(self.source, drawn=cube, ripe=None)
        if cube.space == self.cube.space:
            self._enter(_Moment(cube, self.history.with_edit(cube), source))
        else:
            self._enter(_Moment(cube, CubeHistory(cube), replace(source, preset="")))

    def _remember(self) -> None:
        self._undos, self._redos = [*self._undos[-_MOST_UNDOS:], self._moment], []
        held: set[Cube] = set()
        size = 0
        for n, moment in reversed(list(enumerate(self._undos))):
            cubes = set(moment.history.cubes()) - held
            held |= cubes
            size += len(cubes) * moment.cube.ages.nbytes
            if size > 3 * MOST_BYTES:
                del self._undos[:n]
                break

    def undo(self) -> None:
        self._cross(self._undos, self._redos)

    def redo(self) -> None:
        self._cross(self._redos, self._undos)

    def _cross(self, source: list[_Moment], target: list[_Moment]) -> None:
        if source:
            self.running = False
            target.append(self._moment)
            self._enter(source.pop())

    def run(self, running: bool) -> None:
        """Either way, a move that is under way ends here."""
        self.running, self._goal, self._owed = running, self.cube.generation, float(running)

    def step(self, generations: int) -> None:
        self.seek(self._goal + generations)

    def seek(self, generation: int) -> None:
        self.running, self._goal, self._set_out = False, max(self.history.first, generation), self.cube

    def update(self, seconds: float) -> None:
        before = self.cube.generation
        self._collect()
        now, ripe = self.cube.generation, self.source.ripe
        if self.running and now > before and (now == ripe or not self.cube.population):
            self.run(False)
        if self.running:
            speed = min(self.speed, _MOST_SPEED)
            self._owed += min(seconds, 0.25) * speed
            # A cube that is too slow for the speed runs as fast as it can, and builds up no debt.
            ahead = now + 1 + int(speed / 15)
            if ripe is not None and now < ripe:
                ahead = min(ahead, ripe)
            self._goal, self._owed = min(self._goal + int(self._owed), ahead), self._owed % 1
        if self._job is None and self._goal != self.cube.generation:
            start = self.history.latest_by(self._goal)
            self._job = Job(partial(_replay, start, self._goal, self.prepare))

    def _collect(self) -> None:
        if self._job is None or not self._job.done:
            return
        cubes, self._job = self._job.result(), None
        for cube in cubes:
            self.history.record(cube)
        reached = cubes[-1]
        if reached.generation == self._goal or self.cube.generation < reached.generation < self._goal:
            self.cube = reached

    def wait(self) -> None:
        """Until the goal is reached."""
        self.update(0)
        while self._job:
            self._job.wait()
            self.update(0)


def _replay(cube: Cube, goal: int, prepare: Callable[[Cube], object], _progress: Progress) -> list[Cube]:
    """From a checkpoint towards a generation, for about a frame's time."""
    cubes, deadline = [cube], perf_counter() + _SLICE_SECONDS
    while cube.generation < goal and (len(cubes) == 1 or perf_counter() < deadline):
        cubes.append(cube := cube.step())
        cube.population  # noqa: B018 (counted here, off the event loop)
    prepare(cube)
    return cubes
