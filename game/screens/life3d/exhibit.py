"""3D Life's card in the Laboratory."""

from collections.abc import Sequence
from itertools import cycle

from pygame import Rect

from game.base.i18n import N_, _
from game.life3d.autosave import has_saved_cube
from game.life3d.presets import PRESETS_3D
from game.life3d.session import CubeSession
from game.screens.laboratory.exhibit import Exhibit
from game.screens.life3d.screen import Life3DScreen, open_last_cube
from game.screens.life3d.view import CubeView
from game.ui.app import App
from game.ui.dialog import Choice
from game.ui.frame import Ui

_SHOWN = ("snowflake", "4555", "clouds", "fortress", "fireworks", "crystal")
_SECONDS = 8
_HEAD_START = 5


class Life3DExhibit(Exhibit):
    """The presets, one after another, on a turntable."""

    id = "life3d"
    title = N_("3D Life")
    blurb = N_(
        "Life in a cube that you can turn in your hand. Fly gliders through it, grow crystals from "
        "a single cell, and watch noise gather into clouds."
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._presets = cycle(PRESETS_3D[id] for id in _SHOWN)
        self._show_next()

    def _show_next(self) -> None:
        preset = next(self._presets)
        cube = preset.start().later(preset.best if self.app.settings.reduced_motion else _HEAD_START)
        self._session, self._left = CubeSession(cube, preset.source()), float(_SECONDS)
        self._session.speed = preset.speed
        self._session.run(True)
        self._view = CubeView(self.app, cube)
        self._view.arrive(cube)
        self._view.spinning = True

    def update(self, seconds: float) -> bool:
        self._left -= seconds
        if self._left < 0:
            self._show_next()
        self._session.update(seconds)
        return self._view.update(seconds, self._session.cube, self._session.speed)

    def settle(self) -> None:
        self._session.wait()
        self._view.settle()

    def draw(self, ui: Ui, rect: Rect) -> None:
        self._view.paint(ui, rect, self._view.staging)

    def enter(self) -> None:
        self.app.open(Life3DScreen(self.app))

    def other_ways(self) -> Sequence[Choice]:
        return [(_("Your last cube"), lambda: open_last_cube(self.app))] if has_saved_cube() else []
