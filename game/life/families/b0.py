"""B0 rules, under which empty space comes alive, run as Golly runs them.

What is stored and shown is where the cells differ from the background. If a full neighbourhood survives, the
background is alive for good, so the picture obeys the rule with life and death exchanged. If not, the
background flashes: the picture is the true one in even generations and its negative in odd ones.
"""

from dataclasses import dataclass
from functools import cached_property

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.families.family import Family
from game.life.families.lookup import LookupRule
from game.life.pattern import Grid
from game.life.rule import Neighbourhood, Rule


@dataclass(frozen=True, kw_only=True)
class FlashingRule(Family):
    """A B0 rule whose background would flash: one rule for even generations, and another for odd."""

    even: LookupRule
    odd: LookupRule

    @property
    def engines(self) -> tuple[str, ...]:
        return "tiles", "hashlife"

    @cached_property
    def stages(self) -> tuple[Rule, ...]:
        return self.even.uncoloured, self.odd.uncoloured


def emulated(spelling: str, table: Grid, neighbourhood: Neighbourhood, states: int) -> Rule:
    """The rule with this table, which may give birth to a cell with no neighbours."""

    def lookup(verdicts: Grid) -> LookupRule:
        return LookupRule(
            spelling=spelling, neighbourhood=neighbourhood, states=states, verdicts=verdicts.tobytes()
        )

    if not table[0, 0]:
        return lookup(table)
    if states != 2:
        raise GliderError(_("a B0 rule, where cells are born with no neighbours, has only two states"))
    of_negative = table[::-1, ::-1]
    if table[1, -1]:
        return lookup(1 - of_negative)
    even, odd = lookup(1 - table), lookup(of_negative)
    return FlashingRule(spelling=spelling, neighbourhood=neighbourhood, even=even, odd=odd)
