"""What tracing foretells is what Life does."""

import random
from dataclasses import replace

import pytest

from game.circuits.building.snapping import advanced, seated, snap, timed_to_vanish
from game.circuits.building.tuning import fixed, tuned
from game.circuits.crossings import Outcome, meeting
from game.circuits.lanes import CLOCK, HEADINGS, Lane, Port
from game.circuits.packing import as_part
from game.circuits.parts import Placed
from game.circuits.tracing import trace
from game.circuits.wiring import End, Floor, Trouble
from game.life.engine import new_board
from game.life.pattern import Pattern, Rect
from game.life.pose import Pose
from game.life.world import World
from tests.circuits.workshop import PARTS, down, floor_of, outputs_say, put, solution_of, troubles

SE, SW, NW = HEADINGS["se"], HEADINGS["sw"], HEADINGS["nw"]
A = Port.at("a", (2, 2), SE)
FLOOR = Floor(Rect(0, 0, 200, 200), (A,))
BITS = 6
WARM = 50 * CLOCK


def sound(wiring):
    flawless = all(flaw.kind is Trouble.STRAY for flaw in wiring.flaws)
    known = all(leg.signal.table is not None for leg in wiring.legs)
    return flawless and known and all(crossing.outcome is not Outcome.CRASH for crossing in wiring.crossings)


def random_machine(dice):
    """Two inputs, and parts dropped on their lanes for as long as tracing finds nothing wrong."""
    ports = [Port.at("a", (0, 0), SE), Port.at("b", (dice.randrange(50, 90), 0), dice.choice([SE, SW]))]
    far = (
        Port(port.name, port.lane.later(2000 + n * dice.randrange(CLOCK)), 0) for n, port in enumerate(ports)
    )
    # The floor is so wide that lanes from the middle cross on it or never.
    floor, machine = Floor(Rect(-700, -700, 1400, 1400), tuple(far)), ()
    for _try in range(40):
        leg = dice.choice([leg for leg in trace(floor, machine).legs if leg.signal.live])
        when = leg.lane.when((dice.uniform(-90, 90), dice.uniform(-90, 90)))
        x, y = leg.lane.point(min(max(when, leg.start + dice.uniform(0, 200)), leg.stop))
        name = dice.choice(["gun", "gun", "snark", "bouncer", "bumper", "splitter", "merger", "eater"])
        found = snap(floor, machine, PARTS[name], (x + dice.randint(-3, 3), y), 5, dice.randrange(4))
        grown = tuned(floor, (*machine, found.placed)) if found else machine
        if crossings := trace(floor, grown).crossings:
            grown = fixed(floor, grown, dice.choice(crossings), Outcome.VANISH) or grown
        if sound(trace(floor, grown)) and not trace(floor, grown).joins and len(grown) <= 9:
            machine = grown
    return floor, machine


@pytest.mark.parametrize("seed", range(25))
def test_every_leg_of_a_random_machine_carries_the_bits_that_tracing_says(seed):
    dice = random.Random(seed)
    floor, machine = random_machine(dice)
    wiring = trace(floor, machine)
    rows = [dice.randrange(4) for _bit in range(BITS)]
    board = new_board(World(), Pattern.united(placed.cells for placed in machine))
    start = WARM
    gliders = [
        (start + port.generation + bit * CLOCK, port.lane.later(start + bit * CLOCK), None)
        for index, port in enumerate(floor.inputs)
        for bit, row in enumerate(rows)
        if row >> index & 1
    ]
    probes = [
        (
            start + leg.start + 30 + bit * CLOCK,
            leg.lane.later(start + bit * CLOCK),
            leg.signal.table >> row & 1,
        )
        for leg in wiring.legs
        if leg.stop - leg.start > 60 and leg.signal.live
        for bit, row in enumerate(rows)
    ]
    assert len(machine) >= 3
    assert probes
    now = 0
    for generation, lane, expected in sorted(gliders + probes, key=lambda event: event[0]):
        board.step(generation - now)
        now, glider = generation, lane.glider(generation)
        if expected is None:
            board.write(glider)
        else:
            assert board.cells(glider.box) == (glider if expected else Pattern())


def test_a_lane_runs_to_a_port_or_else_to_the_wall():
    (leg,) = trace(FLOOR, ()).legs
    assert (leg.end, troubles(FLOOR, ())) == (End.WALL, {Trouble.STRAY})
    assert max(leg.ends[1]) == 199
    floor = replace(FLOOR, outputs=(Port.at("y", (197, 197), SE),))
    assert (outputs_say(floor, ()), troubles(floor, ())) == ({"y": "a"}, set())


def test_an_obstacle_stops_a_lane_and_takes_no_part():
    floor = replace(FLOOR, obstacles=(Rect(50, 45, 20, 20),))
    (leg,) = trace(floor, ()).legs
    assert leg.end is End.BLOCKED
    assert 46 <= leg.ends[1][0] <= 50
    assert Trouble.ON_OBSTACLE in troubles(floor, (Placed(PARTS["snark"], (66, 40)),))


def test_a_part_that_is_one_cell_off_its_lane_stands_in_it():
    (eater,) = put(FLOOR, (), "eater", (60, 60))
    assert troubles(FLOOR, (eater,)) == set()
    (flaw,) = trace(FLOOR, (eater.moved(1, 0),)).flaws
    assert (flaw.kind, flaw.parts) == (Trouble.IN_LANE, (0,))


def test_parts_are_flagged_when_they_are_too_close_or_over_the_edge():
    floor, snark = Floor(FLOOR.rect), Placed(PARTS["snark"], (50, 50))
    (flaw,) = trace(floor, (snark, snark.moved(15, 0))).flaws
    assert (flaw.kind, set(flaw.parts)) == (Trouble.TOO_CLOSE, {0, 1})
    assert troubles(floor, (snark, snark.moved(30, 0))) == set()
    assert troubles(floor, (snark.moved(-52, 0),)) == {Trouble.OFF_BOARD}


def test_a_bouncer_off_its_beat_is_flagged_until_it_is_tuned():
    machine = put(FLOOR, (), "bouncer", (60, 60))
    off = (machine[0].retimed(3),)
    assert Trouble.OFF_BEAT in troubles(FLOOR, off) - troubles(FLOOR, machine)
    assert tuned(FLOOR, off) == machine


@pytest.mark.parametrize("aside", range(-9, 10))
def test_oncoming_lanes_that_collide_are_flagged(aside):
    other = Port.at("b", (150 + aside, 150), NW)
    flagged = Trouble.HEAD_ON in troubles(replace(FLOOR, inputs=(A, other)), ())
    collide = False
    for late in range(4):
        lanes = A.lane, other.lane.later(late)
        board = new_board(World(), Pattern.united(lane.glider(0) for lane in lanes))
        board.step(500)
        collide |= board.cells() != Pattern.united(lane.glider(500) for lane in lanes)
    assert flagged == collide


def test_a_gun_that_nears_its_crossing_is_flagged_before_it_comes_to_harm():
    (gun,) = put(FLOOR, (), "gun", (110, 70), 1)
    seen = set()
    for steps in range(-2, 14):
        for each in (advanced(gun, SW, steps), advanced(put(FLOOR, (), "gun", (110, 70))[0], SW, steps)):
            kinds = troubles(FLOOR, (each,)) - {Trouble.STRAY}
            seen |= kinds
            board = new_board(World(), each.cells | A.lane.glider(0))
            board.step(8 * CLOCK)
            assert kinds or not each.cells - board.cells()
    assert seen == {Trouble.CRAMPED, Trouble.IN_LANE}


@pytest.mark.parametrize(("near", "far"), [(25, 85), (85, 25)])
def test_a_part_behind_two_guns_that_cancel_is_flagged_if_the_first_gliders_wreck_it(near, far):
    floor, gun = Floor(FLOOR.rect.grown(50)), PARTS["gun"]
    lanes = Lane.through((100, 100), SE), Lane.through((100, 100), SW, 7)
    lanes = lanes[0], lanes[1].moved(0 if meeting(*lanes)[2].matched else 1, 0)
    guns = [
        seated(gun, gun.outputs[0], False, lane, lane.point(-4 * back))
        for lane, back in zip(lanes, (near, far), strict=True)
    ]
    victim = Placed(PARTS["snark"], (130, 130))
    machine = (guns[0], timed_to_vanish(floor, (guns[0],), guns[1])[0], victim)
    board = new_board(World(), Pattern.united(placed.cells for placed in machine))
    board.step(8 * CLOCK)
    wrecked = board.cells(victim.rect) != victim.cells
    assert wrecked == (near < far)
    assert troubles(floor, machine) == ({Trouble.LEAK} if wrecked else set())


def test_a_stream_that_is_used_up_needs_no_eater():
    machine = put(FLOOR, (), "gun", (120, 60))
    wiring = trace(FLOOR, machine)
    assert [wiring.says(leg.signal) for leg in wiring.legs] == ["a", "0", "1", "NOT a"]
    assert len(wiring.flaws) == 1


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("veto", {"y": "a AND NOT b"}),
        ("or", {"y": "a OR b"}),
        ("two-into-one", {"y": "a OR b"}),
        ("half-adder", {"sum": "a XOR b", "carry": "a AND b"}),
        ("parity", {"y": "(a XOR b) XOR c"}),
        ("every-other", {"y": ""}),
        ("latch", {"q": ""}),
    ],
)
def test_outputs_are_put_into_words_unless_they_remember(name, said):
    assert outputs_say(floor_of(name), solution_of(name)) == said


def test_a_loop_is_traced_once_round_and_its_lap_is_counted():
    (join,) = trace(floor_of("echo"), solution_of("echo")).joins
    assert (join.loop, join.to_fit) == (8, 0)


def test_a_late_input_slips_by_whole_ticks():
    floor, machine = floor_of("veto"), solution_of("veto")
    a, b = floor.inputs
    late = replace(floor, inputs=(a, Port("b", b.lane.later(2 * CLOCK), b.generation + 2 * CLOCK)))
    (crossing,) = trace(late, machine).crossings
    assert (crossing.outcome, crossing.slip) == (Outcome.VANISH, -2)
    assert outputs_say(late, machine) == {"y": ""}


def test_a_part_that_nothing_feeds_sends_nothing():
    machine = put(FLOOR, (), "snark", down(A, 40))
    assert not any(leg.signal.live for leg in trace(Floor(FLOOR.rect), machine).legs)


@pytest.mark.parametrize("steps", range(15))
def test_a_lane_that_is_used_up_in_a_solved_machine_does_not_cross_the_stream_that_feeds_it(steps):
    floor = floor_of("full-adder")
    adder = as_part("adder", "Adder", floor_of("half-adder"), solution_of("half-adder"))
    machine = (
        Placed(adder, (6, 142), Pose(100)),
        Placed(PARTS["bouncer"], (92, 56), Pose(7, True, 90)),
        Placed(PARTS["bouncer"], (174, 159), Pose(4, False, 180)),
        advanced(Placed(adder, (188, 188), Pose(67)), SE, steps),
    )
    wiring = trace(floor, tuned(floor, machine))
    assert all(crossing.inner for crossing in wiring.crossings)
    assert "(a XOR b) XOR c" in {wiring.says(leg.signal) for leg in wiring.legs}
