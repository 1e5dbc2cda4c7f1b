"""What a release stored opens whole in every later one. Never edit the files under `released/`."""

import shutil
from pathlib import Path

from game.life.rule import LIFE
from game.play.stamps import stamps_for
from game.studio.files.reading import load_demo
from game.studio.player import Player
from tests.driver import Driver

RELEASED = Path(__file__).parent / "released"
FLOWN = {(12, 11), (13, 12), (11, 13), (12, 13), (13, 13)}


def test_a_folder_of_format_1_opens_whole(home):
    shutil.copytree(RELEASED / "1", home)
    game = Driver()
    assert (game.app.theme.id, game.app.settings.volume, game.app.bindings.shown("step")) == ("amber", 3, "Q")

    game.click("continue")
    assert (game.screen.span.now, game.cells()) == (4, FLOWN)
    assert (stamps_for(LIFE)[-1].name, len(stamps_for(LIFE)[-1].pattern)) == ("Mine", 5)

    game.app.open_file(home / "levels" / "catch.toml")
    session = game.screen.session
    assert (session.record.stars, session.record.cost, session.verdict.won_at) == ((True, True, False), 7, 34)

    player = Player(load_demo(home / "take.toml"))
    assert set(player.board(player.duration).cells()) == FLOWN
    assert not game.toasts
    game.app.finish()


def test_a_cube_of_format_1_opens_whole(home):
    shutil.copytree(RELEASED / "1-life3d", home)
    game = Driver(reduced_motion=True)
    game.click("laboratory")
    game.click("life3d_way1")
    cube = game.screen.session.cube
    assert (cube.nodes(), cube.generation) == ({(3, 4, 5), (4, 4, 5), (3, 4, 6)}, 9)
    assert (str(cube.space.rule), cube.space.side, cube.space.wraps) == ("3D5..7/6", 12, False)
    game.app.finish()
