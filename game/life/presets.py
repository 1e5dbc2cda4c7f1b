"""Worlds worth a visit, each with a way to start it that shows it off."""

from dataclasses import dataclass

import numpy as np

from game.base.i18n import N_
from game.life.pattern import Pattern, Rect
from game.life.rule import Rule
from game.life.soup import noise, soup
from game.life.world import Edges, World

_LARGEST_PATCH = 1024


@dataclass(frozen=True)
class Preset:
    """`name` and `blurb` are translated where they are shown."""

    name: str
    blurb: str
    world: World
    density: float = 0.35
    patch: int = _LARGEST_PATCH
    """The side of the central square that is seeded."""
    cells: int = 0
    """If not 0, exactly this many cells are thrown into the patch, whatever the density."""


def _torus(rule: str, width: int = 256, height: int = 160) -> World:
    return World(Rule.parse(rule), width, height, Edges.TORUS)


PRESETS = (
    Preset(N_("Life"), N_("Conway's own rule: gliders, guns and endless surprises."), _torus("Life")),
    Preset(
        N_("HighLife"), N_("Much like Life, with a small pattern that copies itself."), _torus("HighLife")
    ),
    Preset(N_("Seeds"), N_("No cell lives twice in a row, yet a speck explodes."), _torus("Seeds"), patch=8),
    Preset(
        N_("Day & Night"),
        N_("Living and dead obey the same law, and gather into continents."),
        _torus("Day & Night"),
        density=0.5,
    ),
    Preset(N_("Maze"), N_("A speck grows into a labyrinth of corridors."), _torus("Maze"), 0.4, patch=16),
    Preset(
        N_("Brian's Brain"),
        N_("Cells fire, rest and are ready again. Almost everything flies."),
        _torus("Brian's Brain"),
        density=0.2,
    ),
    Preset(N_("Spirals"), N_("Noise winds itself up into spiral waves."), _torus("B234/S2/C5"), 0.3),
    Preset(
        N_("Immigration"),
        N_("Life in two colours: a newborn takes after most of its parents."),
        _torus("Immigration"),
    ),
    Preset(
        N_("Fredkin's copier"),
        N_("With four neighbours and an odd rule, any shape makes copies of itself."),
        _torus("B13/S13V"),
        density=0.5,
        patch=6,
    ),
    Preset(
        N_("Just Friends"),
        N_("Where the neighbours stand matters: two parents must not be side by side."),
        _torus("B2-a/S12"),
        density=0.3,
    ),
    Preset(
        N_("Hex"),
        N_("Six neighbours each. Ten cells soon fade, or find a small oscillator."),
        _torus("B2/S3H", 40, 40),
        patch=5,
        cells=10,
    ),
    Preset(
        N_("Triangles"),
        N_("Twelve neighbours each. The soup burns off and leaves gliders flying six ways."),
        _torus("B3/S27L", 256, 96),
        density=0.2,
    ),
)


def seeding(preset: Preset, world: World, seed: int) -> Pattern:
    """The preset's random start, in the middle of any world."""
    w = min(preset.patch, world.width or preset.world.width)
    h = min(preset.patch, world.height or preset.world.height)
    rect = Rect(world.width // 2 - w // 2, world.height // 2 - h // 2, w, h)
    if not preset.cells:
        return Pattern.from_grid(soup(rect, preset.density, seed, world.rule), rect.x, rect.y)
    ys, xs = np.divmod(np.argsort(noise(rect, seed), axis=None, kind="stable")[: preset.cells], w)
    return Pattern(xs + rect.x, ys + rect.y)
