"""While the engine compiles, numpy stands in for it, and then hands over."""

from threading import Event

import numpy as np
import pytest

from game.base.jobs import Job
from game.formats.grids import parse_world
from game.life.engine import ENGINES, new_board
from game.life.pattern import Pattern, Rect
from game.life.running.stand_in import PlainSnapshot
from game.life.soup import soup


@pytest.fixture
def finish_compiling(monkeypatch):
    gate = Event()
    job = Job(lambda _progress: gate.wait(60))
    monkeypatch.setattr("game.life.engine._compiling", job)
    monkeypatch.setattr("game.life.engine._compiling_others", dict.fromkeys(ENGINES.values(), job))

    def finish():
        gate.set()
        job.wait()

    yield finish
    finish()


@pytest.mark.parametrize(
    "spelling",
    [
        "B3/S23",
        "B36/S23:T30,20",
        "/2/3:K30,20*",
        "B2/S34H:P30,20",
        "Immigration:S24",
        "WireWorld",
        "R2,C3,M1,S5..10,B5..8,NC:T30,20",
    ],
)
def test_it_agrees_with_the_engine_before_and_after_handing_over(spelling, request):
    world, view = parse_world(spelling), Rect(-16, -16, 64, 64)
    real = new_board(world)
    finish = request.getfixturevalue("finish_compiling")
    boards = real, new_board(world)
    for turn in range(4):
        if turn == 2:
            assert isinstance(boards[1].snapshot(), PlainSnapshot)
            earlier = [board.snapshot() for board in boards]
            finish()
        for board in boards:
            board.paste(soup(Rect(0, 0, 16, 12), 0.4, turn, world.rule), 2 * turn, 3)
            board.write(Pattern.filled(Rect(28, 18, 4, 3)))
            board.erase(Pattern.filled(Rect(-1, 4, 6, 2)))
            board.step(5)
        assert len({(board.cells(), board.population, board.bbox) for board in boards}) == 1
        assert np.array_equal(*(board.read(view, 4) > 0 for board in boards))
    assert not isinstance(boards[1].snapshot(), PlainSnapshot)
    assert earlier[0].thaw().cells() == earlier[1].thaw().cells()
