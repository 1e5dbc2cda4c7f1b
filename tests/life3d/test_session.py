"""Moving in time, with edits and undo, against a plain list of generations."""

import random

import pytest

from game.life3d.presets import PRESETS_3D, Soup3D
from game.life3d.rule import Rule3D
from game.life3d.session import CubeSession, CubeSource
from game.life3d.space import Space
from tests.life3d import oracle

SPACE = Space(Rule3D.parse("3D1,2/1,3F"), 5, wraps=False)


@pytest.mark.parametrize("seed", range(4))
def test_any_order_of_moves_edits_and_undos(seed, monkeypatch):
    monkeypatch.setattr("game.life3d.history._MOST_KEPT", 16)  # So that checkpoints are thinned.
    chance, start = random.Random(seed), Soup3D(0.3).poured(SPACE, seed)
    session, past, now, undos = CubeSession(start, CubeSource()), [start.nodes()], 0, []
    for _ in range(60):
        move = chance.choice(["seek", "seek", "seek", "edit", "undo"])
        if move == "seek":
            session.seek(now := chance.randrange(80))
            while len(past) <= now:
                past.append(oracle.run(past[-1], SPACE, 1))
        elif move == "edit":
            node = tuple(chance.randrange(5) for _ in range(3))
            session.edit(session.cube.painted([node]))
            undos.append((past, now))
            past = [*past[:now], past[now] | {node}]
        elif undos:
            session.undo()
            past, now = undos.pop()
        session.wait()
        assert (session.cube.generation, session.cube.nodes()) == (now, past[now])


@pytest.mark.parametrize("speed", [4, float("inf")])
def test_a_crystal_stops_at_its_best_and_can_go_on(speed):
    preset = PRESETS_3D["snowflake"]
    session = CubeSession(preset.start(), preset.source())
    session.speed = speed
    session.run(True)
    for _ in range(preset.best + 5):
        session.update(0.25)
        session.wait()
    assert (session.cube.generation, session.running) == (preset.best, False)
    session.speed = 4
    session.run(True)
    session.wait()
    assert (session.cube.generation, session.running) == (preset.best + 1, True)
