"""Making a puzzle of a whole yesterday, by hiding its squares while reasoning can still bring them back."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from game.base.jobs import Progress, unwatched
from game.puzzles.yesterday.one_square import lives
from game.puzzles.yesterday.puzzle import Known, YesterdayPuzzle, squares_in
from game.puzzles.yesterday.reasoning import TECHNIQUES, Technique, deduced
from game.puzzles.yesterday.two_squares import counted_overlaps
from game.puzzles.yesterday.what_if import refutations

_ENOUGH: dict[int, tuple[Technique, ...]] = {1: (), 2: (counted_overlaps,), 3: (refutations,)}
"""Less than a difficulty may ask: only the steps that a hint can put in plain words."""


def shuffled(squares: int, seed: str) -> list[int]:
    """An order that rests on SHA-256 alone, and so is the same with every Python and numpy."""
    return sorted(
        squares_in(squares), key=lambda square: hashlib.sha256(f"{seed} {square}".encode()).digest()
    )


def all_given(width: int, height: int, yesterday: int) -> YesterdayPuzzle:
    """The puzzle with nothing hidden yet."""
    empty = YesterdayPuzzle(width, height)
    today = sum(
        lives(bool(yesterday >> square & 1), (block & yesterday & ~(1 << square)).bit_count()) << square
        for square, block in enumerate(empty.blocks)
    )
    return replace(empty, today=today, given=Known(yesterday, empty.board & ~yesterday))


def hidden(
    puzzle: YesterdayPuzzle,
    order: Sequence[int],
    difficulty: int,
    hard_squares: int = 2,
    progress: Progress = unwatched,
) -> YesterdayPuzzle:
    """Hide all that one-square reasoning allows, then up to `hard_squares` that take this difficulty."""
    for n, square in enumerate(order):
        progress(n / len(order) / 2)
        puzzle = _without(puzzle, square, ()) or puzzle
    for n, square in enumerate(order if difficulty > 1 else ()):
        progress((1 + n / len(order)) / 2)
        if puzzle.given.squares >> square & 1 and (harder := _without(puzzle, square, _ENOUGH[difficulty])):
            hard_squares -= _without(puzzle, square, TECHNIQUES[difficulty - 1]) is None
            puzzle = harder
            if not hard_squares:
                break
    return puzzle


def _without(puzzle: YesterdayPuzzle, square: int, techniques: Sequence[Technique]) -> YesterdayPuzzle | None:
    """The puzzle with one more square hidden, if it can be deduced: the rest then follows as before."""
    given = puzzle.given.within(~(1 << square))
    known = deduced(puzzle, given, techniques, 1 << square)
    return replace(puzzle, given=given) if known and known.squares >> square & 1 else None
