"""Sound and subtitles, read back with FFmpeg's decoders."""

from fractions import Fraction

import av
import numpy as np
import pytest

from tests.studio.decoding import frames_of, onsets, sound_of

DEMO = """format = 2
seconds = 4
cue = [
    { time = 0.5, place = { stamp = "block" }, caption = "One" },
    { time = 1.2, speed = 5, caption = "Two\\n\\nlines", for = 0.25 },
    { time = 1.6, speed = 9 },
    { time = 2, speed = 0, sound = false },
    { time = 3, sound = "star", caption = "Три" },
    { time = 9, caption = "Too late" },
]
"""


@pytest.fixture
def record(cli, tmp_path, monkeypatch):
    def run(*flags, demo=DEMO, output="a.mp4"):
        (tmp_path / "demo.toml").write_text(demo, encoding="utf-8")
        return cli("record", "demo.toml", "-o", output, "--resolution", "96x64", *flags)

    monkeypatch.chdir(tmp_path)
    return run


def write_beep(path, codec, rate, layout, seconds):
    """Silence, but for 440 Hz from 2.5 seconds to 2.6."""
    time = np.arange(round(rate * seconds)) / rate
    wave = (0.5 * np.sin(time * 440 * 2 * np.pi) * (abs(time - 2.55) < 0.05)).astype(np.float32)
    with av.open(str(path), "w") as file:
        stream = file.add_stream(codec, rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(wave[None], "flt", "mono")
        frame.sample_rate, frame.time_base, frame.pts = rate, Fraction(1, rate), 0
        file.mux([*stream.encode(frame), *stream.encode()])


@pytest.mark.parametrize("fps", [7, 30])
def test_the_game_s_sounds_come_with_their_cues(record, fps):
    assert record("--sound", "--fps", fps) == (0, "", "")
    samples = sound_of("a.mp4")
    assert onsets(samples) == pytest.approx([0.5, 1.2, 3], abs=0.005)
    assert len(samples) / 48_000 == pytest.approx(4, abs=0.03)
    assert len(frames_of("a.mp4")) == 4 * fps


def test_a_clip_is_silent_unless_asked(record):
    record()
    with av.open("a.mp4") as file:
        assert not file.streams.audio


@pytest.mark.parametrize(
    ("name", "codec", "rate", "layout"),
    [
        ("голос.wav", "pcm_u8", 8000, "mono"),
        ("a.wav", "pcm_s24le", 96_000, "5.1"),
        ("a.mp3", "mp3", 44_100, "stereo"),
        ("a.m4a", "aac", 44_100, "mono"),
        ("a.flac", "flac", 22_050, "stereo"),
        ("a.ogg", "libopus", 48_000, "stereo"),
    ],
)
def test_a_narration_keeps_its_time_and_pitch_under_the_game_s_sounds(record, name, codec, rate, layout):
    write_beep(name, codec, rate, layout, 3)
    assert record("--audio", name, "--sound") == (0, "", "")
    samples = sound_of("a.mp4")
    assert onsets(samples) == pytest.approx([0.5, 1.2, 2.5, 3], abs=0.01)
    assert np.abs(np.fft.rfft(samples[120_000:124_800])).argmax() * 10 == 440


def test_a_long_narration_is_cut_with_a_warning(record):
    write_beep("a.wav", "pcm_s16le", 8000, "mono", 9)
    status, _out, err = record("--audio", "a.wav")
    assert status == 0 and err.startswith("a.wav: warning: it is longer")
    assert onsets(samples := sound_of("a.mp4")) == pytest.approx([2.5], abs=0.01)
    assert len(samples) / 48_000 == pytest.approx(4, abs=0.03)


@pytest.mark.parametrize("name", ["missing.wav", "empty.wav", "text.mp3", "silent.mp4", "list.ffconcat", "."])
def test_a_file_with_no_sound_of_its_own_is_refused(record, tmp_path, name):
    record(output="silent.mp4")
    write_beep("a.wav", "pcm_s16le", 8000, "mono", 1)
    for each, text in {
        "empty.wav": "",
        "text.mp3": "Hi",
        "list.ffconcat": "ffconcat version 1.0\nfile a.wav\n",
    }.items():
        (tmp_path / each).write_text(text, encoding="utf-8")
    status, _out, err = record("--audio", name)
    assert (status, err.count("\n")) == (1, 1) and err.startswith(f"{name}: ") and "sound" in err
    assert not list(tmp_path.glob("*a.mp4*"))


def test_captions_become_subtitles_and_may_leave_the_picture(record, tmp_path):
    assert record("--subtitles", "a.srt", "--no-captions") == (0, "", "")
    assert (tmp_path / "a.srt").read_text(encoding="utf-8") == (
        "1\n00:00:00,500 --> 00:00:01,200\nOne\n\n"
        "2\n00:00:01,200 --> 00:00:01,450\nTwo\nlines\n\n"
        "3\n00:00:03,000 --> 00:00:04,000\nТри\n\n"
    )
    frames = frames_of("a.mp4")
    assert np.abs(frames[85].astype(int) - frames[100]).max() < 30


@pytest.mark.parametrize(
    "text",
    ["<i>a</i> 1 < 2", r"{\an8}up \N", "a\n2\n00:00:01,000 --> 00:00:02,000\nb", "<font color=red>x &amp;"],
)
def test_a_caption_stays_text_in_subtitles(record, text):
    record("--subtitles", "a.srt", demo=f"format = 1\nseconds = 0.2\n[[cue]]\ncaption = '''{text}'''")
    with av.open("a.srt") as file:
        (packet,) = (packet for packet in file.demux() if packet.size)
        (subtitle,) = packet.decode()
        read = subtitle.ass.decode().split(",", 8)[8]
    assert read.replace("\\N", "\n").replace("\u2060", "") == text


@pytest.mark.parametrize(
    "cue", ["card = '雪'", "card = { text = '雪' }", "label = { text = '雪', at = [0, 0] }"]
)
def test_characters_that_the_font_lacks_are_named(record, cue):
    assert "雪 U+96EA" in record(demo=f"format = 2\n[[cue]]\n{cue}", output="a.png")[2]


@pytest.mark.parametrize(
    ("output", "flags", "words"),
    [
        ("a.gif", ["--sound"], "only an .mp4"),
        ("a.svg", ["--audio", "a.wav"], "only an .mp4"),
        ("a.png", ["--subtitles", "a.srt"], "no subtitles"),
        ("a.mp4", ["--subtitles", "a.txt"], ".srt"),
        ("a.mp4", ["--audio", "a.mp4"], "replace the input"),
    ],
)
def test_flags_that_make_no_sense_are_refused(record, output, flags, words):
    status, _out, err = record(*flags, output=output)
    assert status == 2 and words in err
