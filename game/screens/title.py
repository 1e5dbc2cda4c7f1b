"""The title screen."""

from collections.abc import Callable
from itertools import cycle

from pygame import Rect

from game import __version__
from game.base.i18n import _
from game.play.autosave import has_autosave
from game.render.text import LINE
from game.screens.demo import DemoScreen
from game.screens.dialogs.files import OpenDialog
from game.screens.editor import EditorScreen
from game.screens.glider import GliderScreen
from game.screens.levels import LevelsScreen
from game.screens.parts.backdrop import Backdrop, Logo
from game.screens.sandbox import SandboxScreen, resume
from game.screens.settings import SettingsScreen
from game.studio.reading import shipped_demos
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.frame import Spot, Ui, text_width
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, centred, take_top
from game.ui.widgets import face

IDLE_SECONDS = 30


class TitleScreen(Layer):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._backdrop, self._logo = Backdrop(), Logo()
        self._demos = cycle(shipped_demos().values())
        self._can_continue = has_autosave()
        self._idle, self._last_input = 0.0, app.inputs.last_at
        self._hover: str | None = None
        self.memory.focus = "continue" if self._can_continue else "levels"

    def _menu(self) -> dict[str, tuple[str, Callable[[], object]]]:
        app = self.app
        return {
            **({"continue": (_("Continue"), lambda: resume(app))} if self._can_continue else {}),
            "levels": (_("Play levels"), lambda: app.open(LevelsScreen(app))),
            "sandbox": (_("Sandbox"), lambda: app.open(SandboxScreen(app))),
            "glider": (_("Glider mode"), lambda: app.open(GliderScreen(app))),
            "editor": (_("Level editor"), lambda: app.open(EditorScreen(app))),
            "open": (_("Open a file"), self._open),
            "settings": (_("Settings"), lambda: app.open(SettingsScreen(app))),
            "quit": (_("Quit"), app.quit),
        }

    def _open(self) -> None:
        self.app.open(OpenDialog(self.app, None, self.app.open_file))

    def handlers(self) -> dict[str, Handler]:
        return {"open": Handler(self._open)}

    def escape(self) -> None:
        """One Esc too many should not close the game."""
        self.memory.focus = "quit"

    def uncovered(self) -> None:
        self._idle, self._can_continue = 0.0, has_autosave()

    def update(self, seconds: float) -> bool:
        stirred = self.app.top is not self or self._last_input != self.app.inputs.last_at
        self._idle, self._last_input = 0.0 if stirred else self._idle + seconds, self.app.inputs.last_at
        if self.app.settings.reduced_motion:
            return False
        if self._idle > IDLE_SECONDS:
            self._idle = 0.0
            self.app.open(DemoScreen(self.app, next(self._demos), idling=True))
        return self._backdrop.update(seconds)

    def draw(self, ui: Ui) -> None:
        self._backdrop.draw(ui)
        menu, theme = self._menu(), ui.theme
        row_height = ROW + (GAP if ui.area.h >= 680 else 0)
        logo = self._logo.draw(
            ui, (ui.area.centerx, ui.area.h * 21 // 100), min(ui.area.w * 3 // 4, ui.area.h * 4 // 3)
        )
        ui.add(Spot("logo", logo, press=lambda _at, _button: self._logo.stir(ui.time)))
        motto = _("Conway's Life, as a game")
        strip = centred((text_width(motto) + 2 * GAP, LINE + 4), ui.area).move_to(top=logo.bottom + 2 * GAP)
        ui.text(motto, strip, theme.survivor, "centre")
        box = centred(
            (272, len(menu) * row_height + 2 * GAP),
            Rect(0, strip.bottom, ui.area.w, ui.area.h * 9 // 10 - strip.bottom),
        )
        area = ui.panel(box)
        if ui.hover != self._hover and ui.hover in menu:
            self.memory.focus = ui.hover
        self._hover = ui.hover
        for id, (text, run) in menu.items():
            row = take_top(area, row_height)
            ink = face(ui, row, hover=False, on=ui.focused(id), flat=True)
            if ui.focused(id):
                ui.icon("glider", Rect(row.x + GAP, row.y, ROW, row.h), ink)
            ui.text(text, row, ink, "centre", bold=True)
            ui.add(Spot(id, row, activate=run))
        footer = f"{__version__} · {ui.bindings.shown('help')} {_('Help')}"
        corner = Rect(0, 0, text_width(footer) + 2 * GAP, ROW).move_to(bottomright=ui.area.bottomright)
        ui.text(footer, ui.panel(corner), theme.dim, "centre")
