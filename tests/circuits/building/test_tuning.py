"""Sliding and retiming change when gliders arrive, and nothing else."""

import random
from dataclasses import replace

import pytest

from game.circuits.building.snapping import advanced
from game.circuits.building.tuning import fitted, fixed, gun_behind, partner, slid, tuned
from game.circuits.crossings import Outcome
from game.circuits.judging.judge import judge_machine
from game.circuits.lanes import CLOCK, Port
from game.circuits.packing import as_part
from game.circuits.parts import Placed
from game.circuits.tracing import trace
from game.circuits.wiring import Floor
from game.life.lattice import SQUARE
from game.life.pattern import Pattern, Rect
from game.life.pose import Pose, orientations
from tests.circuits.workshop import circuit_levels, down, floor_of, outputs_say, put, solution_of


def wins(name, machine):
    return judge_machine(circuit_levels()[name].contract, machine).passed


def arrival(floor, machine):
    return trace(floor, machine).feeding(floor.outputs[0]).stop


@pytest.mark.parametrize("half", [0, 1])
@pytest.mark.parametrize("steps", [-3, 1, 4])
def test_either_half_of_a_delay_line_slides_both_and_delays_by_eight_a_cell(half, steps):
    floor, machine = floor_of("crossroads"), solution_of("crossroads")
    assert partner(trace(floor, machine), machine, half) == 1 - half
    assert arrival(floor, slid(floor, machine, half, steps)) == arrival(floor, machine) + 8 * steps


def test_a_slid_gun_keeps_its_timing():
    floor, machine = floor_of("not"), solution_of("not")
    gun = next(n for n, placed in enumerate(machine) if placed.part.id == "gun")
    moved = slid(floor, machine, gun, -3)
    assert moved[gun].at != machine[gun].at
    assert wins("not", moved)


@pytest.mark.parametrize("late", [1, 9, 31, 60, 97])
def test_a_mistimed_gun_is_retimed_for_either_outcome_where_it_stands(late):
    floor, (gun, *rest) = floor_of("and"), solution_of("and")
    machine = tuned(floor, (gun.retimed(late), *rest))
    wiring = trace(floor, machine)
    crossing = next(each for each in wiring.crossings if each.first.ray == 1)
    assert gun_behind(wiring, machine, crossing.second) == 0
    passing = fixed(floor, machine, crossing, Outcome.PASS)
    assert {each.outcome for each in trace(floor, passing).crossings} == {Outcome.PASS}
    vanishing = fixed(floor, machine, crossing, Outcome.VANISH)
    assert [placed.at for placed in vanishing] == [placed.at for placed in machine]
    assert wins("and", vanishing)


def test_a_part_that_must_be_kept_is_not_retimed():
    floor, machine = floor_of("or"), solution_of("or")
    assert (
        fixed(floor, machine, trace(floor, machine).crossings[0], Outcome.PASS, keep=range(len(machine)))
        is None
    )


@pytest.mark.parametrize("steps", [-21, -15, -8, -2, 3])
def test_a_delay_line_is_slid_until_bits_of_one_tick_vanish_in_two_goes(steps):
    floor = floor_of("wait-for-me")
    machine = slid(floor, solution_of("wait-for-me"), 0, steps)
    for _go in range(2):
        crossing = trace(floor, machine).crossings[0]
        if crossing.outcome is not Outcome.VANISH or crossing.slip:
            machine = fixed(floor, machine, crossing, Outcome.VANISH)
    assert wins("wait-for-me", machine)


def test_a_merger_is_slid_into_step():
    floor, (turn, merger) = floor_of("two-into-one"), solution_of("two-into-one")
    machine = turn, advanced(merger, merger.inputs[0].lane.heading, -12)
    (join,) = trace(floor, machine).joins
    assert join.to_fit < 0
    assert not wins("two-into-one", machine)
    assert wins("two-into-one", fitted(floor, machine, join))


@pytest.mark.parametrize("pose", orientations(SQUARE))
def test_a_solved_machine_works_as_a_part_in_any_pose_at_any_time(pose):
    machine = solution_of("half-adder")
    part = as_part("adder", "Adder", floor_of("half-adder"), machine)
    assert part.cost == sum(placed.part.cost for placed in machine)
    placed = Placed(part, (100, 100), Pose(0, pose.flip, pose.rotate))
    assert placed.cells == pose.orient(Pattern.united(p.cells for p in machine), SQUARE).moved(*placed.origin)
    inputs = tuple(Port(port.name, port.lane.later(77), port.generation + 37) for port in placed.inputs)
    floor = Floor(Rect(0, 0, 500, 500), inputs, placed.outputs)
    whole = tuned(floor, (placed,))
    assert outputs_say(floor, whole) == {"sum": "a XOR b", "carry": "a AND b"}
    assert all(crossing.inner for crossing in trace(floor, whole).crossings)


def test_the_slack_of_a_solved_machine_is_what_life_allows():
    contract, machine = circuit_levels()["half-adder"].contract, solution_of("half-adder")
    a, b = contract.floor.inputs
    (slack,) = as_part("adder", "Adder", contract.floor, machine).slack
    assert len(slack) > 8
    for late in slack:
        inputs = (
            Port(port.name, port.lane.later(n), port.generation + n)
            for port, n in ((a, CLOCK), (b, CLOCK + late))
        )
        shifted = replace(
            contract, floor=replace(contract.floor, inputs=tuple(inputs)), cases=contract.cases[:1]
        )
        assert judge_machine(shifted, machine).passed


@pytest.mark.parametrize("seed", range(10))
def test_the_half_adder_is_won_with_a_drop_for_each_part_and_a_few_clicks(seed):
    dice, floor = random.Random(seed), floor_of("half-adder")
    (a, b), (total, _carry) = floor.inputs, floor.outputs
    machine = put(floor, (), "gun", down(b, dice.randint(52, 62), (20, -20)))
    machine = put(floor, machine, "splitter", down(a, dice.randint(132, 146)), 1)
    *_before, neither = (leg for leg in trace(floor, machine).legs if leg.source == 0)
    machine = put(floor, machine, "bouncer", neither.lane.point(neither.start + dice.randint(160, 210)), 1)
    machine = put(floor, machine, "gun", down(total, -dice.randint(205, 212)))
    for _click in range(5):
        wiring = trace(floor, machine)
        gates = [c for c in wiring.crossings if {c.first.source, c.second.source} in ({1, 3}, {2, 3})]
        amiss = [(c, Outcome.VANISH) for c in gates if c.outcome is not Outcome.VANISH or c.slip]
        amiss += [(c, Outcome.PASS) for c in wiring.crossings if c.outcome is Outcome.CRASH or c.slip]
        amiss = [(c, want) for c, want in amiss if c.outcome is not Outcome.PASS or want is not Outcome.PASS]
        if amiss:
            machine = fixed(floor, machine, *amiss[0])
    assert wins("half-adder", machine)
