import pytest

from game.life.engine import new_board
from game.life.pattern import Rect
from game.life.presets import PRESETS, seeding
from game.life.world import Edges, World

BY_NAME = {preset.name: preset for preset in PRESETS}


@pytest.mark.parametrize("name", BY_NAME)
def test_a_seeding_is_repeatable_and_fits_any_world(name):
    preset = BY_NAME[name]
    rule = preset.world.rule
    assert (
        seeding(preset, preset.world, 1)
        == seeding(preset, preset.world, 1)
        != seeding(preset, preset.world, 2)
    )
    for world in World(rule), World(rule, 3, 2, Edges.BOUNDED), World(rule, 0, 9, Edges.TORUS):
        assert world.contains(seeding(preset, world, 1))


@pytest.mark.parametrize("name", sorted(set(BY_NAME) - {"Hex"}))
def test_a_preset_is_still_lively_after_a_while(name):
    preset = BY_NAME[name]
    for seed in range(5):
        board = new_board(preset.world, seeding(preset, preset.world, seed))
        board.step(200)
        before = board.digest()
        board.step(2)
        assert board.digest() != before


def test_hex_throws_ten_cells_into_the_middle():
    preset = BY_NAME["Hex"]
    for seed in range(50):
        pattern = seeding(preset, preset.world, seed)
        assert len(pattern) == len(pattern.within(Rect(18, 18, 5, 5))) == 10
