"""Marks over a painted board: ghosts, zones, targets. Each has a shape as well as a colour."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pygame
from numpy.typing import NDArray

from game.life.lattice import SQUARE
from game.life.numpy_stepper import neighbour_counts, step_inside
from game.life.pattern import Cell, Grid, Pattern, Rect
from game.life.pattern_view import PatternView
from game.life.tree_pattern import TreePattern
from game.life.world import Edges, World
from game.play.unfolding import Readable, unfolded
from game.render.camera import View
from game.render.edges import frame_of
from game.render.painter import home_copy
from game.render.plane import local_origin
from game.render.raster import Inks, raster
from game.render.strokes import dashed_line, solid_line
from game.render.text import lettering
from game.render.theme import Colour, Theme, mix

Mark = Literal["fill", "gem", "disc", "dot", "ring", "hoop", "cross", "plus"]

COUNTS_FROM = 14
"""The zoom from which a cell has room for its neighbour count."""
_SHARES = {"fill": 1.0, "ring": 0.96, "gem": 1.0, "disc": 0.7, "hoop": 0.7, "dot": 0.5}
"""How much of its cell's width a mark takes."""
_MOST_MARKS = 3000
_SAME = np.arange(256, dtype=np.uint8)


@dataclass(frozen=True)
class Overlay:
    """Draws in cells on the surface that a `Painter` has just filled."""

    surface: pygame.Surface
    view: View
    world: World
    theme: Theme

    def shown(self, pattern: Pattern) -> Pattern:
        """Cells of the board, placed on its undimmed image."""
        is_plane = self.world.edges is Edges.INFINITE
        return pattern if is_plane else home_copy(self.view, self.world).image(pattern)

    def beyond(self, pattern: Pattern) -> Pattern:
        """Cells of the board, placed on the dimmed images next to the undimmed one."""
        home = home_copy(self.view, self.world)
        images = (copy for copy, _part in self.world.parts(self.view.cells, 1) if copy != home)
        return Pattern.united(copy.image(pattern) for copy in images)

    def mark(self, pattern: Pattern, colour: Colour, mark: Mark = "fill") -> None:
        if isinstance(pattern, TreePattern):
            self._mark_tree(pattern, colour, mark)
            return
        seen = pattern.within(self.view.cells)
        if len(seen) > _MOST_MARKS or self.view.zoom < 4:
            self.tint(seen, colour, 255 if mark in ("fill", "gem") else 110)
        elif seen:
            sprites = [self._sprite(cell, colour, mark) for cell in ((0, 0), (1, 0))]
            us, vs = self.view.lattice.centres(seen.xs, seen.ys)
            half, (x, y) = sprites[0].get_width() / 2, self.view.origin
            lefts = np.floor(us * self.view.zoom + x - half).astype(int).tolist()
            tops = np.floor(vs * self.view.zoom + y - half).astype(int).tolist()
            kinds = ((seen.xs + seen.ys) % 2).tolist()
            self.surface.fblits([(sprites[k], (a, b)) for k, a, b in zip(kinds, lefts, tops, strict=True)])

    def _mark_tree(self, pattern: TreePattern, colour: Colour, mark: Mark) -> None:
        """The camera makes the pattern's move backwards, which is far less work."""
        still = self._counted_from(pattern.move)
        if self.view.zoom < 4:
            still.tint(TreePattern(pattern.unmoved), colour, 255 if mark == "fill" else 110)
        else:
            still._mark_grid(pattern.unmoved.read(still.view.cells), still.view.cells, colour, mark)

    def _counted_from(self, origin: Cell) -> "Overlay":
        camera = self.view.camera.translated((-origin[0], -origin[1]), self.view.lattice)
        return replace(self, view=replace(self.view, camera=camera))

    def _mark_grid(self, grid: Grid | NDArray[np.bool_], rect: Rect, colour: Colour, mark: Mark) -> None:
        """Mark the cells of a rectangle that may lie too far out for a pattern."""
        x, y = local_origin(rect[:2])
        self._counted_from((x, y)).mark(Pattern.from_grid(grid, rect.x - x, rect.y - y), colour, mark)

    def own_cells(self, pattern: Pattern, colour: Colour) -> None:
        """The player's cells: in their own colour, and cut like gems."""
        self.mark(pattern, self.theme.background)
        self.mark(pattern, colour, "gem")

    def _sprite(self, cell: Cell, colour: Colour, mark: Mark) -> pygame.Surface:
        zoom, lattice = self.view.zoom, self.view.lattice
        side = round(zoom) - 1 if lattice is SQUARE else round(zoom * 2.4)
        sprite = pygame.Surface((side, side), pygame.SRCALPHA)
        middle, width = (side - 1) / 2, 1 + (zoom >= 12) + (zoom >= 40)
        share = _SHARES.get(mark, 0.55)
        if mark in ("disc", "hoop") and zoom < 24:  # A count does not shrink with its cell.
            share = 0.95
        inset = round(middle - (zoom - 2) / 2 * share)
        box = sprite.get_rect().inflate(-2 * inset, -2 * inset)
        if mark == "cross":
            pygame.draw.line(
                sprite, colour, box.topleft, (box.right - 1, box.bottom - 1), width + (width > 1)
            )
            pygame.draw.line(
                sprite, colour, (box.x, box.bottom - 1), (box.right - 1, box.y), width + (width > 1)
            )
        elif mark == "plus":
            sprite.fill(colour, (box.x, round(middle - width / 2 + 0.5), box.w, width))
            sprite.fill(colour, (round(middle - width / 2 + 0.5), box.y, width, box.h))
        elif mark == "disc":  # Rimmed, as is a dot, to show on a live cell of much the same colour.
            pygame.draw.ellipse(sprite, self.theme.background, box.inflate(4, 4))
            pygame.draw.ellipse(sprite, colour, box)
        elif mark == "hoop":
            pygame.draw.ellipse(sprite, colour, box, min(2, width))
        elif mark == "gem" and lattice is SQUARE:
            cut, far = max(1, round(side * 0.3)), side - 1
            half = [(cut, 0), (far - cut, 0), (far, cut), (far, far - cut)]
            pygame.draw.polygon(sprite, colour, [*half, *((far - x, far - y) for x, y in half)])
        elif mark == "gem":
            pygame.draw.circle(sprite, colour, (middle + 1, middle + 1), zoom * 0.46)
        elif mark == "dot" and lattice is SQUARE:
            sprite.fill(self.theme.background, box.inflate(2, 2) if zoom >= 12 else box)
            sprite.fill(colour, box)
        elif lattice is SQUARE:
            if mark == "ring" and zoom >= 12:  # Lined, to show on a live cell of much the same colour.
                pygame.draw.rect(sprite, self.theme.background, box, width + 1)
            pygame.draw.rect(sprite, colour, box, width if mark == "ring" else 0)
        else:
            (u, v), reach = lattice.centre(cell), (zoom - 2) * share
            points = [(middle + (a - u) * reach, middle + (b - v) * reach) for a, b in lattice.corners(cell)]
            pygame.draw.polygon(sprite, colour, points, width if mark == "ring" else 0)
        return sprite

    def tint(self, pattern: Pattern, colour: Colour, alpha: int) -> None:
        """Wash any number of cells with a colour."""
        if not pattern:
            return
        grid = raster(self.view)
        pixels = grid.pixels(
            PatternView(self.world, pattern.with_state(1)).read(grid.rect, grid.scale), _SAME
        )
        self._wash(pixels, pattern.box, colour, alpha)

    def _wash(self, pixels: Inks, cells: Rect, colour: Colour, alpha: int) -> None:
        picture = pygame.image.frombuffer(np.ascontiguousarray(pixels).data, self.view.size, "P")
        picture.set_palette([(255, 0, 255), colour])
        picture.set_colorkey(0)
        picture.set_alpha(alpha)
        area = self.pixel_box(cells).inflate(self.view.zoom + 4, self.view.zoom + 4)
        self.surface.blit(picture, area, area)

    def pixel_box(self, rect: Rect) -> pygame.Rect:
        """The pixels round a rectangle of cells, as far as they are near the surface."""
        seen = rect.overlap(self.view.cells) or Rect(*self.view.middle, 0, 0)
        xs, ys = zip(*frame_of(seen, self.view), strict=True)
        return pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def border(self, region: Pattern, colour: Colour, width: int = 2) -> None:
        """A line round a region of any shape."""
        region, lattice = region.within(self.view.cells), self.view.lattice
        if not region or self.view.zoom < 2:
            return
        inner = np.logical_and.reduce([_holds(region, dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)])
        rim = region.where(~inner)
        us, vs = lattice.centres(rim.xs, rim.ys)
        corners = np.array([lattice.corners(cell) for cell in rim])
        for side in range(corners.shape[1]):
            starts, ends = corners[:, side - 1], corners[:, side]
            # The cell across a side has its centre at the mirror image of this one's.
            xs, ys = lattice.cells_at(starts[:, 0] + ends[:, 0] - us, starts[:, 1] + ends[:, 1] - vs)
            around = region.box.grown(2)
            open_side = region.grid(around)[ys - around.y, xs - around.x] == 0
            for start, end in zip(starts[open_side].tolist(), ends[open_side].tolist(), strict=True):
                (x0, y0), (x1, y1) = self.view.pixel(start), self.view.pixel(end)
                pygame.draw.line(self.surface, colour, (x0 - 1, y0 - 1), (x1 - 1, y1 - 1), width)

    def frame(self, rect: Rect, colour: Colour, dashed: bool = False) -> None:
        corners = frame_of(rect, self.view)
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            if dashed:
                dashed_line(self.surface, colour, start, end, 4)
            else:
                solid_line(self.surface, colour, start, end, 2)

    def corners(self, rect: Rect, colour: Colour) -> None:
        """Brackets round a rectangle of cells."""
        box = self.pixel_box(rect).inflate(7, 7)
        arm = max(4, min(box.size) // 5)
        for x, dx in ((box.left, arm), (box.right - 2, -arm)):
            for y, dy in ((box.top, arm), (box.bottom - 2, -arm)):
                pygame.draw.lines(self.surface, colour, False, [(x + dx, y), (x, y), (x, y + dy)], 2)

    def hatch(self, pattern: Pattern, colour: Colour) -> None:
        """A fine cross-hatch, which no lane can be mistaken for."""
        if pattern:
            grid = raster(self.view)
            inside = grid.pixels(PatternView(self.world, pattern).read(grid.rect, grid.scale), _SAME)
            (w, h), (x, y), pitch = self.view.size, self.view.origin, 8 if self.view.zoom < 20 else 12
            us, vs = (
                (np.arange(w) - x).astype(np.int16) % pitch,
                (np.arange(h)[:, None] - y).astype(np.int16) % pitch,
            )
            self._wash(inside & ((us == vs) | (us + vs == pitch)), pattern.box, colour, 255)

    def echo(self, snapshot: Readable, colour: Colour) -> None:
        """A dot on each live cell of another generation."""
        rect = self.view.cells
        if self.view.zoom >= 4:
            self._mark_grid(unfolded(snapshot, rect), rect, colour, "dot")

    def brackets(self, cell: Cell, colour: Colour) -> None:
        """A sight on one cell, large enough to find at any zoom."""
        (x, y), reach = self.view.centre(cell), max(7, round(self.view.zoom / 2) + 2)
        if self.surface.get_rect().collidepoint(x, y):
            for dx, dy in ((-reach, -reach), (reach, -reach), (reach, reach), (-reach, reach)):
                corner = [(x + dx, y + dy // 3), (x + dx, y + dy), (x + dx // 3, y + dy)]
                pygame.draw.lines(self.surface, colour, False, corner, 2)

    def fates(self, snapshot: Readable) -> None:
        """Circle the cells that will be born and blot those that will die; close up, count neighbours."""
        rule, rect = self.world.rule, self.view.cells.overlap(home_copy(self.view, self.world).rect)
        if rect is None or self.view.zoom < 6:
            return
        around = rect.grown(rule.reach)
        padded, parity = unfolded(snapshot, around), around.x + around.y
        now, then = padded[rect.slices(around[:2])], step_inside(padded, rule, parity)
        lives, will_live = rule.alive(now), rule.alive(then)
        self._mark_grid(will_live & ~lives, rect, self.theme.newborn, "hoop")
        dying = lives & ~will_live
        if self.view.zoom < COUNTS_FROM:
            self._mark_grid(dying, rect, self.theme.background, "cross")
            return
        counts, theme = neighbour_counts(padded, rule, parity), self.theme
        self._mark_grid(dying, rect, theme.danger, "disc")
        for y, x in np.argwhere((counts > 0) | lives).tolist():
            ink = theme.newborn if will_live[y, x] else mix(theme.background, theme.survivor, 0.55)
            large = 1 + (self.view.zoom >= 40)
            digit = lettering(
                str(counts[y, x]), theme.background if lives[y, x] else ink, large, bool(lives[y, x])
            )
            u, v = self.view.centre((rect.x + x, rect.y + y))
            self.surface.blit(digit, digit.get_rect(center=(u, v)))


def _holds(region: Pattern, dx: int, dy: int) -> np.ndarray[tuple[int, ...], np.dtype[np.bool_]]:
    """For each of the region's cells, whether the cell dx, dy from it is in the region too."""
    around = region.box.grown(1)
    return np.not_equal(region.grid(around)[region.ys + dy - around.y, region.xs + dx - around.x], 0)
