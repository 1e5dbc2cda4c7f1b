"""A gun's stream is caught with one click."""

import pytest

from game.formats.document import Document
from game.life.numpy_stepper import evolved
from game.life.pattern import Rect
from game.life.pose import Pose
from game.life.rule import LIFE
from game.life.world import Edges, World
from game.play.stamps import builtin_stamps
from game.screens.sandbox.screen import SandboxScreen
from tests.screens.circuit.gestures import shift


def hold(game, cells, name):
    game.app.open(SandboxScreen(game.app, Document(cells, World(LIFE, 200, 200, Edges.BOUNDED))))
    game.send()
    game.keys("ctrl+f")
    game.type(name)
    game.keys("enter", "1")
    assert game.screen.bench.held.stamp.id == name


def gun(name, generation):
    return evolved(builtin_stamps()[name].pattern.cropped().moved(60, 60), LIFE, generation)


@pytest.mark.parametrize("generation", [0, *range(150, 180, 7)])
def test_one_click_near_the_stream_catches_it(game, generation):
    hold(game, gun("gun", generation), "eater")
    game.click((99, 83))
    later = evolved(game.screen.shown.cells(), LIFE, 300)
    later = later.within(Rect(0, 0, 150, 130))  # Some gliders were already past the eater.
    assert evolved(later, LIFE, 30) == later
    game.keys("ctrl+z")
    assert game.screen.shown.cells() == gun("gun", generation)


@pytest.mark.parametrize("name", ["snark", "bouncer", "bumper"])
@pytest.mark.parametrize("keys", [(), ("x",)])
def test_a_reflector_settles_on_a_glider_s_lane_and_beat(game, name, keys):
    glider = Pose(phase=1).apply(builtin_stamps()["glider"].pattern, LIFE).moved(70, 70)
    hold(game, glider, name)
    game.keys(*keys)
    game.click((102, 99))
    part = game.screen.shown.cells() - glider
    after = evolved(glider | part, LIFE, 320)
    left = after - part
    assert not part - after
    assert len(left) == 5
    assert abs(left.box.x - left.box.y) > 40


def test_with_shift_it_goes_where_it_is_put(game):
    hold(game, gun("gun", 0), "eater")
    shift(game, True)
    game.click((99, 83))
    assert (game.screen.shown.cells() - gun("gun", 0)).box == (97, 81, 4, 4)
