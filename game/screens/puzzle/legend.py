"""What the marks on a puzzle's board mean."""

from functools import lru_cache
from typing import Literal, NamedTuple

from pygame import Rect, Surface

from game.base.i18n import _
from game.life.lattice import SQUARE
from game.life.pattern import Pattern
from game.life.world import World
from game.puzzles.session import Session
from game.render.camera import Camera, View
from game.render.overlay import Mark, Overlay
from game.render.text import LINE
from game.render.theme import Theme
from game.ui.frame import Ui
from game.ui.layout import GAP, take_bottom, take_left, take_top


class LegendEntry(NamedTuple):
    """A mark and what it means."""

    colour: str
    """The name of one of the theme's colours."""
    mark: Mark | Literal["hatch"]
    text: str


def draw_legend(ui: Ui, area: Rect, session: Session, counts: bool, forecast: list[LegendEntry]) -> None:
    """At the bottom of `area`, as much as there is room for."""
    level, kinds = session.level, {goal.kind for goal in session.level.goals if goal.anchored}
    miss = session.miss
    candidates = [
        (miss and miss.missing, LegendEntry("target", "plus", _("Missing"))),
        (miss and miss.extra, LegendEntry("danger", "cross", _("Extra"))),
        *((True, key) for key in forecast),
        (counts, LegendEntry("newborn", "hoop", _("Will be born"))),
        (counts, LegendEntry("danger", "disc", _("Will die"))),
        ("pattern" in kinds, LegendEntry("target", "ring", _("Target"))),
        (kinds & {"empty", "population"}, LegendEntry("target", "ring", _("Marked area"))),
        (level.build and not session.clock.generation, LegendEntry("dim", "hatch", _("No building here"))),
        ("avoid" in kinds, LegendEntry("danger", "cross", _("Keep out"))),
        ("protect" in kinds, LegendEntry("danger", "ring", _("Protect"))),
        (session.attempt.placements, LegendEntry("zone", "gem", _("Yours"))),
        (session.given_away, LegendEntry("newborn", "ring", _("Hint"))),
    ]
    keys = [key for shown, key in candidates if shown][: max(0, (area.h - GAP) // LINE)]
    area = take_bottom(area, len(keys) * LINE + GAP)
    for colour, mark, text in keys:
        row = take_top(area, LINE)
        ui.surface.blit(_swatch(colour, mark, ui.theme), take_left(row, LINE, 6))
        ui.text(text, row, ui.theme.dim)


@lru_cache(maxsize=32)
def _swatch(colour: str, mark: Mark | Literal["hatch"], theme: Theme) -> Surface:
    swatch = Surface((LINE, LINE))
    swatch.fill(theme.background)
    overlay = Overlay(swatch, View(Camera(0.5, 0.5, LINE - 2), SQUARE, swatch.size), World(), theme)
    if mark == "hatch":
        overlay.hatch(Pattern.of([(0, 0)]), getattr(theme, colour))
    else:
        overlay.mark(Pattern.of([(0, 0)]), getattr(theme, colour), mark)
    return swatch
