"""Ships such as Corderships: loose clouds of parts, none of which repeats by itself."""

from collections.abc import Iterator

import numpy as np

from game.life.analysis.behaviour import GIANT, Study, period_of, study
from game.life.analysis.grouping import clouds, members, part
from game.life.board import Snapshot
from game.life.pattern import Pattern
from game.life.rule import Rule

_SPAN, _GIANTS_SPAN = 256, 1024
"""The longest side of a ship that is looked for."""
_FEWEST_CELLS, _MOST_CELLS = 40, 20_000
_GIANTS_PERIOD = 200
_LEAST_SHARE = 0.7
_MESHES = 4, 6, 10, 16, 28
"""The finest comes first, so that a ship is told from its neighbours if it can be."""


def span(board: Snapshot) -> int:
    """How far the rest of a ship is looked for. A crowded board is too slow to search for giants."""
    has_room = min(board.world.rect[2:]) > 2 * _SPAN
    return _GIANTS_SPAN if has_room and GIANT < board.population <= 2 * _MOST_CELLS else _SPAN


def large_ships(cells: Pattern, suspects: Pattern, rule: Rule) -> Iterator[tuple[Study, Pattern]]:
    """The ships among the cells that hold any of the suspects. Each comes with its cells."""
    for mesh in _MESHES:
        if not cells & suspects:
            return
        for cloud in _clouds_with(cells, suspects, mesh):
            ship = _as_ship(cloud, rule)
            # Files often leave out the dying sparks at a ship's back.
            aboard = cells.within(ship.whole.box) & ship.whole if ship else Pattern()
            if ship and len(aboard) >= _LEAST_SHARE * len(ship.whole):
                cells -= aboard
                yield ship, aboard


def _clouds_with(cells: Pattern, suspects: Pattern, mesh: int) -> list[Pattern]:
    grouping = clouds(cells, mesh)
    marked = (cells.with_state(1) | (cells & suspects).with_state(2)).states == 2
    sizes = np.bincount(grouping)[grouping]
    wanted = np.isin(grouping, grouping[marked]) & (sizes >= _FEWEST_CELLS) & (sizes <= _MOST_CELLS)
    return [part(cells, cloud) for cloud in members(np.flatnonzero(wanted), grouping) if len(cloud)]


def _as_ship(cloud: Pattern, rule: Rule) -> Study | None:
    if len(cloud) > GIANT:
        behaviour = period_of(cloud, rule, _GIANTS_PERIOD)
        return Study(behaviour, cloud) if behaviour and behaviour.moves else None
    if max(cloud.box.w, cloud.box.h) > _SPAN:
        return None
    dx, dy = rule.lattice.snapped(-cloud.box.x, -cloud.box.y)
    found = study(cloud.moved(dx, dy), rule)
    return found._replace(whole=found.whole.moved(-dx, -dy)) if found and found.behaviour.moves else None
