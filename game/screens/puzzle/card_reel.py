"""A card of the field guide, playing."""

import math

from pygame import Rect

from game.base.i18n import _
from game.life.numpy_stepper import step_grid
from game.life.pattern import Pattern
from game.life.pattern_view import PatternView
from game.puzzles.campaign.field_guide import Card
from game.render.camera import Camera
from game.render.overlay import Overlay
from game.render.painter import Painter
from game.render.text import LINE
from game.ui.frame import Ui, text_width
from game.ui.layout import GAP, ROW, take_left, take_right, take_top
from game.ui.widgets import button, slider

_LINGER = 1.4
"""Seconds for which the first and the last generation stay."""


class CardReel:
    """A card, playing over and over until the player takes hold of its slider."""

    def __init__(self, card: Card, began: float) -> None:
        self.card, self._began, self._painter = card, began, Painter()
        self._grids = [card.pattern.grid(card.world.rect)]
        self._held: int | None = None

    def generation(self, time: float) -> int:
        card = self.card
        seconds = (time - self._began) % (card.generations / card.speed + 2 * _LINGER)
        playing = max(0, min(card.generations, math.floor((seconds - _LINGER) * card.speed) + 1))
        return playing if self._held is None else self._held

    def draw_title(self, ui: Ui, area: Rect) -> None:
        """Taken off the top of `area`."""
        row = take_top(area, LINE, GAP // 2)
        ui.keep_clear.append(row)
        ui.text(_(self.card.title), row, ui.theme.accent, bold=True)

    def draw_picture(self, ui: Ui, area: Rect) -> None:
        card, generation = self.card, self.generation(ui.time)
        while len(self._grids) <= generation:
            self._grids.append(step_grid(self._grids[-1], card.world))
        surface = ui.surface.subsurface(area)
        still = PatternView(card.world, Pattern.from_grid(self._grids[generation]))
        camera = Camera.fitting(card.world.rect, card.world.rule.lattice, (area.w - GAP, area.h - GAP), 48)
        view = self._painter.paint(surface, still, camera, ui.theme, generation, ui.time, afterglow=False)
        if card.counts:
            Overlay(surface, view, card.world, ui.theme).fates(still)
        ui.outline(area, ui.theme.frame)

    def draw_controls(self, ui: Ui, row: Rect) -> None:
        generation = self.generation(ui.time)

        def toggle() -> None:
            self._held = generation if self._held is None else None
            self._began = ui.time - _LINGER - (generation - 1) / self.card.speed

        icon = "pause" if self._held is None else "play"
        button(ui, "card_play", take_left(row, ROW, GAP // 2), "", toggle, icon=icon, tip=_("Run or pause"))
        label = _("Generation {n}") if row.w > 300 else "{n}"
        width = text_width(label.format(n=self.card.generations))
        ui.text(label.format(n=generation), take_right(row, width), ui.theme.dim, "right")
        slider(ui, "card_frame", row, generation, self.card.generations, lambda n: setattr(self, "_held", n))
