"""The aims' scores, worked out with none of the breeder's code."""

from game.life.world import World
from tests import oracle

SIDE = 256


def later(cells, generations):
    return set(oracle.step(dict.fromkeys(cells, 1), World(), generations))


def overlap(cells, picture):
    return 100 * len(cells & picture) / len(cells | picture)


def lifespan(cells):
    """The first generation that comes back, on a walled board held in one integer."""
    row, seen = SIDE + 1, {}
    board = sum(((1 << SIDE) - 1) << y * row for y in range(SIDE))
    now = sum(1 << y * row + x for x, y in cells)
    while now not in seen:
        seen[now] = len(seen)
        two = three = four = one = 0
        for shift in (1, row - 1, row, row + 1):
            for near in (now << shift, now >> shift):
                one, two, three, four = one | near, two | one & near, three | two & near, four | three & near
        now = (three | two & now) & ~four & board
    return seen[now]
