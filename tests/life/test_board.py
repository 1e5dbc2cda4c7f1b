"""Reading boards, their limits, and the engine's way in."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import game.life
from game.base.jobs import Cancelled
from game.life.board import MEMORY_LIMIT, OutOfRoom
from game.life.engine import advance, new_board
from game.life.pattern import MAX_COORDINATE, Pattern, Rect
from game.life.rule import IMMIGRATION, LIFE, Rule
from game.life.soup import soup
from game.life.tiles.board import TiledBoard
from game.life.tiles.pool import tile_bytes
from game.life.world import MAX_SIDE, Edges, World
from tests.life.worlds import BLOCK, GLIDER, GUN, RULES, patch

places, sides = st.integers(-40, 40), st.integers(0, 70)


@given(st.sampled_from(RULES), st.integers(0, 9), places, places, sides, sides, st.sampled_from([0.002, 0.3]))
def test_reading_at_any_scale(rule, halvings, x, y, w, h, density):
    scale = 1 << halvings
    board = new_board(World(rule), patch(Rect(-150, -90, 300, 200), w, rule, density))
    board.step(density > 0.1)
    pattern, rect = board.cells(), Rect(x * scale, y * scale, w * scale, h * scale)
    shrunk = Pattern(pattern.xs // scale, pattern.ys // scale, pattern.states if scale == 1 else 1)
    for reader in board, board.snapshot():
        assert np.array_equal(reader.read(rect, scale), shrunk.grid(Rect(x, y, w, h)))
        assert reader.cells(rect) == pattern.within(rect)


def test_nothing_is_read_beyond_a_seam():
    world = World(LIFE, 5, 5, Edges.TORUS)
    board = new_board(world, GLIDER)
    board.step(11)
    assert board.read(world.rect.grown(70)).sum() == board.read(world.rect).sum() == 5


def test_digests_tell_places_and_colours_apart():
    patterns = [GLIDER.moved(64 * dx, dy) for dx in range(-3, 3) for dy in range(-70, 70)]
    patterns += [GLIDER.with_state(2), Pattern()]
    assert len({new_board(World(IMMIGRATION), pattern).digest() for pattern in patterns}) == len(patterns)


@pytest.mark.parametrize("rule", [LIFE, IMMIGRATION, Rule.parse("B2/S/C5")], ids=str)
def test_states_that_the_rule_lacks_become_alive(rule):
    board = new_board(World(rule), BLOCK.with_state(rule.states))
    board.paste(np.full((2, 2), 200, np.uint8), 9, 0)
    assert board.cells() == BLOCK | BLOCK.moved(9, 0)


def test_memory_follows_the_cells():
    board = new_board(World(), GLIDER | BLOCK.moved(-900_000_000, 900_000_000))
    board.step(400_000)
    assert board.cells() == GLIDER.moved(100_000, 100_000) | BLOCK.moved(-900_000_000, 900_000_000)
    assert board.nbytes < 500_000
    assert board.snapshot().nbytes < 3000


def test_every_finite_board_fits_the_memory_limit():
    assert tile_bytes(World(Rule.parse("B2/S/C256"))) * (MAX_SIDE // 64) ** 2 < MEMORY_LIMIT


def test_outgrowing_the_limit_leaves_the_board_intact():
    guns = Pattern.united(GUN.moved(300 * i, 0) for i in range(20))
    board, free = TiledBoard(World(), memory_limit=1 << 20), new_board(World(), guns)
    board.write(guns)
    with pytest.raises(OutOfRoom, match="memory limit of 1 MB") as caught:
        advance(board, 10**9)
    free.step(caught.value.done)
    assert caught.value.done > 2000
    assert board.cells() == free.cells()
    with pytest.raises(OutOfRoom) as again:
        board.step()
    assert again.value.done == 0
    board.erase(board.cells())
    board.write(GLIDER)
    board.step(4)
    assert board.cells() == GLIDER.moved(1, 1)


@pytest.mark.parametrize("paste", [False, True])
def test_a_write_that_is_too_large_changes_nothing(paste):
    board, line = TiledBoard(World(), memory_limit=1 << 20), Pattern.filled(Rect(0, 0, 100_000, 1))
    board.write(GLIDER)
    with pytest.raises(OutOfRoom):
        board.paste(line.grid(), 0, 0) if paste else board.write(line)
    board.step(4)
    assert board.cells() == GLIDER.moved(1, 1)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_glider_stops_at_the_end_of_the_coordinates(sign):
    glider = Pattern(GLIDER.xs * sign, GLIDER.ys * sign).moved(sign * (MAX_COORDINATE - 302), 0)
    board = new_board(World(), glider, engine="tiles")
    with pytest.raises(OutOfRoom, match="from the origin") as caught:
        board.step(5000)
    assert 1200 <= caught.value.done < 1204
    assert (board.population, abs(board.cells().xs).max()) == (5, MAX_COORDINATE)


def test_advance_reports_progress_and_can_be_cancelled():
    board, shares = new_board(World(), GLIDER), []
    advance(board, 400, shares.append)
    assert board.cells() == GLIDER.moved(100, 100)
    assert shares == sorted(shares)
    assert shares[-1] == 1

    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        advance(board, 10**12, cancel)


def test_a_soup_is_the_same_in_parts_and_has_its_density():
    rect, part = Rect(-301, -200, 700, 500), Rect(-7, 33, 101, 90)
    whole = soup(rect, 0.35, 5, IMMIGRATION)
    assert np.array_equal(soup(part, 0.35, 5, IMMIGRATION), whole[part.slices((rect.x, rect.y))])
    assert np.bincount(whole.ravel()) / rect.area == pytest.approx([0.65, 0.175, 0.175], abs=0.005)
    assert not np.array_equal(soup(rect, 0.35, 6, IMMIGRATION), whole)
    assert (soup(part, 0, 1, LIFE).sum(), soup(part, 1, 1, LIFE).sum()) == (0, part.area)


def python(code, **environment):
    command = [sys.executable, "-c", code] if isinstance(code, str) else [sys.executable, code]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, check=True
    ).stdout.strip()


def test_numba_loads_only_with_the_first_board():
    code = "import sys, game.life.engine, game.life.analysis.census, game.life.presets.catalogue\n"
    code += "print('numba' in sys.modules)"
    assert python(code) == b"False"


@pytest.mark.parametrize("helper", ["tiles/simd.py", "tables/rows.py"])
def test_a_change_to_another_engines_helper_is_compiled_in(tmp_path, helper):
    life = Path(game.life.__file__).parent
    shutil.copytree(life, copy := tmp_path / "life", ignore=shutil.ignore_patterns("__pycache__"))
    script, cache = copy / "ranges" / "double.py", str(tmp_path / "cache")
    script.write_text(
        f"import runpy\n@runpy.run_path({str(copy / 'jit.py')!r})['kernel']\ndef double(n): return 2 * n\n"
        "print(double(21), len(double.stats.cache_hits))",
        encoding="utf-8",
    )
    assert [python(script, NUMBA_CACHE_DIR=cache) for _run in range(2)] == [b"42 0", b"42 1"]
    (copy / helper).write_text("# Changed.", encoding="utf-8")
    assert python(script, NUMBA_CACHE_DIR=cache) == b"42 0"


def test_a_damaged_cache_is_compiled_again(tmp_path):
    script, cache = tmp_path / "double.py", tmp_path / "cache"
    script.write_text(
        "from game.life.jit import kernel\n@kernel\ndef double(n): return 2 * n\n"
        "print(double(21), len(double.stats.cache_hits))",
        encoding="utf-8",
    )
    assert python(script, NUMBA_CACHE_DIR=str(cache)) == b"42 0"
    for path in cache.rglob("*.nb?"):
        path.write_bytes(path.read_bytes()[:40])
    assert python(script, NUMBA_CACHE_DIR=str(cache)) == b"42 0"
    assert python(script, NUMBA_CACHE_DIR=str(cache)) == b"42 1"
