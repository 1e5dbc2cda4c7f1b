"""Reading a board as the window shows it: beyond a seam lies the board again."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from game.life.board import KnowsDensity, Snapshot
from game.life.density import shares, squares_of
from game.life.pattern import Grid, Pattern, Rect
from game.life.pattern_view import PatternView
from game.life.world import Edges, World


class Readable(Protocol):
    """The part of a `Snapshot` that a picture needs."""

    @property
    def world(self) -> World: ...

    @property
    def population(self) -> int: ...

    def read(self, rect: Rect, scale: int = 1) -> Grid: ...


def unfolded(snapshot: Readable, rect: Rect, scale: int = 1) -> Grid:
    """Like `read`, but beyond a seam the rectangle sees the board again."""
    return _unfolded(snapshot.read, snapshot.world, rect, scale)


def unfolded_density(snapshot: Readable, rect: Rect, scale: int) -> Grid:
    """The same for `density`."""
    if isinstance(snapshot, KnowsDensity):
        return _unfolded(snapshot.density, snapshot.world, rect, scale)
    return np.minimum(unfolded(snapshot, rect, scale), 1) * np.uint8(len(shares(scale)) - 1)


def _unfolded(reader: Callable[[Rect, int], Grid], world: World, rect: Rect, scale: int) -> Grid:
    if world.edges is Edges.INFINITE:
        return reader(rect, scale)
    grid = np.zeros((rect.h // scale, rect.w // scale), np.uint8)
    parts = [(copy, part, squares_of(copy.home(part), scale)) for copy, part in world.parts(rect)]
    board = squares_of(world.rect, scale)

    def read(squares: Rect) -> Grid:
        return reader(Rect(*(n * scale for n in squares)), scale)

    whole = read(board) if sum(home.area for _copy, _part, home in parts) >= board.area else None
    for copy, part, home in parts:
        image = read(home) if whole is None else whole[home.slices()]
        image = image.T if copy.transpose else image
        image = image[:: -1 if copy.flip_y else 1, :: -1 if copy.flip_x else 1]
        x, y = (part.x - rect.x) // scale, (part.y - rect.y) // scale
        place = grid[y : y + image.shape[0], x : x + image.shape[1]]
        image = image[: place.shape[0], : place.shape[1]]
        # Zoomed out, a square on a seam belongs to both sides.
        np.maximum(place, image, out=place)
    return grid


def unfolded_cells(snapshot: Snapshot | PatternView, rect: Rect) -> Pattern:
    """The cells in a rectangle that may cross seams, where it sees them."""
    if snapshot.world.edges is Edges.INFINITE:
        return snapshot.cells(rect)
    parts = snapshot.world.parts(rect)
    return Pattern.united(copy.image(snapshot.cells(copy.home(part))) for copy, part in parts)
