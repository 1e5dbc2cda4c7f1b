"""A pattern that stays in its engine's own form for as long as it can."""

from functools import cached_property

from game.life.board import Snapshot
from game.life.pattern import Pattern


class SnapshotPattern(Pattern):
    """A snapshot's cells. They are listed only when one is read: counting, bounding and running need none."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        vars(self)["bbox"] = snapshot.bbox

    @cached_property
    def _listed(self) -> Pattern:
        return self.snapshot.cells()

    def __getattr__(self, name: str) -> object:
        if name in ("xs", "ys", "states"):
            return getattr(self._listed, name)
        raise AttributeError(name)

    @property
    def population(self) -> int:
        return self.snapshot.population

    def __bool__(self) -> bool:
        return self.bbox is not None

    def __len__(self) -> int:
        """Python's `len` stops at 2^63; `population` does not."""
        return self.snapshot.population

    def __repr__(self) -> str:
        return f"<SnapshotPattern: {self.box}>"

    def __reduce__(self) -> tuple[type[Pattern], tuple[object, ...]]:
        return Pattern, (self.xs, self.ys, self.states)


def phase_of(snapshot: Snapshot) -> int:
    """Which of its rule's stages comes next. An engine for rules of one stage need not say."""
    return getattr(snapshot, "phase", 0)
