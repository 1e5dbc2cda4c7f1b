"""Endless: numbered puzzles, and which of them are won."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.base.i18n import _
from game.puzzles.campaign.endless import DIFFICULTIES, MOST_NUMBER, SERIES, Series
from game.puzzles.campaign.progress import PlayerProgress, Record
from game.puzzles.level import Level
from game.render.text import LINE
from game.render.theme import Colour
from game.screens.level_screens import level_screen
from game.screens.page import page
from game.screens.puzzle.screen import PlayedFrom
from game.ui.app import App
from game.ui.dialog import Choice, Working, whole_number
from game.ui.field import text_field
from game.ui.frame import Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, columns, inset, take_bottom, take_right, take_top
from game.ui.lists import Items, Scroll, item_list
from game.ui.widgets import button, stars

_ACROSS, _AHEAD = 8, 64


def grow_and_play(app: App, make: Callable[[], Level], setting: PlayedFrom) -> None:
    def begin(level: Level) -> None:
        app.open(level_screen(app, level, setting))

    app.open(Working(app, _("Growing a puzzle"), lambda _progress: make(), begin))


class EndlessScreen(Layer):
    """A series and a difficulty to choose, over a wall of their numbers."""

    def __init__(self, app: App, progress: PlayerProgress) -> None:
        super().__init__(app)
        self._progress = progress
        self._show(SERIES[0], 0)
        self.memory.focus = "numbers"

    def _show(self, series: Series, difficulty: int, after: int = 0) -> None:
        self._series, self._difficulty, self._last = series, difficulty, after
        self._played = series.played(self._progress, difficulty)
        following = series.next_number(self._progress, difficulty, after)
        wall = range(1, series.next_number(self._progress, difficulty) + _AHEAD)
        self.numbers = sorted({*wall, *self._played, following})
        self._typed = str(following)
        self.memory.states["numbers"] = Scroll(self.numbers.index(following))

    def uncovered(self) -> None:
        self._progress.refresh()
        self._show(self._series, self._difficulty, self._last)

    def _play(self, number: int) -> None:
        series, difficulty, self._last = self._series, self._difficulty, max(0, number - 1)

        def onward(screen: Layer) -> Choice:
            def go() -> None:
                screen.leave()
                self._play(series.next_number(self._progress, difficulty, number))

            return _("Next puzzle"), go

        grow_and_play(
            self.app, partial(series.puzzle, number, difficulty), PlayedFrom(self._progress, None, onward)
        )

    def _play_typed(self) -> None:
        self._play(whole_number(self._typed, _("Number"), 0, MOST_NUMBER))

    def draw(self, ui: Ui) -> None:
        _bar, area = page(ui, self, _("Endless"), (880, 640))
        area = ui.panel(area, GAP + GAP // 2)
        for n, rect in enumerate(columns(take_top(area, ROW + GAP, GAP), len(SERIES))):
            show = partial(self._show, SERIES[n], self._difficulty)
            button(ui, f"series.{n}", rect, _(SERIES[n].title), show, on=SERIES[n] is self._series)
        ui.text(_(self._series.blurb), take_top(area, ROW, GAP), align="centre")
        for n, rect in enumerate(columns(take_top(area, ROW, 2 * GAP), len(DIFFICULTIES))):
            won = sum(record.won for record in self._series.played(self._progress, n).values())
            text = _(DIFFICULTIES[n]) + (" · " + _("won: {n}").format(n=won) if won else "")
            button(
                ui,
                f"difficulty.{n}",
                rect,
                text,
                partial(self._show, self._series, n),
                on=n == self._difficulty,
            )
        foot = take_bottom(area, ROW, 2 * GAP)
        items = Items(
            len(self.numbers), partial(self._draw_number, ui), lambda n: self._play(self.numbers[n])
        )
        rows = (area.h + GAP) // (2 * LINE + 3 * GAP)
        item_list(ui, "numbers", area, items, (area.h + GAP) // rows - GAP, _ACROSS, GAP)
        play = take_right(foot, 112, GAP)
        text_field(
            ui, "seed", take_right(foot, 96, GAP), self._typed, partial(setattr, self, "_typed"), most=9
        )
        ui.spots[-1].submit = self._play_typed
        button(ui, "play", play, _("Play"), self._play_typed, icon="play")
        ui.text(_("A number is the same puzzle for everyone. Type a friend's:"), foot, ui.theme.dim, "right")

    def _draw_number(self, ui: Ui, n: int, card: Rect, ink: Colour) -> None:
        number = self.numbers[n]
        record, card = self._played.get(number, Record()), inset(card, 2)
        if record.won:
            stars(ui, take_bottom(card, card.h // 2).move(0, -2), record.stars)
        elif number in self._played:
            ui.text(_("begun"), take_bottom(card, card.h // 2), ui.theme.dim, "centre")
        ui.text(str(number), card, ink if number in self._played else ui.theme.dim, "centre", bold=record.won)
