"""The forecast on screen."""

import pygame

from game.base.i18n import _
from game.puzzles.attempt import Pieces
from game.puzzles.forecast import Forecast, forecast, furthest
from game.puzzles.level import Level
from game.render.overlay import Overlay
from game.render.text import lettering
from game.render.theme import mix
from game.ui.actions import Handler
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, take_left
from game.ui.widgets import action_button, slider


class Foresight:
    def __init__(self, level: Level) -> None:
        self.on, self._level = True, level
        self._most = furthest(level)
        self.ahead = min(level.generations, self._most)
        self._last: tuple[tuple[Pieces, int], Forecast] | None = None

    def handlers(self) -> dict[str, Handler]:
        return {
            "forecast": Handler(lambda: setattr(self, "on", not self.on), on=self.on),
            "nearer": Handler(lambda: self._look(self.ahead - 1)),
            "further": Handler(lambda: self._look(self.ahead + 1)),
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

    def draw(self, overlay: Overlay, placements: Pieces) -> None:
        if self._last is None or self._last[0] != (placements, self.ahead):
            self._last = (placements, self.ahead), forecast(self._level, placements, self.ahead)
        seen, theme = self._last[1], overlay.theme
        now = self._level.start_cells | self._level.united(placements)
        overlay.mark(overlay.shown(seen.lanes - now), mix(theme.background, theme.survivor, 0.5), "speck")
        overlay.mark(overlay.shown(seen.left), theme.newborn, "dot")
        if seen.meeting:
            centre, radius = (
                overlay.pixel_box(overlay.shown(seen.meeting).box).center,
                max(10, overlay.view.zoom * 1.4),
            )
            pygame.draw.circle(overlay.surface, theme.danger, centre, radius, 2)
            label = lettering(_("meet at {n}").format(n=seen.meets_at), theme.danger)
            place = label.get_rect(midbottom=(centre[0], centre[1] - radius - 2)).clamp(
                overlay.surface.get_rect()
            )
            overlay.surface.fill(theme.background, place)
            overlay.surface.blit(label, place)
