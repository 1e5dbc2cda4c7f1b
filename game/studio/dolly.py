"""Where a demo's camera is at each moment, in a picture of one size."""

import math
from bisect import bisect_right
from dataclasses import replace
from typing import NamedTuple

from game.life.lattice import Point
from game.render.camera import MIN_ZOOM, Camera
from game.studio.clip import Size
from game.studio.demo import EASES, Cue, Demo, Framing
from game.studio.pace import Pace


class _Drifting(NamedTuple):
    """A camera that is here at one generation, and moves with the generations."""

    camera: Camera
    generation: float = 0.0
    velocity: Point = (0, 0)

    def at(self, generation: float) -> Camera:
        (du, dv), passed = self.velocity, generation - self.generation
        return Camera(self.camera.u + du * passed, self.camera.v + dv * passed, self.camera.zoom)


class _Move(NamedTuple):
    cue: Cue
    start: _Drifting
    goal: _Drifting

    def at(self, time: float, generation: float) -> Camera:
        passed, goal = time - self.cue.time, self.goal.at(generation)
        if passed >= self.cue.over:
            return goal
        return self.start.at(generation).toward(goal, EASES[self.cue.ease](passed / self.cue.over))


class Dolly:
    def __init__(self, demo: Demo, pace: Pace, size: Size, footer: int = 0) -> None:
        """Views are fitted above a `footer` of so many pixels."""
        self._pace, self._size, self._footer = pace, size, footer
        opening = _Drifting(self._fitted(demo.opening))
        self._moves = [_Move(Cue(0), opening, opening)]
        for cue in demo.cues:
            if cue.view is not None or cue.follow is not None:
                self._add(cue)

    def camera(self, time: float) -> Camera:
        """Cells lie on even pixels where they can: video keeps one colour for each two by two."""
        move = self._moves[bisect_right(self._moves, time, lo=1, key=lambda move: move.cue.time) - 1]
        moved = move.at(time, self._pace.position(time))
        # Large pictures need closer zooms than the window allows.
        camera = replace(moved.limited(), zoom=max(moved.zoom, MIN_ZOOM))
        if camera.zoom % 2:
            return camera
        u, v = (
            (2 * math.floor((at * camera.zoom - side // 2) / 2 + 0.51) + side // 2) / camera.zoom
            for at, side in zip((camera.u, camera.v), self._size, strict=True)
        )
        return Camera(u, v, camera.zoom)

    def _add(self, cue: Cue) -> None:
        last, generation = self._moves[-1], self._pace.position(cue.time)
        start = _Drifting(last.at(cue.time, generation), generation, last.goal.velocity)
        goal = last.goal.at(generation) if cue.view is None else self._fitted(cue.view)
        self._moves.append(_Move(cue, start, _Drifting(goal, generation, cue.follow or (0, 0))))

    def _fitted(self, framing: Framing) -> Camera:
        w, h = self._size
        zoom = _crisp(min(w / framing.w, (h - self._footer) / framing.h))
        return Camera(framing.u, framing.v + self._footer / 2 / zoom, zoom)


def _crisp(zoom: float) -> float:
    """The zoom, or the next lower at which cells are a whole and, from 4, an even number of pixels."""
    whole = math.floor(zoom * 1.001)
    if whole < 1:
        return zoom
    return whole if whole < 4 else whole // 2 * 2
