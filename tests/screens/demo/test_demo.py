"""The demo screen, and takes played back in it."""

import tomllib

import pygame
import pytest

from game.render.theme import DEFAULT_THEME, themes
from game.studio.files.reading import load_demo
from game.studio.player import Player

DEMO = """format = 2
seconds = 10
[[cue]]
time = 6
caption = "Later"
[[cue]]
time = 0
view = [100, 50, 20, 10]
place = { cells = "O", at = [107, 53] }
[[cue]]
time = 2.51
ring = { at = [107, 53] }
"""


@pytest.fixture
def playing(game, tmp_path):
    (tmp_path / "demo.toml").write_text(DEMO, encoding="utf-8")
    game.drop(tmp_path / "demo.toml")
    game.keys("enter", "ctrl+r")
    return game


def live_box(game):
    """The pixels of the one live cell."""
    theme = themes()[DEFAULT_THEME]
    picture = game.app.surface.subsurface(game.spot("picture").rect)
    (box,) = pygame.mask.from_threshold(picture, theme.survivor, (1, 1, 1)).get_bounding_rects()
    return box


def test_stepping_by_frames_and_by_cues(playing):
    seen = []
    for key in (
        "space",
        "space",
        "backspace",
        "right",
        "space",
        "left",
        "backspace",
        "right",
        "right",
        "right",
    ):
        playing.keys(key)
        seen.append(playing.screen.seconds)
    assert seen == pytest.approx([1 / 30, 2 / 30, 1 / 30, 2.51, 76 / 30, 2.51, 2.5, 2.51, 6, 10])


def test_a_mark_on_the_timeline_tells_of_its_cue_and_goes_to_it(playing):
    track = playing.spot("time").rect
    mark = track.x + round(track.w * 0.6) + 1, track.centery
    playing.drag_pixels(mark, mark, 2)
    assert playing.spot("time").tip == "time = 6\nLine 3: caption\nLater"
    assert playing.screen.seconds == 6


def test_the_cell_and_a_dragged_box_are_copied_as_a_cue_has_them(playing):
    cell = live_box(playing)
    playing.drag_pixels(cell.center, cell.center)
    assert pygame.scrap.get_text() == "at = [107, 53]"
    playing.drag_pixels(cell.center, (cell.centerx + 3 * cell.w, cell.centery + cell.h))
    assert pygame.scrap.get_text() == "view = [107, 53, 4, 2]"
    playing.keys("ctrl+c")
    assert pygame.scrap.get_text() == "at = [110, 54]"


def test_a_copied_view_gives_the_picture_that_was_found(playing, tmp_path):
    before = live_box(playing)
    playing.keys("[", "[")
    playing.drag_pixels((300, 300), (420, 260), 3)
    found = live_box(playing)
    assert found.w < before.w
    playing.keys("ctrl+shift+c", "f")
    assert live_box(playing) == before
    view = tomllib.loads(pygame.scrap.get_text())["view"]
    (tmp_path / "demo.toml").write_text(DEMO.replace("[100, 50, 20, 10]", str(view)), encoding="utf-8")
    playing.wait(1)
    assert tuple(live_box(playing)) == pytest.approx(tuple(found), abs=2)


def test_a_take_has_the_speed_that_was_set_and_the_counts(game, home):
    game.click("sandbox")
    game.keys("1")
    game.click((11, 11))
    game.keys("ctrl+f9", "c", "enter")
    game.until(lambda: game.screen.span.now >= 5)
    game.wait(game.screen.span.now / 15)
    game.keys("enter", "ctrl+f9")
    demo = load_demo(*(home / "clips").iterdir())
    assert [cue.speed for cue in demo.cues if cue.speed is not None][1:] == [0]
    assert [cue.fates for cue in demo.cues if cue.fates is not None] == [True]
    assert set(Player(demo).board(demo.seconds).cells()) == game.cells()


def test_a_take_replays_to_the_same_cells_and_its_file_reloads(game, home):
    game.click("sandbox")
    game.keys("ctrl+f9", "1")
    game.click((11, 11))
    for _ in range(9):
        game.wait(0.2)
        game.keys("space")
    game.wait(1)
    game.keys("ctrl+f9")
    (path,) = (home / "clips").iterdir()
    player = Player(load_demo(path))
    assert set(player.board(player.duration).cells()) == game.cells()
    game.drop(path)
    path.write_text("format = 1\n[[cue]]\ntiem = 1", encoding="utf-8")
    game.wait(1)
    assert game.screen.error.startswith(path.name)
    assert game.screen.player.duration == player.duration


def test_a_take_is_on_disk_before_it_ends(game, home):
    game.click("sandbox")
    game.keys("ctrl+j", "1")
    game.click((11, 11))
    game.wait(5, frame=0.5)
    game.until(lambda: list((home / "clips").glob("*.toml")))
    (path,) = (home / "clips").glob("*.toml")
    demo = load_demo(path)
    assert set(Player(demo).board(demo.seconds).cells()) == game.cells() != set()
    game.keys("ctrl+j")
    assert list((home / "clips").iterdir()) == [path]
    assert load_demo(path).seconds > demo.seconds
