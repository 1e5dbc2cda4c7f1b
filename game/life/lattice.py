"""The geometry of square, hexagonal and triangular cells, on a plane measured in cell widths."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.life.pattern import Cell, Coords, Pattern

Floats = NDArray[np.floating[Any]]
Point = tuple[float, float]

_ROW = math.sqrt(3) / 2


class Lattice(ABC):
    """How whole-number cell coordinates tile the plane."""

    name: str
    turn: int
    """The smallest rotation that maps the lattice onto itself, in degrees."""

    @abstractmethod
    def centres(self, xs: Coords, ys: Coords) -> tuple[Floats, Floats]:
        """The cells' centres on the plane."""

    @abstractmethod
    def cells_at(self, us: Floats, vs: Floats) -> tuple[Coords, Coords]:
        """The cells that hold these points. A row of `us` and a column of `vs` give a picture."""

    @abstractmethod
    def corners(self, cell: Cell) -> list[Point]:
        """A cell's outline, clockwise."""

    @abstractmethod
    def turned(self, pattern: Pattern) -> Pattern:
        """The pattern after one `turn` clockwise."""

    def mirrored(self, pattern: Pattern) -> Pattern:
        return Pattern(-pattern.xs, pattern.ys, pattern.states)

    def snapped(self, dx: int, dy: int) -> Cell:
        """The move nearest to dx, dy that leaves every cell's shape as it is."""
        return dx, dy

    def cropped(self, pattern: Pattern) -> Pattern:
        """The pattern moved as close to 0, 0 as the lattice allows."""
        return pattern.moved(*self.snapped(-pattern.box.x, -pattern.box.y))

    def centre(self, cell: Cell) -> Point:
        us, vs = self.centres(np.array([cell[0]]), np.array([cell[1]]))
        return float(us[0]), float(vs[0])

    def cell_at(self, point: Point) -> Cell:
        xs, ys = self.cells_at(np.array([point[0]]), np.array([point[1]]))
        return int(xs[0]), int(ys[0])

    def __reduce__(self) -> str:
        """Lattices are compared by identity, so they cross to another process by name."""
        return self.name.upper()


def _floor(values: Floats) -> Coords:
    return np.floor(values).astype(np.int32)


class _Square(Lattice):
    name, turn = "square", 90

    def centres(self, xs: Coords, ys: Coords) -> tuple[Floats, Floats]:
        return xs + 0.5, ys + 0.5

    def cells_at(self, us: Floats, vs: Floats) -> tuple[Coords, Coords]:
        return _floor(us), _floor(vs)

    def corners(self, cell: Cell) -> list[Point]:
        x, y = cell
        return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]

    def turned(self, pattern: Pattern) -> Pattern:
        return Pattern(-pattern.ys, pattern.xs, pattern.states)


class _Hex(Lattice):
    """Golly's coordinates: each row sits half a cell left of the one above."""

    name, turn = "hex", 60

    def centres(self, xs: Coords, ys: Coords) -> tuple[Floats, Floats]:
        return xs - ys / 2, ys * _ROW

    def cells_at(self, us: Floats, vs: Floats) -> tuple[Coords, Coords]:
        # Even rows and odd rows are two rectangular grids of centres: take the nearer centre.
        even_u, even_v = _floor(us + 0.5), _floor(vs / (2 * _ROW) + 0.5)
        odd_u, odd_v = _floor(us), _floor(vs / (2 * _ROW))
        across = (us - even_u) ** 2 - (us - odd_u - 0.5) ** 2
        down = (vs - (2 * odd_v + 1) * _ROW) ** 2 - (vs - 2 * even_v * _ROW) ** 2
        even = across < down
        return np.where(even, even_u + even_v, odd_u + (odd_v + 1)), np.where(even, 2 * even_v, 2 * odd_v + 1)

    def corners(self, cell: Cell) -> list[Point]:
        u, v, r = cell[0] - cell[1] / 2, cell[1] * _ROW, _ROW / 3
        around = ((0, -2), (0.5, -1), (0.5, 1), (0, 2), (-0.5, 1), (-0.5, -1))
        return [(u + du, v + dv * r) for du, dv in around]

    def turned(self, pattern: Pattern) -> Pattern:
        return Pattern(pattern.xs - pattern.ys, pattern.xs, pattern.states)

    def mirrored(self, pattern: Pattern) -> Pattern:
        return Pattern(pattern.ys, pattern.xs, pattern.states)


class _Triangle(Lattice):
    """A cell points up where x + y is even. Sides are two units long, so columns are one apart."""

    name, turn = "triangle", 60

    def centres(self, xs: Coords, ys: Coords) -> tuple[Floats, Floats]:
        return xs * 1.0, (ys + (2 - (xs + ys) % 2) / 3) * 2 * _ROW

    def cells_at(self, us: Floats, vs: Floats) -> tuple[Coords, Coords]:
        # Between two columns a row is cut by one slanted side, leaning as the left cell points.
        xs, ys = _floor(us), _floor(vs / (2 * _ROW))
        across, down = us - xs, vs / (2 * _ROW) - ys
        right = np.where((xs ^ ys) & 1, across > 1 - down, across > down)
        return xs + right, ys

    def corners(self, cell: Cell) -> list[Point]:
        x, y = cell
        top, bottom = y * 2 * _ROW, (y + 1) * 2 * _ROW
        if (x + y) % 2:
            return [(x - 1, top), (x + 1, top), (x, bottom)]
        return [(x, top), (x + 1, bottom), (x - 1, bottom)]

    def turned(self, pattern: Pattern) -> Pattern:
        us, vs = self.centres(pattern.xs, pattern.ys)
        return Pattern(*self.cells_at(us / 2 - vs * _ROW, us * _ROW + vs / 2), pattern.states)

    def snapped(self, dx: int, dy: int) -> Cell:
        return dx + (dx + dy) % 2, dy


SQUARE: Lattice = _Square()
HEX: Lattice = _Hex()
TRIANGLE: Lattice = _Triangle()
