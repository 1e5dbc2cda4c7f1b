import time

import pytest

from game.base.i18n import use_language
from game.play.autosaver import Autosaver
from game.screens.title.screen import TitleScreen
from tests.monkey import Monkey, confine


@pytest.mark.parametrize("seed", [1, 2])
def test_random_play_raises_nothing_and_always_finds_the_way_back(seed, tmp_path, monkeypatch):
    confine(tmp_path.resolve(), monkeypatch.setattr)
    monkey = Monkey(seed, tmp_path.resolve())
    try:
        monkey.play(4000)
        monkey.go_home()
    finally:
        monkey.app.finish()
        use_language("en")
    assert len(monkey.seen) >= 10


def test_the_way_back_waits_for_a_slow_autosave(tmp_path, monkeypatch):
    monkey, write = Monkey(1, tmp_path.resolve()), Autosaver._write
    monkeypatch.setattr(Autosaver, "_write", lambda *args: (time.sleep(0.7), write(*args)))
    monkey.driver.click("sandbox")
    try:
        monkey.go_home()
        assert isinstance(monkey.app.top, TitleScreen)
    finally:
        monkey.app.finish()
