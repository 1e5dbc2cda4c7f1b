"""From a demo to a file, with no display."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.jobs import Progress, unwatched
from game.studio.demo import MAX_SECONDS, Demo
from game.studio.encoding.clip import Clip, Size, check_writable
from game.studio.encoding.encoders import encoding, save_png
from game.studio.encoding.pixels import Pixels, new_canvas, pixels_of
from game.studio.player import Player
from game.studio.sound.soundtrack import Soundtrack


def render(
    demo: Demo,
    path: Path,
    size: Size = (1280, 720),
    fps: int = 30,
    seconds: float | None = None,
    progress: Progress = unwatched,
    soundtrack: Soundtrack | None = None,
) -> None:
    """Write the first `seconds` of a demo, by default all of it; a PNG shows the moment they end.

    Past its end a demo goes on as its last cues left it. Safe in a `Job`; cancelling leaves no file.
    """
    clip, seconds = Clip(path, size, fps), demo.seconds if seconds is None else seconds
    check_writable(path)
    if not 0 <= seconds <= MAX_SECONDS:
        raise GliderError(_("a recording lasts 0 to {n:,} seconds").format(n=MAX_SECONDS))
    player = Player(demo)
    if clip.kind == ".png":
        canvas = new_canvas(size)
        player.board(seconds, progress)
        player.paint(canvas, seconds)
        save_png(canvas, path)
    else:
        with encoding(clip, soundtrack=soundtrack) as encoder:
            for pixels in frames(player, clip, seconds, progress):
                encoder.write(pixels)


def frames(player: Player, clip: Clip, seconds: float, progress: Progress = unwatched) -> Iterator[Pixels]:
    canvas, count = new_canvas(clip.size), max(1, round(seconds * clip.fps))
    for n in range(count):
        progress(done := n / count)
        if not player.holds(n / clip.fps, clip.size, partial(_report, progress, done)):
            player.paint(canvas, n / clip.fps)
            pixels = pixels_of(canvas)
        yield pixels


def _report(progress: Progress, done: float, _share_of_frame: float) -> None:
    """A slow frame must still notice that it is cancelled."""
    progress(done)
