"""Undo and redo over immutable states."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

MOST_STEPS = 500


class History(Generic[T]):
    """The states before and after the present one, which the caller holds."""

    def __init__(self) -> None:
        self._past: list[T] = []
        self._future: list[T] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def record(self, present: T) -> None:
        """Call before a change."""
        self._past = [*self._past[1 - MOST_STEPS :], present]
        self._future.clear()

    def undo(self, present: T) -> T:
        return self._shift(present, self._past, self._future)

    def redo(self, present: T) -> T:
        return self._shift(present, self._future, self._past)

    def trim(self, too_heavy: Callable[[list[T]], bool]) -> None:
        """Forget the oldest states, though never the last, while the rest are too heavy."""
        while len(self._past) > 1 and too_heavy(self._past):
            del self._past[0]

    @staticmethod
    def _shift(present: T, source: list[T], sink: list[T]) -> T:
        if not source:
            return present
        sink.append(present)
        return source.pop()
