"""What a pattern is bred for. An aim says what its genomes are like, and scores them."""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from game.base.errors import GliderError
from game.base.i18n import N_, _, ngettext, number
from game.base.jobs import Progress, unwatched
from game.breeder.batch import Batch, on_the_plane, packed, populations, unpacked, window
from game.breeder.genome import FIELD, Genomes, Numbers, Tallies, random_genomes
from game.life.pattern import Grid, Pattern, Rect
from game.life.world import Edges, World

MAX_BOX = 128
_PORTRAIT = 64
"""A wider view is shrunk to at most this many squares a side."""


class Trial(NamedTuple):
    """How some genomes did: each one's score, and a small picture of what it became."""

    scores: NDArray[np.float64]
    portraits: Grid


@dataclass(frozen=True)
class Aim:
    """Seeds of `size` are judged after so many generations on the plane; by default, on their population."""

    size: tuple[int, int]
    generations: int

    name: ClassVar[str]
    world: ClassVar = World()
    most_generations: ClassVar = 1000
    population: ClassVar = 64
    litter: ClassVar = 64
    blocks: ClassVar = 0
    densities: ClassVar = (0.3, 0.6)
    """Each random try has a density of its own between these, which are where chance does best."""
    founders_densities: ClassVar = densities
    perfect: ClassVar = float("inf")

    def __post_init__(self) -> None:
        if not all(1 <= side <= MAX_BOX for side in self.size):
            raise GliderError(_("a seed's box is 1 to {n} cells a side").format(n=MAX_BOX))
        if not 0 <= self.generations <= self.most_generations:
            raise GliderError(_("this aim takes at most {n:,} generations").format(n=self.most_generations))

    @property
    def box(self) -> Rect:
        """Where the seed lies."""
        return Rect(0, 0, *self.size)

    @property
    def view(self) -> Rect:
        """Where nearly all of the action is."""
        return self.box.grown(min(2 + self.generations // 2, 16 + self.generations // 6))

    @cached_property
    def portrait_shape(self) -> tuple[int, ...]:
        return _shrunk(np.zeros((self.view.h, self.view.w), np.uint8)).shape

    def random(self, chance: RandomState, count: int, founders: bool = False) -> Genomes:
        densities = self.founders_densities if founders else self.densities
        return self.shaped(random_genomes(chance, count, self.size, densities, self.blocks))

    def shaped(self, genomes: Genomes) -> Genomes:
        """The genomes, made to keep any symmetry that the aim has."""
        return genomes

    def sites(self, chance: RandomState, portraits: Grid) -> Numbers:
        """Where in its seed a child of each of these should mutate."""
        return chance.randint(self.size, size=(len(portraits), 2), dtype=np.int64)

    def yields(self, portraits: Grid) -> Tallies:
        """Roughly how many of its last cells each place in a seed led to: the portrait, fitted to the box."""
        counts = portraits.astype(np.int16)
        for axis, side in ((2, self.size[0]), (1, self.size[1])):
            counts = np.add.reduceat(counts, np.arange(side) * counts.shape[axis] // side, axis, np.int16)
        return counts

    @cached_property
    def worth(self) -> Tallies:
        """What a last cell in each place of the box does for the score."""
        return np.ones(self.size[::-1], np.int16)

    def cells(self, seed: Grid, blocks: Numbers) -> Pattern:
        """Generation 0 of one genome."""
        corners = [(x + dx, y + dy) for x, y in blocks.tolist() for dx in (0, 1) for dy in (0, 1)]
        return Pattern.from_grid(seed, self.box.x, self.box.y) | Pattern.of(corners)

    def trial(self, genomes: Genomes, progress: Progress = unwatched) -> Trial:
        counts, seen = self._grown(genomes, progress)
        return Trial(counts.astype(float), unpacked(_shrunk(seen), len(counts)))

    def reported(self, score: float) -> float:
        """A score as JSON gives it."""
        return round(score)

    def label(self, score: float) -> str:
        return number(round(score))

    def measure(self, score: float) -> str:
        """The label, with what it counts."""
        return ngettext("{n} cell", "{n} cells", round(score)).format(n=self.label(score))

    def _grown(self, genomes: Genomes, progress: Progress) -> tuple[Numbers, Batch]:
        """The populations in the last generation, and what is in view then."""
        batch, place = on_the_plane(packed(genomes.seeds), self.generations, progress)
        return populations(batch, len(genomes.seeds)), window(batch, place, self.view)


@dataclass(frozen=True)
class GrowthAim(Aim):
    """The most live cells in the last generation."""

    size: tuple[int, int] = (16, 16)
    generations: int = 20

    name = "growth"


@dataclass(frozen=True)
class PictureAim(Aim):
    """The most overlap with a picture: the cells in both, as a percentage of the cells in either."""

    picture: Pattern = field(default_factory=Pattern)
    word: str = ""
    """What the picture says, if it was typed."""

    name = "picture"
    densities: ClassVar = (0.15, 0.35)
    founders_densities: ClassVar = (0.12, 0.2)
    """Sparse seeds start worse than the best random ones, but leave less litter to be bred away."""
    perfect: ClassVar = 100.0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.picture:
            raise GliderError(_("the picture has no live cells"))
        if self.box.overlap(self.picture.box) != self.picture.box:
            raise GliderError(_("the picture does not fit the seed's box"))

    @classmethod
    def of(cls, picture: Pattern, generations: int, box: int | None = None, word: str = "") -> PictureAim:
        """The picture in the middle of a square box or, by default, of one with a margin of two cells."""
        _x, _y, w, h = picture.box
        if max(w, h) > min(box or MAX_BOX, MAX_BOX):
            message = _("the picture is {w}x{h}, and does not fit a box of {n}")
            raise GliderError(message.format(w=w, h=h, n=min(box or MAX_BOX, MAX_BOX)))
        width, height = (box or min(MAX_BOX, side + 4) for side in (w, h))
        middle = picture.cropped().moved((width - w) // 2, (height - h) // 2).with_state(1)
        return cls((width, height), generations, middle, word)

    @property
    def view(self) -> Rect:
        return self.box.grown(1)

    @cached_property
    def portrait_shape(self) -> tuple[int, ...]:
        return self.target.shape

    @cached_property
    def target(self) -> Grid:
        """The picture, lying as a portrait does."""
        return self.picture.grid(self.view)

    def yields(self, portraits: Grid) -> Tallies:
        return portraits[:, 1:-1, 1:-1].astype(np.int16)

    @cached_property
    def worth(self) -> Tallies:
        """At a likeness of about 60%, five strays undo three hits."""
        return np.where(self.picture.grid(self.box), 5, -3).astype(np.int16)

    def sites(self, chance: RandomState, portraits: Grid) -> Numbers:
        """Mostly at a cell that came out wrong."""
        count = len(portraits)
        wrong = (portraits ^ self.target).reshape(count, -1).cumsum(1, dtype=np.int16)
        nth = (chance.random_sample((count, 1)) * wrong[:, -1:]).astype(np.int16)
        ys, xs = np.divmod((wrong > nth).argmax(1), self.view.w)
        faults = np.column_stack((xs + self.view.x, ys + self.view.y))
        return np.where(chance.random_sample((count, 1)) < 0.9, faults, super().sites(chance, portraits))

    def trial(self, genomes: Genomes, progress: Progress = unwatched) -> Trial:
        counts, seen = self._grown(genomes, progress)
        hits = populations(seen[self.target != 0], len(counts))
        return Trial(100 * hits / (counts + len(self.picture) - hits), unpacked(seen, len(counts)))

    def reported(self, score: float) -> float:
        return round(score, 4)

    def label(self, score: float) -> str:
        return f"{int(score)}%"

    def measure(self, score: float) -> str:
        return _("{score} alike").format(score=self.label(score))


@dataclass(frozen=True)
class LifespanAim(Aim):
    """The longest life on a walled field, up to `generations`, with blocks for the seed to run into."""

    size: tuple[int, int] = (8, 8)
    generations: int = 100_000
    threads: int = field(default=os.cpu_count() or 1, compare=False)

    name = "lifespan"
    world: ClassVar = World(width=FIELD, height=FIELD, edges=Edges.BOUNDED)
    most_generations: ClassVar = 1_000_000
    population: ClassVar = 24
    litter: ClassVar = 16
    blocks: ClassVar = 8

    @property
    def perfect(self) -> float:  # type: ignore[override]
        return self.generations

    @property
    def box(self) -> Rect:
        return Rect((FIELD - self.size[0]) // 2, (FIELD - self.size[1]) // 2, *self.size)

    @property
    def view(self) -> Rect:
        return self.world.rect

    def trial(self, genomes: Genomes, progress: Progress = unwatched) -> Trial:
        from game.breeder.lifespan import lifespan  # No other aim waits for numba.

        def live(n: int) -> tuple[int, Grid]:
            progress(n / len(genomes.seeds))
            cells = self.cells(genomes.seeds[n], genomes.blocks[n])
            life, ash = lifespan(cells.grid(self.view), self.generations)
            return life, _shrunk(ash)

        with ThreadPoolExecutor(self.threads) as pool:
            lives, ashes = zip(*pool.map(live, range(len(genomes.seeds))), strict=True)
        return Trial(np.array(lives, float), np.array(ashes))

    def measure(self, score: float) -> str:
        return ngettext("{n} generation", "{n} generations", round(score)).format(n=self.label(score))


SYMMETRIES = (N_("Kaleidoscope"), N_("Mirror"), N_("Pinwheel"), N_("No symmetry"))


@dataclass(frozen=True)
class FancyAim(Aim):
    """Whatever the player likes the look of. A score only tells the living from the dead."""

    size: tuple[int, int] = (29, 29)
    generations: int = 16
    symmetry: str = SYMMETRIES[0]

    name = "fancy"
    population: ClassVar = 12
    densities: ClassVar = (0.25, 0.45)
    founders_densities: ClassVar = densities

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.symmetry not in SYMMETRIES or self.size[0] != self.size[1]:
            raise ValueError(self.symmetry, self.size)

    @property
    def view(self) -> Rect:
        return self.box.grown(7)

    @cached_property
    def _sources(self) -> Numbers:
        """For each cell, the first of those that the symmetry makes equal to it."""
        cells = np.arange(self.box.area).reshape(self.size)
        turns = [np.rot90(cells, n) for n in range(4)]
        images = (turns + [turn.T for turn in turns], [cells, cells[:, ::-1]], turns, [cells])
        sources: Numbers = np.min(images[SYMMETRIES.index(self.symmetry)], axis=0)
        return sources

    @cached_property
    def worth(self) -> Tallies:
        """Only the player can tell."""
        return np.zeros(self.size, np.int16)

    def shaped(self, genomes: Genomes) -> Genomes:
        return genomes._replace(seeds=genomes.seeds.reshape(len(genomes.seeds), -1)[:, self._sources])

    def sites(self, chance: RandomState, portraits: Grid) -> Numbers:
        """Only among the cells that the others copy."""
        ys, xs = np.divmod(chance.choice(self._sources.ravel(), len(portraits)), self.size[0])
        return np.column_stack((xs, ys))


AIMS: dict[str, type[Aim]] = {aim.name: aim for aim in (PictureAim, GrowthAim, LifespanAim, FancyAim)}


def _shrunk(cells: NDArray[np.unsignedinteger]) -> NDArray[np.unsignedinteger]:
    """A grid or a batch at a portrait's size; a square is set if any of its cells is."""
    scale = -(-max(cells.shape) // _PORTRAIT)
    for axis in (0, 1) if scale > 1 else ():
        cells = np.bitwise_or.reduceat(cells, np.arange(0, cells.shape[axis], scale), axis)
    return cells
