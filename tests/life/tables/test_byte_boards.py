"""The boards that keep a byte a cell, against a stepper that knows nothing of tiles."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.life.board import OutOfRoom
from game.life.neighbourhood import Neighbourhood
from game.life.pattern import MAX_COORDINATE, Pattern, Rect
from game.life.ranges.board import RangeBoard
from game.life.rule import Rule
from game.life.tables.board import TableBoard
from game.life.tables.pool import TILE_BYTES
from game.life.tables.rule import TableRule
from game.life.tables.table import TransitionTable
from game.life.tables.tree import tree_of_fold, tree_of_function
from game.life.world import Edges, World
from tests.life.worlds import BLOCK, GLIDER, SURFACES

MOORE = Neighbourhood.MOORE.offsets


@cache
def life():
    tree = tree_of_fold(
        2,
        MOORE,
        lambda centre: (centre, 0),
        lambda seen, _i, state: (seen[0], seen[1] + state),
        lambda seen: seen[1] == 3 or seen == (1, 2),
    )
    return TableRule(spelling="LifeTree", transitions=tree)


@cache
def random_tree():
    answers = np.random.default_rng(1).choice(3, (3,) * 9, p=[0.7, 0.2, 0.1])
    answers.flat[0] = 0
    return TableRule(spelling="Tree", transitions=tree_of_function(3, MOORE, lambda *seen: answers[seen]))


@cache
def random_table():
    random = np.random.default_rng(2)
    sets = random.random((20, 5)) < 0.6
    sets[0, 0] = False
    rows = random.integers(20, size=(150, 9), dtype=np.int32)
    rows[np.arange(150), random.integers(9, size=150)] = 0
    table = TransitionTable.of([(0, 0), *MOORE], sets, rows, random.integers(5, size=150, dtype=np.uint8))
    return TableRule(spelling="Table", transitions=table)


KINDS = {
    "tree": (TableBoard, random_tree),
    "table": (TableBoard, random_table),
    "near": (RangeBoard, lambda: Rule.parse("R2,C3,S2-3,6,B1,3-4,NN")),
    "far": (RangeBoard, lambda: Rule.parse("R37,C3,S9-900,B9-12,300-700,NC")),
}


def stepped(pattern, world):
    reach = world.rule.reach
    rect = world.rect if world.finite else pattern.box.grown(reach).overlap(world.rect)
    if not world.finite and world.edges is not Edges.INFINITE:
        rect = rect._replace(x=0, w=world.width) if world.width else rect._replace(y=0, h=world.height)
    ys, xs = np.mgrid[rect.grown(reach).slices()]
    xs, ys, inside = world.wrap(xs, ys)
    held = rect.grown(reach)
    padded = pattern.grid(held)[ys - held.y, xs - held.x] * inside
    return Pattern.from_grid(world.rule.step_inside(padded), rect.x, rect.y)


def scattered(rect, states, seed, density=0.3):
    random = np.random.default_rng(seed)
    grid = random.integers(1, states, (rect.h, rect.w)) * (random.random((rect.h, rect.w)) < density)
    return Pattern.from_grid(grid, rect.x, rect.y)


@pytest.mark.parametrize(
    ("kind", "surface"),
    [
        (kind, surface)
        for kind, surface in product(KINDS, SURFACES)
        if KINDS[kind][0] is TableBoard or not surface.endswith(("tube", "strip"))
    ],
)
def test_every_surface(kind, surface):
    board_class, rule = KINDS[kind]
    sizes = [(75, 290)] if kind == "far" else [(1, 1), (2, 3), (4, 5), (32, 64), (33, 31), (70, 100)]
    for w, h in (size for size in sizes if min(size) >= rule().least_side):
        world = SURFACES[surface](rule(), w, h)
        board, expected = board_class(world), world.wrapped(scattered(Rect(-3, -2, 7, 8), 3, w, 0.6))
        board.write(expected)
        for generations in (1, 1, 4):
            board.step(generations)
            for _generation in range(generations):
                expected = stepped(expected, world)
            assert board.cells() == expected
            assert (board.population, board.bbox) == (len(expected), expected.bbox)


edits = st.tuples(
    st.sampled_from(["write", "erase", "paste", "step", "step", "thaw"]),
    st.builds(Rect, *[st.integers(-70, 70)] * 2, *[st.integers(1, 40)] * 2),
)


@settings(max_examples=40)
@given(st.sampled_from(["tree", "table", "near"]), st.lists(edits, max_size=12))
def test_edits_wake_their_neighbours_and_snapshots_never_change(kind, edits):
    board_class, rule = KINDS[kind]
    world = World(rule())
    board, expected, kept = board_class(world), Pattern(), []
    for seed, (edit, rect) in enumerate(edits):
        cells = scattered(rect, 3, seed)
        if edit == "write":
            board.write(cells)
            expected |= cells
        elif edit == "erase":
            board.erase(cells)
            expected -= cells
        elif edit == "paste":
            board.paste(cells.grid(rect), rect.x, rect.y)
            expected = (expected - Pattern.filled(rect)) | cells
        elif edit == "step":
            board.step()
            expected = stepped(expected, world)
        else:
            board = board.thaw()
        kept.append((board.snapshot(), expected, rect))
    for snapshot, cells, rect in kept:
        fresh = board_class(world)
        fresh.write(cells)
        assert snapshot.cells() == cells
        assert snapshot.digest() == fresh.digest()
        assert snapshot.cells(rect) == cells.within(rect)
        assert np.array_equal(snapshot.read(rect), cells.grid(rect))


def test_digests_tell_places_and_states_apart():
    patterns = [GLIDER.moved(32 * dx, dy) for dx in range(-2, 2) for dy in range(-40, 40)]
    patterns += [GLIDER.with_state(2), Pattern()]
    digests = set()
    for pattern in patterns:
        board = TableBoard(World(random_tree()))
        board.write(pattern)
        digests.add(board.digest())
    assert len(digests) == len(patterns)


def test_memory_follows_the_cells():
    board, far = TableBoard(World(life())), BLOCK.moved(-900_000_000, 900_000_000)
    board.write(GLIDER | far)
    board.step(40_000)
    assert board.cells() == GLIDER.moved(10_000, 10_000) | far
    assert board.nbytes < 100_000


def test_a_board_at_rest_takes_no_time():
    board = TableBoard(World(life()))
    board.write(BLOCK)
    board.step(10**30)
    assert board.cells() == BLOCK


def test_snapshots_share_the_tiles_that_have_not_changed():
    board = TableBoard(World(life()))
    board.write(Pattern.united([GLIDER, *(BLOCK.moved(40 * i, -50) for i in range(100))]))
    before = board.snapshot()
    board.step()
    assert len(set(board.snapshot().slots) & set(before.slots)) == 100


@pytest.mark.parametrize("kind", ["table", "near"])
def test_outgrowing_the_limit_leaves_the_board_intact(kind):
    board_class, rule = KINDS[kind]
    start = scattered(Rect(0, 0, 30, 30), 3, 0)
    board, roomy = board_class(World(rule()), 40 * TILE_BYTES), board_class(World(rule()))
    board.write(start)
    roomy.write(start)
    with pytest.raises(OutOfRoom) as raised:
        board.step(5000)
    roomy.step(raised.value.done)
    assert board.cells() == roomy.cells()
    with pytest.raises(OutOfRoom):
        board.write(Pattern.filled(Rect(1000, 0, 2000, 1)))
    assert board.cells() == roomy.cells()


def test_a_glider_stops_at_the_last_coordinate():
    board = TableBoard(World(life()))
    board.write(GLIDER.moved(MAX_COORDINATE - 20, 0))
    with pytest.raises(OutOfRoom, match="flown"):
        board.step(200)
    assert board.population == 5


def test_states_that_the_rule_lacks_become_1():
    board = TableBoard(World(life()))
    board.write(BLOCK.with_state(7))
    board.paste(np.full((2, 2), 200, np.uint8), 9, 0)
    assert board.cells() == BLOCK | BLOCK.moved(9, 0)
