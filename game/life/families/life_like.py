"""Reading the rules that are written as births and survivals: `B3/S23`, `23/3`, `B2c/S`, `/2/3`, `B2/S3H`."""

import re
from typing import NamedTuple

import numpy as np

from game.life.families.b0 import emulated
from game.life.families.conditions import MOORE_LETTERS, Conditions, Lettering, spelt
from game.life.families.hexagonal import HEX_LETTERS
from game.life.rule import IMMIGRATION, Neighbourhood, Rule

_LONGEST = 250
_COUNTS = r"(?:[0-9xyz][-0-9aceijkmnopqrtwxyz]*)?"
_STATES = r"(?:(?:/[cg]?|g)(?P<c>[0-9]{1,4}))?"
_FORMS = [
    re.compile(form)
    for form in (
        rf"b(?P<b>{_COUNTS})(?:(?:/s?|s)(?P<s>{_COUNTS}){_STATES})?",
        rf"s(?P<s>{_COUNTS})(?:(?:/b?|b)(?P<b>{_COUNTS}){_STATES})?",
        rf"(?P<b>{_COUNTS})/s(?P<s>{_COUNTS}){_STATES}",
        rf"(?P<s>{_COUNTS})/b?(?P<b>{_COUNTS}){_STATES}",
        rf"g(?P<c>[0-9]{{1,4}})/?b(?P<b>{_COUNTS})/?s(?P<s>{_COUNTS})",
    )
]


class BirthAndSurvival(NamedTuple):
    """What such a spelling says. It can say more than `Rule` holds: B0, and a hexagon's letters."""

    birth: Conditions
    survival: Conditions
    neighbourhood: Neighbourhood
    states: int

    def rule(self) -> Rule:
        birth, survival, neighbourhood, states = self
        lettering = _lettering(neighbourhood)
        shapes = (birth.shapes, survival.shapes) if lettering is MOORE_LETTERS else (frozenset(), frozenset())
        plain = Rule(birth.counts - {0}, survival.counts, neighbourhood, states, *shapes)
        if (plain.birth, plain.birth_shapes, plain.survival_shapes) == (*birth, survival.shapes):
            return plain
        # `Rule` has checked all that it can hold.
        table = np.stack([half.row(len(neighbourhood.offsets), lettering) for half in (birth, survival)])
        spelling = spelt(birth, survival, states, lettering) + neighbourhood.value
        return emulated(spelling, table, neighbourhood, states)


def parse(text: str) -> Rule | None:
    if "".join(text.split()).lower() == "immigration":
        return IMMIGRATION
    said = read(text)
    return said.rule() if said else None


def read(text: str) -> BirthAndSurvival | None:
    spelling = re.sub(r"\s", "", text).lower().replace("_", "/")
    suffix = spelling[-1] if spelling.endswith(("v", "h", "l")) else ""
    body, neighbourhood = spelling.removesuffix(suffix), Neighbourhood(suffix.upper())
    found = next((match for form in _FORMS if (match := form.fullmatch(body))), None)
    if found is None or len(spelling) > _LONGEST:
        return None
    if suffix != "l" and spelling.isalpha() and (found["b"] or found["s"]):
        return None  # A name such as Byte or Sync.
    lettering = _lettering(neighbourhood)
    birth, survival = (Conditions.read(found[half] or "", neighbourhood, lettering) for half in "bs")
    return BirthAndSurvival(birth, survival, neighbourhood, int(found["c"] or 2))


def _lettering(neighbourhood: Neighbourhood) -> Lettering:
    return HEX_LETTERS if neighbourhood is Neighbourhood.HEXAGONAL else MOORE_LETTERS
