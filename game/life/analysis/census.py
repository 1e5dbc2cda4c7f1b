"""Counting the objects on a board."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.base.errors import GliderError
from game.base.i18n import _, ngettext
from game.base.jobs import Progress, unwatched
from game.base.numbers import grouped
from game.life.analysis.apgcode import code_of_study
from game.life.analysis.behaviour import describe
from game.life.analysis.grouping import can_group
from game.life.analysis.identify import SIGHT, Catalogue, Scene, Sighting, ships_holding
from game.life.board import Snapshot
from game.life.engine import new_board
from game.life.hashlife.gathering import gathered
from game.life.hashlife.snapshot import TreeSnapshot
from game.life.pattern import Cell, Pattern, Rect
from game.life.rule import Feature
from game.life.world import World

MOST_IN_A_TREE = 2_000_000
"""HashLife makes boards in a moment that would take hours to count. This many cells take minutes."""
_DISTRICT = 512
"""The side of the squares that are counted one at a time, so that memory stays bounded."""

Kind = tuple[str, str]
"""A name or a description, and an apgcode or nothing."""


class CensusRow(NamedTuple):
    """The objects that share a name or, having none, a description."""

    name: str
    total: int
    apgcodes: dict[str, int]
    """How many have each code, the most common first. Guns and what is still changing have none."""

    @property
    def apgcode(self) -> str | None:
        """The code, if they all have the same."""
        return next((code for code, count in self.apgcodes.items() if count == self.total), None)


def census(
    snapshot: Snapshot, catalogue: Catalogue = (), progress: Progress = unwatched
) -> list[tuple[str, int]]:
    """How many there are of each object, by name or else by description, the most common first."""
    return [(row.name, row.total) for row in coded_census(snapshot, catalogue, progress)]


def coded_census(
    snapshot: Snapshot, catalogue: Catalogue = (), progress: Progress = unwatched
) -> list[CensusRow]:
    """The census, with the objects' apgcodes."""
    if not can_group(rule := snapshot.world.rule):
        raise GliderError(rule.refusal(Feature.OBJECTS))
    if isinstance(snapshot, TreeSnapshot):
        snapshot = _on_tiles(snapshot)
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    for name, code in _objects(snapshot, tuple(catalogue), progress):
        kinds[name][code] += 1
    rows = (
        CensusRow(name, codes.total(), {code: n for code, n in sorted(codes.items(), key=_rank) if code})
        for name, codes in kinds.items()
    )
    return sorted(rows, key=lambda row: _rank((row.name, row.total)))


def _on_tiles(tree: TreeSnapshot) -> Snapshot:
    """The same objects, however far apart they have flown."""
    if tree.population > MOST_IN_A_TREE:
        message = _("the census counts up to {most:,} cells, and this board has {n}")
        raise GliderError(message.format(most=MOST_IN_A_TREE, n=grouped(tree.population)))
    return new_board(tree.world, gathered(tree.tree, 2 * _DISTRICT), engine="tiles", generation=tree.phase)


def _objects(snapshot: Snapshot, catalogue: Catalogue, progress: Progress) -> Iterator[Kind]:
    """Each object once. The parts of a large ship may lie in several districts, so they are dropped last."""
    world, districts = snapshot.world, _districts(snapshot)
    addresses: dict[Kind, list[Cell]] = defaultdict(list)
    aboard: set[Cell] = set()
    for done, district in enumerate(districts):
        progress(done / len(districts))
        unknown = []
        for found in Scene(snapshot, district.grown(SIGHT), catalogue).objects(district):
            if district.holds(address := _address(found.cells, world)):
                addresses[_kind(found, world)].append(address)
                unknown += [] if found.known else [found.cells]
        for ship in ships_holding(snapshot, Pattern.united(unknown), catalogue):
            xs, ys, _inside = world.wrap(ship.cells.xs, ship.cells.ys)
            if aboard.isdisjoint(cells := Pattern(xs, ys)):
                aboard.update(cells)
                yield _kind(ship, world)
    yield from (kind for kind, cells in addresses.items() for cell in cells if cell not in aboard)


def _kind(found: Sighting, world: World) -> Kind:
    return _label(found), (found.study and code_of_study(found.study, world.rule)) or ""


def _rank(counted: tuple[str, int]) -> tuple[int, str]:
    return -counted[1], counted[0]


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
    return describe(found.study, found.lattice, with_heading=False)
