"""The one painter of cubes, for the window, thumbnails and clips."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from game.life3d.cube import NEWBORN, TRAIL, Cube
from game.life3d.rule import Node
from game.life3d.slices import Slice
from game.render.life3d.beads import Beads, bead_canvas, compiling, draw_beads
from game.render.life3d.cage import Cage
from game.render.life3d.exposure import Cut, Exposed, exposed
from game.render.life3d.orbit import Floats, Orbit, Projection
from game.render.life3d.shading import FOGS, HELD, HUE, NODE, SHADOW, SLICED, ball, block, tone_table
from game.render.theme import Theme

_BALL = 1.08
"""A ball's width in cells. Neighbours overlap a little, so that a solid looks solid."""
_NODE_PIXELS = 3.0
_LEAST_NODE_GAP = 9


@dataclass(frozen=True)
class Staging:
    """Everything in a picture but the cells and the theme."""

    orbit: Orbit
    cubes: bool = False
    """Cubes are drawn in parallel projection, in which they are all alike and pack with no seams."""
    grown: float = 1
    """How far this generation's births have swelled and its deaths have shrunk, 0 to 1."""
    trails: bool = False
    caged: bool = True
    compass: bool = False
    plane: Slice | None = None
    nodes: bool = False
    """Whether the slice's empty nodes are dotted."""
    lit: bool = False
    """Whether the slice's cells take its colour."""
    cut_away: bool = False
    held: tuple[Node, ...] = ()
    """Cells that a click would set."""

    def projection(self, side: int, size: tuple[int, int]) -> Projection:
        return Projection(self.orbit, side, size, self.cubes)

    def cut(self, side: int) -> Cut | None:
        if not (self.plane and self.cut_away):
            return None
        return Cut(self.plane, bool(self.projection(side, (1, 1)).eye[self.plane.axis] > self.plane.level))


class CubePainter:
    """Keeps its last picture, which it paints again only when something in it has changed."""

    def __init__(self) -> None:
        self._canvas = bead_canvas((1, 1))
        self._painted: object = None

    def paint(self, size: tuple[int, int], cube: Cube, staging: Staging, theme: Theme) -> pygame.Surface:
        """The picture, which stays the painter's own."""
        wanted = size, cube, staging, theme, compiling().done
        if wanted != self._painted:
            if size != self._canvas.size:
                self._canvas = bead_canvas(size)
            _paint(self._canvas, cube, staging, theme)
            self._painted = wanted
        return self._canvas


def _paint(canvas: pygame.Surface, cube: Cube, staging: Staging, theme: Theme) -> None:
    side = cube.space.side
    view, cells = staging.projection(side, canvas.size), exposed(cube, staging.cut(side))
    cage = Cage(view, theme, cube.space.wraps, staging.plane)
    layers = [_beads(view, cells, staging)]
    if staging.caged:
        cage.draw_far(canvas)
        layers += [_shadows(view, cells)] if cage.shows_floor else []
    else:
        canvas.fill(theme.background)
    draw_beads(canvas, layers, tone_table(theme))
    if staging.caged:
        cage.draw_near(canvas)
    if staging.compass:
        cage.draw_axes(canvas)


def _beads(view: Projection, cells: Exposed, staging: Staging) -> Beads:
    places, tones, plane = cells.places, cells.tones, staging.plane
    sizes = _size_by_age(staging.grown, staging.trails).take(cells.ages)
    if plane and staging.lit:
        in_slice = (places[plane.axis] == plane.level) & (cells.ages > 0)
        tones = np.where(in_slice, np.int16(SLICED * HUE), tones)
    # Of two beads at one node the earlier in the list is in front.
    parts = [(places, sizes, tones)]
    if staging.held:
        parts.insert(0, _alike(np.array(staging.held, np.float32).T, 0.8, HELD))
    if plane and staging.nodes:
        nodes = _nodes(plane, view.side, 1 + int(_LEAST_NODE_GAP / view.scale))
        parts.append(_alike(nodes, max(0.11, _NODE_PIXELS / view.scale), NODE))
    if len(parts) > 1:
        places, sizes, tones = (np.concatenate(each, axis=-1) for each in zip(*parts, strict=True))
    across, down, scale, near = view.project(places)
    # Fog begins at the depth that is looked at, and is thickest at the back of what the picture spans.
    depth = min(view.side, max(view.size) / view.scale)
    fog = np.clip(near * np.float32(FOGS / depth) + np.float32(0.62 * FOGS), 0, FOGS - 1).astype(np.int16)
    order = _nearest_first(view, places)
    bead, stretch = block(view.axes, view.scale) if staging.cubes else (ball(), (_BALL, _BALL))
    if not sizes.all():
        order = order[sizes[order] > 0]
    return Beads(order, across, down, sizes * scale, tones + fog, bead, stretch)


def _nearest_first(view: Projection, places: Floats) -> NDArray[np.intp]:
    """Along any ray, each cell is one step further from the eye. Such small numbers sort quickly."""
    eye = np.clip(np.rint(view.eye), 0, view.side - 1).astype(np.int16)
    x, y, z = np.abs(places.astype(np.int16) - eye[:, None])
    return np.argsort(x + y + z, kind="stable")


def _alike(places: Floats, size: float, hue: int) -> tuple[Floats, Floats, NDArray[np.int16]]:
    count = places.shape[1]
    return places, np.full(count, size, np.float32), np.full(count, hue * HUE, np.int16)


@lru_cache(maxsize=2)
def _nodes(plane: Slice, side: int, spacing: int) -> Floats:
    flat = np.mgrid[:side:spacing, :side:spacing].reshape(2, -1)
    return np.insert(flat, plane.axis, plane.level, axis=0).astype(np.float32)


def _size_by_age(grown: float, trails: bool) -> Floats:
    sizes, eased = np.ones(256, np.float32), 1 - (1 - grown) ** 2
    sizes[-TRAIL:] = 0.34 * (1 - (np.arange(TRAIL) + grown) / (TRAIL + 1)) * trails
    sizes[-TRAIL] += (1 - sizes[-TRAIL]) * (1 - eased)
    sizes[NEWBORN] = 0.3 + 0.7 * eased
    return sizes


def _shadows(view: Projection, cells: Exposed) -> Beads:
    """The light is straight overhead, so a shadow tells where its cell is."""
    across, down, scale, _near = view.project(cells.shadows)
    count, squash = len(scale), max(0.15, float(view.axes[2, 2]))
    tones = np.full(count, SHADOW * HUE, np.int16)
    return Beads(
        np.arange(count), across, down, scale * cells.shadow_width, tones, ball(), (1.35, 1.35 * squash)
    )
