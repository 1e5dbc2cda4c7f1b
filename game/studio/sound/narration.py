"""A narration or music file, decoded as far as it is needed."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer

from game.base.errors import GliderError
from game.base.files import cause
from game.base.i18n import _
from game.studio.sound.soundtrack import RATE, Samples

_THIS_FILE_ONLY = {"protocol_whitelist": "none"}
"""FFmpeg would follow a playlist to other files, and to the network."""


class Narration:
    """The sound in a file, and silence after it."""

    def __init__(self, file: InputContainer, path: Path) -> None:
        self._path, self._chunks = path, _decoded(file)
        self._kept: Samples = np.zeros((2, 0), np.float32)
        if not (file.streams.audio and self.goes_on(0)):
            raise GliderError(_("there is no sound in this file"), path)

    def goes_on(self, count: int) -> bool:
        """Whether more than so many samples are left."""
        with _reading(self._path):
            while self._kept.shape[1] <= count and (chunk := next(self._chunks, None)) is not None:
                self._kept = np.concatenate((self._kept, chunk), axis=1)
        return bool(self._kept.shape[1] > count)

    def read(self, count: int) -> Samples:
        self.goes_on(count)
        taken, self._kept = self._kept[:, :count], self._kept[:, count:]
        return np.pad(np.nan_to_num(taken), ((0, 0), (0, count - taken.shape[1])))


@contextmanager
def open_narration(path: Path) -> Iterator[Narration]:
    with ExitStack() as stack:
        with _reading(path):
            data = stack.enter_context(path.open("rb"))
            file = stack.enter_context(av.open(data, "r", options=_THIS_FILE_ONLY, metadata_errors="ignore"))
        yield Narration(file, path)


def _decoded(file: InputContainer) -> Iterator[Samples]:
    resampler = av.AudioResampler("fltp", "stereo", RATE)
    for packet in file.demux(file.streams.audio[0]):
        # Players pass over a damaged packet too: a cut MP3, or one with tags at its end, has one.
        with suppress(av.InvalidDataError):
            for frame in packet.decode():
                yield from (np.asarray(part.to_ndarray(), np.float32) for part in resampler.resample(frame))
    yield from (np.asarray(part.to_ndarray(), np.float32) for part in resampler.resample(None))


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (av.FFmpegError, OSError, ValueError) as error:
        message = _("cannot read it as sound, such as WAV, MP3, M4A, OGG or FLAC: {cause}")
        raise GliderError(message.format(cause=cause(error)), path) from error
