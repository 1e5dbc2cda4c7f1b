"""What some placements would lead to. It shows consequences, and never whether they win."""

from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from game.life.pattern import Pattern
from game.puzzles.attempt import Pieces
from game.puzzles.goals import PatternGoal
from game.puzzles.judge import trace
from game.puzzles.level import Level
from game.puzzles.surface import Run

_WORK = 3_000_000
"""Cells times generations: what can be worked out between two frames."""


class Forecast(NamedTuple):
    lanes: Pattern
    """Every cell that is alive on the way."""
    left: Pattern
    meeting: Pattern
    """Where a placed stamp first disturbs, or is disturbed by, anything else."""
    meets_at: int | None
    passed: Pattern
    """The marked shapes that are there on the way, such as a ship flying over its mark."""


def furthest(level: Level) -> int:
    """How far ahead the forecast can look and keep up with the mouse."""
    return max(1, min(level.horizon, _WORK // level.world.rect.area))


def forecast(level: Level, placements: Pieces, ahead: int) -> Forecast:
    surface, run = level.surface, trace(level, placements).run
    lanes = reduce(or_, (run[generation] for generation in range(ahead + 1)))
    meeting, meets_at = _first_meeting(level, placements, run, ahead)
    passed = _passed(level, run, ahead)
    return Forecast(
        surface.pattern(lanes),
        surface.pattern(run[ahead]),
        surface.pattern(meeting),
        meets_at,
        surface.pattern(passed),
    )


def _passed(level: Level, run: Run, ahead: int) -> int:
    found = 0
    for goal in level.goals:
        if isinstance(goal, PatternGoal) and goal.anchored:
            live, clear = replace(goal, alone=False).target(level)
            there = [run[generation] & (live | clear) == live for generation in range(ahead + 1)]
            found |= live if any(there[1:-1]) and not (there[0] or there[-1]) else 0
    return found


def _first_meeting(level: Level, placements: Pieces, run: Run, ahead: int) -> tuple[int, int | None]:
    """Until things meet, the board is just the last stamp and all the rest, each running alone."""
    if not placements or placements[-1].stamp is None:
        return 0, None
    rest, alone = (
        trace(level, placements[:-1]).run,
        Run(level.surface, level.surface.bits(level.cells(placements[-1]))),
    )
    for generation in range(ahead + 1):
        if changed := run[generation] ^ (rest[generation] | alone[generation]):
            return changed, generation
    return 0, None
