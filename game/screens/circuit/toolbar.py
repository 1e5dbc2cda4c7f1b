"""The circuit screen's toolbar. What can be done with a part appears while one is held or selected."""

from pygame import Rect

from game.base.i18n import _
from game.circuits.parts import Role
from game.screens.circuit.hand import PartHand
from game.screens.page import back_button
from game.ui import actions
from game.ui.dialog import menu_button
from game.ui.frame import Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, take_left, take_right
from game.ui.widgets import action_button, button_width

_MENU = actions.menu("file", "edit", "window")


def draw_toolbar(screen: Layer, ui: Ui, area: Rect, hand: PartHand) -> None:
    back_button(ui, area, screen)
    _draw_group(ui, area, {"undo": None, "redo": None})
    _draw_group(ui, area, {"fit": None, "cursor": None})
    action_button(ui, "help", take_right(area, ROW, 2), flat=True)
    menu_button(screen.app, ui, "menu", take_right(area, ROW, 2), "", _MENU, icon="menu")
    action_button(ui, "hint", take_right(area, button_width(_("Hint"), "bulb"), 2), None, flat=True)
    if "open" in ui.handlers:
        action_button(ui, "export_clip", take_right(area, ROW, 2), icon="loop", flat=True)
        name = hand.session.page.current if ui.area.w >= 1100 else ""
        action_button(ui, "open", take_right(area, button_width(name, "folder"), GAP), name, flat=True)
    _draw_part_buttons(ui, area, hand)


def _draw_part_buttons(ui: Ui, area: Rect, hand: PartHand) -> None:
    parts = hand.carry.parts if hand.carry else hand.building.chosen
    if len(parts) == 1:
        text = _("Other exit")
        action_button(
            ui, "flip_x", take_left(area, button_width(text, "other_exit"), GAP), text, "other_exit"
        )
    if len(parts) > 1 or any(placed.part.role is Role.GUN for placed in parts):
        _draw_group(ui, area, dict.fromkeys(("turn", "flip_x") if parts[1:] else ("turn",)))
    if ui.handlers["phase"].enabled:
        _draw_group(ui, area, {"phase_back": "earlier", "phase": "later"})
    if hand.building.selected and not hand.carry:
        _draw_group(ui, area, {"copy": None, "delete": None})


def _draw_group(ui: Ui, area: Rect, icons: dict[str, str | None]) -> None:
    """Buttons for these actions, with their own icons unless another is given, and a rule after them."""
    for name, icon in icons.items():
        action_button(ui, name, take_left(area, ROW, 1), icon=icon, flat=True)
    ui.fill(take_left(area, 1, GAP // 2).move(1, 0), ui.theme.frame)
