"""Small pictures of patterns."""

from dataclasses import replace
from functools import lru_cache

import pygame

from game.life.pattern import Pattern
from game.life.pattern_view import PatternView
from game.life.rule import Rule
from game.life.world import World
from game.render.camera import Camera
from game.render.painter import Painter
from game.render.theme import Theme


@lru_cache(maxsize=256)
def thumbnail(
    pattern: Pattern, rule: Rule, size: tuple[int, int], theme: Theme, most: int = 8
) -> pygame.Surface:
    """The pattern centred on a plain background, at up to `most` pixels a cell."""
    surface = pygame.Surface(size)
    camera = Camera.fitting(pattern.box.grown(not pattern), rule.lattice, (size[0] - 4, size[1] - 4), most)
    if 1 < camera.zoom < 2:
        camera = replace(camera, zoom=1)
    Painter(smooth=camera.zoom < 1).paint(
        surface, PatternView(World(rule), pattern), camera, replace(theme, grid=theme.background)
    )
    return surface
