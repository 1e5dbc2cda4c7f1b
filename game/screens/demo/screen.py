"""Playing a demo file. It loads again whenever the file is saved."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from game.base.errors import GliderError, sentence
from game.base.file_watcher import FileWatcher
from game.base.i18n import _
from game.base.jobs import Job
from game.formats.placing import NO_OVERRIDES, Overrides
from game.life.board import OutOfRoom
from game.render.glyphs import glyph_warning
from game.render.overlay import Overlay
from game.render.text import CHAR, cut
from game.screens.board.screen import banner
from game.screens.demo.timeline import FPS, draw_timeline
from game.screens.demo.viewfinder import Viewfinder
from game.studio.files.reading import load_demo
from game.studio.player import Player
from game.studio.sound.cue_sounds import tunes_of
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.frame import Spot, Ui, text_width
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, inset, take_bottom, take_left, take_right, take_top
from game.ui.widgets import action_button, button


class DemoScreen(Layer):
    """Plays a demo file."""

    arrows_move_focus = False

    def __init__(
        self, app: App, path: Path, overrides: Overrides = NO_OVERRIDES, idling: bool = False
    ) -> None:
        """An `idling` demo plays once, and any key or click ends it."""
        super().__init__(app)
        self._watch, self._overrides, self._idling = FileWatcher(path), overrides, idling
        self.player: Player | None = None
        self.seconds, self.playing = 0.0, True
        self._painted: float | None = None
        """The latest moment that the player had ready."""
        self.error = ""
        self._finder = Viewfinder(app)
        self._tunes: list[tuple[float, str]] = []
        self._loading: Job[Player] | None = self._load()

    def _load(self) -> Job[Player]:
        return Job(lambda _progress: Player(load_demo(self._watch.path, self._overrides)))

    def settle(self) -> None:
        if self._loading:
            self._loading.wait()

    def update(self, seconds: float) -> bool:
        if self._watch.saved(seconds):
            self._loading = self._load()
        try:
            if self._loading and self._loading.done:
                loading, self._loading = self._loading, None
                self.player, self.error, self._painted = loading.result(), "", None
                self._tunes = [] if self._idling else list(tunes_of(self.player.demo))
                if warning := glyph_warning(self.player.demo.texts):
                    self.app.warn(sentence(warning))
            return self._play(self.player, seconds) if self.player else bool(self._loading)
        except GliderError as error:
            self.error, self.playing = error.brief, self.playing and not isinstance(error, OutOfRoom)
            self.seconds = self._painted or 0.0
            return True

    def _play(self, player: Player, seconds: float) -> bool:
        if self.playing and self._painted == self.seconds:
            before, self.seconds = self.seconds, self.seconds + min(seconds, 0.1)
            for name in {name for time, name in self._tunes if before <= time < self.seconds}:
                self.app.sound(name)
        if self.seconds > player.duration:
            self.seconds = 0.0
            if self._idling:
                self.leave()
        if self._painted == self.seconds:
            return False
        self._painted = self.seconds if player.ready(self.seconds) else None
        return True

    def key(self, chord: str) -> bool:
        if self._idling:
            self.leave()
        return self._idling

    def escape(self) -> None:
        if self.app.hidden:
            self.app.hidden = False
        else:
            self.leave()

    def help_lines(self) -> Sequence[str]:
        return [
            _("Click a cell to copy its place, or drag a box to copy it as a view."),
            _("The wheel zooms and a right drag pans, until the demo plays on."),
        ]

    def handlers(self) -> dict[str, Handler]:
        finder, frame = self._finder, self.seconds * FPS
        return {
            "run": Handler(self._toggle, on=self.playing),
            "step": Handler(lambda: self._seek(math.floor(frame + 1.001) / FPS), label=_("Next frame")),
            "step_back": Handler(
                lambda: self._seek(math.ceil(frame - 1.001) / FPS), label=_("Previous frame")
            ),
            "pan_right": Handler(partial(self._seek_cue, 1), label=_("Next cue")),
            "pan_left": Handler(partial(self._seek_cue, -1), label=_("Previous cue")),
            "reset": Handler(lambda: setattr(self, "seconds", 0.0)),
            "zoom_in": Handler(partial(finder.zoom, 1)),
            "zoom_out": Handler(partial(finder.zoom, -1)),
            "fit": Handler(
                lambda: setattr(finder, "camera", None),
                bool(finder.camera),
                label=_("Back to the demo's view"),
            ),
            "copy": Handler(
                lambda: finder.copy(finder.cell_line), bool(finder.cell_line), label=_("Copy the cell")
            ),
            "copy_level": Handler(
                lambda: finder.copy(finder.view_line), bool(finder.view_line), label=_("Copy the view")
            ),
            "hide": Handler(lambda: setattr(self.app, "hidden", not self.app.hidden)),
        }

    def _toggle(self) -> None:
        self.playing = not self.playing
        if self.playing:
            self._finder.camera = None

    def _seek(self, seconds: float) -> None:
        self.seconds, self.playing = max(0.0, min(seconds, self.player.duration if self.player else 0)), False

    def _seek_cue(self, way: int) -> None:
        times = [0, *(cue.time for cue in self.player.demo.cues), self.player.duration] if self.player else []
        beyond = [time for time in times if (time - self.seconds) * way > 0] or [self.seconds]
        self._seek(min(beyond) if way > 0 else max(beyond))

    def draw(self, ui: Ui) -> None:
        area = ui.area
        bar = None if self._idling or self.app.hidden else take_bottom(area, 2 * ROW + 3 * GAP // 2)
        if self.player and self._painted is not None:
            surface, theme = ui.surface.subsurface(area), ui.theme if self._idling else None
            view = self.player.paint(surface, self._painted, theme, self._finder.camera)
            if bar:
                overlay = Overlay(surface, view, self.player.demo.world, ui.theme)
                self._finder.draw(ui, overlay, self.player.room(self._painted, area.size), not self.playing)
        else:
            ui.fill(area, ui.theme.background)
        if self.error:
            banner(ui, inset(area), self.error, bad=True)
        if self._idling:
            ui.add(Spot("demo", area, press=lambda _at, _button: self.leave()))
            ui.text(_("Press any key"), Rect(0, GAP, area.w - 2 * GAP, ROW), ui.theme.edge, "right")
        if bar:
            self._draw_bar(ui, ui.panel(bar, GAP // 2))

    def _draw_bar(self, ui: Ui, area: Rect) -> None:
        row = take_top(area, ROW, GAP // 2)
        if self.player:
            length = f"{self.player.duration:.2f}"
            clock = take_right(row, (2 * len(length) + 4) * CHAR, GAP)
            ui.text(f"{self.seconds:.2f} / {length}", clock.move(-GAP, 0), align="right")
            draw_timeline(ui, row, self.player.demo, self.seconds, self._seek)
        button(ui, "back", take_left(area, ROW, GAP), "", self.leave, icon="back", tip=_("Back  [Esc]"))
        icons = {"pan_left": "left", "pan_right": "right", "run": "pause" if self.playing else "play"}
        for name in ("reset", "pan_left", "step_back", "run", "step", "pan_right"):
            action_button(ui, name, take_left(area, ROW, 2), icon=icons.get(name))
        for name in ("help", "record", "fit"):
            action_button(ui, name, take_right(area, ROW, 2))
        area.inflate_ip(-2 * GAP, 0)
        needed = text_width(self._finder.cell_line) + ROW + GAP
        cell = take_left(area, min(200, max(needed, area.w * 3 // 10)), 2)
        for name, line, rect in (
            ("copy", self._finder.cell_line, cell),
            ("copy_level", self._finder.view_line, take_left(area, min(400, area.w))),
        ):
            if line:
                room = rect.w - ROW - GAP
                shown = line if text_width(line) <= room else line.partition("= ")[2]
                action_button(ui, name, rect, cut(shown, room), icon="copy", flat=True)
