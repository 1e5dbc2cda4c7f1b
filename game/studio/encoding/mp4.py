"""MP4 that plays everywhere: H.264 in yuv420p, tagged BT.709, and AAC, with its index at the front."""

from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import VideoReformatter

from game.studio.encoding.clip import Clip
from game.studio.encoding.pixels import Pixels
from game.studio.sound.soundtrack import RATE, Soundtrack

_BT709, _LIMITED_RANGE, _SRGB_CURVE = 1, 1, 13
_INDEX_FIRST = {"movflags": "+faststart"}
_FRAGMENTS = {"movflags": "+empty_moov+default_base_moof", "frag_duration": "500000", "flush_packets": "1"}
_THREADS = 4
"""Fixed, because x264's output depends on it."""
_REPEATABLE = {"x264-params": "cpu-independent=1"}
"""Without it, x264's rate control reads unset memory at some sizes on a processor with AVX-512."""
_PRIMING = 1024
"""The samples that the AAC encoder puts before the first one it is given."""


class Mp4:
    """Writes frames to an H.264 video."""

    def __init__(self, clip: Clip, draft: Path, live: bool, soundtrack: Soundtrack | None) -> None:
        """A `live` one is quick but larger, and is written in fragments, so that it plays however it ends."""
        self._file = av.open(str(draft), "w", format="mp4", options=_FRAGMENTS if live else _INDEX_FIRST)
        options = {"crf": "14", "preset": "ultrafast" if live else "fast", "tune": "animation"}
        if live:
            options["bf"] = "0"  # Fragments cannot say that reordered frames start late.
        self._stream = self._file.add_stream("libx264", clip.fps, options=options | _REPEATABLE)
        codec = self._stream.codec_context
        codec.width, codec.height = clip.size
        codec.pix_fmt, codec.time_base = "yuv420p", Fraction(1, clip.fps)
        codec.thread_type, codec.thread_count = "FRAME", _THREADS
        codec.colorspace = codec.color_primaries = _BT709
        codec.color_trc, codec.color_range = _SRGB_CURVE, _LIMITED_RANGE
        self._reformatter = VideoReformatter()
        self._last: tuple[Pixels, av.VideoFrame] | None = None
        self._fps, self._ticks = clip.fps, 0
        self._sound = _Aac(self._file, soundtrack, live) if soundtrack else None

    def write(self, pixels: Pixels, ticks: int = 1) -> None:
        if self._last is None or self._last[0] is not pixels:
            self._last = pixels, self._converted(pixels)
        frame = self._last[1]
        frame.pts = self._ticks
        self._file.mux(self._stream.encode(frame))
        self._ticks += ticks
        if self._sound:
            self._sound.write_until(self._ticks * RATE // self._fps)

    def finish(self) -> None:
        self._file.mux(self._stream.encode())
        if self._sound:
            self._sound.finish()

    def close(self) -> None:
        self._file.close()

    def _converted(self, pixels: Pixels) -> av.VideoFrame:
        channels = pixels.astype("<u4", copy=False).view(np.uint8).reshape(*pixels.shape, 4)
        frame = av.VideoFrame.from_numpy_buffer(channels, "bgra")
        # Averaging keeps a cell's colour out of its neighbours.
        return self._reformatter.reformat(
            frame,
            format="yuv420p",
            dst_colorspace=_BT709,
            dst_color_range=_LIMITED_RANGE,
            interpolation="AREA",
        )


class _Aac:
    """The sound stream. It is written as far as the frames have got, so that neither piles up in memory."""

    def __init__(self, file: OutputContainer, soundtrack: Soundtrack, live: bool) -> None:
        self._file, self._soundtrack = file, soundtrack
        options = {"aac_coder": "fast"}
        self._stream = file.add_stream("aac", RATE, options, layout="stereo", bit_rate=160_000)
        # Fragments cannot say that the priming comes before the start, so it takes the first samples' place.
        self._written = _PRIMING if live else 0

    def write_until(self, sample: int) -> None:
        if sample > self._written:
            frame = av.AudioFrame.from_ndarray(self._soundtrack.read(self._written, sample), "fltp", "stereo")
            frame.sample_rate, frame.time_base, frame.pts = RATE, Fraction(1, RATE), self._written
            self._file.mux(self._stream.encode(frame))
            self._written = sample

    def finish(self) -> None:
        self._file.mux(self._stream.encode())


def join_fragments(source: Path, target: Path) -> None:
    """Copy a live clip into the ordinary form, which every video editor takes."""
    with av.open(str(source)) as old, av.open(str(target), "w", format="mp4", options=_INDEX_FIRST) as new:
        streams = [new.add_stream_from_template(stream) for stream in old.streams]
        for packet in old.demux():
            if packet.dts is not None:
                packet.stream = streams[packet.stream.index]
                new.mux(packet)
