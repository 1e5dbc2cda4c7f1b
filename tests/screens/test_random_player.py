import pytest

from game.base.i18n import use_language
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
