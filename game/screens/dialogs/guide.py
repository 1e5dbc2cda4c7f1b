"""The field guide: animated cards of rules and reactions."""

import math
from collections.abc import Sequence

from pygame import Rect

from game.base.i18n import _
from game.life.pattern import Pattern
from game.life.small import step_grid
from game.play.still import Still
from game.puzzles.guide import Card, cards
from game.puzzles.level import Level
from game.puzzles.progress import Progress
from game.render.camera import Camera
from game.render.overlay import Overlay
from game.render.painter import Painter
from game.render.text import LINE
from game.ui.app import App
from game.ui.dialog import Choice, Dialog
from game.ui.frame import Ui, text_height
from game.ui.layout import GAP, ROW, take_bottom, take_left, take_right, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import button, slider

_LINGER = 1.4
"""Seconds for which the first and the last generation stay."""


class _Reel:
    """A card, playing over and over until the player takes hold of its slider."""

    def __init__(self, card: Card, began: float) -> None:
        self.card, self._began, self._painter = card, began, Painter()
        self._grids = [card.pattern.grid(card.world.rect)]
        self._held: int | None = None

    def _generation(self, time: float) -> int:
        card = self.card
        seconds = (time - self._began) % (card.generations / card.speed + 2 * _LINGER)
        playing = max(0, min(card.generations, math.floor((seconds - _LINGER) * card.speed) + 1))
        return playing if self._held is None else self._held

    def draw(self, ui: Ui, area: Rect) -> None:
        card, generation = self.card, self._generation(ui.time)
        while len(self._grids) <= generation:
            self._grids.append(step_grid(self._grids[-1], card.world))
        ui.text(_(card.title), take_top(area, LINE, GAP // 2), ui.theme.accent, bold=True)
        ui.paragraph(_(card.text), take_bottom(area, text_height(_(card.text), area.w), GAP // 2))
        self._draw_controls(ui, take_bottom(area, ROW, GAP // 2), generation)
        surface, still = (
            ui.surface.subsurface(area),
            Still(card.world, Pattern.from_grid(self._grids[generation])),
        )
        room = area.w - 2 * GAP, area.h - 2 * GAP
        camera = Camera.fitting(card.world.rect, card.world.rule.lattice, room, 48)
        view = self._painter.paint(surface, still, camera, ui.theme, generation, ui.time, afterglow=False)
        if card.counts:
            Overlay(surface, view, card.world, ui.theme).fates(still)
        ui.outline(area, ui.theme.frame)

    def _draw_controls(self, ui: Ui, row: Rect, generation: int) -> None:
        def toggle() -> None:
            self._held = generation if self._held is None else None
            self._began = ui.time - _LINGER - (generation - 1) / self.card.speed

        icon = "pause" if self._held is None else "play"
        button(ui, "playing", take_left(row, ROW, GAP // 2), "", toggle, icon=icon, tip=_("Run or pause"))
        ui.text(_("Generation {n}").format(n=generation), take_right(row, 128), ui.theme.dim, "right")
        slider(ui, "frame", row, generation, self.card.generations, lambda n: setattr(self, "_held", n))


class GuideDialog(Dialog):
    size = 784, 524

    def __init__(self, app: App, first: Sequence[str] = ()) -> None:
        """It opens at the first of these cards that exists."""
        super().__init__(app)
        self.title, self._cards = _("Field guide"), list(cards().values())
        self._show(next((list(cards()).index(id) for id in first if id in cards()), 0))
        self.memory.focus = "cards"

    def _show(self, index: int) -> None:
        self._index, self._reel = index, _Reel(self._cards[index], self.app.time)

    def update(self, seconds: float) -> bool:
        return True

    def body(self, ui: Ui, area: Rect) -> None:
        titles = [_(card.title) for card in self._cards]
        items = Items(
            len(titles),
            lambda n, row, ink: ui.text(titles[n], row.inflate(-GAP, 0), ink),
            visit=self._show,
            current=self._index,
        )
        item_list(ui, "cards", take_left(area, 220, 2 * GAP), items, 22)
        self._reel.draw(ui, area)


class _NewCards(Dialog):
    size = 640, 524

    def __init__(self, app: App, new: list[Card], progress: Progress) -> None:
        super().__init__(app)
        self._progress = progress
        progress.see_cards([new[0].id])
        self.title, self._rest, self._reel = _("New in the field guide"), new[1:], _Reel(new[0], app.time)

    def update(self, seconds: float) -> bool:
        return True

    def body(self, ui: Ui, area: Rect) -> None:
        self._reel.draw(ui, area)

    def choices(self) -> Sequence[Choice]:
        if self._rest:
            return [
                (_("Next card"), lambda: self.app.swap(self, _NewCards(self.app, self._rest, self._progress)))
            ]
        return [(_("Got it"), self.leave)]


def show_new_cards(app: App, level: Level, progress: Progress) -> None:
    """Teach, then ask: the cards that a level needs are shown once."""
    if new := [cards()[id] for id in level.cards if id in cards() and id not in progress.seen_cards]:
        app.open(_NewCards(app, new, progress))
