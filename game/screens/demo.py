"""Playing a demo file. It loads again whenever the file is saved."""

from pathlib import Path

from pygame import Rect

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.jobs import Job
from game.base.watch import Watch
from game.formats.placing import NO_OVERRIDES, Overrides
from game.life.board import OutOfRoom
from game.screens.parts.board_screen import BAR, banner
from game.studio.player import Player
from game.studio.reading import load_demo
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.frame import Spot, Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, inset, take_bottom, take_left, take_right
from game.ui.widgets import action_button, button, slider

_TICKS = 10
"""The slider's steps to a second."""


class DemoScreen(Layer):
    arrows_move_focus = False

    def __init__(
        self, app: App, path: Path, overrides: Overrides = NO_OVERRIDES, idling: bool = False
    ) -> None:
        """An `idling` demo plays once, and any key or click ends it."""
        super().__init__(app)
        self._watch, self._overrides, self._idling = Watch(path), overrides, idling
        self.player: Player | None = None
        self.seconds, self.playing = 0.0, True
        self._painted: float | None = None
        """The latest moment that the player had ready."""
        self.error = ""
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
            return self._play(self.player, seconds) if self.player else bool(self._loading)
        except GliderError as error:
            self.error, self.playing = error.brief, self.playing and not isinstance(error, OutOfRoom)
            self.seconds = self._painted or 0.0
            return True

    def _play(self, player: Player, seconds: float) -> bool:
        if self.playing and self._painted == self.seconds:
            self.seconds += min(seconds, 0.1)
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

    def handlers(self) -> dict[str, Handler]:
        return {
            "run": Handler(lambda: setattr(self, "playing", not self.playing), on=self.playing),
            "step": Handler(lambda: self._seek(self.seconds + 1 / _TICKS)),
            "step_back": Handler(lambda: self._seek(self.seconds - 1 / _TICKS)),
            "reset": Handler(lambda: setattr(self, "seconds", 0.0)),
            "hide": Handler(lambda: setattr(self.app, "hidden", not self.app.hidden)),
        }

    def _seek(self, seconds: float) -> None:
        self.seconds, self.playing = max(0.0, min(seconds, self.player.duration if self.player else 0)), False

    def draw(self, ui: Ui) -> None:
        area = ui.area
        bar = None if self._idling or self.app.hidden else take_bottom(area, BAR)
        if self.player and self._painted is not None:
            self.player.paint(ui.surface.subsurface(area), self._painted, ui.theme if self._idling else None)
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
        duration = self.player.duration if self.player else 0
        button(ui, "back", take_left(area, ROW, GAP), "", self.leave, icon="back", tip=_("Back  [Esc]"))
        action_button(ui, "reset", take_left(area, ROW, 2))
        action_button(ui, "run", take_left(area, ROW, GAP), icon="pause" if self.playing else "play")
        for name in ("help", "record"):
            action_button(ui, name, take_right(area, ROW, 2))
        ui.text(f"{self.seconds:.1f} / {duration:.1f}", take_right(area, 144), align="centre")
        slider(
            ui,
            "time",
            area,
            int(self.seconds * _TICKS),
            int(duration * _TICKS),
            lambda n: self._seek(n / _TICKS),
        )
