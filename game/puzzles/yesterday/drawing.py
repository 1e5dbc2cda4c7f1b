"""Turning a drawing into a puzzle whose answer it is."""

from dataclasses import replace

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.jobs import Progress, unwatched
from game.puzzles.level import Level
from game.puzzles.yesterday.generator import BRIEFS
from game.puzzles.yesterday.hiding import all_given, hidden, shuffled
from game.puzzles.yesterday.puzzle import MAX_SIDE, YesterdayPuzzle, level_of, puzzle_of, suits
from game.puzzles.yesterday.reasoning import solve


def puzzle_from_drawing(level: Level, difficulty: int, progress: Progress = unwatched) -> Level:
    """The puzzle of a level's start cells. It is easier than asked if the drawing allows no better."""
    if not suits(level.world):
        message = _("a Yesterday puzzle needs the rule B3/S23 and a walled board of at most {n}x{n}")
        raise GliderError(message.format(n=MAX_SIDE))
    # In a puzzle made earlier, part of the drawing has moved to the solution.
    drawing = level.united(level.start + level.solution) if puzzle_of(level) else level.start_cells
    width, height = level.world.width, level.world.height
    yesterday = YesterdayPuzzle(width, height).bits(drawing)
    whole = all_given(width, height, yesterday)
    if not whole.today:
        raise GliderError(_("draw start cells that leave something alive one generation later"))
    # Half the live squares go first, lest the given ones show the picture. If all did, its outline would.
    first = shuffled(yesterday, "first")[::2]
    order = first + [square for square in shuffled(whole.board, "rest") if square not in first]
    puzzle = hidden(whole, order, difficulty, progress=progress)
    solved = solve(puzzle)
    if solved is None or puzzle.given.alive == yesterday:
        raise GliderError(_("no cell of this drawing can be deduced; draw thinner lines, closer together"))
    brief = BRIEFS[solved.difficulty] if level.brief in ("", *BRIEFS.values()) else level.brief
    return replace(level_of(puzzle, yesterday), id=level.id, title=level.title, brief=brief)
