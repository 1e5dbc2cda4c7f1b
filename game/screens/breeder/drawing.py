"""The pad on which the player draws a picture to breed for."""

from collections.abc import Callable

from pygame import Rect

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.store import Json
from game.base.unsaved import UnsavedWork
from game.breeder.pictures import SHAPE_SIDE
from game.life import pattern
from game.life.lattice import SQUARE
from game.life.pattern import Cell, Pattern
from game.play.shapes import line
from game.render.strokes import Pixel
from game.render.text import LINE
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import CHROME, Choice, Form
from game.ui.frame import Spot, Ui
from game.ui.keys import ARROWS
from game.ui.layout import GAP, ROW, take_left, take_top
from game.ui.widgets import action_button

_PAD = pattern.Rect(0, 0, 40, SHAPE_SIDE)
_ZOOM = 12
_NIB = Pattern.filled(pattern.Rect(0, 0, 2, 2))
"""A line two cells wide still reads with a few cells wrong."""


class PicturePad(Form):
    """A small board with a thick pen."""

    size = _PAD.w * _ZOOM + 200, _PAD.h * _ZOOM + CHROME + 2 * LINE

    def __init__(self, app: App, picture: Pattern, use: Callable[[Pattern], object]) -> None:
        super().__init__(app)
        self.title, self._use = _("Draw a picture"), use
        box = picture.box
        self.picture = picture.cropped().moved((_PAD.w - box.w) // 2, (_PAD.h - box.h) // 2).within(_PAD)
        self._earlier: list[Pattern] = []
        self._pen: Cell = _PAD.w // 2, _PAD.h // 2
        self._eraser = self._rubbing = False
        self.memory.focus = "pad"

    def entries(self) -> Json:
        return {"cells": list(self.picture)}

    def restore(self, entries: Json) -> None:
        self.picture = Pattern.of(entries["cells"]).within(_PAD)

    def keep(self) -> UnsavedWork | None:
        return self.as_work("picture", _("A picture for the breeder"))

    def handlers(self) -> dict[str, Handler]:
        return {
            "draw": Handler(lambda: setattr(self, "_eraser", False), on=not self._eraser),
            "erase": Handler(lambda: setattr(self, "_eraser", True), on=self._eraser),
            "undo": Handler(lambda: setattr(self, "picture", self._earlier.pop()), bool(self._earlier)),
            "clear": Handler(self._clear, bool(self.picture), label=_("Wipe")),
        }

    def choices(self) -> list[Choice]:
        return [(_("Breed it"), self.accept), (_("Cancel"), self.leave)]

    def submit(self) -> None:
        if not self.picture:
            raise GliderError(_("draw something first"))
        self._use(self.picture)

    def _clear(self) -> None:
        self._earlier.append(self.picture)
        self.picture = Pattern()

    def _put_down(self, cell: Cell, rubbing: bool) -> None:
        self._earlier.append(self.picture)
        self._pen, self._rubbing, self.problem = cell, rubbing, ""
        self._move(cell)

    def _move(self, cell: Cell) -> None:
        stroke = Pattern.united(_NIB.moved(x, y) for x, y in line(self._pen, cell, SQUARE))
        self.picture, self._pen = self.picture - stroke if self._rubbing else self.picture | stroke, cell

    def _key(self, chord: str) -> bool:
        if chord in ARROWS:
            self._pen = _on_the_pad(self._pen[0] + ARROWS[chord][0], self._pen[1] + ARROWS[chord][1])
        elif chord in ("space", "delete"):
            self._put_down(self._pen, self._eraser or chord == "delete")
        return chord in (*ARROWS, "space", "delete")

    def fields(self, ui: Ui, area: Rect) -> None:
        pad, theme = (
            Rect(take_left(area, _PAD.w * _ZOOM, 2 * GAP).topleft, (_PAD.w * _ZOOM, _PAD.h * _ZOOM)),
            ui.theme,
        )

        def cell_at(at: Pixel) -> Cell:
            return _on_the_pad(round((at[0] - pad.x) / _ZOOM) - 1, round((at[1] - pad.y) / _ZOOM) - 1)

        def place(cell: Cell, side: int) -> Rect:
            return Rect(pad.x + cell[0] * _ZOOM, pad.y + cell[1] * _ZOOM, side, side)

        ui.fill(pad, theme.background)
        for x in range(pad.x + _ZOOM - 1, pad.right, _ZOOM):
            ui.fill(Rect(x, pad.y, 1, pad.h), theme.grid)
        for y in range(pad.y + _ZOOM - 1, pad.bottom, _ZOOM):
            ui.fill(Rect(pad.x, y, pad.w, 1), theme.grid)
        for cell in self.picture:
            ui.fill(place(cell, _ZOOM - 1), theme.survivor)
        ui.outline(pad.inflate(2, 2), theme.frame)
        if self.app.inputs.by_keyboard and ui.focused("pad"):
            ui.outline(place(self._pen, 2 * _ZOOM), theme.target, 2)
        elif ui.hover == "pad" and ui.mouse:
            ui.outline(place(cell_at(ui.mouse), 2 * _ZOOM), theme.target, 2)
        ui.add(
            Spot(
                "pad",
                pad,
                press=lambda at, button: self._put_down(cell_at(at), self._eraser or button != 1),
                drag=lambda at: self._move(cell_at(at)),
                key=self._key,
            )
        )
        for name in ("draw", "erase", "undo", "clear"):
            action_button(ui, name, take_top(area, ROW, GAP), None)
        ui.paragraph(_("The left button draws, and the right erases. Outlines breed best."), area, theme.dim)


def _on_the_pad(x: int, y: int) -> Cell:
    return max(0, min(_PAD.w - 2, x)), max(0, min(_PAD.h - 2, y))
