"""Von Neumann's rule and its variants against Golly's own algorithm for them."""

import subprocess

import numpy as np
import pytest

from game.formats.document import Document
from game.formats.reading import load
from game.formats.writing import save
from game.life.engine import new_board
from game.life.pattern import Pattern
from game.life.rule import Rule
from game.life.world import World
from tests.life.test_golly import needs_golly

SIDE = 240


def soup(states):
    """Any states on the left. On the right, arrows and junctions alternate, which is where signals pass."""
    random = np.random.default_rng(states)
    grid = random.integers(0, states, (SIDE, SIDE))
    ys, xs = np.indices(grid.shape)
    wired = np.where(
        (xs + ys) % 2, random.integers(9, 25, grid.shape), random.integers(25, states, grid.shape)
    )
    return Pattern.from_grid(np.where(xs < SIDE // 2, grid, wired).astype(np.uint8))


@needs_golly
@pytest.mark.parametrize("generations", [1, 4])
@pytest.mark.parametrize("name", ["JvN29", "Nobili32", "Hutton32"])
def test_a_soup_runs_as_in_golly(name, generations, tmp_path):
    world = World(Rule.parse(name))
    pattern = soup(world.rule.states)
    source, result = tmp_path / "in.rle", tmp_path / "out.rle"
    save(Document(pattern, world), source)
    command = ["bgolly", "-a", "JvN", "-m", str(generations), "-i", "1", "-o", result, source]
    subprocess.run(command, check=True, capture_output=True)
    board = new_board(world, pattern)
    board.step(generations)
    assert board.cells().cropped() == load(result).pattern.cropped()
