"""The column beside a puzzle's board: the cards that the level needs, and those just earned."""

import math
from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.base.i18n import _
from game.puzzles.campaign.field_guide import Card, cards
from game.screens.puzzle.card_reel import CardReel
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, take_bottom, take_left, take_right, take_top
from game.ui.lists import scrolling_text
from game.ui.widgets import button

COLUMN_WIDTH = 224
_TURN, _GLITTER = 0.9, 2.6
"""Seconds: by which an earned card has turned face up, and for which it glitters."""


class CardColumn:
    """Some cards, one of them on show if the column is `open`."""

    def __init__(self, app: App, cards: Sequence[Card]) -> None:
        self._app, self.cards = app, list(cards)
        self.open = False
        self._new: set[str] = set()
        self._age = _GLITTER
        self._reel = CardReel(cards[0], app.time) if cards else None
        self._drawn = 0

    @property
    def shown(self) -> Card | None:
        return self._reel.card if self._reel and self.open else None

    def handlers(self) -> dict[str, Handler]:
        return {"card": Handler(self._toggle, on=self.open)} if self.cards else {}

    def _toggle(self) -> None:
        self.open = not self.open

    def show(self, card: Card) -> None:
        self._reel, self.open = CardReel(card, self._app.time), True

    def present(self, earned: Sequence[Card]) -> None:
        """Deal cards that the player has just earned."""
        self.cards += [card for card in earned if card not in self.cards]
        self._new |= {card.id for card in earned}
        self._age = _GLITTER if self._app.settings.reduced_motion else 0
        self.show(earned[0])

    def update(self, seconds: float) -> bool:
        before, self._age = self._age, self._age + seconds
        if before < _TURN <= self._age:
            self._app.sound("star")
        moved = self._reel is not None and self._reel.generation(self._app.time) != self._drawn
        return self.open and (moved or before < _GLITTER)

    def draw(self, ui: Ui, area: Rect) -> None:
        if not (reel := self._reel):
            return
        self._drawn, new = reel.generation(ui.time), reel.card.id in self._new
        head = take_top(area, ROW, GAP // 2)
        button(
            ui,
            "card_close",
            take_right(head, ROW, 2),
            "",
            self._toggle,
            icon="close",
            flat=True,
            tip=ui.bindings.tip("card"),
        )
        if new:
            ui.fill(head, ui.theme.target)
            ui.text(_("New card!"), head, ui.theme.well, "centre", bold=True)
        else:
            in_guide = cards().get(reel.card.id) == reel.card
            ui.text(_("From the field guide") if in_guide else _("From this pack"), head, ui.theme.dim)
        if len(self.cards) > 1:
            self._draw_pager(ui, take_bottom(area, ROW, GAP // 2), self.cards.index(reel.card))
        reel.draw_title(ui, area)
        picture = take_top(area, max(96, min(area.w, area.h - 250)), GAP // 2)
        reel.draw_picture(ui, picture)
        reel.draw_controls(ui, take_top(area, ROW, GAP // 2))
        scrolling_text(ui, "card_text", area, _(reel.card.text))
        if new and self._age < _GLITTER:
            self._draw_arrival(ui, picture)

    def _draw_pager(self, ui: Ui, row: Rect, index: int) -> None:
        for id, rect, by, tip in (
            ("left", take_left(row, ROW), -1, _("Previous card")),
            ("right", take_right(row, ROW), 1, _("Next card")),
        ):
            card = self.cards[(index + by) % len(self.cards)]
            button(ui, f"card_{id}", rect, "", partial(self.show, card), icon=id, tip=tip)
        ui.text(f"{index + 1}/{len(self.cards)}", row, ui.theme.dim, "centre")

    def _draw_arrival(self, ui: Ui, picture: Rect) -> None:
        """The card's back turns away, and stars ring the picture."""
        if self._age < _TURN:
            back = picture.inflate(-picture.w * (self._age / _TURN) ** 3, 0)
            ui.fill(back, ui.theme.well)
            ui.outline(back, ui.theme.target, 2)
            if back.w > 48:
                ui.text("?", back, ui.theme.target, "centre", scale=4)
            return
        share = (self._age - _TURN) / (_GLITTER - _TURN)
        for n in range(16):
            angle, reach = n * math.pi / 8 + share, 0.15 + 0.3 * share**0.5
            at = (
                picture.centerx + math.cos(angle) * reach * picture.w,
                picture.centery + math.sin(angle) * reach * picture.h,
            )
            ui.icon("star", Rect(at, (0, 0)), ui.theme.target, 2 if share < 0.5 + n % 3 / 6 else 1)
