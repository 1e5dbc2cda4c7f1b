"""The daily puzzle and the endless ones."""

import secrets
from collections.abc import Callable
from datetime import date
from functools import partial

from pygame import Rect

from game.base.i18n import _
from game.puzzles.endless import DIFFICULTIES, daily, generate
from game.puzzles.level import Level
from game.puzzles.progress import Progress
from game.screens.puzzle import PuzzleScreen, Setting
from game.ui.app import App
from game.ui.dialog import Choice, Working, whole_number
from game.ui.field import text_field
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, columns, take_left, take_top
from game.ui.widgets import button, labelled

_MOST_SEED = 999_999_999


class EndlessPage:
    def __init__(self, app: App, progress: Progress) -> None:
        self.app, self.progress = app, progress
        self._seed = str(secrets.randbelow(100_000))

    def draw(self, ui: Ui, area: Rect) -> None:
        area.w = min(area.w, 600)
        today = date.today()
        ui.heading(_("Daily puzzle"), area)
        ui.paragraph(_("The same for everyone, and new each day."), area)
        take_top(area, GAP)
        text = _("Play {date}").format(date=today.isoformat())
        button(
            ui,
            "daily",
            take_top(area, ROW + GAP, 4 * GAP),
            text,
            lambda: self._play(lambda: daily(today)),
            icon="play",
        )
        ui.heading(_("Endless"), area)
        ui.paragraph(
            _(
                "Each puzzle is grown from its number, so a number is all that a friend needs. "
                "Any of them can be saved as a level file from its menu."
            ),
            area,
        )
        take_top(area, GAP)
        row = labelled(ui, take_top(area, ROW, GAP), _("Number"), 64)
        text_field(ui, "seed", take_left(row, 128), self._seed, partial(setattr, self, "_seed"), most=9)
        for n, rect in enumerate(columns(take_top(area, ROW + GAP), len(DIFFICULTIES))):
            button(ui, f"difficulty.{n}", rect, _(DIFFICULTIES[n]), partial(self._endless, n), icon="play")

    def _endless(self, difficulty: int) -> None:
        seed = whole_number(self._seed, _("Number"), 0, _MOST_SEED)

        def onward(screen: PuzzleScreen) -> Choice:
            def go() -> None:
                self._seed = str((seed + 1) % _MOST_SEED)
                screen.leave()
                self._endless(difficulty)

            return _("Next puzzle"), go

        self._play(lambda: generate(seed, difficulty), Setting(self.progress, onward=onward))

    def _play(self, make: Callable[[], Level], setting: Setting | None = None) -> None:
        def begin(level: Level) -> None:
            self.app.open(PuzzleScreen(self.app, level, setting or Setting(self.progress)))

        self.app.open(Working(self.app, _("Growing a puzzle"), lambda _progress: make(), begin))
