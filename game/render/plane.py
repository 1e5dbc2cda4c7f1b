"""Points of the plane that stay exact however far out they are.

Near the origin a coordinate is a float. Further out, where a float would miss cells, it is a fraction.
A lattice repeats every two cells, so far places are worked out as a whole move and a small remainder.
"""

from fractions import Fraction
from functools import cache

from game.life.lattice import Lattice, Point
from game.life.pattern import Cell

Real = float | Fraction
ExactPoint = tuple[Real, Real]

NEAR = 1 << 29
"""Floats and numpy's integers serve up to here."""
_GRAIN = 1 << 24


def is_near(*numbers: Real) -> bool:
    return max(numbers) < NEAR and min(numbers) > -NEAR


def settled(number: Real) -> Real:
    """A float if it is near, else a fraction no finer than is of use."""
    if is_near(number):
        return float(number)
    return Fraction(round(Fraction(number) * _GRAIN), _GRAIN)


def moved(start: Real, distance: Real, share: Real = 1) -> Real:
    """`start + distance * share`, with no loss far out."""
    if is_near(start, distance, share) and is_near(distance * share):
        return float(start + distance * share)
    return settled(Fraction(start) + Fraction(distance) * Fraction(share))


def between(start: Real, end: Real, share: float) -> Real:
    return moved(start, moved(end, start, -1), share)


@cache
def slant(lattice: Lattice) -> tuple[Fraction, Fraction]:
    """How far right and how far down the next row is."""
    (u, v), (far_u, far_v) = lattice.centre((0, 0)), lattice.centre((0, 2))
    return Fraction(far_u - u) / 2, Fraction(far_v - v) / 2


def shift(move: Cell, lattice: Lattice) -> tuple[Fraction, Fraction]:
    """How far on the plane a cell goes in a move that keeps its shape."""
    shear, row = slant(lattice)
    return move[0] + move[1] * shear, move[1] * row


def velocity(move: Cell, period: int, lattice: Lattice) -> ExactPoint:
    """How far on the plane a ship flies in a generation."""
    du, dv = shift(move, lattice)
    return du / period, dv / period


def drifted(point: ExactPoint, velocity: ExactPoint, generations: Real) -> ExactPoint:
    return moved(point[0], velocity[0], generations), moved(point[1], velocity[1], generations)


def anchor(point: ExactPoint, lattice: Lattice, pitch: int = 2) -> tuple[Cell, Point]:
    """A cell near the point, whose x and y are multiples of an even `pitch`, and the rest of the way."""
    (shear, row), u, v = slant(lattice), Fraction(point[0]), Fraction(point[1])
    y = v // (row * pitch) * pitch
    x = (u - y * shear) // pitch * pitch
    return (x, y), (float(u - x - y * shear), float(v - y * row))


def cell_at(point: ExactPoint, lattice: Lattice) -> Cell:
    if is_near(*point):
        return lattice.cell_at((float(point[0]), float(point[1])))
    (x, y), rest = anchor(point, lattice)
    dx, dy = lattice.cell_at(rest)
    return x + dx, y + dy


def centre(cell: Cell, lattice: Lattice) -> ExactPoint:
    near, move = _split(cell)
    return translated(lattice.centre(near), move, lattice)


def corners(cell: Cell, lattice: Lattice) -> list[ExactPoint]:
    near, move = _split(cell)
    return [translated(corner, move, lattice) for corner in lattice.corners(near)]


def translated(point: ExactPoint, move: Cell, lattice: Lattice) -> ExactPoint:
    """Where a point is once every cell has made this move."""
    if move == (0, 0):
        return point
    du, dv = shift(move, lattice)
    return moved(point[0], du), moved(point[1], dv)


def local_origin(cell: Cell) -> Cell:
    """A place to count cells from, so that a `Pattern` can hold those round this one: 0, 0 if that serves."""
    return _split(cell)[1]


def _split(cell: Cell) -> tuple[Cell, Cell]:
    """A near cell of the same shape, and the move from it to this one."""
    x, y = cell
    return (cell, (0, 0)) if is_near(x, y) else ((x & 1, y & 1), (x & ~1, y & ~1))
