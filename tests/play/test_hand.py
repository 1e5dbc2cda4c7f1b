"""A stamp in hand keeps its lane and its grip."""

import pytest

from game.life.numpy_stepper import evolved
from game.life.pose import Pose, orientations
from game.play.hand import Held
from game.play.stamps import builtin_stamps

STAMPS = builtin_stamps()
SHIPS = [id for id, stamp in STAMPS.items() if any(stamp.move) and stamp.periodic and stamp.period <= 20]


@pytest.mark.parametrize("id", [*SHIPS, "gun", "pentadecathlon", "hex-flapper"])
def test_the_next_phase_is_the_next_generation_in_place(id):
    stamp = STAMPS[id]
    for pose in orientations(stamp.rule.lattice):
        held = Held(stamp, pose)
        for _phase in range(min(stamp.period - 1, 5)):
            assert held.phased(1).placed((7, 4)).cells == evolved(held.placed((7, 4)).cells, stamp.rule)
            held = held.phased(1)


@pytest.mark.parametrize("id", ["glider", "eater", "hex-flapper", "triangle-glider"])
def test_a_gripped_cell_stays_under_the_pointer_through_turns(id):
    stamp = STAMPS[id]
    for turn in orientations(stamp.rule.lattice):
        held = Held(stamp, Pose(1 % stamp.period, turn.flip, turn.rotate))
        laid = held.placed((10, 10)).cells
        for cell in list(laid)[:5]:
            gripped = held.gripped(laid, cell)
            assert gripped.placed(cell).cells == laid
            assert cell in gripped.turned(2).placed(cell).cells
