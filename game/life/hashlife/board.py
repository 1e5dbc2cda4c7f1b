"""The board that jumps: a root in a store of squares, advanced by jumps that double."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from time import perf_counter

import numpy as np

from game.base.errors import require
from game.life.board import MEMORY_LIMIT, Board, OutOfRoom, Snapshot
from game.life.forwarding import ForwardingBoard
from game.life.hashlife import jumping
from game.life.hashlife.base_case import code_for
from game.life.hashlife.jumping import FRAME, LOWEST_LEVEL, PARTS, SPARE
from game.life.hashlife.quadtree import Leaves, Quadtree, middle_of
from game.life.hashlife.records import FUTURE, Numbers
from game.life.hashlife.snapshot import TreeSnapshot, tree_in
from game.life.hashlife.store import SquareStore
from game.life.pattern import Grid, Pattern, Rect
from game.life.running.stepper import finish
from game.life.snapshot_pattern import SnapshotPattern
from game.life.tiles.snapshot import TileSnapshot
from game.life.world import World

_TURNS = 1 << 18
"""Of the kernel's loop between two reports of progress: about a hundredth of a second."""
_FIRST_STRIDE = 512
_SMOOTH_SECONDS = 0.05
"""A jump that takes longer is seen as a stutter."""
_REGULAR = 1 << 32
"""A pattern that jumps this far in no time is regular, and its jumps may do more than double."""
_MOST_TAGS = 1000


class HashBoard(ForwardingBoard):
    """A `Board` and a `Stepper`, for a world that `fits_a_tree`. Only its snapshots may leave its thread."""

    def __init__(self, world: World, memory_limit: int = MEMORY_LIMIT) -> None:
        self.world, self.store = world, SquareStore(memory_limit)
        self.phase = 0
        """Which of the rule's stages comes next."""
        self.underway = 0
        self.jumping = 0
        """The length of the jump that is under way, if one is."""
        self._root, self._level, self._stride = 0, LOWEST_LEVEL, _FIRST_STRIDE
        self._jump: Iterator[int] = iter(())
        self._jump_seconds = 0.0
        self._tags: dict[tuple[int, int], int] = {}
        self._last_tag = 0
        self._snapshot: TreeSnapshot | None = None

    def load_kernels(self) -> None:
        """Compile or load all that a run can need, so that none is held up half-way."""
        self.write(Pattern.of([(0, 0)]))
        self.step(len(self.world.rule.stages) + 1)
        self.step()
        self.store.collect(np.array([self._root], np.int32), FUTURE)

    @property
    def _now(self) -> Snapshot:
        return self.snapshot()

    @property
    def nbytes(self) -> int:
        return self.store.nbytes

    def snapshot(self) -> TreeSnapshot:
        if self._snapshot is None or self._snapshot.phase != self.phase:
            self._snapshot = TreeSnapshot(
                self.world, self.store.tree(self._root, self._level), _thawed, self.phase
            )
        return self._snapshot

    def thaw(self) -> Board:
        return self.snapshot().thaw()

    def step(self, generations: int = 1) -> None:
        finish(self, generations)

    def work(self, most: int, smooth: bool = False) -> int:
        """Jumps start short and double. That costs little, as each uses what the last found out."""
        if not 0 < self.jumping <= most:
            # The odd part goes first, while it is cheap: jumps by powers of two share the most.
            most -= most % len(self.world.rule.stages) if most > 1 else 0
            if not smooth and self._level > _REGULAR.bit_length():
                # A pattern that has spread so far has shown that it can jump about as far.
                self._stride = max(self._stride, 1 << self._level - 8)
            length = min(most, self._stride) if smooth else (most - 1) % self._stride + 1
            # Known futures all start from the first stage, so any other takes a step of its own.
            self.jumping = 1 if self.phase else length
            self._jump, self._jump_seconds = self._jumped(self.jumping), 0.0
        began, length = perf_counter(), self.jumping
        try:
            worth = next(self._jump, None)
        except OutOfRoom:
            self.jumping, self.underway, self._stride = 0, 0, _FIRST_STRIDE
            raise
        self._jump_seconds += perf_counter() - began
        if worth is not None:
            self.underway = worth
            return 0
        self.jumping = self.underway = 0
        if smooth and self._jump_seconds > _SMOOTH_SECONDS:
            self._stride = 1 << max(length.bit_length() - 2, 1)
        elif 2 * length >= self._stride and not (smooth and self._jump_seconds > _SMOOTH_SECONDS / 2):
            is_regular = length >= _REGULAR and self._jump_seconds < _SMOOTH_SECONDS
            self._stride <<= length.bit_length() // 2 if is_regular or length > _REGULAR**4 else 1
        return length

    def _jumped(self, generations: int) -> Iterator[int]:
        """Yields every moment how many generations' worth is done. The cells change only at the very end."""
        self._frame_for((generations - 1).bit_length())
        top = level = self._level
        stack, stages = jumping.new_stack(self._root, top, generations), self.world.rule.stages
        code, tag = code_for(stages[self.phase :] + stages[: self.phase]), self._tag(generations)
        while self._root and level <= top:
            self._make_room(SPARE, stack.frames, FRAME * level)
            level = jumping.work(self.store.records, code.address, stack, level, tag, generations % 8, _TURNS)
            if level <= top and self.store.free >= SPARE:
                yield _parts_done(stack.cursors[level : top + 1], generations)
        self._root, self._level, self._snapshot = int(stack.frames[FRAME * (top + 1)]), top - 1, None
        self.phase = (self.phase + generations) % len(stages)

    def _tag(self, generations: int) -> int:
        """A small number that stands for such a jump, and has never stood for another."""
        if (key := (generations, self.phase)) not in self._tags:
            self._last_tag += 1
            self._tags = {**(self._tags if len(self._tags) < _MOST_TAGS else {}), key: self._last_tag}
        return self._tags[key]

    def _frame_for(self, power: int) -> None:
        """Choose the smallest root whose middle will hold all that the cells can reach in the jump."""
        store = self.store
        while self._level > max(power + 1, LOWEST_LEVEL):
            self._make_room(1)
            middle = middle_of(store.quarters(store.quarters(self._root)))
            if middle is None:
                break
            self._root, self._level = int(store.join(middle[None])[0]), self._level - 1
        for _level in range(max(2, power + 3 - self._level)):
            self._make_room(5)
            corners = np.diag(store.quarters(self._root))[:, ::-1]
            self._root, self._level = int(store.join(store.join(corners)[None])[0]), self._level + 1

    def _make_room(self, wanted: int, frames: Numbers | None = None, in_use: int = 0) -> None:
        """Room in the store, keeping the root and the frames from `in_use` on."""
        roots = np.zeros(1, np.int32) if frames is None else frames[in_use:]
        roots[-1] = self._root  # The last frame is above the root, and has this place to spare.
        try:
            self.store.make_room(wanted, roots)
        finally:
            self._root = int(roots[-1])

    def write(self, pattern: Pattern) -> None:
        self._replace(self._merged(pattern, np.bitwise_or) if self._root else _as_tree(pattern))

    def erase(self, pattern: Pattern) -> None:
        self._replace(self._merged(pattern, _without))

    def paste(self, grid: Grid, x: int, y: int) -> None:
        area = Quadtree.filled(Rect(x, y, grid.shape[1], grid.shape[0]))
        cells = Quadtree.of(Pattern.from_grid(grid != 0), (x, y))
        self._replace(self.snapshot().tree.merged(area, _without).merged(cells, np.bitwise_or))

    def _merged(self, pattern: Pattern, merge: Callable[[Leaves, Leaves], Leaves]) -> Quadtree:
        return self.snapshot().tree.merged(_as_tree(pattern), merge)

    def restart(self, pattern: Pattern) -> None:
        """Hold these cells and no others. All that is known of futures stays known."""
        self._replace(_as_tree(pattern))

    def _replace(self, tree: Quadtree) -> None:
        tree, self.jumping, self.underway = tree.padded(LOWEST_LEVEL), 0, 0
        self._make_room(tree.size)
        self._root, self._level, self._snapshot = self.store.add(tree), tree.level, None
        self._stride = _FIRST_STRIDE


def _as_tree(pattern: Pattern) -> Quadtree:
    kept = pattern.snapshot if isinstance(pattern, SnapshotPattern) else None
    if isinstance(kept, TileSnapshot) and kept.world.rule.states == 2 and kept.population > kept.nbytes:
        return Quadtree.of_tiles(kept.words, kept.places)
    return tree_in(require(pattern, Pattern, "pattern")) or Quadtree.of(pattern)


def _without(ours: Leaves, theirs: Leaves) -> Leaves:
    return ours & ~theirs


def _parts_done(cursors: Numbers, generations: int) -> int:
    """How far a jump has come, by the cursors of its few highest levels."""
    done = 0
    for cursor in cursors[-4:].tolist():
        done = (done + cursor * generations) // (PARTS + 1)
    return done


def _thawed(snapshot: TreeSnapshot) -> Board:
    board = HashBoard(snapshot.world)
    board.write(SnapshotPattern(snapshot))
    board.phase = snapshot.phase
    return board
