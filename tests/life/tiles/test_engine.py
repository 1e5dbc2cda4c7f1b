"""The engine against the oracle, on every surface and under every family of rule."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.life.engine import new_board
from game.life.numpy_stepper import evolved, step_grid
from game.life.pattern import Pattern, Rect
from game.life.rule import LIFE, Rule
from game.life.soup import soup
from game.life.world import Edges, World
from tests import oracle
from tests.life.worlds import BLINKER, BLOCK, GLIDER, GUN, RULES, SIZES, SURFACES, patch

sizes = st.sampled_from(SIZES)
seeds = st.integers(0, 999)


def spots(world):
    """Small rectangles on the board's edges and corners, and on those of its tiles."""
    xs, ys = (st.sampled_from([0, side, side // 2, 64]) for side in (world.width, world.height))
    back, side = st.integers(0, 6), st.integers(1, 7)
    return st.builds(lambda x, y, dx, dy, w, h: Rect(x - dx, y - dy, w, h), xs, ys, back, back, side, side)


def placed(pattern, world):
    cells = {oracle.joined(*cell, world): state for cell, state in oracle.cells_of(pattern).items()}
    return {cell: state for cell, state in cells.items() if cell is not None}


@pytest.mark.parametrize("rule", RULES, ids=str)
@pytest.mark.parametrize("surface", SURFACES)
@settings(max_examples=3)
@given(w=sizes, h=sizes, data=st.data())
def test_edits_and_steps_match_the_oracle(surface, rule, w, h, data):
    world = SURFACES[surface](rule, w, h)
    board, cells, kept = new_board(world), {}, []
    actions = st.lists(st.sampled_from(["write", "erase", "paste", "thaw"]), min_size=2, max_size=4)
    for action in ["write", *data.draw(actions)]:
        rect, seed = data.draw(spots(world)), data.draw(seeds)
        pattern = patch(rect, seed, rule, 0.5)
        if action == "write":
            board.write(pattern)
            cells = cells | placed(pattern, world)
        elif action == "erase":
            board.erase(pattern)
            gone = placed(pattern, world)
            cells = {cell: state for cell, state in cells.items() if cell not in gone}
        elif action == "paste":
            board.paste(pattern.grid(rect), rect.x, rect.y)
            cells = {cell: state for cell, state in cells.items() if not rect.holds(cell)}
            cells |= oracle.cells_of(pattern.within(world.rect))
        else:
            board = board.snapshot().thaw()
        generations = seed % 5
        board.step(generations)
        cells = oracle.step(cells, world, generations)
        assert oracle.cells_of(board.cells()) == cells
        kept.append((board.snapshot(), oracle.pattern_of(cells)))
    for snapshot, pattern in kept:
        assert (snapshot.cells(), snapshot.population, snapshot.bbox) == (pattern, len(pattern), pattern.bbox)
        assert snapshot.digest() == new_board(world, pattern).digest()


FINITE = [name for name, make in SURFACES.items() if make(LIFE, 1, 1).finite]


@pytest.mark.parametrize("rule", RULES, ids=str)
@pytest.mark.parametrize("surface", FINITE)
def test_the_numpy_stepper_matches_the_oracle(surface, rule):
    for w, h in (1, 1), (2, 1), (1, 2), (2, 2), (7, 6):
        world = SURFACES[surface](rule, w, h)
        grid = soup(world.rect, 0.5, w + h, rule)
        later = step_grid(step_grid(grid, world), world)
        assert Pattern.from_grid(later) == oracle.run(Pattern.from_grid(grid), world, 2)


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_the_numpy_stepper_matches_the_oracle_on_the_plane(rule):
    pattern = patch(Rect(-3, -4, 8, 8), 1, rule)
    assert evolved(pattern, rule, 5) == oracle.run(pattern, World(rule), 5)


@pytest.mark.parametrize("rule", RULES, ids=str)
@pytest.mark.parametrize("surface", FINITE)
def test_whole_soups_match_the_numpy_stepper(surface, rule):
    for w, h in (1, 65), (2, 64), (63, 2), (64, 63), (65, 129), (128, 1):
        world = SURFACES[surface](rule, w, h)
        grid, board = soup(world.rect, 0.35, 7, rule), new_board(world)
        board.paste(grid, 0, 0)
        board.step(9)
        for _ in range(9):
            grid = step_grid(grid, world)
        assert np.array_equal(board.read(world.rect), grid), world


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "Immigration"])
@pytest.mark.parametrize("surface", ["torus", "klein", "sphere", "torus shifted down", "bounded"])
def test_sleeping_ash_wakes_for_gliders_and_edits(surface, rule):
    world = SURFACES[surface](Rule.parse(rule), 130, 129)
    grid, board = soup(world.rect, 0.07, 3, world.rule), new_board(world)
    board.paste(grid, 0, 0)
    for turn in range(12):
        rect = Rect(turn * 61 % 126, turn * 63 % 126, 3, 3)
        grid[rect.slices()] = (GLIDER if turn % 3 else Pattern()).grid(Rect(0, 0, 3, 3))
        board.paste(grid[rect.slices()], rect.x, rect.y)
        board.step(30 + turn)
        for _ in range(30 + turn):
            grid = step_grid(grid, world)
        assert np.array_equal(board.read(world.rect), grid)


def test_a_lone_cell_written_beside_a_sleeper_stays_dead():
    board = new_board(World(), BLOCK)
    board.step(10)
    board.write(Pattern.of([(9, 9)]))
    for _ in range(4):
        board.step()
        assert board.cells() == BLOCK


def test_a_settled_board_keeps_its_phase_over_any_number_of_generations():
    board = new_board(World(), BLINKER)
    board.step(10**20 + 1)
    assert board.cells() == evolved(BLINKER, LIFE)


@pytest.mark.parametrize("states", [3, 4, 5, 6, 10, 11, 130, 131, 256])
def test_a_cell_ages_through_every_state(states):
    board = new_board(World(Rule.parse(f"B3/S/C{states}")), Pattern.of([(0, 0)]))
    for state in [*range(1, states), 0]:
        assert board.read(Rect(0, 0, 1, 1)).item() == state
        assert board.population == bool(state)
        board.step()


@pytest.mark.parametrize(
    ("pattern", "generation", "population"),
    [
        (Pattern.from_rows(".OO", "OO.", ".O."), 1103, 116),
        (Pattern.from_rows(".O.....", "...O...", "OO..OOO"), 5206, 633),
        (Pattern.from_rows("......O.", "OO......", ".O...OOO"), 129, 2),
        (Pattern.from_rows("......O.", "OO......", ".O...OOO"), 130, 0),
        (GUN, 300, 86),
    ],
)
def test_known_populations(pattern, generation, population):
    board = new_board(World(), pattern)
    board.step(generation)
    assert board.population == population


def test_a_hexagonal_ring_has_period_three():
    rule = Rule.parse("B2/S3H")
    ring = Pattern.of(oracle.neighbours(0, 0, "H"))
    board, populations = new_board(World(rule), ring), []
    for _ in range(3):
        populations.append(board.population)
        board.step()
    assert (sorted(populations), board.cells()) == ([6, 6, 12], ring)


@pytest.mark.parametrize("cells", [[(0, 0), (1, 0)], [(1, 0), (0, 1), (2, 2)], [(0, 0), (0, 1), (1, 1)]])
def test_small_hexagonal_oscillators(cells):
    board = new_board(World(Rule.parse("B2/S3H")), Pattern.of(cells))
    board.step()
    assert board.cells() != Pattern.of(cells)
    board.step()
    assert board.cells() == Pattern.of(cells)


@pytest.mark.parametrize("surface", ["upright tube", "level tube", "level strip"])
def test_a_tube_that_outgrows_its_first_pool_matches_a_long_board(surface):
    rule = Rule.parse("B2/S/C3")
    tube = SURFACES[surface](rule, 70, 70)
    long = World(rule, tube.width or 16384, tube.height or 16384, tube.edges)
    start = patch(Rect(0, 0, 70, 70), 1, rule).moved(0 if tube.width else 8000, 0 if tube.height else 8000)
    boards = new_board(tube, start), new_board(long, start)
    for board in boards:
        board.step(5000)
    assert boards[0].bbox.area > 70 * 5000
    assert boards[0].cells() == boards[1].cells()


def test_a_glider_goes_round_the_largest_torus():
    board = new_board(World(LIFE, 16384, 16384, Edges.TORUS), GLIDER)
    board.step(4 * 16384)
    assert board.cells() == GLIDER
    assert board.nbytes < 1_000_000
