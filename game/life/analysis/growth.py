"""Guns, puffers and rakes: patterns whose population rises steadily.

Seen from afar, such a pattern is a star of streams. Its engine and the end of each stream each travel at
a steady velocity, and repeat as they go. The engine is the one that goes on growing when it is cut out.
A wick is no stream: it gets longer, and no piece is added.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.base.jobs import Progress
from game.life.analysis.behaviour import Behaviour
from game.life.analysis.grouping import clouds, interactions
from game.life.analysis.identity import ObjectKind
from game.life.board import Board, Snapshot
from game.life.engine import advance, new_board
from game.life.families.live_part import live_population
from game.life.pattern import Cell, Pattern, Rect
from game.life.rule import Feature, Rule
from game.life.snapshot_pattern import phase_of

_SYMMETRIES = 1, 2, 3, 4, 6
"""An engine that comes back turned or mirrored has its population back so many times in a period."""
_DIRECTIONS = [(math.cos(0.1 + n * math.pi / 8), math.sin(0.1 + n * math.pi / 8)) for n in range(16)]
"""Off every line of the lattice, so that one cell is the furthest in each."""
_MARGIN = 12
_TRIAL = 480
"""For how many generations, at least, a part is run once it is cut out."""
_INTACT = 0.75
"""The share of its cells that a part must have again at the end. The rest may be smoke from the cut."""
_MOST = 0.6
"""The share of the rise that the engines must account for."""
_ASH_PERIOD = 12
_VAST = 1 << 21
"""The area past which it takes too long to tell a pattern's pieces apart."""


class Trend(NamedTuple):
    """The population changes by `gain`, on average, in every `period` generations."""

    period: int
    gain: float


class Source(NamedTuple):
    """An engine: how it repeats, and a rectangle that holds it in the generation that was examined."""

    kind: ObjectKind
    behaviour: Behaviour
    window: Rect
    lap: Trend
    """A whole number of its periods, in which all that it has put out repeats too."""


def trend(populations: Sequence[int]) -> Trend | None:
    """The shortest steady trend of the second half of a run, if that holds three periods of it.

    The gain may differ from phase to phase, as the population of the ships that are added does.
    """
    counts = np.array(populations[len(populations) // 2 :], np.int64)
    periods = np.arange(1, len(counts) // 3 + 1)
    for last in range(-1, -min(8, len(periods)) - 1, -1):
        periods = periods[counts[last] + counts[last - 2 * periods] == 2 * counts[last - periods]]
    for period in periods.tolist():
        gains = counts[period:] - counts[:-period]
        if np.array_equal(gains[period:], gains[:-period]):
            return Trend(period, float(gains[:period].mean()))
    return None


def holds(now: Snapshot, rise: Trend, generations: int, pause: Progress) -> bool:
    """Whether a trend goes on for about so many generations more. It may be only a lull."""
    laps, next_lap = max(2, generations // rise.period), after(now, rise.period, pause)
    gain = live_population(next_lap) - live_population(now)
    last = after(next_lap.snapshot(), (laps - 1) * rise.period, pause)
    return live_population(last) == live_population(now) + laps * gain


def sources(now: Snapshot, start: Rect, rise: Trend, pause: Progress) -> list[Source]:
    """The engines behind a rise, one for each velocity. `start` held them at first."""
    for laps in _SYMMETRIES:
        if (laps * rise.period) % len(now.world.rule.stages) == 0:
            star = _Star(now, start, Trend(laps * rise.period, laps * rise.gain), pause)
            if found := star.stretcher() or star.engines():
                return found
    return []


class _Star:
    """A growing pattern, and the same a lap later."""

    def __init__(self, now: Snapshot, start: Rect, lap: Trend, pause: Progress) -> None:
        self._now, self._start, self._lap, self._pause = now, start, lap, pause
        self._later = after(now, lap.period, pause).snapshot()
        self._cells, self._later_cells = now.cells(), self._later.cells()
        snapped = now.world.rule.lattice.snapped
        parts = _repeating_parts(self._cells, self._later_cells, start)
        self._ends = [(move, window) for move, window in parts if snapped(*move) == move]

    def stretcher(self) -> list[Source]:
        """The end that moves, if this is a wick."""
        ends, rule = dict(reversed(self._ends)), self._now.world.rule
        if len(ends) > 2 or not any(map(any, ends)) or not rule.suits(Feature.OBJECTS):
            return []
        later = self._later_cells
        if later.box.area > _VAST or _pieces(later, rule) > _pieces(self._cells, rule):
            return []
        move = max(ends, key=lambda move: math.hypot(*move))
        return [self._source(ObjectKind.WICKSTRETCHER, move, ends[move])]

    def engines(self) -> list[Source]:
        """The ends that account for most of the rise."""
        shares: dict[Cell, float] = {}
        windows: dict[Cell, Rect] = {}
        wrecked: Rect | None = None
        for move, window in self._ends:
            if move in shares or (not any(move) and (wrecked or not self._changes_in(window, 1))):
                continue
            gain = self._gain_alone(move, self._with_trail(move, window))
            share = (gain or 0) / self._lap.gain
            if gain is None and not any(move) and self._changes_in(window, _ASH_PERIOD):
                wrecked = wrecked or window
            if 0.9 < share < 1.1:
                shares, windows, wrecked = {move: share}, {move: window}, None
                break
            if share >= 0.2:
                shares[move], windows[move] = share, window
        if wrecked:  # A gun of large ships does not survive the wreck of the one that was cut through.
            return [self._source(ObjectKind.GUN, (0, 0), wrecked)]
        if sum(shares.values()) < _MOST:
            return []
        ash = _ash(self._later, self._pause) - _ash(self._now, self._pause)
        moving = ObjectKind.PUFFER if 2 * ash >= self._lap.gain else ObjectKind.RAKE
        return [self._source(moving if any(move) else ObjectKind.GUN, move, windows[move]) for move in shares]

    def _source(self, kind: ObjectKind, move: Cell, window: Rect) -> Source:
        lap = Behaviour(self._lap.period, *move)
        behaviour = _soonest(self._now, self._with_trail(move, window), lap, self._pause)
        return Source(kind, behaviour, window, self._lap)

    def _changes_in(self, window: Rect, generations: int) -> bool:
        return self._cells.within(window) != after(self._now, generations, self._pause).cells(window)

    def _with_trail(self, move: Cell, window: Rect) -> Rect:
        """A window with a lap's worth of what is behind it: smoke may repeat more slowly than its engine."""
        wide = window.grown(max(map(abs, move)))
        return wide if _is_back(self._cells, self._later_cells, wide, move) else window

    def _gain_alone(self, move: Cell, window: Rect) -> float | None:
        """The cells that a window's contents add in a lap once they are cut out; None if they do not last."""
        laps, counts = max(1, _TRIAL // self._lap.period), []
        world, part = self._now.world, _cut_out(self._cells, window)
        board = new_board(world, part, engine=world.rule.engines[0], generation=phase_of(self._now))
        expected = self._cells.within(window)
        for _third in range(3):
            advance(board, laps * self._lap.period, self._pause)
            counts.append(board.population)
            expected = expected.moved(laps * move[0], laps * move[1])
            if len(expected & board.cells(expected.box)) < _INTACT * len(expected):
                return None
        return int(np.diff(counts).min()) / laps


def _pieces(cells: Pattern, rule: Rule) -> int:
    """How many parts there are that never affect each other."""
    return len(np.unique(interactions(cells, rule)[-1]))


def _is_back(before: Pattern, later: Pattern, window: Rect, move: Cell) -> bool:
    part = before.within(window)
    return bool(part) and part.moved(*move) == later.within(window.moved(*move))


def after(snapshot: Snapshot, generations: int, pause: Progress) -> Board:
    """A board so many generations on from a snapshot."""
    board = snapshot.thaw()
    advance(board, generations, pause)
    return board


def _repeating_parts(before: Pattern, later: Pattern, start: Rect) -> Iterator[tuple[Cell, Rect]]:
    """Rectangles whose cells are back, each with how far it has moved."""
    moves = [((0, 0), start.grown(_MARGIN))]
    reach, inner_before, inner_after = max(start.w, start.h) + _MARGIN, before, later
    # An engine is outermost in some direction, or else it is once the streams are peeled away.
    for _peeling in range(3):
        for direction in _DIRECTIONS if inner_before and inner_after else ():
            (x, y), (new_x, new_y) = _furthest(inner_before, direction), _furthest(inner_after, direction)
            moves.append(((new_x - x, new_y - y), Rect(x, y, 1, 1).grown(reach)))
        found = [
            (move, window) for move, window in dict.fromkeys(moves) if _is_back(before, later, window, move)
        ]
        yield from found
        for dx, dy in {move for move, _window in found}:
            inner_before, inner_after = (
                inner_before - later.moved(-dx, -dy),
                inner_after - before.moved(dx, dy),
            )
        moves = []


def _furthest(cells: Pattern, direction: tuple[float, float]) -> Cell:
    index = np.argmax(cells.xs * direction[0] + cells.ys * direction[1])
    return int(cells.xs[index]), int(cells.ys[index])


def _cut_out(cells: Pattern, window: Rect) -> Pattern:
    """The cells in a window, with the rest of whatever its edge runs through."""
    near = cells.within(window.grown(4 * _MARGIN))
    grouping = clouds(near, 3)
    return near.where(np.isin(grouping, grouping[window.holds_each(near.xs, near.ys)]))


def _soonest(now: Snapshot, window: Rect, lap: Behaviour, pause: Progress) -> Behaviour:
    """How a window first comes back, given that it does in a lap."""
    cells, rule = now.cells(window), now.world.rule
    most = math.gcd(lap.period // len(rule.stages), lap.dx, lap.dy)
    for parts in (n for n in range(most, 1, -1) if most % n == 0):
        period, move = lap.period // parts, (lap.dx // parts, lap.dy // parts)
        is_back = after(now, period, pause).cells(window.moved(*move)) == cells.moved(*move)
        if is_back and rule.lattice.snapped(*move) == move:
            return Behaviour(period, *move)
    return lap


def _ash(now: Snapshot, pause: Progress) -> int:
    """How many cells are going nowhere."""
    return len(now.cells() & after(now, _ASH_PERIOD, pause).cells())
