"""What a recording is to be: a file, a size and a frame rate, all checked before any work."""

import os
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from game.base.errors import GliderError
from game.base.files import cause, make_folder
from game.base.i18n import _
from game.base.paths import clips_folder

Size = tuple[int, int]

SUFFIXES = (".mp4", ".gif", ".png")
MIN_SIDE, MAX_SIDE = 16, 8192
MAX_PIXELS = 7680 * 4320
MAX_FPS = 120
MAX_GIF_FPS = 50
"""Viewers slow a GIF down if a frame lasts less than two hundredths of a second."""

_handed_out: set[Path] = set()


@dataclass(frozen=True)
class Clip:
    """The file to be recorded: its path, size and frame rate."""

    path: Path
    size: Size
    asked_fps: int

    def __post_init__(self) -> None:
        (w, h), kind = self.size, self.kind
        if kind not in SUFFIXES:
            raise GliderError(_("a recording's name ends in .mp4, .gif or .png"), self.path)
        check_size(self.size)
        if kind == ".mp4" and (w % 2 or h % 2):
            message = _("MP4 needs an even width and height; use {w}x{h}")
            raise GliderError(message.format(w=w + w % 2, h=h + h % 2))
        if not 1 <= self.asked_fps <= MAX_FPS:
            raise GliderError(_("the frame rate is 1 to {n} a second").format(n=MAX_FPS))

    @property
    def kind(self) -> str:
        return self.path.suffix.lower()

    @property
    def fps(self) -> int:
        return min(self.asked_fps, MAX_GIF_FPS) if self.kind == ".gif" else self.asked_fps


def check_size(size: Size) -> None:
    w, h = size
    if not (min(w, h) >= MIN_SIDE and max(w, h) <= MAX_SIDE and w * h <= MAX_PIXELS):
        message = _("a picture is {least} to {most} pixels a side and at most 8K in all, not {w}x{h}")
        raise GliderError(message.format(least=MIN_SIDE, most=MAX_SIDE, w=w, h=h))


def check_writable(path: Path) -> None:
    """Refuse a path that cannot become a file."""
    try:
        folder = Path(os.path.realpath(path)).parent
        if not folder.is_dir():
            raise GliderError(_("its folder does not exist; make the folder first"), path)
        if path.exists() and not path.is_file():
            raise GliderError(_("this is a folder or a device; name a file"), path)
        if not os.access(folder, os.W_OK):
            raise GliderError(_("its folder cannot be written to; choose another"), path)
    except (OSError, ValueError) as error:
        raise GliderError(_("cannot write it: {cause}").format(cause=cause(error)), path) from error


def new_clip_path(suffix: str) -> Path:
    """An unused, dated name in the clips folder, which is made if need be."""
    folder, stem = make_folder(clips_folder()), f"gliderworks-{datetime.now():%Y-%m-%d-%H%M%S}"
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.{suffix.lstrip('.')}" for n in count(1))
    # A clip that is still being written is not yet under its name.
    path = next(name for name in names if name not in _handed_out and not os.path.lexists(name))
    _handed_out.add(path)
    return path
