"""The small picture that stands for a level in a list."""

from functools import lru_cache

import pygame

from game.circuits.contract import Case
from game.puzzles.level import Level
from game.puzzles.yesterday.puzzle import puzzle_of
from game.puzzles.yesterday.reasoning import solve
from game.render.level_marks import level_thumbnail
from game.render.text import CHAR, LINE, lettering
from game.render.theme import Theme
from game.render.thumbnail import thumbnail

_BIT, _NAME = 11, 3


@lru_cache(maxsize=64)
def level_picture(level: Level, won: bool, size: tuple[int, int], theme: Theme) -> pygame.Surface:
    """A circuit shows a case's tapes; a Yesterday puzzle shows today, and yesterday once it is won."""
    if level.contract and level.contract.cases:
        return _tapes(max(level.contract.cases, key=lambda case: case.bits), size, theme)
    if not level.cards and (puzzle := puzzle_of(level)):
        solved = solve(puzzle) if won else None
        cells = puzzle.pattern(solved.yesterday if solved else puzzle.today)
        return thumbnail(cells, level.world.rule, size, theme, 16)
    return level_thumbnail(level, size, theme)


def _tapes(case: Case, size: tuple[int, int], theme: Theme) -> pygame.Surface:
    surface = pygame.Surface(size)
    surface.fill(theme.background)
    tapes = list(case.tapes.items())[: size[1] // LINE]
    left = (min(_NAME, max((len(name) for name, _tape in tapes), default=0)) + 1) * CHAR
    bits = min(case.bits, (size[0] - left - 4) // _BIT)
    x, top = (size[0] - left - bits * _BIT) // 2, (size[1] - len(tapes) * LINE) // 2
    for row, (name, tape) in enumerate(tapes):
        ink, y = theme.zone if name in case.inputs else theme.target, top + row * LINE
        surface.blit(lettering(name[:_NAME], ink), (x, y))
        for n, bit in enumerate(tape[:bits]):
            height = 9 if bit == "1" else 1
            surface.fill(ink, (x + left + n * _BIT, y + 13 - height, _BIT - 2, height))
    return surface
