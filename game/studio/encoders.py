"""Writing clips and stills, whole or not at all. PyAV loads only when a clip is opened."""

import io
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Protocol

import pygame

from game.base.errors import GliderError
from game.base.files import cause, replacing, write_file
from game.base.i18n import _
from game.studio.clip import Clip, check_writable
from game.studio.pixels import Pixels, new_canvas


class Encoder(Protocol):
    def write(self, pixels: Pixels, ticks: int = 1) -> None:
        """Add a frame that lasts so many ticks of the frame rate. The pixels must not change later."""


@contextmanager
def encoding(clip: Clip, hurry: bool = False) -> Iterator[Encoder]:
    """An MP4 or GIF that takes its name if the block ends well. `hurry` trades file size for speed."""
    import av

    from game.studio.gif import Gif
    from game.studio.mp4 import Mp4

    check_writable(clip.path)
    try:
        with replacing(clip.path) as draft:
            encoder = Gif(clip, draft) if clip.kind == ".gif" else Mp4(clip, draft, hurry)
            with closing(encoder):
                yield encoder
                encoder.finish()
    except av.FFmpegError as error:
        raise GliderError(_("cannot write it: {cause}").format(cause=cause(error)), clip.path) from error


def save_png(surface: pygame.Surface, path: Path) -> None:
    check_writable(path)
    opaque, data = new_canvas(surface.get_size()), io.BytesIO()
    opaque.blit(surface, (0, 0))
    pygame.image.save(opaque, data, "png")
    write_file(path, data.getvalue())
