"""A board in the window: its camera, and the cell that the mouse or the keyboard points at."""

from collections.abc import Callable
from functools import partial

import pygame

from game.life.analysis.behaviour import Behaviour
from game.life.lattice import SQUARE, Point
from game.life.pattern import Cell, Rect
from game.life.world import Edges, World
from game.play.unfolding import Readable
from game.render import effects, plane
from game.render.camera import MAX_ZOOM, MIN_ZOOM, ZOOM_STOPS, Camera, View
from game.render.homing import nearest_cells
from game.render.overlay import Overlay
from game.render.painter import Painter
from game.render.plane import ExactPoint
from game.render.strokes import Pixel
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.frame import Ui
from game.ui.keys import ARROWS

_PAN_SPEED = 700
_EASING = 1e-7
"""The share of a camera move that is still to go after a second."""
_MARGIN = 24
_WIDE = 2.0**-17


class BoardView:
    """A board's place in the window, its camera and its cursor."""

    def __init__(self, app: App, world: World, subject: Callable[[], Rect]) -> None:
        """`subject` gives the cells that Fit frames."""
        self.app, self.world, self._subject = app, world, subject
        self.rect = pygame.Rect(0, 0, 0, 0)
        self.camera = self.goal = Camera()
        self.cursor: Cell | None = None
        """The keyboard's cell, in cursor mode."""
        self.counts = False
        self.flight: Behaviour | None = None
        """That of the ship which the camera follows."""
        self.fitted = True
        """Until the player moves the camera, it fits again when the window changes."""
        self.pans = self.zooms = 0
        """How often the player has moved the camera in each way."""
        self._painter = Painter()
        self._shown: Readable | None = None

    @property
    def view(self) -> View:
        return View(self.camera, self.world.rule.lattice, self.rect.size)

    @property
    def pointed(self) -> Cell | None:
        """The cell pointed at, as the view unfolds the board."""
        inputs = self.app.inputs
        if self.cursor is not None:
            return self.cursor
        spot = inputs.pointed
        return self.cell_at(inputs.mouse) if inputs.mouse and spot and spot.id == "board" else None

    def cell_at(self, at: Pixel) -> Cell:
        return self.view.cell_at((at[0] - self.rect.x, at[1] - self.rect.y))

    def paint(self, ui: Ui, rect: pygame.Rect, snapshot: Readable, generation: int) -> Overlay:
        resized, self.rect, self.world = rect.size != self.rect.size, rect.copy(), snapshot.world
        self._shown = snapshot
        if resized and self.fitted:
            self.fit(at_once=True)
        surface, settings = ui.surface.subsurface(rect), self.app.settings
        view = self._painter.paint(
            surface, snapshot, self.camera, ui.theme, generation, ui.time, afterglow=settings.afterglow
        )
        if settings.bloom:
            effects.bloom(surface)
        if settings.scanlines:
            effects.scanlines(surface)
        return Overlay(surface, view, self.world, ui.theme)

    def update(self, seconds: float) -> bool:
        for name, (dx, dy) in ARROWS.items():
            if self.app.inputs.holding(f"pan_{name}"):
                self._move(self.goal.panned(dx * _PAN_SPEED * seconds, dy * _PAN_SPEED * seconds))
        if self.camera == self.goal:
            return self.app.settings.afterglow and self._painter.fading(self.app.time)
        camera, goal = self.camera.toward(self.goal, 1 - _EASING**seconds), self.goal
        left = max(map(abs, goal.offset((camera.u, camera.v)))) + abs(camera.zoom / goal.zoom - 1) * 200
        self.camera = goal if left < 1 or self.app.settings.reduced_motion else camera
        return True

    def handlers(self) -> dict[str, Handler]:
        return {
            **{f"pan_{name}": Handler(partial(self.nudge, heading)) for name, heading in ARROWS.items()},
            "zoom_in": Handler(lambda: self.zoom(1)),
            "zoom_out": Handler(lambda: self.zoom(-1)),
            "fit": Handler(self._fit_by_hand),
            "counts": Handler(lambda: setattr(self, "counts", not self.counts), on=self.counts),
            "cursor": Handler(self._toggle_cursor, on=self.cursor is not None),
        }

    def show_world(self, world: World) -> None:
        if world != self.world:
            self.world, self.cursor = world, None
            self.fit(at_once=True)

    def fit(self, at_once: bool = False) -> None:
        self.fitted = True
        self.goal = self.framing(self._subject())
        if at_once:
            self.camera = self.goal

    def framing(self, cells: Rect) -> Camera:
        room = max(1, self.rect.w - _MARGIN), max(1, self.rect.h - _MARGIN)
        lattice = self.world.rule.lattice
        return Camera.fitting(cells if lattice is SQUARE else cells.grown(1), lattice, room)

    def look_at(self, point: ExactPoint) -> None:
        self._move(Camera(*point, self.goal.zoom))

    def nudge(self, heading: Cell) -> None:
        self._move(self.goal.panned(heading[0] * 24, heading[1] * 24))

    def drag(self, dx: int, dy: int) -> None:
        self._move(self.camera.panned(-dx, -dy))
        self.camera = self.goal

    def wheel(self, turns: float) -> None:
        mouse = self.app.inputs.mouse or self.rect.center
        self.zoom(int(turns), (mouse[0] + 0.5 - self.rect.centerx, mouse[1] + 0.5 - self.rect.centery))

    def zoom(self, steps: int, anchor: Point | None = None) -> None:
        if anchor is None:
            x, y = self.view.centre(self.cursor or self.view.middle)
            anchor = (x - self.rect.w // 2, y - self.rect.h // 2) if self.cursor else (0, 0)
        whole = self.framing(self.world.rect).zoom if self.world.finite else self._widest()
        zoom, least = self.goal.zoom, max(MIN_ZOOM, min(whole / 2, self.goal.zoom))
        for _step in range(abs(steps)):
            if steps > 0:
                zoom = min((stop for stop in ZOOM_STOPS if stop > zoom), default=MAX_ZOOM)
            else:
                zoom = max((stop for stop in ZOOM_STOPS if least <= stop < zoom), default=zoom)
        start = self.camera
        if steps > 0 and self._shown and (point := nearest_cells(self._shown, self.view, anchor, zoom)):
            held = start.offset(point)
            self._move(Camera(*point, zoom).panned(-held[0], -held[1]))
        else:
            self._move(start.zoomed(zoom, anchor))

    def _widest(self) -> float:
        """On an endless board, one may stand well back from all that there is."""
        return min(_WIDE, self.framing(self._subject()).zoom / 4)

    def move_cursor(self, heading: Cell) -> None:
        if self.cursor is None:
            return
        cell = self.cursor[0] + heading[0], self.cursor[1] + heading[1]
        if self._on_board(cell):
            self.cursor = cell
        margin = int(min(self.camera.zoom, _MARGIN / 2))
        safe = pygame.Rect((0, 0), self.rect.size).inflate(-2 * margin, -2 * margin)
        if not safe.collidepoint(
            View(self.goal, self.world.rule.lattice, self.rect.size).centre(self.cursor)
        ):
            self.look_at(plane.centre(self.cursor, self.world.rule.lattice))

    def _toggle_cursor(self) -> None:
        start = self.pointed or self.view.middle
        if not self._on_board(start):
            start = self.world.width // 2, self.world.height // 2
        self.cursor = start if self.cursor is None else None
        self.app.top.memory.focus = None
        self.move_cursor((0, 0))

    def _on_board(self, cell: Cell) -> bool:
        return self.world.edges is Edges.INFINITE or self.world.wrap_cell(cell) is not None

    def _fit_by_hand(self) -> None:
        self.pans += 1
        self.fit()

    def _move(self, goal: Camera) -> None:
        """The player moves the camera. Its middle stays within the walls."""
        u, v = goal.u, goal.v
        lattice, board, (join_x, join_y) = self.world.rule.lattice, self.world.rect, self.world.joins
        x, y = plane.cell_at((u, v), lattice)
        inside = (
            x if join_x else max(board.x, min(board.right, x)),
            y if join_y else max(board.y, min(board.bottom, y)),
        )
        if inside != (x, y) and self.world.edges is not Edges.INFINITE:
            edge = plane.centre(inside, lattice)
            u, v = (
                (u if lattice is SQUARE and inside[0] == x else edge[0]),
                (v if inside[1] == y else edge[1]),
            )
        self.pans += goal.zoom == self.goal.zoom
        self.zooms += goal.zoom != self.goal.zoom
        self.goal, self.fitted = Camera(u, v, goal.zoom), False
