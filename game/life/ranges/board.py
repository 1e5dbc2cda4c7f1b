"""The board that runs Larger than Life."""

from typing import cast

import numpy as np

from game.life.board import MEMORY_LIMIT, OutOfRoom
from game.life.families.larger import RangeRule
from game.life.ranges import stepping
from game.life.ranges.counting import counting_of
from game.life.ranges.stepping import Workspace
from game.life.tables.byte_board import ByteBoard
from game.life.tables.pool import COUNT
from game.life.tables.seams import sides
from game.life.world import World

_LONGEST_RUN = 1 << 62


class RangeBoard(ByteBoard):
    """A `Board` for a `RangeRule`."""

    def __init__(self, world: World, memory_limit: int = MEMORY_LIMIT) -> None:
        super().__init__(world, memory_limit)
        rule = cast(RangeRule, world.rule)
        self._counting = counting_of(rule)
        self._work = self._workspace(0, 0, 0, 0)
        self._is_all_due = rule.fills_space

    def _workspace(self, boxes: int, window: int, sums: int, fresh: int) -> Workspace:
        return Workspace(
            # A block is several ranges wide, so that most of a window is not its rim.
            min(max(6, self._counting.reach.bit_length() + 3), 11),
            np.zeros(4, np.int64),
            np.empty((boxes, 5), np.int64),
            np.zeros(2 << boxes.bit_length(), np.int64),
            np.empty(window, np.uint8),
            np.empty(sums, self._counting.wanted.dtype),
            np.empty(fresh, np.uint8),
        )

    @property
    def _at_rest(self) -> bool:
        return super()._at_rest and not self._is_all_due

    def _run(self, generations: int) -> int:
        most, board, wanted = min(generations, _LONGEST_RUN), sides(self.world.rect), 0
        begin = stepping.EVERYWHERE if self._is_all_due else stepping.CHANGES
        while True:
            done, trouble = stepping.run(
                self._pool, self._seams, board, self._counting, self._work, most, begin
            )
            if done:
                self._is_all_due = False
                return done
            if trouble == stepping.FAR:
                raise OutOfRoom.too_far()
            if trouble == stepping.CRAMPED:
                self._enlarge_workspace()
            else:
                # Tidying may be enough. If it was not, the generation needs more than all the spare tiles.
                self._make_room(wanted)
                wanted = len(self._pool.places) - int(self._pool.head[COUNT]) + 1
                begin = stepping.COMPUTED

    def _enlarge_workspace(self) -> None:
        work = self._work
        if not self.world.finite and work.needs[stepping.FRESH] > self._memory_limit:
            raise OutOfRoom.over(self._memory_limit)
        held = len(work.boxes), len(work.window), len(work.sums), len(work.fresh)
        sizes = zip(held, work.needs.tolist(), strict=True)
        self._work = self._workspace(*(max(has, needs + needs // 4) for has, needs in sizes))
