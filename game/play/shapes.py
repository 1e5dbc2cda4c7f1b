"""The cells that the drawing tools make."""

import numpy as np

from game.base.i18n import N_
from game.life.lattice import HEX, SQUARE, Lattice
from game.life.pattern import Cell, Pattern, Rect

MIRRORS = (N_("No mirror"), N_("Mirror left and right"), N_("Mirror top and bottom"), N_("Mirror four ways"))
"""Bit 0 of the index mirrors x, bit 1 mirrors y."""

_LONGEST = 1 << 20


def line(start: Cell, end: Cell, lattice: Lattice) -> Pattern:
    """The cells from one to the other, with no gaps."""
    steps = min(_LONGEST, max(abs(end[0] - start[0]), abs(end[1] - start[1])))
    if lattice is HEX:
        steps = max(steps, min(_LONGEST, abs(end[0] - start[0] - end[1] + start[1])))
    elif lattice is not SQUARE:
        steps *= 3
    (u0, v0), (u1, v1) = lattice.centre(start), lattice.centre(end)
    # The nudge keeps a line that runs along cell borders to one side of them.
    return Pattern(
        *lattice.cells_at(np.linspace(u0, u1, steps + 1) + 1e-4, np.linspace(v0, v1, steps + 1) + 2e-4)
    )


def outline(a: Cell, b: Cell) -> Pattern:
    """The rim of the rectangle with these opposite corners."""
    corners = [a, (b[0], a[1]), b, (a[0], b[1]), a]
    return Pattern.united(line(corners[n], corners[n + 1], SQUARE) for n in range(4))


def mirrored(cells: Pattern, mirror: int, about: Rect, lattice: Lattice) -> Pattern:
    """The cells with their images in the chosen mirrors, which cross in the middle of `about`."""
    if lattice is SQUARE:
        u, v = about.x + about.w / 2, about.y + about.h / 2
    else:
        middle = about.x + about.w // 2, about.y + about.h // 2
        u, v = lattice.centre(middle) if lattice is HEX else lattice.corners(middle)[0]
    for bit in (1, 2):
        if mirror & bit:
            us, vs = lattice.centres(cells.xs, cells.ys)
            image = lattice.cells_at(2 * u - us, vs) if bit == 1 else lattice.cells_at(us, 2 * v - vs)
            cells |= Pattern(*image, cells.states)
    return cells
