"""The bar above the two boards."""

from pygame import Rect

from game.base.i18n import _
from game.puzzles.yesterday.session import YesterdaySession
from game.screens.page import back_button
from game.ui.dialog import menu_button
from game.ui.frame import Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, take_right
from game.ui.widgets import action_button, button_width

_MENU = (
    "what_if",
    "counts",
    "clear",
    "to_sandbox",
    "save_level",
    "copy_solution",
    "paste",
    "help",
    "settings",
)


def draw_toolbar(ui: Ui, bar: Rect, screen: Layer, session: YesterdaySession) -> None:
    def labelled(name: str, text: str, icon: str, gap: int = GAP) -> None:
        action_button(ui, name, take_right(bar, button_width(text, icon), gap), text, icon)

    back_button(ui, bar, screen)
    menu_button(screen.app, ui, "menu", take_right(bar, ROW, GAP), "", _MENU, icon="menu")
    if not session.won:
        if session.marks.tried is None:
            labelled("hint", ui.handlers["hint"].label or _("Hint"), "bulb")
            if session.difficulty > 1:  # Until then it is only in the menu.
                labelled("what_if", _("What if?"), "")
        else:
            labelled("keep_what_if", _("Keep"), "")
            labelled("what_if", _("Take back"), "")
        for name, gap in (("redo", 2), ("undo", GAP)):
            action_button(ui, name, take_right(bar, ROW, gap), flat=True)
        labelled("erase", _("Dead"), "close", 2)
        labelled("draw", _("Alive"), "live_cell")
    ui.text(_(session.level.title), bar, ui.theme.accent, bold=True, may_cut=True)
