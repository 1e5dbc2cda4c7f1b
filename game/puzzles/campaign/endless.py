"""The series of numbered puzzles. Players share them by number, so a released series never changes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from game.base.errors import GliderError
from game.base.i18n import N_, _
from game.puzzles.campaign.progress import PlayerProgress, Record
from game.puzzles.campaign.recipes import HEX, HIGHLIFE, Gaps, Recipe, Rendezvous, Upset, grow
from game.puzzles.level import Level
from game.puzzles.yesterday import generator

DIFFICULTIES = (N_("Gentle"), N_("Tricky"), N_("Fiendish"))
"""The labels of difficulties 0, 1 and 2."""
MOST_NUMBER = 999_999_999

_gaps = partial(Gaps, counted=True)
_knot = partial(Gaps, counted=True, knotted=True)

FIRST_RECIPES: Sequence[Sequence[Recipe]] = (
    (Gaps(2, 1, 5), Gaps(2, 2, 5, mirrored=True), Gaps(3, 1, 6, mirrored=True), Gaps(2, 1, 5, rule=HEX)),
    (Gaps(3, 1, 6), Gaps(2, 2, 6), Gaps(2, 1, 6, rule=HEX), Upset(1, 45, glider=True)),
    (
        Gaps(4, 1, 7),
        Gaps(3, 2, 7),
        Gaps(2, 4, 7),
        Gaps(3, 2, 6, rule=HIGHLIFE),
        Gaps(3, 2, 6, rule=HEX),
        Upset(3, 60, glider=True),
    ),
)
"""Those of release 1.0, by difficulty."""
RECIPES: Sequence[Sequence[Recipe]] = (
    (_gaps(2, 1, 5), _gaps(3, 1, 6, mirrored=True), _gaps(2, 1, 5, rule=HEX), Upset(1, 45, glider=True)),
    (_knot(3, 1, 6), _knot(4, 1, 6), _knot(3, 1, 6, rule=HEX)),
    (_knot(5, 1, 6), _knot(4, 1, 6, rule=HIGHLIFE), _knot(4, 1, 6, rule=HEX), Rendezvous()),
)
"""By difficulty. Above the first, the sweeper wins none."""


@dataclass(frozen=True)
class Series:
    """Numbered puzzles of one sort, at three difficulties."""

    title: str
    blurb: str
    prefixes: tuple[str, str, str]
    """What a puzzle's id begins with, by difficulty; its number follows."""
    make: Callable[[str, int, int], Level]
    """From an id, a difficulty and a number."""

    def puzzle(self, number: int, difficulty: int) -> Level:
        if difficulty not in range(len(DIFFICULTIES)):
            raise GliderError(_("the difficulty is 0, 1 or 2, not {n}").format(n=difficulty))
        id = f"{self.prefixes[difficulty]}{number}"
        level = self.make(id, difficulty, number)
        return replace(level, id=id, brief=f"{_(DIFFICULTIES[difficulty])} #{number}. {level.brief}")

    def played(self, progress: PlayerProgress, difficulty: int) -> dict[int, Record]:
        """The records of the puzzles that have been tried, by number."""
        form = re.compile(re.escape(self.prefixes[difficulty]) + "([0-9]{1,9})")
        found = ((form.fullmatch(id), record) for id, record in progress.records.items())
        return {int(match[1]): record for match, record in found if match}

    def next_number(self, progress: PlayerProgress, difficulty: int, after: int = 0) -> int:
        """The first puzzle after a number that is still to be won."""
        played = self.played(progress, difficulty)
        return next(n for n in count(after % MOST_NUMBER + 1) if not played.get(n, Record()).won)


REPAIRS = Series(
    N_("Repairs"),
    N_("Put back what is missing, so that the pattern grows into its target."),
    ("repairs-0-", "repairs-1-", "repairs-2-"),
    lambda id, difficulty, _number: grow(id, RECIPES[difficulty]),
)
YESTERDAYS = Series(
    N_("Yesterday"),
    N_("You are given today. Work out yesterday, by reasoning alone."),
    ("yesterday-1-", "yesterday-2-", "yesterday-3-"),
    lambda _id, difficulty, number: generator.generate(difficulty + 1, number),
)
FIRST_SERIES = Series(
    N_("From 1.0"),
    N_("The numbered puzzles of release 1.0, just as they were."),
    ("endless-0-", "endless-1-", "endless-2-"),
    lambda id, difficulty, _number: grow(id, FIRST_RECIPES[difficulty]),
)
SERIES = REPAIRS, YESTERDAYS, FIRST_SERIES
