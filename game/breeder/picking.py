"""Rounds in which the player is the selector: the favourites are the only parents."""

from collections import Counter
from dataclasses import replace

import numpy as np

from game.breeder.aims import Trial
from game.breeder.batch import LANES
from game.breeder.breeding import Breeding, Creature, Steering, born, children, founders
from game.breeder.genome import Genomes, dice

_BRED = 3 * LANES
_LIVELY = 24
"""A pattern that ends with fewer cells is offered only if there is nothing better."""


def next_litter(breeding: Breeding, steering: Steering) -> Breeding:
    """The favourites and their children; or strangers, if there are no favourites.

    One changed cell can alter a pattern past recognition, so far more are bred than are shown.
    """
    aim, chance, parents = breeding.aim, dice(breeding.seed, breeding.rounds), steering.favourites
    if parents:
        mothers = [parents[n % len(parents)] for n in range(_BRED)]
        fathers = [parents[n] for n in chance.randint(len(parents), size=_BRED)]
        litter = children(aim, chance, mothers, fathers, steering.mutation)
    else:
        litter = founders(aim, chance, _BRED)
    seeds, blocks = litter.genomes
    batches = (Genomes(seeds[n : n + LANES], blocks[n : n + LANES]) for n in range(0, _BRED, LANES))
    trial = Trial(*map(np.concatenate, zip(*map(aim.trial, batches), strict=True)))
    # The wilder the mutation, the fewer there are to choose the likest from.
    weighed = range(min(_BRED, 2 * _BRED // steering.mutation) if parents else _BRED)
    young = sorted((born(breeding, litter, trial, n, steering) for n in weighed), key=_appeal, reverse=True)

    living = {parent.looks: parent for parent in parents}
    share, had = -(-(aim.population - len(living)) // max(1, len(parents))), Counter[int]()
    for child in young:
        if len(living) < aim.population and child.looks not in living and had[child.patron] < share:
            living[child.looks] = child
            had[child.patron] += 1
    shown, rounds = tuple(living.values()), breeding.rounds + 1
    best = next((each for each in shown if each.born == rounds), shown[0])
    return replace(breeding, rounds=rounds, tries=breeding.tries + _BRED, living=shown, best=best)


def _appeal(creature: Creature) -> tuple[bool, float]:
    """A founder should be full of life, and a child should take after its mother."""
    if not creature.parents:
        return True, creature.score
    mine, hers = creature.portrait, creature.parents[0].portrait
    return creature.score >= _LIVELY, int((mine & hers).sum()) / max(1, int((mine | hers).sum()))
