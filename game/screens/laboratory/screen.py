"""The Laboratory's page."""

from pygame import Rect

from game.base.i18n import _
from game.render.text import LINE
from game.screens.breeder.exhibit import BreederExhibit
from game.screens.dialogs.file_browser import OpenDialog
from game.screens.laboratory.exhibit import Exhibit
from game.screens.life3d.exhibit import Life3DExhibit
from game.screens.life3d.screen import open_text
from game.screens.page import page
from game.ui import clipboard
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.frame import Spot, Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, columns, take_bottom, take_left, take_top
from game.ui.widgets import button, button_width

EXHIBITS: tuple[type[Exhibit], ...] = (Life3DExhibit, BreederExhibit)


class LaboratoryScreen(Layer):
    """A card for each exhibit."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._exhibits = [kind(app) for kind in EXHIBITS]
        self.memory.focus = next((exhibit.id for exhibit in self._exhibits), None)

    def update(self, seconds: float) -> bool:
        if self.app.settings.reduced_motion:
            return False
        moved = [exhibit.update(seconds) for exhibit in self._exhibits]
        return any(moved)

    def handlers(self) -> dict[str, Handler]:
        app = self.app
        return {
            "open": Handler(lambda: app.open(OpenDialog(app, None, app.open_file))),
            "paste": Handler(lambda: open_text(app, clipboard.paste())),
        }

    def settle(self) -> None:
        for exhibit in self._exhibits:
            exhibit.settle()

    def draw(self, ui: Ui) -> None:
        _bar, area = page(ui, self, _("Laboratory"), (1080, 600))
        for exhibit, card in zip(self._exhibits, columns(area, 2, 2 * GAP), strict=False):
            self._draw_card(ui, exhibit, card)

    def _draw_card(self, ui: Ui, exhibit: Exhibit, card: Rect) -> None:
        area = ui.panel(card, 2 * GAP)
        row = take_bottom(area, ROW, GAP)
        lit = ui.focused(exhibit.id) or ui.hover == exhibit.id
        ui.add(Spot(exhibit.id, area.copy(), activate=exhibit.enter))
        words = take_bottom(area, 6 * LINE + GAP, GAP)
        exhibit.draw(ui, area)
        ui.outline(area, ui.theme.frame)
        ui.text(_(exhibit.title), take_top(words, 2 * LINE, GAP // 2), ui.theme.accent, scale=2)
        ui.paragraph(_(exhibit.blurb), words)
        for n, (text, run) in enumerate([(_("Try it"), exhibit.enter), *exhibit.other_ways()]):
            place = take_left(row, max(96, button_width(text)), GAP)
            button(ui, f"{exhibit.id}_way{n}", place, text, run, on=lit and n == 0)
        if lit:
            ui.outline(card, ui.theme.accent, 2)
