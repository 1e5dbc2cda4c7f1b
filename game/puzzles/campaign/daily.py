"""One puzzle a day, the same for everyone, and the player's run of days."""

from dataclasses import replace
from datetime import date, timedelta

from game.base.i18n import _, ngettext
from game.puzzles.campaign.endless import DIFFICULTIES, FIRST_RECIPES, REPAIRS, YESTERDAYS, Series
from game.puzzles.campaign.progress import PlayerProgress, Record
from game.puzzles.campaign.recipes import grow
from game.puzzles.level import Level

_WEEK = (
    (REPAIRS, 0),
    (YESTERDAYS, 0),
    (REPAIRS, 1),
    (YESTERDAYS, 1),
    (REPAIRS, 1),
    (YESTERDAYS, 2),
    (REPAIRS, 2),
)
"""Each day's series and difficulty, from Monday on."""
_FIRST_WEEK = 0, 0, 1, 1, 1, 2, 2
"""The difficulties in release 1.0."""
_BEYOND_NUMBERS = 10**10
"""Added to a day's ordinal for its seed, so that no numbered puzzle gives a day away."""
_DAY = timedelta(days=1)


def first_release_daily(day: date) -> Level:
    return grow(_first_id(day), FIRST_RECIPES[_FIRST_WEEK[day.weekday()]])


def _first_id(day: date) -> str:
    return f"daily-{day.isoformat()}"


class Dailies:
    """The daily puzzles as one player stands in them. A day begun in release 1.0 keeps that puzzle."""

    def __init__(self, progress: PlayerProgress) -> None:
        self.progress = progress

    def _id(self, day: date) -> str:
        return _first_id(day) if _first_id(day) in self.progress.records else f"day-{day.isoformat()}"

    def _sort(self, day: date) -> tuple[Series, int]:
        return (
            (REPAIRS, _FIRST_WEEK[day.weekday()]) if self._id(day) == _first_id(day) else _WEEK[day.weekday()]
        )

    def label(self, day: date) -> str:
        series, difficulty = self._sort(day)
        return f"{_(series.title)} · {_(DIFFICULTIES[difficulty])}"

    def blurb(self, day: date) -> str:
        return _(self._sort(day)[0].blurb)

    def puzzle(self, day: date) -> Level:
        id, (series, difficulty) = self._id(day), self._sort(day)
        if id == _first_id(day):
            return first_release_daily(day)
        return replace(series.make(id, difficulty, _BEYOND_NUMBERS + day.toordinal()), id=id)

    def record(self, day: date) -> Record:
        return self.progress.records.get(self._id(day), Record())

    def on_time(self, day: date) -> bool:
        """Whether it was won on its own day. Release 1.0 offered no other."""
        record = self.record(day)
        return record.won and record.won_on in ("", day.isoformat())

    def streak(self, today: date) -> int:
        """The days in a row won on time. Today does not break it while it can still be won."""
        day, days = today if self.on_time(today) else today - _DAY, 0
        while self.on_time(day):
            day, days = day - _DAY, days + 1
        return days

    def result(self, day: date) -> str:
        """A won day, to be pasted to friends. It says nothing of the answer."""
        record = self.record(day)
        facts = ["".join("★" if star else "☆" for star in record.stars)]
        if record.tries:
            facts.append(ngettext("{n} try", "{n} tries", record.tries).format(n=record.tries))
        if self.on_time(day):
            facts.append(_("Streak: {n}").format(n=self.streak(day)))
        return f"Gliderworks {day.isoformat()}\n{self.label(day)}\n{' · '.join(facts)}"
