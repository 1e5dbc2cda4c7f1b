"""A small map of the whole board, to click."""

from weakref import ref

import pygame

from game.life.board import Snapshot
from game.life.pattern import Rect
from game.life.pattern_view import PatternView
from game.render.camera import Camera, View
from game.render.painter import Painter
from game.render.strokes import Pixel
from game.screens.board.view import BoardView
from game.ui.frame import Spot, Ui

_SIZE = 160, 112
_REPAINT_SECONDS = 0.25


class Minimap:
    """The whole board in a corner, with the view marked on it."""

    def __init__(self, view: BoardView) -> None:
        self._board = view
        self._picture = pygame.Surface(_SIZE)
        self._painted: tuple[object, ...] = ()
        self._whole: Rect | None = None
        self._looked_at = -1.0
        self._view: View | None = None

    def draw(self, ui: Ui, area: pygame.Rect, snapshot: Snapshot | PatternView, running: bool) -> None:
        """In the top-left corner of `area`, unless all there is to see is in view already."""
        world, main = snapshot.world, self._board.view
        is_due = not (running and ui.time < self._looked_at + _REPAINT_SECONDS)
        if is_due:  # Even the bounds of a tree take a while to find.
            self._whole, self._looked_at = world.rect if world.finite else snapshot.bbox, ui.time
        whole = self._whole
        if whole is None or (main.cells.overlap(whole) == whole and ui.hover != "minimap"):
            return
        if is_due and self._painted != (ref(snapshot), ui.theme):
            self._repaint(
                ui, snapshot, whole if world.finite else whole.grown(max(whole.w, whole.h) // 8 + 8)
            )
        view, box = self._view, pygame.Rect(area.topleft, _SIZE)
        if view is None:
            return
        ui.panel(box.inflate(6, 6))
        ui.surface.blit(self._picture, box)
        middle = view.centre((any(world.joins) and world.wrap_cell(main.middle)) or main.middle)
        window = pygame.Rect(0, 0, *(round(max(5, min(999, n * view.zoom / main.zoom))) for n in main.size))
        window.center = box.x + max(0, min(box.w, middle[0])), box.y + max(0, min(box.h, middle[1]))
        ui.outline(window.clip(box), ui.theme.background, 3)
        ui.outline(window.clip(box), ui.theme.target, 2)

        def look(at: Pixel) -> None:
            self._board.look_at(
                view.point((max(0, min(box.w, at[0] - box.x)), max(0, min(box.h, at[1] - box.y))))
            )

        ui.add(Spot("minimap", box, press=lambda at, _button: look(at), drag=look))

    def _repaint(self, ui: Ui, snapshot: Snapshot | PatternView, whole: Rect) -> None:
        camera = Camera.fitting(whole, snapshot.world.rule.lattice, _SIZE, 4)
        self._view = Painter().paint(self._picture, snapshot, camera, ui.theme, edges=False)
        self._painted = ref(snapshot), ui.theme  # A large one must not be kept alive.
