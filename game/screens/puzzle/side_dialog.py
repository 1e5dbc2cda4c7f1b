"""A dialog that takes the place of the puzzle's side panel, and so hides none of the board."""

from collections.abc import Collection
from dataclasses import replace

from pygame import Rect

from game.render.strokes import Pixel
from game.screens.board.screen import BAR, STATUS
from game.ui.dialog import Dialog
from game.ui.frame import Spot, Ui
from game.ui.layout import GAP, ROW, take_bottom, take_top
from game.ui.widgets import button

SIDE_WIDTH = 248


class SideDialog(Dialog):
    """A dialog in the place of the side panel. The screen's other controls work, and most close it first."""

    shares_screen = True
    stays_for: Collection[str] = ()
    """The ids of the screen's controls that leave it open."""

    def _lend(self, spot: Spot) -> Spot:
        """One of the screen's spots, for the mouse only: the keyboard stays with the dialog."""

        def press(at: Pixel, button: int) -> None:
            if button != 1 or not (spot.activate or spot.press):
                return
            if spot.id not in self.stays_for:
                self.app.close(self)
            if spot.press:
                spot.press(at, button)
            elif spot.activate:
                self.app.sound("click")
                spot.activate()

        return replace(spot, activate=None, key=None, press=press)

    def draw(self, ui: Ui) -> None:
        status = next((spot.rect.h for spot in ui.below if spot.id == "status"), STATUS)
        box = Rect(ui.area.right - SIDE_WIDTH, BAR, SIDE_WIDTH, ui.area.h - BAR - status)
        for spot in ui.below:
            if spot.id not in ("", "board") and not spot.rect.colliderect(box):
                ui.add(self._lend(spot))
        area = ui.panel(box)
        head = take_top(area, ROW, GAP)
        ui.keep_clear.append(head)
        ui.fill(head, ui.theme.accent)
        ui.text(self.title, head, ui.theme.panel, "centre", bold=True)
        choices = self.choices()
        rows = take_bottom(area, len(choices) * (ROW + GAP // 2) - GAP // 2, GAP)
        self.body(ui, area)
        self.memory.focus = self.memory.focus or "choice.0"
        for n, (text, run) in enumerate(choices):
            button(ui, f"choice.{n}", take_top(rows, ROW, GAP // 2), text, run, on=n == 0)
