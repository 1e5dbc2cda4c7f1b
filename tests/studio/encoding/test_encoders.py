import subprocess
import sys

import av
import numpy as np
import pygame
import pytest

from game.base.errors import GliderError
from game.studio.encoding.clip import Clip, new_clip_path
from game.studio.encoding.encoders import encoding, save_png
from tests.studio.decoding import frames_of, rgb_of, timing_of


def rgb(pixels):
    return np.stack([pixels >> 16, pixels >> 8 & 255, pixels & 255], axis=2).astype(int)


def encode(path, pictures, fps=25):
    with encoding(Clip(path, pictures[0].shape[::-1], fps)) as encoder:
        for picture in pictures:
            encoder.write(picture)
    return frames_of(path)


@pytest.mark.parametrize("colours", [1, 2, 3, 17, 255, 256])
def test_gif_is_exact_though_the_palette_keeps_changing(tmp_path, colours):
    random = np.random.default_rng(colours)
    pictures = []
    for n in range(12):
        if n % 4 == 0:
            palette = random.choice(1 << 24, colours, replace=False).astype(np.uint32)
            picture = random.choice(palette, (61, 83))
        picture = picture.copy()
        if n % 4 != 3:
            picture[5:50:3, 7:70:2] = random.choice(palette)
        pictures.append(picture)
    frames = encode(tmp_path / "a.gif", pictures)
    assert len(frames) == 12
    assert all((frame == rgb(picture)).all() for frame, picture in zip(frames, pictures, strict=True))


def test_gif_with_too_many_colours_stays_close_and_keeps_flat_areas(tmp_path):
    ys, xs = np.mgrid[:128, :128].astype(np.uint32)
    picture = ys << 16 | xs << 8 | 40
    picture[:40] = 0x123457
    (frame,) = encode(tmp_path / "a.gif", [picture])
    assert (frame[:40] == (0x12, 0x34, 0x57)).all()
    assert np.abs(frame - rgb(picture)).max() < 16


def test_gif_stores_only_what_changed(tmp_path):
    picture = np.random.default_rng(0).integers(0, 200, (200, 200), np.uint32)
    pictures = [picture.copy() for _ in range(50)]
    for n, each in enumerate(pictures):
        each[0, 0] = each[-1, -1] = 1000 + n
    encode(tmp_path / "a.gif", pictures)
    assert (tmp_path / "a.gif").stat().st_size < 3 * picture.size


@pytest.mark.parametrize("fps", [1, 7, 24, 30, 50])
def test_gif_plays_at_true_speed(tmp_path, fps):
    encode(tmp_path / "a.gif", [np.full((16, 16), n, np.uint32) for n in range(2 * fps)], fps)
    starts, end = timing_of(tmp_path / "a.gif")
    assert starts == pytest.approx([n / fps for n in range(2 * fps)], abs=0.0051)
    assert end == pytest.approx(2)


def test_mp4_is_playable_crisp_and_true_in_colour(tmp_path):
    palette = np.array([0x0D0B21, 0x3FE0F0, 0xFF2020, 0x20FF20], np.uint32)
    random = np.random.default_rng(1)
    pictures = [random.choice(palette, (18, 31)).repeat(6, 0).repeat(6, 1) for _ in range(10)]
    frames = encode(tmp_path / "a: b.mp4", pictures, 30)
    assert len(frames) == 10
    assert np.abs(np.array(frames) - [rgb(picture) for picture in pictures]).mean() < 4
    data = (tmp_path / "a: b.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open(str(tmp_path / "a: b.mp4")) as file:
        codec = file.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, codec.colorspace) == ("h264", "yuv420p", 1)
        assert file.streams.video[0].average_rate == 30


@pytest.mark.parametrize("name", ["a.gif", "a.mp4"])
def test_an_interrupted_clip_leaves_the_old_file_alone(tmp_path, name):
    (tmp_path / name).write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), encoding(Clip(tmp_path / name, (32, 32), 25)) as encoder:
        encoder.write(np.zeros((32, 32), np.uint32))
        raise KeyboardInterrupt
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [(name, b"old")]


@pytest.mark.parametrize(
    ("name", "size", "fps", "words"),
    [
        ("a.avi", (64, 64), 30, ".mp4, .gif or .png"),
        ("a.mp4", (65, 64), 30, "66x64"),
        ("a.gif", (0, 64), 30, "16 to 8192"),
        ("a.gif", (8192, 8192), 30, "8K"),
        ("a.gif", (64, 64), 0, "1 to 120"),
    ],
)
def test_a_bad_clip_is_refused(tmp_path, name, size, fps, words):
    with pytest.raises(GliderError, match=words):
        Clip(tmp_path / name, size, fps)


def test_png_is_exact(tmp_path):
    surface = pygame.surfarray.make_surface(np.random.default_rng(2).integers(0, 256, (33, 21, 3)))
    save_png(surface, tmp_path / "a.png")
    assert (frames_of(tmp_path / "a.png")[0] == rgb_of(surface)).all()


def test_new_names_never_repeat(home):
    paths = [new_clip_path(".mp4") for _ in range(5)]
    assert len(set(paths)) == 5
    assert all(path.parent == home / "clips" and path.suffix == ".mp4" for path in paths)


def test_importing_the_studio_loads_neither_pyav_nor_numba():
    code = "import sys, game.studio.live; sys.exit(len({'av', 'numba'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
