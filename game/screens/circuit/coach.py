"""One line under the board that says what is wrong, or what to do next."""

from typing import NamedTuple

from game.base.i18n import _
from game.circuits.building.advice import is_settled, is_sound, junctions
from game.circuits.building.carrying import Landing
from game.circuits.building.snapping import colour_advice
from game.circuits.crossings import Outcome
from game.circuits.parts import Role
from game.circuits.wiring import Wiring
from game.puzzles.circuit_session import CircuitSession
from game.screens.circuit.hand import PartHand
from game.screens.circuit.labels import JUNCTION_IDS

_KEYS = ("run", "reset", "flip_x", "phase", "phase_back", "turn")


class Remark(NamedTuple):
    """A sentence, and the icon before it."""

    text: str
    icon: str = ""


def remark(session: CircuitSession, hand: PartHand, wiring: Wiring) -> Remark:
    keys = {name: hand.app.bindings.shown(name) for name in _KEYS}
    if failure := session.clock.failure:
        return Remark(f"{_('Case {n}').format(n=session.clock.case + 1)}: {failure.message}", "warning")
    if session.clock.shown:
        text = _("Case {n}, generation {generation}. {reset} goes back to building.")
        return Remark(text.format(n=session.clock.case + 1, generation=session.clock.generation, **keys))
    if session.clock.running:
        return Remark(_("Testing the machine..."))
    # The click that makes a machine work leaves the mouse on the advice that would undo it.
    spot = None if session.clock.passed else hand.app.inputs.pointed
    if spot and spot.activate and spot.id.startswith(JUNCTION_IDS):
        return Remark(
            _("It is the lit lane that is early or late. Click, and a gun is retimed or a delay line slid.")
        )
    if hand.carry:
        return _on_carrying(hand, hand.landing, wiring, keys)
    return _on_machine(session, hand, wiring, keys)


def _on_carrying(hand: PartHand, landing: Landing | None, wiring: Wiring, keys: dict[str, str]) -> Remark:
    flaw = landing and next((flaw for flaw in wiring.flaws if landing.indices.intersection(flaw.parts)), None)
    if landing and len(landing.indices) > 1:
        text = _("{turn} turns the group, and {flip_x} mirrors it.")
    elif hand.carry and hand.carry.parts[0].part.role is Role.GUN:
        text = _("The gun aims across the nearest lane, or along a dashed one. {flip_x} gives another aim.")
    elif not (landing and landing.snap) and hand.new_part:
        return Remark(_("Hold the part near a lane, and it will settle on it."))
    elif hand.new_part:
        text = _("Slide it along the lane, and click to put it down. {flip_x} gives the other exit.")
    else:
        text = _("Slide it along the lane. {flip_x} gives the other exit; with Shift it moves freely.")
    return Remark(f"{flaw.message}.", "warning") if flaw else Remark(text.format(**keys))


def _on_machine(session: CircuitSession, hand: PartHand, wiring: Wiring, keys: dict[str, str]) -> Remark:
    verdict, building = session.clock.verdict, session.building
    if verdict and verdict.passed:
        return Remark(_("Every case passes. Press {run} to see it work!").format(**keys), "tick")
    if not building.machine:
        return Remark(_("Take a part from the tray, and hold it near a lane."))
    if note := colour_advice(wiring, building.whole, len(building.machine)):
        return Remark(f"{note}.", "warning")
    if flaw := next((flaw for flaw in wiring.flaws if flaw.parts), None):
        return Remark(f"{flaw.message}.", "warning")
    if any(crossing.outcome is Outcome.CRASH for crossing in wiring.crossings):
        return Remark(
            _("Gliders crash at a crossing. Click the outcome that you want on its label."), "warning"
        )
    is_right = is_sound if session.contract.looks_back else is_settled
    if not (session.contract.memory or all(map(is_right, junctions(wiring)))):
        return Remark(
            _("Bits of different ticks meet. Point at the label to see how far apart they are."), "warning"
        )
    if wiring.flaws:
        return Remark(f"{wiring.flaws[0].message}.", "warning")
    if [placed.part.role for placed in building.chosen] == [Role.GUN]:
        return Remark(_("The wheel over the gun, or {phase} and {phase_back}, retimes it.").format(**keys))
    if verdict and verdict.failure:
        return Remark(
            f"{verdict.failure.message} {_('Press {run} to see it happen.').format(**keys)}", "warning"
        )
    return Remark(verdict.refusal or "", "warning") if verdict else Remark(_("Testing the machine..."))
