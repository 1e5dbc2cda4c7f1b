"""A forecast's lanes, collisions and near misses, drawn on the board."""

import math
from collections.abc import Iterable

import pygame

from game.life.lattice import SQUARE, Point
from game.life.pattern import Pattern
from game.puzzles.forecast.flights import FlightLeg, joined
from game.render.overlay import Overlay
from game.render.painter import home_copy
from game.render.strokes import Pixel, arrowhead, dashed_line, solid_line
from game.render.text import lettering
from game.render.theme import Colour

_CLEAR = 2.3
"""A lane keeps so many cells clear of the middle of its ship."""
_ARROW_EVERY = 170
"""Pixels."""


class LanePainter:
    """Draws one frame's lanes and labels. A label goes where it hides no other."""

    def __init__(self, overlay: Overlay, cells: Pattern) -> None:
        """Labels keep off these `cells` if they can."""
        us, vs = overlay.view.lattice.centres(cells.xs, cells.ys)
        self._cells = (
            us * overlay.view.zoom + overlay.view.origin[0],
            vs * overlay.view.zoom + overlay.view.origin[1],
        )
        self._overlay, self._surface, self._theme = overlay, overlay.surface, overlay.theme
        self._home = home_copy(overlay.view, overlay.world)
        self._taken: list[pygame.Rect] = []
        self._rings: list[pygame.Rect] = []
        self._labels: list[tuple[Pixel, int, str, Colour]] = []
        self.radius = max(9, round(overlay.view.zoom * 1.5))

    def pixel(self, point: Point) -> Pixel:
        """Where a point of the board is, on its undimmed image."""
        view, home = self._overlay.view, self._home
        if view.lattice is not SQUARE:
            return view.centre(next(iter(home.image(Pattern.of([view.lattice.cell_at(point)])))))
        u, v = reversed(point) if home.transpose else point
        u = home.rect.right - u if home.flip_x else u + home.offset[0]
        return view.pixel((u, home.rect.bottom - v if home.flip_y else v + home.offset[1]))

    def lanes(self, legs: Iterable[FlightLeg], until: int) -> None:
        """The player's lanes are solid, and the given ones dashed. A stream's lane is drawn once."""
        for leg in joined(trimmed for leg in legs if (trimmed := leg.until(until, _CLEAR))):
            self._lane(self.pixel(leg.at(leg.first)), self.pixel(leg.at(leg.last)), leg.ship.own)

    def _lane(self, start: Pixel, end: Pixel, own: bool) -> None:
        theme = self._theme
        colour = theme.zone if own else theme.survivor
        if own:
            solid_line(self._surface, colour, start, end, 3)
        else:
            for dx, dy in ((0, 0), (1, 0), (0, 1)):
                dashed_line(
                    self._surface, colour, (start[0] + dx, start[1] + dy), (end[0] + dx, end[1] + dy), 6
                )
        length, heading = math.dist(start, end), (end[0] - start[0], end[1] - start[1])
        arrows = min(20, math.ceil(length / _ARROW_EVERY)) if length > 24 else 0
        for n in range(arrows):
            share = (n + 0.5) / arrows
            arrowhead(
                self._surface,
                colour,
                (start[0] + heading[0] * share, start[1] + heading[1] * share),
                heading,
                10,
            )

    def meeting(self, place: Point, text: str, colour: Colour, wrong: bool = False) -> None:
        """A ring where things meet, or a jagged one where it goes wrong."""
        (x, y), reach = self.pixel(place), self.radius
        if wrong:
            spikes = ((n * math.pi / 8, reach * (1.1 if n % 2 else 1.6)) for n in range(16))
            points = [(x + math.cos(angle) * far, y + math.sin(angle) * far) for angle, far in spikes]
            pygame.draw.polygon(self._surface, colour, points, 2)
        else:
            pygame.draw.circle(self._surface, colour, (x, y), reach, 2)
        outer = round(reach * (1.4 if wrong else 1))
        self._rings.append(pygame.Rect(0, 0, 2 * outer, 2 * outer).move_to(center=(x, y)))
        self._labels.append(((x, y), outer + 2, text, colour))

    def crossing(self, place: Point, text: str, colour: Colour) -> None:
        x, y = self.pixel(place)
        pygame.draw.polygon(self._surface, colour, [(x - 5, y), (x, y - 5), (x + 5, y), (x, y + 5)])
        self._labels.append(((x, y), 14, text, colour))

    def labels(self) -> None:
        """Drawn last, so that no ring strikes through one."""
        for label in self._labels:
            self._label(*label)

    def _label(self, at: Pixel, away: int, text: str, colour: Colour) -> None:
        picture, whole = lettering(text, colour), self._surface.get_rect()
        box, (x, y) = picture.get_rect().inflate(6, 0), at
        slant = round(away * 0.8)
        options = [
            box.move_to(midbottom=(x, y - away)),
            box.move_to(midtop=(x, y + away)),
            box.move_to(midleft=(x + away, y)),
            box.move_to(midright=(x - away, y)),
            box.move_to(bottomleft=(x + slant, y - slant)),
            box.move_to(bottomright=(x - slant, y - slant)),
            box.move_to(topleft=(x + slant, y + slant)),
            box.move_to(topright=(x - slant, y + slant)),
        ]
        free = [
            option for option in options if whole.contains(option) and option.collidelist(self._taken) < 0
        ]
        free.sort(key=lambda option: self._cells_under(option) + len(option.collidelistall(self._rings)))
        if free:
            self._taken.append(free[0])
            self._surface.fill(self._theme.background, free[0])
            self._surface.blit(picture, picture.get_rect(center=free[0].center))

    def _cells_under(self, box: pygame.Rect) -> int:
        (xs, ys), box = self._cells, box.inflate(self._overlay.view.zoom, self._overlay.view.zoom)
        return int(((xs >= box.left) & (xs < box.right) & (ys >= box.top) & (ys < box.bottom)).sum())
