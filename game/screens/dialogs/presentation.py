"""Presentation mode: getting the window ready for a recorder."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.base.i18n import N_, _
from game.ui.app import App
from game.ui.dialog import Choice, Form, whole_number
from game.ui.field import text_field
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, columns, take_top
from game.ui.widgets import button, choice, labelled, setting_box

SIZES = {"720p": (1280, 720), "1080p": (1920, 1080), N_("Square"): (1080, 1080), N_("Vertical"): (1080, 1920)}
_LABEL = 192


class PresentationDialog(Form):
    """Chooses the window's size and what an audience sees."""

    size = 560, 412

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.title, self._can_hide = _("Presentation"), "hide" in app.handlers()
        self._seed, self._density = str(app.settings.soup_seed or ""), str(app.settings.soup_density)

    def fields(self, ui: Ui, area: Rect) -> None:
        app = self.app
        ui.heading(_("Window size"), area)
        for (name, size), rect in zip(
            SIZES.items(), columns(take_top(area, ROW, GAP), len(SIZES)), strict=True
        ):
            current, tip = app.surface.get_size() == size, f"{size[0]}×{size[1]}"
            button(ui, f"size.{name}", rect, _(name), partial(self._resize, size), on=current, tip=tip)
        setting_box(ui, app, take_top(area, ROW), "show_keys", _("Show keys and clicks"))
        setting_box(ui, app, take_top(area, ROW, GAP), "big_cursor", _("Large cursor"))
        row = labelled(ui, take_top(area, ROW, GAP // 2), _("Soup seed"), _LABEL)
        text_field(
            ui, "seed", row, self._seed, partial(setattr, self, "_seed"), _("a new soup each time"), most=9
        )
        row = labelled(ui, take_top(area, ROW, GAP // 2), _("Soup density, %"), _LABEL)
        text_field(ui, "density", row, self._density, partial(setattr, self, "_density"), most=3)
        row = labelled(ui, take_top(area, ROW, GAP // 2), _("Record clips as"), _LABEL)
        choice(
            ui,
            "gif",
            row,
            [(False, "MP4"), (True, "GIF")],
            app.settings.gif,
            lambda gif: app.change_settings(gif=gif),
        )
        if not app.settings.gif:
            setting_box(ui, app, take_top(area, ROW), "clip_sound", _("Record the game's sound too"))

    def _resize(self, size: tuple[int, int]) -> None:
        self.app.full_screen, self.app.wanted_size = False, size

    def choices(self) -> Sequence[Choice]:
        hide = [(_("Hide the interface"), self._present)] if self._can_hide else []
        return [(_("OK"), self.accept), *hide]

    def submit(self) -> None:
        seed = whole_number(self._seed.strip() or "0", _("Soup seed"), 0, 10**9)
        self.app.change_settings(
            soup_seed=seed, soup_density=whole_number(self._density, _("Soup density, %"), 1, 100)
        )

    def escape(self) -> None:
        """The switches have taken effect already, so the numbers do too if they make sense."""
        self.accept()
        self.leave()

    def _present(self) -> None:
        self.accept()
        self.app.hidden = self not in self.app.stack
