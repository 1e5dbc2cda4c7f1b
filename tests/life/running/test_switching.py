"""The board that changes engines by itself, on a made-up clock so that load cannot matter."""

import random
from itertools import count

import numpy as np
import pytest

from game.formats.grids import parse_world
from game.life.board import OutOfRoom
from game.life.engine import advance, new_board
from game.life.hashlife.board import HashBoard
from game.life.hashlife.quadtree import Quadtree, shared
from game.life.hashlife.snapshot import TreeSnapshot
from game.life.pattern import MAX_CELLS, MAX_COORDINATE, Pattern, Rect
from game.life.rule import LIFE, Rule
from game.life.running import stepper, switching
from game.life.running.switching import EnginePair, SwitchingBoard
from game.life.snapshot_pattern import SnapshotPattern
from game.life.tiles.board import TiledBoard
from game.life.tree_pattern import TreePattern
from game.life.world import World
from game.play.stamps import builtin_stamps
from tests.life.worlds import BLOCK, GLIDER, GUN, patch


class Costs:
    """A clock that only the engines move, by what the test says they cost."""

    def __init__(self, monkeypatch):
        self.now, self.generation, self.moment = 0.0, 1e-4, 1e-2
        step, work = TiledBoard.step, HashBoard.work

        def timed_step(board, generations=1):
            self.now += generations * self.generation
            step(board, generations)

        def timed_work(board, *args):
            self.now += self.moment
            return work(board, *args)

        monkeypatch.setattr(TiledBoard, "step", timed_step)
        monkeypatch.setattr(HashBoard, "work", timed_work)
        for module in stepper, switching:
            monkeypatch.setattr(module, "perf_counter", lambda: self.now)


@pytest.fixture
def costs(monkeypatch):
    return Costs(monkeypatch)


def switcher(pattern, world=None, tiles=1 << 30, tree=1 << 30):
    world = world or World()

    def tiled(cells, phase):
        board = TiledBoard(world, tiles)
        board.phase = phase
        board.write(cells)
        return board

    board = SwitchingBoard(world, EnginePair(tiled, lambda _patience: HashBoard(world, tree)))
    board.restart(pattern)
    return board


def is_tree(board):
    return isinstance(board.snapshot(), TreeSnapshot)


def by_tiles(pattern, generations, world=None):
    board = new_board(world or World(), pattern, engine="tiles")
    board.step(generations)
    return board.cells()


def test_short_work_stays_with_the_tiles_however_much_there_is_of_it(costs):
    board = switcher(GUN)
    for _frame in range(3000):
        board.step(2)
    assert not is_tree(board)


@pytest.mark.parametrize("stalled", range(4))
def test_one_stall_does_not_load_hashlife(costs, stalled):
    pair = EnginePair(
        lambda cells, _phase: new_board(World(), cells, engine="tiles"), lambda _patience: pytest.fail()
    )
    board, done = SwitchingBoard(World(), pair), 0
    board.restart(GLIDER)
    for moment in range(20):
        costs.generation = 0.5 if moment == stalled else 1e-6
        done += board.work(200 - done) if done < 200 else 0
    assert board.cells() == GLIDER.moved(50, 50)


def test_it_goes_to_hashlife_and_back_as_their_costs_change(costs):
    board = switcher(GUN)
    board.step(5000)
    assert is_tree(board)
    costs.moment, costs.generation = 1.0, 1e-5
    board.step(9000)
    assert not is_tree(board) and board.cells() == by_tiles(GUN, 14_000)


def test_a_hopeless_hashlife_costs_a_small_share(costs, monkeypatch):
    def never_arrives(board, most, _smooth):
        costs.now, board.jumping = costs.now + 0.01, 256
        return 0

    monkeypatch.setattr(HashBoard, "work", never_arrives)
    switcher(GLIDER).step(50_000)
    assert 5 < costs.now < 1.4 * 5


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B2/S34H", "B3/S2-i34q", "B017/S1"])
def test_cells_are_right_whenever_it_switches(rule, costs):
    world, dice, kinds = parse_world(rule), random.Random(rule), set()
    board, plain = switcher(Pattern(), world), new_board(world, engine="tiles")
    for lap in range(30):
        costs.generation, costs.moment = dice.choice([(1e-2, 1e-2), (1e-4, 9.0)])
        rect, generations = (
            Rect(dice.randrange(-40, 40), dice.randrange(-40, 40), 20, 20),
            dice.randrange(1200),
        )
        cells = patch(rect, lap, world.rule)
        for each in board, plain:
            each.paste(cells.grid(rect), *rect[:2]) if lap % 2 else each.write(cells)
            each.erase(cells.moved(9, 9))
            each.step(generations)
        kinds.add(is_tree(board))
        assert board.cells() == plain.cells()
    assert kinds == {False, True}


def test_long_regular_work_takes_no_time():
    board, shares = new_board(World(), GLIDER), []
    advance(board, 4 * 10**30, shares.append)
    assert board.bbox == (10**30, 10**30, 3, 3) and shares == sorted(shares) and shares[-1] == 1


def test_a_glider_flies_on_past_the_end_of_the_tiles():
    board = new_board(World(), GLIDER.moved(MAX_COORDINATE - 302, 0))
    board.step(4000)
    assert board.bbox == (MAX_COORDINATE + 698, 1000, 3, 3)


def test_a_tree_that_runs_out_of_room_leaves_it_to_the_tiles(costs):
    soup = patch(Rect(0, 0, 200, 200), 1, LIFE)
    board = switcher(soup, tree=1 << 16)
    board.step(5000)
    assert board.cells() == by_tiles(soup, 5000)


def test_when_both_run_out_the_board_is_intact(costs):
    world, soup = World(Rule.parse("Seeds")), patch(Rect(0, 0, 20, 20), 1, LIFE)
    board = switcher(soup, world, tiles=1 << 20, tree=1 << 16)
    with pytest.raises(OutOfRoom) as caught:
        board.step(10**9)
    assert caught.value.done > 100 and board.cells() == by_tiles(soup, caught.value.done, world)


@pytest.mark.parametrize("cells", [GLIDER, BLOCK, Pattern()])
def test_a_finite_board_skips_its_cycles(cells, monkeypatch):
    ticks = count()
    monkeypatch.setattr(stepper, "perf_counter", lambda: next(ticks) / 200)
    world, far = parse_world("B3/S23:T30,20"), 2**100 + 7
    board = new_board(world, cells)
    advance(board, far)
    assert board.cells() == by_tiles(cells, far % 240, world)


def test_a_pattern_that_fills_space_is_carried_over_in_time(costs):
    world, looks = World(), count()
    pair = EnginePair(
        lambda cells, _phase: new_board(world, cells, engine="tiles"),
        lambda _patience: HashBoard(world) if next(looks) > 50 else None,
    )
    board = SwitchingBoard(world, pair)
    board.restart(builtin_stamps()["spacefiller"].pattern)
    done = 0
    while not is_tree(board):
        done += board.work(1 << 40)
        assert done < 2000


def test_a_tree_that_repeats_itself_is_never_listed(costs):
    blocks = Pattern.from_grid(np.tile(BLOCK.grid(Rect(0, 0, 4, 4)), (256, 256)))
    board = switcher(TreePattern.from_tree(Quadtree(*shared(*Quadtree.of(blocks)))))
    costs.moment, costs.generation = 1.0, 1e-9
    board.step(1 << 20)
    assert is_tree(board) and board.population == len(blocks)


def test_it_is_carried_over_with_more_cells_than_can_be_listed():
    tiles = new_board(World(), builtin_stamps()["spacefiller"].pattern, engine="tiles")
    tiles.step(12_000)
    board = new_board(World(), SnapshotPattern(tiles.snapshot()))
    advance(board, (1 << 40) - 12_000)
    whole = new_board(World(), builtin_stamps()["spacefiller"].pattern, engine="hashlife")
    advance(whole, 1 << 40)
    assert tiles.population > MAX_CELLS and board.digest() == whole.digest()
