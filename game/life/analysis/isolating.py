"""Taking cells off their board, to be studied alone."""

from dataclasses import replace

import numpy as np

from game.life.families.marked import has_boundary
from game.life.pattern import Coords, Pattern, Rect
from game.life.world import World

_CLEARANCE = 6
"""In reaches: an empty lane this wide shows that the cells on its two sides do not need each other."""


def isolated(cells: Pattern, world: World) -> tuple[Pattern, World]:
    """The cells without their colours and marks, in one piece on the plane.

    Cells that go right round their board, as an agar does, need it, and stay on it.
    """
    rule = world.rule
    if not has_boundary(cells, rule):
        cells = rule.living(cells) if rule.uncoloured.states < rule.states else cells
        rule = rule.uncoloured
    (join_x, join_y), lane = world.joins, _CLEARANCE * rule.reach
    goes_round = join_x and cells.box.w > world.width - lane, join_y and cells.box.h > world.height - lane
    if cells and any(goes_round):
        cells, board = world.wrapped(cells), world.rect
        x = _past_a_lane(cells.xs, world.width, lane) if join_x else board.x
        y = _past_a_lane(cells.ys, world.height, lane) if join_y else board.y
        if x is None or y is None:
            return cells, replace(world, rule=rule)
        parts = world.parts(Rect(x, y, board.w, board.h))
        cells = Pattern.united(copy.image(cells.within(copy.home(part))) for copy, part in parts)
    return rule.lattice.cropped(cells), World(rule)


def _past_a_lane(places: Coords, side: int, lane: int) -> int | None:
    """The first place after the widest empty lane, going round; None if that is too narrow."""
    used = np.unique(places)
    gaps = np.diff(used, prepend=used[-1] - side)
    return int(used[gaps.argmax()]) if gaps.max() > lane else None
