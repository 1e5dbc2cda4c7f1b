"""The reading half of a board, which every engine leaves to a snapshot."""

from abc import ABC, abstractmethod

from game.base.errors import require, whole
from game.life.board import Snapshot
from game.life.pattern import Grid, Pattern, Rect


class ForwardingBoard(ABC):
    """The base of a `Board` that passes questions about its cells on to `_now`."""

    @property
    @abstractmethod
    def _now(self) -> Snapshot:
        """The present cells. It need only hold until the board next changes."""

    @property
    def population(self) -> int:
        return self._now.population

    @property
    def bbox(self) -> Rect | None:
        return self._now.bbox

    def read(self, rect: Rect, scale: int = 1) -> Grid:
        return self._now.read(require(rect, Rect, "rect"), whole(scale, "scale", 1))

    def cells(self, rect: Rect | None = None) -> Pattern:
        return self._now.cells(require(rect, Rect | None, "rect"))

    def digest(self) -> int:
        return self._now.digest()
