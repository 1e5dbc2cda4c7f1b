"""The lattice with its rule, and one generation of the rule. A step of 100³ takes a few milliseconds."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.jobs import Progress, unwatched
from game.base.numbers import readable
from game.life3d.rule import Neighbours, Node, Rule3D, ranges

Cells = NDArray[np.bool_]
"""Which nodes are alive, indexed `[x, y, z]`."""
Counts = NDArray[np.uint8]

LEAST_SIDE, MOST_SIDE = 3, 100
MOST_STEPS = 10**8
"""A longer run is made only if the pattern comes round again within `_PATIENCE` generations."""
_PATIENCE = 5000


@dataclass(frozen=True)
class Space:
    """A rule in a cube of nodes, whose opposite faces are joined or are walls."""

    rule: Rule3D
    side: int
    wraps: bool = True

    def __post_init__(self) -> None:
        check_side(self.side)

    def empty(self) -> Cells:
        return np.zeros((self.side,) * 3, np.bool_)

    def inside(self, nodes: Iterable[Node]) -> NDArray[np.intp]:
        """Where these nodes really are, one a row. One beyond a face wraps round, or is lost at a wall."""
        places = np.array(list(nodes), np.intp).reshape(-1, 3)
        return (
            places % self.side if self.wraps else places[((places >= 0) & (places < self.side)).all(axis=1)]
        )

    def next_generation(self, cells: Cells) -> Cells:
        counts = self.neighbour_counts(cells)
        return cells & _among(counts, self.rule.survival) | ~cells & _among(counts, self.rule.birth)

    def neighbour_counts(self, cells: Cells) -> Counts:
        alive, n = cells.view(np.uint8), self.side
        padded = np.pad(alive, 1, "wrap" if self.wraps else "constant")
        if self.rule.neighbours is Neighbours.MOORE:
            return box_sums(padded) - alive
        counts = np.zeros_like(alive)
        for x, y, z in self.rule.neighbours.offsets:
            counts += padded[1 + x : 1 + x + n, 1 + y : 1 + y + n, 1 + z : 1 + z + n]
        return counts

    def advanced(self, cells: Cells, generations: int, progress: Progress = unwatched) -> Cells:
        """The cells so many generations on. Once they repeat, whole cycles are skipped (Brent's method)."""
        marker, marked_at, done = cells, 0, 0
        while done < generations:
            progress(done / generations)
            cells, done = self.next_generation(cells), done + 1
            if np.array_equal(cells, marker):
                generations = done + (generations - done) % (done - marked_at)
            elif done > 2 * marked_at:
                marker, marked_at = cells, done
            if done == _PATIENCE and generations > MOST_STEPS:
                message = _("it has not repeated in {n:,} generations, so it can run at most {most:,}")
                raise GliderError(message.format(n=done, most=MOST_STEPS))
        return cells


def check_side(side: int) -> None:
    if not LEAST_SIDE <= side <= MOST_SIDE:
        message = _("a cube is {least} to {most} cells a side, not {n}")
        raise GliderError(message.format(least=LEAST_SIDE, most=MOST_SIDE, n=readable(side)))


def box_sums(padded: Counts) -> Counts:
    """The sum of the 3×3×3 box round each inner node, taken one axis at a time."""
    planes = padded[:-2] + padded[1:-1] + padded[2:]
    rows = planes[:, :-2] + planes[:, 1:-1] + planes[:, 2:]
    boxes: Counts = rows[:, :, :-2] + rows[:, :, 1:-1] + rows[:, :, 2:]
    return boxes


def _among(counts: Counts, wanted: frozenset[int]) -> Cells:
    """Comparing is several times quicker than a table. A count below a range wraps round to above it."""
    found = np.zeros(counts.shape, np.bool_)
    for low, high in ranges(wanted):
        found |= counts - np.uint8(low) <= high - low
    return found
