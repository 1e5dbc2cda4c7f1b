"""Solving a puzzle as a person does, and grading it by the hardest step that it takes."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from game.puzzles.level import Level
from game.puzzles.yesterday.one_square import followed
from game.puzzles.yesterday.puzzle import Known, YesterdayPuzzle, puzzle_of
from game.puzzles.yesterday.two_squares import Overlap, overlaps
from game.puzzles.yesterday.what_if import Refutation, refutations

Technique = Callable[[YesterdayPuzzle, Known], Iterator[Overlap | Refutation]]
"""A way on for when no one square of today settles anything."""

TECHNIQUES: dict[int, tuple[Technique, ...]] = {1: (), 2: (overlaps,), 3: (overlaps, refutations)}
"""What each difficulty may ask of the player."""


class Solved(NamedTuple):
    """The one yesterday that fits, and the least difficulty that reaches it."""

    yesterday: int
    difficulty: int


def deduced(
    puzzle: YesterdayPuzzle, known: Known, techniques: Sequence[Technique], wanted: int
) -> Known | None:
    """What the techniques make known, stopping once the wanted squares are; None at a contradiction."""
    reached = followed(puzzle, known, puzzle.board)
    untried = list(techniques)
    while reached is not None and wanted & ~reached.squares and untried:
        before = reached
        # One look over the board gives many steps, and each still holds after the others.
        for step in untried.pop(0)(puzzle, before):
            if step.found.alive & reached.dead or step.found.dead & reached.alive:
                return None
            reached = followed(puzzle, reached.plus(step.found), step.found.squares & ~reached.squares)
            if reached is None or not wanted & ~reached.squares:
                return reached
        if reached != before:
            untried = list(techniques)
    return reached


@lru_cache(maxsize=128)
def solve(puzzle: YesterdayPuzzle) -> Solved | None:
    """None unless reasoning settles every square. Each step is forced, so there is no other answer."""
    known: Known | None = puzzle.given
    for difficulty, techniques in TECHNIQUES.items():
        known = known and deduced(puzzle, known, techniques, puzzle.board)
        if known and not puzzle.open(known):
            return Solved(known.alive, difficulty)
    return None


def is_yesterday(level: Level) -> bool:
    """Whether a level is a Yesterday puzzle: it has the form, and reasoning finds cells to place."""
    puzzle = puzzle_of(level)
    if puzzle is None or (solved := solve(puzzle)) is None:
        return False
    return 0 < (solved.yesterday & ~puzzle.given.alive).bit_count() <= level.tools.cells
