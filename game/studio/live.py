"""Recording the window as it is played."""

import atexit
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import Condition

import pygame

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.jobs import Job, Progress
from game.studio.encoding.clip import Clip, Size, check_writable
from game.studio.encoding.encoders import Encoder, encoding
from game.studio.encoding.pixels import Pixels, new_canvas, pixels_of
from game.studio.sound.soundtrack import Soundtrack

QUEUE_BYTES = 128 << 20
_FULL_RATE_SECONDS = 10
"""A picture that stays longer is then stored once a second, so that a long pause leaves no backlog."""


class LiveRecorder:
    """Encodes offered pictures in a worker. Times are seconds on any clock that runs forward."""

    def __init__(self, path: Path, size: Size, fps: int = 30, sound: bool = False) -> None:
        """Raises `GliderError` for a bad path, size or rate. MP4 leaves out an odd last row or column."""
        if path.suffix.lower() not in (".mp4", ".gif"):
            raise GliderError(_("a clip's name ends in .mp4 or .gif"), path)
        even = size[0] // 2 * 2, size[1] // 2 * 2
        self._clip = Clip(path, even if path.suffix.lower() == ".mp4" else size, fps)
        check_writable(path)
        self.path = path
        self._soundtrack = Soundtrack() if sound and self._clip.kind == ".mp4" else None
        self._room = max(2, QUEUE_BYTES // (4 * size[0] * size[1]))
        self._waiting: deque[tuple[int, pygame.Surface | None]] = deque()  # By tick; None is the end.
        self._changed = Condition()
        self._start: float | None = None
        self._latest = 0.0
        self._stopped = self._has_frames = False
        self._job = Job(self._work)
        atexit.register(self.wait)

    def offer(self, surface: pygame.Surface, time: float, tunes: Iterable[str] = ()) -> None:
        """The screen shows this, and these tunes begin, at `time`. The first offer starts the clip."""
        if self._stopped or self.done:
            return
        if self._start is None:
            self._start = self._latest = time
        tick, picture = self._tick(time), surface.copy()
        if self._soundtrack:
            for name in tunes:
                self._soundtrack.add(tick / self._clip.fps, name)
        with self._changed:
            # The newest picture always gets in: it may be the one that stays on an idle screen.
            if self._waiting and (self._waiting[-1][0] == tick or len(self._waiting) >= self._room):
                self._waiting.pop()
            self._waiting.append((tick, picture))
            self._changed.notify()

    def stop(self, time: float) -> None:
        """End the clip at this time. The file is whole once `done`, unless there is an `error`."""
        if not self._stopped:
            self._stopped = True
            with self._changed:
                self._waiting.append((self._tick(time), None))
                self._changed.notify()

    @property
    def done(self) -> bool:
        return self._job.done

    @property
    def error(self) -> GliderError | None:
        """Why the clip is missing or cut short. A full disk ends the recording without a `stop`."""
        return self._job.result() if self.done else None

    def wait(self, seconds: float | None = None) -> None:
        """Block until the file is finished, ending it at the last offer if it was not stopped."""
        self.stop(self._latest)
        self._job.wait(seconds)

    def _tick(self, time: float) -> int:
        self._latest = max(self._latest, time)
        return 0 if self._start is None else round((self._latest - self._start) * self._clip.fps)

    def _next(self) -> tuple[int, pygame.Surface | None]:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting)
            return self._waiting.popleft()

    def _work(self, _progress: Progress) -> GliderError | None:
        try:
            if (first := self._next()[1]) is None:
                raise GliderError(_("the recording was stopped before its first frame"), self.path)
            with encoding(self._clip, live=True, soundtrack=self._soundtrack) as encoder:
                self._encode(encoder, first)
        except GliderError as error:
            if not self._has_frames:
                with suppress(OSError):
                    self.path.unlink()
            return error
        finally:
            self._waiting.clear()
            atexit.unregister(self.wait)
        return None

    def _encode(self, encoder: Encoder, picture: pygame.Surface | None) -> None:
        written = 0
        while picture is not None:
            tick, coming = self._next()
            if ticks := max(tick - written, coming is None):
                pixels = _fitted(picture, self._clip.size)
                for length in _lengths(ticks, self._clip.fps):
                    encoder.write(pixels, length)
                    self._has_frames = True
            written, picture = tick, coming


def _lengths(ticks: int, fps: int) -> list[int]:
    """How long each of the frames lasts that hold one picture for so many ticks."""
    seconds = max(0, ticks // fps - _FULL_RATE_SECONDS)
    return [fps] * seconds + [1] * (ticks - seconds * fps)


def _fitted(picture: pygame.Surface, size: Size) -> Pixels:
    """The picture at the clip's size: centred on black, and shrunk if the window has grown."""
    canvas = new_canvas(size)
    place = picture.get_rect()
    if place.w > size[0] + 1 or place.h > size[1] + 1:
        place = place.fit(canvas.get_rect())
        picture = pygame.transform.smoothscale(picture, place.size)
    canvas.blit(picture, (max(0, size[0] - place.w) // 2, max(0, size[1] - place.h) // 2))
    return pixels_of(canvas)
