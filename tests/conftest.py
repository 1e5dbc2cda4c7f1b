"""What all tests share: no display, no audio, a fresh per-user folder, and repeatable examples."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.update(
    SDL_VIDEODRIVER="dummy",
    SDL_AUDIODRIVER="dummy",
    PYGAME_HIDE_SUPPORT_PROMPT="1",
    SDL_NO_SIGNAL_HANDLERS="1",
)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("GLIDERWORKS_HOME", str(folder))
    monkeypatch.setattr("game.base.store._behind", set())
    monkeypatch.setattr("game.life.tables.finding._given", [])
    return folder


@pytest.fixture
def shared():
    """The acceptance files and the LifeWiki collection, which are kept beside the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "acceptance").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no shared/ folder beside the project")
    return folder


@pytest.fixture
def cli(capsys):
    """Run the command in this process; gives its status, standard output and standard error."""
    from game.cli.main import main

    def run(*args):
        status = main([str(arg) for arg in args])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def game(monkeypatch):
    """The game at its title screen, with camera moves made at once."""
    from game.base.i18n import use_language
    from tests.driver import Driver

    monkeypatch.setattr("pygame.system.get_pref_locales", list)
    driver = Driver(reduced_motion=True)
    yield driver
    driver.app.finish()
    use_language("en")
