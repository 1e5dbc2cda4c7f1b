"""A win: sparks fly, and the stars arrive one by one."""

import math
from collections.abc import Sequence

from pygame import Rect

from game.base.i18n import _
from game.puzzles.campaign.progress import Record
from game.puzzles.session import Session
from game.screens.puzzle.exporting import export_solution
from game.screens.puzzle.side_dialog import SideDialog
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


class StarsDialog(SideDialog):
    """The stars that a win has earned, and the ways onward. The run beside it can still be looked through."""

    stays_for = (
        *("run", "step", "step_back", "slower", "faster", "timeline", "fit", "counts"),
        *("card", "card_close", "card_play", "card_frame", "card_left", "card_right", "card_text"),
    )

    def __init__(
        self,
        app: App,
        title: str,
        stars: Sequence[bool],
        text: str,
        choices: Sequence[Choice],
        labels: Sequence[str] | None = None,
    ) -> None:
        """A star with an empty label is not on offer. Each choice closes the dialog first."""
        super().__init__(app)
        labels = labels or (_("Won"), _("At par"), _("No hints"))
        self._stars = [(label, earned) for label, earned in zip(labels, stars, strict=True) if label]
        self.title, self._text = title, text
        self._choices: list[Choice] = [(name, self.then(run)) for name, run in choices]
        self._age = _BURST if app.settings.reduced_motion else 0.0
        app.sound("win")

    def choices(self) -> Sequence[Choice]:
        return self._choices

    @property
    def _arrived(self) -> int:
        return max(0, min(3, int((self._age - _PAUSE) / _STAR)))

    def update(self, seconds: float) -> bool:
        before, self._age = self._arrived, self._age + seconds
        if any(earned for _label, earned in self._stars[before : self._arrived]):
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
        for n, (label, won) in enumerate(self._stars):
            row, earned = take_top(area, 56), won and n < self._arrived
            stars(ui, take_left(row, 72, GAP), [earned], 5)
            ui.text(label, row, ui.theme.text if earned else ui.theme.dim, bold=earned)
        take_top(area, 2 * GAP)
        ui.paragraph(self._text, area, align="centre")


class WinDialog(StarsDialog):
    """The win of a level that is played by placing pieces."""

    def __init__(self, app: App, session: Session, onward: Choice, most_stars: int = 3) -> None:
        level, verdict, placements = session.level, session.verdict, session.attempt.placements
        score = _("Cost {cost}, par {par}") if level.par is not None else _("Cost {cost}")
        super().__init__(
            app,
            _("Solved, and under par!") if verdict.cost < (level.par or 0) else _("Solved!"),
            Record(hints=session.record.hints).after_winning(level, placements).stars,
            f"{verdict.explanation}\n{score.format(cost=verdict.cost, par=level.par)}.",
            [onward, (_("Try again"), session.retry)],
            (_("Won"), "" if level.par is None else _("At par"), _("No hints") if most_stars > 2 else ""),
        )

        def export(gif: bool) -> None:
            self.memory.focus = None  # Enter goes onward again.
            export_solution(app, level, placements, gif)

        self._export = export
        self._choices += [
            (_("Export as MP4"), lambda: export(False)),
            (_("Export as GIF"), lambda: export(True)),
        ]

    def handlers(self) -> dict[str, Handler]:
        return {
            "reset": Handler(self._choices[1][1]),
            "export_clip": Handler(lambda: self._export(self.app.settings.gif)),
        }
