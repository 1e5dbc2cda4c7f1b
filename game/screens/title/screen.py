"""The title screen."""

from itertools import cycle

from pygame import Rect

from game import __version__
from game.base.i18n import _
from game.play.autosave import has_autosave
from game.puzzles.campaign.daily import Dailies
from game.puzzles.campaign.progress import PlayerProgress, today
from game.render.text import LINE
from game.render.theme import Colour
from game.screens.demo.screen import DemoScreen
from game.screens.dialogs.file_browser import OpenDialog
from game.screens.editor.screen import EditorScreen
from game.screens.glider.screen import GliderScreen
from game.screens.laboratory.screen import LaboratoryScreen
from game.screens.levels.daily_screen import DailyScreen
from game.screens.levels.screen import LevelsScreen
from game.screens.sandbox.screen import SandboxScreen, resume
from game.screens.settings.screen import SettingsScreen
from game.screens.title.backdrop import Backdrop, Logo
from game.studio.files.reading import shipped_demos
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Choice
from game.ui.frame import Spot, Ui, text_width
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, centred, take_left, take_right, take_top
from game.ui.widgets import button_width, face

IDLE_SECONDS = 30


class TitleScreen(Layer):
    """The main menu; left alone, it plays demos."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._backdrop, self._logo = Backdrop(), Logo()
        self._demos = cycle(shipped_demos().values())
        self._can_continue = has_autosave()
        self._idle, self._last_input = 0.0, app.inputs.last_at
        self._mouse = app.inputs.mouse
        self._dailies = Dailies(PlayerProgress(app.warn))
        self.memory.focus = "levels"

    def _menu(self) -> dict[str, Choice]:
        """The ways to play."""
        app = self.app
        return {
            "levels": (_("Play"), lambda: app.open(LevelsScreen(app))),
            "daily": (_("Daily puzzle"), lambda: app.open(DailyScreen(app))),
            "sandbox": (_("Sandbox"), lambda: app.open(SandboxScreen(app))),
            **({"continue": (_("Your last board"), lambda: resume(app))} if self._can_continue else {}),
            "laboratory": (_("Laboratory"), lambda: app.open(LaboratoryScreen(app))),
        }

    def _extras(self) -> dict[str, Choice]:
        app = self.app
        return {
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
        self._dailies.progress.refresh()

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
        self._backdrop.draw(ui, self.app.settings.afterglow)
        theme = ui.theme
        logo = self._logo.draw(
            ui, (ui.area.centerx, ui.area.h * 21 // 100), min(ui.area.w * 3 // 4, ui.area.h * 4 // 3)
        )
        ui.add(Spot("logo", logo, press=lambda _at, _button: self._logo.stir(ui.time)))
        motto = _("Conway's Life, as a game")
        strip = centred((text_width(motto) + 2 * GAP, LINE + 4), ui.area).move_to(top=logo.bottom + 2 * GAP)
        ui.text(motto, strip, theme.survivor, "centre")
        # Only a mouse that moves takes the focus: it may lie anywhere when the window opens.
        if self._mouse and ui.mouse != self._mouse and ui.hover in self._menu() | self._extras():
            self.memory.focus = ui.hover
        self._mouse = ui.mouse
        self._draw_menus(ui, Rect(0, strip.bottom, ui.area.w, ui.area.h * 9 // 10 - strip.bottom))
        footer = f"{__version__} · {ui.bindings.shown('help')} {_('Help')}"
        corner = Rect(0, 0, text_width(footer) + 2 * GAP, ROW).move_to(bottomright=ui.area.bottomright)
        ui.text(footer, ui.panel(corner), theme.dim, "centre")

    def _draw_menus(self, ui: Ui, room: Rect) -> None:
        menu, extras, row_height = self._menu(), self._extras(), ROW + GAP
        height = len(menu) * row_height + LINE + 2 * GAP
        room = centred((room.w, height + ROW + 4 * GAP), room)
        area = ui.panel(centred((304, height), take_top(room, height, 3 * GAP)))
        for n, (id, entry) in enumerate(menu.items()):
            row = take_top(area, row_height + (0 if n else LINE))
            ink = _entry(ui, id, row, entry, 1 if n else 2)
            if ui.focused(id):
                ui.icon("glider", Rect(row.x + GAP, row.y, ROW, row.h), ink)
            if id == "daily":
                self._draw_streak(ui, row.move(-GAP, 0), ink if ui.focused(id) else ui.theme.target)
        widths = [button_width(text) + GAP for text, _run in extras.values()]
        area = ui.panel(centred((sum(widths) + GAP, ROW + GAP), room), GAP // 2)
        for (id, entry), width in zip(extras.items(), widths, strict=True):
            _entry(ui, id, take_left(area, width), entry, quiet=True)

    def _draw_streak(self, ui: Ui, row: Rect, ink: Colour) -> None:
        """The run of days, with a tick once today's is won."""
        if streak := self._dailies.streak(today()):
            ui.icon("tick" if self._dailies.on_time(today()) else "flame", take_right(row, 18, 4), ink)
            ui.text(str(streak), row, ink, "right")


def _entry(ui: Ui, id: str, rect: Rect, entry: Choice, scale: int = 1, quiet: bool = False) -> Colour:
    ink = face(ui, rect, hover=False, on=ui.focused(id), flat=True)
    hushed = quiet and not ui.focused(id)
    ui.text(entry[0], rect, ui.theme.dim if hushed else ink, "centre", scale=scale, bold=not quiet)
    ui.add(Spot(id, rect, activate=entry[1]))
    return ink
