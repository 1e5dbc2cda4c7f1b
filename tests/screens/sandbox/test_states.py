"""Drawing in any state."""

import pygame
import pytest

from game.formats.document import Document
from game.life.rule import Rule
from game.life.world import Edges, World
from game.play.stamps import stamps_for
from game.screens.sandbox.screen import SandboxScreen
from game.studio.files.reading import parse_demo
from tests.driver import Driver

MANY = ["B2/S/C5", "WireWorld", "LifeHistory", "LifeSuper", "B2/S/C256", "R2,C4,M0,S2..3,B3..3,NM"]


def sandbox(game, rule):
    game.app.open(SandboxScreen(game.app, Document(world=World(Rule.parse(rule), 40, 30, Edges.TORUS))))
    game.send()
    return game


def states(game):
    cells = game.screen.shown.cells()
    return dict(zip(cells, cells.states.tolist(), strict=True))


def draw_three(box):
    """State 1, the last state and the one before it, in a row."""
    box.screen.bench.ink.choose(1)
    for x in (5, 6, 7):
        box.click((x, 5))
        box.keys("shift+z")
    last = box.screen.shown.world.rule.states - 1
    return {(5, 5): 1, (6, 5): last, (7, 5): last - 1}


def test_life_shows_none_of_it(game):
    box = sandbox(game, "Life")
    assert {"states", "eyedropper"}.isdisjoint(spot.id for spot in box.app.inputs.spots)
    assert {"colour", "colour_back", "eyedropper"}.isdisjoint(box.app.handlers())


def test_wireworld_starts_with_wire_and_a_swatch_takes_up_the_pencil(game):
    box = sandbox(game, "WireWorld")
    box.drag((5, 5), (7, 5))
    box.keys("m")
    first = pygame.Vector2(box.spot("states").rect.topleft) + (10, 10)  # noqa: RUF005
    box.drag_pixels(first, first)
    box.click((6, 5))
    assert states(box) == {(5, 5): 3, (6, 5): 1, (7, 5): 3}
    box.click((6, 5))
    assert (6, 5) not in states(box)


@pytest.mark.parametrize("rule", MANY)
def test_states_survive_undo_moving_copying_and_stamps(game, rule):
    box = sandbox(game, rule)
    drawn = draw_three(box)
    box.click((6, 5), button=3)
    box.keys("ctrl+z")
    assert states(box) == drawn
    box.keys("ctrl+a", "ctrl+c", "ctrl+t")
    box.type("three")
    box.keys("enter")
    box.click((6, 10))
    box.keys("ctrl+v")
    box.click((6, 15))
    assert states(box) == {(x, y): state for (x, _y), state in drawn.items() for y in (5, 10, 15)}
    assert stamps_for(Rule.parse(rule))[-1].pattern.states.tolist() == list(drawn.values())


@pytest.mark.parametrize("rule", MANY)
def test_states_survive_a_take_and_the_autosave(game, home, rule):
    box = sandbox(game, rule)
    box.keys("ctrl+j")
    drawn = draw_three(box)
    box.keys("ctrl+j")
    box.app.finish()
    (take,) = home.rglob("*.toml")
    placed = [edit.cells for cue in parse_demo(take.read_text()).cues for edit in cue.edits]
    assert [state for cells in placed for state in cells.states.tolist()] == list(drawn.values())
    again = Driver()
    again.click("continue")
    assert states(again) == drawn
    again.app.finish()


def test_the_eyedropper_by_key_and_by_button(game):
    box = sandbox(game, "B2/S/C256")
    draw_three(box)
    box.point((6, 5))
    box.keys("shift+q")
    box.click((10, 10))
    box.click("eyedropper")
    box.click((20, 20))
    assert "empty" in box.toasts
    box.click((7, 5))
    box.click((11, 10))
    assert list(states(box).values()) == [1, 255, 254, 255, 254]


@pytest.mark.parametrize(
    ("rule", "state", "put"), [("LifeHistory", 3, 3), ("LifeHistory", 6, 1), ("/2/3", 2, 1)]
)
def test_a_plain_stamp_takes_the_state_only_if_that_is_alive(game, rule, state, put):
    box = sandbox(game, rule)
    box.screen.bench.ink.choose(state)
    box.paste("3o!")
    box.click((10, 10))
    assert set(states(box).values()) == {put}
