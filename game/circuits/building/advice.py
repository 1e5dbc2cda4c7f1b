"""What is said of each place where two streams must be timed."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from game.base.i18n import _, ngettext
from game.circuits.building.tuning import gun_behind
from game.circuits.crossings import Outcome
from game.circuits.lanes import CLOCK
from game.circuits.parts import Machine
from game.circuits.wiring import Crossing, Join, Wiring

Junction = Crossing | Join


class Advice(NamedTuple):
    """How far a junction is from an outcome; with none, from bits of one tick meeting there."""

    text: str
    want: Outcome | None


def junctions(wiring: Wiring) -> list[Junction]:
    """A stream that is out of step crashes inside its solved machine too, and only the join can mend that."""
    amiss = {
        (leg.ray, j.part) for j in wiring.joins if j.to_fit and not j.loop for leg in (j.first, j.second)
    }

    def is_private(crossing: Crossing) -> bool:
        legs = permutations((crossing.first, crossing.second))
        crashes = crossing.outcome is Outcome.CRASH
        return crossing.inner or (crashes and any((one.ray, other.source) in amiss for one, other in legs))

    return [*(crossing for crossing in wiring.crossings if not is_private(crossing)), *wiring.joins]


def is_sound(junction: Junction) -> bool:
    return not junction.to_fit if isinstance(junction, Join) else junction.outcome is not Outcome.CRASH


def is_settled(junction: Junction) -> bool:
    """Whether it is sound, and any gliders that vanish there are of one tick."""
    slips = isinstance(junction, Crossing) and junction.outcome is Outcome.VANISH and junction.slip
    return is_sound(junction) and not slips


def title(junction: Junction) -> str:
    if isinstance(junction, Join) and junction.loop and not junction.to_fit:
        return ngettext("a lap of {n} tick", "a lap of {n} ticks", junction.loop).format(n=junction.loop)
    if isinstance(junction, Join):
        return _("out of step") if junction.to_fit else _("in step")
    if junction.outcome is Outcome.VANISH and (ticks := abs(junction.slip)):
        return ngettext("both vanish, {n} tick apart", "both vanish, {n} ticks apart", ticks).format(n=ticks)
    return {Outcome.PASS: _("pass"), Outcome.VANISH: _("both vanish"), Outcome.CRASH: _("crash")}[
        junction.outcome
    ]


def gun_of(wiring: Wiring, whole: Machine, own: int, junction: Junction) -> tuple[int | None, int]:
    """Which of the first `own` parts is a gun that times a junction; and 1 if by the first lane, else -1."""
    for leg, sign in ((junction.first, 1), (junction.second, -1)):
        if (gun := gun_behind(wiring, whole, leg)) is not None and gun < own:
            return gun, sign
    return None, 1


def advice(junction: Junction, sign: int) -> Iterator[Advice]:
    """Early and late are said of the first lane, or with a `sign` of -1 of the second."""

    def off(early: int) -> str:
        return (_("{n} early") if early * sign > 0 else _("{n} late")).format(n=abs(early))

    if isinstance(junction, Join):
        if junction.to_fit:
            yield Advice(_("→ in step ({off})").format(off=off(junction.to_fit)), None)
        return
    if junction.outcome is not Outcome.VANISH:
        yield Advice(_("→ vanish ({off})").format(off=off(junction.to_vanish)), Outcome.VANISH)
    if junction.slip:
        early = (
            junction.timing.later(-junction.slip * CLOCK).delays(Outcome.VANISH)[0] - junction.slip * CLOCK
        )
        yield Advice(_("→ same tick ({off})").format(off=off(early)), None)
    if junction.outcome is not Outcome.PASS:
        yield Advice(_("→ pass ({off})").format(off=off(junction.to_pass)), Outcome.PASS)
