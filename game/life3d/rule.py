"""Birth and survival rules on the five neighbourhoods, spelt as Golly spells them: `3D5..7/6`."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import groupby, product

from game.base.errors import GliderError, quoted
from game.base.i18n import _

Node = tuple[int, int, int]
"""A place in the lattice, or a step in it: x, y, z."""

_HEXAHEDRAL = ((1, 0, 0), (0, 1, 0), (0, 0, 1), (1, -1, 0), (1, 0, -1), (0, 1, -1))
_COUNTS = r"((?:[0-9]{1,3}(?:\.\.[0-9]{1,3})?,?){0,27}+)"
_SPELLING = re.compile(rf"3D{_COUNTS}/{_COUNTS}([FVCEH]?)")


class Neighbours(StrEnum):
    """Which of the 26 cells around a cell count. The value is a rule's suffix."""

    MOORE = ""
    FACES = "F"
    CORNERS = "C"
    EDGES = "E"
    HEXAHEDRAL = "H"

    @cached_property
    def offsets(self) -> tuple[Node, ...]:
        if self is Neighbours.HEXAHEDRAL:
            return (*_HEXAHEDRAL, *((-x, -y, -z) for x, y, z in _HEXAHEDRAL))
        reach = {"": (1, 2, 3), "F": (1,), "E": (2,), "C": (3,)}[self]
        return tuple(
            (x, y, z) for x, y, z in product((-1, 0, 1), repeat=3) if abs(x) + abs(y) + abs(z) in reach
        )


@dataclass(frozen=True)
class Rule3D:
    """The counts of neighbours with which a cell lives on, and with which one is born."""

    survival: frozenset[int]
    birth: frozenset[int]
    neighbours: Neighbours = Neighbours.MOORE

    def __post_init__(self) -> None:
        if 0 in self.birth:
            raise GliderError(_("a 3D rule cannot have birth with 0 neighbours"))
        most, largest = len(self.neighbours.offsets), max(self.survival | self.birth, default=0)
        if largest > most:
            message = _("a cell has {most} neighbours in this rule, so it cannot have {n}")
            raise GliderError(message.format(most=most, n=largest))

    @staticmethod
    def parse(text: str) -> "Rule3D":
        spelling = re.sub(r" *([,/]|\.\.) *", r"\1", text[:400].strip().upper())
        found = _SPELLING.fullmatch(spelling)
        if spelling in ("BUSYBOXES", "BUSYBOXESW", "BB", "BBW"):
            raise GliderError(_("Busy Boxes is not a birth and survival rule, and cannot be run here"))
        if found is None:
            message = _("{rule} is not a 3D rule; write survival, then birth, like 3D4,5/5 or 3D0..6/1,3F")
            raise GliderError(message.format(rule=quoted(text)))
        suffix = found[3].replace("V", "F")  # Golly also takes von Neumann's initial.
        return Rule3D(_counts(found[1]), _counts(found[2]), Neighbours(suffix))

    def __str__(self) -> str:
        return f"3D{spelt(self.survival)}/{spelt(self.birth)}{self.neighbours}"


def ranges(counts: frozenset[int]) -> list[tuple[int, int]]:
    """The first and the last of each unbroken run of counts."""
    runs = groupby(enumerate(sorted(counts)), key=lambda pair: pair[1] - pair[0])
    return [(run[0][1], run[-1][1]) for run in (list(pairs) for _gap, pairs in runs)]


def _counts(text: str) -> frozenset[int]:
    counts: set[int] = set()
    for part in filter(None, text.split(",")):
        ends = [int(end) for end in part.split("..")]
        if len(ends) > 2 or ends[0] > ends[-1]:
            message = _("{range} is not a range of counts; write the lesser first, like 5..7")
            raise GliderError(message.format(range=quoted(part)))
        counts.update(range(ends[0], min(ends[-1], 100)), ends)
    return frozenset(counts)


def spelt(counts: frozenset[int]) -> str:
    return ",".join(
        str(low) if low == high else f"{low}{',' if high == low + 1 else '..'}{high}"
        for low, high in ranges(counts)
    )
