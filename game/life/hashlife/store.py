"""The memory of one HashLife board: it grows up to a limit, and from there on collects its garbage."""

import numpy as np

from game.life.board import OutOfRoom
from game.life.hashlife import records
from game.life.hashlife.quadtree import LEAF_LEVEL, Quadtree, Quarters
from game.life.hashlife.records import FIELDS, FUTURE, NEAR_TAG, Numbers, Records

_RECORD_BYTES = 64
"""41 for a record and its share of the table, and the rest for the old records while they are copied."""
_FEWEST_RECORDS = 1 << 12
_CACHE_LINE = 64


class SquareStore:
    """Numbers its squares. Making room may renumber them, so its caller names all that it still needs."""

    def __init__(self, memory_limit: int) -> None:
        self._memory_limit = memory_limit
        self._most = 1 << max(memory_limit // _RECORD_BYTES, 1).bit_length() - 1
        self.records = _new_records(min(_FEWEST_RECORDS, self._most))
        self.collections = 0

    @property
    def nbytes(self) -> int:
        return self.records.words.nbytes + self.records.is_leaf.nbytes + self.records.table.nbytes

    @property
    def free(self) -> int:
        return len(self.records.is_leaf) - int(self.records.used[0])

    def make_room(self, wanted: int, roots: Numbers) -> None:
        """See that so many records are free. The roots are renumbered in place. Raises `OutOfRoom`."""
        while self.free < wanted and len(self.records.is_leaf) < self._most:
            self._grow()
        if self.free >= wanted:
            return
        # Known futures are the first to be kept and the first to go. A store that was left
        # nearly full would do little but collect.
        for links, slack in (NEAR_TAG, self._most // 3), (FUTURE, self._most // 8):
            self.collect(roots, links)
            if self.free >= wanted + slack:
                return
        raise OutOfRoom.over(self._memory_limit)

    def _grow(self) -> None:
        old, used = self.records, int(self.records.used[0])
        new = _new_records(min(4 * len(old.is_leaf), self._most))
        new.words[: 4 * used], new.is_leaf[:used] = old.words[: 4 * used], old.is_leaf[:used]
        new.used[0] = used
        records.fill_table(new)
        self.records = new

    def collect(self, roots: Numbers, links: int) -> None:
        self.records.table.fill(0)
        records.compact(self.records, roots, links)
        self.records.table.fill(0)
        records.fill_table(self.records)
        self.collections += 1

    def quarters(self, squares: Numbers | int) -> Quarters:
        return self.records.fields.reshape(-1, FIELDS)[squares, :4]

    def join(self, quarters: Quarters) -> Numbers:
        """The squares with these quarters, for which there must be room."""
        numbers = np.empty(len(quarters), np.int32)
        records.add_squares(self.records, np.ascontiguousarray(quarters), numbers)
        return numbers

    def add(self, tree: Quadtree) -> int:
        """The number of the tree's root. There must be room for `tree.size`."""
        numbers = np.empty(len(tree.leaves), np.int32)
        records.add_leaves(self.records, tree.leaves.view(np.int64), numbers)
        for level in tree.levels:
            numbers = self.join(numbers[level])
        return int(numbers[-1])

    def tree(self, root: int, level: int) -> Quadtree:
        """A tidy copy of a square."""
        squares, levels = np.array([0, root], np.int32), []
        for _level in range(level, LEAF_LEVEL, -1):
            squares, places = np.unique(self.quarters(squares).ravel(), return_inverse=True)
            levels.append(places.reshape(-1, 4).astype(np.int32))
        return Quadtree(self.records.words.reshape(-1, 4)[squares].view(np.uint16), tuple(levels[::-1]))


def _new_records(capacity: int) -> Records:
    block = np.zeros(4 * capacity + _CACHE_LINE // 8, np.int64)
    words = block[-block.ctypes.data % _CACHE_LINE // 8 :][: 4 * capacity]
    is_leaf, table = np.zeros(capacity, np.bool_), np.zeros(2 * capacity, np.uint32)
    return Records(np.ones(1, np.int64), words.view(np.int32), words, is_leaf, table)
