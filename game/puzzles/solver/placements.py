"""Every legal way to put one piece down on a level's starting board."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from game.life.lattice import TRIANGLE
from game.life.pattern import Coords, Pattern, Rect
from game.life.pose import orientations
from game.play.pieces import Piece
from game.puzzles.level import Level


class Placements:
    """Numbered placements of one piece, each a different set of empty cells in the build zone."""

    def __init__(self, level: Level, posed: Iterable[Piece]) -> None:
        """`posed` is the piece in each pose it may take; where the pieces say they are is ignored."""
        self._level = level
        self._free = level.surface.grid(level.free_bits).astype(np.bool_)
        self._forms: list[tuple[Piece, Pattern, int]] = []
        self._across: set[frozenset[int]] = set()
        found, shapes = [np.zeros((0, 3), np.int64)], set()
        for piece in posed:
            laid = replace(piece, at=(0, 0)).laid(level.world.rule, level.shapes)
            if laid and (shape := level.world.rule.lattice.cropped(laid)) not in shapes:
                shapes.add(shape)
                found.append(self._fits(piece, laid))
        self._rows = np.concatenate(found)
        """For each placement: the number of its form, and its `at`."""

    @classmethod
    def of_stamp(cls, level: Level, name: str) -> Placements:
        return cls(level, map(Piece(name).posed, level.poses(name)))

    @classmethod
    def of_cells(cls, level: Level, shapes: Iterable[Pattern]) -> Placements:
        return cls(level, (Piece(cells=shape) for shape in shapes))

    @classmethod
    def of_single_cells(cls, level: Level) -> Placements:
        # Triangles come in two kinds; on other lattices the second cell is dropped as a repeat.
        return cls.of_cells(level, (Pattern.of([(x, 0)]) for x in (0, 1)))

    @classmethod
    def like(cls, level: Level, piece: Piece) -> Placements:
        """A stamp in any pose that the tools allow, or drawn cells as one shape, turned any way."""
        if piece.stamp is not None:
            return cls.of_stamp(level, piece.stamp)
        rule = level.world.rule
        laid = piece.laid(rule, level.shapes)
        return cls.of_cells(level, (pose.apply(laid, rule) for pose in orientations(rule.lattice)))

    def __len__(self) -> int:
        return len(self._rows)

    def piece(self, number: int) -> Piece:
        form, x, y = map(int, self._rows[number].tolist())
        return replace(self._forms[form][0], at=(x, y))

    def bits(self, number: int) -> int:
        """A placement's cells on the level's surface."""
        form, x, y = map(int, self._rows[number].tolist())
        _piece, laid, at_origin = self._forms[form]
        world, surface, box = self._level.world, self._level.surface, laid.box.moved(x, y)
        if 0 <= box.x <= world.width - box.w and 0 <= box.y <= world.height - box.h:
            return at_origin << int(box.y * surface.stride + box.x)
        return surface.bits(world.wrapped(laid.moved(x, y)))

    def cells(self) -> Coords:
        """A row for each placement: its places on the level's surface, filled out with -1."""
        rows, surface = self._rows, self._level.surface
        xs, ys, used = self._offsets()[rows[:, 0]].transpose(1, 0, 2)
        xs, ys, _inside = surface.world.wrap(xs + rows[:, 1:2], ys + rows[:, 2:3])
        return np.where(used, (ys + surface.margin) * surface.stride + xs + surface.margin, -1)

    def _offsets(self) -> Coords:
        """For each form: its cells' xs, their ys, and which of the entries are cells at all."""
        most = max((len(laid) for _piece, laid, _bits in self._forms), default=0)
        offsets = np.zeros((len(self._forms), 3, most), np.int64)
        for row, (_piece, laid, _bits) in zip(offsets, self._forms, strict=True):
            row[:, : len(laid)] = laid.xs, laid.ys, laid.states
        return offsets

    def _fits(self, piece: Piece, laid: Pattern) -> np.ndarray:
        """The rows for one form: every place where its box meets the board and its cells are free."""
        world, box = self._level.world, laid.box
        plane = Rect(1 - box.w, 1 - box.h, world.width + 2 * box.w - 2, world.height + 2 * box.h - 2)
        ys, xs = np.mgrid[plane.y : plane.bottom, plane.x : plane.right].reshape(2, -1)
        home_xs, home_ys, inside = world.wrap(xs, ys)
        homes = np.where(inside, home_ys * world.width + home_xs, -1)
        free = np.append(self._free, False)[homes]
        meets = (xs < world.width) & (ys < world.height)
        if world.rule.lattice is TRIANGLE:
            meets &= (xs - box.x + ys - box.y) % 2 == 0
        corners = np.flatnonzero(meets)
        offsets = (laid.ys - box.y) * plane.w + laid.xs - box.x
        for offset in offsets:
            corners = corners[free[corners + offset]]
        x, y = xs[corners], ys[corners]
        keep = (x >= 0) & (y >= 0) & (x + box.w <= world.width) & (y + box.h <= world.height)
        # Across a seam the same cells can be reached from both sides; prefer an `at` on the board.
        for i in np.flatnonzero(~keep)[::-1]:
            cells = frozenset(homes[corners[i] + offsets].tolist())
            keep[i] = len(cells) == len(offsets) and cells not in self._across
            self._across.add(cells)
        self._forms.append((piece, laid, self._level.surface.bits(laid.cropped())))
        return np.column_stack([np.full(len(x), len(self._forms) - 1), x - box.x, y - box.y])[keep]
