"""Commands to the board's thread, and their futures."""

from threading import Event

import pytest

from game.base.errors import GliderError
from game.base.jobs import Cancelled
from game.formats.document import Document
from game.life.pattern import Pattern
from game.play.edits import Draw
from game.play.runner import Runner
from game.play.sandbox import Sandbox

PATIENCE = 60


@pytest.fixture
def runner():
    runner = Runner(Document())
    yield runner
    runner.close()


def draw(sandbox, _progress):
    sandbox.edit(Draw(Pattern.of([(0, 0), (1, 0)])))
    return "drawn"


def test_a_result_arrives_with_its_effect_published(runner):
    assert runner.send(draw).result(PATIENCE) == "drawn"
    assert runner.status.snapshot.population == 2


@pytest.mark.parametrize("error", [GliderError("no"), ZeroDivisionError(), Cancelled()])
def test_a_failed_command_releases_its_own_waiter_and_the_next(runner, error):
    gate = Event()

    def fail(_sandbox, _progress):
        raise error

    runner.send(lambda _sandbox, _progress: gate.wait())
    failed, later = runner.send(fail), runner.send(draw)
    gate.set()
    assert failed.exception(PATIENCE) is error
    assert later.result(PATIENCE) == "drawn"


def test_waiters_are_released_when_the_engine_fails_to_load(monkeypatch):
    gate = Event()
    monkeypatch.setattr("game.play.runner.warm_up", lambda _world: gate.wait() / 0)
    runner = Runner(Document())
    early = runner.send(draw)
    gate.set()
    assert isinstance(early.exception(PATIENCE), Cancelled)
    assert isinstance(runner.send(draw).exception(PATIENCE), Cancelled)
    assert isinstance(runner.errors[0], ZeroDivisionError)


def test_waiters_are_released_when_publishing_ends_the_thread(runner, monkeypatch):
    runner.wait()
    monkeypatch.setattr(Sandbox, "status", lambda _sandbox: 1 / 0)
    assert runner.send(draw).result(PATIENCE) == "drawn"
    assert isinstance(runner.errors[0], ZeroDivisionError)
    assert isinstance(runner.send(draw).exception(PATIENCE), Cancelled)


def test_closing_finishes_the_edits_and_refuses_more(runner):
    runner.send(draw)
    runner.close()
    assert runner.status.snapshot.population == 2
    assert isinstance(runner.send(draw).exception(PATIENCE), Cancelled)
