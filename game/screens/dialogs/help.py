"""The help overlay: what can be done on this screen, and with which keys."""

from pygame import Rect

from game.base.i18n import _
from game.render.theme import Colour
from game.ui import actions
from game.ui.app import App
from game.ui.dialog import Dialog
from game.ui.frame import Ui, text_width
from game.ui.layout import GAP, take_left, take_top
from game.ui.lists import Items, item_list

_KEYS_WIDTH = 128


class HelpDialog(Dialog):
    """Lists the actions of the screen below, with their keys."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.title, self._handlers = _("Help"), app.handlers()
        self._rule = app.top.help_rule()
        self._lines = app.top.help_lines() or self._board_lines()
        self.size = (1240, 700) if self._lines else (784, 400)

    def _board_lines(self) -> list[str]:
        if "cursor" not in self._handlers:
            return []
        return [
            _("Mouse: left draws, right erases, the wheel zooms. Shift+scroll or a middle drag pans."),
            _("Keyboard cursor: arrows move, Space draws or places, Delete erases."),
        ]

    def key(self, chord: str) -> bool:
        if self.app.bindings.action(chord, ["help"]):
            self.leave()
            return True
        return super().key(chord)

    def _entries(self, across: int) -> list[str]:
        """Action names, under rows that hold a group's title."""
        entries: list[str] = []
        for title, group in actions.GROUPS.items():
            names = [
                a.name for a in group if a.name in self._handlers and a.name.rstrip("23456789") != "stamp_"
            ]
            if names:
                entries += [title, *[""] * (across - 1), *names, *[""] * (-len(names) % across)]
        return entries

    def body(self, ui: Ui, area: Rect) -> None:
        conway = _("A cell is born with 3 neighbours, and lives on with 2 or 3. That is all of Life.")
        ui.paragraph(self._rule or conway, area, ui.theme.accent)
        for line in self._lines:
            ui.paragraph(line, area)
        ui.paragraph(_("Tab moves between buttons. Esc goes back."), area)
        take_top(area, GAP // 2)
        across = max(1, area.w // 372)
        entries = self._entries(across)

        def draw(n: int, row: Rect, ink: Colour) -> None:
            name = entries[n]
            if name in actions.GROUPS:
                ui.heading(_(name), row)
            elif name:
                handler, keys = self._handlers[name], ui.bindings.shown(name, 2)
                keys = keys if text_width(keys) <= _KEYS_WIDTH else ui.bindings.shown(name)
                if name == "stamp_1":
                    keys = f"{keys}…{ui.bindings.shown('stamp_9')}"
                ui.text(keys, take_left(row, _KEYS_WIDTH, GAP), ui.theme.accent, "right", may_cut=True)
                ui.text(
                    _("Take a stamp")
                    if name == "stamp_1" and not handler.label
                    else actions.label(name, handler),
                    row,
                    ink,
                )

        def pick(n: int) -> None:
            handler = self._handlers.get(entries[n])
            if handler and handler.enabled:
                self.then(handler.run)()

        item_list(ui, "actions", area, Items(len(entries), draw, pick), 18, across)
