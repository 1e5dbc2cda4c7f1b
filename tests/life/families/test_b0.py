"""Rules under which empty space comes alive."""

import numpy as np
import pytest

from game import Document, GliderError, load, save
from game.life.engine import new_board
from game.life.pattern import Rect
from game.life.rule import LIFE, Feature, Rule
from game.life.world import World
from tests.life.families.test_lookup_rules import random_map
from tests.life.test_golly import golly, needs_golly
from tests.life.worlds import patch

FLASHING = ["B017/S1", "B0124-k/S1c25", "B01/S2V", "B013/S3H", random_map(64, 3, first=1, last=0)]
STEADY = ["B0123478/S34678", "B02a4-k/S1c258", "B02/S134V", "B0135/S26H", random_map(16, 3, first=1, last=1)]


@needs_golly
@pytest.mark.parametrize("spelling", FLASHING + STEADY)
def test_agrees_with_golly_from_an_even_and_an_odd_generation(spelling, tmp_path):
    world, start = World(Rule.parse(spelling)), patch(Rect(0, 0, 70, 20), 1, LIFE)
    assert str(world.rule) == spelling
    for first, generations in (0, 20), (0, 21), (1, 20), (7, 21):
        board = new_board(world, start, generation=first)
        board.step(generations)
        assert board.cells().cropped() == golly(start, world, generations, tmp_path, first)


@pytest.mark.parametrize("spelling", ["B017/S1", "B0346/S258"])
def test_the_board_shows_where_the_true_cells_differ_from_empty_space(spelling):
    birth, survival = ([int(count) for count in half[1:]] for half in spelling.split("/"))
    start, view = patch(Rect(20, 20, 12, 12), 1, LIFE), Rect(0, 0, 52, 52)
    board, true = new_board(World(Rule.parse(spelling)), start), start.grid(view) ^ (8 in survival)
    for _ in range(9):
        counts = sum(np.roll(true, (y, x), (0, 1)) for x in (-1, 0, 1) for y in (-1, 0, 1)) - true
        true = np.where(true, np.isin(counts, survival), np.isin(counts, birth)).astype(np.uint8)
        board.step()
        assert np.array_equal(board.read(view), true ^ true[0, 0])


def test_antilife_is_known_for_life_and_a_flashing_rule_for_nothing():
    assert Rule.parse("AntiLife").uncoloured == LIFE
    assert not any(Rule.parse("B017/S1").suits(feature) for feature in Feature)


def test_a_file_keeps_an_odd_generation_or_is_refused(tmp_path):
    odd = Document(patch(Rect(0, 0, 9, 9), 1, LIFE), World(Rule.parse("B017/S1")), generation=5)
    for suffix in "rle", "cells", "mc":
        save(odd, tmp_path / f"odd.{suffix}")
        assert load(tmp_path / f"odd.{suffix}").generation == 5
    with pytest.raises(GliderError, match="odd"):
        save(odd, tmp_path / "odd.lif")
