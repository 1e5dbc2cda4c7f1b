"""Finding the numbers for a cue: the cell under the pointer, and a view."""

import pygame

from game.base.i18n import _
from game.formats.toml.editing import value_text
from game.life.pattern import Cell, Rect
from game.life.world import World
from game.render.camera import ZOOM_STOPS, Camera, View
from game.render.overlay import Overlay
from game.render.strokes import Pixel
from game.studio.demo import Framing
from game.studio.files.writing import plain, view_values
from game.ui import clipboard
from game.ui.app import App
from game.ui.frame import Spot, Ui

_CLICK = 4
"""Pixels that the mouse may slip during a click."""


class Viewfinder:
    """Lets the mouse look round a demo's picture, which must start at the window's corner."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.camera: Camera | None = None
        """The user's own, while it stands in for the demo's."""
        self.cell_line = self.view_line = ""
        """As they are written in a cue; empty until there is something to show."""
        self._view: View | None = None
        self._press: tuple[Pixel, int] | None = None
        self._dragged: Rect | None = None

    def copy(self, line: str) -> None:
        clipboard.copy(line)
        self._app.say(_("Copied {text}").format(text=line))

    def zoom(self, steps: float, at: Pixel | None = None) -> None:
        if self._view is None:
            return
        camera, (w, h) = self.camera or self._view.camera, self._view.size
        stops = [stop for stop in ZOOM_STOPS if (stop - camera.zoom) * steps > 0] or [camera.zoom]
        anchor = (at[0] - w / 2, at[1] - h / 2) if at else (0, 0)
        self.camera = camera.zoomed(min(stops) if steps > 0 else max(stops), anchor)

    def draw(self, ui: Ui, overlay: Overlay, room: pygame.Rect, paused: bool) -> None:
        """`room` is the part of the picture that a cue's view is fitted into."""
        view, world = overlay.view, overlay.world
        self._view = view
        if self._dragged:
            overlay.frame(self._dragged, ui.theme.accent)
            self.view_line = _line("view", list(self._dragged))
        else:
            u, v = view.point(room.center)
            seen = Framing(u, v, room.w / view.zoom, room.h / view.zoom)
            self.view_line = _line("view", view_values(seen, world))
        if ui.mouse and ui.hover == "picture":
            self.cell_line = _cell_line(view.cell_at(ui.mouse), world)
            if paused:
                overlay.brackets(view.cell_at(ui.mouse), ui.theme.accent)

        def pan(dx: int, dy: int) -> None:
            self.camera = (self.camera or view.camera).panned(-dx, -dy)

        def drag(at: Pixel) -> None:
            if self._press and self._press[1] != 1:
                pan(at[0] - self._press[0][0], at[1] - self._press[0][1])
                self._press = at, self._press[1]
            elif self._press and (self._dragged or pygame.Vector2(at).distance_to(self._press[0]) > _CLICK):
                self._dragged = Rect.spanning(view.cell_at(self._press[0]), view.cell_at(at))

        def release() -> None:
            press, dragged, self._press, self._dragged = self._press, self._dragged, None, None
            if press and press[1] == 1:
                self.copy(
                    _line("view", list(dragged)) if dragged else _cell_line(view.cell_at(press[0]), world)
                )

        ui.add(
            Spot(
                "picture",
                pygame.Rect((0, 0), view.size),
                press=lambda at, button: setattr(self, "_press", (at, button)),
                drag=drag,
                release=release,
                wheel=lambda steps: self.zoom(steps, ui.mouse),
                pan=pan,
            )
        )


def _cell_line(cell: Cell, world: World) -> str:
    return _line("at", list(world.wrap_cell(cell) or cell))


def _line(key: str, numbers: list[float]) -> str:
    return f"{key} = {value_text(plain(numbers))}"
