"""Taking a label's advice: the edit that gives a junction its outcome and upsets nothing else."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.jobs import Progress
from game.circuits.building.advice import Junction, gun_of
from game.circuits.building.building import Building, replaced
from game.circuits.building.carrying import followed, slid_with_followers
from game.circuits.building.dials import THERE_AND_BACK, dials
from game.circuits.building.snapping import advanced
from game.circuits.building.tuning import fitted, fixed
from game.circuits.crossings import Outcome
from game.circuits.lanes import CLOCK
from game.circuits.parts import Machine, Role
from game.circuits.tracing import trace
from game.circuits.wiring import Crossing, Join, Leg, Wiring

_MOST_TRIED = 300
_SLIDING = (Role.REFLECTOR, Role.SPLITTER, Role.HALVER)


class Mending(NamedTuple):
    """The player's machine as some advice would leave it, and whether all else still works."""

    machine: Machine
    harmless: bool


def mending(building: Building, junction: Junction, want: Outcome | None, progress: Progress) -> Mending:
    """With no outcome wanted, bits of one tick are to meet."""
    floor, whole = building.floor, building.whole
    locked = range(len(building.machine), len(whole))
    if isinstance(junction, Join):
        simple = fitted(floor, whole, junction, locked, progress)
        options: Iterator[Machine] = iter([simple] if simple else [])
    else:
        asked = junction if want else junction._replace(outcome=Outcome.VANISH)
        simple = fixed(floor, whole, asked, want or Outcome.VANISH, locked, progress)
        # A reflector that slides alone misses the next one, unless that goes with it as in a drag.
        led = (
            [simple, building.on_beat(followed(building, building.own(simple))) + building.fixed]
            if simple
            else []
        )
        options = chain(
            led,
            islice(_compounds(building, junction, want), _MOST_TRIED),
            _gun_slides(building, junction, want),
        )
    for machine in options:
        progress(0)
        after = trace(floor, machine)
        if _mended(after, junction, want) and _harmless(building.wiring, after, junction):
            return Mending(building.own(machine), True)
    if simple and (want or isinstance(junction, Join)):
        return Mending(building.own(simple), False)
    if isinstance(junction, Join) and junction.loop and _between_steps(building, junction, want):
        text = _("Sliding moves the lap in steps of {n} generations, and all miss. Add or swap reflectors.")
        raise GliderError(text.format(n=THERE_AND_BACK))
    if not (simple or _has_delay_line(building, junction)):
        if not want and (early := building.wiring.says(_early_leg(junction).signal)):
            text = _("The lane that carries {signal} is early. Delay it with a U-turn of two reflectors.")
            raise GliderError(text.format(signal=early))
        raise GliderError(_("No gun or delay line can do that. Make a U-turn of two reflectors on one lane."))
    if not simple and _between_steps(building, junction, want):
        text = _(
            "A delay line moves in steps of {n} generations, and all miss. Try another kind of reflector."
        )
        raise GliderError(text.format(n=THERE_AND_BACK))
    raise GliderError(_("Nothing has room to slide that far. Drag the parts before it, and watch the label."))


def _early_leg(junction: Junction) -> Leg:
    """The one that must wait, if bits of one tick are to meet."""
    first = junction.to_fit > 0 if isinstance(junction, Join) else junction.slip < 0
    return junction.first if first else junction.second


def _has_delay_line(building: Building, junction: Junction) -> bool:
    """Whether a U-turn of the player's lies before it."""
    return any(
        len(dial.parts) == 2 and max(dial.parts) < len(building.machine)
        for leg in (junction.first, junction.second)
        for dial in dials(building.wiring, building.whole, leg)
    )


def _between_steps(building: Building, junction: Junction, want: Outcome | None) -> bool:
    """Whether it takes a finer delay than sliding gives, with no gun to make up the rest."""
    if isinstance(junction, Join):
        delays = [skew - junction.skew for skew in junction.slack]
    else:
        delays = junction.timing.delays(want or Outcome.VANISH)
    gun, _sign = gun_of(building.wiring, building.whole, len(building.machine), junction)
    return gun is None and all(delay % THERE_AND_BACK for delay in delays)


def _compounds(building: Building, crossing: Crossing, want: Outcome | None) -> Iterator[Machine]:
    """A gun retimed for this crossing, and a part slid as far so that the gun's other crossing keeps up."""
    sliding = [n for n, placed in enumerate(building.machine) if placed.part.role in _SLIDING]
    for gun, later in _gun_delays(building, crossing, want):
        steps = round(later / THERE_AND_BACK)
        for index, way in ((index, way) for index in sliding for way in (1, -1)):
            machine = slid_with_followers(building, index, way * steps)
            machine = replaced(machine, frozenset([gun]), (machine[gun].retimed(later),))
            yield building.on_beat(machine) + building.fixed


def _gun_slides(building: Building, crossing: Crossing, want: Outcome | None) -> Iterator[Machine]:
    """A gun slid along one lane that it crosses, which is a delay line for an oncoming one."""
    for gun, later in _gun_delays(building, crossing, want):
        placed, steps = building.machine[gun], round(later / THERE_AND_BACK)
        hx, hy = placed.outputs[0].lane.heading
        for aside in ((hx, -hy), (-hx, hy)):
            moved = advanced(placed, aside, steps).retimed(later - steps * THERE_AND_BACK)
            machine = followed(building, replaced(building.machine, frozenset([gun]), (moved,)))
            yield building.on_beat(machine) + building.fixed


def _gun_delays(building: Building, crossing: Crossing, want: Outcome | None) -> Iterator[tuple[int, int]]:
    """The player's gun that times a crossing, with each delay of its stream that would give the outcome."""
    gun, sign = gun_of(building.wiring, building.whole, len(building.machine), crossing)
    if gun is not None:
        ticks = 0 if want else crossing.slip * CLOCK
        for delay in crossing.timing.later(-ticks).delays(want or Outcome.VANISH):
            yield gun, sign * (delay - ticks)


def _rays(junction: Junction) -> tuple[int, int]:
    return junction.first.ray, junction.second.ray


def _mended(wiring: Wiring, junction: Junction, want: Outcome | None) -> bool:
    return isinstance(junction, Join) or any(
        _rays(now) == _rays(junction) and now.outcome is (want or Outcome.VANISH) and (want or not now.slip)
        for now in wiring.crossings
    )


def _harmless(before: Wiring, after: Wiring, junction: Junction) -> bool:
    """Other gliders vanish as they did, no more of them crash, and every part is fed and has its room."""

    def gates(wiring: Wiring) -> set[tuple[int, ...]]:
        vanishing = (
            c for c in wiring.crossings if c.outcome is Outcome.VANISH and _rays(c) != _rays(junction)
        )
        return {(*_rays(crossing), crossing.slip) for crossing in vanishing}

    def troubles(wiring: Wiring) -> int:
        crashes = sum(c.outcome is Outcome.CRASH and _rays(c) != _rays(junction) for c in wiring.crossings)
        return crashes + wiring.hazards

    kept = gates(before) <= gates(after) and before.arriving <= after.arriving
    return kept and troubles(after) <= troubles(before)
