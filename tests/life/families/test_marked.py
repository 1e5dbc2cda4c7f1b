"""History and Super rules, against an oracle that goes cell by cell."""

import numpy as np
import pytest

from game.base.errors import GliderError
from game.life.engine import new_board
from game.life.numpy_stepper import step_grid
from game.life.pattern import Pattern
from game.life.rule import Feature, Rule
from game.life.world import Edges, World
from tests import oracle
from tests.life.worlds import GLIDER, SURFACES

TRACELESS = set(range(13, 26, 2))


def newborn(parents):
    colours = parents - {3} if parents & TRACELESS else parents - {7}
    if len(colours) == 1 and min(colours) >= 9:
        return min(colours)
    return 13 if parents <= TRACELESS | {7} else 1


def fate(state, around, base):
    """A cell's next state under Super. History is its first seven states."""
    lives = oracle.fate(state % 2, [other % 2 for other in around], base)
    parents, near = {other for other in around if other % 2}, set(around)
    if 6 in near and (state in (7, 8) or state > 12):
        return 0
    if state % 2:
        return state if lives and 6 not in near else {1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}.get(state, 0)
    if lives:
        return {4: 3, 6: 6, 8: 7}.get(state) or newborn(parents)
    touched = parents or 14 in near
    turns = {14: (True, 0), 16: (touched, 14), 24: (touched or 18 in near, 18)}
    turns |= {label: (other in near, other) for label, other in ((18, 22), (22, 20), (20, 18))}
    happens, later = turns.get(state, (False, state))
    return later if happens else state


def stepped(grid, world):
    later, kind = grid.copy(), world.rule.neighbourhood.value
    for (y, x), state in np.ndenumerate(grid):
        places = [oracle.joined(*place, world) for place in oracle.neighbours(x, y, kind)]
        later[y, x] = fate(int(state), [int(grid[at[::-1]]) if at else 0 for at in places], world.rule.base)
    return later


def patchwork(rule, w, h, seed):
    """Patches that each hold few states, so that parents often agree."""
    chance = np.random.default_rng(seed)
    grid = np.zeros((h, w), np.uint8)
    for x, y in np.ndindex(-(-w // 6), -(-h // 6)):
        patch = grid[6 * y : 6 * y + 6, 6 * x : 6 * x + 6]
        alive, dead = (chance.choice(range(parity, rule.states, 2), 2) for parity in (1, 0))
        patch[:] = chance.choice([*alive, *dead, 0], patch.shape, p=[0.18, 0.12, 0.3, 0.2, 0.2])
    return grid


@pytest.mark.parametrize(
    "spelling",
    [
        "LifeHistory",
        "LifeSuper",
        "B2/S34HSuper",
        "B13/S012VHistory",
        "B2ce3-a/S1c23-q4iSuper",
        "B45/S34LHistory",
    ],
)
@pytest.mark.parametrize("surface", ["torus", "bounded", "cross"])
def test_both_steppers_match_the_oracle(spelling, surface):
    world = SURFACES[surface](Rule.parse(spelling), 70, 66 if spelling == "LifeSuper" else 12)
    grid, board = patchwork(world.rule, world.width, world.height, len(surface)), new_board(world)
    board.paste(grid, 0, 0)
    for _ in range(3):
        expected = stepped(grid, world)
        board.step()
        assert np.array_equal(step_grid(grid, world), expected)
        assert np.array_equal(board.read(world.rect), expected)
        grid = expected


@pytest.mark.parametrize("spelling", ["LifeHistory", "LifeSuper", "B0123478/S01234678Super"])
def test_a_long_run_matches_the_numpy_stepper(spelling):
    world = World(Rule.parse(spelling), 128, 128, Edges.TORUS)
    grid, board = patchwork(world.rule, 128, 128, 1), new_board(world)
    board.paste(grid, 0, 0)
    board.step(60)
    for _ in range(60):
        grid = step_grid(grid, world)
    assert board.snapshot().thaw().cells() == Pattern.from_grid(grid)


@pytest.mark.parametrize(("state", "trail"), [(1, {2}), (9, {10}), (11, {12}), (13, set()), (25, set())])
def test_a_glider_keeps_its_colour_and_leaves_its_trail(state, trail):
    rule = Rule.parse("LifeSuper")
    board = new_board(World(rule), GLIDER.with_state(state))
    board.step(400)
    assert rule.living(board.cells()) == GLIDER.moved(100, 100)
    assert set(board.cells().states.tolist()) == {state, *trail}


@pytest.mark.parametrize(
    ("text", "spelling", "states"),
    [
        ("History", "LifeHistory", 7),
        ("b3s23super", "LifeSuper", 26),
        ("HighLifeHistory", "B36/S23History", 7),
        ("LifeHSuper", "B3/S23HSuper", 26),
        ("23/36 HISTORY", "B36/S23History", 7),
    ],
)
def test_spellings(text, spelling, states):
    rule = Rule.parse(text)
    assert (str(rule), rule.states, Rule.parse(spelling)) == (spelling, states, rule)
    assert rule.suits(Feature.OBJECTS)
    assert not rule.suits(Feature.LEVELS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B2/S/C3History", "two states"),
        ("B03/S23Super", "flash"),
        ("B9/S23History", "at most 8"),
        ("NaturalHistory", "NaturalHistory"),
        ("Life" + "History" * 500, "LifeHistory"),
    ],
)
def test_what_cannot_have_marks_is_refused(text, cause):
    with pytest.raises(GliderError, match=cause):
        Rule.parse(text)
