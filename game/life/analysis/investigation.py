"""Identifying a whole selection, however large or slow, by running it alone."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.jobs import Progress, unwatched
from game.life.analysis import apgcode
from game.life.analysis.behaviour import GIANT, Behaviour, describe
from game.life.analysis.census import census
from game.life.analysis.grouping import can_group
from game.life.analysis.growth import Source, Trend, after, holds, sources, trend
from game.life.analysis.identity import Growth, Identity, ObjectKind, Portrait, Tally, headline
from game.life.analysis.isolating import isolated
from game.life.analysis.names import Catalogue, engine_name, indexed
from game.life.board import Board, OutOfRoom, Snapshot
from game.life.engine import new_board
from game.life.families.live_part import live_cells, live_population
from game.life.pattern import Cell, Pattern, Rect
from game.life.snapshot_pattern import SnapshotPattern
from game.life.world import World

GENERATIONS = 1 << 18
"""How far a pattern is run at most, unless the caller says."""
MOST_CELLS = 1_000_000
_WORK = 10_000
"""A pattern of more cells than this is given proportionally fewer generations."""
_FIRST_LOOK, _LOOK_AHEAD = 256, 1 << 15
_MOST_COUNTED = 20_000
"""A census of more cells would take far longer than the rest."""


def investigate(
    cells: Pattern,
    world: World,
    catalogue: Catalogue = (),
    progress: Progress = unwatched,
    *,
    generation: int = 0,
    most_generations: int = GENERATIONS,
) -> Identity:
    """What some cells of a world do, under any rule. Their `generation` matters to a rule that alternates."""
    if cells.population > MOST_CELLS:
        raise GliderError(_("at most {n:,} cells can be identified at once").format(n=MOST_CELLS))
    cells, world = isolated(cells, world)
    if not live_cells(cells, world.rule):
        raise GliderError(_("there are no live cells to identify"))
    # HashLife is no help a generation at a time.
    board = new_board(world, cells, engine=world.rule.engines[0], generation=generation)
    found = _Trial(board, catalogue := tuple(catalogue), progress, most_generations).identity()
    if found.generation or not found.name:
        # The name is that of the cells as they are. What they become is among the objects.
        objects = found.objects or (((found.name, 1),) if found.name else ())
        found = replace(found, name=indexed(catalogue, world.rule).of_shape(cells), objects=objects)
    return found


class _Trial:
    """A pattern run a generation at a time, and examined whenever its age has doubled."""

    def __init__(
        self, board: Board, catalogue: tuple[tuple[str, Pattern], ...], progress: Progress, limit: int
    ) -> None:
        self._board, self._rule, self._catalogue = board, board.world.rule, catalogue
        self._start = board.snapshot()
        self._first = _live(self._start)
        self._as_given = Portrait(self._start, self._first.box)
        self._populations = [len(self._first)]
        self._progress, self._limit, self._done = progress, limit, 0.0

    def identity(self) -> Identity:
        board, marks, rise = self._board, {0: self._first}, None
        for now in self._generations():
            if not self._populations[-1]:
                return Identity(ObjectKind.DIES, self._as_given, generation=now)
            for then, cells in marks.items():
                if (now - then) % len(self._rule.stages) == 0 and (move := _move(cells, board)):
                    return self._repeating(Behaviour(now - then, *move), then > 0)
            if now & (now - 1):
                continue
            halfway, marks = marks[max(marks)], {0: self._first, now: _live(board.snapshot())}
            rise = trend(self._populations) if now >= _FIRST_LOOK and not board.world.finite else None
            if rise and rise.gain > 0 and self._holds(rise):
                engines = sources(board.snapshot(), self._first.box, rise, self._pause)
                if engines:
                    return self._engine(*engines) if len(engines) == 1 else self._grown(rise, engines)
            elif rise and not rise.gain and self._has_spread(halfway, marks[now], now) and self._holds(rise):
                return self._scattered(rise)
        if rise and rise.gain > 0 and self._holds(rise):
            return self._grown(rise, [])
        last = self._populations[-1]
        return Identity(ObjectKind.UNKNOWN, self._as_given, None, len(self._populations) - 1, (last, last))

    def _generations(self) -> Iterator[int]:
        work = 0
        for now in range(1, self._limit + 1):
            try:
                self._board.step()
            except OutOfRoom:
                return
            self._populations.append(count := live_population(self._board))
            work += max(count, _WORK)
            self._done = work / (_WORK * self._limit)
            self._pause()
            yield now
            if self._done > 1 or count > 2 * MOST_CELLS:
                return

    def _pause(self, _share: float = 0) -> None:
        self._progress(math.sqrt(min(1.0, self._done)))  # Most answers come early.

    def _repeating(self, behaviour: Behaviour, is_late: bool) -> Identity:
        board, generation = self._settled(behaviour.period) if is_late else (self._start, 0)
        cells, counts = _live(board), self._populations[generation : generation + behaviour.period]
        names, name, window = indexed(self._catalogue, self._rule), None, cells.box
        for age, phase in enumerate(self._phases(board, behaviour.period)):
            flown = (-round(distance * age / behaviour.period) for distance in behaviour[1:])
            name, window = name or names.of_shape(phase), window.union(phase.box.moved(*flown))
        still = ObjectKind.STILL_LIFE if behaviour.period == 1 else ObjectKind.OSCILLATOR
        is_plain, is_small = board.world == World(self._rule), len(cells) <= GIANT
        objects = self._clear(self._census(board)) if is_plain and is_small and not name else ()
        return Identity(
            ObjectKind.SPACESHIP if behaviour.moves else still,
            Portrait(board, window),
            behaviour,
            generation,
            (min(counts), max(counts)),
            (cells.box if behaviour.moves else window)[2:],
            objects=objects if sum(count for _name, count in objects) > 1 else (),
            name=name,
            apgcode=apgcode.code_if_any(cells, self._rule, behaviour, self._pause) if is_plain else None,
        )

    def _settled(self, period: int) -> tuple[Snapshot, int]:
        """The first generation that comes back after a period, and its number."""
        generation = self._steady_from(period)
        behind = after(self._start, generation, self._pause)
        ahead = after(behind.snapshot(), period, self._pause)
        while not _move(_live(behind), ahead):
            self._pause()
            behind.step()
            ahead.step()
            generation += 1
        return behind.snapshot(), generation

    def _phases(self, first: Snapshot, period: int) -> Iterator[Pattern]:
        board = first.thaw()
        for _phase in range(period):
            self._pause()
            yield _live(board)
            board.step()

    def _holds(self, rise: Trend) -> bool:
        now, cells = len(self._populations), self._populations[-1]
        # Far ahead while that is cheap, which it stops being as cells are added.
        affordable = round(_WORK * rise.period / max(1, rise.gain)) if cells < _WORK else 0
        return holds(self._board.snapshot(), rise, max(now // 2, min(_LOOK_AHEAD, affordable)), self._pause)

    def _grown(self, rise: Trend, engines: list[Source]) -> Identity:
        lines = tuple(headline(engine.kind, engine.behaviour, self._rule.lattice) for engine in engines)
        lap = engines[0].lap if engines else rise
        return Identity(ObjectKind.GROWS, self._as_given, growth=self._growth(lap), engines=lines)

    def _engine(self, source: Source) -> Identity:
        now, behaviour = self._board.snapshot(), source.behaviour
        name = indexed(self._catalogue, self._rule).of_shape(self._first)
        return Identity(
            source.kind,
            Portrait(now, source.window),
            behaviour,
            growth=self._growth(source.lap, source),
            name=name or engine_name(now, source, self._catalogue, self._pause),
        )

    def _growth(self, lap: Trend, engine: Source | None = None) -> Growth:
        """What a lap adds; or each of the engine's periods, if they all add the same."""
        now = self._board.snapshot()
        period, dx, dy = engine.behaviour if engine else Behaviour(lap.period)
        window, periods = engine.window if engine else Rect(0, 0, 0, 0), lap.period // period
        # The engine is the same at both times, and far slower to count than its output.
        before = self._census(_without(now, window))
        later = _without(after(now, lap.period, self._pause), window.moved(periods * dx, periods * dy))
        added = Counter(dict(self._census(later) if before else ()))
        added.subtract(dict(before))
        objects = self._clear((+added).most_common()) if min(added.values(), default=0) >= 0 else ()
        shares = math.gcd(periods, *(count for _name, count in objects))
        tally = tuple((name, count // shares) for name, count in objects)
        return Growth(lap.period // shares, round(lap.gain / shares), tally)

    def _has_spread(self, halfway: Pattern, cells: Pattern, now: int) -> bool:
        """Whether it is still spreading, when any ship has had time to cross it."""
        first, before, last = (max(each.box.w, each.box.h) for each in (self._first, halfway, cells))
        return now >= 16 * first and last > before > first

    def _scattered(self, steady: Trend) -> Identity:
        counts = self._populations[-steady.period :]
        identity = Identity(ObjectKind.SCATTERS, self._as_given, None, self._steady_from(steady.period))
        return replace(
            identity, populations=(min(counts), max(counts)), objects=self._clear(self._census(self._board))
        )

    def _steady_from(self, period: int) -> int:
        """The first generation from which the population has this period."""
        counts = np.array(self._populations)
        changes = np.flatnonzero(counts[period:] != counts[:-period])
        return int(changes[-1]) + 1 if len(changes) else 0

    def _census(self, board: Snapshot) -> Tally:
        if board.population > _MOST_COUNTED or not can_group(self._rule):
            return ()
        return tuple(census(board, self._catalogue, self._pause))

    def _clear(self, objects: Iterable[tuple[str, int]]) -> Tally:
        """Nothing, unless the census has made out every one of them."""
        counts = dict(objects)
        return () if describe(None, self._rule.lattice) in counts else tuple(counts.items())


def _live(board: Snapshot) -> Pattern:
    """A board's live cells, listed only if they are read. That must be before it changes."""
    return live_cells(SnapshotPattern(board), board.world.rule)


def _without(board: Snapshot, window: Rect) -> Snapshot:
    rest = board.thaw()
    rest.erase(board.cells(window))
    return rest


def _move(cells: Pattern, board: Board) -> Cell | None:
    """How far the board has carried these cells, if it holds them and no others."""
    if live_population(board) != len(cells) or (now := _live(board)).box[2:] != cells.box[2:]:
        return None
    move = now.box.x - cells.box.x, now.box.y - cells.box.y
    world = board.world
    # Between edges, a shape that has moved will not go on for ever.
    is_free = not ((move[0] and world.width) or (move[1] and world.height))
    is_back = is_free and world.rule.lattice.snapped(*move) == move and now == cells.moved(*move)
    return move if is_back else None
