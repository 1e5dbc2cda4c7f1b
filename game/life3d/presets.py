"""Rules worth seeing, each with a start that shows it off, and the soup that suits it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np

from game.base.i18n import N_
from game.life3d.cube import Cube
from game.life3d.rule import Neighbours, Node, Rule3D
from game.life3d.session import CubeSource
from game.life3d.space import Space
from game.life3d.specimens import BAYS_4555, BAYS_5766, SPECIMENS


@dataclass(frozen=True)
class Soup3D:
    """Random cells in the middle of a cube."""

    density: float
    side: int = 0
    """0 fills the cube."""
    mirrored: bool = False
    """Whether it has all the symmetries of a cube, as the seed of a crystal should."""

    def poured(self, space: Space, seed: int) -> Cube:
        side = min(self.side or space.side, space.side)
        chances = np.random.default_rng(seed).random((side,) * 3)
        if self.mirrored:
            from_middle = np.abs(2 * np.indices(chances.shape) - side + 1) // 2
            chances = chances[tuple(np.sort(from_middle, axis=0))]
        cells, start = space.empty(), (space.side - side) // 2
        # The luckiest node lives at any density, so that no small soup is empty.
        cells[(slice(start, start + side),) * 3] = chances <= max(self.density, chances.min())
        return Cube.of(space, cells)


@dataclass(frozen=True)
class Preset3D:
    """A space, with what to put in it."""

    id: str
    name: str
    blurb: str
    space: Space
    soup: Soup3D
    nodes: Callable[[], list[Node]] | None = None
    """The cells to start with, about the middle. With none it starts from its soup."""
    speed: int = 8
    best: int = 0
    """The generation that its portrait shows."""
    grows: bool = False
    """Whether it would go on to fill the cube, so that a run stops at its best."""

    def start(self) -> Cube:
        if self.nodes is None:
            return self.soup.poured(self.space, seed=1)
        middle = (self.space.side - 1) // 2
        return Cube.of(self.space).painted((x + middle, y + middle, z + middle) for x, y, z in self.nodes())

    def source(self) -> CubeSource:
        return CubeSource(self.id, self.best if self.grows else None)


def _squadron() -> list[Node]:
    """Six gliders on three headings, in lanes that never meet."""
    glider = SPECIMENS["glider-4555"]
    flights = (glider, -8), (glider.turned(), 0), (glider.turned().turned(), 8)
    return [node for ship, z in flights for x in (-5, 7) for node in ship.at((x, 0, z))]


def _block(side: int) -> Callable[[], list[Node]]:
    return lambda: [(x, y, z) for x, y, z in product(range(side), repeat=3)]


def _walled(rule: str, side: int) -> Space:
    return Space(Rule3D.parse(rule), side, wraps=False)


_SEED_CRYSTAL = Soup3D(0.3, 5, mirrored=True)

PRESETS_3D = {
    preset.id: preset
    for preset in (
        Preset3D(
            "5766",
            N_("Bays' 5766"),
            N_("Conway's glider, two cells thick. It leaves by one face and comes back by the other."),
            Space(BAYS_5766, 12),
            Soup3D(0.25),
            lambda: list(SPECIMENS["glider-5766"].at((-2, -2, 0))),
            speed=4,
        ),
        Preset3D(
            "4555",
            N_("Bays' 4555"),
            N_("A squadron of the gliders that Carter Bays found. Put something in their way."),
            Space(BAYS_4555, 24),
            Soup3D(0.18),
            _squadron,
        ),
        Preset3D(
            "crystal",
            N_("Crystal"),
            N_("One cell grows six spires. Soup gives it another seed."),
            _walled("3D0..6/1,3F", 65),
            _SEED_CRYSTAL,
            _block(1),
            speed=4,
            best=28,
            grows=True,
        ),
        Preset3D(
            "clouds",
            N_("Clouds"),
            N_("Cells live only in a crowd, so noise gathers into clouds and caves."),
            Space(Rule3D.parse("3D13..26/13,14,17..19"), 56),
            Soup3D(0.5),
            speed=15,
            best=60,
        ),
        Preset3D(
            "fireworks",
            N_("Fireworks"),
            N_("No cell lives for two generations, yet the sparks never go out."),
            _walled("3D/4", 48),
            Soup3D(0.4, 6, mirrored=True),
            _block(2),
            best=40,
        ),
        Preset3D(
            "snowflake",
            N_("Snowflake"),
            N_("Only the twelve cells across an edge count, and it grows twelve arms."),
            _walled("3D0..12/1E", 49),
            _SEED_CRYSTAL,
            _block(1),
            speed=4,
            best=21,
            grows=True,
        ),
        Preset3D(
            "fortress",
            N_("Fortress"),
            N_("A tower at each corner, and towers on the towers."),
            _walled("3D0..26/1", 49),
            _SEED_CRYSTAL,
            _block(1),
            speed=4,
            best=22,
            grows=True,
        ),
        Preset3D(
            "copycat",
            N_("Copycat"),
            N_("Any shape becomes eight of itself, then sixty-four. Draw your own."),
            Space(Rule3D.parse("3D1,3,5,7/1,3,5,7C"), 45),
            Soup3D(0.5, 3),
            lambda: [(0, 0, 0), *Neighbours.FACES.offsets],
            speed=2,
            best=12,
        ),
        Preset3D(
            "coral",
            N_("Coral"),
            N_("A seething ball. Hide what is in front of the slice to look inside."),
            _walled("3D5..8/6,7,9,12", 48),
            Soup3D(0.35, 8),
            speed=15,
            best=48,
            grows=True,
        ),
    )
}
OPENING = PRESETS_3D["5766"]


def preset_for(rule: Rule3D) -> Preset3D | None:
    return next((preset for preset in PRESETS_3D.values() if preset.space.rule == rule), None)


def new_soup(space: Space, density: float, seed: int) -> tuple[Cube, CubeSource]:
    """A preset's rule gets the soup that suits it. Any other gets an even one of this density."""
    preset = preset_for(space.rule)
    # The words of Bays' presets are about their gliders, and would not fit a soup.
    described = preset and preset.space == space and space.rule not in (BAYS_4555, BAYS_5766)
    source = preset.source() if preset and described else CubeSource()
    return (preset.soup if preset else Soup3D(density)).poured(space, seed), source
