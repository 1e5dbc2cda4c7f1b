"""Parts settle on lanes and line up, so that levels are won with no counting."""

import random
from math import dist

import pytest

from game.circuits.building.snapping import grip, snap, variant_of
from game.circuits.crossings import Outcome, meeting
from game.circuits.judging.judge import judge_machine
from game.circuits.lanes import HEADINGS, Port
from game.circuits.tracing import trace
from game.circuits.wiring import Floor, Trouble
from game.life.pattern import Rect
from tests.circuits.workshop import PARTS, REACH, circuit_levels, down, floor_of, outputs_say, put, troubles


def corner(first, second, dice=None):
    """Where two ports' lanes cross, or as near to it as a hand gets."""
    x, y = first.lane.point(meeting(first.lane, second.lane)[0])
    return (x + dice.uniform(-3, 3), y + dice.uniform(-3, 3)) if dice else (x, y)


def wins(name, machine):
    return judge_machine(circuit_levels()[name].contract, machine).passed


def turned_to(floor, machine, part, source, target, dice):
    """With a reflector dropped near a corner, whichever way round lines up."""
    point = corner(source, target, dice)
    found = [snap(floor, machine, PARTS[part], point, REACH, variant) for variant in (0, 1)]
    (variant,) = [n for n, each in enumerate(found) if each.aim == target.point]
    return put(floor, machine, part, point, variant)


@pytest.mark.parametrize("heading", HEADINGS.values())
@pytest.mark.parametrize("part", [part for part in PARTS.values() if part.inputs], ids=lambda part: part.id)
def test_a_part_settles_on_the_lane_under_the_hand_either_way_round(part, heading):
    port = Port.at("a", (0, 0), heading, 13)
    floor, point = Floor(Rect(-200, -200, 400, 400), (port,)), down(port, 60, (2, -1))
    found = [snap(floor, (), part, point, REACH, variant).placed for variant in range(2 * len(part.inputs))]
    assert len(set(found)) == len(found)
    for variant, placed in enumerate(found):
        wiring = trace(floor, (placed,))
        assert wiring.legs[0].target == 0
        assert troubles(floor, (placed,)) <= {Trouble.STRAY}
        assert variant_of(placed, wiring) == variant
        assert snap(floor, (), part, grip(placed, wiring), REACH, variant).placed == placed
        assert dist(grip(placed, wiring), point) < 4
    assert snap(floor, (), part, down(port, 60, (20, 0)), REACH) is None


@pytest.mark.parametrize("seed", range(10))
def test_the_first_level_is_won_by_one_careless_drop(seed):
    floor = floor_of("round-the-bend")
    assert wins(
        "round-the-bend", turned_to(floor, (), "snark", *floor.inputs, *floor.outputs, random.Random(seed))
    )


def test_a_reflector_that_cannot_line_up_says_what_would():
    floor = floor_of("round-the-bend")
    point = corner(*floor.inputs, *floor.outputs)
    notes = {
        name: {snap(floor, (), PARTS[name], point, REACH, n).note for n in (0, 1)}
        for name in ("snark", "bouncer")
    }
    assert notes["snark"] == {"", "The other exit faces that way"}
    assert "Wrong colour: try a snark" in notes["bouncer"]


def test_a_machine_can_be_built_backwards_from_its_output():
    floor = floor_of("not")
    (a,), (y,) = floor.inputs, floor.outputs
    machine = put(floor, (), "snark", down(y, -30))
    assert machine[0].outputs[0].lane.track == y.lane.track
    tries = [put(floor, (), "snark", down(y, -30), variant) for variant in (0, 1)]
    machine = next(each for each in tries if each[0].inputs[0].lane.heading == HEADINGS["sw"])
    machine = put(floor, machine, "gun", down(machine[0].inputs[0], -45))
    assert outputs_say(floor, machine) == {"y": f"NOT {a.name}"}
    assert wins("not", machine)


@pytest.mark.parametrize("seed", range(10))
def test_and_is_won_with_one_drop_for_each_part(seed):
    dice, floor = random.Random(seed), floor_of("and")
    (a, b), (y,) = floor.inputs, floor.outputs
    machine = put(floor, (), "gun", down(b, dice.randrange(45, 60), (dice.randrange(14, 20), -16)))
    assert [crossing.outcome for crossing in trace(floor, machine).crossings] == [Outcome.VANISH] * 2
    machine = turned_to(floor, machine, "snark", a, y, dice)
    (lost,) = trace(floor, machine).flaws
    machine = put(floor, machine, "eater", (lost.point[0] + 12, lost.point[1] - 12))
    assert wins("and", machine)


def test_a_gun_held_right_on_a_lane_draws_back_and_fires_across_it():
    floor = floor_of("not")
    for variant in range(4):
        machine = put(floor, (), "gun", down(floor.inputs[0], 40), variant)
        (crossing,) = trace(floor, machine).crossings
        assert crossing.timing.brisk
        assert troubles(floor, machine) == {Trouble.STRAY}


def test_a_reflector_stops_where_its_gliders_vanish_with_an_oncoming_stream():
    floor = floor_of("veto")
    stops = [
        snap(floor, (), PARTS["bouncer"], down(floor.inputs[1], n), REACH, v)
        for n in range(20, 70)
        for v in (0, 1)
    ]
    aimed = [found for found in stops if found.aim]
    assert len(aimed) > 2 * len({found.placed for found in aimed}) > 0
    for found in aimed:
        assert trace(floor, (found.placed,)).crossings[0].outcome is Outcome.VANISH


def test_a_solved_machine_slides_until_its_second_input_is_fed_too():
    contract = circuit_levels()["parity"].contract
    floor, xor = contract.floor, contract.kit["xor"]
    stops = [snap(floor, (), xor, down(floor.inputs[0], n), REACH) for n in range(10, 140, 3)]
    (placed,) = {found.placed for found in stops if found.aim}
    wiring = trace(floor, (placed,))
    assert wiring.says(wiring.feeding(placed.outputs[0]).signal) == "a XOR b"
