"""Yesterday puzzles without end, each the same everywhere for its difficulty and seed."""

from dataclasses import replace
from itertools import count

from game.base.i18n import N_
from game.puzzles.level import Level
from game.puzzles.yesterday.hiding import all_given, hidden, shuffled
from game.puzzles.yesterday.puzzle import YesterdayPuzzle, level_of
from game.puzzles.yesterday.reasoning import solve

SIDES = {1: 7, 2: 8, 3: 8}
_ALIVE_PERCENT = 36

BRIEFS = {
    1: N_("Find the one yesterday that leads to today. Each step takes just one square of today."),
    2: N_("Find the one yesterday that leads to today. Some steps take two squares of today together."),
    3: N_("Find the one yesterday that leads to today. When nothing else helps, ask: what if?"),
}


def generate(difficulty: int, seed: int) -> Level:
    """A puzzle of exactly this difficulty, from 1 to 3."""
    side, attempts = SIDES[difficulty], count()
    board = YesterdayPuzzle(side, side).board
    while True:
        name = f"{difficulty} {seed} {next(attempts)}"
        alive = shuffled(board, f"alive {name}")[: side * side * _ALIVE_PERCENT // 100]
        yesterday = sum(1 << square for square in alive)
        puzzle = hidden(all_given(side, side, yesterday), shuffled(board, f"hide {name}"), difficulty)
        half_hidden = 2 * (yesterday & ~puzzle.given.alive).bit_count() >= len(alive)
        if puzzle.today and half_hidden and solve(puzzle) == (yesterday, difficulty):
            return replace(
                level_of(puzzle, yesterday),
                id=f"yesterday-{difficulty}-{seed}",
                title=N_("Yesterday"),
                brief=BRIEFS[difficulty],
            )
