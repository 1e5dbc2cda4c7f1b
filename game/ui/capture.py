"""Recording what is on screen: a clip, or one picture."""

from __future__ import annotations

import sys
from contextlib import AbstractContextManager, suppress
from typing import Protocol

import pygame
from pygame import Rect

from game.base.i18n import _
from game.base.settings import Settings
from game.studio.encoding.clip import new_clip_path
from game.studio.encoding.encoders import save_png
from game.studio.live import LiveRecorder
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, take_left


class CaptureHost(Protocol):
    """What recording needs of the application."""

    time: float
    settings: Settings
    surface: pygame.Surface

    def say(self, text: str) -> None: ...

    def telling_errors(self) -> AbstractContextManager[None]: ...


class Capture:
    """The clip being recorded, those still being written, and the screenshot asked for."""

    def __init__(self, app: CaptureHost) -> None:
        self.app = app
        self.recorder: LiveRecorder | None = None
        self.recording_demo = False
        """Whether a demo file is being recorded."""
        self._finishing: list[LiveRecorder] = []
        self._began = 0.0
        self._seconds_shown = 0
        self._shoot = False
        self._heard: list[str] = []

    @property
    def wants_frame(self) -> bool:
        return self._shoot or self.recorder is not None

    def toggle(self) -> None:
        if self.recorder is None:
            gif, sound = self.app.settings.gif, self.app.settings.clip_sound
            path = new_clip_path(".gif" if gif else ".mp4")
            self.recorder = LiveRecorder(path, self.app.surface.get_size(), 25 if gif else 30, sound)
            self._began, self._heard = self.app.time, []
        else:
            self.recorder.stop(self.app.time)
            self._finishing.append(self.recorder)
            self.recorder = None

    def screenshot(self) -> None:
        """Save the next frame."""
        self._shoot = True

    def hear(self, tune: str) -> None:
        """A tune goes into the clip with the next frame, which shows its cause."""
        if self.recorder:
            self._heard.append(tune)

    def take(self, frame: pygame.Surface) -> None:
        if self.recorder:
            self.recorder.offer(frame, self.app.time, self._heard)
            self._heard.clear()
        if self._shoot:
            self._shoot = False
            with self.app.telling_errors():
                path = new_clip_path(".png")
                save_png(frame, path)
                self.app.say(_("Saved {file}").format(file=path))

    def update(self) -> bool:
        """Tell of finished clips; True if the recording mark has changed."""
        if self.recorder and self.recorder.error:
            self.toggle()
        for recorder in [recorder for recorder in self._finishing if recorder.done]:
            self._finishing.remove(recorder)
            if recorder.error:
                raise recorder.error
            self.app.say(_("Saved {file}").format(file=recorder.path))
        return self.recorder is not None and self._seconds_shown != int(self.app.time - self._began)

    def draw_mark(self, ui: Ui) -> None:
        if self.recording_demo:
            text = _("Recording a demo file. {key} ends it.").format(key=ui.bindings.shown("take"))
            ui.bubble(text, Rect(0, ui.area.bottom - 4 * ROW, 0, 0))
        if self.recorder:
            self._seconds_shown = seconds = int(self.app.time - self._began)
            inside = ui.panel(Rect(ui.area.centerx - 44, 44, 88, ROW), GAP // 2)
            ui.icon("record", take_left(inside, ROW), ui.theme.bad)
            ui.text(f"{seconds // 60}:{seconds % 60:02}", inside, may_cut=True)

    def finish(self) -> None:
        """Leave every clip playable."""
        if self.recorder:
            self.toggle()
        for recorder in self._finishing:
            recorder.wait()
            with suppress(OSError):  # The terminal may be gone.
                print(recorder.error or _("Saved {file}").format(file=recorder.path), file=sys.stderr)
