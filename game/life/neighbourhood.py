"""The nearest neighbours of a cell, on each lattice."""

from enum import Enum

import numpy as np
from numpy.typing import NDArray

from game.life.pattern import Cell


class Neighbourhood(Enum):
    """Which cells count as neighbours. The value is the rule's suffix."""

    MOORE = ""
    VON_NEUMANN = "V"
    HEXAGONAL = "H"
    TRIANGULAR = "L"

    @property
    def offsets(self) -> tuple[Cell, ...]:
        """Where the neighbours are. For a triangle that points down, negate each y."""
        return _OFFSETS[self.value]

    @property
    def reach(self) -> int:
        return 2 if self is Neighbourhood.TRIANGULAR else 1

    def masks(self, alive: NDArray[np.bool_], parity: int = 0) -> NDArray[np.uint16]:
        """For each cell at least `reach` from the rim, a bit for each live neighbour.

        `parity` is x + y of the top-left cell, which tells which way triangles point.
        """
        reach = self.reach
        h, w = alive.shape[0] - 2 * reach, alive.shape[1] - 2 * reach
        bits = alive.astype(np.uint16)

        def gather(y_sign: int) -> NDArray[np.uint16]:
            masks = np.zeros((h, w), np.uint16)
            for bit, (dx, dy) in enumerate(self.offsets):
                x, y = reach + dx, reach + dy * y_sign
                masks |= bits[y : y + h, x : x + w] << bit
            return masks

        if self is not Neighbourhood.TRIANGULAR:
            return gather(1)
        return np.where(np.add.outer(np.arange(h), np.arange(w) + parity % 2) % 2, gather(-1), gather(1))


_OFFSETS: dict[str, tuple[Cell, ...]] = {
    "": ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)),
    "V": ((0, -1), (1, 0), (0, 1), (-1, 0)),
    "H": ((0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)),
    "L": (
        *((x, -1) for x in (-1, 0, 1)),
        *((x, 0) for x in (-2, -1, 1, 2)),
        *((x, 1) for x in (-2, -1, 0, 1, 2)),
    ),
}
