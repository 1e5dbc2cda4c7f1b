"""What every kind of goal provides."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar, Literal, NamedTuple

from game.life.pattern import Pattern
from game.play.pieces import Piece
from game.puzzles.judging.bitboard import Run
from game.puzzles.judging.stage import Stage


class GoalStatus(IntEnum):
    """How a goal stands in one generation. Several goals stand as the lowest of them does."""

    LOST = 0
    UNMET = 1
    FORGIVEN = 2
    """Not met, but excused: no win starts here, and a hold under way goes on."""
    HOLDS = 3

    @staticmethod
    def of(holds: object) -> GoalStatus:
        return _HOLDS if holds else _UNMET


_HOLDS, _UNMET = GoalStatus.HOLDS, GoalStatus.UNMET


class Gap(NamedTuple):
    """What stands between a generation and a goal. Cells are bits of the level's surface."""

    distance: int
    reason: str
    missing: int = 0
    extra: int = 0


class GoalCheck(NamedTuple):
    """A goal made ready for one level. Both functions take a run and a generation of it."""

    status: Callable[[Run, int], GoalStatus]
    gap: Callable[[Run, int], Gap]
    """Meaningful only where the goal does not hold."""
    alone: Run | None = None
    """A second run that the goal depends on."""


@dataclass(frozen=True)
class Goal(ABC):
    """A condition on a run. A kind's further fields are its keys in a file."""

    piece: Piece | None = None

    kind: ClassVar[str]
    takes_piece: ClassVar[Literal["always", "optionally", "never"]] = "always"
    numbers: ClassVar[dict[str, tuple[int, int]]] = {}
    """The fields that are whole numbers, with their least and greatest values."""
    flags: ClassVar[tuple[str, ...]] = ()
    can_lose: ClassVar[bool] = False

    @property
    def anchored(self) -> bool:
        """Whether `cells` are a place on the board, and not just a shape to show beside it."""
        return self.piece is not None

    @property
    def lookahead(self) -> int:
        """How many generations beyond the one it is asked about the goal reads."""
        return 0

    @property
    def grace(self) -> int:
        """For a goal that can lose the run, how many generations in a row it may fail."""
        return 0

    def cells(self, level: Stage) -> Pattern:
        """The shape or region to draw; empty for a goal about the whole board."""
        return level.cells(self.piece) if self.piece else Pattern()

    def region(self, level: Stage) -> int:
        """The piece, or the whole board if there is none, as bits of the level's surface."""
        return level.surface.bits(self.cells(level)) if self.piece else level.surface.board

    def margin(self, level: Stage) -> int:
        """How far across a seam the goal needs to see."""
        return 0

    def fault(self) -> str | None:
        """Why the fields make no sense together."""
        return None

    @abstractmethod
    def describe(self, level: Stage) -> str:
        """A short sentence for the player."""

    @abstractmethod
    def watch(self, level: Stage) -> GoalCheck: ...
