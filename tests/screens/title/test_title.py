"""The title screen."""

from game.life.numpy_stepper import step_grid
from game.screens.demo.screen import DemoScreen
from game.screens.levels.daily_screen import DailyScreen
from game.screens.levels.screen import LevelsScreen
from game.screens.title import backdrop
from game.screens.title.screen import TitleScreen
from tests.driver import Driver


def test_the_title_scenery_runs_for_ever():
    grid = backdrop._scene()
    populations = []
    for _ in range(1200):
        grid = step_grid(grid, backdrop._WORLD)
        populations.append(int(grid.sum()))
    assert populations[-60:] == populations[240:300]
    assert len(set(populations[-60:])) > 5


def test_the_idle_title_plays_a_demo_until_a_key(game):
    idle = Driver()
    idle.wait(31, frame=1)
    assert isinstance(idle.top, DemoScreen)
    idle.keys("x")
    assert isinstance(idle.top, TitleScreen)


def test_enter_plays_wherever_the_mouse_lay_when_the_window_opened(game):
    game.point("sandbox")
    game.keys("enter")
    assert isinstance(game.top, LevelsScreen)
    game.keys("esc")
    game.point("daily")
    game.keys("enter")
    assert isinstance(game.top, DailyScreen)
