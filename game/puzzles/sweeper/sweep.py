"""The sweeper: from an empty zone, make the one change that comes closest to a win, until none helps.

"Closest" leaves two things open, and the sweeper tries both ways of each, so as not to be beaten by a
technicality: whether a smaller gap or a later loss matters more, and which of equally good changes to take.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from game.base.jobs import Progress, unwatched
from game.life.pattern import Coords
from game.play.pieces import Piece
from game.puzzles.faults import faults, require_playable
from game.puzzles.judging.judge import judge, wins
from game.puzzles.level import Level
from game.puzzles.solver.batch import batch_size, keep_memory_warm
from game.puzzles.solver.inventory import inventory
from game.puzzles.solver.sieve import places_of
from game.puzzles.sweeper.shortfall import ShortfallMeter

TIME_LIMIT = 120.0

_ROUNDS = 8
"""How many times it starts afresh, breaking ties differently."""
_SPARE_WORK = 1_000_000_000
"""No round but the first begins once this many cells have been stepped."""
_SHORTLIST = 3000
"""How many generations the judge may measure to choose one change, where a batch gives only bounds."""

Layout = frozenset[tuple[int, int]]
"""The pieces on the board: for each, the number of its supply and that of its placement."""


class Sweep(NamedTuple):
    """Where the sweeper stopped. A win has been through the judge."""

    won: bool
    pieces: tuple[Piece, ...]


def sweep(level: Level, progress: Progress = unwatched, seconds: float = TIME_LIMIT) -> Sweep | None:
    """Play a level; None if the processor time ran out. Raises `GliderError` if it cannot be played."""
    require_playable(level)
    with suppress(TimeoutError):
        return _Sweeper(level, progress, seconds).play()
    return None


def swept(level: Level, progress: Progress = unwatched, seconds: float = TIME_LIMIT) -> bool | None:
    """Whether the sweeper wins; None if the time ran out, or if the level cannot be played."""
    result = None if faults(level) else sweep(level, progress, seconds)
    return result.won if result else None


class _Won(Exception):
    def __init__(self, layout: Layout) -> None:
        self.layout = layout


class _Sweeper:
    def __init__(self, level: Level, progress: Progress, seconds: float) -> None:
        keep_memory_warm()
        self._level, self._progress, self._seconds = level, progress, seconds
        self._began, self._work = time.thread_time(), 0
        self._meter, self._supplies = ShortfallMeter(level), inventory(level)
        self._cells = [supply.placements.cells() for supply in self._supplies]
        self._surveys: dict[tuple[Layout, int], Coords] = {}

    def play(self) -> Sweep:
        orders = [(0, 1), (1, 0)] if any(goal.can_lose for goal in self._level.goals) else [(0, 1)]
        layout: Layout = frozenset()
        try:
            self._try(layout)
            for seed in range(_ROUNDS):
                for order in orders:
                    layout = self._climb(order, seed)
                if self._work > _SPARE_WORK:
                    break
        except _Won as won:
            layout = won.layout
        pieces = self._pieces(layout)
        return Sweep(judge(self._level, pieces).won, pieces)

    def _climb(self, order: tuple[int, int], seed: int) -> Layout:
        """Change an empty zone until no change helps. `order` ranks the two parts of a shortfall."""
        layout: Layout = frozenset()
        best, chance = self._score(layout, order), np.random.RandomState(seed)
        while True:
            chosen = layout
            for bound, change in self._shortlist(layout, order, chance):
                if bound >= best:
                    break
                if (score := self._score(change, order)) < best:
                    best, chosen = score, change
            if chosen == layout:
                return layout
            layout = chosen

    def _shortlist(
        self, layout: Layout, order: tuple[int, int], chance: np.random.RandomState
    ) -> Iterator[tuple[tuple[int, ...], Layout]]:
        """The most promising changes, each with a bound on its score, lowest first."""
        fewer = [layout - {piece} for piece in sorted(layout)]
        for removal in fewer:
            self._try(removal)
            yield (-1,), removal
        spare = [i for i, each in enumerate(self._supplies) if sum(j == i for j, _n in layout) < each.most]
        moves = [(layout, i) for i in spare] + [(layout - {piece}, piece[0]) for piece in sorted(layout)]
        surveys = [self._survey(*move) for move in moves]
        if not surveys:
            return
        rows = np.concatenate(surveys)
        sources = np.repeat(np.arange(len(moves)), [len(survey) for survey in surveys])
        ranked = np.lexsort((chance.permutation(len(rows)), rows[:, order[1]], rows[:, order[0]]))
        for row in ranked[: 1 + _SHORTLIST // (self._level.horizon + 1 - self._level.earliest)].tolist():
            rest, supply = moves[sources[row]]
            yield tuple(rows[row, order].tolist()), rest | {(supply, int(rows[row, 2]))}

    def _survey(self, rest: Layout, supply: int) -> Coords:
        """A row for each way to add a piece of a supply: bounds on its shortfall, then its number."""
        if (rest, supply) not in self._surveys:
            level, cells = self._level, self._cells[supply]
            taken = places_of(level, self._bits(rest))
            numbers = np.flatnonzero(~np.isin(cells, taken).any(axis=1))
            rows, size = [np.zeros((0, 3), np.int64)], batch_size(level)
            for first in range(0, len(numbers), size):
                self._mind_the_time()
                some = numbers[first : first + size]
                bounds = self._meter.at_least(np.hstack([cells[some], np.tile(taken, (len(some), 1))]))
                for number in some[bounds[:, 0] == 0].tolist():
                    self._try(rest | {(supply, number)})
                rows.append(np.column_stack([bounds, some]))
            self._surveys[rest, supply] = np.concatenate(rows)
            self._work += len(numbers) * level.surface.area.area * level.depth
        return self._surveys[rest, supply]

    def _try(self, layout: Layout) -> None:
        self._mind_the_time()
        if wins(self._level, self._bits(layout)):
            raise _Won(layout)

    def _score(self, layout: Layout, order: tuple[int, int]) -> tuple[int, ...]:
        self._mind_the_time()
        shortfall = self._meter.exact(self._pieces(layout))
        return tuple(shortfall[part] for part in order)

    def _mind_the_time(self) -> None:
        spent = time.thread_time() - self._began
        if spent >= self._seconds:
            raise TimeoutError
        self._progress(spent / self._seconds)

    def _bits(self, layout: Layout) -> int:
        return sum(self._supplies[supply].placements.bits(number) for supply, number in layout)

    def _pieces(self, layout: Layout) -> tuple[Piece, ...]:
        return tuple(self._supplies[supply].placements.piece(number) for supply, number in sorted(layout))
