"""The three scores of a working machine. Lower is better in each."""

from collections.abc import Iterable
from typing import NamedTuple

from game.base.i18n import N_
from game.circuits.parts import Machine, bounds

SCORE_NAMES = {"cost": N_("Cost"), "area": N_("Area"), "time": N_("Time")}


class Scores(NamedTuple):
    """The price of a machine's parts, the cells of the box round them, and the generations to an answer."""

    cost: int
    area: int
    time: int


def area(machine: Machine) -> int:
    return bounds(machine).area if machine else 0


def best_of(scores: Iterable[Scores | None]) -> Scores | None:
    """The lowest in each score, which may come from different machines."""
    columns = list(zip(*filter(None, scores), strict=True))
    return Scores(*map(min, columns)) if columns else None
