"""Larger than Life."""

import random

import numpy as np
import pytest

from game.base.errors import GliderError
from game.formats.grids import parse_world
from game.life.analysis.census import census
from game.life.engine import new_board
from game.life.numpy_stepper import evolved, step_grid
from game.life.pattern import Pattern, Rect
from game.life.rule import LIFE, Feature, Rule
from game.life.world import Edges, World
from tests import oracle
from tests.life.test_golly import golly, needs_golly
from tests.life.worlds import SURFACES, patch

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"


def around(radius, shape):
    near = {
        "M": lambda x, y: True,
        "N": lambda x, y: abs(x) + abs(y) <= radius,
        "C": lambda x, y: (x * x + y * y) ** 0.5 < radius + 0.5,
    }[shape]
    span = range(-radius, radius + 1)
    return [(x, y) for x in span for y in span if near(x, y)]


def lively(radius, shape, states=0, middle=1):
    """A rule under which a 40% soup neither dies nor fills the board at once."""
    size = len(around(radius, shape))
    s, b = (f"{round(size * low)}..{round(size * high)}" for low, high in ((0.25, 0.42), (0.2, 0.39)))
    return f"R{radius},C{states},M{middle},S{s},B{b},N{shape}"


def stepped(world, pattern, generations):
    board = new_board(world, pattern)
    board.step(generations)
    return board.cells()


@needs_golly
@pytest.mark.parametrize("shape", "MNC")
@pytest.mark.parametrize("radius", [1, 2, 3, 7, 10])
def test_agrees_with_golly(radius, shape, tmp_path):
    for states, middle, grid in (0, 1, ""), (4, 0, ""), (0, 0, ":T300,61"), (3, 1, ":P70,270"):
        world = parse_world(lively(radius, shape, states, middle) + grid)
        start = patch(Rect(0, 0, world.width or 90, world.height or 70), radius, world.rule)
        theirs = golly(start, world, 6, tmp_path, algorithm="Larger than Life")
        assert theirs
        assert stepped(world, start, 6).cropped() == theirs, world


@needs_golly
@pytest.mark.parametrize("grid", [":T300,40", ":P40,300"])
def test_b0_on_a_finite_board_runs_as_it_is_written(grid, tmp_path):
    world = parse_world("R2,C0,M0,S5..12,B0..6,NM" + grid)
    start = patch(Rect(5, 5, 20, 20), 1, world.rule)
    for generations in 1, 2, 9:
        theirs = golly(start, world, generations, tmp_path, algorithm="Larger than Life")
        assert stepped(world, start, generations).cropped() == theirs


@pytest.mark.parametrize("surface", [name for name in SURFACES if "tube" not in name and "strip" not in name])
def test_lists_of_counts_on_every_surface(surface):
    world = SURFACES[surface](Rule.parse("R2,C3,S4-6,9,B5,7-8,NC"), 12, 10)
    start = patch(Rect(0, 0, 12, 10), 3, world.rule)
    cells, steps = oracle.cells_of(start), [step for step in around(2, "C") if any(step)]
    for _ in range(3):
        later = {}
        for x, y in {oracle.joined(x + dx, y + dy, world) for x, y in cells for dx, dy in around(2, "C")} - {
            None
        }:
            count = sum(cells.get(oracle.joined(x + dx, y + dy, world)) == 1 for dx, dy in steps)
            later[x, y] = [count in (5, 7, 8), 1 if count in (4, 5, 6, 9) else 2, 0][cells.get((x, y), 0)]
        cells = {cell: int(state) for cell, state in later.items() if state}
    assert cells
    assert oracle.cells_of(stepped(world, start, 3)) == cells


def test_the_kernel_agrees_with_numpy_at_any_range():
    chance = random.Random(1)
    for radius in [*range(1, 14), 40, 130]:
        rule = Rule.parse(lively(radius, chance.choice("MNC"), chance.choice([0, 3, 256])))
        world = World(rule, 2 * radius + chance.randrange(40), 2 * radius + chance.randrange(40), Edges.TORUS)
        grid = patch(world.rect, radius, rule).grid(world.rect)
        grid[0] = rule.states - 1
        later = stepped(world, Pattern.from_grid(grid), 1).grid(world.rect)
        assert np.array_equal(later, step_grid(grid, world)), rule


def test_a_snapshot_goes_on_as_its_board_does():
    start = patch(Rect(-40, -40, 80, 80), 2, LIFE, 0.5)
    board = new_board(World(Rule.parse(BOSCO)), start)
    board.step(10)
    twin = board.snapshot().thaw()
    twin.step(15)
    assert twin.cells() == evolved(start, board.world.rule, 25) != Pattern()


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("r5, c2, m1, s34..58, b34..45, nm", BOSCO),
        ("5,34,45,34,58", BOSCO),
        ("Bosco's Rule", BOSCO),
        ("R5,C2,S33-57,B34-45", "R5,C0,M0,S33..57,B34..45,NM"),
        ("R500,C256,M0,S1..2,B3..4,NC", "R500,C256,M0,S1..2,B3..4,NC"),
        ("R2,C0,S9,6-7,8,B7,5,NN", "R2,C2,S6-9,B5,7,NN"),
        ("R2,C3,S,B7,NM", "R2,C3,S,B7"),
    ],
)
def test_spellings(text, canonical):
    assert str(Rule.parse(text)) == canonical
    assert Rule.parse(text) == Rule.parse(canonical)


def test_a_rule_is_the_same_whether_or_not_it_counts_the_middle():
    assert Rule.parse("R5,C2,S33-57,B34-45") == Rule.parse(BOSCO) != Rule.parse(BOSCO.replace("M1", "M0"))
    assert Rule.parse("1,3,3,3,4").uncoloured == LIFE
    assert not any(Rule.parse(BOSCO).suits(feature) for feature in Feature)


def test_a_narrow_grid_is_widened_as_in_golly():
    assert parse_world(BOSCO + ":T3,0") == World(Rule.parse(BOSCO), 10, 10, Edges.TORUS)
    assert parse_world(BOSCO + ":T0,0") == parse_world(BOSCO + ":T10,10")
    with pytest.raises(GliderError, match="at least 10x10"):
        World(Rule.parse(BOSCO), 9, 50, Edges.TORUS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("R501,C0,M0,S1..2,B3..4,NM", "1 to 500"),
        ("R0,C0,M0,S0..0,B0..0,NM", "1 to 500"),
        ("R1,C257,M0,S2..3,B3..3,NM", "2 to 256"),
        ("R1,C0,M0,S2..9,B3..3,NM", "at most 8"),
        ("R1,C0,M0,S3..2,B3..3,NM", "lower end"),
        ("R2,C2,S2,B3,N+", "N\\+"),
        ("R2,C0,M0,S2..3,B0..3,NM", "finite board"),
        ("R2,C2,S2,B0-3:T50,50", "B0"),
        ("R5,C0,M1,S34..58", "write it like"),
    ],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(GliderError, match=cause):
        parse_world(text)


def test_the_census_refuses_by_name_a_rule_that_fills_empty_space():
    board = new_board(parse_world("R2,C0,M0,S5..12,B0..6,NM:T20,20"), Pattern.of([(1, 1)]))
    with pytest.raises(GliderError, match=r"objects are not recognised under the rule .R2"):
        census(board.snapshot())
