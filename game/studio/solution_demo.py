"""A demo of a level being solved."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.pattern import Pattern
from game.play.edits import Draw
from game.play.pieces import Piece
from game.puzzles.forecast.objects import grown
from game.puzzles.judging.goals import PatternGoal
from game.puzzles.judging.judge import judge
from game.puzzles.judging.matching import Finder
from game.puzzles.level import Level
from game.render.theme import DEFAULT_THEME
from game.studio.demo import Cue, Demo, Framing, Highlight

_OPENING, _PLACING, _RUNNING, _CLOSING = 1.5, 3.0, 8.0, 2.5
"""Seconds. Placing and running take less when there is little to show."""


def solution_demo(level: Level, placements: Sequence[Piece], theme: str = DEFAULT_THEME) -> Demo:
    """The puzzle, its pieces one by one, and the run to the win or, failing that, the deadline."""
    verdict = judge(level, placements)
    if verdict.refusal:
        raise GliderError(_("the solution cannot be placed. {reason}").format(reason=verdict.refusal.reason))
    title = _(level.title)
    zone = (Highlight(level.zone, "zone"),) if level.build else ()
    view = Framing.around(level.world.rect, level.world.rule.lattice).padded(0.02, 0.5)
    cues = [Cue(0, view=view, caption=title, highlights=zone, sound="")]
    gap = min(0.6, _PLACING / max(1, len(placements)))
    for n, cells in enumerate(map(level.cells, placements)):
        marks = (*zone, Highlight(cells, "accent"))
        cues.append(Cue(_OPENING + n * gap, edits=(Draw(cells),), highlights=marks))
    start = _OPENING + len(placements) * gap + 0.5
    last = level.generations if verdict.won_at is None else verdict.won_at + level.hold
    running = min(_RUNNING, last / 10 + min(last, 4) * 0.4)
    cues.append(Cue(start, generation=last, over=running, highlights=()))
    if verdict.won:
        solved = _("{title}: solved at a cost of {cost}").format(title=title, cost=verdict.cost)
        found = Highlight(_shapes_found(level, verdict.trace.run[last]), "target")
        cues.append(Cue(start + running, caption=solved, highlights=(found,), sound="win"))
    seconds = start + running + _CLOSING
    return Demo(
        level.world, seconds, tuple(cues), level.start_cells, level.title, theme, True, trace=verdict.trace
    )


def _shapes_found(level: Level, board: int) -> Pattern:
    """The copies of the shapes that may be made anywhere, with a cell's margin."""
    goals = (goal for goal in level.goals if isinstance(goal, PatternGoal) and not goal.anchored)
    copies = (copy for goal in goals for copy in Finder(goal.forms(level), level.surface).find(board))
    return level.surface.pattern(grown(level.surface, reduce(or_, copies, 0)))
