"""Zoomed-out reads, against counting the cells of each square one by one."""

import math
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.life.density import ListedCells, TiledCells, shares
from game.life.engine import new_board
from game.life.hashlife.quadtree import Quadtree
from game.life.pattern import Pattern, Rect
from game.life.rule import Rule
from game.life.tree_pattern import TreePattern
from game.life.world import World

AREA = Rect(-128, -64, 192, 128)


def tiled(pattern):
    tiles = pattern.grid(AREA).reshape(4, 32, 6, 32).swapaxes(1, 2).reshape(-1, 32, 32)
    return TiledCells(tiles, np.array([(x, y) for y in range(-2, 2) for x in range(-4, 2)], np.int32))


READERS = {
    "list": (ListedCells, 256),
    "tiles": (tiled, 256),
    "tile engine": (lambda pattern: new_board(World(), pattern, engine="tiles").snapshot(), 2),
    "planes": (lambda pattern: new_board(World(Rule.parse("/2/40")), pattern, engine="tiles").snapshot(), 40),
    "table": (lambda pattern: new_board(World(Rule.parse("WireWorld")), pattern).snapshot(), 4),
    "range": (lambda pattern: new_board(World(Rule.parse("R2,C3,M1,S5..9,B6..8,NM")), pattern).snapshot(), 3),
    "marks": (lambda pattern: new_board(World(Rule.parse("LifeHistory")), pattern).snapshot(), 7),
    "tree": (lambda pattern: TreePattern.from_tree(Quadtree.of(pattern)).snapshot, 2),
}


def patches(seed, states):
    """Cells that are thick here and thin there."""
    random = np.random.default_rng(seed)
    chances = random.choice([0, 0.002, 0.05, 0.4, 1], (4, 6)).repeat(32, 0).repeat(32, 1)
    grid = random.integers(1, states, chances.shape) * (random.random(chances.shape) < chances)
    return Pattern.from_grid(grid, *AREA[:2])


@pytest.mark.parametrize("kind", READERS)
@settings(max_examples=40, deadline=None)
@given(st.integers(0, 999), st.sampled_from([*range(10), 40, 70, 600]), st.randoms())
def test_each_square_has_its_density_and_the_state_of_one_of_its_cells(kind, seed, halvings, random):
    reader_of, states = READERS[kind]
    pattern, scale = patches(seed, states), 1 << halvings
    reach = 100 // scale + 2
    x, y = random.randint(-reach, 0), random.randint(-reach, 0)
    w, h = random.randint(1, reach + 2), random.randint(1, reach + 2)
    squares = defaultdict(list)
    for (cell_x, cell_y), state in zip(pattern, pattern.states.tolist(), strict=True):
        squares[cell_y // scale - y, cell_x // scale - x].append(state)
    reader, rect = reader_of(pattern), Rect(x * scale, y * scale, w * scale, h * scale)
    aligned = reader_of(pattern.moved(0, 1)) if kind == "tree" else reader
    shown, full = reader.read(rect, scale), shares(scale)[aligned.density(rect, scale)]
    assert shown.shape == full.shape == (h, w)
    for place in np.ndindex(h, w):
        cells = squares[place]
        assert shown[place] in (cells or [0])
        share = max(len(cells) / scale**2, shares(scale)[1]) if cells else 0
        assert math.isclose(full[place], share, rel_tol=0.08)


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize("scale", [1, 4, 16, 1 << 30])
def test_far_away_there_is_nothing(kind, scale):
    reader_of, states = READERS[kind]
    reader, rect = reader_of(patches(1, states)), Rect(1 << 100, -1 << 100, 3 * scale, 2 * scale)
    assert reader.read(rect, scale).tolist() == reader.density(rect, scale).tolist() == [[0] * 3] * 2
