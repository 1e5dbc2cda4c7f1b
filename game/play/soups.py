"""What New throws onto the board."""

import secrets

from game.life.pattern import Rect
from game.life.presets import PRESETS, seeding
from game.life.rule import LIFE
from game.life.world import World
from game.play.edits import Draw, Edit, Fill

_OPEN_PATCH = 128
"""The side of a soup along a side of the board that has no end."""
_LARGEST_SEEDED = 1 << 22


def next_seed(fixed: int) -> int:
    """The seed that the player has fixed, so that a take can be repeated; if it is 0, a new one."""
    return fixed or secrets.randbelow(10**9) + 1


def new_soup(world: World, density: float, seed: int) -> Edit:
    """A preset's rule gets the seeding that suits it. Any other, and Life, gets an even soup."""
    preset = next((preset for preset in PRESETS if preset.world.rule == world.rule != LIFE), None)
    if preset and world.width * world.height <= _LARGEST_SEEDED:
        return Draw(seeding(preset, world, seed))
    x, y = (0 if side else -_OPEN_PATCH // 2 for side in (world.width, world.height))
    return Fill(Rect(x, y, world.width or _OPEN_PATCH, world.height or _OPEN_PATCH), density, seed)
