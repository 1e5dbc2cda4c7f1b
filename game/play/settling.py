"""Noticing that a board has died out or begun to repeat itself."""

from math import isqrt
from time import perf_counter

from game.base.i18n import _
from game.life.board import Snapshot
from game.life.families.live_part import live_population

_MOST_REMEMBERED = 4096
_SEARCH_SECONDS = 0.1


class Settling:
    """Watches the generations that happen to be shown, however far apart. Make a new one after an edit."""

    def __init__(self) -> None:
        self.notice = ""
        self._populations: set[int] = set()
        self._seen: dict[int, int] = {}

    def watch(self, snapshot: Snapshot, generation: int) -> None:
        if self.notice:
            return
        if len(self._seen) + len(self._populations) > _MOST_REMEMBERED:
            self._seen, self._populations = {}, set()
        if live_population(snapshot) == 0:
            self.notice = _("Everything has died.") if self._populations else ""
        elif snapshot.population not in self._populations:
            self._populations.add(snapshot.population)  # No repeat yet, so the cells need no hashing.
        elif (earlier := self._seen.setdefault(snapshot.digest(), generation)) < generation:
            self.notice = _describe(_period(snapshot, generation - earlier))


def _period(snapshot: Snapshot, multiple: int) -> int | None:
    """The least period, which divides `multiple`; None if it would take long to find."""
    small = [n for n in range(1, min(isqrt(multiple), 10_000) + 1) if multiple % n == 0]
    divisors = {*small, *(multiple // n for n in small)}
    board, deadline = snapshot.thaw(), perf_counter() + _SEARCH_SECONDS
    for period in range(1, multiple):
        board.step()
        if period in divisors and board.digest() == snapshot.digest():
            return period
        if period > 2 and perf_counter() > deadline:
            return None
    return multiple


def _describe(period: int | None) -> str:
    if period is None:
        return _("The board has settled into a cycle.")
    if period == 1:
        return _("The board has settled: nothing moves.")
    return _("The board has settled: it repeats with period {n}.").format(n=period)
