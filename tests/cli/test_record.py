import filecmp
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from game.base.jobs import Cancelled, Job
from game.base.paths import shipped
from game.life.pattern import Pattern, Rect
from game.life.world import Edges, World
from game.render.theme import DEFAULT_THEME, themes
from game.studio.files.reading import parse_demo
from game.studio.rendering import render
from tests import oracle
from tests.studio.decoding import frames_of, lit, timing_of

THEME = themes()[DEFAULT_THEME]
STAMPS = shipped("assets") / "stamps"
DEMO = """format = 1
size = [16, 12]
edges = "torus"
seconds = 2
[[cue]]
view = [0, 0, 16, 12]
place = { cells = ".OO\\nOO.\\n.O.", at = [7, 5] }
speed = 5
"""
LEVEL = """format = 1
title = "Clean catch"
size = [20, 20]
generations = 60
start = [{ stamp = "glider", at = [1, 1] }]
build = [{ rect = [9, 9, 8, 8] }]
tools = { stamps = { eater = 1 } }
goal = [{ kind = "pattern", stamp = "eater", alone = true }]
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and limits")


@pytest.fixture
def demo(tmp_path):
    (tmp_path / "demo.toml").write_text(DEMO, encoding="utf-8")
    return tmp_path / "demo.toml"


@pytest.fixture
def record(cli, tmp_path):
    def run(source, name, *flags):
        assert cli("record", source, "-o", tmp_path / name, *flags) == (0, "", "")
        return frames_of(tmp_path / name)

    return run


@pytest.mark.parametrize("name", ["a.mp4", "a.GIF"])
def test_every_frame_holds_the_right_cells(record, demo, name):
    frames = record(demo, name, "--resolution", "160x120", "--fps", 10)
    world, start = (
        World(width=16, height=12, edges=Edges.TORUS),
        Pattern.from_rows(".OO", "OO.", ".O.").moved(7, 5),
    )
    assert [frame.shape for frame in frames] == [(120, 160, 3)] * 20
    for n, frame in enumerate(frames):
        assert Pattern.from_grid(lit(frame[4::10, 4::10], THEME)) == oracle.run(start, world, n // 2)


def test_a_gif_frame_is_exactly_the_png_of_its_moment(record, demo):
    flags = "--resolution", "161x121", "--theme", "midnight"
    (still,) = record(demo, "a.png", "--seconds", 1.6, *flags)
    assert (record(demo, "a.gif", *flags)[40] == still).all()
    assert (still == themes()["midnight"].survivor).all(axis=2).any()


@pytest.mark.parametrize("suffix", [".mp4", ".gif"])
def test_the_same_input_gives_the_same_file(record, tmp_path, suffix):
    for name in "ab":
        assert (
            len(record("spacefiller", name + suffix, "--resolution", "200x200", "--seconds", 4, "--fps", 12))
            == 48
        )
    assert filecmp.cmp(tmp_path / f"a{suffix}", tmp_path / f"b{suffix}", shallow=False)


def test_a_video_does_not_depend_on_what_its_memory_held_before(tmp_path):
    command = [sys.executable, "-m", "game", "record", "spacefiller", "--resolution", "200x200"]
    for filling in ("1", "85"):  # glibc fills the memory that it hands out by this number.
        flags = ["--seconds", "4", "--fps", "12", "-o", tmp_path / f"{filling}.mp4"]
        subprocess.run([*command, *flags], env=os.environ | {"MALLOC_PERTURB_": filling}, check=True)
    assert filecmp.cmp(tmp_path / "1.mp4", tmp_path / "85.mp4", shallow=False)


def test_a_gif_faster_than_viewers_allow_keeps_its_length(record, demo, tmp_path):
    assert len(record(demo, "a.gif", "--resolution", "64x48", "--fps", 60)) == 100
    assert timing_of(tmp_path / "a.gif")[1] == pytest.approx(2)


@pytest.mark.parametrize("stamp", ["blinker", "pulsar", "pentadecathlon", "hex-ring", "glider", "lwss"])
def test_oscillators_and_ships_loop_seamlessly(record, stamp):
    once = record(STAMPS / f"{stamp}.rle", "a.gif", "--resolution", "160x120")
    twice = record(
        STAMPS / f"{stamp}.rle", "b.gif", "--resolution", "160x120", "--seconds", 2 * len(once) / 25
    )
    assert np.array_equal(twice, once + once)
    assert not np.array_equal(once[0], once[len(once) // 2])


@pytest.mark.parametrize("stamp", ["block", "glider", "copperhead", "pentadecathlon", "spacefiller", "gun"])
def test_a_bare_pattern_is_well_framed(record, stamp):
    frames = record(STAMPS / f"{stamp}.rle", "a.gif", "--resolution", "240x180", "--fps", 4, "--seconds", 4)
    for frame in frames:
        box = Pattern.from_grid(lit(frame, THEME)).box
        assert Rect(0, 0, 240, 180).grown(-1).overlap(box) == box or stamp == "gun"
        assert max(box.w, box.h) > (15 if stamp in ("block", "glider") else 45)


def test_a_pattern_as_a_png_and_in_another_world(record, tmp_path):
    (tmp_path / "dot.rle").write_text("x = 1, y = 1\no!", encoding="utf-8")
    flags = "--resolution", "100x100", "--seconds", 1
    assert lit(record(tmp_path / "dot.rle", "a.png", *flags[:2])[0], THEME).any()
    assert not lit(record(tmp_path / "dot.rle", "a.gif", *flags)[-1], THEME).any()
    grown = record(
        tmp_path / "dot.rle",
        "a.png",
        *flags,
        "--rule",
        "B1/S012345678",
        "--size",
        "8x8",
        "--edges",
        "bounded",
    )
    assert lit(grown[0], THEME).mean() > 0.1


def test_a_solution_is_placed_and_run_to_the_win(record, cli, tmp_path):
    level = tmp_path / "level.toml"
    level.write_text(LEVEL, encoding="utf-8")
    assert "no [[solution]]" in cli("record", level, "-o", tmp_path / "a.gif")[2]
    level.write_text(LEVEL + 'solution = [{ stamp = "eater", at = [12, 12] }]', encoding="utf-8")
    frames = record(level, "a.gif", "--fps", 1)

    def live_pixels(frame):
        return sum((frame == colour).all(axis=2).sum() for colour in (THEME.survivor, THEME.newborn))

    assert [round(5 * live_pixels(frames[n]) / live_pixels(frames[0])) for n in (0, 3, -1)] == [5, 12, 7]
    assert (frames[0] == THEME.zone).all(axis=2).any()


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        (["-o", "a.avi"], 2, ".mp4, .gif or .png"),
        (["-o", "a.mp4", "--resolution", "641x480"], 2, "even"),
        (["-o", "a.mp4", "--resolution", "big"], 2, "1280x720"),
        (["-o", "a.gif", "--resolution", "0x0"], 2, "16 to"),
        (["-o", "a.mp4", "--fps", "0"], 2, "frame rate"),
        (["-o", "a.mp4", "--seconds", "nan"], 2, "seconds"),
        (["-o", "a.mp4", "--seconds", "0"], 2, "more than 0"),
        (["-o", "a.mp4", "--theme", "nope"], 2, "amber"),
        (["-o", "missing/a.mp4"], 1, "folder"),
        (["-o", "x" * 300 + ".mp4"], 1, "cannot write"),
        (["-o", "a.mp4"], 1, 'did you mean "torus"'),
    ],
)
def test_a_bad_call_is_refused_before_the_input_is_read(cli, tmp_path, monkeypatch, flags, status, words):
    monkeypatch.chdir(tmp_path)
    got, out, err = cli("record", "torsu", *flags)
    assert (got, out, err.count("\n")) == (status, "", 1)
    assert words in err
    assert not list(tmp_path.iterdir())


def test_a_broken_demo_is_reported_with_its_line(cli, demo, tmp_path):
    demo.write_text(DEMO.replace("speed", "sped"), encoding="utf-8")
    status, _out, err = cli("record", demo, "-o", tmp_path / "a.mp4")
    assert status == 1 and err.startswith(f"{demo}:8: unknown key")


def test_a_terminal_gets_a_progress_bar(cli, demo, tmp_path, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("game.cli.progress._QUIET_SECONDS", 0)
    assert "recording   0% |" in cli("record", demo, "-o", tmp_path / "a.gif", "--resolution", "64x48")[2]


def test_a_cancelled_job_leaves_nothing(tmp_path):
    job = Job(lambda progress: render(parse_demo(DEMO), tmp_path / "a.mp4", (64, 48), 30, 3600, progress))
    while not (job.progress or job.done):
        time.sleep(0.01)
    job.cancel()
    with pytest.raises(Cancelled):
        job.result()
    assert not list(tmp_path.glob("*a.mp4*"))


def start(output, *flags, **options):
    command = [
        sys.executable,
        "-m",
        "game",
        "record",
        "logo",
        "-o",
        output,
        "--resolution",
        "480x200",
        *flags,
    ]
    return subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", **options)


@posix
@pytest.mark.parametrize(("name", "number"), [("a.mp4", signal.SIGINT), ("a.gif", signal.SIGTERM)])
def test_a_signal_leaves_no_half_file(tmp_path, name, number):
    process = start(
        tmp_path / name, "--seconds", "3600", preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    )
    while process.poll() is None and not any(path.stat().st_size for path in tmp_path.glob(".*.part")):
        time.sleep(0.02)
    process.send_signal(number)
    assert process.communicate()[1] == "gliderworks: interrupted\n"
    assert not list(tmp_path.glob(f"*{name}*"))


@posix
@pytest.mark.parametrize("name", ["a.mp4", "a.gif"])
def test_a_full_disk_leaves_no_half_file(tmp_path, name, record):
    import resource

    record("logo", "warm.png")  # The engine's cache must be written before the limit applies.
    process = start(
        tmp_path / name,
        "--seconds",
        "2",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    error = process.communicate()[1]
    assert (process.returncode, error.count("\n")) == (1, 1)
    assert error.startswith(f"{tmp_path / name}: cannot write it")
    assert not list(tmp_path.glob(f"*{name}*"))
