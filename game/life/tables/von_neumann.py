"""John von Neumann's 29-state rule, and its variants by Renato Nobili and Tim Hutton, numbered as in Golly.

Arrows carry pulses. A pulse into empty ground starts a bud, which the next few pulses or gaps grow into an
arrow or a junction. Ordinary and special arrows destroy each other with their pulses.
"""

from collections.abc import Callable
from functools import cache

from game.base.i18n import N_
from game.life.rule import Neighbourhood
from game.life.tables.rule import Rgb, TableRule
from game.life.tables.tree import tree_of_fold

Around = tuple[int, ...]
"""The neighbours' states by side. Sides, like headings, count east, north, west, south from 0."""

_SIDES = ((1, 0), (0, -1), (-1, 0), (0, 1))
GROUND, FIRST_BUD, ORDINARY, SPECIAL, JUNCTION, CROSSING = 0, 1, 9, 17, 25, 29
_PULSE = 4
"""An arrow's state is its kind, plus its heading, plus this while it carries a pulse."""
_GROWTH = {1: (2, 3), 2: (4, 5), 3: (6, 7), 4: (8, 11), 5: (12, 17), 6: (18, 19), 7: (20, 25), 8: (9, 10)}
"""What each bud becomes after a gap, and after a pulse."""
_HUTTON_TURNS = {4: (None, 2), 5: (3, 8), 6: (9, 10), 7: (11, None), 8: (0, 1)}
"""Hutton's arrows grow turned from the one that feeds them: so many quarters left, plus 8 if special."""
_HUTTON_UNFED = {5: 7, 6: 17, 7: 15}


def _is_arrow(state: int) -> bool:
    return ORDINARY <= state < JUNCTION


def _is_special(state: int) -> bool:
    return SPECIAL <= state < JUNCTION


def _has_pulse(state: int) -> bool:
    return _is_arrow(state) and (state - ORDINARY) % 8 >= _PULSE


def _heading(arrow: int) -> int:
    return (arrow - ORDINARY) % 4


def _calm(arrow: int) -> int:
    return arrow - _PULSE * _has_pulse(arrow)


def _points_in(side: int, state: int) -> bool:
    return _is_arrow(state) and _heading(state) == (side + 2) % 4


def _sends(side: int, state: int) -> bool:
    """Whether the neighbour on this side offers a pulse to an arrow."""
    if _is_arrow(state):
        return _points_in(side, state) and _has_pulse(state)
    return state in (JUNCTION + 2, JUNCTION + 3, CROSSING + side % 2, CROSSING + 2)


def _inputs(around: Around, *, special: bool) -> list[int]:
    """The sides on which arrows of one kind point in."""
    return [
        side for side, state in enumerate(around) if _points_in(side, state) and _is_special(state) == special
    ]


def _pulsed(around: Around, *, special: bool) -> bool:
    return any(_has_pulse(around[side]) for side in _inputs(around, special=special))


def _crossing(around: Around) -> int:
    """A junction that passes pulses straight across, each along its own axis."""
    axes = {side % 2 for side, state in enumerate(around) if _is_arrow(state) and _sends(side, state)}
    return CROSSING + sum(1 << axis for axis in axes) - 1 if axes else JUNCTION


def _von_neumann(cell: int, around: Around) -> int:
    ordinary, special = _pulsed(around, special=False), _pulsed(around, special=True)
    if cell < ORDINARY:
        return _GROWTH.get(cell, (GROUND, FIRST_BUD))[ordinary or special]
    if ordinary if _is_special(cell) else special:
        return GROUND
    if _is_arrow(cell):
        fed = any(_sends(side, state) for side, state in enumerate(around) if side != _heading(cell))
        return _calm(cell) + _PULSE * fed
    # A junction takes a pulse if all its inputs have one, and sends it a generation later.
    takes = ordinary and all(_has_pulse(around[side]) for side in _inputs(around, special=False))
    return JUNCTION + takes + 2 * (cell in (JUNCTION + 1, JUNCTION + 3))


def _nobili(cell: int, around: Around) -> int:
    usual = _von_neumann(cell, around)
    if cell < JUNCTION or usual == GROUND:
        return usual
    inputs = _inputs(around, special=False)
    outputs = sum(_is_arrow(state) and not _points_in(side, state) for side, state in enumerate(around))
    if len(inputs) == outputs == 2 and sum(inputs) % 2:
        return _crossing(around)
    remembers = not outputs and cell < CROSSING and usual in (JUNCTION, JUNCTION + 2)
    return cell if remembers else usual


def _hutton(cell: int, around: Around) -> int:
    if cell < ORDINARY:
        return _hutton_bud(cell, around)
    if cell < JUNCTION:
        return (_hutton_special if _is_special(cell) else _hutton_ordinary)(cell, around)
    crossroads = all(map(_is_arrow, around)) and sum(map(_points_in, range(4), around)) == 2
    if (cell >= CROSSING or (cell == JUNCTION and crossroads)) and not _pulsed(around, special=True):
        return _crossing(around)
    return _von_neumann(cell, around)


def _hutton_bud(cell: int, around: Around) -> int:
    pulse = _pulsed(around, special=False)
    feeders = [
        around[side] for side in (2, 3, 0, 1) if _is_arrow(around[side]) and _sends(side, around[side])
    ]
    if not feeders:
        return _HUTTON_UNFED.get(cell, _GROWTH[cell][0] if 0 < cell <= 4 else cell)
    if cell == GROUND:
        return FIRST_BUD if pulse else ORDINARY + _heading(feeders[0])
    if cell == 5 and pulse:
        return _calm(feeders[0]) + SPECIAL - ORDINARY
    turn = _HUTTON_TURNS.get(cell, (None, None))[pulse]
    if turn is None:
        return _GROWTH[cell][pulse]
    return ORDINARY + (turn & 8) + (_heading(feeders[0]) + turn) % 4


def _hutton_ordinary(cell: int, around: Around) -> int:
    """The tip of a wire retracts once it has built something, and turns special while it is building."""
    usual, ahead, pulse = _von_neumann(cell, around), around[_heading(cell)], _has_pulse(cell)
    if usual == GROUND:
        return GROUND
    if ahead == 7 and pulse:
        return FIRST_BUD if _has_pulse(usual) else GROUND
    if _has_pulse(usual):
        built = ahead in (8, 4 if pulse else 5) or (_is_special(ahead) and not _has_pulse(ahead))
        return GROUND if built else usual
    return cell + SPECIAL - ORDINARY if pulse and ahead < 4 else usual


def _hutton_special(cell: int, around: Around) -> int:
    ahead, as_ordinary = around[_heading(cell)], cell + ORDINARY - SPECIAL
    if _has_pulse(cell) and ahead == GROUND:
        return cell if _pulsed(around, special=True) else _calm(cell)
    if _has_pulse(cell) and ahead < ORDINARY and _inputs(around, special=False):
        if _pulsed(around, special=False):
            return as_ordinary if ahead <= 4 else GROUND
        return cell if ahead <= 4 else _calm(as_ordinary)
    return _von_neumann(cell, around)


def _look(state: int) -> tuple[str, Rgb]:
    if state < ORDINARY:
        return N_("Bud"), (255, 40 + 24 * state, 40)
    if state >= JUNCTION:
        kind = N_("Junction") if state < CROSSING else N_("Crossing")
        return kind, (0, 190, 110) if state == JUNCTION else (255, 255 - 16 * (state - JUNCTION), 110)
    tint = 16 * _heading(state)
    if _is_special(state):
        colour = (230, 110 + tint, 255) if _has_pulse(state) else (220, 50 + tint, 70)
        return _ARROWS[4 + _heading(state)], colour
    return _ARROWS[_heading(state)], (60 + tint, 255, 120) if _has_pulse(state) else (70, 90 + tint, 235)


_ARROWS = (
    *(N_("Arrow east"), N_("Arrow north"), N_("Arrow west"), N_("Arrow south")),
    *(
        N_("Special arrow east"),
        N_("Special arrow north"),
        N_("Special arrow west"),
        N_("Special arrow south"),
    ),
)


@cache
def _stand_in(side: int, state: int, ahead: bool) -> int:
    """The lowest state that no rule here tells from this one, on this side: the tree tries only those."""

    def kind(other: int) -> object:
        if ahead or _points_in(side, other):
            return other
        return _is_arrow(other), _sends(side, other)

    return next(other for other in range(state + 1) if kind(other) == kind(state))


def _rule(name: str, states: int, next_state: Callable[[int, Around], int]) -> TableRule:
    def start(cell: int) -> Around:
        return (cell,)

    def add(seen: Around, side: int, state: int) -> Around:
        ahead = next_state is _hutton and _is_arrow(seen[0]) and side == _heading(seen[0])
        return *seen, _stand_in(side, state, ahead)

    looks = {state: _look(state) for state in range(1, states)}
    return TableRule(
        spelling=name,
        neighbourhood=Neighbourhood.VON_NEUMANN,
        transitions=tree_of_fold(states, _SIDES, start, add, lambda seen: next_state(seen[0], seen[1:])),
        names={state: look[0] for state, look in looks.items()},
        palette={state: look[1] for state, look in looks.items()},
    )


def jvn29() -> TableRule:
    return _rule("JvN29", 29, _von_neumann)


def nobili32() -> TableRule:
    return _rule("Nobili32", 32, _nobili)


def hutton32() -> TableRule:
    return _rule("Hutton32", 32, _hutton)
