"""The daily puzzle: a calendar, the streak, and a result to copy."""

from calendar import monthrange
from datetime import date, timedelta
from functools import partial

from pygame import Rect

from game.base.i18n import N_, _, ngettext
from game.puzzles.campaign.daily import Dailies
from game.puzzles.campaign.progress import PlayerProgress, today
from game.render.text import LINE
from game.render.theme import Colour
from game.screens.levels.endless_screen import grow_and_play
from game.screens.page import page
from game.screens.puzzle.screen import PlayedFrom
from game.ui import clipboard
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.frame import Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, columns, inset, take_bottom, take_left, take_right, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import action_button, button, faded, stars

_MONTHS = N_("January February March April May June July August September October November December")
_WEEKDAYS = N_("Mon Tue Wed Thu Fri Sat Sun")
_WEEKS = 6


class DailyScreen(Layer):
    """One day's puzzle beside its month. Earlier days can be played, but do not mend a streak."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._dailies = Dailies(PlayerProgress(app.warn))
        self.day = today()
        self.uncovered()

    def uncovered(self) -> None:
        self._dailies.progress.refresh()
        self.memory.focus = "copy" if self._dailies.record(self.day).won else "play"

    def handlers(self) -> dict[str, Handler]:
        return {"copy": Handler(self._copy, self._dailies.record(self.day).won)}

    def _copy(self) -> None:
        clipboard.copy(self._dailies.result(self.day))
        self.app.say(_("Copied your result. It gives nothing away."))

    def _choose(self, day: date) -> None:
        self.day = min(day, today())

    def _play(self) -> None:
        setting = PlayedFrom(self._dailies.progress, None, lambda screen: (_("Continue"), screen.leave))
        grow_and_play(self.app, partial(self._dailies.puzzle, self.day), setting)

    def draw(self, ui: Ui) -> None:
        _bar, area = page(ui, self, _("Daily puzzle"), (960, 520))
        self._draw_day(ui, ui.panel(take_left(area, 288, GAP), 2 * GAP))
        self._draw_month(ui, ui.panel(area, 2 * GAP))

    def _draw_day(self, ui: Ui, area: Rect) -> None:
        theme, dailies, record = ui.theme, self._dailies, self._dailies.record(self.day)
        name = _("Today") if self.day == today() else self.day.isoformat()
        ui.text(name, take_top(area, 2 * LINE, GAP), theme.accent, "centre", scale=2)
        ui.text(dailies.label(self.day), take_top(area, LINE, GAP), align="centre", bold=True)
        ui.paragraph(dailies.blurb(self.day), take_top(area, 3 * LINE, GAP), theme.dim, "centre")
        stars(ui, take_top(area, 48, GAP), record.stars, 5)
        tries = ngettext("{n} try", "{n} tries", record.tries).format(n=record.tries)
        ui.text(tries if record.tries else "", take_top(area, LINE, GAP), theme.dim, "centre")
        button(
            ui, "play", take_top(area, ROW + GAP, GAP), _("Play"), self._play, icon="play", on=not record.won
        )
        action_button(ui, "copy", take_top(area, ROW), _("Copy the result"))
        streak = dailies.streak(today())
        days = ngettext("day in a row", "days in a row", streak)
        ui.text(days, take_bottom(area, LINE), theme.dim, "centre")
        ui.text(
            str(streak), take_bottom(area, 4 * LINE), theme.target if streak else faded(ui), "centre", scale=4
        )

    def _draw_month(self, ui: Ui, area: Rect) -> None:
        first = self.day.replace(day=1)
        following = first + timedelta(days=monthrange(first.year, first.month)[1])
        head = take_top(area, ROW, GAP)
        earlier, later = partial(self._choose, first - timedelta(days=1)), partial(self._choose, following)
        button(ui, "earlier", take_left(head, ROW), "", earlier, icon="left", tip=_("Previous month"))
        rect, enabled = take_right(head, ROW), following <= today()
        button(ui, "later", rect, "", later, icon="right", tip=_("Next month"), enabled=enabled)
        ui.text(f"{_(_MONTHS).split()[first.month - 1]} {first.year}", head, align="centre", scale=2)
        for name, place in zip(_(_WEEKDAYS).split(), columns(take_top(area, LINE, 4), 7, 4), strict=True):
            ui.text(name, place, ui.theme.dim, "centre")
        note = _("A tick marks a puzzle won on its own day.")
        ui.text(note, take_bottom(area, LINE, GAP), ui.theme.dim, "centre")
        days = [first + timedelta(days=n - first.weekday()) for n in range(7 * _WEEKS)]
        items = Items(
            len(days),
            lambda n, cell, ink: self._draw_date(ui, days[n], cell, ink),
            lambda _n: self._play(),
            lambda n: self._choose(days[n]),
            current=days.index(self.day),
        )
        item_list(ui, "days", area, items, (area.h + 4) // _WEEKS - 4, 7, 4)

    def _draw_date(self, ui: Ui, day: date, cell: Rect, ink: Colour) -> None:
        record, chosen, cell = self._dailies.record(day), day == self.day, inset(cell, 5)
        if day > today():
            ui.fill(cell.inflate(10, 10), ui.theme.panel)
        row = take_top(cell, LINE)
        hushed = day > today() or day.month != self.day.month
        ui.text(str(day.day), row, faded(ui) if hushed else ink, bold=day == today())
        if self._dailies.on_time(day):
            ui.icon("tick", take_right(row, 18), ink if chosen else ui.theme.target)
        for n, earned in enumerate(record.stars if record.won else ()):
            place = Rect(cell.centerx + 12 * (n - 1), cell.centery, 0, 0)
            ui.icon("star" if earned else "no_star", place, ink if chosen else ui.theme.accent, 1)
