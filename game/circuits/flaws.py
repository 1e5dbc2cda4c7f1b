"""What is likely to break a machine, found without running it."""

from __future__ import annotations

from math import ceil

from game.circuits.crossings import Outcome
from game.circuits.lanes import middle
from game.circuits.parts import Machine
from game.circuits.rays import Ray
from game.circuits.wiring import Crossing, End, Flaw, Floor, Leg, Trouble
from game.life.pattern import Rect

_ABREAST = 12
"""Gliders on parallel lanes can touch if their lines are no farther apart than this."""
_GLIDER = 4
"""Cells from the middle of a glider within which it feels another cell."""


def placing_flaws(floor: Floor, basics: Machine, owners: list[int]) -> list[Flaw]:
    """Parts that have no room. `owners` gives each basic part's index in the machine."""
    flaws = []
    rooms = sorted(
        ((placed.space, owner) for placed, owner in zip(basics, owners, strict=True)), key=lambda r: r[0].rect
    )
    for n, (room, owner) in enumerate(rooms):
        rect = room.rect
        if floor.rect.overlap(rect) != rect:
            flaws.append(Flaw(Trouble.OFF_BOARD, middle(rect), (owner,)))
        for obstacle in floor.obstacles:
            if shared := obstacle.overlap(rect):
                flaws.append(Flaw(Trouble.ON_OBSTACLE, middle(shared), (owner,)))
        right = rect.right
        for other, other_owner in rooms[n + 1 :]:
            if other.rect.x > right + 1:
                break
            if other_owner != owner and (cell := room.touches(other)):
                flaws.append(Flaw(Trouble.TOO_CLOSE, cell, (owner, other_owner)))
    return flaws


def lane_flaws(legs: list[Leg], rays: list[Ray], basics: Machine) -> list[Flaw]:
    """What the gliders on these legs run into."""
    flaws = []
    for leg in legs:
        ray, parts = rays[leg.ray], () if leg.target is None else (leg.target,)
        if leg.end in (End.WALL, End.BLOCKED):
            flaws.append(Flaw(Trouble.IN_LANE if parts else Trouble.STRAY, leg.ends[1], parts))
        elif leg.end is End.PART and ray.target is not None:
            period = basics[ray.target].part.period
            if ray.lateness % period or leg.signal.drift % period:
                flaws.append(Flaw(Trouble.OFF_BEAT, leg.ends[1], parts))
    return flaws + _abreast(legs)


def leak_flaws(legs: list[Leg]) -> list[Flaw]:
    """What a few early gliders would run into, on legs that are empty ever after."""
    blocked = (leg for leg in legs if leg.end is End.BLOCKED)
    return [Flaw(Trouble.LEAK, leg.ends[1], () if leg.target is None else (leg.target,)) for leg in blocked]


def crossing_flaws(
    crossings: list[Crossing], legs: list[Leg], basics: Machine, owners: list[int]
) -> list[Flaw]:
    """Crossings whose sparks reach a part, or whose smoke hangs over another lane."""
    flaws = []
    for crossing in crossings:
        if crossing.outcome is not Outcome.VANISH or crossing.inner:
            continue
        (x, y), far = crossing.point, crossing.timing.sparks
        rect = Rect.spanning((ceil(x - far), ceil(y - far)), (int(x + far), int(y + far)))
        parts = {owner for placed, owner in zip(basics, owners, strict=True) if placed.space.crowds(rect)}
        others = (leg for leg in legs if leg.ray not in (crossing.first.ray, crossing.second.ray))
        smoked = not crossing.timing.brisk and any(
            leg.away(crossing.point) <= far + _GLIDER for leg in others
        )
        if parts or smoked:
            flaws.append(Flaw(Trouble.CRAMPED, crossing.point, tuple(sorted(parts))))
    return flaws


def _abreast(legs: list[Leg]) -> list[Flaw]:
    """Parallel legs that run side by side too closely."""
    flaws = []
    # Seen as if all flew downwards, so that opposite headings compare.
    rows = sorted(
        (leg.lane.heading[0] * leg.lane.heading[1], leg.lane.line * leg.lane.heading[1], n)
        for n, leg in enumerate(legs)
    )
    for k, (slope, line, n) in enumerate(rows):
        for other_slope, other_line, m in rows[k + 1 :]:
            if other_slope != slope or other_line - line > _ABREAST:
                break
            leg, other = legs[n], legs[m]
            low, high = sorted(leg.lane.when(point) for point in other.ends)
            low, high = max(low, leg.start), min(high, leg.stop)
            if low < high:
                flaws.append(Flaw(Trouble.HEAD_ON, leg.lane.point((low + high) / 2)))
    return flaws
