"""What one square of today says about its own nine squares of yesterday."""

from functools import cache
from typing import NamedTuple

from game.puzzles.yesterday.puzzle import Known, YesterdayPuzzle, squares_in


class Tally(NamedTuple):
    """What a player counts at a square."""

    today: bool
    was: bool | None
    """The square itself yesterday; None while it is open."""
    alive: int
    """Its neighbours known to have been alive."""
    open: int


_tally = cache(Tally)
"""There are few tallies, and looking one up is quicker than making it."""
_NOTHING = Known()


def lives(was: bool, neighbours: int) -> bool:
    """The rule of Life."""
    return neighbours == 3 or (was and neighbours == 2)


def tally(puzzle: YesterdayPuzzle, known: Known, square: int) -> Tally:
    own = 1 << square
    ring = puzzle.blocks[square] ^ own
    alive, dead = known
    was = True if alive & own else False if dead & own else None
    return _tally(
        puzzle.today & own != 0, was, (ring & alive).bit_count(), (ring & ~(alive | dead)).bit_count()
    )


@cache
def ways(count: Tally) -> tuple[tuple[bool, int], ...]:
    """Each way to get today's square: its own state, and how many of its open neighbours were alive."""
    return tuple(
        (was, more)
        for was in ((False, True) if count.was is None else (count.was,))
        for more in range(count.open + 1)
        if lives(was, count.alive + more) == count.today
    )


@cache
def certainties(count: Tally) -> tuple[bool | None, bool | None]:
    """The state that all the ways give to the open square itself, and to every open neighbour."""
    states, mores = {was for was, _more in ways(count)}, {more for _was, more in ways(count)}
    own = states.pop() if count.was is None and len(states) == 1 else None
    alike = count.open > 0 and mores in ({0}, {count.open})
    return own, mores != {0} if alike else None


@cache
def says_nothing_more(count: Tally) -> bool:
    """Whether the square comes out right however its open squares are filled."""
    return len(ways(count)) == (count.open + 1) * (2 if count.was is None else 1)


def forced(puzzle: YesterdayPuzzle, known: Known, square: int) -> Known | None:
    """The open squares that this square of today settles; None if it cannot be as it is."""
    count = tally(puzzle, known, square)
    if not ways(count):
        return None
    own, neighbours = certainties(count)
    if own is None and neighbours is None:
        return _NOTHING
    found = [0, 0]
    if own is not None:
        found[own] = 1 << square
    if neighbours is not None:
        found[neighbours] |= puzzle.blocks[square] & ~known.squares & ~(1 << square)
    return Known(alive=found[True], dead=found[False])


def contradictions(puzzle: YesterdayPuzzle, known: Known) -> int:
    """The squares of today that can no longer be as they are."""
    return sum(1 << s for s in squares_in(puzzle.board) if not ways(tally(puzzle, known, s)))


def followed(puzzle: YesterdayPuzzle, known: Known, changed: int) -> Known | None:
    """All that follows, one square at a time, round the changed squares; None at a contradiction."""
    waiting = puzzle.around(changed)
    while waiting:
        square = waiting.bit_length() - 1
        found = forced(puzzle, known, square)
        if found is None:
            return None
        if found is not _NOTHING:
            known = known.plus(found)
            waiting |= puzzle.around(found.squares)
        waiting ^= 1 << square
    return known
