"""The World dialog of 3D Life: the cube's size, its faces and its rule."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.base.errors import GliderError
from game.base.i18n import N_, _
from game.base.store import Json
from game.base.unsaved import UnsavedWork
from game.life3d.cube import Cube
from game.life3d.rule import Neighbours, Rule3D
from game.life3d.space import LEAST_SIDE, MOST_SIDE, Space
from game.render.life3d.orbit import Orbit
from game.render.life3d.painter import CubePainter, Staging
from game.ui.app import App
from game.ui.dialog import Form, whole_number
from game.ui.field import text_field
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, take_left, take_right, take_top
from game.ui.widgets import button, checkbox, choice, labelled, slider

_NEIGHBOURS = {
    Neighbours.MOORE: N_("All 26 around"),
    Neighbours.FACES: N_("6 across the faces"),
    Neighbours.CORNERS: N_("8 across the corners"),
    Neighbours.EDGES: N_("12 across the edges"),
    Neighbours.HEXAHEDRAL: N_("12 as in stacked balls"),
}
_LABEL, _COUNTS_ACROSS = 104, 14


class SpaceDialog(Form):
    """Chooses the side of the cube, whether it wraps, and any rule."""

    size = 720, 460

    def __init__(self, app: App, space: Space, use: Callable[[Space, bool], object], is_spare: bool) -> None:
        """`use` gets the space, and whether to fill it with soup. An unedited cube `is_spare`."""
        super().__init__(app)
        self.title, self._use, self._is_spare = _("World"), use, is_spare
        self._side, self._wraps, self._soup = str(space.side), space.wraps, False
        self._painter = CubePainter()
        self._set_rule(space.rule)

    def entries(self) -> Json:
        return {"side": self._side, "wraps": self._wraps, "rule": self._spelling, "soup": self._soup}

    def restore(self, entries: Json) -> None:
        self._side, self._wraps = str(entries["side"]), bool(entries["wraps"])
        self._soup = bool(entries["soup"])
        self._spell(str(entries["rule"]))

    def keep(self) -> UnsavedWork | None:
        return self.as_work("space", _("A world for 3D Life"), spare=self._is_spare)

    def _set_rule(self, rule: Rule3D) -> None:
        self._rule, self._spelling, self.problem = rule, str(rule), ""
        around = ((x + 1, y + 1, z + 1) for x, y, z in rule.neighbours.offsets)
        self._around = Cube.of(Space(rule, 3, wraps=False)).painted(around)

    def _spell(self, text: str) -> None:
        with suppress(GliderError):  # Half-typed; OK will tell what is wrong.
            self._set_rule(Rule3D.parse(text))
        self._spelling = text

    def _tick(self, half: str, count: int) -> None:
        self._set_rule(replace(self._rule, **{half: getattr(self._rule, half) ^ {count}}))

    def _choose_neighbours(self, kind: Neighbours) -> None:
        possible = frozenset(range(len(kind.offsets) + 1))
        self._set_rule(Rule3D(self._rule.survival & possible, self._rule.birth & possible, kind))

    def _typed_side(self) -> int:
        return whole_number(self._side, _("Side"), LEAST_SIDE, MOST_SIDE)

    def submit(self) -> None:
        self._use(Space(Rule3D.parse(self._spelling), self._typed_side(), self._wraps), self._soup)

    def fields(self, ui: Ui, area: Rect) -> None:
        def row(label: str) -> Rect:
            return labelled(ui, take_top(area, ROW, GAP // 2), label, _LABEL)

        ui.heading(_("Cube"), area)
        place, side = row(_("Side")), LEAST_SIDE
        with suppress(GliderError):
            side = self._typed_side()
        text_field(ui, "side", take_left(place, 56, GAP), self._side, partial(setattr, self, "_side"), most=4)
        most = MOST_SIDE - LEAST_SIDE
        slider(
            ui, "sides", place, side - LEAST_SIDE, most, lambda n: setattr(self, "_side", str(n + LEAST_SIDE))
        )
        faces = [(True, _("Each face joins the opposite one")), (False, _("The faces are walls"))]
        choice(ui, "edges", row(_("Edges")), faces, self._wraps, partial(setattr, self, "_wraps"))
        ui.heading(_("Rule"), area)
        self._draw_neighbours(ui, take_right(area, 128, GAP).move_to(height=128))
        kinds = [(kind, _(text)) for kind, text in _NEIGHBOURS.items()]
        choice(ui, "neighbours", row(_("Neighbours")), kinds, self._rule.neighbours, self._choose_neighbours)
        for half, text in (("birth", _("Born with")), ("survival", _("Lives with"))):
            self._draw_counts(ui, half, [row(text), row("")])
        text_field(ui, "rule", row(_("Written")), self._spelling, self._spell, most=160)
        text = _("Replace the cells with a soup")
        checkbox(ui, "seed", take_top(area, ROW), text, self._soup, partial(setattr, self, "_soup"))

    def _draw_neighbours(self, ui: Ui, rect: Rect) -> None:
        staging = Staging(Orbit(), held=((1, 1, 1),))
        ui.surface.blit(self._painter.paint(rect.size, self._around, staging, ui.theme), rect)

    def _draw_counts(self, ui: Ui, half: str, rows: list[Rect]) -> None:
        width = rows[0].w // _COUNTS_ACROSS
        for count in range(len(self._rule.neighbours.offsets) + 1):
            box, run = (
                take_left(rows[count // _COUNTS_ACROSS], width - 2, 2),
                partial(self._tick, half, count),
            )
            ticked, allowed = count in getattr(self._rule, half), (half, count) != ("birth", 0)
            button(ui, f"{half}.{count}", box, str(count), run, on=ticked, enabled=allowed)
