"""The check that follows every change in an editor, and the line that shows what it found."""

from functools import partial
from typing import Any

from pygame import Rect

from game.base.i18n import _
from game.base.jobs import Job
from game.puzzles.check import Report, check
from game.puzzles.editing import explained
from game.puzzles.level import Level
from game.puzzles.sweeper.sweep import swept
from game.ui.app import App
from game.ui.dialog import Ask
from game.ui.frame import Spot, Ui, text_width
from game.ui.layout import GAP, ROW, take_left, take_right
from game.ui.widgets import face

_SWEEP_SECONDS = 20


class LiveCheck:
    """Checks the latest level off the event loop; if it passes, the sweeper then has a go at it."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.report: Report | None = None
        self.swept: bool | None = None
        self._problems: list[str] = []
        self._level: Level | None = None
        self._job: Job[Any] | None = None

    def follow(self, level: Level) -> None:
        if level is not self._level:
            self.stop()
            self._level, self.swept = level, None
            self._job = self.app.in_background(partial(check, level), partial(self._checked, level))

    def stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _checked(self, level: Level, report: Report) -> None:
        if level is not self._level:
            return
        self.report, self._problems = report, [explained(level, finding) for finding in report.findings]
        if report.ok and not level.contract:
            work = partial(swept, level, seconds=_SWEEP_SECONDS)
            self._job = self.app.in_background(work, partial(self._sweep_ended, level))

    def _sweep_ended(self, level: Level, won: bool | None) -> None:
        if level is self._level:
            self.swept = won

    def draw(self, ui: Ui, area: Rect) -> None:
        row, problems = ui.panel(area, 2), self._problems
        if self.report is None:
            return
        if problems:
            details = _("Problems"), "\n\n".join(problems)
            ui.add(Spot("findings", area, lambda: self.app.open(Ask(self.app, *details)), tip=problems[0]))
            face(ui, row, hover=ui.hover == "findings", focus=ui.focused("findings"), flat=True)
        elif self.swept is not None:
            self._draw_sweep(ui, row)
        colour = ui.theme.bad if problems else ui.theme.accent
        ui.icon("warning" if problems else "tick", take_left(row, ROW, GAP // 2), colour)
        if len(problems) > 1:
            ui.text(f"+{len(problems) - 1}", take_right(row, 48), colour, "centre")
        ui.text(problems[0] if problems else _passed(self.report), row, colour, may_cut=True)

    def _draw_sweep(self, ui: Ui, row: Rect) -> None:
        if self.swept:
            text = _("Sliding wins")
            tip = _(
                "A player who only slides pieces until the run looks closer would win. "
                "Make pieces depend on one another."
            )
        else:
            text = _("Needs thought")
            tip = _("A player who only slides pieces until the run looks closer would not win.")
        place = take_right(row, text_width(text) + 2 * GAP)
        ui.text(text, place, ui.theme.target if self.swept else ui.theme.dim, "centre")
        ui.add(Spot("swept", place, tip=tip))


def _passed(report: Report) -> str:
    if report.won_at is None:
        return _("The level passes: par {cost}, with no solution.").format(cost=report.cost)
    if report.scores:
        return _("The level passes: cost {cost}, area {area}, time {time}.").format(**report.scores._asdict())
    return _("The level passes: par {cost}, won at generation {n}.").format(cost=report.cost, n=report.won_at)
