"""A level's zone and goals, drawn on its board."""

from dataclasses import replace
from functools import lru_cache

import pygame

from game.life.pattern import Pattern
from game.play.still import Still
from game.puzzles.goal import Goal
from game.puzzles.level import Level
from game.render.camera import Camera
from game.render.overlay import Overlay
from game.render.painter import Painter
from game.render.theme import Theme


def draw_zone(overlay: Overlay, level: Level) -> None:
    if level.build:
        zone = overlay.shown(level.zone)
        overlay.tint(zone, overlay.theme.zone, 30)
        overlay.border(zone, overlay.theme.zone, 2 if overlay.view.zoom >= 8 else 1)


def draw_goal(overlay: Overlay, goal: Goal, cells: Pattern) -> None:
    """Rings for cells to make, crosses for cells to keep clear, a border round any other region."""
    theme, cells = overlay.theme, overlay.shown(cells)
    if goal.kind == "pattern":
        overlay.tint(cells, theme.target, 36)
        overlay.mark(cells, theme.target, "ring")
        return
    colour = theme.danger if goal.can_lose else theme.target
    if goal.kind != "protect":
        overlay.tint(cells, colour, 24)
    if goal.kind == "avoid":
        overlay.mark(cells, colour, "cross")
    overlay.border(cells, colour, 2 if overlay.view.zoom >= 8 else 1)


def draw_level(overlay: Overlay, level: Level) -> None:
    draw_zone(overlay, level)
    for goal in level.goals:
        if goal.anchored:
            draw_goal(overlay, goal, goal.cells(level))


def draw_targets(overlay: Overlay, level: Level) -> None:
    """The targets' rings alone, to go over other marks."""
    for goal in level.goals:
        if goal.anchored and goal.kind == "pattern":
            overlay.mark(overlay.shown(goal.cells(level)), overlay.theme.target, "ring")


@lru_cache(maxsize=64)
def level_thumbnail(level: Level, size: tuple[int, int], theme: Theme) -> pygame.Surface:
    surface, world = pygame.Surface(size), level.world
    camera = Camera.fitting(world.rect, world.rule.lattice, size, 32)
    view = Painter().paint(
        surface, Still(world, level.start_cells), camera, replace(theme, outside=theme.well), edges=False
    )
    draw_level(Overlay(surface, view, world, theme), level)
    return surface
