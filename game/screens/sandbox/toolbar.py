"""The sandbox's menus and buttons."""

import pygame

from game.base.i18n import _
from game.screens.board.screen import BoardScreen
from game.screens.board.workbench import ALL_TOOLS
from game.ui.actions import menu
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, take_left, take_right
from game.ui.widgets import action_button, button_width


def draw_toolbar(screen: BoardScreen, ui: Ui, area: pygame.Rect) -> None:
    for id, text, names in (
        ("file", _("File"), menu("file", "capture")),
        ("edit", _("Edit"), menu("edit", "time")),
        ("view", _("View"), menu("view", "window")),
    ):
        screen.menu(ui, area, id, text, names)
    action_button(ui, "record", take_right(area, ROW, GAP), flat=True)
    screen.tool_buttons(ui, area, (), (*ALL_TOOLS, "lens"), ("mirror", "cursor"))
    for name, text in (("world", _("World")), ("soup", _("New"))):
        action_button(
            ui,
            name,
            take_left(area, button_width(text, name) if ui.area.w >= 940 else ROW),
            text if ui.area.w >= 940 else "",
            flat=True,
        )
    extras = ("previous", "fit", "undo", "redo", "clear", "counts", "open", "save")
    screen.tool_buttons(ui, area, extras[: max(0, area.w // (ROW + 1))])
