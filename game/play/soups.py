"""What New throws onto the board."""

import secrets

from game.life.families.larger import RangeRule
from game.life.families.wolfram import WolframRule
from game.life.pattern import Rect
from game.life.presets.seedings import Seeding, patchy, top_row
from game.life.presets.worlds import preset_of
from game.life.rule import LIFE
from game.life.world import World
from game.play.edits import Draw, Edit, Fill

_OPEN_PATCH = 128
"""The side of a soup along a side of the board that has no end."""
_LARGEST_SEEDED = 1 << 22
"""A larger board is filled all over, if an even soup lives under its rule."""


def next_seed(fixed: int) -> int:
    """The seed that the player has fixed, so that a take can be repeated; if it is 0, a new one."""
    return fixed or secrets.randbelow(10**9) + 1


def new_soup(world: World, density: float, seed: int) -> Edit:
    """The seeding that suits the rule, if it has one. Any other, and Life, gets an even soup."""
    if seeding := _seeding(world):
        return Draw(seeding(world, seed))
    x, y = (0 if side else -_OPEN_PATCH // 2 for side in (world.width, world.height))
    return Fill(Rect(x, y, world.width or _OPEN_PATCH, world.height or _OPEN_PATCH), density, seed)


def _seeding(world: World) -> Seeding | None:
    rule, preset = world.rule, preset_of(world.rule)
    if preset and rule != LIFE and (world.width * world.height <= _LARGEST_SEEDED or not rule.tabular):
        return preset.seeding
    if isinstance(rule, WolframRule):
        return top_row
    return patchy if isinstance(rule, RangeRule) and rule.reach > 1 else None
