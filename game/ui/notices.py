"""Passing messages, tooltips, and the keys and pointer shown to an audience."""

from dataclasses import dataclass

from pygame import Rect

from game.render.text import CHAR, LINE, wrapped
from game.ui.frame import Spot, Ui, text_width
from game.ui.icons import icon
from game.ui.layout import GAP, ROW, take_left

TIP_DELAY = 0.35
_ECHO_SECONDS = 1.5


@dataclass(frozen=True)
class Toast:
    """A message that shows for a while."""

    text: str
    bad: bool
    since: float
    until: float


class Notices:
    """All that floats over the screens: toasts, the tooltip and echoed keys."""

    def __init__(self) -> None:
        self.toasts: list[Toast] = []
        self._echoes: list[Toast] = []
        self._tip: tuple[str, Rect] | None = None
        self._tip_due = 0.0
        self._checked = 0.0

    def say(self, text: str, bad: bool, now: float) -> None:
        others = [toast for toast in self.toasts if toast.text != text]
        self.toasts = [*others[-2:], Toast(text, bad, now, now + 2 + min(10, len(text) / 16))]

    def make_way(self, now: float) -> None:
        """The player has moved on to a dialog: drop the good news that has been seen."""
        self.toasts = [toast for toast in self.toasts if toast.bad or toast.since > now - 0.5]

    def echo(self, text: str, now: float) -> None:
        self._echoes = [*self._echoes[-3:], Toast(text, False, now, now + _ECHO_SECONDS)]

    def update(self, now: float) -> bool:
        """True if something has appeared or gone."""
        due = [self._tip_due, *(each.until for each in (*self.toasts, *self._echoes))]
        changed, self._checked = any(self._checked <= when < now for when in due), now
        self.toasts = [toast for toast in self.toasts if toast.until >= now]
        self._echoes = [echo for echo in self._echoes if echo.until >= now]
        return changed

    def draw_toasts(self, ui: Ui) -> None:
        top = 80
        for toast in self.toasts:
            lines = wrapped(toast.text, 68 * CHAR)[:5]
            box = Rect(
                0, 0, max(map(len, lines)) * CHAR + 2 * GAP + ROW * toast.bad, len(lines) * LINE + 2 * GAP
            )
            box.midtop = ui.area.centerx, top
            for title in sorted(ui.keep_clear, key=lambda title: title.top):
                if box.colliderect(title):
                    box.top = title.bottom + GAP // 2
            top = box.bottom + GAP // 2
            inside = ui.panel(box)
            ui.outline(box, ui.theme.bad if toast.bad else ui.theme.accent)
            if toast.bad:
                ui.icon("warning", take_left(inside, ROW - GAP, GAP), ui.theme.bad)
            ui.paragraph("\n".join(lines), inside, may_cut=True)

    def draw_tip(self, ui: Ui, spot: Spot | None) -> None:
        tip = (spot.tip, spot.tip_at or spot.rect) if spot and spot.tip else None
        if tip and not self._tip:
            self._tip_due = ui.time + TIP_DELAY
        self._tip = tip
        if tip and ui.time >= self._tip_due:
            ui.bubble(*tip)

    def draw_echoes(self, ui: Ui) -> None:
        x = 2 * GAP
        for echo in self._echoes:
            box = Rect(x, ui.area.bottom - 128, 2 * text_width(echo.text) + 4 * GAP, 2 * LINE + 2 * GAP)
            ui.text(echo.text, ui.panel(box), ui.theme.accent, "centre", scale=2)
            x = box.right + GAP


def draw_pointer(ui: Ui, at: tuple[int, int]) -> None:
    for dx, dy in ((-2, -2), (2, -2), (-2, 2), (2, 2)):
        ui.surface.blit(icon("pointer", (0, 0, 0), 5), (at[0] + dx, at[1] + dy))
    ui.surface.blit(icon("pointer", (255, 255, 255), 5), at)
