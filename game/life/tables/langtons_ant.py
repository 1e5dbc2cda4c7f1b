"""Chris Langton's ant (1986): it turns right on an empty square, left on a painted one, flips it and steps.

States 0 and 1 are the squares. 2 to 5 are an ant on an empty square, facing north, east, south and
west, and 6 to 9 the same on a painted one. Ants that step onto one square together all vanish.
"""

from functools import partial

from game.base.i18n import N_
from game.life.neighbourhood import Neighbourhood
from game.life.tables.rule import TableRule
from game.life.tables.tree import tree_of_function

_FIRST_ANT = 2
_NAMES = (
    N_("Empty"),
    N_("Painted"),
    N_("Ant facing north"),
    N_("Ant facing east"),
    N_("Ant facing south"),
    N_("Ant facing west"),
    N_("Ant on paint, facing north"),
    N_("Ant on paint, facing east"),
    N_("Ant on paint, facing south"),
    N_("Ant on paint, facing west"),
)


def _arrives(side: int, state: int) -> bool:
    """Whether the neighbour on this side, counted clockwise from north, is an ant about to step here."""
    painted, facing = divmod(state - _FIRST_ANT, 4)
    return state >= _FIRST_ANT and (facing + (-1 if painted else 1)) % 4 == (side + 2) % 4


def _next_state(state: int, *neighbours: int) -> int:
    painted = state if state < _FIRST_ANT else 1 - (state - _FIRST_ANT) // 4
    sides = [side for side, neighbour in enumerate(neighbours) if _arrives(side, neighbour)]
    return _FIRST_ANT + 4 * painted + (sides[0] + 2) % 4 if len(sides) == 1 else painted


def langtons_ant() -> TableRule:
    cross = Neighbourhood.VON_NEUMANN
    return TableRule(
        spelling="Langtons-Ant",
        neighbourhood=cross,
        transitions=tree_of_function(
            10, cross.offsets, _next_state, [partial(_arrives, n) for n in range(4)]
        ),
        palette=dict.fromkeys(range(2, 6), (255, 70, 60)) | dict.fromkeys(range(6, 10), (255, 150, 60)),
        names=dict(enumerate(_NAMES)),
    )
