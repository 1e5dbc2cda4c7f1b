"""A win: sparks fly, and the stars arrive one by one."""

import math
from collections.abc import Sequence

from pygame import Rect

from game.base.i18n import _
from game.puzzles.progress import Record
from game.puzzles.session import Session
from game.screens.dialogs.level_files import export_solution
from game.screens.dialogs.side import SideDialog
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Choice
from game.ui.frame import Ui
from game.ui.layout import GAP, take_left, take_top
from game.ui.widgets import stars

_PAUSE, _STAR, _BURST = 0.3, 0.3, 2.0
"""Seconds: before the first star, between stars, and of sparks."""


def draw_burst(ui: Ui, middle: tuple[int, int], share: float) -> None:
    """Stars flying outward, `share` of the way through their flight."""
    colours = ui.theme.accent, ui.theme.target, ui.theme.zone
    for n in range(72):
        angle, reach = n * 2.399963, ui.area.w * (0.25 + n * 37 % 50 / 70) * (1 - (1 - share) ** 2)
        x, y = middle[0] + math.cos(angle) * reach, middle[1] + math.sin(angle) * reach * 0.8 + 300 * share**2
        if share < 1 - n % 5 / 12:
            ui.icon("star", Rect(x, y, 0, 0), colours[n % 3], 1 + n % 3)


class WinDialog(SideDialog):
    def __init__(self, app: App, session: Session, onward: Choice) -> None:
        super().__init__(app)
        level, verdict, placements = session.level, session.verdict, session.attempt.placements
        self.title = _("Solved, and under par!") if verdict.cost < (level.par or 0) else _("Solved!")
        self._stars = Record(hints=session.record.hints).after_winning(level, placements).stars
        score = _("Cost {cost}, par {par}") if level.par is not None else _("Cost {cost}")
        self._text = f"{verdict.explanation}\n{score.format(cost=verdict.cost, par=level.par)}."

        def export() -> None:
            self.memory.focus = None  # Enter goes onward again.
            export_solution(app, level, placements)

        self._choices = [
            (onward[0], self.then(onward[1])),
            (_("Try again"), self.then(session.retry)),
            (_("Export a clip"), export),
        ]
        self._age = _BURST if app.settings.reduced_motion else 0.0
        app.sound("win")

    def choices(self) -> Sequence[Choice]:
        return self._choices

    def handlers(self) -> dict[str, Handler]:
        return {"reset": Handler(self._choices[1][1]), "export_clip": Handler(self._choices[2][1])}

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

    def draw(self, ui: Ui) -> None:
        if self._age < _BURST:
            draw_burst(ui, (ui.area.w * 2 // 5, ui.area.centery), self._age / _BURST)
        super().draw(ui)

    def body(self, ui: Ui, area: Rect) -> None:
        take_top(area, GAP)
        for n, label in enumerate((_("Won"), _("At par"), _("No hints"))):
            row, earned = take_top(area, 56), self._stars[n] and n < self._arrived
            stars(ui, take_left(row, 72, GAP), [earned], 5)
            ui.text(label, row, ui.theme.text if earned else ui.theme.dim, bold=earned)
        take_top(area, 2 * GAP)
        ui.paragraph(self._text, area, align="centre")
