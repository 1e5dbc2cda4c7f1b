"""What the game says and does for a player who tries the obvious thing in a shipped level."""

import pytest

from game.screens.circuit.coach import remark
from game.ui.frame import Ui
from tests.circuits.workshop import circuit_levels, down, outputs_say
from tests.screens.circuit.gestures import advice_button, cell, put, take


def said(screen):
    return remark(screen.session, screen.hand, screen.wiring).text


def build(play, name, without=()):
    """A level with the author's machine on the board, but for some kinds of part."""
    level = circuit_levels()[name]
    screen = play(level)
    screen.show_solution(tuple(piece for piece in level.solution if piece.stamp not in without))
    return screen


def test_bits_a_tick_apart_are_no_fault_where_the_level_asks_for_them(play):
    assert "Gliders are lost" in said(build(play, "rising-edge", without=["eater"]))


def test_bits_a_tick_apart_are_a_fault_in_a_plain_gate(game, play):
    screen = build(play, "veto")
    game.click(cell(screen.machine[0].middle))
    game.keys(*["shift+left"] * 3)
    assert "different ticks" in said(screen)


def test_a_merger_held_on_a_lane_to_a_port_lets_it_through_and_has_its_other_side_next(game, play):
    screen = play(circuit_levels()["selector"])
    floor, sides = screen.wiring.floor, set()
    for keys in ((), ("x",)):
        merger = put(game, "merger", down(floor.outputs[0], -130), *keys)
        assert outputs_say(floor, screen.machine) == {"y": "a"}
        sides.add(merger.inputs[0].lane.track)
        game.keys("delete")
    assert len(sides) == 2


@pytest.mark.parametrize(
    ("point", "wrong", "right"), [((55, 71), "snark", "bouncer"), ((73, 33), "bouncer", "snark")]
)
def test_a_reflector_of_the_wrong_colour_still_says_so_once_it_is_put_down(game, play, point, wrong, right):
    screen = play(circuit_levels()["true-colours"])
    put(game, wrong, point)
    game.keys("esc")
    assert said(screen) == f"Wrong colour: try a {right}."
    game.keys("ctrl+z")
    put(game, right, point)
    assert "Gliders are lost" in said(screen)


def test_a_crash_offers_a_pass_while_the_part_is_still_held(game, play, monkeypatch):
    play(circuit_levels()["rising-edge"])
    put(game, "splitter", (128, 98))
    game.point((117, 40))
    take(game, "bouncer")
    texts, write = [], Ui.text
    monkeypatch.setattr(
        Ui, "text", lambda ui, text, *a, **k: (texts.append(text), write(ui, text, *a, **k))[1]
    )
    game.app.draw()
    assert "crash" in texts
    assert any(text.startswith("→ pass") for text in texts)


@pytest.mark.parametrize("cells", [-25, -11, -4])
def test_advice_slides_a_gun_that_fires_across_two_oncoming_lanes(game, play, cells):
    screen = build(play, "selector")
    x, y = cell(next(placed for placed in screen.machine if placed.part.id == "gun").middle)
    game.drag((x, y), (x + cells, y + cells))
    assert not screen.session.clock.passed
    crossing = max(screen.wiring.crossings, key=lambda crossing: crossing.point[1])
    game.point(cell(crossing.point))
    game.click(advice_button(game, "step" if crossing.slip else "vanish"))
    assert screen.session.clock.passed
