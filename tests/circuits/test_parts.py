"""Every port, delay and recovery time in assets/parts is proved by running the part."""

import pytest

from game.base.errors import GliderError
from game.circuits.catalogue import builtin_parts
from game.circuits.lanes import CLOCK, Lane
from game.circuits.parts import Placed, Role, place
from game.life.engine import new_board
from game.life.lattice import SQUARE
from game.life.pattern import Pattern
from game.life.pose import Pose, orientations
from game.life.world import World
from game.play.pieces import Piece

PARTS = builtin_parts()
FED = [part for part in PARTS.values() if part.inputs]
LATER, END = 2 * CLOCK, 12 * CLOCK
CLOSEST = 14
"""No two gliders fly closer together on one lane."""


def after(cells, generations):
    board = new_board(World(), cells)
    board.step(generations)
    return board.cells()


def turns_into(placed, given, expected):
    """Whether these gliders leave the part as it was, and those gliders."""
    start, end = (
        Pattern.united([placed.cells_at(now), *(lane.later(LATER).glider(now) for lane in lanes)])
        for now, lanes in ((0, given), (END, expected))
    )
    return after(start, END) == end


def works_at(placed, gap, inlet=0):
    count = 4 if placed.part.role is Role.HALVER else 2
    sent = [n * gap for n in range(count)]
    answered = sent[1::2] if placed.part.role is Role.HALVER else sent
    given = [placed.inputs[inlet].lane.later(late) for late in sent]
    return turns_into(placed, given, [port.lane.later(late) for port in placed.outputs for late in answered])


def each(parts):
    return pytest.mark.parametrize("part", parts, ids=lambda part: part.id)


def test_there_is_a_part_for_every_role_and_each_is_credited():
    assert {part.role for part in PARTS.values()} == set(Role) - {Role.MACHINE}
    assert all(part.discoverer and part.about and CLOCK % part.period == 0 for part in PARTS.values())


@each(FED)
def test_gliders_leave_by_the_ports_on_time_in_every_pose(part):
    for phase, pose in enumerate(orientations(SQUARE)):
        placed = Placed(part, (5, -9), Pose(phase % part.period, pose.flip, pose.rotate))
        assert all(works_at(placed, CLOCK, inlet) for inlet in range(len(part.inputs)))


@each(FED)
def test_the_recovery_time_is_the_least_gap_from_which_all_work(part):
    placed = Placed(part, (0, 0))
    assert all(works_at(placed, gap) for gap in range(part.recovery, CLOCK + 1, part.period))
    assert part.recovery == CLOSEST or not works_at(placed, part.recovery - part.period)


@each([part for part in FED if part.period > 1])
def test_an_oscillating_part_fails_off_its_beat(part):
    placed = Placed(part, (0, 0))
    for late in range(1, part.period):
        assert not turns_into(
            placed, [placed.inputs[0].lane.later(late)], [placed.outputs[0].lane.later(late)]
        )


@each(FED)
def test_a_glider_is_whole_at_the_ports_and_between_them_all_stays_within_reach(part):
    placed, inlet = Placed(part, (0, 0)), part.inputs[0]
    ticks = 2 if part.role is Role.HALVER else 1
    gliders = [inlet.lane.later(LATER + tick * CLOCK) for tick in range(ticks)]
    board = new_board(World(), Pattern.united([part.cells, *(lane.glider(0) for lane in gliders)]))
    board.step(LATER + inlet.generation)
    assert not gliders[0].glider(LATER + inlet.generation) - board.cells()
    for now in range(inlet.generation, 3 * CLOCK):
        coming = [inlet.lane.later(tick * CLOCK).glider(now) for tick in range(1, ticks)]
        coming = coming if now < CLOCK + inlet.generation else []
        last = now - (ticks - 1) * CLOCK
        gone = [port.lane.glider(last) for port in part.outputs if last >= port.generation]
        assert not any(glider - board.cells() for glider in gone)
        assert not board.cells() - Pattern.united([part.reach, *coming, *gone])
        board.step()
    assert placed.room.w == part.reach.box.w


def test_the_merger_takes_its_two_streams_in_neighbouring_ticks_at_every_skew_that_it_claims():
    merger = Placed(PARTS["merger"], (0, 0))
    (main, through), out = (port.lane for port in merger.inputs), merger.outputs[0].lane
    for skew in merger.part.slack[0]:
        for late in (skew - CLOCK, skew + CLOCK):
            assert turns_into(merger, [main, through.later(late)], [out, out.later(late)]), skew


@pytest.mark.parametrize("late", range(0, CLOCK, 7))
def test_a_retimed_gun_fires_on_the_same_lane_so_much_later(late):
    gun = Placed(PARTS["gun"], (3, 4), Pose(0, late % 2 == 1, late % 4 * 90))
    retimed = gun.retimed(late)
    port = retimed.outputs[0]
    assert (retimed.rect, port.lane.track) == (gun.rect, gun.outputs[0].lane.track)
    assert (port.lane.time - gun.outputs[0].lane.time) % CLOCK == late
    fired = after(retimed.cells, 2 * CLOCK) - retimed.cells
    ticks = [tick for tick in range(-1, 4) if 0 < port.generation + tick * CLOCK <= 2 * CLOCK]
    assert fired == Pattern.united(port.lane.later(tick * CLOCK).glider(2 * CLOCK) for tick in ticks)


@each(PARTS.values())
def test_a_placed_part_turns_as_its_cells_and_its_lanes_do(part):
    placed = Placed(part, (11, -6), Pose(3 % part.period, True, 90))
    assert placed.cells.within(placed.rect) == placed.cells
    for pose in orientations(SQUARE):
        turned = placed.turned(pose)
        assert turned.cells == pose.orient(placed.cells, SQUARE)
        for old, new in zip(placed.inputs + placed.outputs, turned.inputs + turned.outputs, strict=True):
            assert new.lane == old.lane.oriented(pose)
        assert place(turned.piece, PARTS) == turned


@each([PARTS["eater"], PARTS["snark"], PARTS["bouncer"]])
def test_a_glider_on_the_nearest_lanes_called_clear_passes_unharmed(part):
    placed = Placed(part, (0, 0))
    for heading in ((1, 1), (-1, 1)):
        blocked = [line for line in range(-99, 100, 2) if placed.space.passing(Lane(heading, line, 0))]
        for line in (blocked[0] - 2, blocked[-1] + 2):
            for time in range(8):
                lane = Lane(heading, line, time)
                assert turns_into(placed, [lane], [lane])


def test_a_misspelt_part_is_named_with_a_suggestion():
    with pytest.raises(GliderError, match=r"snork.*snark"):
        place(Piece(stamp="snork"), PARTS)
