import numpy as np
import pygame
import pytest

from game.life.pattern import Pattern
from game.life.world import World
from game.render.camera import View
from game.render.text import CHAR
from game.render.theme import themes
from game.studio.files.reading import load_demo, parse_demo, shipped_demos
from game.studio.marks.captions import layout
from game.studio.player import Player
from tests import oracle
from tests.studio.decoding import rgb_of

R = Pattern.from_rows(".OO", "OO.", ".O.")
SIZES = [(640, 360), (360, 640), (301, 301)]


def player_of(*cues, start="r-pentomino"):
    tables = "".join(f"[[cue]]\n{cue.replace('; ', chr(10))}\n" for cue in cues)
    return Player(parse_demo(f'format = 1\n[[start]]\nstamp = "{start}"\n{tables}'))


def picture(player, seconds, size=(160, 120), theme=None):
    surface = pygame.Surface(size)
    player.paint(surface, seconds, theme)
    return rgb_of(surface)


def test_running_pausing_stepping_and_rewinding():
    player = player_of(
        "time = 1; speed = 10",
        "time = 3; speed = 0",
        "time = 4; step = 5",
        "time = 5; generation = 5; over = 2",
        "time = 8; speed = -2",
    )
    moments = {0.9: 0, 1.3: 3, 3: 20, 3.9: 20, 4: 25, 6: 15, 7.5: 5, 9: 3, 60: 0, 2: 10}
    for seconds, generation in moments.items():
        assert player.board(seconds).cells() == oracle.run(R, World(), generation)


def test_an_edit_after_a_rewind_drops_the_later_ones():
    player = player_of(
        'generation = 4; place = { stamp = "block", at = [20, 0] }',
        "time = 1; generation = 2",
        "time = 2; generation = 6",
        'time = 3; generation = 2; place = { stamp = "block", at = [30, 0] }',
        "time = 4; generation = 6",
    )
    for seconds, blocks in ((0, [20]), (1, []), (4, [30]), (2, [20]), (3, [30])):
        assert [x for x in (20, 30) if (x, 0) in player.board(seconds).cells()] == blocks


def test_a_moment_looks_the_same_however_it_is_reached():
    played, jumped = (player_of("speed = 10; view = [-15, -15, 30, 30]") for _ in range(2))
    frames = [picture(played, n / 30) for n in range(90)]
    for n in (89, 40, 0, 75, 7):
        assert (picture(jumped, n / 30) == frames[n]).all()
    assert (picture(jumped, 0, theme=themes()["paper"]) != frames[0]).any()


@pytest.mark.parametrize("size", SIZES)
def test_a_view_is_shown_whole_and_large_at_any_size(size):
    player = player_of(
        "view = [0, 0, 8, 8]; caption = 'Words'", "time = 1; view = [100, -50, 40, 20]; over = 2"
    )
    view = View(player.camera(3, size), World().rule.lattice, size)
    (left, top), (right, bottom) = view.pixel((100, -50)), view.pixel((140, -30))
    assert min(left, top) >= 0 and right <= size[0] and bottom <= size[1] - layout("Words", size).height
    assert right - left > 0.7 * size[0]
    assert left % 2 == top % 2 == view.zoom % 2 == 0
    path = [player.camera(1 + n / 10, size).u for n in range(21)]
    assert path == sorted(path) and path[1] - path[0] < path[6] - path[5]


def test_a_followed_ship_stays_in_the_middle():
    player = player_of("speed = 20", "time = 2; follow = true; view = [12, 12]", start="lwss")
    for seconds in (2, 5, 60):
        box, camera = player.board(seconds).bbox, player.camera(seconds, (200, 200))
        assert (camera.u, camera.v) == pytest.approx((box.x + box.w / 2, box.y + box.h / 2), abs=1)


def test_captions_and_highlights_come_and_go():
    player = player_of("time = 1; caption = 'Hi'; highlight = { rect = [0, 0, 3, 3] }; for = 1")
    theme = themes()[player.demo.theme]
    for seconds, shown in ((0.9, False), (1, True), (2, False)):
        frame = picture(player, seconds)
        assert [(frame == colour).all(axis=2).any() for colour in (theme.text, theme.target)] == [shown] * 2


@pytest.mark.parametrize("size", [*SIZES, (16, 16), (64, 48), (3840, 2160), (2000, 60)])
@pytest.mark.parametrize("text", ["Short", "Ж" * 300, "many small words " * 17, "a\nb\nc\nd", " "])
def test_a_caption_always_fits(size, text):
    laid = layout(text, size)
    assert laid.height <= size[1]
    assert all((len(line) * CHAR + 16) * laid.scale <= size[0] for line in laid.lines)
    if min(size) > 300:
        assert "".join(laid.lines).replace(" ", "") == "".join(text.split())


def test_a_held_picture_is_the_one_that_would_be_painted():
    held, painted = (Player(load_demo(shipped_demos()["rules"])) for _ in range(2))
    count = 0
    for n in range(240):
        if held.holds(n / 10, (160, 120)):
            count += 1
        else:
            frame = picture(held, n / 10)
        assert (frame == picture(painted, n / 10)).all()
    assert count > 100


def test_ready_works_in_slices():
    player = player_of("generation = 1103")
    assert not player.ready(0, patience=0)
    assert any(player.ready(0, patience=0) for _ in range(2000))
    assert player.board(0).population == 116


@pytest.mark.parametrize("name", shipped_demos())
def test_every_shipped_demo_keeps_moving(name):
    player = Player(load_demo(shipped_demos()[name]))
    frames = [
        picture(player, seconds, (320, 240)).tobytes() for seconds in np.linspace(0, player.duration, 9)
    ]
    assert len(set(frames)) >= 8


def test_the_shipped_demos_tell_the_truth():
    gun, torus = (Player(load_demo(shipped_demos()[name])) for name in ("gun-and-eater", "torus"))
    cells = gun.board(gun.duration).cells()
    assert oracle.run(cells, World(), 30) == cells
    assert torus.generation(14) == 192 and torus.board(14).cells() == torus.demo.start
