"""A pattern to look at, with no engine behind it."""

from dataclasses import dataclass

from game.life.density import ListedCells
from game.life.hashlife.snapshot import TreeSnapshot
from game.life.pattern import Grid, Pattern, Rect
from game.life.snapshot_pattern import SnapshotPattern
from game.life.world import World


@dataclass(frozen=True, eq=False)
class PatternView:
    """A pattern that reads like a snapshot."""

    world: World
    pattern: Pattern

    @property
    def population(self) -> int:
        return self.pattern.population

    @property
    def bbox(self) -> Rect | None:
        return self.pattern.bbox

    def read(self, rect: Rect, scale: int = 1) -> Grid:
        return self._reader.read(rect, scale)

    def density(self, rect: Rect, scale: int) -> Grid:
        return self._reader.density(rect, scale)

    @property
    def _reader(self) -> TreeSnapshot | ListedCells:
        """A tree is read as it is: its cells may be too many to list."""
        kept = self.pattern.snapshot if isinstance(self.pattern, SnapshotPattern) else None
        return kept if isinstance(kept, TreeSnapshot) else ListedCells(self.pattern)

    def cells(self, rect: Rect | None = None) -> Pattern:
        return self.pattern if rect is None else self.pattern.within(rect)
