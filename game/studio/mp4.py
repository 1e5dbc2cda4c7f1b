"""MP4 that plays everywhere: H.264 in yuv420p, tagged BT.709, with its index at the front."""

from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import VideoReformatter

from game.studio.clip import Clip
from game.studio.pixels import Pixels

_BT709, _LIMITED_RANGE, _SRGB_CURVE = 1, 1, 13
_THREADS = 4
"""Fixed, because x264's output depends on it."""


class Mp4:
    def __init__(self, clip: Clip, draft: Path, hurry: bool) -> None:
        self._file = av.open(str(draft), "w", format="mp4", options={"movflags": "+faststart"})
        options = {"crf": "14", "preset": "ultrafast" if hurry else "fast", "tune": "animation"}
        self._stream = self._file.add_stream("libx264", clip.fps, options=options)
        codec = self._stream.codec_context
        codec.width, codec.height = clip.size
        codec.pix_fmt, codec.time_base = "yuv420p", Fraction(1, clip.fps)
        codec.thread_type, codec.thread_count = "FRAME", _THREADS
        codec.colorspace = codec.color_primaries = _BT709
        codec.color_trc, codec.color_range = _SRGB_CURVE, _LIMITED_RANGE
        self._reformatter = VideoReformatter()
        self._last: tuple[Pixels, av.VideoFrame] | None = None
        self._ticks = 0

    def write(self, pixels: Pixels, ticks: int = 1) -> None:
        if self._last is None or self._last[0] is not pixels:
            self._last = pixels, self._converted(pixels)
        frame = self._last[1]
        frame.pts = self._ticks
        self._file.mux(self._stream.encode(frame))
        self._ticks += ticks

    def finish(self) -> None:
        self._file.mux(self._stream.encode())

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
