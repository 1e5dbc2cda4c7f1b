import numpy as np
import pytest

from game.life.engine import new_board
from game.life.pattern import Rect
from game.life.presets.catalogue import SHELVES
from game.life.presets.worlds import PRESETS, preset_of
from game.life.rule import Rule
from game.life.rule_names import LARGER
from game.life.tables.built_in import BUILT_IN
from game.life.world import Edges, World
from game.play.edits import apply
from game.play.soups import new_soup

BY_NAME = {preset.name: preset for preset in PRESETS}


@pytest.mark.parametrize("name", BY_NAME)
def test_a_seeding_is_repeatable_and_fits_any_world(name):
    preset = BY_NAME[name]
    rule = preset.world.rule
    assert (
        preset.seeding(preset.world, 1) == preset.seeding(preset.world, 1) != preset.seeding(preset.world, 2)
    )
    tube = [] if rule.least_side else [World(rule, 0, 9, Edges.TORUS)]
    assert preset_of(rule) is preset
    for world in World(rule), World(rule, 3 * rule.reach, 2 * rule.reach, Edges.BOUNDED), *tube:
        assert world.contains(preset.seeding(world, 1))


@pytest.mark.parametrize("name", sorted(set(BY_NAME) - {"Hex"}))
def test_a_preset_is_still_lively_after_a_while(name):
    preset = BY_NAME[name]
    for seed in range(5):
        board = new_board(preset.world, preset.seeding(preset.world, seed))
        board.step(200)
        before = board.digest()
        board.step(2)
        assert board.digest() != before


def test_hex_throws_ten_cells_into_the_middle():
    preset = BY_NAME["Hex"]
    for seed in range(50):
        pattern = preset.seeding(preset.world, seed)
        assert len(pattern) == len(pattern.within(Rect(18, 18, 5, 5))) == 10


def souped(world, seed=1):
    board = new_board(world)
    apply(new_soup(world, 0.35, seed), board)
    return board


def test_the_bugs_are_still_about_after_a_minute():
    for seed in range(3):
        board = souped(BY_NAME["Bugs"].world, seed)
        board.step(900)
        before = board.cells()
        board.step(12)
        assert len(board.cells() - before) > 200


@pytest.mark.parametrize("name", LARGER)
def test_a_soup_lives_under_each_named_rule_that_sees_far(name):
    for world in World(Rule.parse(name)), World(Rule.parse(name), 256, 160, Edges.TORUS):
        board = souped(world)
        board.step(20)
        assert 0 < board.population != world.rect.area


def test_a_one_dimensional_soup_is_one_row_with_the_board_below_it():
    for world in World(Rule.parse("W30")), World(Rule.parse("W30"), 50, 2000, Edges.BOUNDED):
        assert (souped(world).bbox.y, souped(world).bbox.h) == (0, 1)


def test_every_rule_in_the_catalogue_can_be_read():
    for shelf in SHELVES:
        for spelling in shelf.rules().values() - BUILT_IN.keys():
            assert str(Rule.parse(spelling)) == spelling


def test_the_catalogues_map_is_tooms_rule():
    rule = Rule.parse(next(shelf for shelf in SHELVES if shelf.name == "MAP").rules()["Toom's rule"])
    cells = np.random.default_rng(1).integers(0, 2, (20, 20), np.uint8)
    votes = cells[1:-1, 1:-1] + cells[:-2, 1:-1] + cells[1:-1, 2:]
    assert np.array_equal(rule.step_inside(cells), votes >= 2)
