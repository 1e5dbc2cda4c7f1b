"""The marks of unfinished puzzles, kept between runs."""

from collections.abc import Callable
from typing import NamedTuple

from game.base.paths import home
from game.base.store import Json, Store
from game.puzzles.yesterday.puzzle import Known, YesterdayPuzzle

FORMAT = 1
KEPT_PUZZLES = 500
"""The latest so many, since Endless never runs out."""


class Marks(NamedTuple):
    """What the player has marked: firmly, and in a "what if" if one is under way."""

    firm: Known = Known()
    tried: Known | None = None

    @property
    def all(self) -> Known:
        return self.firm.plus(self.tried or Known())


class Unfinished(NamedTuple):
    """A puzzle as the player left it."""

    marks: Marks = Marks()
    slips: int = 0


class SavedMarks:
    """Marks by puzzle. A puzzle is known by what it asks, so an edited one starts afresh."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._store: Store[dict[str, Unfinished]] = Store(
            home() / "yesterday.json", FORMAT, {}, _parse, _dump, notify
        )

    def of(self, puzzle: YesterdayPuzzle) -> Unfinished:
        marks, slips = self._store.value.get(_key(puzzle), Unfinished())
        firm = _possible(marks.firm, puzzle.open(puzzle.given))
        tried = _possible(marks.tried or Known(), puzzle.open(puzzle.given.plus(firm)))
        return Unfinished(Marks(firm, tried if tried.squares else None), slips)

    def keep(self, puzzle: YesterdayPuzzle, left: Unfinished) -> None:
        key = _key(puzzle)

        def changed(saved: dict[str, Unfinished]) -> dict[str, Unfinished]:
            others = [entry for entry in saved.items() if entry[0] != key][1 - KEPT_PUZZLES :]
            return dict(others) | ({key: left} if left.marks.all.squares or left.slips else {})

        self._store.update(changed)


def _possible(marks: Known, squares: int) -> Known:
    return Known(marks.alive, marks.dead & ~marks.alive).within(squares)


def _key(puzzle: YesterdayPuzzle) -> str:
    return f"{puzzle.width}x{puzzle.height} {puzzle.today:x} {puzzle.given.alive:x} {puzzle.given.dead:x}"


def _parse(data: Json) -> dict[str, Unfinished]:
    """Each puzzle has its alive and its dead squares, and then those of a "what if" if it has one."""
    numbers = {key: [int(bits, 16) for bits in texts] for key, texts in data["marks"].items()}
    slips = data.get("slips", {})
    return {
        key: Unfinished(Marks(Known(*bits[:2]), Known(*bits[2:])), max(0, int(slips.get(key, 0))))
        for key, bits in numbers.items()
    }


def _dump(saved: dict[str, Unfinished]) -> Json:
    numbers = {key: (*marks.firm, *(marks.tried or ())) for key, (marks, _slips) in saved.items()}
    return {
        "marks": {key: [f"{bits:x}" for bits in each] for key, each in numbers.items()},
        "slips": {key: slips for key, (_marks, slips) in saved.items() if slips},
    }
