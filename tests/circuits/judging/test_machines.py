"""The circuit judge, on machines whose behaviour is known."""

import random
from dataclasses import replace

import pytest

import game
from game.base.jobs import Cancelled
from game.circuits.contract import Case, fence
from game.circuits.judging.judge import judge_machine
from game.circuits.judging.replay import Replay
from game.circuits.judging.tapes import Stream, read_output
from game.circuits.lanes import CLOCK
from game.life.numpy_stepper import evolved
from game.life.pattern import Rect
from game.life.rule import LIFE
from game.play.pieces import Piece
from tests.circuits.judging.samples import A, changed, halved, inverter, on_lane, through, with_obstacles


def verdict_of(level, *more):
    return game.judge(level, (*level.solution, *(placed.piece for placed in more))).circuit


def random_tapes(seed):
    chance = random.Random(seed)
    return ["".join(chance.choices("01", k=chance.randint(1, 24))) for _case in range(4)] + ["1" * 8]


@pytest.mark.parametrize("name", ["snark", "bouncer", "bumper", "splitter"])
def test_a_wire_passes_any_tape_in_the_time_that_its_ports_promise(name):
    level = through(name, random_tapes(name))
    verdict, (placed,) = game.judge(level, level.solution), level.contract.machine(level.solution)
    assert verdict.won, verdict.explanation
    flights = zip(placed.outputs, level.contract.floor.outputs, strict=True)
    time = (
        max(port.lane.when(exit.point) for port, exit in flights) + A.lane.time - placed.inputs[0].lane.time
    )
    assert verdict.scores == (placed.part.cost, placed.rect.area, time)
    assert verdict.won_at == time + CLOCK * (max(case.bits for case in level.contract.cases) - 1)


def test_an_output_may_rest_at_1():
    verdict = verdict_of(inverter(random_tapes(1)))
    assert verdict.passed, verdict.explanation


def test_a_part_that_counts_needs_a_contract_about_memory():
    level = through("semi-snark", ("1111", "0100", *random_tapes(2)), halved, memory=True)
    assert verdict_of(level).passed, verdict_of(level).explanation
    strict = verdict_of(changed(level, memory=False))
    assert [case.failure and case.failure.kind for case in strict.cases[:2]] == [None, "restless"]


def test_the_first_wrong_bit_is_named_at_the_moment_it_reaches_the_port():
    level = through()
    wrong = Case({"a": "11011"}, {"y": "11110"})
    verdict = verdict_of(changed(level, cases=(*level.contract.cases, wrong)))
    assert [case.passed for case in verdict.cases] == [True, True, False]
    failure = verdict.failure
    assert (verdict.cases[2].got, failure.port, failure.bit, verdict.scores) == ({"y": "11011"}, "y", 2, None)
    around = Rect(*level.contract.floor.outputs[0].centre, 1, 1).grown(2)
    replay = Replay(verdict.cases[2].start)
    assert [len(replay.at(failure.generation + n * CLOCK).cells(around)) for n in (1, 0, -1)] == [5, 0, 5]


@pytest.mark.parametrize(
    "cases",
    [
        [("0110", "0110"), ("0110", "1100")],  # Each fits some latency, but not the same one.
        [("1011", "1010")],
        [("1101", "0101")],
    ],
)
def test_lateness_excuses_no_other_difference(cases):
    level = changed(through(), cases=tuple(Case({"a": a}, {"y": y}) for a, y in cases))
    assert verdict_of(level).failure.kind == "bit"


def test_merged_gliders_count_for_the_nearest_tick_and_two_in_one_are_wrong():
    idle = Stream([], 3, 1)
    reading = read_output(["1101"], [Stream([500, 640, 850], 12, 1)], idle, False)
    assert (reading.wrong, reading.due, reading.time) == ([None], 500, 520)
    assert read_output(["10"], [Stream([500, 545], 12, 1)], idle, False).wrong[0].got == 2


def test_a_glider_at_the_wall_fails_where_it_gets_there():
    failure = verdict_of(replace(through(tapes=["01"]), solution=())).failure
    assert failure.kind == "stray"
    assert abs(failure.generation - CLOCK - A.lane.leaves(Rect(0, 0, 160, 140))) < 12


def test_the_part_that_is_hit_is_named_though_the_wreck_spreads():
    level = through(tapes=["001"])
    spare, target = on_lane("eater", A.lane, 500), on_lane("snark", A.lane, 120).moved(3, 0)
    failure = verdict_of(level, spare, target).failure
    assert (failure.kind, failure.part) == ("damage", 2)
    assert 2 * CLOCK < failure.generation < 4 * CLOCK


def test_a_crash_fails_even_far_from_any_part():
    level = inverter(["0100"])
    gun, eater = level.contract.machine(level.solution)
    verdicts = [judge_machine(level.contract, (gun.retimed(n), eater)) for n in range(-18, 19, 3)]
    assert {verdict.failure.kind for verdict in verdicts if verdict.failure} >= {"debris", "bit"}


def test_a_machine_that_breaks_while_warming_up_runs_no_tape():
    level = inverter()
    gun = level.contract.machine(level.solution)[0]
    port = gun.outputs[0]
    verdict = verdict_of(level, on_lane("snark", port.lane, port.generation + 260).moved(3, 0))
    assert {(case.got["y"], case.failure.kind) for case in verdict.cases} == {("----", "damage")}


def test_an_obstacle_stops_gliders_that_enter_it_and_none_that_pass():
    assert "obstacle" in verdict_of(with_obstacles(through(), Rect(14, 20, 10, 14))).explanation
    assert verdict_of(with_obstacles(through(), Rect(24, 12, 10, 18))).passed


def test_every_fence_is_a_still_life():
    for w in range(6, 24):
        for h in range(6, 24):
            assert evolved(cells := fence(Rect(0, 0, w, h)), LIFE) == cells


def test_illegal_machines_are_refused():
    level = through()
    (snark,) = level.solution
    for pieces, words in (
        ([replace(snark, at=(150, 3))], "wall"),
        ([snark, snark], "another part"),
        ([Piece("eater", at=(4 + n % 20 * 7, 4 + n // 20 * 7)) for n in range(201)], "at most 200"),
    ):
        assert words in game.judge(level, pieces).refusal.reason
    assert "offer" in game.judge(changed(level, parts=("eater",)), [snark]).explanation
    assert "obstacle" in game.judge(with_obstacles(level, Rect(*snark.at, 20, 20)), [snark]).explanation
    with pytest.raises(game.GliderError, match='did you mean "snark"'):
        game.judge(level, [Piece("snrak")])


def test_given_parts_are_free_and_prices_count():
    level = through()
    eater = Piece("eater", at=(140, 120))
    level = changed(level, fixed=level.solution, prices={"eater": 3})
    assert game.judge(level, [eater]).scores[:2] == (3, 16)


def test_judging_can_be_cancelled():
    def progress(done):
        if done:
            raise Cancelled

    level = through()
    with pytest.raises(Cancelled):
        judge_machine(level.contract, level.contract.machine(level.solution), progress)


def test_a_replay_shows_any_generation_in_any_order():
    start = verdict_of(inverter()).cases[0].start
    replay = Replay(start)
    for generation in (250, 3, 240, 241, 119, 0):
        assert replay.at(generation).cells() == evolved(start, LIFE, generation)
