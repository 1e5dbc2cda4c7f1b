"""A board on which one creature plays."""

from dataclasses import replace

import pygame
from pygame import Rect

from game.base.i18n import _
from game.breeder.aims import Aim, LifespanAim, PictureAim
from game.breeder.breeding import Creature
from game.breeder.playing import Lifetime
from game.life.lattice import SQUARE
from game.life.pattern_view import PatternView
from game.render.camera import Camera, View
from game.render.painter import Painter
from game.render.text import LINE
from game.render.theme import mix
from game.ui.app import App
from game.ui.frame import Spot, Ui
from game.ui.layout import take_bottom

_TURN_SECONDS = 4
"""A long life is too slow to catch up with, so it is shown for this long and then gives way."""


class Showcase:
    """Plays a creature from its seed to the generation that is scored."""

    def __init__(self, app: App) -> None:
        self.app, self._painter = app, Painter()
        self.life: Lifetime | None = None
        self._board: PatternView | None = None
        self._began = 0.0

    def play(self, aim: Aim, creature: Creature, seconds: float = 0) -> None:
        self.life, self._board = Lifetime(aim, creature, seconds), None
        self._began = self.app.time

    def follow(self, aim: Aim, best: Creature, hurrying: bool) -> None:
        """A new best steps in where the last had got to, so that the show is seen to improve."""
        if self.life and self.life.creature.number == best.number:
            return
        if self.life and not isinstance(aim, LifespanAim):
            self.play(aim, best, self.life.seconds)
        elif not (self.life and hurrying and self.app.time < self._began + _TURN_SECONDS):
            self.play(aim, best)

    def update(self, seconds: float) -> bool:
        if self.life and self.life.update(seconds):
            self._board = None
        return self.life is not None and (self._board is None or self._painter.fading(self.app.time))

    def draw(self, ui: Ui, area: Rect) -> None:
        """The board, over a line that says how far it has got. A click plays it again."""
        caption, track, life = take_bottom(area, LINE, 2), take_bottom(area, 3), self.life
        self.paint(ui, area)
        if life:
            last = life.times.generations
            ui.fill(track, ui.theme.frame)
            ui.fill(
                Rect(track.topleft, (track.w * life.generation // max(1, last), track.h)), ui.theme.accent
            )
            text = _("Generation {n:,} of {last:,}") if life.generation else _("The seed")
            ui.text(text.format(n=life.generation, last=last), caption, ui.theme.dim, "centre")
            ui.add(Spot("board", area, press=lambda _at, _button: self.play(life.aim, life.creature)))

    def paint(self, ui: Ui, area: Rect, ruled: bool = True) -> None:
        if (life := self.life) is None:
            ui.fill(area, ui.theme.background)
            return
        self._board = self._board or PatternView(life.aim.world, life.cells)
        view = self._painter.paint(
            ui.surface.subsurface(area),
            self._board,
            _camera(life, area.size),
            ui.theme,
            life.generation,
            ui.time,
            afterglow=self.app.settings.afterglow,
            ruled=ruled,
        )
        if isinstance(life.aim, PictureAim):
            _draw_target(ui, area, view, life.aim, self._board)


def _camera(life: Lifetime, size: tuple[int, int]) -> Camera:
    """On the walled field it starts close to the seed, and draws back about as fast as a glider flies."""
    aim, camera = life.aim, Camera.fitting(life.aim.view, SQUARE, size)
    if not isinstance(aim, LifespanAim):
        return camera
    return replace(camera, zoom=min(size) / min(aim.view.w + 4, aim.box.w + 24 + life.generation / 3))


def _draw_target(ui: Ui, area: Rect, view: View, aim: PictureAim, board: PatternView) -> None:
    """A dot wherever the picture wants a cell and has none."""
    zoom, missing = int(view.zoom), aim.picture - board.pattern
    side, colour = max(1, zoom // 3), mix(ui.theme.background, ui.theme.target, 0.75)
    left, top = (a + b - side // 2 for a, b in zip(area.topleft, view.centre((0, 0)), strict=True))
    for x, y in missing if zoom > 1 else ():
        pygame.draw.rect(ui.surface, colour, (left + x * zoom, top + y * zoom, side, side))
