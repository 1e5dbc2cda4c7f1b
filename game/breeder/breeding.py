"""The genetic algorithm. A `Breeding` is a value, and a round is a pure function of it and the steering.

Each round throws dice of its own, made from the seed and the round's number. So a run is the same however it
is paused, saved or shared among threads.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from game.base.jobs import Progress, unwatched
from game.breeder.aims import Aim, Trial
from game.breeder.batch import LANES
from game.breeder.genome import Genomes, Numbers, cratered, crossed, dice, mutated
from game.life.pattern import Grid

MUTATIONS = (1, 2, 3, 6, 12)
"""The most changes that a child may have, from gentle to wild."""
MOST_FAVOURITES = 6
_TOURNAMENT = 2


@dataclass(frozen=True, eq=False)
class Creature:
    """One genome that has been tried, with as much of its family as is remembered."""

    number: int
    """Which try it was, from 1."""
    born: int
    """In which round, from 1."""
    seed: Grid
    blocks: Numbers
    score: float
    portrait: Grid
    parents: tuple[Creature, ...] = ()
    """The mother, and the father if it has anything of his. Grandparents remember no parents."""
    line: tuple[Creature, ...] = ()
    """Some of its mother's mothers, from the founder on, each born at least twice as late as the last."""
    patron: int = 0
    """The number of the favourite that it descends from."""

    @cached_property
    def looks(self) -> tuple[float, bytes]:
        """Equal for twins, whose genes differ only where it does not matter, as in an untouched block."""
        return self.score, b"" if self.blocks.size else self.portrait.tobytes()

    @cached_property
    def alone(self) -> Creature:
        return replace(self, parents=(), line=())

    @cached_property
    def as_parent(self) -> Creature:
        return replace(self, parents=tuple(parent.alone for parent in self.parents), line=())


class Steering(NamedTuple):
    """What the player has a say in."""

    mutation: int = MUTATIONS[2]
    favourites: tuple[Creature, ...] = ()

    def favours(self, creature: Creature) -> bool:
        return any(favourite.number == creature.number for favourite in self.favourites)

    def shelters(self, creature: Creature) -> bool:
        return any(favourite.number in (creature.number, creature.patron) for favourite in self.favourites)

    def toggled(self, creature: Creature) -> Steering:
        """With one favourite more or less. One too many takes the place of the oldest."""
        others = tuple(favourite for favourite in self.favourites if favourite.number != creature.number)
        chosen = others if self.favours(creature) else (*others, creature)
        return self._replace(favourites=chosen[-MOST_FAVOURITES:])


class Standing(NamedTuple):
    """The scores after so many tries: the best of the living, and the best of as many random ones."""

    tries: int
    bred: float
    chance: float


@dataclass(frozen=True, eq=False)
class Breeding:
    """A run, between two rounds."""

    aim: Aim
    seed: int
    rounds: int = 0
    tries: int = 0
    living: tuple[Creature, ...] = ()
    """Best first."""
    best: Creature | None = None
    """The first to reach the highest score. After a meteor it may no longer be living."""
    history: tuple[Standing, ...] = ()
    """One for each round that changed a score."""

    @property
    def chance(self) -> float:
        return self.history[-1].chance if self.history else 0.0

    @property
    def is_perfect(self) -> bool:
        return self.best is not None and self.best.score >= self.aim.perfect


class Litter(NamedTuple):
    """Genomes that are yet to be tried, and each one's parents."""

    genomes: Genomes
    parents: Sequence[tuple[Creature, ...]]


def rounds(breeding: Breeding, tries: int, progress: Progress = unwatched) -> Iterator[Breeding]:
    """The run after each round, unsteered, until it has had exactly so many tries."""
    while breeding.tries < tries:
        done = breeding.tries / tries
        breeding = next_round(breeding, most=tries - breeding.tries, progress=lambda _share: progress(done))  # noqa: B023
        yield breeding


def next_round(
    breeding: Breeding,
    steering: Steering = Steering(),  # noqa: B008 (a tuple)
    progress: Progress = unwatched,
    most: int = LANES,
) -> Breeding:
    """The living have a litter, and the best of both go on. The first round is of random founders."""
    aim, chance = breeding.aim, dice(breeding.seed, breeding.rounds)
    if not breeding.living:
        return _tried(breeding, founders(aim, chance, min(most, LANES)), (), steering, progress)
    count, living = min(most, aim.litter), breeding.living
    mothers, fathers = (_winners(chance, living, count) for _sex in range(2))
    if steering.favourites:
        kin = _ranked([*filter(steering.shelters, living), *steering.favourites])
        mothers[: count // 3] = _winners(chance, kin, count // 3)
    litter = children(aim, chance, mothers, fathers, steering.mutation)
    return _tried(breeding, litter, living, steering, progress)


def after_meteor(breeding: Breeding, steering: Steering, progress: Progress = unwatched) -> Breeding:
    """A round in which one part of everyone but the favourites is scrambled: a way out of a dead end."""
    if not breeding.living:
        return next_round(breeding, steering, progress)
    chance, living = dice(breeding.seed, breeding.rounds), breeding.living
    struck = cratered(chance, _genomes(living), breeding.aim.random(chance, len(living), founders=True))
    return _tried(breeding, Litter(struck, [(each,) for each in living]), (), steering, progress)


def founders(aim: Aim, chance: RandomState, count: int) -> Litter:
    return Litter(aim.random(chance, count, founders=True), [()] * count)


def children(
    aim: Aim, chance: RandomState, mothers: Sequence[Creature], fathers: Sequence[Creature], mutation: int
) -> Litter:
    """A child of each pair. Most that take something from their fathers are spared a mutation."""
    count, hers = len(mothers), _genomes(mothers)
    her_looks, his_looks = (np.array([each.portrait for each in kin]) for kin in (mothers, fathers))
    both = crossed(chance, hers, _genomes(fathers), aim.yields(her_looks), aim.yields(his_looks), aim.worth)
    differs = (both.seeds != hers.seeds).any((1, 2)) | (both.blocks != hers.blocks).any((1, 2))
    fathered = differs & (chance.random_sample(count) < 0.6)
    his = fathered[:, None, None]
    mixed = Genomes(np.where(his, both.seeds, hers.seeds), np.where(his, both.blocks, hers.blocks))
    changes = chance.randint(1, mutation + 1, count) * (~fathered | (chance.random_sample(count) < 0.2))
    sites = aim.sites(chance, her_looks)
    parents = [(mothers[n], fathers[n])[: 1 + has_father] for n, has_father in enumerate(fathered.tolist())]
    return Litter(aim.shaped(mutated(chance, mixed, changes, sites)), parents)


def born(breeding: Breeding, litter: Litter, trial: Trial, n: int, steering: Steering) -> Creature:
    """The nth of the litter that follows this state of a run."""
    line: tuple[Creature, ...] = ()
    parents, patron = litter.parents[n], 0
    if parents:
        mother = parents[0]
        is_milestone = not mother.line or mother.born >= 2 * mother.line[-1].born
        line = mother.line + (mother.as_parent,) * is_milestone
        patron = mother.number if steering.favours(mother) else mother.patron
    return Creature(
        breeding.tries + n + 1,
        breeding.rounds + 1,
        litter.genomes.seeds[n].copy(),
        litter.genomes.blocks[n].copy(),
        float(trial.scores[n]),
        trial.portraits[n].copy(),
        tuple(parent.as_parent for parent in parents),
        line,
        patron,
    )


def _tried(
    breeding: Breeding, litter: Litter, elders: Sequence[Creature], steering: Steering, progress: Progress
) -> Breeding:
    aim, count = breeding.aim, len(litter.parents)
    trial = aim.trial(litter.genomes, progress)
    # The first round's dice are the founders' own, so where the two draw alike they start level.
    guesses = aim.random(dice(breeding.seed, breeding.rounds, *["chance"] * bool(breeding.rounds)), count)
    chance = max(breeding.chance, float(aim.trial(guesses, progress).scores.max()))

    bar = elders[-1].score if len(elders) == aim.population and not steering.favourites else 0
    young = [born(breeding, litter, trial, n, steering) for n in np.flatnonzero(trial.scores >= bar).tolist()]
    # A child wins a tie with its elders, so that the population drifts across level ground.
    ranked = _ranked([*young, *elders], steering.favourites)
    # A quarter of the places are kept for favourites and their descendants, however they score.
    sheltered = [*steering.favourites, *filter(steering.shelters, ranked)]
    sheltered = list(dict.fromkeys(sheltered))[: aim.population // 4]
    living = _ranked(list(dict.fromkeys([*sheltered, *ranked]))[: aim.population])

    best = breeding.best if breeding.best and breeding.best.score >= living[0].score else living[0]
    standing, history = Standing(breeding.tries + count, living[0].score, chance), breeding.history
    if not history or history[-1][1:] != standing[1:]:
        history = (*history, standing)
    return Breeding(aim, breeding.seed, breeding.rounds + 1, standing.tries, tuple(living), best, history)


def _ranked(creatures: Iterable[Creature], favourites: Iterable[Creature] = ()) -> list[Creature]:
    """Best first, and the younger of equals. Twins would crowd out all variety, so only one stays."""
    by_age = sorted(creatures, key=lambda creature: creature.number)
    unique = {creature.looks: creature for creature in (*by_age, *favourites)}
    return sorted(unique.values(), key=lambda creature: (-creature.score, -creature.number))


def _winners(chance: RandomState, ranked: Sequence[Creature], count: int) -> list[Creature]:
    """Each is the best of a few that were drawn at random."""
    return [ranked[n] for n in chance.randint(len(ranked), size=(_TOURNAMENT, count)).min(0).tolist()]


def _genomes(creatures: Sequence[Creature]) -> Genomes:
    return Genomes(np.array([each.seed for each in creatures]), np.array([each.blocks for each in creatures]))
