"""The end of the campaign."""

from game.base.i18n import _
from game.render.text import LINE
from game.screens.puzzle.win import draw_burst
from game.screens.title.backdrop import Backdrop, Logo
from game.ui.app import App
from game.ui.frame import Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, centred, take_bottom, take_top
from game.ui.widgets import button, stars

_BURST_SECONDS = 3


class EndingScreen(Layer):
    """What a player sees on winning the last level."""

    def __init__(self, app: App, earned: int, possible: int) -> None:
        super().__init__(app)
        self._score = _("{n} of {total} stars").format(n=earned, total=possible)
        self._backdrop, self._logo, self._began = Backdrop(), Logo(), app.time
        self.memory.focus = "back"
        app.sound("win")

    def update(self, seconds: float) -> bool:
        if self.app.settings.reduced_motion:
            return False
        self._backdrop.update(seconds)
        return True

    def draw(self, ui: Ui) -> None:
        self._backdrop.draw(ui, self.app.settings.afterglow)
        self._logo.draw(ui, (ui.area.centerx, ui.area.centery - 190), 600)
        if not self.app.settings.reduced_motion:
            draw_burst(ui, ui.area.center, (ui.time - self._began) / _BURST_SECONDS % 1)
        area = ui.panel(centred((520, 340), ui.area).move(0, 50), 3 * GAP)
        ui.text(_("Every level is won"), take_top(area, 2 * LINE, GAP), ui.theme.accent, "centre", scale=2)
        stars(ui, take_top(area, 40), [True] * 3, 4)
        ui.text(self._score, take_top(area, ROW, GAP), align="centre")
        button(
            ui, "back", centred((200, ROW), take_bottom(area, ROW)), _("Back to the map"), self.leave, on=True
        )
        text = _(
            "John Conway set out these rules in 1970, and people are still finding new things in them. "
            "You began with one cell and ended with machines. "
            "The editor is yours now: make a puzzle for someone."
        )
        ui.paragraph(text, area, align="centre")
