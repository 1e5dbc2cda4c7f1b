"""Animated GIF. Each frame holds only what changed, in a palette of its own.

FFmpeg compresses the images, but they are strung together here: its own animations store whole
frames from the moment the palette changes.
"""

import io
import struct
from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from game.life.pattern import Grid
from game.studio.encoding.clip import Clip
from game.studio.encoding.pixels import Pixels, indexed

_LOOP_FOR_EVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_CONTROL, _IMAGE, _END = b"\x21\xf9\x04", b"\x2c", b"\x3b"
_KEEP_SCREEN, _HAS_TABLE = 0x04, 0x80


class Gif:
    """Writes frames to a looping GIF."""

    def __init__(self, clip: Clip, draft: Path) -> None:
        self._fps, self._ticks = clip.fps, 0
        self._shown: Pixels | None = None
        self._file = draft.open("wb")
        self._file.write(b"GIF89a" + struct.pack("<HHBBB", *clip.size, 0x70, 0, 0) + _LOOP_FOR_EVER)

    def write(self, pixels: Pixels, ticks: int = 1) -> None:
        # Rounding the clock, not each delay, keeps true speed at any frame rate.
        start, end = (round(100 * n / self._fps) for n in (self._ticks, self._ticks + ticks))
        image, clear = min(_images(pixels, self._shown), key=lambda choice: len(choice[0]))
        control = struct.pack("<BHBB", _KEEP_SCREEN | (clear is not None), end - start, clear or 0, 0)
        # The file is whole after every frame: the next one overwrites its last byte.
        self._file.write(_CONTROL + control + image + _END)
        self._file.seek(-len(_END), io.SEEK_CUR)
        self._shown, self._ticks = pixels, self._ticks + ticks

    def finish(self) -> None:
        self._file.write(_END)

    def close(self) -> None:
        self._file.close()


def _images(pixels: Pixels, shown: Pixels | None) -> list[tuple[bytes, int | None]]:
    """Ways to turn the picture shown into this one, each with its transparent colour's number."""
    if shown is None:
        return [(_image(*indexed(pixels), 0, 0), None)]
    changed = pixels != shown
    rows, columns = (np.flatnonzero(changed.any(axis=axis)).tolist() or [0] for axis in (1, 0))
    box = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
    numbers, palette = indexed(pixels[box])
    ways: list[tuple[bytes, int | None]] = [(_image(numbers, palette, columns[0], rows[0]), None)]
    if (clear := len(palette)) < 256:
        holed = np.where(changed[box], numbers, np.uint8(clear))
        ways.append((_image(holed, np.append(palette, np.uint32(0)), columns[0], rows[0]), clear))
    return ways


def _image(numbers: Grid, palette: Pixels, x: int, y: int) -> bytes:
    bits = max(1, (len(palette) - 1).bit_length())
    table = np.resize(palette, 1 << bits).astype(">u4").view(np.uint8).reshape(-1, 4)[:, 1:]
    place = struct.pack("<HHHHB", x, y, numbers.shape[1], numbers.shape[0], _HAS_TABLE | bits - 1)
    return _IMAGE + place + table.tobytes() + _compressed(numbers)


def _compressed(numbers: Grid) -> bytes:
    """The LZW data of a one-image GIF of these numbers."""
    codec = av.CodecContext.create("gif", "w")
    codec.height, codec.width = numbers.shape
    codec.pix_fmt, codec.time_base = "gray", Fraction(1)
    data = b"".join(map(bytes, codec.encode(av.VideoFrame.from_ndarray(numbers, "gray"))))
    descriptor = data.index(_IMAGE + struct.pack("<HHHH", 0, 0, codec.width, codec.height), 13)
    flags = data[descriptor + 9]
    return data[descriptor + 10 + (3 * (2 << (flags & 7)) if flags & _HAS_TABLE else 0) :]
