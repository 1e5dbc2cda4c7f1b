"""What the marks on a puzzle's board mean."""

from typing import NamedTuple

from pygame import Rect

from game.base.i18n import _
from game.life.lattice import SQUARE
from game.life.pattern import Pattern
from game.puzzles.session import Session
from game.render.camera import Camera, View
from game.render.overlay import Mark, Overlay
from game.render.text import LINE
from game.ui.frame import Ui
from game.ui.layout import GAP, take_bottom, take_left, take_top


class Key(NamedTuple):
    colour: str
    """The name of one of the theme's colours."""
    mark: Mark
    text: str


def draw_legend(ui: Ui, area: Rect, session: Session, counts: bool, forecast: list[Key]) -> None:
    """At the bottom of `area`, as much as there is room for."""
    level, kinds = session.level, {goal.kind for goal in session.level.goals if goal.anchored}
    candidates = [
        (session.miss, Key("target", "plus", _("Missing"))),
        (session.miss, Key("danger", "cross", _("Extra"))),
        *((True, key) for key in forecast),
        (counts and not session.miss, Key("newborn", "hoop", _("Will be born"))),
        (counts and not session.miss, Key("danger", "disc", _("Will die"))),
        ("pattern" in kinds, Key("target", "ring", _("Target"))),
        (kinds & {"empty", "population"}, Key("target", "ring", _("Marked area"))),
        (level.build, Key("zone", "ring", _("Build zone"))),
        ("avoid" in kinds, Key("danger", "cross", _("Keep out"))),
        ("protect" in kinds, Key("danger", "ring", _("Protect"))),
        (session.given_away, Key("newborn", "ring", _("Hint"))),
    ]
    keys = [key for shown, key in candidates if shown][: max(0, (area.h - GAP) // LINE)]
    area = take_bottom(area, len(keys) * LINE + GAP)
    for colour, mark, text in keys:
        row = take_top(area, LINE)
        swatch = ui.surface.subsurface(take_left(row, LINE, 6))
        swatch.fill(ui.theme.background)
        view = View(Camera(0.5, 0.5, LINE - 2), SQUARE, swatch.get_size())
        Overlay(swatch, view, level.world, ui.theme).mark(
            Pattern.of([(0, 0)]), getattr(ui.theme, colour), mark
        )
        ui.text(text, row, ui.theme.dim)
