"""Brian Silverman's WireWorld (1987), in which electrons run along wires."""

from game.base.i18n import N_
from game.life.neighbourhood import Neighbourhood
from game.life.tables.rule import TableRule
from game.life.tables.tree import tree_of_function

EMPTY, HEAD, TAIL, WIRE = range(4)


def _next_state(state: int, *neighbours: int) -> int:
    if state == WIRE:
        return HEAD if neighbours.count(HEAD) in (1, 2) else WIRE
    return {EMPTY: EMPTY, HEAD: TAIL, TAIL: WIRE}[state]


def wireworld() -> TableRule:
    return TableRule(
        spelling="WireWorld",
        transitions=tree_of_function(4, Neighbourhood.MOORE.offsets, _next_state, [HEAD.__eq__] * 8),
        palette={HEAD: (235, 250, 255), TAIL: (50, 140, 255), WIRE: (196, 110, 36)},
        names={EMPTY: N_("Empty"), HEAD: N_("Electron head"), TAIL: N_("Electron tail"), WIRE: N_("Wire")},
    )
