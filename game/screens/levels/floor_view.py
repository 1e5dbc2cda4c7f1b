"""One floor of the map, running: live cells over the drawing of what is still to be built."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import pygame

from game.life.pattern import Pattern
from game.life.pattern_view import PatternView
from game.puzzles.campaign.chapters import Entry
from game.puzzles.campaign.floors import HEIGHT, ORIGIN, WIDTH, WORLD, MapFloor
from game.puzzles.campaign.machine import PERIOD, RunningMachine
from game.render.camera import Camera
from game.render.painter import Painter
from game.render.theme import Theme, mix
from game.ui.app import App

SPEED = 24
"""Generations a second."""


class FloorView:
    """A floor's machine for one set of wins. `won` is None in a chapter that is not open."""

    def __init__(self, floor: MapFloor, won: frozenset[Entry] | None, generation: int | None = None) -> None:
        """Without a `generation` it starts with its stream in full flow."""
        self.floor, self.won = floor, won
        stop = floor.plan.terminus([entry in (won or ()) for entry in floor.entries])
        self.full_at = stop.arrival + PERIOD
        """The generation by which the stream has reached its eater."""
        cells = Pattern() if won is None else floor.cells(won.__contains__)
        self.machine = RunningMachine(cells, WORLD, self.full_at if generation is None else generation)
        self._shown, self._painter, self._owed = PatternView(WORLD, self.machine.cells), Painter(), 0.0

    def update(self, seconds: float, speed: float = SPEED) -> bool:
        steps, self._owed = divmod(self._owed + min(seconds, 0.2) * speed, 1)
        if not steps or self.won is None:
            return False
        self.machine.step(int(steps))
        self._shown = PatternView(WORLD, self.machine.cells)
        return True

    def draw(self, app: App, surface: pygame.Surface, corner: tuple[int, int], zoom: int, gold: bool) -> None:
        theme = app.theme
        surface.blit(_drawing(self.floor, self.won, zoom, theme), corner)
        if self.won is None:
            return
        inks = replace(theme, grid=theme.background)
        if gold:
            inks = replace(inks, survivor=theme.target, glow=mix(theme.background, theme.target, 0.45))
        live = pygame.Surface((WIDTH * zoom, HEIGHT * zoom))
        camera, generation = Camera(WIDTH / 2, HEIGHT / 2, zoom), self.machine.generation
        self._painter.paint(
            live,
            self._shown,
            camera,
            inks,
            generation,
            app.time,
            afterglow=app.settings.afterglow,
            edges=False,
        )
        live.set_colorkey(theme.background)
        surface.blit(live, corner)


@lru_cache(maxsize=12)
def _drawing(floor: MapFloor, won: frozenset[Entry] | None, zoom: int, theme: Theme) -> pygame.Surface:
    """The stream's course, dotted where it is dry, and the ghost of each missing part."""
    surface = pygame.Surface((WIDTH * zoom, HEIGHT * zoom))
    surface.fill(theme.background)
    ghost = mix(theme.background, theme.dim, 0.25 if won is None else 0.42)
    flowing = won is not None
    for (start, end), entry in zip(pairwise(floor.course), (*floor.entries, None), strict=True):
        a, b = pygame.Vector2(start) * zoom, pygame.Vector2(end) * zoom
        if flowing:
            pygame.draw.line(surface, mix(theme.background, theme.glow, 0.3), a, b, 2 * zoom)
        else:
            dots = max(1, round((end[0] - start[0]) / 3))
            for n in range(dots):
                surface.fill(ghost, (a.lerp(b, n / dots), (2, 2)))
        flowing = flowing and entry in (won or ())
    missing = [part for entry, part in floor.parts.items() if entry not in (won or ())]
    missing += [] if (won or frozenset()) >= set(floor.entries) else [floor.lamp]
    missing += [floor.plan.gun.moved(*ORIGIN)] if won is None else []
    for x, y in Pattern.united(missing):
        surface.fill(ghost, (x * zoom, y * zoom, zoom - (zoom > 2), zoom - (zoom > 2)))
    return surface
