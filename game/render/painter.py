"""The one painter of boards: for the window, thumbnails and clips alike.

A frame is an 8-bit picture. A cell's colour number is its own recent history, a bit a generation
with the newest lowest, so ages and afterglow cost one shift and the palette does the rest.
"""

from functools import lru_cache

import numpy as np
import pygame

from game.life.pattern import Grid, Rect
from game.life.rule import Rule
from game.life.world import Copy, World
from game.play.still import Readable, blocks, unfolded
from game.render.camera import Camera, View
from game.render.edges import draw_edges
from game.render.raster import LINES_FROM, Raster, raster
from game.render.theme import Colour, Theme, mix

_HISTORY, _LINE, _OUTSIDE, _DIMMED = 63, 64, 65, 128
_LINE_OF = np.array([n if n == _OUTSIDE else _LINE | n & _DIMMED for n in range(256)], np.uint8)

_FEW = 500
"""So few cells, far away, are drawn larger: single pixels would be lost in the window."""

FADE_SECONDS = 1.0
"""Afterglow is gone this long after the board stops."""


class Painter:
    """Paints successive frames of one board, remembering what it showed for the afterglow."""

    def __init__(self) -> None:
        self._history: Grid = np.zeros((0, 0), np.uint8)
        self._place = Rect(0, 0, 0, 0), 0
        self._shown: Readable | None = None
        self._generation = 0
        self._stepped_at = -FADE_SECONDS

    def fading(self, time: float) -> bool:
        """Whether the picture of an unchanged board is still changing."""
        return time - self._stepped_at < FADE_SECONDS + 0.1

    def paint(
        self,
        surface: pygame.Surface,
        snapshot: Readable,
        camera: Camera,
        theme: Theme,
        generation: int = 0,
        time: float = 0.0,
        *,
        afterglow: bool = True,
        edges: bool = True,
    ) -> View:
        """Fill the surface with the board. `time` is in seconds, on any clock that runs forward."""
        world = snapshot.world
        view = View(camera, world.rule.lattice, surface.get_size())
        grid = raster(view)
        if generation > self._generation:
            self._stepped_at = time
        if snapshot is not self._shown or self._place != (grid.blocks, grid.scale):
            self._remember(snapshot, grid, generation)
        self._generation = generation
        pixels = grid.pixels(_shaded(self._history, world, view, grid, edges), _LINE_OF)
        fade = min(1.0, max(0.0, 2 - 2 * (time - self._stepped_at) / FADE_SECONDS)) if afterglow else 0.0
        lines = min(1.0, max(0.0, (view.zoom - LINES_FROM + 1) / 9))
        picture = pygame.image.frombuffer(np.ascontiguousarray(pixels).data, view.size, "P")
        picture.set_palette(_palette(theme, world.rule, round(fade, 1), round(lines, 1)))
        surface.blit(picture, (0, 0))
        if edges:
            draw_edges(surface, view, world, home_copy(view, world), theme)
        return view

    def _remember(self, snapshot: Readable, grid: Raster, generation: int) -> None:
        cells = unfolded(snapshot, grid.rect, grid.scale)
        if grid.scale >= 8 and snapshot.population <= _FEW:
            cells = _thickened(cells)
        states = snapshot.world.rule.states
        if states > 2:
            self._history = _shades(states)[cells] if states > _HISTORY else cells
        else:
            before = self._history_under(grid, cells, snapshot, generation)
            if generation > self._generation:
                before += before
            before &= _HISTORY - 1
            before |= cells
            self._history = before
        self._shown, self._place = snapshot, (grid.blocks, grid.scale)

    def _history_under(self, grid: Raster, cells: Grid, snapshot: Readable, generation: int) -> Grid:
        """What is remembered of these cells; those not seen before count as survivors."""
        old, scale = self._place
        continues = self._shown is not None and self._shown.world == snapshot.world
        shared = old.overlap(grid.blocks)
        if not (continues and shared and scale == grid.scale and generation >= self._generation):
            return cells * np.uint8(3)
        if old == grid.blocks:
            return self._history
        history = cells * np.uint8(3)
        history[shared.slices(grid.blocks[:2])] = self._history[shared.slices(old[:2])]
        return history


def home_copy(view: View, world: World) -> Copy:
    """The image of the board that is shown undimmed: the one nearest the middle of the view."""
    x, y = view.middle
    spot = Rect(x if world.joins[0] else 0, y if world.joins[1] else 0, 1, 1)
    return next((copy for copy, _part in world.parts(spot)), Copy(world.rect, (0, 0)))


def _shaded(history: Grid, world: World, view: View, grid: Raster, copies: bool) -> Grid:
    """The colour numbers, with the other images dimmed and whatever is off the board blank."""
    home = blocks(home_copy(view, world).rect, grid.scale).overlap(grid.blocks)
    if home == grid.blocks:
        return history
    shaded = np.full_like(history, _OUTSIDE)
    for _copy, part in world.parts(grid.rect) if copies else ():
        place = blocks(part, grid.scale).slices(grid.blocks[:2])
        np.bitwise_or(history[place], _DIMMED, out=shaded[place])
    if home:
        place = home.slices(grid.blocks[:2])
        shaded[place] = history[place]
    return shaded


def _thickened(cells: Grid) -> Grid:
    for grid in (cells, cells.T):
        grid[1:] |= grid[:-1].copy()
        grid[:-1] |= grid[1:].copy()
    return cells


def _shades(states: int) -> Grid:
    """Squeezes a long trail of dying states into the colour numbers there are."""
    return np.array([0, 1, *np.linspace(2, _HISTORY, states - 2)], np.uint8)


@lru_cache(maxsize=64)
def _palette(theme: Theme, rule: Rule, fade: float, lines: float) -> list[Colour]:
    def of_history(bits: int) -> Colour:
        if bits & 1:
            return theme.survivor if bits & 2 else theme.newborn
        dead_for = (bits & -bits).bit_length() - 1
        return (
            mix(theme.background, theme.glow, fade * 0.8 * 0.62 ** (dead_for - 1))
            if bits
            else theme.background
        )

    def of_state(state: int) -> Colour:
        if rule.immigration:
            return (theme.background, theme.survivor, theme.second)[min(state, 2)]
        if state < 2:
            return theme.newborn if state else theme.background
        age = min(1.0, (state - 1) / (min(rule.states, _HISTORY + 1) - 1))
        return mix(mix(theme.survivor, theme.glow, min(1.0, 1.5 * age)), theme.background, age**2 * 0.8)

    colours = [(of_history if rule.states == 2 else of_state)(n) for n in range(_HISTORY + 1)]
    colours += [mix(theme.background, theme.grid, lines)] + [theme.outside] * (_DIMMED - _OUTSIDE)
    shadow = mix(theme.background, theme.outside, 0.6)
    return colours + [mix(colour, shadow, 0.65) for colour in colours]
