"""The forecast on screen."""

import pygame

from game.base.i18n import _
from game.puzzles.attempt import Pieces
from game.puzzles.forecast import Forecast, forecast, furthest
from game.puzzles.level import Level
from game.render.overlay import COUNTS_FROM, Mark, Overlay
from game.render.theme import mix
from game.screens.parts.legend import Key
from game.ui.actions import Handler
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, take_left
from game.ui.widgets import action_button, slider

_LEAP = 10


class Foresight:
    def __init__(self, level: Level) -> None:
        self.on, self._level = True, level
        self._most = furthest(level)
        self.ahead = min(level.generations, self._most)
        self._counted = False
        self._last: tuple[tuple[Pieces, int], Forecast] | None = None

    def handlers(self) -> dict[str, Handler]:
        return {
            "forecast": Handler(lambda: setattr(self, "on", not self.on), on=self.on),
            "nearer": Handler(lambda: self._look(self.ahead - 1)),
            "further": Handler(lambda: self._look(self.ahead + 1)),
            "much_nearer": Handler(lambda: self._look(self.ahead - _LEAP)),
            "much_further": Handler(lambda: self._look(self.ahead + _LEAP)),
        }

    def _look(self, ahead: int) -> None:
        self.on, self.ahead = True, max(1, min(self._most, ahead))

    def draw_controls(self, ui: Ui, area: pygame.Rect) -> None:
        action_button(ui, "forecast", take_left(area, ROW, GAP // 2), flat=True)
        ui.text(
            _("Forecast +{n}").format(n=self.ahead),
            take_left(area, 120),
            ui.theme.text if self.on else ui.theme.dim,
        )
        keys = f"{ui.bindings.shown('nearer')} {ui.bindings.shown('further')}"
        tip = _("How many generations ahead the dots show. Specks are the paths on the way.") + f"  [{keys}]"
        if self._most > 1:
            slider(
                ui,
                "ahead",
                take_left(area, min(area.w, 360)),
                self.ahead - 1,
                self._most - 1,
                lambda n: self._look(n + 1),
                tip,
            )

    def draw(self, overlay: Overlay, placements: Pieces, beside_counts: bool) -> None:
        if self._last is None or self._last[0] != (placements, self.ahead):
            self._last = (placements, self.ahead), forecast(self._level, placements, self.ahead)
        seen, theme = self._last[1], overlay.theme
        self._counted = beside_counts and overlay.view.zoom >= COUNTS_FROM
        if not self._counted:
            lanes = seen.lanes - self._level.start_cells - self._level.united(placements)
            overlay.mark(overlay.beyond(lanes), mix(theme.background, theme.survivor, 0.3), "speck")
            overlay.mark(
                overlay.shown(lanes),
                mix(theme.background, theme.survivor, 0.65 if overlay.view.zoom >= 10 else 0.4),
                "speck",
            )
        overlay.mark(overlay.shown(seen.passed), theme.target, self._dot)
        overlay.mark(overlay.beyond(seen.left), mix(theme.background, theme.newborn, 0.45), "dot")
        overlay.mark(overlay.shown(seen.left), theme.newborn, self._dot)
        if seen.meeting and not self._counted:
            first = overlay.shown(seen.meeting)
            centre = overlay.view.centre(list(first)[len(first) // 2])
            pygame.draw.circle(overlay.surface, theme.zone, centre, max(10, overlay.view.zoom * 1.6), 2)

    @property
    def _dot(self) -> Mark:
        return "pip" if self._counted else "dot"

    def legend(self) -> list[Key]:
        """The marks that were drawn last."""
        keys = [Key("newborn", self._dot, _("Alive in generation {n}").format(n=self.ahead))]
        if seen := self._last and self._last[1]:
            if seen.meets_at is not None and not self._counted:
                keys.append(Key("zone", "disc", _("Meet in generation {n}").format(n=seen.meets_at)))
            if seen.passed:
                keys.append(Key("target", self._dot, _("There on the way")))
        return keys if self._counted else [*keys, Key("survivor", "speck", _("Alive on the way"))]
