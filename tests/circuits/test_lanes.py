"""A lane's arithmetic, held against gliders that really fly."""

from itertools import product

import pytest

from game.circuits.crossings import Outcome, meeting, perpendicular
from game.circuits.lanes import CLOCK, HEADINGS, Lane, Port
from game.life.engine import new_board
from game.life.lattice import SQUARE
from game.life.numpy_stepper import evolved
from game.life.pattern import Pattern, Rect
from game.life.pose import orientations
from game.life.rule import LIFE
from game.life.world import World

LANES = [Lane(*numbers) for numbers in product(HEADINGS.values(), (-3, -1, 5), (0, 7))]


@pytest.mark.parametrize("lane", LANES)
def test_a_lane_gives_the_glider_that_life_gives_and_is_known_by_it(lane):
    for generation in range(-3, 3):
        glider = lane.glider(generation)
        assert evolved(glider, LIFE) == lane.glider(generation + 1)
        assert Lane.of(glider, generation) == lane
        assert glider.box.holds(tuple(map(round, lane.point(generation))))
        assert lane.when(lane.point(generation)) == generation


@pytest.mark.parametrize("lane", LANES)
def test_a_lane_turns_and_moves_with_its_glider(lane):
    for pose in orientations(SQUARE):
        assert lane.oriented(pose).moved(3, -8).glider(5) == pose.orient(lane.glider(5), SQUARE).moved(3, -8)


def test_five_cells_that_are_no_glider_have_no_lane():
    assert Lane.of(Pattern.from_rows(".OO", "OO.", ".O.")) is None


@pytest.mark.parametrize("heading", HEADINGS.values())
def test_a_port_is_where_it_was_put(heading):
    port = Port.at("a", (7, -4), heading, 33)
    assert port.centre == (7, -4)
    assert port.lane.glider(33).box == Rect(6, -5, 3, 3)


@pytest.mark.parametrize("heading", HEADINGS.values())
def test_a_lane_enters_and_leaves_a_rectangle_at_its_outermost_cells(heading):
    lane, rect = Lane.through((12, 9), heading), Rect(2, 3, 30, 14)

    def inside(generation):
        x, y = lane.point(generation)
        return 2 <= x <= 31 and 3 <= y <= 16

    assert [t for t in range(-200, 200) if inside(t)] == list(range(lane.enters(rect), lane.leaves(rect) + 1))


def fate(a, b, ticks):
    lanes = [lane.later(tick * CLOCK) for lane in (a, b) for tick in range(ticks)]
    board = new_board(World(), Pattern.united(lane.glider(0) for lane in lanes))
    board.step(600)
    passed = Pattern.united(lane.glider(600) for lane in lanes)
    return {Pattern(): Outcome.VANISH, passed: Outcome.PASS}.get(board.cells(), Outcome.CRASH)


@pytest.mark.parametrize("aside", [0, 1])
@pytest.mark.parametrize(("first", "second"), [("se", "sw"), ("se", "ne"), ("nw", "sw"), ("ne", "nw")])
def test_every_timing_of_two_streams_has_the_outcome_that_life_gives(first, second, aside):
    a = Lane.through((0, 0), HEADINGS[first], 80)
    for late in range(-24, 25):
        b = Lane.through((aside, 0), HEADINGS[second], 80 + late)
        assert perpendicular(a, b)
        here, there, timing = meeting(a, b)
        assert a.point(here) == b.point(there)
        real = {fate(a, b, ticks) for ticks in (1, 2, 3)}
        assert timing.outcome is (real.pop() if len(real) == 1 else Outcome.CRASH), timing
        for want in (Outcome.PASS, Outcome.VANISH):
            assert meeting(a.later(timing.delays(want)[0]), b)[2].outcome is want
