"""Rules, and their usual spellings."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import numpy as np

from game.base.errors import GliderError, quoted, suggestion
from game.base.i18n import _
from game.life.hensel import ARRANGEMENTS, LETTERS
from game.life.lattice import HEX, SQUARE, TRIANGLE, Lattice
from game.life.pattern import Cell, Grid

MAX_STATES = 256
DIGITS = "0123456789XYZ"
"""Neighbour counts as a rule writes them: a triangle has up to twelve."""


class Neighbourhood(Enum):
    """Which cells count as neighbours. The value is the rule's suffix."""

    MOORE = ""
    VON_NEUMANN = "V"
    HEXAGONAL = "H"
    TRIANGULAR = "L"

    @property
    def offsets(self) -> tuple[Cell, ...]:
        """Where the neighbours are. For a triangle that points down, negate each y."""
        return _OFFSETS[self.value]


_OFFSETS: dict[str, tuple[Cell, ...]] = {
    "": ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)),
    "V": ((0, -1), (1, 0), (0, 1), (-1, 0)),
    "H": ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)),
    "L": (
        *((x, -1) for x in (-1, 0, 1)),
        *((x, 0) for x in (-2, -1, 1, 2)),
        *((x, 1) for x in (-2, -1, 0, 1, 2)),
    ),
}

_NAMED = {
    "life": "B3/S23",
    "conway": "B3/S23",
    "conwayslife": "B3/S23",
    "highlife": "B36/S23",
    "seeds": "B2/S",
    "daynight": "B3678/S34678",
    "dayandnight": "B3678/S34678",
    "maze": "B3/S12345",
    "briansbrain": "B2/S/C3",
    "starwars": "B2/S345/C4",
}


@dataclass(frozen=True)
class Rule:
    """When cells are born and survive. `Rule()` is Conway's; `Rule.parse` reads a spelling."""

    birth: frozenset[int] = frozenset({3})
    survival: frozenset[int] = frozenset({2, 3})
    neighbourhood: Neighbourhood = Neighbourhood.MOORE
    states: int = 2
    """Above 2, a Generations rule: only state 1 is alive, and a dying cell counts up to 0."""
    birth_shapes: frozenset[str] = frozenset()
    """Arrangements such as "2c", of counts that are not in `birth` as a whole."""
    survival_shapes: frozenset[str] = frozenset()
    immigration: bool = False
    """Life in two colours, states 1 and 2: a newborn takes the colour of most of its parents."""

    def __post_init__(self) -> None:
        most = len(self.neighbourhood.offsets)
        if 0 in self.birth:
            raise GliderError(_("B0 rules, where cells are born with no neighbours, are not supported"))
        if any(not 0 <= count <= most for count in self.birth | self.survival):
            raise GliderError(_("a cell has at most {n} neighbours under this rule").format(n=most))
        if not 2 <= self.states <= MAX_STATES:
            raise GliderError(_("a rule has 2 to {n} states").format(n=MAX_STATES))
        if not self.totalistic and self.neighbourhood is not Neighbourhood.MOORE:
            raise GliderError(_("letters after a count need the eight-cell neighbourhood"))

    @property
    def totalistic(self) -> bool:
        return not (self.birth_shapes or self.survival_shapes)

    @property
    def lattice(self) -> Lattice:
        return {"H": HEX, "L": TRIANGLE}.get(self.neighbourhood.value, SQUARE)

    @property
    def reach(self) -> int:
        """How far away, in cells, a neighbour can be."""
        return 2 if self.neighbourhood is Neighbourhood.TRIANGULAR else 1

    @cached_property
    def table(self) -> Grid:
        """`table[alive, mask]` is 1 if the cell is alive next; bit i of the mask is `offsets[i]`."""
        masks = range(1 << len(self.neighbourhood.offsets))
        rows = [
            [mask.bit_count() in counts or (bool(shapes) and ARRANGEMENTS[mask] in shapes) for mask in masks]
            for counts, shapes in ((self.birth, self.birth_shapes), (self.survival, self.survival_shapes))
        ]
        return np.array(rows, np.uint8)

    @classmethod
    def parse(cls, text: str) -> Rule:
        """Read `B3/S23`, `b3s23`, `23/3`, `S23/B3`, `Life`, `B2c/S`, `/2/3`, `B2/S/C3`, `B2/S3H`, ..."""
        name = re.sub(r"[\s&'’_-]", "", text.lower())
        if name == "immigration":
            return IMMIGRATION
        spelling = re.sub(r"\s", "", _NAMED.get(name, text)).lower().replace("_", "/")
        suffix = spelling[-1] if spelling.endswith(("v", "h", "l")) else ""
        body, neighbourhood = spelling.removesuffix(suffix), Neighbourhood(suffix.upper())
        found = next((match for form in _FORMS if (match := form.fullmatch(body))), None)
        if found is None or len(spelling) > 250:
            message = _("the rule {rule} is not supported; write it like B3/S23, B2/S/C3 or B2/S3H")
            raise GliderError(message.format(rule=quoted(text)) + suggestion(name, [*_NAMED, "immigration"]))
        birth, birth_shapes = _read_conditions(found["b"] or "", neighbourhood)
        survival, survival_shapes = _read_conditions(found["s"] or "", neighbourhood)
        return cls(birth, survival, neighbourhood, int(found["c"] or 2), birth_shapes, survival_shapes)

    def __str__(self) -> str:
        """The spelling Golly gives this rule."""
        if self.immigration:
            return "Immigration"
        birth = _write_conditions(self.birth, self.birth_shapes)
        survival = _write_conditions(self.survival, self.survival_shapes)
        body = f"B{birth}/S{survival}" if self.states == 2 else f"{survival}/{birth}/{self.states}"
        return body + self.neighbourhood.value


_COUNTS = r"(?:[0-9xyz][-0-9aceijknqrtwxyz]*)?"
_STATES = r"(?:(?:/[cg]?|g)(?P<c>[0-9]{1,4}))?"
_FORMS = [
    re.compile(form)
    for form in (
        rf"b(?P<b>{_COUNTS})(?:(?:/s?|s)(?P<s>{_COUNTS}){_STATES})?",
        rf"s(?P<s>{_COUNTS})/?b(?P<b>{_COUNTS}){_STATES}",
        rf"(?P<s>{_COUNTS})/b?(?P<b>{_COUNTS}){_STATES}",
        rf"g(?P<c>[0-9]{{1,4}})/?b(?P<b>{_COUNTS})/?s(?P<s>{_COUNTS})",
    )
]


def _read_conditions(text: str, neighbourhood: Neighbourhood) -> tuple[frozenset[int], frozenset[str]]:
    """The whole counts and the single arrangements that one half of a rule names."""
    if neighbourhood is Neighbourhood.TRIANGULAR and set(text.upper()) <= set(DIGITS):
        return frozenset(DIGITS.index(char) for char in text.upper()), frozenset()
    if not re.fullmatch(r"(?:[0-9](?:-?[a-z]+)?)*", text):
        raise GliderError(_("{part} is not a list of neighbour counts").format(part=quoted(text)))
    counts: set[int] = set()
    shapes: set[str] = set()
    for digit, minus, letters in re.findall(r"([0-9])(-?)([a-z]*)", text):
        known = LETTERS[int(digit)] if digit != "9" else ""
        if stray := set(letters) - set(known):
            raise GliderError(
                _("there is no arrangement {name} of neighbours").format(name=digit + min(stray))
            )
        shapes |= {digit + letter for letter in (set(known) - set(letters) if minus else letters)}
        if not letters or all(digit + letter in shapes for letter in known):
            counts.add(int(digit))
    return frozenset(counts), frozenset(shape for shape in shapes if int(shape[0]) not in counts)


def _write_conditions(counts: frozenset[int], shapes: frozenset[str]) -> str:
    text = ""
    for count, digit in enumerate(DIGITS):
        letters = "".join(sorted(shape[1] for shape in shapes if shape[0] == digit))
        if count in counts:
            text += digit
        elif letters:
            text += digit + min(letters, "-" + "".join(sorted(set(LETTERS[count]) - set(letters))), key=len)
    return text


LIFE = Rule()
IMMIGRATION = Rule(states=3, immigration=True)
