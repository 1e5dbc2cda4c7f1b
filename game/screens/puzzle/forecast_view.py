"""The forecast on screen: its marks on the board, and its words under it."""

import math
from typing import NamedTuple

import pygame

from game.base.i18n import _
from game.life.lattice import Point
from game.life.pattern import Pattern
from game.puzzles.forecast.flights import NearMiss
from game.puzzles.forecast.outlook import Forecast, furthest
from game.puzzles.level import Level
from game.render.lane_marks import LanePainter
from game.render.overlay import Overlay
from game.render.text import LINE
from game.render.theme import mix
from game.screens.board.view import BoardView
from game.screens.puzzle.legend import LegendEntry
from game.ui.actions import Handler
from game.ui.frame import Spot, Ui, text_width
from game.ui.layout import GAP, ROW, take_left, take_top
from game.ui.widgets import action_button, slider

WORDS_HEIGHT = 2 * LINE + GAP
_BETWEEN = 3 * GAP
_LEAP = 10
_MOST_NEAR_MISSES = 3
_AIM = 1.5
"""By how many cells the pointer may miss a lane."""


class Caption(NamedTuple):
    """One thing that the forecast says under the board."""

    text: str
    bad: bool = False
    pointed: bool = False


class ForecastView:
    """The forecast's switch, its reach, and what it shows."""

    def __init__(self, level: Level, view: BoardView) -> None:
        self._view, self._wanted = view, level.horizon > 1
        self._most = furthest(level)
        self._marked = Pattern.united(
            [goal.cells(level) for goal in level.goals if goal.piece and goal.anchored]
        )
        self.ahead = min(level.generations, self._most)

    @property
    def on(self) -> bool:
        """It gives way to the neighbour counts."""
        return self._wanted and not self._view.counts

    def _switch(self, on: bool) -> None:
        self._wanted, self._view.counts = on, False

    def handlers(self) -> dict[str, Handler]:
        return {
            "forecast": Handler(lambda: self._switch(not self.on), on=self.on),
            "nearer": Handler(lambda: self._look(self.ahead - 1)),
            "further": Handler(lambda: self._look(self.ahead + 1)),
            "much_nearer": Handler(lambda: self._look(self.ahead - _LEAP)),
            "much_further": Handler(lambda: self._look(self.ahead + _LEAP)),
        }

    def _look(self, ahead: int) -> None:
        self._switch(True)
        self.ahead = max(1, min(self._most, ahead))

    def reach(self, seen: Forecast) -> int:
        """The generation shown: it goes no further than the first thing that goes wrong."""
        return min(self.ahead, seen.story.last)

    def draw_controls(self, ui: Ui, area: pygame.Rect) -> None:
        action_button(ui, "forecast", take_left(area, ROW, GAP // 2), flat=True)
        label = _("Forecast +{n}").format(n=self.ahead)
        ui.text(label, take_left(area, 112), ui.theme.text if self.on else ui.theme.dim)
        keys = f"{ui.bindings.shown('nearer')} {ui.bindings.shown('further')}"
        tip = _("How many generations ahead the dots show.") + f"  [{keys}]"
        if self._most > 1:
            track = take_left(area, min(area.w, 360))
            slider(ui, "ahead", track, self.ahead - 1, self._most - 1, lambda n: self._look(n + 1), tip)

    def draw(self, overlay: Overlay, seen: Forecast) -> None:
        theme, reach, story = overlay.theme, self.reach(seen), seen.story
        busy = story.surface.pattern(story.run[0] | story.run[reach]) | self._marked
        painter = LanePainter(overlay, overlay.shown(busy))
        painter.lanes(seen.legs, reach)
        cells = seen.cells(reach)
        overlay.mark(overlay.beyond(cells), mix(theme.background, theme.newborn, 0.45), "dot")
        overlay.mark(overlay.shown(cells), theme.newborn, "dot")
        trouble = seen.trouble if reach == seen.story.last else None
        if trouble:
            painter.meeting(trouble.place, str(trouble.generation), theme.danger, wrong=True)
        for collision in seen.collisions:
            if collision.generation <= reach and not (
                trouble and math.dist(trouble.place, collision.place) < 3
            ):
                painter.meeting(collision.place, str(collision.generation), theme.text)
        for miss in self._near_misses(seen):
            painter.crossing(miss.place, _timing(miss.late), theme.zone)
        painter.labels()

    def _near_misses(self, seen: Forecast) -> list[NearMiss]:
        return [miss for miss in seen.near_misses if miss.generation <= self.reach(seen)][:_MOST_NEAR_MISSES]

    def words(self, seen: Forecast, pointed: Point | None) -> list[Caption]:
        """What the forecast has to say: its events in order of time, and then what passes the pointer."""
        reach = self.reach(seen)
        trouble = seen.trouble if reach == seen.story.last else None
        said = [
            Caption(
                f"{each.generation}: {seen.formula(each)}",
                pointed=pointed is not None and math.dist(each.place, pointed) <= 2 * _AIM,
            )
            for each in seen.collisions
            if each.generation <= reach and not (trouble and each.mess)
        ]
        if trouble:
            said.append(Caption(trouble.text, bad=True))
        if pointed and (times := _passing(seen, pointed, reach)):
            text = _("Passes here in generation {n}").format(n=", ".join(map(str, times[:4])))
            said.append(Caption(text, pointed=True))
        if not said and seen.legs:
            said.append(Caption(_("Nothing meets by generation {n}.").format(n=reach)))
        return said

    def draw_words(self, ui: Ui, area: pygame.Rect, seen: Forecast, pointed: Point | None) -> None:
        """As many as fit in two lines. The tooltip has them all."""
        area, said = ui.panel(area, GAP // 2).inflate(-GAP, 0), self.words(seen, pointed) if self.on else []
        ui.add(Spot("forecast_words", area.copy(), tip="\n".join(each.text for each in said[:12])))
        if long := next((each for each in said if each.bad and text_width(each.text) > area.w), None):
            ui.paragraph(long.text, area, ui.theme.bad, may_cut=True)
            return
        row = take_top(area, LINE)
        for text, bad, lit in _fitted(said, area.w):
            if text_width(text) > row.w and row.w < area.w:
                row = take_top(area, LINE)
            colour = ui.theme.bad if bad else ui.theme.accent if lit else ui.theme.text
            ui.text(text, take_left(row, min(row.w, text_width(text)), _BETWEEN), colour, may_cut=True)

    def legend(self, seen: Forecast) -> list[LegendEntry]:
        return [LegendEntry("newborn", "dot", _("Alive in generation {n}").format(n=self.reach(seen)))]


def _lines_needed(said: list[Caption], width: int) -> int:
    lines, used = 1, 0
    for caption in said:
        if used and used + text_width(caption.text) > width:
            lines, used = lines + 1, 0
        used += text_width(caption.text) + _BETWEEN
    return lines


def _fitted(said: list[Caption], width: int) -> list[Caption]:
    """Those that go on two lines, still in order. Trouble and what is pointed at are the last to go."""
    kept, more = list(said), list[Caption]()
    latest_first = said[::-1]
    for caption in sorted(latest_first, key=lambda each: (each.bad, each.pointed))[:-1]:
        if _lines_needed(kept + more, width) <= 2:
            break
        kept.remove(caption)
        more = [Caption("…")]
    return kept + more


def _passing(seen: Forecast, point: Point, reach: int) -> list[int]:
    """The generations in which ships fly over a point."""
    passes = ((leg, leg.passes(point)) for leg in seen.legs)
    return sorted(
        {round(when) for leg, when in passes if 0 < when <= reach and math.dist(leg.at(when), point) <= _AIM}
    )


def _timing(late: int) -> str:
    return (_("{n} late") if late > 0 else _("{n} early")).format(n=abs(late))
