"""Sweeps, blind and watchful, on one thread and on several, against a generation at a time."""

import multiprocessing
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from game.base.jobs import Job
from game.life.numpy_stepper import step_grid
from game.life.pattern import Rect
from game.life.rule import LIFE, Rule
from game.life.soup import soup
from game.life.tiles import bands, stepping, sweeping
from game.life.tiles.board import TiledBoard
from game.life.world import Edges, World
from tests.life.worlds import GLIDER, SURFACES


@pytest.fixture
def seen(monkeypatch):
    """Makes small boards worth sweeping. Gives the threads that swept, and how many generations blindly."""
    seen, run_tasks = SimpleNamespace(threads=set(), blind=0), stepping.run_tasks

    def watched(*arguments):
        seen.threads.add(threading.current_thread())
        seen.blind += arguments[-1]
        return run_tasks(*arguments)

    monkeypatch.setattr(stepping, "run_tasks", watched)
    for name in "_FEWEST_BUSY", "_LEAST_WORK", "_WORK_A_THREAD":
        monkeypatch.setattr(sweeping, name, 1)
    monkeypatch.setattr(bands, "_CACHE_BYTES", 1 << 14)
    monkeypatch.setattr("game.life.tiles.board._FEWEST_TILES", 1024)
    return seen


def run_both_ways(world, rect, strides):
    swept, plain = TiledBoard(world), TiledBoard(world)
    grid = soup(rect, 0.35, 5, world.rule)
    for board in swept, plain:
        board.paste(grid, rect.x, rect.y)
    for stride in strides:
        swept.step(stride)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sweeping, "_LEAST_WORK", 1 << 40)
            plain.step(stride)
        assert np.array_equal(swept.read(rect), plain.read(rect))
        assert swept.digest() == plain.digest()
        for board in swept, plain:
            board.write(GLIDER.moved(stride, 62))


@pytest.mark.parametrize("is_blind", [False, True])
@pytest.mark.parametrize("cores", [1, 3])
@pytest.mark.parametrize(("w", "h"), [(128, 3200), (129, 3137)])
@pytest.mark.parametrize("surface", [name for name in SURFACES if "level" not in name and "tube" not in name])
def test_sweeps_change_nothing_on_any_surface(seen, monkeypatch, surface, w, h, cores, is_blind):
    monkeypatch.setattr(sweeping, "usable_cores", lambda: cores)
    monkeypatch.setattr(sweeping, "_DENSE", 0 if is_blind else 2)
    world = SURFACES[surface](Rule(), w, h)
    run_both_ways(world, Rect(0, 0, w, world.height or h), [3, 2, 61, 7, 100])
    assert seen.threads and bool(seen.blind) == is_blind


@pytest.mark.parametrize("dense", [0, 2])
@pytest.mark.parametrize("rule", ["B2/S", "B2/S/C3", "B14/S34L", "Immigration", "B017/S01", "LifeHistory"])
@pytest.mark.parametrize("surface", ["plane", "torus", "upright strip"])
def test_sweeps_keep_up_with_growth_at_the_speed_of_light(seen, monkeypatch, surface, rule, dense):
    monkeypatch.setattr(sweeping, "usable_cores", lambda: 2)
    monkeypatch.setattr(sweeping, "_DENSE", dense)
    run_both_ways(SURFACES[surface](Rule.parse(rule), 640, 2560), Rect(0, 0, 64, 1280), [301, 51])
    assert seen.threads


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("generations", [1, 4, 60])
def test_a_plan_steps_every_tile_in_turn_and_keeps_its_threads_apart(monkeypatch, generations, threads):
    monkeypatch.setattr(bands, "_CACHE_BYTES", 1 << 14)
    rows = np.repeat(np.arange(50), np.random.default_rng(threads).integers(1, 9, 50))
    planner = bands.Bands(World(), np.stack([rows, rows], 1))
    plan, reached = planner.plan(generations, threads), np.zeros(50, int)
    for shares in plan.stages:
        touched = []
        for tasks in shares:
            touched.append(set())
            for generation, first, last in tasks:
                (band,) = set(rows[first:last])
                three = np.arange(band - 1, band + 2) % 50
                assert reached[band] == generation and set(reached[three]) <= {generation, generation + 1}
                reached[band] += 1
                touched[-1].update(three)
        assert len(shares) == threads and len(set.union(*touched)) == sum(map(len, touched))
    assert set(reached) == {plan.generations}


def test_a_board_sleeps_again_after_blind_sweeps(seen):
    world = World(Rule.parse("B3/S012345678"), 256, 256, Edges.TORUS)
    grid, board = soup(world.rect, 0.1, 1, world.rule), TiledBoard(world)
    board.paste(grid, 0, 0)
    board.step(10**18)
    for _ in range(200):
        grid = step_grid(grid, world)
    assert seen.blind and np.array_equal(board.read(world.rect), grid)


def tall_soup_population():
    board = TiledBoard(World(LIFE, 1024, 3200, Edges.TORUS))
    board.paste(soup(board.world.rect, 0.35, 1, LIFE), 0, 0)
    board.step(300)
    return board.population


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="processes do not fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_does_not_wait_for_its_parents_threads(seen, monkeypatch):
    monkeypatch.setattr(sweeping, "usable_cores", lambda: 2)
    population = tall_soup_population()
    with multiprocessing.get_context("fork").Pool(1) as children:
        assert children.apply_async(tall_soup_population).get(60) == population


def test_a_worker_leaves_a_core_to_the_window():
    assert Job(lambda _progress: sweeping.usable_cores()).result() in (max(1, sweeping.usable_cores() - 1), 8)
