"""Recording what is on screen: a clip, or one picture."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.base.i18n import _
from game.studio.live import LiveRecorder, new_clip_path, save_png
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, take_left

if TYPE_CHECKING:
    from game.ui.app import App


class Capture:
    def __init__(self, app: App) -> None:
        self.app = app
        self.recorder: LiveRecorder | None = None
        self.taking = False
        """Whether a demo file is being recorded."""
        self._finishing: list[LiveRecorder] = []
        self._began = 0.0
        self._seconds_shown = 0
        self._shoot = False

    @property
    def wants_frame(self) -> bool:
        return self._shoot or self.recorder is not None

    def toggle(self) -> None:
        if self.recorder is None:
            gif = self.app.settings.gif
            path = new_clip_path(".gif" if gif else ".mp4")
            self.recorder = LiveRecorder(path, self.app.surface.get_size(), 25 if gif else 30)
            self._began = self.app.time
        else:
            self.recorder.stop(self.app.time)
            self._finishing.append(self.recorder)
            self.recorder = None

    def screenshot(self) -> None:
        """Save the next frame."""
        self._shoot = True

    def take(self, frame: pygame.Surface) -> None:
        if self.recorder:
            self.recorder.offer(frame, self.app.time)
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
        if self.taking:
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
            print(recorder.error or _("Saved {file}").format(file=recorder.path), file=sys.stderr)
