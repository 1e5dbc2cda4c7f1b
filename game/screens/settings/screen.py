"""The settings screen."""

from functools import partial

from pygame import Rect

from game.base.i18n import LANGUAGES, _, translating
from game.base.settings import MOST_SCALE
from game.life.rule import LIFE
from game.play.stamps import builtin_stamps
from game.render.theme import Colour, themes
from game.render.thumbnail import thumbnail
from game.screens.page import page
from game.ui import actions
from game.ui.app import App
from game.ui.dialog import CHROME, Dialog
from game.ui.frame import Ui, text_width
from game.ui.keys import chord_label
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, columns, take_bottom, take_right, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import button, choice, labelled, setting_box, slider

_LABEL = 112


class SettingsScreen(Layer):
    """Look, sound, language and keys."""

    def draw(self, ui: Ui) -> None:
        _bar, area = page(ui, self, _("Settings"), (1000, 560))
        left, right = (ui.panel(half, 2 * GAP) for half in columns(area, 2, GAP + GAP // 2))
        self._draw_options(ui, left)
        self._draw_keys(ui, right)

    def _draw_options(self, ui: Ui, area: Rect) -> None:
        app, settings = self.app, self.app.settings
        spacing = GAP if area.h > 480 else 2

        def row(text: str = "") -> Rect:
            strip = take_top(area, ROW, spacing)
            return labelled(ui, strip, text, _LABEL) if text else strip

        ui.heading(_("Look"), area)
        names = [(id, _(theme.name)) for id, theme in themes().items()]
        choice(ui, "theme", row(_("Theme")), names, app.theme.id, lambda id: app.change_settings(theme=id))
        languages = [("", _("As the system")), *LANGUAGES.items()]
        choice(
            ui,
            "language",
            row(_("Language")),
            languages,
            settings.language,
            lambda code: app.change_settings(language=code),
        )
        scales = [(0, _("Automatic")), *((n, self._scale_label(n)) for n in range(1, MOST_SCALE + 1))]
        choice(
            ui,
            "scale",
            row(_("Interface size")),
            scales,
            settings.scale,
            lambda n: app.change_settings(scale=n),
        )
        setting_box(ui, app, row(), "afterglow", _("Afterglow where cells died"))
        setting_box(ui, app, row(), "scanlines", _("Scanlines"))
        setting_box(ui, app, row(), "bloom", _("Glow"))
        setting_box(ui, app, row(), "reduced_motion", _("Reduced motion"))
        take_top(area, GAP)
        ui.heading(_("Sound"), area)
        slider(ui, "volume", row(_("Volume")), settings.volume, 10, self._set_volume)
        setting_box(ui, app, row(), "muted", _("Mute"))
        if area.h > 4 * ROW:
            sample = take_bottom(area, 3 * ROW)
            ui.surface.blit(thumbnail(builtin_stamps()["gun"].pattern, LIFE, sample.size, ui.theme), sample)
        if translating():
            ui.paragraph(_("The translation was made by a language model."), area, ui.theme.dim)

    def _scale_label(self, scale: int) -> str:
        return f"×{scale}" if scale <= self.app.most_scale else _("×{n}, if it fits").format(n=scale)

    def _set_volume(self, volume: int) -> None:
        if volume != self.app.settings.volume:
            self.app.change_settings(volume=volume)
            self.app.sound("stamp")

    def _draw_keys(self, ui: Ui, area: Rect) -> None:
        ui.heading(_("Keys: pick one to change it"), area)
        restore, names = take_bottom(area, ROW, GAP), list(actions.ACTIONS)

        def draw(n: int, row: Rect, ink: Colour) -> None:
            row, keys = row.inflate(-GAP, 0), ui.bindings.shown(names[n]) or "-"
            ui.text(keys, take_right(row, text_width(keys), GAP), ui.theme.accent)
            ui.text(actions.label(names[n]), row, ink)

        item_list(
            ui,
            "keys",
            area,
            Items(len(names), draw, lambda n: self.app.open(_Rebind(self.app, names[n]))),
            22,
        )
        run = partial(self.app.change_settings, keys={})
        button(
            ui, "restore", restore, _("Restore the default keys"), run, enabled=bool(self.app.settings.keys)
        )


class _Rebind(Dialog):
    size = 480, CHROME + 40

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self.title, self._name = actions.label(name), name

    def body(self, ui: Ui, area: Rect) -> None:
        ui.paragraph(_("Press the new key, or Esc to keep the old one."), area)

    def key(self, chord: str) -> bool:
        if chord in actions.RESERVED:
            return False
        loser = self.app.bindings.action(chord, (name for name in actions.ACTIONS if name != self._name))
        self.app.change_settings(keys=self.app.bindings.rebound(self._name, chord))
        if loser:
            self.app.say(
                _("{key} was taken from: {action}").format(
                    key=chord_label(chord), action=actions.label(loser)
                )
            )
        self.leave()
        return True
