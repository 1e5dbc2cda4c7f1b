"""One plane of the cube's nodes, in which cells are set."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.life3d.rule import Node

T = TypeVar("T", bound=np.generic)

AXES = "XYZ"


class Slice(NamedTuple):
    """The nodes whose coordinate on one axis is `level`. Shown flat, u runs right and v up."""

    axis: int
    level: int

    @property
    def flat_axes(self) -> tuple[int, int]:
        u, v = (axis for axis in range(3) if axis != self.axis)
        return u, v

    def node(self, u: int, v: int) -> Node:
        place = [u, v]
        place.insert(self.axis, self.level)
        x, y, z = place
        return x, y, z

    def flat(self, node: Node) -> tuple[int, int]:
        u, v = self.flat_axes
        return node[u], node[v]

    def of(self, grid: NDArray[T]) -> NDArray[T]:
        """The slice's part of a grid, indexed `[u, v]`."""
        part: NDArray[T] = grid.swapaxes(0, self.axis)[self.level]
        return part.T if self.axis == 2 else part


def telling_slice(cells: NDArray[np.bool_], axis: int) -> Slice:
    """Of the slices with at least half as many cells as any other, the nearest to the middle."""
    counts = cells.sum(axis=Slice(axis, 0).flat_axes).tolist()
    full = (n for n, count in enumerate(counts) if 2 * count >= max(counts))
    return Slice(axis, min(full, key=lambda n: abs(n - (len(counts) - 1) // 2)))
