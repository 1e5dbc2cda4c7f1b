"""A level's board as the bits of one Python integer: quick to step, compare and hash, with no compiler."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.life.lattice import TRIANGLE
from game.life.pattern import Cell, Grid, Pattern, Rect
from game.life.rule import LIFE
from game.life.world import World
from game.puzzles.judging.bitwise_rule import count_row, next_life, next_plane


def places(bits: int) -> Iterator[int]:
    """The positions of the set bits, highest first."""
    while bits:
        place = bits.bit_length() - 1
        bits ^= 1 << place
        yield place


def pack(grid: NDArray[Any]) -> int:
    """An array's cells as bits, in reading order from the lowest."""
    return int.from_bytes(np.packbits(grid, axis=None, bitorder="little").tobytes(), "little")


class Bitboard:
    """A finite world laid out row after row inside a margin, where what lies across the seams can be put."""

    def __init__(self, world: World, margin: int) -> None:
        self.world, self.margin = world, margin
        self.area = world.rect.grown(margin)
        self.stride = self.area.w
        ys, xs = np.mgrid[-margin : world.height + margin, -margin : world.width + margin].reshape(2, -1)
        self.even = pack((xs + ys) % 2 == 0)
        self.board = self.rect(world.rect)
        home_xs, home_ys, inside = world.wrap(xs, ys)
        self.homes = np.where(inside, (home_ys + margin) * self.stride + home_xs + margin, -1)
        """For each place, the place on the board that it shows; -1 beyond a wall."""
        self.offsets = [dy * self.stride + dx for dx, dy in world.rule.neighbourhood.offsets]
        self.odd_offsets = self.offsets
        """The same for a cell where x + y is odd: on triangles it is upside down."""
        if world.rule.lattice is TRIANGLE:
            self.odd_offsets = [dx - dy * self.stride for dx, dy in world.rule.neighbourhood.offsets]
        self._ring = _Seams(self, world.rule.reach)
        self._life = world.rule == LIFE

    def place(self, cell: Cell) -> int:
        return (cell[1] + self.margin) * self.stride + cell[0] + self.margin

    def cell(self, place: int) -> Cell:
        return place % self.stride - self.margin, place // self.stride - self.margin

    def bits(self, pattern: Pattern) -> int:
        """The pattern's cells, which are taken to be on the board."""
        return pack(pattern.grid(self.area))

    def rect(self, rect: Rect) -> int:
        grid = np.zeros((self.area.h, self.area.w), np.uint8)
        if part := rect.overlap(self.area):
            grid[part.slices((self.area.x, self.area.y))] = 1
        return pack(grid)

    def at_home(self, spots: Iterable[int]) -> int:
        """The board's cells that these places show."""
        return sum(1 << home for home in set(self.homes[list(spots)].tolist()) if home >= 0)

    def flat(self, bits: int) -> Grid:
        """One entry for each place."""
        data = np.frombuffer(bits.to_bytes(-(-self.area.area // 8), "little"), np.uint8)
        return np.unpackbits(data, count=self.area.area, bitorder="little")

    def grid(self, bits: int) -> Grid:
        whole = self.flat(bits).reshape(self.area.h, self.area.w)
        return whole[self.world.rect.slices((self.area.x, self.area.y))]

    def pattern(self, bits: int) -> Pattern:
        return Pattern.from_grid(self.grid(bits))

    @cached_property
    def _whole_margin(self) -> _Seams:
        return _Seams(self, self.margin)

    def unfolded(self, bits: int) -> int:
        """The board with its whole margin filled from across the seams."""
        return self._whole_margin.filled(bits)

    def step(self, bits: int) -> int:
        """The next generation."""
        bits = self._ring.filled(bits)
        if self._life:
            return self._step_life(bits)
        lives = self._step_with(bits, self.offsets)
        if self.odd_offsets is not self.offsets:
            lives = lives & self.even | self._step_with(bits, self.odd_offsets) & ~self.even
        return lives & self.board

    def _step_life(self, bits: int) -> int:
        beside, both, ones, twos = count_row(bits << 1, bits, bits >> 1)
        stride = self.stride
        above, below = (ones << stride, twos << stride), (ones >> stride, twos >> stride)
        return next_life(bits, above, (beside, both), below) & self.board

    def _step_with(self, bits: int, offsets: list[int]) -> int:
        around = [bits >> offset if offset > 0 else bits << -offset for offset in offsets]
        return next_plane(self.world.rule, [*around, bits], self.board)


class _Seams:
    """Copies the cells near a seam to the other side of it; those that move alike move together."""

    def __init__(self, surface: Bitboard, depth: int) -> None:
        ghosts = surface.flat(surface.rect(surface.world.rect.grown(depth)) ^ surface.board)
        moves: dict[int, list[int]] = defaultdict(list)
        shown = np.flatnonzero(ghosts & (surface.homes >= 0))
        for ghost, home in zip(shown.tolist(), surface.homes[shown].tolist(), strict=True):
            moves[home].append(ghost - home)
        groups: dict[tuple[int, ...], int] = defaultdict(int)
        for home, shifts in moves.items():
            groups[tuple(shifts)] |= 1 << home
        self._rim = sum(groups.values())
        self._groups = {home: (groups[tuple(shifts)], shifts) for home, shifts in moves.items()}

    def filled(self, bits: int) -> int:
        rim = bits & self._rim
        while rim:
            group, shifts = self._groups[rim.bit_length() - 1]
            part = rim & group
            rim ^= part
            for shift in shifts:
                bits |= part << shift if shift > 0 else part >> -shift
        return bits


@lru_cache(maxsize=8)
def bitboard_of(world: World, margin: int = 0) -> Bitboard:
    """The world's surface, with at least this margin."""
    return Bitboard(world, max(margin, world.rule.reach))


class Run:
    """A board's generations, stepped as they are asked for and only until one repeats."""

    def __init__(self, surface: Bitboard, start: int) -> None:
        self._step = surface.step
        self._boards = [start]
        self._seen = {start: 0}
        self.settles_at = 0
        self.period = 0
        """0 until a repeat has been met; from `settles_at` on the board then has this period."""

    def __getitem__(self, generation: int) -> int:
        boards = self._boards
        while generation >= (count := len(boards)):
            if self.period:
                return boards[self.settles_at + (generation - self.settles_at) % self.period]
            board = self._step(boards[-1])
            first = self._seen.setdefault(board, count)
            if first == count:
                boards.append(board)
            else:
                self.settles_at, self.period = first, count - first
        return boards[generation]
