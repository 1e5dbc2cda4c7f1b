"""What two squares of today say together, about the open squares that both depend on."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from game.puzzles.yesterday.one_square import Tally, says_nothing_more, tally, ways
from game.puzzles.yesterday.puzzle import Known, YesterdayPuzzle, squares_in


class Overlap(NamedTuple):
    """A deduction: were `supposed` true, two squares of today could not both be as they are."""

    found: Known
    """The opposite of `supposed`, and the same for each square that stands as it does."""
    supposed: Known
    first: int
    second: int


_Test = Callable[[YesterdayPuzzle, Known, Overlap], bool]


def counted_overlaps(puzzle: YesterdayPuzzle, known: Known) -> Iterator[Overlap]:
    """The plain ones: the two squares would need different numbers of their shared squares alive."""
    return _search(puzzle, known, _counts_differ)


def overlaps(puzzle: YesterdayPuzzle, known: Known) -> Iterator[Overlap]:
    """All of them, including those that also ask what the two squares themselves were."""
    return _search(puzzle, known, _clash)


def shared(puzzle: YesterdayPuzzle, known: Known, overlap: Overlap) -> int:
    """The open squares that both squares depend on."""
    return puzzle.blocks[overlap.first] & puzzle.blocks[overlap.second] & ~known.squares


def needs(puzzle: YesterdayPuzzle, known: Known, square: int, among: int) -> frozenset[int]:
    """How many of some open squares of its block a square of today can do with alive."""
    return _needs(tally(puzzle, known, square), among.bit_count(), bool(among >> square & 1))


@cache
def _needs(count: Tally, among: int, with_itself: bool) -> frozenset[int]:
    inside = among - with_itself
    outside = count.open - inside
    return frozenset(
        n + (was and with_itself)
        for was, more in ways(count)
        for n in range(max(0, more - outside), min(inside, more) + 1)
    )


def _counts_differ(puzzle: YesterdayPuzzle, known: Known, overlap: Overlap) -> bool:
    both = shared(puzzle, known, overlap)
    return needs(puzzle, known, overlap.first, both).isdisjoint(needs(puzzle, known, overlap.second, both))


def _clash(puzzle: YesterdayPuzzle, known: Known, overlap: Overlap) -> bool:
    """Counting is exact once neither of the two squares is itself among the shared open ones."""
    if _counts_differ(puzzle, known, overlap):
        return True
    selves = shared(puzzle, known, overlap) & (1 << overlap.first | 1 << overlap.second)
    own = selves & -selves
    return bool(own) and all(
        _clash(puzzle, known.plus(case), overlap) for case in (Known(alive=own), Known(dead=own))
    )


def _search(puzzle: YesterdayPuzzle, known: Known, fails: _Test) -> Iterator[Overlap]:
    for first, second in _pairs(puzzle, known):
        near = known.within(puzzle.blocks[first] | puzzle.blocks[second])
        yield from _of_pair(puzzle, near, first, second, fails)


@lru_cache(maxsize=8192)
def _of_pair(puzzle: YesterdayPuzzle, known: Known, first: int, second: int, fails: _Test) -> list[Overlap]:
    """Remembered, since most pairs are as they were at the last look."""
    one, other = (puzzle.blocks[square] & ~known.squares for square in (first, second))
    selves = (1 << first | 1 << second) & (one | other)
    # Squares that stand alike towards the pair share their fate, so one is tried for all.
    alike = [group & ~selves for group in (one & ~other, other & ~one, one & other)]
    trials = (
        Overlap(found, found.opposite().within(group & -group), first, second)
        for group in filter(None, (*alike, selves & 1 << first, selves & 1 << second))
        for found in (Known(alive=group), Known(dead=group))
    )
    return [trial for trial in trials if fails(puzzle, known.plus(trial.supposed), trial)]


def _pairs(puzzle: YesterdayPuzzle, known: Known) -> Iterator[tuple[int, int]]:
    """With just one open square in common, two squares say no more together than apart."""
    unknown, blocks = puzzle.open(known), puzzle.blocks
    telling = [
        s for s in squares_in(puzzle.around(unknown)) if not says_nothing_more(tally(puzzle, known, s))
    ]
    for n, first in enumerate(telling):
        for second in telling[n + 1 :]:
            both = blocks[first] & blocks[second] & unknown
            if both.bit_count() > 1 and any(_limits(puzzle, known, s, both) for s in (first, second)):
                yield first, second


def _limits(puzzle: YesterdayPuzzle, known: Known, square: int, among: int) -> bool:
    """Whether a square may rule out some filling of these squares. One of a pair must."""
    return bool(among >> square & 1) or len(needs(puzzle, known, square, among)) <= among.bit_count()
