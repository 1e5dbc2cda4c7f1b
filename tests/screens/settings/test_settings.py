"""Keys and language."""

from game.ui.actions import ACTIONS
from tests.driver import Driver


def test_no_two_actions_share_a_default_key():
    keys = [key for action in ACTIONS.values() for key in action.keys.split()]
    assert len(keys) == len(set(keys))


def test_a_rebound_key_works_after_a_restart(game):
    game.click("settings")
    game.keys("shift+tab", "down", "enter", "q")
    assert "taken from" in game.toasts
    again = Driver()
    again.click("sandbox")
    again.keys("q", "space", "q")
    assert again.screen.span.now == 2
    again.app.finish()


def test_the_systems_language_is_the_default(game, monkeypatch):
    monkeypatch.setattr("pygame.system.get_pref_locales", lambda: [{"language": "ru", "country": "RU"}])
    russian = Driver()
    russian.keys("f1")
    assert russian.top.title != "Help"
