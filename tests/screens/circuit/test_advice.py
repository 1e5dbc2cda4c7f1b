"""Taking a label's advice, and what is said when it cannot be taken."""

import pytest
from pygame import Vector2

from game.circuits.crossings import Outcome
from game.circuits.parts import Placed
from game.life.pose import Pose
from game.screens.circuit.label_space import LabelSpace
from game.screens.circuit.view import SEE_THROUGH
from game.ui.frame import Ui
from tests.circuits.judging.samples import inverter
from tests.circuits.workshop import PARTS, circuit_levels, down
from tests.screens.circuit.gestures import advice_button, cell, put

SPLITTER = Placed(PARTS["splitter"], (18, 18), Pose(0, False, 180))
"""In Echo, it sends a on to y."""


def open_label(game, crossing):
    game.point(f"crossing:{crossing.first.ray}:{crossing.second.ray}:symbol{SEE_THROUGH}")


def parity_with_one_xor(game, play, aside=(0, 0)):
    screen = play(circuit_levels()["parity"])
    x, y = min((crossing.point for crossing in screen.wiring.crossings), key=lambda point: point[1])
    put(game, "xor", (x + aside[0], y + aside[1]))
    return screen


@pytest.mark.parametrize(("pause", "outcome"), [(0.1, Outcome.PASS), (1, Outcome.VANISH)])
def test_a_double_click_takes_advice_once_and_a_later_click_takes_the_next(game, play, pause, outcome):
    screen = play(inverter())
    put(game, "gun", (40, 110))
    game.point(advice_button(game, "pass"))
    at = game.pixel(advice_button(game, "pass"))
    game.drag_pixels(at, at)
    game.wait(pause)
    assert game.app.inputs.pointed.id.endswith(":vanish")
    game.drag_pixels(at, at)
    assert screen.wiring.crossings[0].outcome is outcome


def test_what_advice_would_change_is_not_written_over_the_advice(game, play, monkeypatch):
    play(inverter())
    put(game, "gun", (40, 110))
    game.point(advice_button(game, "pass"))
    row, places, write = game.app.inputs.pointed.rect, {}, Ui.text

    def noted(ui, text, rect, *more, **named):
        places[text] = rect.copy()
        return write(ui, text, rect, *more, **named)

    monkeypatch.setattr(Ui, "text", noted)
    monkeypatch.setattr(LabelSpace, "box", lambda _space, _placed: row.move(0, row.height))
    game.frame()
    assert not places["will be retimed"].colliderect(row)


def lit_lanes(game, junction):
    surface, colour = game.app.surface, game.app.theme.target

    def is_lit(leg):
        start = leg.ends[0]
        spots = (game.pixel(cell(Vector2(start).lerp(junction.point, n / 20))) for n in range(20))
        return sum(surface.get_at(spot)[:3] == tuple(colour) for spot in spots) > 10

    return [leg for leg in (junction.first, junction.second) if is_lit(leg)]


def test_the_lane_that_advice_calls_early_or_late_is_lit_while_it_is_pointed_at(game, play):
    screen = play(inverter())
    put(game, "gun", (40, 110))
    (crossing,) = screen.wiring.crossings
    assert not lit_lanes(game, crossing)
    game.point(advice_button(game, "pass"))
    assert [screen.machine[leg.source].part.id for leg in lit_lanes(game, crossing)] == ["gun"]


@pytest.mark.parametrize("aside", [(-3, 0), (3, 0), (-3, 3), (3, 3)])
def test_a_solved_machine_held_at_a_crossing_takes_the_way_round_that_is_in_step(game, play, aside):
    screen = parity_with_one_xor(game, play, aside)
    assert [join.to_fit for join in screen.wiring.joins] == [0]


def test_the_lane_that_needs_a_delay_line_is_named_at_a_crossing_and_at_a_solved_machine(game, play):
    screen = parity_with_one_xor(game, play)
    (crossing,) = (each for each in screen.wiring.crossings if each.slip)
    open_label(game, crossing)
    game.click(advice_button(game, "step"))
    assert "carries a XOR b is early" in game.toasts
    game.wait(30)
    assert not game.toasts
    put(game, "xor", crossing.point)
    game.click(next(s.id for s in game.app.inputs.spots if s.id.startswith("join") and s.id.endswith("step")))
    assert "carries a XOR b is early" in game.toasts


def test_a_loop_whose_steps_all_miss_is_not_taken_for_no_delay_line(game, play):
    screen = play(circuit_levels()["echo"])
    screen.session.building.change((SPLITTER,))
    put(game, "merger", down(SPLITTER.outputs[1], 50))
    game.click(advice_button(game, "step"))
    assert "moves the lap" in game.toasts


def test_a_loop_is_kept_whole_when_its_own_crossing_is_made_to_pass(game, play):
    screen = play(circuit_levels()["echo"])
    rest = (
        Placed(PARTS["bouncer"], (53, 84), Pose(1, True, 0)),
        Placed(PARTS["merger"], (134, 62), Pose(0, True, 270)),
        Placed(PARTS["bouncer"], (100, 21), Pose(4, False, 180)),
    )
    screen.session.building.change((SPLITTER, *rest))
    game.frame()
    game.click(advice_button(game, "pass"))
    assert [crossing.outcome for crossing in screen.wiring.crossings] == [Outcome.PASS]
    assert [(join.loop, join.to_fit) for join in screen.wiring.joins] == [(9, 0)]
    assert not screen.wiring.flaws


def test_a_solved_machine_slides_with_the_two_reflectors_that_turn_oncoming_streams_into_it(game, play):
    screen = play(circuit_levels()["full-adder"])
    adder = next(part for part in screen.session.parts if part.id == "half-adder")
    machine = (
        Placed(adder, (6, 142), Pose(100)),
        Placed(PARTS["bouncer"], (94, 54), Pose(7, True, 90)),
        Placed(PARTS["bouncer"], (176, 157), Pose(4, False, 180)),
        Placed(adder, (190, 186), Pose(59)),
    )
    screen.session.building.change(machine)
    game.frame()
    assert [join.to_fit for join in screen.wiring.joins] == [0, -1]
    assert not any(spot.id.endswith(":vanish") for spot in game.app.inputs.spots)
    game.click(advice_button(game, "step"))
    assert [join.to_fit for join in screen.wiring.joins] == [0, 0]
    assert all(crossing.outcome is not Outcome.CRASH for crossing in screen.wiring.crossings)


def test_advice_slides_a_delay_line_sooner_than_take_a_stream_off_a_solved_machine(game, play):
    screen = play(circuit_levels()["full-adder"])
    adder = next(part for part in screen.session.parts if part.id == "half-adder")
    turns = [
        ((92, 56), Pose(7, True, 90)),
        ((174, 159), Pose(4, False, 180)),
        ((172, 318), Pose(1, False, 270)),
        ((78, 406), Pose(2)),
        ((55, 374), Pose(3, False, 90)),
    ]
    adders = Placed(adder, (6, 142), Pose(100)), Placed(adder, (188, 188), Pose(67))
    screen.session.building.change((*adders, *(Placed(PARTS["bouncer"], *turn) for turn in turns)))
    game.frame()
    open_label(game, next(c for c in screen.wiring.crossings if {c.first.source, c.second.source} == {2, 6}))
    game.click(advice_button(game, "pass"))
    assert [join.to_fit for join in screen.wiring.joins] == [0, 0]
    assert {c.outcome for c in screen.wiring.crossings if not c.inner} == {Outcome.PASS}


@pytest.mark.parametrize("port", [0, 1])
def test_a_solved_machine_takes_in_two_parallel_lanes_whichever_it_is_held_on(game, play, port):
    screen = play(circuit_levels()["full-adder"])
    put(game, "half-adder", down(screen.wiring.floor.inputs[port], 110))
    assert [join.to_fit for join in screen.wiring.joins] == [0]
