"""A working machine: its scores beside the player's bests and the author's records."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.base.i18n import _, number
from game.circuits.scores import SCORE_NAMES
from game.puzzles.circuit_session import CircuitSession, MachineWin
from game.render.text import LINE
from game.screens.puzzle.side_dialog import SideDialog
from game.screens.puzzle.win import draw_burst
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Choice
from game.ui.frame import Spot, Ui
from game.ui.layout import GAP, ROW, take_left, take_right, take_top
from game.ui.widgets import stars

_BURST, _GROWING = 2.0, 0.8
"""Seconds: of sparks, and in which the bars grow."""
_NAME_WIDTH, _NUMBER_WIDTH = 64, 60


class ScoresDialog(SideDialog):
    """Three bar charts, in which shorter is better, and the ways onward."""

    stays_for = ("run", "step", "step_back", "slower", "faster", "timeline", "fit", "export_clip")

    def __init__(
        self,
        app: App,
        session: CircuitSession,
        victory: MachineWin,
        onward: Choice,
        export: Callable[[bool], object],
        most_stars: int = 3,
    ) -> None:
        super().__init__(app)
        self.title, self._session, self._victory = _("It works!"), session, victory
        self._most_stars = most_stars

        def clip(gif: bool) -> None:
            self.memory.focus = None  # Enter goes onward again.
            export(gif)

        self._choices = [
            (onward[0], self.then(onward[1])),
            (_("Improve it"), self.then(lambda: session.clock.seek(0))),
            (_("Export as MP4"), lambda: clip(False)),
            (_("Export as GIF"), lambda: clip(True)),
        ]
        self._age = _BURST if app.settings.reduced_motion else 0.0
        app.sound("win")

    def choices(self) -> Sequence[Choice]:
        return self._choices

    def handlers(self) -> dict[str, Handler]:
        return {
            "reset": Handler(self._choices[1][1]),
            "export_clip": Handler(self._choices[2 + self.app.settings.gif][1]),
        }

    def update(self, seconds: float) -> bool:
        self._age += seconds
        return self._age - seconds < _BURST

    def settle(self) -> None:
        self._age = _BURST

    def draw(self, ui: Ui) -> None:
        if self._age < _BURST:
            draw_burst(ui, ui.area.center, self._age / _BURST)
        super().draw(ui)

    def body(self, ui: Ui, area: Rect) -> None:
        if any(earned := self._session.record.stars[: self._most_stars]):
            row, par = take_top(area, ROW, GAP // 2), self._session.level.par
            tip = _("The stars are for a win, a cost of at most {par}, and a win without hints.")
            ui.add(Spot("stars", row, tip=tip.format(par=par) if par else ""))
            stars(ui, row, earned, 3)
            if wanted := self._next_star(earned):
                ui.text(wanted, take_top(area, LINE, GAP // 2), ui.theme.dim, "centre")
        for n, name in enumerate(SCORE_NAMES.values()):
            self._draw_score(ui, take_top(area, 4 * LINE, GAP), n, _(name))

    def _next_star(self, earned: Sequence[bool]) -> str:
        """Why one is missing; the one that a better machine can still earn comes first."""
        par = self._session.level.par
        if par is not None and not earned[1]:
            return _("Next star: cost {par} or less").format(par=par)
        return "" if all(earned[2:]) else _("A hint cost the third star")

    def _draw_score(self, ui: Ui, area: Rect, n: int, name: str) -> None:
        theme, (scores, before), records = ui.theme, self._victory, self._session.records
        head = take_top(area, LINE)
        ui.text(name, head, bold=True)
        if records and scores[n] <= records[n]:
            ui.text(
                _("Record beaten!") if scores[n] < records[n] else _("Equals the record"),
                head,
                theme.target,
                "right",
            )
        elif before and scores[n] < before[n]:
            ui.text(_("Your best yet!"), head, theme.accent, "right")
        rows = (
            (_("Now"), scores, theme.accent),
            (_("Before"), before, theme.dim),
            (_("Author"), records, theme.target),
        )
        bars = [(title, each[n], colour) for title, each, colour in rows if each]
        longest = max(1, *(value for _title, value, _colour in bars))
        for title, value, colour in bars:
            row = take_top(area, LINE)
            ui.text(title, take_left(row, _NAME_WIDTH), theme.dim)
            ui.text(number(value), take_right(row, _NUMBER_WIDTH), colour, "right", may_cut=True)
            width = round(row.w * value / longest * min(1.0, self._age / _GROWING))
            ui.fill(Rect(row.x, row.y + 4, max(2, width), LINE - 8), colour)
