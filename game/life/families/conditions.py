"""One half of a rule, its births or its survivals: counts of neighbours, with letters for arrangements."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.life.families.hensel import ARRANGEMENTS
from game.life.neighbourhood import Neighbourhood
from game.life.pattern import Grid

_DIGITS = "0123456789XYZ"
"""Neighbour counts as a rule writes them: a triangle has up to twelve."""


class Lettering:
    """A notation for arrangements of neighbours. `names` has the name, such as "2a", of each mask."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self._letters = [{name[1] for name in names if name[0] == digit and name[1:]} for digit in _DIGITS]

    def after(self, count: int) -> set[str]:
        """The letters that may follow a count."""
        return self._letters[count]


MOORE_LETTERS = Lettering(ARRANGEMENTS)


class Conditions(NamedTuple):
    """The neighbours with which a cell is born, or survives."""

    counts: frozenset[int]
    shapes: frozenset[str]
    """Arrangements such as "2c", of counts that are not in `counts` as a whole."""

    @classmethod
    def read(cls, text: str, neighbourhood: Neighbourhood, lettering: Lettering) -> Conditions:
        if neighbourhood is Neighbourhood.TRIANGULAR and set(text.upper()) <= set(_DIGITS):
            return cls(frozenset(_DIGITS.index(char) for char in text.upper()), frozenset())
        if not re.fullmatch(r"(?:[0-9]-?[a-z]*)*", text):
            raise GliderError(_("{part} is not a list of neighbour counts").format(part=quoted(text)))
        counts: set[int] = set()
        shapes: set[str] = set()
        # As in Golly, a count that is given twice pools its letters and its minus: 2-a2-c is 2-ac.
        said: dict[str, str] = defaultdict(str)
        for digit, marks in re.findall(r"([0-9])([-a-z]*)", text):
            said[digit] += marks
        for digit, marks in said.items():
            known, letters = lettering.after(int(digit)), set(marks) - {"-"}
            if stray := letters - known:
                message = _("there is no arrangement {name} of neighbours")
                raise GliderError(message.format(name=digit + min(stray)))
            shapes |= {digit + letter for letter in (known - letters if "-" in marks else letters)}
            if not letters or all(digit + letter in shapes for letter in known):
                counts.add(int(digit))
        return cls(frozenset(counts), frozenset(shape for shape in shapes if int(shape[0]) not in counts))

    def has_part_of(self, count: int) -> bool:
        return any(shape[0] == str(count) for shape in self.shapes)

    def toggled(self, count: int) -> Conditions:
        """Without this count if it was there as a whole, and else with all of it."""
        return Conditions(self.counts ^ {count}, frozenset(s for s in self.shapes if s[0] != str(count)))

    def written(self, lettering: Lettering) -> str:
        """The shortest spelling."""
        text = ""
        for count, digit in enumerate(_DIGITS):
            letters = {shape[1] for shape in self.shapes if shape[0] == digit}
            if count in self.counts:
                text += digit
            elif letters:
                others = lettering.after(count) - letters
                text += digit + min("".join(sorted(letters)), "-" + "".join(sorted(others)), key=len)
        return text

    def row(self, neighbours: int, lettering: Lettering) -> Grid:
        """For each mask of so many neighbours, 1 if it meets the conditions."""
        met = [
            mask.bit_count() in self.counts or (bool(self.shapes) and lettering.names[mask] in self.shapes)
            for mask in range(1 << neighbours)
        ]
        return np.array(met, np.uint8)


def spelt(birth: Conditions, survival: Conditions, states: int, lettering: Lettering) -> str:
    """As Golly writes it, less the neighbourhood's suffix."""
    born, survives = birth.written(lettering), survival.written(lettering)
    return f"B{born}/S{survives}" if states == 2 else f"{survives}/{born}/{states}"
