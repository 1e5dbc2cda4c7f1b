"""A dialog that takes the place of the puzzle's side panel, and so hides none of the board."""

from pygame import Rect

from game.screens.parts.board_screen import BAR, STATUS
from game.ui.dialog import Dialog
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, take_bottom, take_top
from game.ui.widgets import button

SIDE_WIDTH = 248


class SideDialog(Dialog):
    def draw(self, ui: Ui) -> None:
        area = ui.panel(Rect(ui.area.right - SIDE_WIDTH, BAR, SIDE_WIDTH, ui.area.h - BAR - STATUS))
        head = take_top(area, ROW, GAP)
        ui.fill(head, ui.theme.accent)
        ui.text(self.title, head, ui.theme.panel, "centre", bold=True)
        choices = self.choices()
        rows = take_bottom(area, len(choices) * (ROW + GAP // 2) - GAP // 2, GAP)
        self.body(ui, area)
        self.memory.focus = self.memory.focus or "choice.0"
        for n, (text, run) in enumerate(choices):
            button(ui, f"choice.{n}", take_top(rows, ROW, GAP // 2), text, run, on=n == 0)
