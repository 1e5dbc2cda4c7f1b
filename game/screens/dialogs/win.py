"""A win: the board stays in view, gliders burst from the panel and the stars arrive one by one."""

import math
from collections.abc import Callable, Sequence

from pygame import Rect

from game.base.i18n import _
from game.puzzles.judge import Verdict
from game.puzzles.level import Level
from game.puzzles.progress import Record
from game.render.text import LINE
from game.ui.app import App
from game.ui.dialog import CHROME, Choice, Dialog
from game.ui.frame import Ui
from game.ui.layout import GAP, columns, take_top
from game.ui.widgets import stars

_PAUSE, _STAR, _BURST = 0.5, 0.3, 2.4
"""Seconds: to look at the board first, between stars, and of flying gliders."""


def draw_burst(ui: Ui, middle: tuple[int, int], share: float) -> None:
    """Gliders flying outward, `share` of the way through their flight."""
    colours = ui.theme.accent, ui.theme.target, ui.theme.newborn
    for n in range(72):
        angle, reach = n * 2.399963, ui.area.w * (0.25 + n * 37 % 50 / 70) * (1 - (1 - share) ** 2)
        x, y = middle[0] + math.cos(angle) * reach, middle[1] + math.sin(angle) * reach * 0.8 + 300 * share**2
        if share < 1 - n % 5 / 12:
            ui.icon("glider", Rect(x, y, 0, 0), colours[n % 3], 1 + n % 2)


class WinDialog(Dialog):
    size = 480, CHROME + 92
    shades = False

    def __init__(
        self,
        app: App,
        level: Level,
        verdict: Verdict,
        record: Record,
        onward: Choice,
        export: Callable[[], object],
        retry: Callable[[], object],
    ) -> None:
        super().__init__(app)
        self.title, self._stars = _("Solved!"), record.stars
        score = _("Cost {cost}, par {par}") if level.par is not None else _("Cost {cost}")
        self._text = f"{verdict.explanation} {score.format(cost=verdict.cost, par=level.par)}."
        if level.par is not None and verdict.cost < level.par:
            self.title = _("Solved, and under par!")
        self._choices = [
            (onward[0], self.then(onward[1])),
            (_("Try again"), self.then(retry)),
            (_("Export a clip"), export),
        ]
        self._age = _BURST if app.settings.reduced_motion else 0.0
        app.sound("win")

    def choices(self) -> Sequence[Choice]:
        return self._choices

    @property
    def _arrived(self) -> int:
        return max(0, min(3, int((self._age - _PAUSE) / _STAR)))

    def update(self, seconds: float) -> bool:
        before, self._age = self._arrived, self._age + seconds
        if any(self._stars[before : self._arrived]):
            self.app.sound("star")
        return self._age - seconds < _BURST

    def settle(self) -> None:
        self._age = _BURST

    def place(self, ui: Ui) -> Rect:
        return super().place(ui).move_to(right=ui.area.right - 2 * GAP, bottom=ui.area.bottom - 8 * GAP)

    def draw(self, ui: Ui) -> None:
        if self._age < _BURST:
            draw_burst(ui, (ui.area.w * 2 // 5, ui.area.centery), self._age / _BURST)
        super().draw(ui)

    def body(self, ui: Ui, area: Rect) -> None:
        labels = _("Won"), _("At par"), _("No hints")
        for n, column in enumerate(columns(take_top(area, 44 + LINE, GAP), 3)):
            earned = self._stars[n] and n < self._arrived
            stars(ui, take_top(column, 44), [earned], 4)
            ui.text(labels[n], column, ui.theme.text if earned else ui.theme.dim, "centre")
        ui.text(self._text, take_top(area, LINE), align="centre", may_cut=True)
