"""One generation of a 3D board. It never changes: each step and each edit gives another."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.base.jobs import Progress, unwatched
from game.life3d.rule import Node
from game.life3d.space import Cells, Space

NEWBORN, GROWN, OLDEST = 1, 2, 24
TRAIL = 12
"""For how many generations a node remembers that its cell has died."""


@dataclass(frozen=True, eq=False)
class Cube:
    """The cells of a space at one generation, with their ages."""

    space: Space
    ages: NDArray[np.int8]
    """A live cell's age, up to `OLDEST`. On dying it becomes `-TRAIL`, and from there climbs to 0."""
    generation: int = 0

    @staticmethod
    def of(space: Space, cells: Cells | None = None, generation: int = 0) -> Cube:
        cells = space.empty() if cells is None else cells
        return Cube(space, cells.view(np.int8) * np.int8(GROWN), generation)

    @property
    def cells(self) -> Cells:
        return self.ages > 0

    @cached_property
    def population(self) -> int:
        return int(np.count_nonzero(self.cells))

    @cached_property
    def born(self) -> int:
        """How many of the cells are new in this generation."""
        return int(np.count_nonzero(self.ages == NEWBORN))

    @cached_property
    def bbox(self) -> tuple[int, ...] | None:
        """x, y, z, width, height and depth."""
        if not self.population:
            return None
        cells = self.cells
        used = [np.flatnonzero(cells.any(axis=others)) for others in ((1, 2), (0, 2), (0, 1))]
        return (*(int(each[0]) for each in used), *(int(each[-1] - each[0] + 1) for each in used))

    @property
    def extent(self) -> tuple[int, ...]:
        """The width, height and depth of the live cells."""
        return self.bbox[3:] if self.bbox else (0, 0, 0)

    def nodes(self) -> set[Node]:
        return {(x, y, z) for x, y, z in np.argwhere(self.cells).tolist()}

    def step(self) -> Cube:
        ages, before = self.ages, self.cells
        after = self.space.next_generation(before)
        # Multiplying by masks, which is many times quicker than `where` on a soup.
        was, lives = before.view(np.int8), after.view(np.int8)
        living = ages * was + (ages < OLDEST).view(np.int8)
        fading = (ages + 1) * (ages < 0).view(np.int8) - np.int8(TRAIL) * was
        return Cube(self.space, fading + lives * (living - fading), self.generation + 1)

    def later(self, generations: int, progress: Progress = unwatched) -> Cube:
        """Only the last few generations tell on the ages, so those before them are run bare, or skipped."""
        cube, bare = self, max(0, generations - OLDEST)
        if bare:
            cube = Cube.of(
                self.space, self.space.advanced(self.cells, bare, progress), self.generation + bare
            )
        for _generation in range(generations - bare):
            cube = cube.step()
        return cube

    def painted(self, nodes: Iterable[Node], alive: bool = True) -> Cube:
        """With these nodes set or cleared."""
        ages = self.ages.copy()
        ages[tuple(self.space.inside(nodes).T)] = GROWN * alive
        return replace(self, ages=ages)

    def moved_to(self, space: Space) -> Cube:
        """The same cells about the middle of another space, or as near it as keeps the most of them."""
        spare = space.side - self.space.side
        if spare >= 0:
            return Cube(space, np.pad(self.ages, (spare // 2, spare - spare // 2)), self.generation)
        lows, window = (self.bbox or (0, 0, 0))[:3], []
        for low, length in zip(lows, self.extent, strict=True):
            least, most = sorted((low, low + length - space.side))
            start = max(0, least, min(-spare // 2, most))
            window.append(slice(start, start + space.side))
        return Cube(space, self.ages[tuple(window)].copy(), self.generation)
