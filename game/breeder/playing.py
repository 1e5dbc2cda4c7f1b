"""A creature's life, played at a pace for watching."""

import time
from functools import cached_property
from typing import NamedTuple

from game.breeder.aims import Aim, LifespanAim, PictureAim
from game.breeder.batch import next_generation, on_the_plane
from game.breeder.breeding import Creature
from game.life.pattern import Grid, Pattern

_WORK_SECONDS = 0.005
"""The most of a frame that catching up may take."""


class ShowTimes(NamedTuple):
    """A life on show: so many seconds on the seed, on the way to its last generation, and on that."""

    generations: int
    before: float
    during: float
    after: float

    @classmethod
    def of(cls, aim: Aim, creature: Creature) -> "ShowTimes":
        if isinstance(aim, LifespanAim):
            return cls(int(creature.score), 0.8, min(24, 2 + creature.score / 400), 2)
        if isinstance(aim, PictureAim):
            return cls(aim.generations, 0.7, min(3, 0.4 * aim.generations), 3)
        return cls(aim.generations, 0.4, min(6, aim.generations / 7), 2.5)

    @property
    def seconds(self) -> float:
        return self.before + self.during + self.after

    def generation(self, seconds: float) -> int:
        return round(self.generations * min(1, max(0, seconds - self.before) / self.during))


class Lifetime:
    """One creature, from its seed to the generation that is scored, over and over."""

    def __init__(self, aim: Aim, creature: Creature, seconds: float = 0) -> None:
        self.aim, self.creature, self.times = aim, creature, ShowTimes.of(aim, creature)
        self.seconds = seconds
        self._rewind()
        self._run_to(self.times.generation(seconds))

    @cached_property
    def _start(self) -> Grid:
        return self.aim.cells(self.creature.seed, self.creature.blocks).grid(self.aim.view)

    @property
    def cells(self) -> Pattern:
        return Pattern.from_grid(self._cells, self._place.x, self._place.y)

    def update(self, seconds: float) -> bool:
        """Let time pass; True if the generation has changed. On a slow machine the show takes longer."""
        was, deadline = self.generation, time.monotonic() + _WORK_SECONDS
        self.seconds += seconds
        if self.seconds > self.times.seconds and was == self.times.generations:
            self.seconds = 0
            self._rewind()
        wanted = self.times.generation(self.seconds)
        while self.generation < wanted:
            self._run_to(min(wanted, self.generation + 4))
            if self.generation < wanted and time.monotonic() > deadline:
                self.seconds = (
                    self.times.before + self.times.during * self.generation / self.times.generations
                )
                break
        return self.generation != was

    def _rewind(self) -> None:
        self.generation, self._cells, self._place = 0, self._start, self.aim.view

    def _run_to(self, generation: int) -> None:
        steps, self.generation = generation - self.generation, generation
        if self.aim.world.finite:
            for _step in range(steps):
                self._cells = next_generation(self._cells)
        else:
            self._cells, place = on_the_plane(self._cells, steps)
            self._place = place.moved(self._place.x, self._place.y)
