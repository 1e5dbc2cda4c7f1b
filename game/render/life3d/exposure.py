"""The cells of a cube that can be seen from some side, with all that does not depend on the view."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life3d.cube import TRAIL, Cube
from game.life3d.slices import Slice
from game.life3d.space import Cells, Counts, box_sums
from game.render.life3d.orbit import Floats
from game.render.life3d.shading import FOGS, GLOOMS, HUE, hue_by_age

_FEW = 600
"""Up to this population, the dead leave a trail. In a crowd it would be only noise."""
_SOME = 6000
"""Up to this one, they are seen to shrink."""
_MOST_SHADOWS = 3000
_SUN = np.array([-0.25, -0.55, 0.8], np.float32)


class Cut(NamedTuple):
    """The cube without the nodes on one side of a slice."""

    plane: Slice
    keeps_lower: bool


class Exposed(NamedTuple):
    """Beads in the lattice."""

    places: Floats
    """Three rows: x, y and z."""
    ages: NDArray[np.int8]
    tones: NDArray[np.int16]
    shadows: Floats
    """The places on the floor that lie under a cell."""
    shadow_width: int


@lru_cache(maxsize=4)
def exposed(cube: Cube, cut: Cut | None) -> Exposed:
    ages = cube.ages
    if cut:
        (axis, level), ages = cut.plane, ages.copy()
        ages.swapaxes(0, axis)[slice(level + 1, None) if cut.keeps_lower else slice(level)] = 0
    alive = ages > 0
    crowd = box_sums(np.pad(alive.view(np.uint8), 1))
    shown = alive & (crowd < 27)
    if cube.population <= _SOME:
        shown |= ages < 0 if cube.population <= _FEW else ages == -TRAIL
    found = np.flatnonzero(shown)
    rows, z = np.divmod(found.astype(np.int32), len(ages))
    places, ages = np.array([*np.divmod(rows, len(ages)), z]), ages.ravel()[found]
    return Exposed(
        places.astype(np.float32),
        ages,
        hue_by_age()[ages] * np.int16(HUE) + _gloom(crowd, places) * np.int16(FOGS),
        *_shadows(alive),
    )


def _shadows(alive: Cells) -> tuple[Floats, int]:
    """Very many run together, so then one wide shadow does for four."""
    shaded = alive.max(axis=2)
    width = 1 if np.count_nonzero(shaded) <= _MOST_SHADOWS else 2
    if width == 2:
        starts = np.arange(0, len(shaded), 2)
        shaded = np.add.reduceat(np.add.reduceat(shaded, starts), starts, axis=1) >= 2
    x, y = np.array(np.nonzero(shaded)) * width + (width - 1) / 2
    return np.array([x, y, np.full(len(x), -0.5)], np.float32), width


def _gloom(crowd: Counts, places: NDArray[np.int32]) -> NDArray[np.int16]:
    """Lights a mass of cells as one body: dark in its hollows, and on the side away from the sun.

    The crowd two cells deep runs from 0 to 243, and is 144 on a flat face. It thins towards the outside.
    """
    hemmed = box_sums(np.pad(crowd // 3, 2))
    strides = np.array(hemmed.strides, np.int32)
    flat, at = hemmed.ravel(), strides @ (places + 1)
    outwards = np.array([flat[at - step].astype(np.float32) - flat[at + step] for step in strides])
    slope = np.sqrt((outwards**2).sum(axis=0))
    shade = (slope - _SUN @ outwards) / (slope + 25)
    hollow = np.maximum(flat[at].astype(np.float32) - 120, 0) / 110
    gloom: NDArray[np.int16] = (np.clip(0.55 * shade + hollow, 0, 1) * (GLOOMS - 0.6)).astype(np.int16)
    return gloom
