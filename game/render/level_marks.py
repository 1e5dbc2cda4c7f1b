"""A level's zone and goals, drawn on its board."""

from dataclasses import replace
from functools import lru_cache

import pygame

from game.life.pattern import Pattern
from game.life.pattern_view import PatternView
from game.puzzles.judging.goal import Goal
from game.puzzles.level import Level
from game.render.camera import Camera, View
from game.render.overlay import Overlay
from game.render.painter import Painter
from game.render.theme import Theme, mix


def draw_zone(overlay: Overlay, level: Level, barred: bool = True) -> None:
    """The build zone is left clear, and with `barred` every empty square outside it is hatched."""
    if level.build:
        theme, zone = overlay.theme, overlay.shown(level.zone)
        if barred:
            outside = Pattern.filled(level.world.rect) - level.zone - level.start_cells
            overlay.hatch(overlay.shown(outside), mix(theme.background, theme.dim, 0.34))
        overlay.border(zone, theme.zone, 2 if overlay.view.zoom >= 8 else 1)


def draw_goal(overlay: Overlay, goal: Goal, cells: Pattern) -> None:
    """Rings for cells to make, crosses for cells to keep clear, a border round any other region."""
    theme, cells = overlay.theme, overlay.shown(cells)
    if goal.kind == "pattern":
        overlay.mark(cells, theme.target, "ring")
        return
    colour = theme.danger if goal.can_lose else theme.target
    if goal.kind != "protect":
        overlay.tint(cells, colour, 24)
    if goal.kind == "avoid":
        overlay.mark(cells, colour, "cross")
    overlay.border(cells, colour, 2 if overlay.view.zoom >= 8 else 1)


def draw_level(overlay: Overlay, level: Level, barred: bool = True) -> None:
    draw_zone(overlay, level, barred)
    for goal in level.goals:
        if goal.anchored:
            draw_goal(overlay, goal, goal.cells(level))


@lru_cache(maxsize=2)
def level_layer(level: Level, view: View, theme: Theme, barred: bool) -> pygame.Surface:
    """`draw_level` on a clear sheet, which lasts for as long as the camera stands still."""
    sheet = pygame.Surface(view.size, pygame.SRCALPHA)
    draw_level(Overlay(sheet, view, level.world, theme), level, barred)
    sheet.set_alpha(255, pygame.RLEACCEL)
    return sheet


@lru_cache(maxsize=64)
def level_thumbnail(level: Level, size: tuple[int, int], theme: Theme) -> pygame.Surface:
    surface, world = pygame.Surface(size), level.world
    camera = Camera.fitting(world.rect, world.rule.lattice, size, 32)
    view = Painter().paint(
        surface,
        PatternView(world, level.start_cells),
        camera,
        replace(theme, outside=theme.well),
        edges=False,
    )
    draw_level(Overlay(surface, view, world, theme), level, barred=False)
    return surface
