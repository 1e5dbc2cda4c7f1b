"""The one painter of boards: for the window, thumbnails and clips alike.

A frame is a grid of colour numbers, and the palette does the rest. With two states, a cell's number is
its own recent history, a bit a generation with the newest lowest, so ages and afterglow cost one shift.
With more, it is the state. Far out, it is a square's level of density, beside the state of one of its cells.
"""

from functools import lru_cache, partial

import numpy as np
import pygame
from numpy.typing import ArrayLike

from game.life.density import squares_of
from game.life.pattern import Grid, Rect
from game.life.rule import Rule
from game.life.world import Copy, Edges, World
from game.play.unfolding import Readable, unfolded, unfolded_density
from game.render import palette
from game.render.camera import Camera, View
from game.render.colours import brightness, ramps, state_colours
from game.render.edges import draw_edges
from game.render.palette import borders, numbering_for
from game.render.raster import LINES_FROM, Inks, Raster, raster
from game.render.smoothing import paint_smoothly
from game.render.theme import Colour, Theme, mix

_HISTORY = 63
_LONGEST_STEP = 5000
"""After a longer jump the last picture is no recent past, and leaves no afterglow."""
_FEW_CELLS, _FEW_SQUARES = 500, 24
"""So little, far away, is drawn larger: single pixels would be lost in the window."""

FADE_SECONDS = 1.0
"""Afterglow is gone this long after the board stops."""


class Painter:
    """Paints successive frames of one board, remembering what it showed for the afterglow."""

    def __init__(self, smooth: bool = False) -> None:
        """A `smooth` painter takes longer, for a clip in which the camera glides."""
        self._coarse = Painter() if smooth else None
        self._inks: Inks = np.zeros((0, 0), np.uint8)
        self._brightness = np.zeros(0)
        self._place = Rect(0, 0, 0, 0), 0
        self._shown: Readable | None = None
        self._generation = 0
        self._stepped_at, self._fade = -FADE_SECONDS, 0.0

    def fading(self, time: float) -> bool:
        """Whether the picture of an unchanged board is still changing."""
        is_recent = time - self._stepped_at < FADE_SECONDS + 0.1
        return self._place[1] <= 1 and (is_recent or self._fade > 0)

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
        ruled: bool = True,
        copies: bool = True,
    ) -> View:
        """Fill the surface with the board. `time` is in seconds, on any clock that runs forward."""
        world = snapshot.world
        view = View(camera, world.rule.lattice, surface.get_size())
        if generation > self._generation:
            self._stepped_at = time
        fade = min(1.0, max(0.0, 2 - 2 * (time - self._stepped_at) / FADE_SECONDS)) if afterglow else 0.0
        self._fade = fade

        def fill(painter: Painter, surface: pygame.Surface, view: View) -> None:
            grid = raster(view)
            inks = painter._inks_of(snapshot, grid, generation)
            numbering = palette.NARROW if inks.itemsize == 1 else palette.WIDE
            shaded = _shaded(inks, numbering, world, view, grid, edges and copies)
            pixels = grid.pixels(shaded, borders(numbering, ruled))
            lines = round(min(1.0, max(0.0, (view.zoom - LINES_FROM + 1) / 9)), 1)
            palette.blit(surface, pixels, painter._colours(theme, world.rule, grid, fade), theme, lines)

        if self._coarse:
            paint_smoothly(surface, view, partial(fill, self), partial(fill, self._coarse))
        else:
            fill(self, surface, view)
        if edges:
            draw_edges(surface, view, world, home_copy(view, world), theme)
        return view

    def _inks_of(self, snapshot: Readable, grid: Raster, generation: int) -> Inks:
        if snapshot is not self._shown or self._place != (grid.blocks, grid.scale):
            self._inks = (
                self._far(snapshot, grid) if grid.scale > 1 else self._near(snapshot, grid, generation)
            )
            self._shown, self._place = snapshot, (grid.blocks, grid.scale)
        self._generation = generation
        return self._inks

    def _colours(self, theme: Theme, rule: Rule, grid: Raster, fade: float) -> ArrayLike:
        if grid.scale > 1:
            inks = _live_colours(theme, rule)[:1] if rule.states == 2 else state_colours(theme, rule)[1:]
            return ramps(theme, inks, self._brightness).reshape(-1, 3)
        return (
            _history_colours(theme, rule, round(fade, 1)) if rule.states == 2 else state_colours(theme, rule)
        )

    def _far(self, snapshot: Readable, grid: Raster) -> Inks:
        density, states = unfolded_density(snapshot, grid.rect, grid.scale), snapshot.world.rule.states
        lit = int(np.count_nonzero(density))
        self._brightness = brightness(density, grid.scale, lit)
        inks: Inks = density
        if states > 2:
            levels = len(self._brightness)
            inks = np.maximum(unfolded(snapshot, grid.rect, grid.scale), np.uint8(1)) - np.uint8(1)
            inks = inks.astype(numbering_for((states - 1) * levels).kind, copy=False)
            inks *= levels
            inks += density
        if grid.scale >= 8 and (lit <= _FEW_SQUARES or snapshot.population <= _FEW_CELLS):
            _thicken(inks)
        return inks

    def _near(self, snapshot: Readable, grid: Raster, generation: int) -> Inks:
        cells, states = unfolded(snapshot, grid.rect), snapshot.world.rule.states
        if states > 2:
            return cells.astype(numbering_for(states).kind, copy=False)
        history = self._history_under(grid, cells, snapshot, generation)
        if generation > self._generation:
            history += history
        history &= _HISTORY - 1
        history |= cells
        return history

    def _history_under(self, grid: Raster, cells: Grid, snapshot: Readable, generation: int) -> Inks:
        """What is remembered of these cells; those not seen before count as survivors."""
        old, scale = self._place
        continues = self._shown is not None and self._shown.world == snapshot.world
        shared = old.overlap(grid.blocks)
        if not (continues and shared and scale == 1 and 0 <= generation - self._generation <= _LONGEST_STEP):
            return cells * np.uint8(3)
        if old == grid.blocks:
            return self._inks
        history = cells * np.uint8(3)
        history[shared.slices(grid.blocks[:2])] = self._inks[shared.slices(old[:2])]
        return history


def home_copy(view: View, world: World) -> Copy:
    """The image of the board that is shown undimmed: the one nearest the middle of the view."""
    if world.edges is Edges.INFINITE:
        return Copy(world.rect.union(view.cells), (0, 0))
    x, y = view.middle
    spot = Rect(x if world.joins[0] else 0, y if world.joins[1] else 0, 1, 1)
    return next((copy for copy, _part in world.parts(spot)), Copy(world.rect, (0, 0)))


def _shaded(
    inks: Inks, numbering: palette.Numbering, world: World, view: View, grid: Raster, copies: bool
) -> Inks:
    """The colour numbers, with the other images dimmed and whatever is off the board blank."""
    home = squares_of(home_copy(view, world).rect, grid.scale).overlap(grid.blocks)
    if home == grid.blocks:
        return inks
    parts = [part for _copy, part in world.parts(grid.rect)] if copies else []
    if sum(part.area for part in parts) == grid.rect.area:
        shaded: Inks = inks | inks.dtype.type(numbering.dimmed)
    else:
        shaded = np.full_like(inks, numbering.outside)
        for part in parts:
            place = squares_of(part, grid.scale).slices(grid.blocks[:2])
            np.bitwise_or(inks[place], numbering.dimmed, out=shaded[place])
    if home:
        place = home.slices(grid.blocks[:2])
        shaded[place] = inks[place]
    return shaded


def _thicken(inks: Inks) -> None:
    ys, xs = np.divmod(np.flatnonzero(inks != 0), inks.shape[1])
    around = np.arange(-1, 2)
    rows = np.clip(ys[:, None, None] + around[:, None], 0, inks.shape[0] - 1)
    columns = np.clip(xs[:, None, None] + around, 0, inks.shape[1] - 1)
    np.maximum.at(inks, (rows, columns), inks[ys, xs][:, None, None])


def _live_colours(theme: Theme, rule: Rule) -> tuple[Colour, Colour, Colour]:
    """Of a survivor, a newborn and the afterglow, under a rule of two states."""
    if rule.shade(1).rgb is None:
        return theme.survivor, theme.newborn, theme.glow
    own = state_colours(theme, rule)[1]
    return own, own, mix(theme.background, own, 0.4)


@lru_cache(maxsize=64)
def _history_colours(theme: Theme, rule: Rule, fade: float) -> Grid:
    survivor, newborn, glow = _live_colours(theme, rule)

    def of_history(bits: int) -> Colour:
        if bits & 1:
            return survivor if bits & 2 else newborn
        dead_for = (bits & -bits).bit_length() - 1
        return mix(theme.background, glow, fade * 0.8 * 0.62 ** (dead_for - 1) if bits else 0)

    return np.array([of_history(bits) for bits in range(_HISTORY + 1)], np.uint8)
