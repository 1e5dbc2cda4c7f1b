"""The living scenery of the title and the ending. It runs on numpy, so it need not wait for numba."""

import math
from dataclasses import replace

import numpy as np
import pygame

from game.life.numpy_stepper import step_grid, step_inside
from game.life.pattern import Grid, Pattern
from game.life.pattern_view import PatternView
from game.life.pose import Pose
from game.life.rule import LIFE
from game.life.world import Edges, World
from game.play.stamps import builtin_stamps
from game.render.camera import Camera
from game.render.painter import Painter
from game.render.theme import mix
from game.ui.frame import Ui

_WORLD = World(LIFE, 160, 128, Edges.TORUS)
_SPEED = 12
_HALF = (("gun", 3, 50), ("eater", 47, 80), ("pulsar", 8, 82), ("pentadecathlon", 30, 96), ("beacon", 6, 70))
"""The left half of the scene; the right is its mirror image. The eater catches the gun's stream."""
_SHIPS = (("lwss", 22, False), ("mwss", 8, True), ("hwss", 103, True), ("lwss", 116, False))
"""Each flies along a row of its own, three times over."""

_LETTERS = {
    "G": ".OOO. O...O O.... O.OOO O...O O...O .OOO.",
    "L": "O... O... O... O... O... O... OOOO",
    "I": "OOO .O. .O. .O. .O. .O. OOO",
    "D": "OOOO. O...O O...O O...O O...O O...O OOOO.",
    "E": "OOOO O... O... OOO. O... O... OOOO",
    "R": "OOOO. O...O O...O OOOO. O.O.. O..O. O...O",
    "W": "O...O O...O O...O O.O.O O.O.O OO.OO O...O",
    "O": ".OOO. O...O O...O O...O O...O O...O .OOO.",
    "K": "O...O O..O. O.O.. OO... O.O.. O..O. O...O",
    "S": ".OOOO O.... O.... .OOO. ....O ....O OOOO.",
}
_LOGO_MARGIN = 8
_LOGO_LIFE = 12
"""The logo lives so many generations, then runs backwards into letters again."""


def _scene() -> Grid:
    stamps = builtin_stamps()
    half = Pattern.united(stamps[name].pattern.moved(x, y) for name, x, y in _HALF).grid(_WORLD.rect)
    ships = (
        Pose(flip=back).apply(stamps[name].pattern, LIFE).moved(x + y, y)
        for name, y, back in _SHIPS
        for x in (0, 44, 104)
    )
    return half | half[:, ::-1] | _WORLD.wrapped(Pattern.united(ships)).grid(_WORLD.rect)


class Backdrop:
    """Guns, oscillators and ships that run for ever behind a menu."""

    def __init__(self) -> None:
        self._grid, self._painter = _scene(), Painter()
        self._generation, self._owed = 0, 0.0
        self._advance(120)

    def _advance(self, generations: int) -> None:
        for _generation in range(generations):
            self._grid = step_grid(self._grid, _WORLD)
        self._generation += generations
        self._still = PatternView(_WORLD, Pattern.from_grid(self._grid))

    def update(self, seconds: float) -> bool:
        self._owed += seconds * _SPEED
        if self._owed < 1:
            return False
        self._owed %= 1
        self._advance(1)
        return True

    def draw(self, ui: Ui, afterglow: bool) -> None:
        theme, zoom = ui.theme, max(math.ceil(ui.area.w / _WORLD.width), math.ceil(ui.area.h / _WORLD.height))
        hushed = replace(
            theme,
            survivor=mix(theme.background, theme.survivor, 0.6),
            newborn=mix(theme.background, theme.newborn, 0.7),
            glow=mix(theme.background, theme.glow, 0.7),
        )
        camera = Camera(_WORLD.width / 2, _WORLD.height / 2, zoom)
        self._painter.paint(
            ui.surface,
            self._still,
            camera,
            hushed,
            self._generation,
            ui.time,
            afterglow=afterglow,
            edges=False,
        )


class Logo:
    """The game's name in live cells."""

    def __init__(self) -> None:
        rows = (
            ".".join(parts)
            for parts in zip(*(_LETTERS[letter].split() for letter in "GLIDERWORKS"), strict=True)
        )
        self._frames = [np.pad(Pattern.from_rows(*rows).grid(), _LOGO_MARGIN)]
        for _generation in range(_LOGO_LIFE):
            self._frames.append(step_inside(np.pad(self._frames[-1], 1), LIFE))
        self._stirred_at = -100.0

    def stir(self, time: float) -> None:
        if time - self._stirred_at > 2 * _LOGO_LIFE / _SPEED:
            self._stirred_at = time

    def draw(self, ui: Ui, middle: tuple[int, int], width: int) -> pygame.Rect:
        """Gives the rectangle of the letters."""
        age = int((ui.time - self._stirred_at) * _SPEED)
        frame, theme = self._frames[max(0, _LOGO_LIFE - abs(age - _LOGO_LIFE))], ui.theme
        cell = width // (frame.shape[1] - 2 * _LOGO_MARGIN)
        box = pygame.Rect(0, 0, frame.shape[1] * cell, frame.shape[0] * cell).move_to(center=middle)
        for y, x in np.argwhere(frame).tolist():
            square = pygame.Rect(box.x + x * cell, box.y + y * cell, cell - 1, cell - 1)
            ui.fill(square.move(cell // 3, cell // 3), theme.glow)
        for y, x in np.argwhere(frame).tolist():
            shine = max(0.0, min(1.0, (_LOGO_MARGIN + 4 - y) / 5))
            ui.fill(
                pygame.Rect(box.x + x * cell, box.y + y * cell, cell - 1, cell - 1),
                mix(theme.survivor, theme.newborn, shine),
            )
        return box.inflate(-2 * _LOGO_MARGIN * cell, -2 * _LOGO_MARGIN * cell)
