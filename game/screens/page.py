"""The frame of the screens that have no board, and the way back from any."""

from pygame import Rect

from game.base.i18n import _
from game.ui.frame import Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, centred, inset, take_left, take_right, take_top
from game.ui.widgets import action_button, button


def back_button(ui: Ui, bar: Rect, screen: Layer) -> None:
    """Taken off the left of `bar`."""
    tip = _("Back  [Esc]")
    button(ui, "back", take_left(bar, ROW, GAP), "", screen.leave, icon="back", tip=tip, flat=True)


def page(ui: Ui, screen: Layer, title: str, most: tuple[int, int] = (1280, 720)) -> tuple[Rect, Rect]:
    """Clear the window and draw a title bar. Gives the room left in the bar, and the page below."""
    area = ui.area
    ui.fill(area, ui.theme.well)
    bar = ui.panel(take_top(area, ROW + 3 * GAP), GAP + GAP // 2)
    back_button(ui, bar, screen)
    action_button(ui, "help", take_right(bar, ROW, GAP), flat=True)
    ui.text(title, take_left(bar, len(title) * 16, 2 * GAP), ui.theme.accent, scale=2)
    return bar, centred(most, inset(area, GAP + GAP // 2))
