"""A rectangle of cells on a sheet, and the marks that stand in for colours there."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from string import ascii_uppercase

import numpy as np
import pygame

from game.life.families.marked import MarkedRule
from game.life.lattice import SQUARE, Lattice, Point
from game.life.pattern import Cell, Pattern, Rect
from game.life.rule import LIFE, Rule
from game.play.unfolding import Readable
from game.render.camera import Camera
from game.render.painter import Painter
from game.render.text import CHAR, LINE
from game.render.theme import themes
from game.studio.marks.rulers import numbering_step
from game.studio.printing.sheet import BLACK, GREY, PALE, SMALL, WHITE, Halftone, Outline, Sheet, oblong, oval

_GRID_FROM = 3
"""The least width of a cell at which a grid is more than a grey wash."""
_PALEST_CELL = 185
_DOTS = 3
"""A halftone's pixels to a sheet's unit."""


def _ink(state: int, rule: Rule) -> int:
    """Dying cells fade as they age, and marks are fainter than any cell."""
    if isinstance(rule, MarkedRule):
        return (
            BLACK
            if rule.alive(np.array([state], np.uint8))[0]
            else PALE
            if state == 2
            else (GREY + PALE) // 2
        )
    return BLACK if state == 1 else GREY + (_PALEST_CELL - GREY) * (state - 2) // max(1, rule.states - 3)


class Diagram:
    """As large as `room` allows, with cells at most `most` wide. Set `corner` before drawing on it."""

    def __init__(self, sheet: Sheet, lattice: Lattice, cells: Rect, room: Point, most: float = 32) -> None:
        self.sheet, self.lattice, self.cells = sheet, lattice, cells
        xs, ys = (cells.x, min(cells.x + 1, cells.right - 1), cells.right - 1), (cells.y, cells.bottom - 1)
        us, vs = zip(*(point for x in xs for y in ys for point in lattice.corners((x, y))), strict=True)
        self._origin, w, h = (min(us), min(vs)), max(us) - min(us), max(vs) - min(vs)
        pitch = min(room[0] / w, room[1] / h, most)
        self.pitch = int(pitch) if pitch >= 6 else pitch
        self.width, self.height = w * self.pitch, h * self.pitch
        self.corner: Point = 0, 0

    def at(self, point: Point) -> Point:
        """Where a point of the plane is on the sheet."""
        (x, y), (u, v) = self.corner, self._origin
        return x + (point[0] - u) * self.pitch, y + (point[1] - v) * self.pitch

    def centre(self, cell: Cell) -> Point:
        return self.at(self.lattice.centre(cell))

    def grid(self) -> None:
        (x, y), w, h, pitch = self.corner, self.width, self.height, self.pitch
        width = 1 if pitch >= 12 else 1 / 3
        if pitch >= _GRID_FROM and self.lattice is not SQUARE:
            self.sheet.stroke(self._sides(Pattern.filled(self.cells)), width)
            return
        if pitch >= _GRID_FROM:
            down = [[(x + n * pitch, y), (x + n * pitch, y + h)] for n in range(1, self.cells.w)]
            across = [[(x, y + n * pitch), (x + w, y + n * pitch)] for n in range(1, self.cells.h)]
            self.sheet.stroke(down + across, width)
        self.sheet.stroke([oblong(x, y, w, h)], 1.5 * width + 0.5)

    def live(self, pattern: Pattern, rule: Rule = LIFE) -> None:
        """Black, with a gap so that they can be counted. Each further state of the rule has a grey."""
        for state in np.unique(pattern.states).tolist():
            self.shade(
                pattern.where(pattern.states == state), _ink(state, rule), 0.8 if self.pitch >= 6 else 1
            )

    def halftone(self, board: Readable, origin: Cell) -> None:
        """Greys by density, of a board whose cell `origin` is 0, 0 here."""
        greys = pygame.Surface([max(1, round(side * _DOTS)) for side in (self.width, self.height)])
        zoom = self.pitch * _DOTS
        camera = Camera(*self._origin, zoom).panned(greys.width / 2, greys.height / 2)
        white, black = (WHITE, WHITE, WHITE), (BLACK, BLACK, BLACK)
        theme = replace(themes()["paper"], background=white, outside=white, survivor=black, newborn=black)
        Painter(smooth=True).paint(greys, board, camera.translated(origin, self.lattice), theme, edges=False)
        self.sheet.items.append(
            Halftone(pygame.transform.grayscale(greys), self.corner, (self.width, self.height))
        )
        self.sheet.stroke([oblong(*self.corner, self.width, self.height)])

    def shade(self, pattern: Pattern, ink: int, share: float = 1) -> None:
        self.sheet.fill((self._outline(cell, share) for cell in pattern.within(self.cells)), ink)

    def discs(self, pattern: Pattern, share: float = 0.8, ink: int = BLACK) -> None:
        self.sheet.fill(self._circles(pattern, share), ink)

    def rings(self, pattern: Pattern) -> None:
        self.sheet.stroke(self._circles(pattern, 0.6), min(1.5, self.pitch / 8))

    def crosses(self, pattern: Pattern) -> None:
        arm = self.pitch * 0.22
        centres = map(self.centre, pattern.within(self.cells))
        strokes = ([(x - arm, y - dy), (x + arm, y + dy)] for x, y in centres for dy in (arm, -arm))
        self.sheet.stroke(strokes, min(1.5, self.pitch / 8))

    def border(self, region: Pattern, dashed: bool = False) -> None:
        sides = self._sides(region.within(self.cells))
        self.sheet.stroke(
            (side for side, cells in sides.items() if cells == 1), min(3, self.pitch / 3), dashed
        )

    def axes(self, lettered: bool = False) -> None:
        """Numbers above and to the left; or, as on a chessboard, letters and numbers from 1."""
        cells, scale = self.cells, 1 if self.pitch >= 24 else SMALL
        digits = 1 if lettered else max(len(str(cells.x)), len(str(cells.right - 1)))
        step = numbering_step(self.pitch, (digits + 0.5) * CHAR * scale)
        for x in range(-(-cells.x // step) * step, cells.right, step):
            at = self.centre((x, cells.y))[0], self.corner[1] - LINE * scale * 0.7
            self.sheet.write(ascii_uppercase[x] if lettered else str(x), at, scale, "middle")
        step = 1 if lettered else max(step, numbering_step(self.pitch, LINE * scale * 0.8))
        for y in range(-(-cells.y // step) * step, cells.bottom, step):
            left = min(x for x, _y in self._outline((cells.x, y), 1))
            self.sheet.write(str(y + lettered), (left - 5, self.centre((cells.x, y))[1]), scale, "end")

    def _outline(self, cell: Cell, share: float) -> Outline:
        corners = self.lattice.corners(cell)
        u, v = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
        return [self.at((u + (a - u) * share, v + (b - v) * share)) for a, b in corners]

    def _circles(self, pattern: Pattern, share: float) -> Iterator[Outline]:
        radius = self.pitch * share / 2
        return (oval(self.centre(cell), radius, radius) for cell in pattern.within(self.cells))

    def _sides(self, region: Pattern) -> Counter[tuple[Point, ...]]:
        """The cells' sides, each with the number of the region's cells that it belongs to."""
        outlines = ([(round(x, 3), round(y, 3)) for x, y in self._outline(cell, 1)] for cell in region)
        return Counter(tuple(sorted((each[n - 1], each[n]))) for each in outlines for n in range(len(each)))
