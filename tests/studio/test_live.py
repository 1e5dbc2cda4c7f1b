import subprocess
import sys
from pathlib import Path
from threading import Event

import av
import pygame
import pytest

from game.base.errors import GliderError
from game.studio import live
from game.studio.encoding.gif import Gif
from game.studio.live import LiveRecorder
from tests.studio.decoding import frames_of, onsets, sound_of, timing_of


def grey(level, size=(64, 48)):
    surface = pygame.Surface(size)
    surface.fill((level,) * 3)
    return surface


def levels(recorder):
    recorder.wait()
    assert recorder.done and recorder.error is None
    return [round(int(frame[24, 32, 1]) / 10) * 10 for frame in frames_of(recorder.path)]


@pytest.mark.parametrize("name", ["a.mp4", "a.gif"])
def test_a_stuttering_window_plays_at_true_speed(tmp_path, name):
    recorder = LiveRecorder(tmp_path / name, (64, 48), 10)
    for level, time in ((10, 0), (20, 0.1), (30, 0.11), (40, 0.12), (50, 0.9), (60, 1.0)):
        recorder.offer(grey(level), 500 + time)
    recorder.stop(502)
    assert levels(recorder) == [10] + [40] * 8 + [50] + [60] * 10
    assert timing_of(recorder.path)[1] == pytest.approx(2)


@pytest.mark.parametrize("name", ["a.mp4", "a.gif"])
def test_a_long_pause_keeps_its_length_in_few_frames(tmp_path, name):
    recorder = LiveRecorder(tmp_path / name, (64, 48), 25)
    recorder.offer(grey(10), 0)
    recorder.offer(grey(200), 100)
    recorder.stop(101)
    shown = levels(recorder)
    starts, end = timing_of(recorder.path)
    assert len(shown) < 400
    assert (starts[shown.index(200)], end) == pytest.approx((100, 101))


def test_a_gif_asked_for_at_60_is_stored_at_50(tmp_path):
    recorder = LiveRecorder(tmp_path / "a.gif", (64, 48), 60)
    recorder.offer(grey(10), 0)
    recorder.stop(1)
    assert len(levels(recorder)) == 50
    assert timing_of(recorder.path)[1] == pytest.approx(1)


def test_a_stalled_encoder_blocks_nobody_and_keeps_the_last_picture(tmp_path, monkeypatch):
    go, write = Event(), Gif.write
    monkeypatch.setattr(Gif, "write", lambda *args: go.wait() and write(*args))
    monkeypatch.setattr(live, "QUEUE_BYTES", 4 * 64 * 48 * 3)
    recorder = LiveRecorder(tmp_path / "a.gif", (64, 48), 10)
    for n in range(20):
        recorder.offer(grey(10 * n), n / 10)
    recorder.stop(3)
    assert not recorder.done
    go.set()
    shown = levels(recorder)
    assert len(set(shown)) <= 5
    assert shown[19:] == [190] * 11


def test_odd_and_changing_window_sizes(tmp_path):
    recorder = LiveRecorder(tmp_path / "a.mp4", (65, 49), 10)
    for n, size in enumerate([(65, 49), (200, 100), (30, 20)]):
        recorder.offer(grey(100, size), n / 10)
    recorder.stop(0.3)
    assert levels(recorder) == [100] * 3
    assert {frame.shape for frame in frames_of(recorder.path)} == {(48, 64, 3)}


def test_failures_are_reported_and_leave_no_file(tmp_path, monkeypatch):
    def full(*_args):
        raise OSError(28, "No space left on device")

    with pytest.raises(GliderError, match="folder"):
        LiveRecorder(tmp_path / "missing" / "a.gif", (64, 48))
    monkeypatch.setattr(Gif, "write", full)
    empty, failing = (LiveRecorder(tmp_path / name, (64, 48)) for name in ("a.gif", "b.gif"))
    failing.offer(grey(0), 0)
    empty.wait()
    failing.wait()
    assert "first frame" in str(empty.error)
    assert "No space" in str(failing.error)
    assert not list(tmp_path.iterdir())


def test_quitting_in_mid_recording_leaves_a_playable_file(tmp_path):
    code = """
import pathlib, sys, pygame
from game.studio.live import LiveRecorder
recorder = LiveRecorder(pathlib.Path(sys.argv[1]), (64, 48), 10)
for n in range(5):
    recorder.offer(pygame.Surface((64, 48)), n / 10)
"""
    subprocess.run([sys.executable, "-c", code, tmp_path / "a.mp4"], check=True)
    assert len(frames_of(tmp_path / "a.mp4")) == 5


def test_tunes_begin_with_their_frames(tmp_path):
    recorder = LiveRecorder(tmp_path / "a.mp4", (64, 48), 10, sound=True)
    for level, time, tunes in ((10, 0, []), (20, 0.52, ["stamp"]), (30, 0.9, []), (40, 14.1, ["win"])):
        recorder.offer(grey(level), 500 + time, tunes)
    recorder.stop(516)
    shown, (starts, end) = levels(recorder), timing_of(recorder.path)
    assert [starts[shown.index(level)] for level in (10, 20, 40)] == pytest.approx([0, 0.5, 14.1])
    samples = sound_of(recorder.path)
    assert onsets(samples) == pytest.approx([0.5, 14.1], abs=0.005)
    assert len(samples) / 48_000 == pytest.approx(end, abs=0.03)


@pytest.mark.parametrize(("name", "sound"), [("a.mp4", False), ("a.mp4", True), ("a.gif", False)])
def test_a_clip_plays_after_a_kill(tmp_path, name, sound):
    script = (
        "import os, pathlib, sys, time, pygame; from game.studio.live import LiveRecorder\n"
        f"recorder = LiveRecorder(pathlib.Path(sys.argv[1]), (64, 48), 25, {sound})\n"
        "picture = pygame.Surface((64, 48))\n"
        "for n in range(100): picture.fill(2 * n); recorder.offer(picture, n / 25, ['star'] * (n == 25))\n"
        "while recorder._waiting: time.sleep(0.05)\n"
        "os._exit(9)"
    )
    subprocess.run(
        [sys.executable, "-c", script, tmp_path / name], cwd=Path(__file__).parents[2], check=False
    )
    with av.open(str(tmp_path / name)) as clip:
        assert len(list(clip.decode(video=0))) >= 70
    if sound:
        assert onsets(sound_of(tmp_path / name)) == pytest.approx([1], abs=0.005)
