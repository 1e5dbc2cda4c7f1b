"""Long runs, a moment at a time."""

from math import gcd
from time import perf_counter
from typing import Protocol, cast

from game.base.errors import whole
from game.base.jobs import Progress, unwatched
from game.life.board import Board, OutOfRoom

MOMENT = 0.008
LONGEST_STRIDE = 1 << 40
_MOST_REMEMBERED = 4096
_FAR_AHEAD = 16
"""With so many strides still to go, it is worth looking for a cycle."""


class Stepper(Protocol):
    """Runs a board in moments of about a hundredth of a second. Between them the board may be read."""

    @property
    def underway(self) -> int:
        """The generations' worth of work that is done, but does not show yet."""

    def work(self, most: int, smooth: bool = False) -> int:
        """Work for a moment, and return the generations gained: 0 to `most`. Raises `OutOfRoom`.

        A `smooth` run gives up some speed to gain some generations every few moments.
        """


class Strider:
    """The `Stepper` of a board that takes its generations one by one. Make a new one after an edit.

    A board that has come back to the same cells skips whole cycles, so it reaches any generation.
    """

    underway = 0

    def __init__(self, board: Board, skips_cycles: bool = True) -> None:
        self._board, self._skips_cycles = board, skips_cycles
        self._stride, self.age, self._cycle = 1, 0, 0
        self._seen: dict[object, int] = {}

    def work(self, most: int, smooth: bool = False) -> int:
        if 0 < self._cycle <= most:
            return most - most % self._cycle
        count, began = min(most, self._stride), perf_counter()
        self._board.step(count)
        room = MOMENT / max(perf_counter() - began, 1e-7)
        self._stride = max(1, min(int(count * room), self._stride * (4 if room > 16 else 2), LONGEST_STRIDE))
        self.age += count
        # Only a board at rest takes the longest stride, and then a look costs nothing.
        if (self._skips_cycles or count == LONGEST_STRIDE) and most > _FAR_AHEAD * self._stride:
            self._look_for_cycle()
        return count

    def _look_for_cycle(self) -> None:
        """Strides vary, so two of them soon end in the same phase, even of a long cycle."""
        board = self._board
        if len(self._seen) > _MOST_REMEMBERED:
            self._seen = dict(list(self._seen.items())[::2])
        earlier = self._seen.setdefault((board.digest(), board.population, board.bbox), self.age)
        self._cycle = gcd(self._cycle, self.age - earlier)


def stepper_of(board: Board) -> Stepper:
    """The board itself if it paces its own work. Ask again after an edit."""
    return cast(Stepper, board) if hasattr(board, "work") else Strider(board)


def finish(stepper: Stepper, generations: int, progress: Progress = unwatched) -> None:
    """Run so many generations, telling `progress` the share done each moment. Raises `OutOfRoom`."""
    done, share, generations = 0, 0.0, whole(generations, "generations", 0)
    while done < generations:
        try:
            done += stepper.work(generations - done)
        except OutOfRoom as error:
            error.done += done
            raise
        progress(share := max(share, (done + stepper.underway) / generations))
