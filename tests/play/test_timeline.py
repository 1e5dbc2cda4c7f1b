"""Rewinding gives what running straight through gives."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import GliderError
from game.formats.document import Document
from game.life.engine import new_board
from game.life.hashlife.board import HashBoard
from game.life.numpy_stepper import step_grid
from game.life.pattern import Pattern, Rect
from game.life.rule import LIFE
from game.life.tiles.board import TiledBoard
from game.life.world import Edges, World
from game.play import timeline
from game.play.edits import Draw, Erase, Fill
from game.play.runner import FLAT_OUT, Runner
from game.play.sandbox import Sandbox
from game.play.stamps import builtin_stamps

WORLD = World(LIFE, 20, 13, Edges.KLEIN)
CELLS = st.sets(st.tuples(st.integers(0, 19), st.integers(0, 12)), min_size=20, max_size=90).map(Pattern.of)
MOVES = st.integers(0, 60) | CELLS.map(Draw) | CELLS.map(Erase) | st.sampled_from(["undo", "redo"])


def replayed(edits, generation):
    grid = Pattern().grid(WORLD.rect)
    for now in range(generation + 1):
        grid = step_grid(grid, WORLD)
        for edit in (edit for when, edit in edits if when == now):
            grid[edit.cells.ys, edit.cells.xs] = isinstance(edit, Draw)
    return Pattern.from_grid(grid)


@given(st.lists(MOVES, max_size=14))
def test_any_mix_of_seeks_edits_and_undos_matches_a_plain_replay(moves):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(timeline, "_CHECKPOINT_SECONDS", 0)
        patch.setattr(timeline, "MOST_CHECKPOINTS", 3)
        sandbox, now, versions, at = Sandbox(WORLD, Pattern()), 0, [[]], 0
        for move in moves:
            if isinstance(move, int):
                sandbox.timeline.seek(now := move)
            elif isinstance(move, str):
                getattr(sandbox, move)()
                at = max(0, min(len(versions) - 1, at + (1 if move == "redo" else -1)))
            else:
                sandbox.edit(move)
                versions[at + 1 :] = [[*(entry for entry in versions[at] if entry[0] <= now), (now, move)]]
                at += 1
            status = sandbox.status()
            assert (status.generation, status.snapshot.cells()) == (now, replayed(versions[at], now))


def test_checkpoints_stay_within_their_memory(monkeypatch):
    monkeypatch.setattr(timeline, "_CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(timeline, "CHECKPOINT_BYTES", 100_000)
    sandbox = Sandbox(World(LIFE, 256, 256, Edges.TORUS), Pattern())
    sandbox.edit(Fill(Rect(0, 0, 256, 256), 0.35, 1))
    for generation in range(200):
        sandbox.timeline.seek(generation)
    assert 50_000 < sandbox.timeline.checkpoint_bytes <= 100_000


def test_a_pattern_that_outgrows_the_memory_pauses_with_its_board_intact(monkeypatch):
    gun = builtin_stamps()["gun"].pattern
    with monkeypatch.context() as patch:
        patch.setattr(TiledBoard.__init__, "__defaults__", (300_000,))
        patch.setattr(HashBoard.__init__, "__defaults__", (1 << 13,))
        runner = Runner(Document(gun))
        runner.speed = FLAT_OUT
        runner.run(True)
        while not runner.errors and (runner.status is None or runner.status.generation < 100_000):
            runner.wait()
        runner.close()
    assert isinstance(runner.errors[0], GliderError)
    assert not runner.running
    straight = new_board(World(), gun)
    straight.step(runner.status.generation)
    assert runner.status.snapshot.cells() == straight.cells()
