import numpy as np
import pytest

from game.base.errors import GliderError
from game.formats.reading import load
from game.life.pattern import Pattern, Rect
from game.life.rule import LIFE, Rule
from game.life.world import World
from game.puzzles.solver.parent import find_parent, start_parent_search
from tests import oracle


@pytest.mark.parametrize("spelling", ["B3/S23", "B36/S23", "B2/S34H", "B2-a/S12", "B2/S12V", "B34/S23L"])
def test_a_parent_leads_to_the_selection(spelling):
    rule, selection = Rule.parse(spelling), Rect(-3, 2, 5, 4)
    before = Pattern.from_grid(np.random.default_rng(1).random((6, 7)) < 0.4, -4, 1)
    child = oracle.run(before, World(rule)).within(selection)
    found = find_parent(child.grid(selection), rule, (selection.x, selection.y))
    later = oracle.run(found.parent, World(rule))
    assert child
    assert later.within(selection) == child
    assert found.clean == (later == child)


def test_a_small_clean_parent_is_preferred():
    found = start_parent_search(Pattern.from_rows("OO", "OO").grid(), LIFE).result()
    assert (len(found.parent), found.clean) == (3, True)


def test_the_first_garden_of_eden_has_no_parent(shared):
    assert find_parent(load(shared / "lifewiki" / "gardenofeden1.rle").pattern.grid(), LIFE).orphan


def test_nothing_has_a_parent_where_everything_dies():
    assert find_parent(np.ones((1, 1), np.uint8), Rule.parse("B/S")).orphan


@pytest.mark.parametrize(("side", "rule"), [(40, "B3/S23"), (3, "B2/S/C3")])
def test_what_cannot_be_searched_is_refused_at_once(side, rule):
    with pytest.raises(GliderError):
        start_parent_search(np.ones((side, side), np.uint8), Rule.parse(rule))
