"""Demos at huge generations and views, and of trees and rule files."""

import gzip
from itertools import pairwise

import pygame
import pytest

from game.formats.document import Document
from game.formats.toml.tables import TomlError
from game.formats.writing import save
from game.life.engine import new_board
from game.life.pattern import Pattern, Rect
from game.life.snapshot_pattern import SnapshotPattern
from game.life.world import World
from game.play.stamps import builtin_stamps
from game.render.theme import themes
from game.studio.files.reading import load_demo, parse_demo, shipped_demos
from game.studio.player import Player
from tests.studio.decoding import frames_of, lit, rgb_of

GLIDER = builtin_stamps()["glider"].pattern
THEME = themes()["phosphor"]
SPREAD = """@RULE Spread
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
0,0,0,0,2,2
@COLORS
2 250 10 200
"""


def player_of(*cues):
    tables = "".join(f"[[cue]]\n{cue.replace('; ', chr(10))}\n" for cue in cues)
    return Player(parse_demo(f'format = 2\n[[start]]\nstamp = "glider"\n{tables}'))


def picture(player, seconds):
    surface = pygame.Surface((160, 120))
    player.paint(surface, seconds)
    return rgb_of(surface)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def far_gun():
    board = new_board(World(), builtin_stamps()["gun"].pattern)
    board.step(2**70)
    return board.snapshot()


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("1e9", 10**9),
        ("1e30", 10**30),
        ('"2^80-4"', 2**80 - 4),
        ('"2^100"', 2**100),
        ('"2.5e6"', 2_500_000),
        (str(6**70), 6**70),
    ],
)
def test_a_generation_is_exact_however_it_is_written(written, meant):
    player = player_of(f"generation = {written}", "time = 1; step = 1", "time = 2; speed = 10")
    assert [player.generation(time) - meant for time in (0, 1, 2.3)] == [0, 1, 4]
    assert player.board(0).bbox == GLIDER.box.moved(meant // 4, meant // 4)


def test_a_great_speed_is_exact_and_rewinds():
    player = player_of('time = 0.1; speed = "2^80"', 'time = 3.1; speed = "-2^81"')
    assert [player.generation(time) for time in (3.1, 3.6, 9)] == [3 * 2**80, 2**81, 0]


def test_doubling_multiplies_the_generation_evenly_and_ends_on_its_goal():
    player = player_of("generation = 1023", 'generation = "2^50"; over = 4; doubling = true; ease = "linear"')
    assert [player.generation(n) for n in range(4)] == pytest.approx([2**10, 2**20, 2**30, 2**40], rel=1e-3)
    assert player.generation(4) == player.generation(9) == 2**50
    assert all(a <= b for a, b in pairwise(player.generation(n / 30) for n in range(130)))


def test_a_followed_glider_and_its_ring_stand_as_still_at_any_generation():
    cue = "follow = true; view = [12, 9]; ring = { follow = true }; afterglow = false; ages = false"
    player = player_of(cue, 'time = 1; generation = "2^100"')
    assert (picture(player, 0) == picture(player, 1)).all()


def test_a_ship_placed_far_out_is_followed_and_cleared():
    place = 'place = { rle = "bo$2bo$3o!", at = ["2^100", "-2^100"] }'
    cue = "follow = true; view = [12, 9]; afterglow = false; ages = false"
    near, far = player_of(cue), player_of(f"{place}; {cue}; speed = 4", "time = 2; clear = true")
    assert (picture(near, 0) == picture(far, 1)).all()
    assert (far.board(1).population, far.board(2).population) == (10, 0)


def test_the_breeder_demo_tells_the_truth():
    player = Player(load_demo(shipped_demos()["breeder"]))
    assert player.camera(0, (1280, 720)).zoom > 200 and player.generation(player.duration) == 2**40
    assert player.board(player.duration).population == 1574122161887697318401
    assert "1,574,122,161,887,697,318,401" in player.on_show(player.duration).caption


def test_a_tree_comes_from_a_file_beside_the_demo_and_is_never_listed(tmp_path, far_gun):
    save(Document(SnapshotPattern(far_gun)), tmp_path / "far.mc.gz")
    inline = gzip.decompress((tmp_path / "far.mc.gz").read_bytes()).decode()
    for piece in ('file = "far.mc.gz"', f"macrocell = '''{inline}'''"):
        text = f'format = 2\n[[start]]\n{piece}\n[[start]]\nstamp = "block"\nat = [-50, 0]\n'
        player = Player(parse_demo(text, tmp_path / "demo.toml"))
        assert player.board(0).population == far_gun.population + 4
        assert 50 < lit(picture(player, 0), THEME).sum() < 1000


@pytest.mark.parametrize(
    ("name", "words"),
    [("../a.rle", "same folder"), ("..", "same folder"), ("", "same folder"), ("gone.rle", "gone.rle: ")],
)
def test_a_demo_opens_only_files_of_its_own_folder(tmp_path, name, words):
    save(Document(GLIDER), tmp_path / "a.rle")
    with pytest.raises(TomlError, match=words) as caught:
        parse_demo(f'format = 2\n[[start]]\nfile = "{name}"', tmp_path / "demos" / "demo.toml")
    assert caught.value.line == 3


@pytest.mark.parametrize("beside", [True, False])
def test_a_demo_runs_a_rule_file_in_its_own_colours(cli, tmp_path, beside):
    (folder := tmp_path / ("demos" if beside else "elsewhere")).mkdir()
    (folder / "Spread.rule").write_text(SPREAD, encoding="utf-8")
    (demo := tmp_path / "demos" / "demo.toml").parent.mkdir(exist_ok=True)
    cues = "[[cue]]\nview = [0, 0, 16, 16]\nplace = { rect = [0, 0, 1, 2], state = 2 }\n[[cue]]\nstep = 4"
    demo.write_text(f'format = 2\nrule = "Spread"\n{cues}', encoding="utf-8")
    flags = [] if beside else ["--rules", folder]
    assert cli("record", demo, "-o", "a.png", "--resolution", "64x64", *flags) == (0, "", "")
    coloured = (rgb_of(pygame.image.load("a.png")) == (250, 10, 200)).all(2)
    assert Pattern.from_grid(coloured[::4, ::4]) == Pattern.filled(Rect(0, 0, 5, 2))


def test_a_clip_runs_a_pattern_to_a_far_generation_and_keeps_it_in_view(cli, tmp_path):
    save(Document(builtin_stamps()["spacefiller"].pattern), tmp_path / "a.rle")
    flags = "-g", "2^40", "--seconds", 1, "--fps", 10, "--resolution", "96x96"
    assert cli("record", "a.rle", "-o", "a.gif", *flags) == (0, "", "")
    assert cli("record", "a.rle", "-o", "a.png", "--to", "2^40", "--resolution", "96x96") == (0, "", "")
    for frame in (frames_of(tmp_path / "a.gif")[-1], rgb_of(pygame.image.load("a.png"))):
        cells = lit(frame, THEME)
        assert 0.3 < cells.mean() < 0.5 and not cells[[0, -1]].any()


def test_a_macrocell_file_too_large_to_list_is_recorded(cli, tmp_path, far_gun):
    save(Document(SnapshotPattern(far_gun)), tmp_path / "far.mc")
    assert cli("record", "far.mc", "-o", "a.gif", "--seconds", 0.2, "--resolution", "96x96") == (0, "", "")
    stream = frames_of(tmp_path / "a.gif")[0][..., 1] > 2 * THEME.background[1]
    assert stream.diagonal()[10:-10].all() and stream.mean() < 0.1
