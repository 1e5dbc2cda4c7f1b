"""Counting the objects on a board."""

from collections import Counter

import numpy as np

from game.base.i18n import ngettext
from game.base.jobs import Progress, unwatched
from game.life.behaviour import describe
from game.life.board import Snapshot
from game.life.identify import SIGHT, Catalogue, Scene, Sighting
from game.life.pattern import Cell, Pattern, Rect
from game.life.world import World

_DISTRICT = 512
"""The side of the squares that are counted one at a time, so that memory stays bounded."""


def census(
    snapshot: Snapshot, catalogue: Catalogue = (), progress: Progress = unwatched
) -> list[tuple[str, int]]:
    """How many there are of each object, by name or else by description, the most common first."""
    catalogue, world, districts = tuple(catalogue), snapshot.world, _districts(snapshot)
    counts: Counter[str] = Counter()
    for done, district in enumerate(districts):
        progress(done / len(districts))
        sightings = Scene(snapshot, district.grown(SIGHT), catalogue).objects(district)
        counts.update(_label(found) for found in sightings if district.holds(_address(found.cells, world)))
    return sorted(counts.items(), key=lambda row: (-row[1], row[0]))


def _districts(snapshot: Snapshot) -> list[Rect]:
    """The squares that hold cells, cut to the board."""
    world = snapshot.world
    if world.finite:
        sides = (-(-side // _DISTRICT) * _DISTRICT for side in (world.width, world.height))
        squares = Pattern.from_grid(snapshot.read(Rect(0, 0, *sides), _DISTRICT))
    else:
        cells = snapshot.cells()
        squares = Pattern(cells.xs // _DISTRICT, cells.ys // _DISTRICT)
    rects = (Rect(x * _DISTRICT, y * _DISTRICT, _DISTRICT, _DISTRICT).overlap(world.rect) for x, y in squares)
    return [rect for rect in rects if rect]


def _address(cells: Pattern, world: World) -> Cell:
    """The cell that comes first on the board. Of an object's images, one alone has it on the board."""
    first = 0
    if not world.contains(cells):
        xs, ys, _inside = world.wrap(cells.xs, cells.ys)
        first = int(np.lexsort((xs, ys))[0])
    return int(cells.xs[first]), int(cells.ys[first])


def _label(found: Sighting) -> str:
    if found.name:
        return found.name
    if found.behaviour == (1, 0, 0):
        count = len(found.cells)
        return ngettext("still life of {n} cell", "still life of {n} cells", count).format(n=count)
    return describe(found.study, found.lattice, heading=False)
