"""Writing clips and stills, whole or not at all. PyAV loads only when a clip is opened."""

import io
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Protocol

import pygame

from game.base.errors import GliderError
from game.base.files import cause, replacing, write_file
from game.base.i18n import _
from game.studio.encoding.clip import Clip, check_writable
from game.studio.encoding.pixels import Pixels, new_canvas
from game.studio.sound.soundtrack import Soundtrack


class Encoder(Protocol):
    """Takes a clip's frames one at a time."""

    def write(self, pixels: Pixels, ticks: int = 1) -> None:
        """Add a frame that lasts so many ticks of the frame rate. The pixels must not change later."""


@contextmanager
def encoding(clip: Clip, live: bool = False, soundtrack: Soundtrack | None = None) -> Iterator[Encoder]:
    """An MP4 or GIF that takes its name if the block ends well. Only an MP4 has sound.

    A `live` one cannot be made again, so it has its name from the start and keeps what it has got.
    """
    import av

    from game.studio.encoding.gif import Gif
    from game.studio.encoding.mp4 import Mp4, join_fragments

    check_writable(clip.path)
    try:
        with nullcontext(clip.path) if live else replacing(clip.path) as draft:
            encoder = Gif(clip, draft) if clip.kind == ".gif" else Mp4(clip, draft, live, soundtrack)
            with closing(encoder):
                yield encoder
                encoder.finish()
    except (av.FFmpegError, OSError) as error:
        raise GliderError(_("cannot write it: {cause}").format(cause=cause(error)), clip.path) from error
    if live and clip.kind == ".mp4":
        # With no room for a second copy, the fragments stay, and play.
        with suppress(av.FFmpegError, GliderError), replacing(clip.path) as draft:
            join_fragments(clip.path, draft)


def save_png(surface: pygame.Surface, path: Path) -> None:
    check_writable(path)
    opaque, data = new_canvas(surface.get_size()), io.BytesIO()
    opaque.blit(surface, (0, 0))
    pygame.image.save(opaque, data, "png")
    write_file(path, data.getvalue())
