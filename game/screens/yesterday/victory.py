"""A win: a wave lifts the lids off the picture, and then the stars arrive."""

from collections.abc import Sequence

from pygame import Rect

from game.base.i18n import _
from game.screens.puzzle.win import draw_burst
from game.ui.app import App
from game.ui.dialog import Choice
from game.ui.frame import Ui, text_width
from game.ui.layout import GAP, ROW, take_left, take_right, take_top
from game.ui.widgets import button, button_width, stars

_WAVE, _STAR, _BURST = 1.2, 0.25, 1.6
"""Seconds: of the wave, between stars, and of sparks."""


class Victory:
    """What takes the place of the notes under the boards once the puzzle is won."""

    def __init__(self, app: App, name: str | None, earned: Sequence[bool], choices: Sequence[Choice]) -> None:
        self._app, self._earned, self._choices = app, earned, choices
        self.caption = _("You have found: {name}").format(name=_(name)) if name else ""
        self._age = 0.0
        if app.settings.reduced_motion:
            self.finish()
        app.sound("win")

    @property
    def revealed(self) -> float:
        return min(1.0, self._age / _WAVE)

    @property
    def _arrived(self) -> int:
        return max(0, min(3, int((self._age - _WAVE) / _STAR) + 1)) if self._age > _WAVE else 0

    def finish(self) -> None:
        self._age = _WAVE + _BURST

    def update(self, seconds: float) -> bool:
        before, self._age = self._arrived, self._age + seconds
        if any(self._earned[before : self._arrived]):
            self._app.sound("star")
        return self._age - seconds < _WAVE + _BURST

    def draw(self, ui: Ui, area: Rect, picture: Rect) -> None:
        head = take_top(area, ROW + GAP, GAP)
        ui.text(_("Solved!"), head, ui.theme.accent, scale=2)
        labels = _("Won"), _("No guessing"), _("No hints")
        for n in reversed(range(len(self._earned))):
            earned = self._earned[n] and n < self._arrived
            ink = ui.theme.text if earned else ui.theme.dim
            ui.text(labels[n], take_right(head, text_width(labels[n]) + 2 * GAP), ink, bold=earned)
            stars(ui, take_right(head, 40), [earned], 3)
        row = take_top(area, ROW)
        for n, (text, run) in enumerate(self._choices):
            button(ui, f"choice.{n}", take_left(row, button_width(text) + 2 * GAP, GAP), text, run, on=n == 0)
        if _WAVE < self._age < _WAVE + _BURST:
            draw_burst(ui, picture.center, (self._age - _WAVE) / _BURST)
