"""RLE3 on the command line."""

import gzip
import json

import av
import numpy as np
import pygame
import pytest

from game.life3d import rle3
from game.render.life3d.painter import CubePainter
from game.render.theme import themes
from tests.life3d import oracle
from tests.life3d.test_rle3 import CELLS, GLIDER


@pytest.fixture
def glider(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "flat.rle").write_text("x = 3, y = 1\n3o!")
    (tmp_path / "huge.rle3").write_text(GLIDER.replace("size=30", "size=100000"))
    (path := tmp_path / "glider.rle3").write_text(GLIDER)
    return path


def test_run_flies_a_glider_and_saves_it(cli, glider):
    status, out, err = cli("run", glider.name, "-g", 8, "--json", "-o", "later.rle3")
    assert (status, err) == (0, "")
    assert json.loads(out) == {
        "file": "glider.rle3",
        "rule": "3D4,5/5",
        "size": [30, 30, 30],
        "edges": "torus",
        "generation": 15,
        "population": 10,
        "bbox": [12, 13, 12, 2, 3, 4],
    }
    saved = rle3.parse(glider.with_name("later.rle3").read_text())
    assert (saved.cube.nodes(), saved.comments) == (oracle.moved(CELLS, (2, 2, 0)), ("A glider",))
    assert "population 10, 2x3x4 at 12,13,12, rule 3D4,5/5, torus 30x30x30" in cli("run", "later.rle3")[1]


def test_run_takes_any_distance_gzip_and_flat_files_beside(cli, glider):
    glider.with_name("packed.gz").write_bytes(gzip.compress(GLIDER.encode()))
    status, out, _err = cli("run", "packed.gz", "-g", "120e30", "--json")
    solid = json.loads(out)
    assert (status, solid["generation"], solid["bbox"]) == (0, 120 * 10**30 + 7, [10, 11, 12, 2, 3, 4])
    both = cli("run", glider, "flat.rle", "--json")[1].splitlines()
    assert [len(json.loads(line)["bbox"]) for line in both] == [6, 4]


def test_the_world_s_flags_apply(cli, glider):
    flags = "--rule", "3D0..6/1F", "--size", "8x8x8", "--edges", "bounded"
    assert (
        cli("run", glider, *flags, "-o", "0.rle3")[0]
        == cli("run", glider, *flags, "-g", 3, "-o", "3.rle3")[0]
        == 0
    )
    first, last = (rle3.parse(glider.with_name(f"{n}.rle3").read_text()).cube for n in (0, 3))
    assert (str(last.space.rule), last.space.side, last.space.wraps) == ("3D0..6/1F", 8, False)
    assert (first.population, last.nodes()) == (10, oracle.run(first.nodes(), last.space, 3))


@pytest.mark.parametrize(
    "call, status, cause",
    [
        ("run huge.rle3", 1, "huge.rle3:1: a cube is 3 to 100"),
        ("play huge.rle3", 1, "huge.rle3:1: a cube is 3 to 100"),
        ("record huge.rle3 -o a.gif", 1, "huge.rle3:1: a cube is 3 to 100"),
        ("run glider.rle3 --size 101x101x101", 2, "3 to 100"),
        ("run glider.rle3 --size 9x9x8", 2, "equal"),
        ("run glider.rle3 --size 3x3x3", 1, "at least 4"),
        ("run glider.rle3 --size 9x9", 2, "30x30x30"),
        ("run glider.rle3 --rule B3/S23", 2, "3D4,5/5"),
        ("run glider.rle3 --rule 3D4/0", 2, "birth with 0"),
        ("run glider.rle3 --rule 3D4,5", 2, "3D4,5/5"),
        ("record glider.rle3 -o a.gif --to 1e9", 2, "a second"),
        ("record glider.rle3 -o a.gif --to 9 --speed 2", 2, "not both"),
        ("run glider.rle3 --edges klein", 2, "torus or bounded"),
        ("run glider.rle3 --census", 2, "--census"),
        ("run glider.rle3 --engine hashlife", 2, "--engine"),
        ("run glider.rle3 -o a.rle", 2, ".rle3"),
        ("run glider.rle3 -g 1e5000 -o a.rle3", 1, "digits"),
        ("run flat.rle -o a.rle3", 2, "3D Life"),
        ("run flat.rle --rule 3D4,5/5", 2, "not RLE3"),
        ("play flat.rle --size 9x9x9", 2, "not RLE3"),
        ("record flat.rle -o a.gif --cubes", 2, "not RLE3"),
        ("record glider.rle3 -o a.svg", 2, "print"),
        ("record glider.rle3 -o a.mp4 --subtitles a.srt", 2, "captions"),
    ],
)
def test_a_bad_call_gets_one_line(cli, glider, call, status, cause):
    got, out, err = cli(*call.split())
    assert (got, out, err.count("\n"), cause in err) == (status, "", 1, True), err
    assert not list(glider.parent.glob("a.*"))


@pytest.mark.parametrize("name", ["turn.gif", "turn.mp4"])
def test_record_turns_the_cube(cli, glider, name):
    flags = "--seconds", 1, "--fps", 8, "--resolution", "160x120", "--speed", 0
    assert cli("record", glider, "-o", name, *flags) == (0, "", "")
    with av.open(name) as clip:
        frames = [frame.to_ndarray(format="rgb24").astype(int) for frame in clip.decode(video=0)]
    assert (len(frames), frames[0].shape) == (8, (120, 160, 3))
    assert all(np.abs(frame - frames[0]).max() > 80 for frame in frames[1:])


def test_a_still_shows_its_moment_in_its_theme(cli, glider):
    cli("run", glider, "-g", 2, "-o", "later.rle3")
    pictures = []
    for source, seconds in (("glider.rle3", 0), ("glider.rle3", 0.5), ("later.rle3", 0)):
        cli(
            "record",
            source,
            "-o",
            "a.png",
            "--seconds",
            seconds,
            "--theme",
            "paper",
            "--resolution",
            "200x200",
        )
        pictures.append(pygame.surfarray.array3d(pygame.image.load("a.png")).astype(int))
    start, stepped, later = pictures
    assert np.abs(stepped - later).sum() < np.abs(stepped - start).sum() / 2
    assert abs(np.median(start) - np.mean(themes()["paper"].background)) < 40


@pytest.mark.parametrize(
    "flags, on", [("a.gif --seconds 1 --fps 7 --to 40", 40), ("a.png --to 12e30", 12 * 10**30)]
)
def test_record_arrives_at_a_generation(cli, glider, monkeypatch, flags, on):
    shown, paint = [], CubePainter.paint
    monkeypatch.setattr(CubePainter, "paint", lambda *args: shown.append(args[2]) or paint(*args))
    assert cli("record", glider, "--resolution", "160x120", "-o", *flags.split()) == (0, "", "")
    flown = on // 4 % 30
    assert (shown[-1].generation, shown[-1].nodes()) == (7 + on, oracle.moved(CELLS, (flown, flown, 0)))


@pytest.mark.parametrize("flags, warned", [((), True), (("--rule", "3D4,5/5"), False)])
def test_a_missing_rule_is_told_unless_a_flag_gives_one(cli, glider, game, monkeypatch, flags, warned):
    glider.write_text(GLIDER.replace(" rule=3D4,5/5", ""))
    monkeypatch.setattr("game.cli.play._window", lambda then: then(game.app) or 0)
    assert cli("play", glider, *flags)[0] == 0
    assert ["names no rule" in told for told in (game.toasts, cli("run", glider, *flags)[2])] == [warned] * 2


@pytest.mark.parametrize("call, cells, side", [("glider.rle3", CELLS, 30), ("--rule 3D4,5/5", set(), 24)])
def test_play_opens_the_cube_paused(cli, glider, game, monkeypatch, call, cells, side):
    monkeypatch.setattr("game.cli.play._window", lambda then: then(game.app) or 0)
    assert cli("play", *call.split())[0] == 0
    session = game.screen.session
    assert (session.cube.nodes(), session.cube.space.side, session.running) == (cells, side, False)
