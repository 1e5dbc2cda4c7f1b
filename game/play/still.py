"""Cells to look at, with no engine behind them."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from game.life.board import Snapshot
from game.life.pattern import Grid, Pattern, Rect
from game.life.world import World


class Readable(Protocol):
    """The part of a `Snapshot` that a picture needs."""

    @property
    def world(self) -> World: ...

    @property
    def population(self) -> int: ...

    def read(self, rect: Rect, scale: int = 1) -> Grid: ...


@dataclass(frozen=True, eq=False)
class Still:
    """A pattern that reads like a snapshot."""

    world: World
    pattern: Pattern

    @property
    def population(self) -> int:
        return len(self.pattern)

    @property
    def bbox(self) -> Rect | None:
        return self.pattern.bbox

    def read(self, rect: Rect, scale: int = 1) -> Grid:
        part = self.pattern.within(rect)
        grid = np.zeros((rect.h // scale, rect.w // scale), np.uint8)
        grid[part.ys // scale - rect.y // scale, part.xs // scale - rect.x // scale] = part.states
        return grid

    def cells(self, rect: Rect | None = None) -> Pattern:
        return self.pattern if rect is None else self.pattern.within(rect)


def unfolded(snapshot: Readable, rect: Rect, scale: int = 1) -> Grid:
    """Like `read`, but beyond a seam the rectangle sees the board again."""
    grid = np.zeros((rect.h // scale, rect.w // scale), np.uint8)
    parts = [(copy, part, blocks(copy.home(part), scale)) for copy, part in snapshot.world.parts(rect)]
    board = blocks(snapshot.world.rect, scale)

    def read(squares: Rect) -> Grid:
        return snapshot.read(Rect(*(n * scale for n in squares)), scale)

    whole = read(board) if sum(home.area for _copy, _part, home in parts) >= board.area else None
    for copy, part, home in parts:
        image = read(home) if whole is None else whole[home.slices()]
        image = image.T if copy.transpose else image
        image = image[:: -1 if copy.flip_y else 1, :: -1 if copy.flip_x else 1]
        x, y = (part.x - rect.x) // scale, (part.y - rect.y) // scale
        place = grid[y : y + image.shape[0], x : x + image.shape[1]]
        image = image[: place.shape[0], : place.shape[1]]
        # Zoomed out, a square on a seam belongs to both sides.
        place[:] = image if scale == 1 else place | image
    return grid


def unfolded_cells(snapshot: Snapshot | Still, rect: Rect) -> Pattern:
    """The cells in a rectangle that may cross seams, where it sees them."""
    parts = snapshot.world.parts(rect)
    return Pattern.united(copy.image(snapshot.cells(copy.home(part))) for copy, part in parts)


def blocks(rect: Rect, scale: int) -> Rect:
    """The squares of side `scale` that a rectangle touches, counted in squares."""
    x, y = rect.x // scale, rect.y // scale
    return Rect(x, y, -(-rect.right // scale) - x, -(-rect.bottom // scale) - y)
