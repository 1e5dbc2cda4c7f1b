"""A board of the plane that runs on tiles or as a tree, whichever is quicker for the work.

Only trying can tell. The tiles cost about the same from one generation to the next, while HashLife
starts slowly and may then gain without limit. So HashLife is given a credit of seconds, a share of
the tiles' work, that it may lose against their pace. When that is gone the tiles take over again.
Whatever either engine has gained is kept, and HashLife remembers what it found out for its next turn.
"""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from game.base.errors import require
from game.life.board import MEMORY_LIMIT, Board, OutOfRoom, Snapshot
from game.life.forwarding import ForwardingBoard
from game.life.hashlife.snapshot import TreeSnapshot, tree_in
from game.life.pattern import MAX_CELLS, Grid, Pattern, Rect, is_listable
from game.life.running.stepper import LONGEST_STRIDE, MOMENT, Strider, finish
from game.life.snapshot_pattern import SnapshotPattern, phase_of
from game.life.world import World

if TYPE_CHECKING:
    from game.life.hashlife.board import HashBoard

_SHARE = 0.2
"""Of the time that the tiles take, what HashLife may lose."""
_SHARE_TO_COME, _ADVANCE = 0.05, 1
"""It may draw on their work to come, which is overrated when a soup is still to calm down, and
only up to so many times the work that they have done."""
_LEAST_CREDIT = 0.04
_SECONDS_A_CELL = 5e-8
"""Roughly what it takes to carry a cell from one engine to the other."""
_FEW_CELLS = 200_000
"""A tree of no more starts on the tiles, so that HashLife need not be loaded for it."""
_MOST_CARRIED = 8_000_000
"""Cells, from the tree to the tiles."""
_MOST_BYTES_CARRIED = MEMORY_LIMIT // 2
"""Of dense tiles, which go to the tree without being listed."""
_LONG_WORK = 60
_STALL = 4
"""The tiles do not slow down so many times from one moment to the next: something else held them up."""
_COLD_SECONDS, _COLD_HANDICAP = 0.15, 4
"""Early in a turn HashLife knows few futures. If the pattern is growing, which will slow the tiles down,
they must be so many times quicker to end the turn."""
_FAR_BEHIND = 8
"""The tiles are not timed again if their last pace, times the growth since, is so many times slower."""
_CHECK_EVERY = 12
"""The tiles are timed again once HashLife has worked so many times as long as that takes."""


class EnginePair(NamedTuple):
    """Where a `SwitchingBoard` gets its boards."""

    tiles: Callable[[Pattern, int], Board]
    """Takes the cells and their phase."""
    tree: Callable[[float | None], HashBoard | None]
    """Starts loading HashLife and waits so many seconds for it; gives an empty board once it is there."""
    is_tree_loaded: Callable[[], bool] = lambda: False


class SwitchingBoard(ForwardingBoard):
    """A `Board` and a `Stepper`, for a world that `fits_a_tree`. Its snapshots are its engines' own."""

    def __init__(self, world: World, engines: EnginePair) -> None:
        self.world, self._engines = world, engines
        self._tiles: tuple[Board, Strider] | None = None
        self._tree: HashBoard | None = None
        self._resting: Snapshot | None = None
        """A tree that HashLife has not been needed for yet."""
        self._tile_seconds = self._lost = 0.0
        self._pace = inf
        """The tiles' latest seconds a generation."""
        self._moment_pace = 0.0
        """The same of the last moment alone, however short or held up that was."""
        self._wanted_credit = _LEAST_CREDIT
        """What HashLife's next turn must have; infinite once either engine has run out of room."""
        self._credit = self._most_credit = self._jump_seconds = self._unchecked = self._next_check = 0.0
        self._carried = 0
        """The population when the tiles were last timed."""
        self._is_beyond_tiles = False
        """Whether the cells have left the tiles' coordinates, so that there is no choice to weigh."""
        self._give_credit(0)

    def restart(self, pattern: Pattern, phase: int = 0) -> None:
        """Hold these cells and no others. A board must be given its first ones in this way."""
        self._pace, self._lost, self._wanted_credit = inf, 0.0, _LEAST_CREDIT
        if tree_in(pattern) is None or (self._tree is None and _fits_tiles(pattern, _FEW_CELLS)):
            self._use_tiles(self._engines.tiles(pattern, phase))
        elif isinstance(pattern, SnapshotPattern) and isinstance(pattern.snapshot, TreeSnapshot):
            self._tiles, self._resting = None, pattern.snapshot.under(self.world, phase)
            self._give_credit(0)

    @property
    def _now(self) -> Snapshot:
        return self._tiles[0] if self._tiles else self._resting or self._woken()

    @property
    def nbytes(self) -> int:
        return self._now.nbytes

    @property
    def phase(self) -> int:
        return phase_of(self._now)

    def snapshot(self) -> Snapshot:
        return self._tiles[0].snapshot() if self._tiles else self._resting or self._woken().snapshot()

    def thaw(self) -> Board:
        twin = SwitchingBoard(self.world, self._engines)
        twin.restart(SnapshotPattern(self.snapshot()), self.phase)
        return twin

    def write(self, pattern: Pattern) -> None:
        self._edited(_fits_tiles(require(pattern, Pattern, "pattern"), _FEW_CELLS)).write(pattern)

    def erase(self, pattern: Pattern) -> None:
        self._edited(_fits_tiles(require(pattern, Pattern, "pattern"))).erase(pattern)

    def paste(self, grid: Grid, x: int, y: int) -> None:
        require(grid, np.ndarray, "grid")
        rect = Rect(x, y, grid.shape[1], grid.shape[0])
        self._edited(self.world.rect.overlap(rect) == rect).paste(grid, x, y)

    def _edited(self, fits_tiles: bool) -> Board:
        self._is_beyond_tiles = False
        if not (self._tiles and fits_tiles):
            return self._woken()
        self._use_tiles(self._tiles[0])  # A sleeping board takes huge strides, and this may wake it.
        return self._tiles[0]

    def step(self, generations: int = 1) -> None:
        finish(self, generations)

    @property
    def underway(self) -> int:
        return self._tree.underway if self._tree and not (self._tiles or self._resting) else 0

    def work(self, most: int, smooth: bool = False) -> int:
        if self._tiles:
            if self._waits_for_tree(most) and not self._has_tree(MOMENT):
                return 0
            return self._work_tiles(self._tiles[1], most)
        return self._work_tree(most, smooth) if self._has_tree(MOMENT) else 0

    def _waits_for_tree(self, most: int) -> bool:
        """While HashLife loads, the tiles could grow a pattern past what can be carried over."""
        if self._tree or inf in (self._pace, self._wanted_credit):
            return False
        return _seconds(most, self._pace) > _LONG_WORK or self.nbytes > _MOST_BYTES_CARRIED // 4

    def _work_tiles(self, strider: Strider, most: int) -> int:
        began = perf_counter()
        try:
            done = strider.work(most)
        except OutOfRoom as error:
            # Sparse or distant cells are too much for the tiles, but may be little for a tree.
            if self._wanted_credit == inf or not self._moved_to_tree():
                raise
            self._pace, self._wanted_credit = inf, inf
            return error.done
        if done >= LONGEST_STRIDE:  # The board is at rest, and its cycles are skipped.
            return done
        taken = perf_counter() - began if strider.age > done else 0.0  # The first may include compiling.
        seconds, self._moment_pace = min(taken, _STALL * self._moment_pace * done), taken / done
        if seconds > MOMENT / 4:  # Work that takes no time is no reason to load HashLife.
            self._pace = seconds / done
            self._tile_seconds += seconds
            self._try_tree(_seconds(most - done, self._pace))
        return done

    def _try_tree(self, seconds_to_come: float) -> None:
        advance = min(_SHARE_TO_COME * seconds_to_come, _ADVANCE * self._tile_seconds)
        advance = max(advance, min(seconds_to_come, _LONG_WORK) / 100)  # A hundredth is never missed.
        credit = _SHARE * self._tile_seconds + advance - self._lost
        if seconds_to_come > _LEAST_CREDIT > 20 * self._carrying and self._engines.is_tree_loaded():
            credit += _LEAST_CREDIT  # The first try is too short to be felt.
        # A try at a large pattern costs more, so it waits for a surer timing of the tiles.
        if credit <= self._wanted_credit or self._tile_seconds < min(5 * self._carrying, _LEAST_CREDIT):
            return
        if 3 * self._carrying < max(credit, _SHARE_TO_COME * seconds_to_come) and self._has_tree(0):
            began, self._carried = perf_counter(), self.population
            if self._moved_to_tree():
                self._give_credit(credit)
                self._lost += perf_counter() - began

    def _moved_to_tree(self) -> bool:
        if self.nbytes > _MOST_BYTES_CARRIED and self.population > MAX_CELLS:
            return False
        try:
            self._woken()
        except OutOfRoom:
            self._tree, self._wanted_credit = None, inf
        return self._tree is not None

    def _work_tree(self, most: int, smooth: bool) -> int:
        tree, began = self._woken(), perf_counter()
        try:
            done = tree.work(most, smooth)
        except OutOfRoom:
            if self._wanted_credit == inf or not _fits_tiles(SnapshotPattern(tree.snapshot())):
                raise
            self._use_tiles(self._engines.tiles(tree.cells(), tree.phase))
            self._tree, self._wanted_credit = None, inf
            return 0
        seconds = perf_counter() - began
        self._jump_seconds += seconds
        self._unchecked += seconds if seconds > MOMENT / 4 else 0
        # Half-way through a jump, the best that can be hoped for is that it ends at once.
        length, spent = done or tree.jumping, self._jump_seconds
        loss = spent - _seconds(length, self._pace)
        if done:
            self._jump_seconds = 0.0
            self._lose(loss)
        is_in_debt = self._credit < (0 if done else loss)
        if most > done and (is_in_debt or self._unchecked > self._next_check) and self._unchecked:
            return done + self._try_tiles(most - done, spent / min(length, 1 << 200))
        return done

    def _try_tiles(self, most: int, tree_pace: float) -> int:
        """Time the tiles, and go on with them if they are quicker. The tree is left as it is meanwhile."""
        if self._is_beyond_tiles:
            return 0
        tree, needed = self._woken(), _CHECK_EVERY * (self._carrying + 2 * MOMENT)
        is_due = self._credit < 0 or self._pace < inf or self._unchecked > needed
        self._next_check = max(needed, 2 * self._unchecked) if is_due else needed
        if not is_due:
            return 0
        self._credit = max(self._credit, needed / _CHECK_EVERY) + self._jump_seconds
        growth = min(tree.population, _MOST_CARRIED) / max(1, self._carried)
        if self._carried and _FAR_BEHIND * tree_pace < self._pace * growth < inf:
            return 0
        if self._wanted_credit == inf or not _is_worth_listing(tree.snapshot()):
            self._pace, box = inf, tree.bbox
            self._is_beyond_tiles = box is not None and self.world.rect.overlap(box) != box
            return 0
        try:
            tiles = self._engines.tiles(tree.cells(), tree.phase)
            strider, done, deadline = Strider(tiles, skips_cycles=False), 0, perf_counter() + MOMENT
            while done < most and (done < 4 or perf_counter() < deadline):
                began, count = perf_counter(), strider.work(most - done)
                done, self._pace = done + count, (perf_counter() - began) / count
        except OutOfRoom:
            self._pace, self._wanted_credit = inf, inf
            return 0
        is_promising = self._unchecked < _COLD_SECONDS and tree.population > self._carried
        self._carried = tree.population
        if self._pace * (_COLD_HANDICAP if is_promising else 1) > tree_pace:
            return 0
        self._lost += self._jump_seconds + self._carrying
        self._tiles, self._wanted_credit = (tiles, strider), 2 * self._wanted_credit
        return done

    @property
    def _carrying(self) -> float:
        return _SECONDS_A_CELL * min(self.population, self.nbytes if self._tiles else 1 << 60)

    def _give_credit(self, seconds: float) -> None:
        self._credit = self._most_credit = max(seconds, _LEAST_CREDIT)
        self._jump_seconds = self._unchecked = 0.0
        self._next_check, self._is_beyond_tiles = max(_CHECK_EVERY * 2 * MOMENT, seconds), False

    def _lose(self, seconds: float) -> None:
        """A gain makes up for earlier losses, but is not saved up against later ones."""
        self._lost = max(0.0, self._lost + seconds)
        self._credit = min(self._credit - seconds, max(self._most_credit, _SHARE * self._unchecked))

    def _use_tiles(self, board: Board) -> None:
        self._tiles, self._resting = (board, Strider(board, skips_cycles=False)), None

    def _has_tree(self, patience: float | None) -> bool:
        self._tree = self._tree or self._engines.tree(patience)
        return self._tree is not None

    def _woken(self) -> HashBoard:
        """HashLife's board, holding the cells from now on."""
        self._has_tree(None)
        assert self._tree
        if self._tiles or self._resting:
            phase = self.phase
            self._tree.restart(SnapshotPattern(self.snapshot()))
            self._tree.phase, self._tiles, self._resting = phase, None, None
            self._give_credit(0)
        return self._tree


def _fits_tiles(pattern: Pattern, most: float = inf) -> bool:
    return tree_in(pattern) is None or (pattern.population <= most and is_listable(pattern))


def _is_worth_listing(tree: TreeSnapshot) -> bool:
    """Not if it repeats itself so much that it holds many cells to a bit, as metapixels do."""
    most = min(_MOST_CARRIED, max(_FEW_CELLS, 8 * tree.nbytes))
    return _fits_tiles(SnapshotPattern(tree), most)


def _seconds(generations: int, pace: float) -> float:
    return min(generations, 1 << 200) * pace if generations else 0.0
