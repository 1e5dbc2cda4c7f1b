"""A level's goals in a clip of its solution: marks on the board, and a list that ticks them off."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect

from game.base.i18n import _
from game.life.pattern import Pattern
from game.puzzles.judging.goal import Goal, GoalStatus
from game.puzzles.judging.goals import PopulationGoal
from game.puzzles.judging.judge import Trace
from game.puzzles.level import Level
from game.render.camera import Camera, View
from game.render.level_marks import draw_goal
from game.render.overlay import Overlay
from game.render.text import LINE, lettering, wrapped
from game.render.theme import Theme
from game.studio.encoding.clip import Size
from game.studio.marks.captions import label_scale

_PAD, _INDENT, _SHAPE = 6, 26, 48
"""In the font's pixels: round the list, before a goal's words, and the height of its shape's picture."""


class Checklist(NamedTuple):
    """Where the list of goals is in a picture, and how large its letters are."""

    rect: Rect
    scale: int


@lru_cache(maxsize=4)
def checklist(level: Level, size: Size) -> Checklist:
    """Under the generation counter: beside the board in a wide picture, else above it."""
    (w, h), unit = size, label_scale(size)
    width, room = (w * 3 // 10, h * 2 // 3) if w > h * 1.2 else (w - 2 * _PAD * unit, h // 4)
    for scale in range(unit, 0, -1):
        height = scale * (_PAD + sum(_height(goal, level, width // scale) for goal in level.goals))
        if height <= room:
            break
    return Checklist(Rect(_PAD * unit, (LINE + 3 * _PAD) * unit, width, min(height, room)), scale)


def draw_goals(overlay: Overlay, trace: Trace, generation: int) -> None:
    level, surface = trace.level, overlay.surface
    for goal in level.goals:
        if goal.anchored:
            draw_goal(overlay, goal, goal.cells(level))
        elif not goal.piece:
            overlay.frame(level.world.rect, overlay.theme.target)
    rect, scale = checklist(level, surface.get_size())
    panel = pygame.Surface((rect.w // scale, rect.h // scale))
    _draw_list(panel, trace, generation, overlay.theme)
    surface.blit(pygame.transform.scale_by(panel, scale), rect)


def _lines(goal: Goal, level: Level, width: int) -> tuple[str, ...]:
    return wrapped(goal.describe(level), width - _INDENT - _PAD)


def _height(goal: Goal, level: Level, width: int) -> int:
    extra = LINE if isinstance(goal, PopulationGoal) else _SHAPE if goal.piece and not goal.anchored else 0
    return len(_lines(goal, level, width)) * LINE + extra + _PAD


def _draw_list(panel: pygame.Surface, trace: Trace, generation: int, theme: Theme) -> None:
    level, y = trace.level, _PAD
    panel.fill(theme.panel)
    for goal, status in zip(level.goals, trace[generation].statuses, strict=True):
        # Generation 0 is still being built.
        _draw_status(panel, Rect(_PAD, y + 2, 14, 14), status if generation else GoalStatus.UNMET, theme)
        lines = _lines(goal, level, panel.width)
        for n, line in enumerate(lines):
            panel.blit(lettering(line, theme.text), (_INDENT, y + n * LINE))
        below = _INDENT, y + len(lines) * LINE
        if isinstance(goal, PopulationGoal) and generation:
            now = (trace.run[generation] & goal.region(level)).bit_count()
            panel.blit(lettering(_("Now: {n:,}").format(n=now), theme.target), below)
        elif goal.piece and not goal.anchored:
            panel.blit(_shape_picture(goal.cells(level), level, theme), below)
        y += _height(goal, level, panel.width)
    pygame.draw.rect(panel, theme.frame, panel.get_rect(), 1)


def _draw_status(panel: pygame.Surface, box: Rect, status: GoalStatus, theme: Theme) -> None:
    pygame.draw.rect(panel, theme.dim, box, 1)
    if status is GoalStatus.HOLDS:
        tick = [(box.x + 2, box.y + 6), (box.x + 5, box.y + 10), (box.x + 12, box.y + 1)]
        pygame.draw.lines(panel, theme.target, False, tick, 3)
    elif status is GoalStatus.LOST:
        pygame.draw.line(panel, theme.danger, box.topleft, box.bottomright, 3)
        pygame.draw.line(panel, theme.danger, box.bottomleft, box.topright, 3)


@lru_cache(maxsize=8)
def _shape_picture(shape: Pattern, level: Level, theme: Theme) -> pygame.Surface:
    picture, lattice = pygame.Surface((_SHAPE * 3 // 2, _SHAPE)), level.world.rule.lattice
    picture.fill(theme.panel)
    camera = Camera.fitting(shape.box, lattice, (picture.width - 4, _SHAPE - 4), 10)
    Overlay(picture, View(camera, lattice, picture.get_size()), level.world, theme).mark(shape, theme.target)
    return picture
