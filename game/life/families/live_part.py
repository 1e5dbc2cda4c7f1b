"""What is alive on a board that may also hold the marks of History or Super."""

from typing import Protocol, runtime_checkable

from game.life.board import Snapshot
from game.life.families.marked import MarkedRule
from game.life.pattern import Pattern, Rect
from game.life.rule import Rule
from game.life.snapshot_pattern import SnapshotPattern
from game.life.world import World


class HoldsCells(Protocol):
    """A snapshot, or a view of a pattern."""

    @property
    def world(self) -> World: ...

    @property
    def population(self) -> int: ...

    def cells(self, rect: Rect | None = None) -> Pattern: ...


@runtime_checkable
class KeepsMarksApart(Protocol):
    """A snapshot that can leave out its marks without listing its cells."""

    def unmarked(self) -> Snapshot: ...


def live_population(cells: HoldsCells) -> int:
    """The population to show: marks do not count."""
    rule = cells.world.rule
    if not isinstance(rule, MarkedRule):
        return cells.population
    return (
        cells.unmarked().population if isinstance(cells, KeepsMarksApart) else len(rule.living(cells.cells()))
    )


def live_cells(pattern: Pattern, rule: Rule) -> Pattern:
    """The pattern without its marks, if the rule has any."""
    if not isinstance(rule, MarkedRule):
        return pattern
    if isinstance(pattern, SnapshotPattern) and isinstance(pattern.snapshot, KeepsMarksApart):
        return SnapshotPattern(pattern.snapshot.unmarked())
    return rule.living(pattern)
