"""What a lane carries, as a function of the inputs.

A truth table is a number with one bit for each combination of inputs, so a gate is one bitwise operation.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from game.base.i18n import _

ALWAYS = -1
"""The table of a gun's stream: all ones, however many inputs there are."""
_MOST_NAMED = 4
"""With more inputs than this, only the inputs and their opposites are put into words."""


class Signal(NamedTuple):
    """The bits on a stretch of lane."""

    table: int | None
    """None when they also depend on earlier ticks."""
    timed: bool = False
    """Whether it matters which glider is bit 0. In a gun's own stream they are all alike."""
    drift: int = 0
    """After a merger, how much later than the timetable some of the gliders are."""

    @property
    def live(self) -> bool:
        """Whether a glider ever flies here."""
        return self.table != 0

    @property
    def idle(self) -> bool:
        """Whether gliders are known to fly here while every input is 0."""
        return bool((self.table or 0) & 1)


def input_table(index: int, count: int) -> int:
    """The table of one input among so many."""
    return sum(1 << row for row in range(1 << count) if row >> index & 1)


def survivors(own: int | None, other: int | None, in_step: bool) -> int | None:
    """What is left of one stream after a crossing at which gliders vanish in pairs."""
    if own == 0 or other == ALWAYS:
        return 0
    if other == 0:
        return own
    return own & ~other if own is not None and other is not None and in_step else None


def in_words(signal: Signal, names: tuple[str, ...]) -> str:
    """A short formula over the inputs with these names, or nothing if there is none."""
    if signal.table is None:
        return ""
    words = _("NOT"), _("AND"), _("OR"), _("XOR")
    return _formulas(names, words).get(signal.table & _all_rows(len(names)), "")


def _all_rows(count: int) -> int:
    return (1 << (1 << count)) - 1


@lru_cache(maxsize=16)
def _formulas(names: tuple[str, ...], words: tuple[str, str, str, str]) -> dict[int, str]:
    """The plainest formula for every table that has one of up to three names."""
    no, both, either, one_of = words
    full = _all_rows(len(names))
    plain = [(input_table(index, len(names)), name) for index, name in enumerate(names)]
    terms = plain + [(full ^ table, f"{no} {name}") for table, name in plain]
    found = {0: "0", full: "1", **dict(terms)}
    if len(names) > _MOST_NAMED:
        return found

    def joined(a: tuple[int, str], b: tuple[int, str]) -> list[tuple[int, str]]:
        gates = (a[0] & b[0], both), (a[0] | b[0], either), (a[0] ^ b[0], one_of)
        return [(table, f"{a[1]} {word} {b[1]}") for table, word in gates]

    pairs = [formula for a, b in combinations(plain, 2) for formula in joined(a, b)]
    pairs += [(full ^ table, f"{no} ({text})") for table, text in pairs]
    pairs += [formula for a, b in combinations(terms, 2) for formula in joined(a, b)]
    triples = [
        formula for table, text in pairs for term in terms for formula in joined((table, f"({text})"), term)
    ]
    for table, text in pairs + sorted(triples, key=lambda formula: len(formula[1])):
        found.setdefault(table, text)
    return found
