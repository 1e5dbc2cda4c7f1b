"""Where a demo's camera is at each moment, in a picture of one size."""

import math
from bisect import bisect_right
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from pygame import Rect

from game.render.camera import MIN_ZOOM, Camera
from game.render.plane import ExactPoint, Real, drifted, moved
from game.studio.demo import EASES, Cue, Demo, Framing
from game.studio.encoding.clip import Size
from game.studio.schedule import Schedule


class _Drifting(NamedTuple):
    """A camera that is here at one generation, and moves with the generations."""

    camera: Camera
    generation: Real = 0.0
    velocity: ExactPoint = (0, 0)

    def at(self, generation: Real) -> Camera:
        camera, passed = self.camera, moved(generation, self.generation, -1)
        return Camera(*drifted((camera.u, camera.v), self.velocity, passed), camera.zoom)


class _Move(NamedTuple):
    cue: Cue
    start: _Drifting
    goal: _Drifting

    def at(self, time: float, generation: Real) -> Camera:
        passed, goal = time - self.cue.time, self.goal.at(generation)
        if passed >= self.cue.over:
            return goal
        return self.start.at(generation).toward(goal, EASES[self.cue.ease](passed / self.cue.over))


class CameraPath:
    """Where a demo's camera is at each moment."""

    def __init__(self, demo: Demo, schedule: Schedule, size: Size, room: Callable[[float], Rect]) -> None:
        """`room` gives the part of the picture that a view is fitted into at a moment."""
        self._schedule, self._size, self.room = schedule, size, room
        opening = _Drifting(self._fitted(demo.opening, 0))
        self._moves = [_Move(Cue(0), opening, opening)]
        for cue in demo.cues:
            if cue.view is not None or cue.follow is not None:
                self._add(cue)

    def unsnapped(self, time: float) -> Camera:
        move = self._moves[bisect_right(self._moves, time, lo=1, key=lambda move: move.cue.time) - 1]
        return move.at(time, self._schedule.position(time))

    def camera(self, time: float) -> Camera:
        """Cells lie on even pixels where they can: video keeps one colour for each two by two."""
        camera = self.unsnapped(time)
        if camera.zoom % 2:
            return camera
        zoom = Fraction(camera.zoom)
        u, v = (
            moved(0, 2 * math.floor(moved(0.51 - side // 2 / 2, at, zoom / 2)) + side // 2, 1 / zoom)
            for at, side in zip((camera.u, camera.v), self._size, strict=True)
        )
        return Camera(u, v, camera.zoom)

    def _add(self, cue: Cue) -> None:
        last, generation = self._moves[-1], self._schedule.position(cue.time)
        start = _Drifting(last.at(cue.time, generation), generation, last.goal.velocity)
        goal = last.goal.at(generation) if cue.view is None else self._fitted(cue.view, cue.time)
        self._moves.append(_Move(cue, start, _Drifting(goal, generation, cue.follow or (0, 0))))

    def _fitted(self, framing: Framing, time: float) -> Camera:
        (w, h), room = self._size, self.room(time)
        zoom = max(MIN_ZOOM, _crisp(min(room.w / framing.w, room.h / framing.h)))
        off_x, off_y = (room.left + room.right - w) / 2, (room.top + room.bottom - h) / 2
        return Camera(framing.u, framing.v, zoom).panned(-off_x, -off_y)


def _crisp(zoom: float) -> float:
    """The zoom, or the next lower at which cells are a whole and, from 4, an even number of pixels."""
    whole = math.floor(zoom * 1.001)
    if whole < 1:
        return zoom
    return whole if whole < 4 else whole // 2 * 2
