"""Supposing one square, and following it a short way to a contradiction."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.puzzles.yesterday.one_square import forced
from game.puzzles.yesterday.puzzle import Known, YesterdayPuzzle, squares_in

DEPTH = 2
"""What makes it short: consequences of the supposition, consequences of those, and no more."""


class Refutation(NamedTuple):
    """A deduction: after `supposed`, these squares of today each force something, and the last one fails."""

    supposed: Known
    chain: tuple[int, ...]

    @property
    def found(self) -> Known:
        return self.supposed.opposite()


def refutations(puzzle: YesterdayPuzzle, known: Known) -> Iterator[Refutation]:
    """Every supposition about one open square that soon fails."""
    for square in squares_in(puzzle.open(known)):
        for supposed in (Known(alive=1 << square), Known(dead=1 << square)):
            if chain := _chain(puzzle, known.plus(supposed), supposed.squares):
                yield Refutation(supposed, chain)


def _chain(puzzle: YesterdayPuzzle, known: Known, changed: int) -> tuple[int, ...]:
    chain: list[int] = []
    for _depth in range(DEPTH + 1):
        before = known
        for square in squares_in(puzzle.around(changed)):
            found = forced(puzzle, before, square)
            if found is None:
                return (*chain, square)
            if any(found) and found.squares & ~known.squares:
                known = known.plus(found.within(~known.squares))
                chain.append(square)
        changed = known.squares ^ before.squares
    return ()


def consequences(puzzle: YesterdayPuzzle, known: Known, chain: Sequence[int]) -> list[Known] | None:
    """What each square of a chain forces, up to the one that fails; None if none does."""
    steps: list[Known] = []
    for square in chain:
        found = forced(puzzle, known, square)
        if found is None:
            return steps
        steps.append(found)
        known = known.plus(found)
    return None


def shortened(puzzle: YesterdayPuzzle, known: Known, refutation: Refutation) -> Refutation:
    """The refutation without the steps that lead nowhere."""
    known, chain = known.plus(refutation.supposed), refutation.chain
    for n in reversed(range(len(chain))):
        fewer = chain[:n] + chain[n + 1 :]
        if consequences(puzzle, known, fewer) is not None:
            chain = fewer
    return refutation._replace(chain=chain)
