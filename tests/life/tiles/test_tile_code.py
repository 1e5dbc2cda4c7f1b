"""The machine code made for each rule."""

import gc
import weakref

import numpy as np
import pytest

from game.life.numpy_stepper import step_grid
from game.life.rule import Rule
from game.life.soup import soup
from game.life.tiles import sweeping, tile_code
from game.life.tiles.board import TiledBoard
from game.life.world import Edges, World
from tests.life.worlds import GLIDER, RULES


@pytest.fixture(params=["this processor", "without AVX-512"])
def processor(request, monkeypatch):
    if request.param != "this processor":
        monkeypatch.setattr(tile_code, "processor_has", lambda feature: False)
    tile_code.code_for.cache_clear()
    yield
    tile_code.code_for.cache_clear()


@pytest.mark.parametrize("rule", [*RULES, Rule.parse("LifeHistory")], ids=str)
def test_both_kinds_of_code_match_the_numpy_stepper(processor, monkeypatch, rule):
    monkeypatch.setattr(sweeping, "_LEAST_WORK", 1)
    world = World(rule, 194, 130, Edges.TORUS)
    grid, board = soup(world.rect, 0.35, 3, rule), TiledBoard(world)
    board.paste(grid, 0, 0)
    board.step(12)
    for _ in range(12):
        grid = step_grid(grid, world)
    assert np.array_equal(board.read(world.rect), grid)


def test_code_lasts_as_long_as_its_board_and_no_longer():
    board = TiledBoard(World())
    board.write(GLIDER)
    board.step(4)
    code = weakref.ref(tile_code.code_for(board.world.rule, False))
    for survivals in range(tile_code.code_for.cache_info().maxsize):
        tile_code.code_for(Rule.parse(f"B4/S{survivals}"), False)
    gc.collect()
    board.step(4)
    assert code() and board.cells() == GLIDER.moved(2, 2)
    del board
    gc.collect()
    assert code() is None
