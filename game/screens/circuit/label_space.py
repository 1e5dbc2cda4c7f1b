"""Finding room on the board for one frame's labels."""

import math

from pygame import Rect

from game.circuits.building.advice import junctions
from game.circuits.parts import Machine, Placed
from game.circuits.wiring import Leg, Wiring
from game.life.lattice import Point
from game.render.circuit_marks import PORT_RADIUS, pixel_of
from game.render.strokes import Pixel
from game.render.text import LINE
from game.screens.board.view import BoardView

MARK = 5
"""Half the side of a junction's symbol."""


class LabelSpace:
    """The board in the window's pixels, less the parts, ports, junctions and labels already on it."""

    def __init__(self, view: BoardView, wiring: Wiring, whole: Machine) -> None:
        self._view, self._frame = view, view.view
        ports = (*wiring.floor.inputs, *wiring.floor.outputs)
        self._taken = [self.box(placed) for placed in whole]
        self._taken += [self.around(port.point, PORT_RADIUS) for port in ports]
        self._taken += [self.around(junction.point, MARK + 1) for junction in junctions(wiring)]

    def pixel(self, point: Point) -> Pixel:
        x, y = pixel_of(self._frame, point)
        return x + self._view.rect.x, y + self._view.rect.y

    def around(self, point: Point, reach: int) -> Rect:
        return Rect(self.pixel(point), (0, 0)).inflate(2 * reach, 2 * reach)

    def box(self, placed: Placed) -> Rect:
        zoom = self._frame.zoom
        return Rect(self.pixel(placed.at), (placed.rect.w * zoom, placed.rect.h * zoom))

    def room(self, at: Pixel, size: Pixel, insist: bool = False) -> Rect | None:
        """A free place by a point: lanes are diagonal, so straight beside, above or below it."""
        (x, y), box, board = at, Rect((0, 0), size), self._view.rect
        across, down = MARK + 3 + size[1] // 2, MARK + 6
        places = [
            place.clamp(board)
            for further in (0, LINE)
            for place in (
                box.move_to(midleft=(x + across + further, y)),
                box.move_to(midright=(x - across - further, y)),
                box.move_to(midtop=(x, y + down + further)),
                box.move_to(midbottom=(x, y - down - further)),
            )
        ]
        found = next((place for place in places if place.collidelist(self._taken) < 0), None)
        if found is None and insist:
            found = min(places, key=lambda place: sum(math.prod(place.clip(r).size) for r in self._taken))
        if found:
            self._taken.append(found)
        return found

    def room_along(self, leg: Leg, size: Pixel) -> Rect | None:
        """A free place on a lane, so that there is no doubt which lane is meant."""
        for share in (0.6, 0.75, 0.45, 0.3):
            box = Rect((0, 0), size).move_to(
                center=self.pixel(leg.lane.point(leg.start + (leg.stop - leg.start) * share))
            )
            if self._view.rect.contains(box) and box.collidelist(self._taken) < 0:
                self._taken.append(box)
                return box
        return None
