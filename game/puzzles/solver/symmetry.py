"""A level that looks the same turned or mirrored needs only one of each set of like placements tried."""

from collections.abc import Iterator

import numpy as np

from game.life.lattice import SQUARE
from game.life.pattern import Coords
from game.life.world import Edges
from game.puzzles.judging.goals import PatternGoal
from game.puzzles.level import Level


def symmetries(level: Level) -> list[Coords]:
    """Maps of the surface's places, the identity first, that change neither what is legal nor what wins."""
    surface = level.surface
    if not _may_be_symmetric(level):
        return [np.arange(surface.area.area)]
    fixed = [surface.board, level.start_bits, level.free_bits]
    fixed += (goal.region(level) for goal in level.goals if goal.anchored)
    parts = [surface.flat(bits) for bits in fixed]
    return [turn for turn in _turns(level) if all(part[turn[part > 0]].all() for part in parts)]


def _may_be_symmetric(level: Level) -> bool:
    return (
        level.world.rule.lattice is SQUARE
        and level.world.edges in (Edges.BOUNDED, Edges.TORUS)
        and (not level.tools.stamps or level.tools.transforms >= {"rotate", "flip"})
        and not any(isinstance(goal, PatternGoal) and goal.anchored for goal in level.goals)
    )


def _turns(level: Level) -> Iterator[Coords]:
    """The ways to turn and mirror the board that keep the build zone's box where it is."""
    world, surface, box = level.world, level.surface, level.zone.box
    ys, xs = np.divmod(np.arange(surface.area.area), surface.stride)
    xs, ys = xs - surface.margin - box.x, ys - surface.margin - box.y
    square = world.width == world.height and box.w == box.h
    for us, vs in [(xs, ys), (ys, xs)] if square else [(xs, ys)]:
        for across in (us, box.w - 1 - us):
            for down in (vs, box.h - 1 - vs):
                to_xs, to_ys, inside = world.wrap(across + box.x, down + box.y)
                yield np.where(inside, (to_ys + surface.margin) * surface.stride + to_xs + surface.margin, 0)
