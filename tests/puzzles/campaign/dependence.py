"""How many pieces of a level's solution depend on one another."""

from functools import cache
from itertools import combinations

from game.puzzles.judging.bitboard import Run, places
from game.puzzles.judging.judge import judge, wins


def largest_knot(level):
    """The most pieces, each stamp and each free cell being one, that are all needed and are linked.

    Two pieces are linked if what one of them changes in the run, up to the win, depends on whether the other
    is there. Three gliders that each clear a block of their own are three knots of one.
    """
    pieces = []
    for piece in level.solution:
        bits = level.surface.bits(level.cells(piece))
        pieces += [bits] if piece.stamp else [1 << place for place in places(bits)]
    whole, end = sum(pieces), judge(level, level.solution).won_at + level.hold

    @cache
    def without(gone):
        return Run(level.surface, level.start_bits | whole ^ gone)

    def linked(a, b):
        return any(without(0)[g] ^ without(a)[g] != without(b)[g] ^ without(a | b)[g] for g in range(end + 1))

    knots = {piece: {piece} for piece in pieces if not wins(level, whole ^ piece)}
    for a, b in combinations(list(knots), 2):
        if b not in knots[a] and linked(a, b):
            knots.update(dict.fromkeys(joined := knots[a] | knots[b], joined))
    return max(map(len, knots.values()), default=0)
