"""The actions on what is in the hand or selected."""

from functools import partial

from game.base.i18n import _
from game.circuits.building.carrying import Carry
from game.circuits.building.text import parts_text, read_parts
from game.life.pose import Pose
from game.screens.circuit.hand import PartHand
from game.ui import clipboard
from game.ui.actions import Handler

_POSES = {"turn": Pose(rotate=90), "turn_back": Pose(rotate=270), "flip_y": Pose(flip=True, rotate=180)}


class PartCommands:
    """Taking, turning, copying and deleting, as keys and buttons."""

    def __init__(self, hand: PartHand) -> None:
        self._hand = hand

    def handlers(self) -> dict[str, Handler]:
        hand = self._hand
        building, parts = hand.building, hand.session.parts
        chosen, anything = bool(building.selected) and not hand.carry, bool(building.selected or hand.carry)
        alone = len(hand.carry.parts if hand.carry else building.selected) == 1
        timed, pointed = chosen and hand.guns, None if anything else hand.pointed_part
        doomed = building.selected or frozenset(() if pointed is None else (pointed,))
        return {
            **{
                f"stamp_{n}": Handler(partial(hand.take, part), label=_("Take a part"))
                for n, part in enumerate(parts[:9], 1)
            },
            **{name: Handler(partial(self._turn, pose), anything) for name, pose in _POSES.items()},
            "flip_x": Handler(
                self._other_exit, anything, label=_("Other exit") if alone or not anything else ""
            ),
            "phase": Handler(partial(hand.retime, 1), timed, label=_("Fire one generation later")),
            "phase_back": Handler(partial(hand.retime, -1), timed, label=_("Fire one generation earlier")),
            "undo": Handler(building.undo, building.history.can_undo),
            "redo": Handler(building.redo, building.history.can_redo),
            "copy": Handler(self._copy, chosen),
            "cut": Handler(self._cut, chosen),
            "paste": Handler(self._paste),
            "delete": Handler(partial(hand.remove, doomed), bool(doomed)),
            "select_all": Handler(self._select_all, bool(building.machine)),
            "clear": Handler(lambda: building.change((), ()), bool(building.machine)),
            "next_part": Handler(partial(self._go_to_part, 1), bool(building.machine)),
            "previous_part": Handler(partial(self._go_to_part, -1), bool(building.machine)),
        }

    def _turn(self, pose: Pose) -> None:
        hand = self._hand
        if hand.carry and (landing := hand.landing) and landing.snap:  # The lane decides how it is turned.
            carry = hand.carry.decided(landing)
            hand.carry = carry.mirrored() if pose.flip else carry.other_exit()
        elif hand.carry:
            hand.carry = hand.carry.turned(pose)
        else:
            hand.building.turn(pose)

    def _other_exit(self) -> None:
        """One part on a lane takes its next way of lying there. Anything else is mirrored."""
        hand = self._hand
        carry, landing = hand.carry, hand.landing
        if carry:
            carry = carry.decided(landing)
            free = len(carry.parts) > 1 or (landing and not landing.snap and not carry.lifted)
            hand.carry = carry.turned(Pose(flip=True)).other_exit() if free else carry.other_exit()
            return
        grip = hand.building.chosen[0].middle
        landing = Carry.lifting(hand.building, grip).other_exit().at(grip, hand.reach)
        if landing.snap:
            hand.building.change(landing.machine)
        else:
            hand.building.turn(Pose(flip=True))
        hand.app.sound("stamp")

    def _copy(self) -> None:
        hand = self._hand
        clipboard.copy(parts_text(hand.building.chosen))
        hand.app.say(_("Copied. {key} takes a copy in hand.").format(key=hand.app.bindings.shown("paste")))

    def _cut(self) -> None:
        self._copy()
        self._hand.remove(self._hand.building.selected)

    def _paste(self) -> None:
        session, text = self._hand.session, clipboard.paste()
        self._hand.hold(read_parts(text, session.page.kit(text), session.contract.parts))

    def _select_all(self) -> None:
        hand = self._hand
        hand.carry, hand.building.selected = None, frozenset(range(len(hand.building.machine)))

    def _go_to_part(self, by: int) -> None:
        hand = self._hand
        building = hand.building
        index = (max(building.selected, default=-1 if by > 0 else 0) + by) % len(building.machine)
        hand.carry, building.selected = None, frozenset([index])
        x, y = map(round, building.machine[index].middle)
        if hand.view.cursor is not None:
            hand.view.cursor = x, y
        if not hand.view.view.cells.holds((x, y)):
            hand.view.look_at((x, y))
