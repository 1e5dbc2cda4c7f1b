"""What the rest of the game knows of a board. How cells are stored is each engine's own affair."""

from __future__ import annotations

from typing import Protocol, runtime_checkable

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.pattern import MAX_COORDINATE, Grid, Pattern, Rect
from game.life.world import World

MEMORY_LIMIT = 1 << 30
"""The bytes that the cells of an endless world may take. Every finite board needs less."""


class OutOfRoom(GliderError):
    """A pattern outgrew the memory limit. The board is intact, `done` generations further on."""

    done = 0

    @classmethod
    def over(cls, memory_limit: int) -> OutOfRoom:
        return cls(_("the pattern has outgrown the memory limit of {n:,} MB").format(n=memory_limit >> 20))

    @classmethod
    def too_far(cls) -> OutOfRoom:
        return cls(_("the pattern has flown {n:,} cells from the origin").format(n=MAX_COORDINATE))


class Snapshot(Protocol):
    """One generation of a board, to read. Those from `Board.snapshot` never change."""

    @property
    def world(self) -> World: ...

    @property
    def population(self) -> int:
        """The cells in any state but 0."""

    @property
    def bbox(self) -> Rect | None: ...

    @property
    def nbytes(self) -> int:
        """The memory held."""

    def read(self, rect: Rect, scale: int = 1) -> Grid:
        """The states in any rectangle; off the board they are 0, with no wrapping.

        `scale` is a power of two that divides all of `rect`'s numbers. Each entry then stands for
        a square of that side: it is the state of one of its cells, and 0 only if all are.
        Both may be of any size. `life/density.py` has readers for the usual ways to keep cells.
        """

    def cells(self, rect: Rect | None = None) -> Pattern:
        """The cells in a rectangle, by default all of them."""

    def digest(self) -> int:
        """A hash of the cells, equal for equal boards of one world."""

    def thaw(self) -> Board:
        """A new board that starts from these cells."""


@runtime_checkable
class KnowsDensity(Protocol):
    """A `Snapshot` that can tell how full squares are. Any other is drawn flat, as if all were full."""

    def density(self, rect: Rect, scale: int) -> Grid:
        """For each square of a `read`, the level (`life/density.py`) of its cells in any state but 0.

        It is for pictures, so the squares may lie one row off.
        """


class Board(Snapshot, Protocol):
    """A world's cells, running. Writes wrap across seams and are cut at walls."""

    def step(self, generations: int = 1) -> None:
        """Advance. Raises `OutOfRoom`."""

    def write(self, pattern: Pattern) -> None:
        """Give these cells their states."""

    def erase(self, pattern: Pattern) -> None:
        """Kill these cells."""

    def paste(self, grid: Grid, x: int, y: int) -> None:
        """Overwrite a rectangle that lies on the board, dead cells too."""

    def snapshot(self) -> Snapshot: ...
