"""Glider mode's numbered board."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect

from game.life.pattern import Cell, Pattern
from game.life.pattern_view import PatternView
from game.play.glider import GliderBoard
from game.render.camera import Camera, View
from game.render.overlay import Overlay
from game.render.painter import Painter
from game.render.strokes import Pixel
from game.render.text import CHAR, LINE
from game.ui.frame import Spot, Ui
from game.ui.layout import GAP, centred

_AXIS = 48


@dataclass(frozen=True)
class GliderScene:
    """What the board shows."""

    board: GliderBoard
    cells: PatternView
    generation: int
    place: Cell | None
    """Where the glider is, while there is one."""
    mark: Pattern


def draw_board(
    ui: Ui, area: Rect, scene: GliderScene, painter: Painter, afterglow: bool, pick: Callable[[Cell], object]
) -> None:
    world, theme = scene.board.world, ui.theme
    camera = Camera.fitting(world.rect, world.rule.lattice, (area.w - _AXIS - 2 * GAP, area.h - _AXIS - GAP))
    size = round(world.width * camera.zoom) + 4, round(world.height * camera.zoom) + 4
    box = centred(size, area).move(_AXIS // 2 - GAP // 2, _AXIS // 2 - GAP // 2)
    surface = ui.surface.subsurface(box)
    view = painter.paint(surface, scene.cells, camera, theme, scene.generation, ui.time, afterglow=afterglow)
    overlay = Overlay(surface, view, world, theme)
    overlay.mark(scene.mark, theme.target, "ring")
    if scene.place:
        overlay.mark(Pattern.of([scene.place]), theme.zone, "plus")
    _draw_axes(ui, box, view, scene)

    def click(at: Pixel) -> None:
        pick(view.cell_at((at[0] - box.x, at[1] - box.y)))

    ui.add(Spot("board", box, press=lambda at, _button: click(at), drag=click))


def _draw_axes(ui: Ui, box: Rect, view: View, scene: GliderScene) -> None:
    world, first = scene.board.world, int(scene.board.one_based)
    room = (len(str(max(world.width, world.height))) + 1) * CHAR
    steps = (n * 10**power for power in range(6) for n in (1, 2, 5))
    every = next(step for step in steps if step * view.zoom >= room)
    for axis, length in enumerate((world.width, world.height)):
        for n in range(0, length, every):
            x, y = view.centre((n, n))
            middle = (box.x - 16, box.y + y) if axis else (box.x + x, box.y - LINE + 4)
            chosen = scene.place is not None and n == scene.place[axis]
            place = Rect(0, 0, 6 * CHAR, LINE).move_to(center=middle)
            ui.text(str(n + first), place, ui.theme.zone if chosen else ui.theme.dim, "centre", bold=chosen)
    for name, arrow, middle, step in (
        ("X", "right", (box.centerx, box.y - 34), (16, 0)),
        ("Y", "down", (box.x - 38, box.centery), (0, 18)),
    ):
        place = Rect(0, 0, CHAR, LINE).move_to(center=middle)
        ui.text(name, place, ui.theme.accent, bold=True)
        ui.icon(arrow, place.move(step), ui.theme.accent, 1)
