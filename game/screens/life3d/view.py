"""The camera on a cube, and the picture that it takes."""

from dataclasses import replace
from functools import partial

import numpy as np
import pygame
from pygame import Rect

from game.base.i18n import N_, _
from game.base.jobs import Job
from game.life3d.cube import Cube
from game.life3d.rule import Node
from game.render import effects
from game.render.life3d.beads import compiling
from game.render.life3d.orbit import Orbit, Projection
from game.render.life3d.painter import CubePainter, Staging
from game.render.theme import Theme
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.frame import Ui
from game.ui.keys import ARROWS

_SPIN, _KEY_TURN, _NUDGE = 14, 110, 6
"""Degrees a second, spinning and with a key held; degrees for a tap."""
_TURNS = {
    "left": N_("Turn the cube left"),
    "right": N_("Turn the cube right"),
    "up": N_("Tilt the cube up"),
    "down": N_("Tilt the cube down"),
}
_DEGREES_A_PIXEL = 0.4
_ZOOM_STEP = 1.2
_EASING, _SLOW_EASING = 1e-5, 0.06
"""The share of a move that is left after a second: the player's moves, and the camera's own."""
_SWELL_SECONDS = 0.16
_CROWD = 60_000
"""More live cells than this take longer than a frame to paint, so a thread does it."""


class CubeView:
    """`orbit` is what is shown, and eases towards `goal`."""

    def __init__(self, app: App, cube: Cube) -> None:
        self.app, self.cube = app, cube
        self.rect = Rect(0, 0, 1, 1)
        self.spinning = self.cubes = False
        self.fitted = True
        """Whether the camera keeps the cells framed. The player's own zoom, pan or drawing ends that."""
        self.orbit = self.goal = Orbit().framing(cube.bbox, cube.space.side)
        self._easing, self._grown = _EASING, 1.0
        self._painter = CubePainter()
        self._picture = pygame.Surface((1, 1))
        self._job: Job[pygame.Surface] | None = None
        self._asked: object = None
        self._was_compiled = compiling().done

    @property
    def staging(self) -> Staging:
        return Staging(self.orbit, self.cubes, self._grown, self.app.settings.afterglow)

    @property
    def projection(self) -> Projection:
        return self.staging.projection(self.cube.space.side, self.rect.size)

    def arrive(self, cube: Cube) -> None:
        """Swing in on new cells. The swing also tells the eye that the picture has depth."""
        self.cube, self.fitted, self._easing = cube, True, _SLOW_EASING
        self.orbit = self.goal = self.goal.framing(cube.bbox, cube.space.side)
        if not self.app.settings.reduced_motion:
            self.orbit = replace(self.goal.turned(40, 0), zoom=0.8 * self.goal.zoom)

    def update(self, seconds: float, cube: Cube, speed: float) -> bool:
        """Follow the cells, which change so many times a second. True if the picture has changed."""
        before, calm = (self.cube, self.staging, self._was_compiled), self.app.settings.reduced_motion
        if cube is not self.cube:
            stepped, rewound = (
                cube.generation == self.cube.generation + 1,
                cube.generation < self.cube.generation,
            )
            self._grown = 0.0 if stepped and speed <= 15 and cube.population <= _CROWD and not calm else 1.0
            self.cube = cube
            if self.fitted:
                self._frame_cells(may_close_in=rewound)
        self._grown = min(1.0, self._grown + seconds * max(1 / _SWELL_SECONDS, 1.3 * min(speed, 15)))
        if self.spinning:
            self.orbit, self.goal = (each.turned(_SPIN * seconds, 0) for each in (self.orbit, self.goal))
        for name, (right, down) in ARROWS.items():
            if self.app.inputs.holding(f"pan_{name}"):
                self._move(self.goal.turned(right * _KEY_TURN * seconds, down * _KEY_TURN * seconds))
        self.orbit = self.orbit.towards(self.goal, 1 if calm else 1 - self._easing**seconds)
        self._was_compiled = compiling().done
        return before != (self.cube, self.staging, self._was_compiled) or bool(self._job and self._job.done)

    def _frame_cells(self, may_close_in: bool) -> None:
        """While time runs the camera only draws back, or it would breathe with every pulse of the cells."""
        framed = self.goal.framing(self.cube.bbox, self.cube.space.side)
        if framed.zoom > self.goal.zoom and not may_close_in:
            side = self.cube.space.side
            framed = self.goal.framing(self.cube.bbox, side, least=side / self.goal.zoom)
        if framed != self.goal:
            self.goal, self._easing = framed, _SLOW_EASING

    def handlers(self) -> dict[str, Handler]:
        def nudge(right: int, down: int) -> None:
            self._move(self.goal.turned(right * _NUDGE, down * _NUDGE))

        return {
            **{
                f"pan_{name}": Handler(partial(nudge, *way), label=_(_TURNS[name]))
                for name, way in ARROWS.items()
            },
            "zoom_in": Handler(lambda: self.zoom(1)),
            "zoom_out": Handler(lambda: self.zoom(-1)),
            "fit": Handler(self.fit),
            "spin": Handler(lambda: setattr(self, "spinning", not self.spinning), on=self.spinning),
            "cubes": Handler(lambda: setattr(self, "cubes", not self.cubes), on=self.cubes),
        }

    def fit(self) -> None:
        self._move(self.goal.framing(self.cube.bbox, self.cube.space.side))
        self.fitted = True

    def hold(self) -> None:
        """Keep still under the player's hand."""
        self.goal, self.fitted = self.orbit, False

    def turn(self, right: int, down: int) -> None:
        """By a drag of so many pixels."""
        angles = right * _DEGREES_A_PIXEL, down * _DEGREES_A_PIXEL
        self.orbit = self.orbit.turned(*angles)
        self.goal = replace(self.goal, yaw=self.orbit.yaw, pitch=self.orbit.pitch)

    def pan(self, right: int, down: int) -> None:
        view = self.projection
        shift = (right * view.axes[0] + down * view.axes[1]) / (view.scale * view.side)
        self.orbit = self.orbit.centred(self.orbit.centre - shift)
        self.hold()

    def look_at(self, node: Node) -> None:
        self._move(self.goal.centred((np.array(node) + 0.5) / self.cube.space.side - 0.5))
        self.fitted = False

    def zoom(self, steps: float, towards: Node | None = None) -> None:
        side, goal = self.cube.space.side, self.goal
        zoomed = goal.zoomed(_ZOOM_STEP**steps, side)
        if zoomed.zoom < goal.zoom:  # Drawing back brings the whole cube to the middle again.
            share = max(0.0, 1 - 1 / zoomed.zoom) / max(1e-6, 1 - 1 / goal.zoom)
            zoomed = zoomed.centred(np.multiply(goal.centre, share))
        elif towards:
            point = (np.array(towards) + 0.5) / side - 0.5
            zoomed = zoomed.centred(point + (goal.centre - point) * goal.zoom / zoomed.zoom)
        self._move(zoomed)
        self.fitted = False

    def _move(self, goal: Orbit) -> None:
        self.goal, self._easing = goal, _EASING

    def paint(self, ui: Ui, rect: Rect, staging: Staging) -> None:
        self.rect, surface = rect.copy(), ui.surface.subsurface(rect)
        if self.cube.population <= _CROWD:
            self._picture = self._painter.paint(rect.size, self.cube, staging, ui.theme)
            self._job = self._asked = None
        else:
            self._paint_in_thread(rect.size, self.cube, staging, ui.theme)
        if self._picture.size != rect.size:
            surface.fill(ui.theme.outside)
        surface.blit(self._picture, self._picture.get_rect(center=surface.get_rect().center))
        if self.app.settings.bloom:
            effects.bloom(surface)
        if self.app.settings.scanlines:
            effects.scanlines(surface)

    def _paint_in_thread(self, size: tuple[int, int], cube: Cube, staging: Staging, theme: Theme) -> None:
        if self._job and self._job.done:
            self._picture, self._job = self._job.result(), None
        wanted = size, cube, staging, theme, self._was_compiled
        if self._job is None and wanted != self._asked:
            self._asked = wanted
            self._job = Job(lambda _progress: CubePainter().paint(size, cube, staging, theme))

    def settle(self) -> None:
        compiling().wait()
        if self._job:
            self._job.wait()
