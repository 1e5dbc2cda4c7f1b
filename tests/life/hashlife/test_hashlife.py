"""HashLife against the oracle, the tiles and known answers."""

import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.errors import GliderError
from game.formats.reading import load
from game.life.board import OutOfRoom
from game.life.engine import ENGINES, advance, new_board
from game.life.hashlife.base_case import code_for
from game.life.hashlife.board import HashBoard
from game.life.hashlife.quadtree import Quadtree
from game.life.numpy_stepper import evolved
from game.life.pattern import MAX_COORDINATE, Pattern, Rect
from game.life.rule import LIFE, Rule
from game.life.snapshot_pattern import SnapshotPattern
from game.life.tree_pattern import TreePattern
from game.life.world import Edges, World
from tests import oracle
from tests.life.families.test_lookup_rules import ANISOTROPIC
from tests.life.test_board import python
from tests.life.worlds import BLOCK, GLIDER, GUN, RULES, patch

TWO_STATES = [rule for rule in RULES if ENGINES["hashlife"].runs(World(rule))]
TWO_STATES += [Rule.parse(spelling) for spelling in ("B1/S", "B/S", "B/S012345678")]
ODD_RULES = [Rule.parse(each) for each in ("B017/S1", "B0123478/S34678", "B01/S2H", "B0/S1V", *ANISOTROPIC)]
BREEDERS = Path("/usr/share/golly/Patterns/Life/Breeders")
rules, places, seeds = st.sampled_from(TWO_STATES), st.integers(-70, 70), st.integers(0, 999)
rects = st.builds(Rect, places, places, st.integers(0, 70), st.integers(0, 70))


def hashed(pattern, rule=LIFE, **limit):
    board = HashBoard(World(rule), **limit)
    board.write(pattern)
    return board


@pytest.fixture(scope="module", autouse=True)
def compiled():
    hashed(GUN, memory_limit=1 << 16).step(2000)


@settings(max_examples=25)
@given(rules, places, places, seeds, st.integers(0, 19))
def test_it_agrees_with_the_oracle(rule, x, y, seed, generations):
    pattern = patch(Rect(x, y, 9, 7), seed, rule)
    board = hashed(pattern, rule)
    board.step(generations)
    assert board.cells() == oracle.run(pattern, World(rule), generations)


@settings(max_examples=40)
@given(rules, st.lists(st.tuples(st.sampled_from(["write", "erase", "paste"]), rects, seeds), max_size=4))
def test_it_agrees_with_the_tiles_through_edits(rule, edits):
    boards = ours, tiles = HashBoard(World(rule)), new_board(World(rule), engine="tiles")
    for edit, rect, seed in edits:
        pattern = patch(rect, seed, rule)
        for board in boards:
            board.paste(pattern.grid(rect), *rect[:2]) if edit == "paste" else getattr(board, edit)(pattern)
            board.step(seed % 150)
        assert (ours.cells(), ours.population, ours.bbox) == (tiles.cells(), tiles.population, tiles.bbox)


@settings(max_examples=30)
@given(st.sampled_from(ODD_RULES), seeds, st.integers(0, 1), st.lists(st.integers(0, 21), max_size=4))
def test_b0_and_map_rules_agree_with_numpy_from_either_stage(rule, seed, generation, lengths):
    cells = patch(Rect(-9, -9, 20, 20), seed, rule)
    board = new_board(World(rule), cells, engine="hashlife", generation=generation)
    for length in lengths:
        board.step(length)
        cells, generation = evolved(cells, rule, length, generation), generation + length
        board = board.thaw()
        assert board.cells() == cells


@pytest.mark.parametrize("rule", [*TWO_STATES[:5], ODD_RULES[0]], ids=str)
def test_collection_changes_nothing(rule):
    pattern = patch(Rect(-50, -50, 100, 100), 3, rule)
    board, tiles = (
        hashed(pattern, rule, memory_limit=1 << 19),
        new_board(World(rule), pattern, engine="tiles"),
    )
    first = board.snapshot()
    for lap in range(12):
        for each in board, tiles:
            each.write(pattern.moved(27 * lap, 0))
            each.step(27)
        assert board.cells() == tiles.cells()
    assert board.store.collections and board.nbytes <= 1 << 19
    assert first.cells() == first.thaw().cells() == pattern


def test_a_long_jump_goes_on_through_collections():
    board = hashed(Pattern.from_rows(".O.....", "...O...", "OO..OOO"), memory_limit=1 << 18)
    board.step(5206)
    assert board.population == 633 and board.store.collections > 5


@given(st.integers(0, 9), rects, st.sampled_from([0.002, 0.3]))
def test_reading_at_any_scale(halvings, window, density):
    scale, pattern = 1 << halvings, patch(Rect(-150, -90, 300, 200), window.w, LIFE, density)
    board, rect = hashed(pattern), Rect(*(number * scale for number in window))
    assert np.array_equal(board.read(rect, scale), pattern.grid(rect, scale))
    assert board.cells(rect) == pattern.within(rect)


def test_cells_at_the_ends_of_the_coordinates():
    pattern = Pattern.of((x * MAX_COORDINATE, y * MAX_COORDINATE) for x in (-1, 1) for y in (-1, 1))
    assert (hashed(pattern).cells(), hashed(pattern).bbox) == (pattern, World().rect)


def test_a_glider_is_read_and_edited_at_any_distance():
    board, far = hashed(GLIDER | BLOCK.moved(-9, 0)), 1 << 98
    board.step(1 << 100)
    assert (board.population, board.bbox) == (9, (-9, 0, far + 12, far + 3))
    assert np.array_equal(board.read(Rect(far, far, 3, 3)), GLIDER.grid())
    assert board.read(Rect(-far, 0, 3 * far, 2 * far), far).tolist() == [[1, 0, 0], [0, 0, 1]]
    assert board.cells(Rect(-20, -20, 40, 40)) == BLOCK.moved(-9, 0)
    with pytest.raises(GliderError, match="from the origin"):
        board.cells()
    board.erase(BLOCK.moved(-9, 0))
    board.paste(BLOCK.grid(Rect(0, 0, 3, 3)), far, far)
    board.step(10**40)
    assert (board.population, board.bbox) == (4, (far, far, 2, 2))


def test_the_gun_and_a_population_past_len():
    board = hashed(GUN)
    board.step(1_000_000)
    assert board.population == 166713
    board.step(30 << 100)
    pattern = SnapshotPattern(board.snapshot())
    assert pattern and pattern.population == 166713 + (5 << 100)
    assert new_board(World(), pattern).digest() == board.digest()
    with pytest.raises(GliderError, match="limit of 30,000,000 cells"):
        new_board(World(), pattern, engine="tiles")


@pytest.mark.parametrize(
    ("name", "power", "population"),
    [
        ("breeder.lif", 40, 1574122161887697318401),
        ("spacefiller.rle", 70, 348449143727040986596530626786228644610248),
    ],
)
def test_known_answers(name, power, population):
    if not BREEDERS.is_dir():
        pytest.skip("Golly's patterns are not installed")
    board = hashed(load(BREEDERS / name).pattern)
    board.step(1 << power)
    assert board.population == population


def test_digests_follow_the_cells_alone():
    patterns = [Pattern(), *(GLIDER.moved(16 * dx, dy) for dx in range(-3, 3) for dy in range(-20, 20))]
    assert len({hashed(pattern).digest() for pattern in patterns}) == len(patterns)
    flown = hashed(GLIDER.moved(-4000, -4000))
    flown.step(16000)
    assert flown.digest() == hashed(GLIDER).digest()


def test_outgrowing_the_limit_leaves_the_board_intact():
    rule = Rule.parse("Seeds")
    pattern = patch(Rect(0, 0, 20, 20), 1, rule)
    board, tiles = (
        hashed(pattern, rule, memory_limit=1 << 20),
        new_board(World(rule), pattern, engine="tiles"),
    )
    with pytest.raises(OutOfRoom, match="memory limit of 1 MB") as caught:
        advance(board, 10**9)
    tiles.step(caught.value.done)
    assert caught.value.done > 0 and board.cells() == tiles.cells()
    with pytest.raises(OutOfRoom):
        board.write(patch(Rect(0, 0, 2500, 2500), 1, rule, 0.02))
    for each in board, tiles:
        each.step()
    assert board.cells() == tiles.cells()


def test_a_jump_reports_progress_and_can_be_cancelled_half_way():
    pattern, shares = patch(Rect(0, 0, 1000, 1000), 1, LIFE), []
    board, tiles = hashed(pattern), new_board(World(), pattern, engine="tiles")

    age = 0
    while age < 2048 and not (age and board.underway):
        age += board.work(2048 - age)
    tiles.step(age)
    assert 0 < age < 2048 and board.cells() == tiles.cells()
    advance(board, 512, shares.append)
    tiles.step(512)
    assert shares == sorted(shares) and shares[-1] == 1 and board.cells() == tiles.cells()


def test_a_snapshot_is_read_while_its_board_runs():
    pattern, rect = patch(Rect(0, 0, 100, 100), 1, LIFE), Rect(0, 0, 128, 128)
    board = hashed(pattern, memory_limit=1 << 19)
    snapshot = board.snapshot()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(board.step, 3000)
        while not running.done():
            assert np.array_equal(snapshot.read(rect, 2), pattern.grid(rect, 2))
        running.result()
    assert board.store.collections and snapshot.cells() == pattern


@pytest.mark.parametrize(
    "world", [World(LIFE, 9, 9, Edges.TORUS), *(World(rule) for rule in RULES if rule not in TWO_STATES)]
)
def test_other_worlds_are_refused(world):
    with pytest.raises(GliderError, match="auto, tiles"):
        new_board(world, engine="hashlife")


def test_it_is_not_loaded_until_it_is_used():
    code = "import sys, game\ngame.new_board(game.World()).step()\n"
    assert python(code + "print('game.life.hashlife.records' in sys.modules)") == b"False"


@settings(max_examples=40)
@given(rules, seeds, st.lists(st.integers(1, 511), min_size=1, max_size=3))
def test_one_jump_may_have_any_length(rule, seed, lengths):
    pattern = patch(Rect(-9, -9, 20, 20), seed, rule)
    board, tiles = hashed(pattern, rule), new_board(World(rule), pattern, engine="tiles")
    for length in lengths:
        while not (done := board.work(length)):
            pass
        tiles.step(length)
        assert done == length and board.cells() == tiles.cells()


@given(rects, rects, places, places, st.sampled_from([0, 1 << 90, -(3**70)]))
def test_trees_are_cut_and_moved_as_patterns_are(area, cut, dx, dy, far):
    pattern = patch(area, 1, LIFE)
    tree = Quadtree.of(pattern).moved(dx + far, dy - far).within(cut.moved(far, -far)).moved(-far, far)
    assert TreePattern.from_tree(tree) == pattern.moved(dx, dy).within(cut)


@settings(max_examples=20)
@given(rects, seeds)
def test_tiles_become_a_tree_without_being_listed(rect, seed):
    pattern = patch(Rect(rect.x, rect.y, 3 * rect.w + 1, 3 * rect.h + 1), seed, LIFE) | BLOCK
    tiles = new_board(World(), pattern, engine="tiles").snapshot()
    assert TreePattern.from_tree(Quadtree.of_tiles(tiles.words, tiles.places)) == pattern


def test_a_rules_code_outlasts_the_jump_that_uses_it_and_is_then_freed(monkeypatch):
    monkeypatch.setattr("game.life.hashlife.board._TURNS", 1000)
    soup = patch(Rect(0, 0, 60, 60), 1, LIFE)
    board, tiles = hashed(soup), new_board(World(), soup, engine="tiles")
    assert board.work(512) == 0
    code = weakref.ref(code_for(LIFE.stages))
    for survivals in range(code_for.cache_info().maxsize):
        code_for((Rule.parse(f"B4/S{survivals}"),))
    assert code()
    for each in board, tiles:
        each.step(512)
    assert board.cells() == tiles.cells() and not code()
