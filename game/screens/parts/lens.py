"""The lens, which names the object pointed at, and the camera that follows a ship or the whole pattern."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import pygame

from game.base.i18n import _
from game.base.jobs import Job
from game.life.board import Snapshot
from game.life.identify import Sighting, object_at
from game.life.lattice import Point
from game.life.pattern import MAX_COORDINATE, Cell, Rect
from game.play.sandbox import Status
from game.play.stamps import catalogue
from game.play.still import unfolded
from game.render.camera import Camera
from game.render.overlay import Overlay
from game.screens.parts.workbench import Workbench
from game.studio.demo import velocity
from game.ui.actions import Handler
from game.ui.frame import Ui


@dataclass(frozen=True)
class _Course:
    """Where a ship was at a generation, and how far it flies in each."""

    start: Point
    generation: int
    velocity: Point
    size: int

    def place(self, generation: int) -> Point:
        (u, v), (du, dv), flown = self.start, self.velocity, generation - self.generation
        return u + du * flown, v + dv * flown

    def still_there(self, status: Status) -> bool:
        """Whether anything is alive where the ship should be."""
        u, v = self.place(status.generation)
        if max(abs(u), abs(v)) > MAX_COORDINATE // 2:
            return False
        x, y = status.snapshot.world.rule.lattice.cell_at((u, v))
        return bool(unfolded(status.snapshot, Rect(x, y, 1, 1).grown(self.size // 2 + 2)).any())


def _sight(snapshot: Snapshot, cell: Cell) -> Sighting | None:
    return object_at(snapshot, cell, catalogue(snapshot.world.rule))


class Lens:
    def __init__(self, bench: Workbench) -> None:
        self.app, self.bench, self.view = bench.app, bench, bench.view
        self.sighting: Sighting | None = None
        self._status: Status | None = None
        self._asked: tuple[Snapshot, Cell] | None = None
        self._job: Job[Sighting | None] | None = None
        self._course: _Course | None = None
        self._keeps_fitted = False
        self._moves_seen = self.view.pans, self.view.zooms
        bench.on_click = lambda cell: bench.tool == "lens" and self._follow_at(cell)

    def handlers(self) -> dict[str, Handler]:
        return {
            "follow": Handler(self._toggle_follow, on=self._course is not None),
            "keep_fitted": Handler(self._toggle_fitted, on=self._keeps_fitted),
        }

    def _toggle_fitted(self) -> None:
        self._keeps_fitted, self._course = not self._keeps_fitted, None

    def _toggle_follow(self) -> None:
        cell = self.view.pointed
        if self._course:
            self._course = None
        elif not (cell and self._follow_at(cell)):
            self.bench.choose("lens")
            self.app.say(_("Click a ship to follow it."))

    def _follow_at(self, cell: Cell) -> bool:
        status = self._status
        seen = status and _sight(status.snapshot, cell)
        if not (status and seen and seen.behaviour and (seen.behaviour.dx or seen.behaviour.dy)):
            return False
        (period, dx, dy), box, lattice = seen.behaviour, seen.cells.box, seen.lattice
        middle = lattice.centre((box.x + box.w // 2, box.y + box.h // 2))
        self._course = _Course(
            middle, status.generation, velocity((dx, dy), period, lattice), max(box.w, box.h)
        )
        self._keeps_fitted = False
        self.app.say(_("Following. Pan to let go."))
        return True

    def settle(self) -> None:
        if self._job:
            self._job.wait()

    def update(self, status: Status, subject: Callable[[], Rect]) -> bool:
        view = self.view
        if view.pans != self._moves_seen[0] or not (self._course and self._course.still_there(status)):
            self._course = None
        self._keeps_fitted &= (view.pans, view.zooms) == self._moves_seen
        self._moves_seen = view.pans, view.zooms
        self._status = status
        self._steer(status, subject)
        before, cell = self.sighting, self.view.pointed
        if self._job and self._job.done:
            self.sighting, self._job = self._job.result(), None
        if cell is None or self.bench.tool != "lens" or self.bench.held:
            self.sighting = self._asked = None
        elif self._job is None and self._asked != (status.snapshot, cell):
            self._asked = status.snapshot, cell
            self._job = Job(lambda _progress: _sight(status.snapshot, cell))
        return self.sighting is not before

    def _steer(self, status: Status, subject: Callable[[], Rect]) -> None:
        view = self.view
        if course := self._course:
            view.goal = Camera(*course.place(status.generation), view.goal.zoom)
            view.camera, view.fitted = replace(view.goal, zoom=view.camera.zoom), False
        elif self._keeps_fitted:
            cells = status.snapshot.bbox
            view.goal = view.framing(cells.grown(4) if cells and status.snapshot.world.finite else subject())

    def draw(self, overlay: Overlay) -> None:
        if self.sighting:
            overlay.frame(self.sighting.cells.box.grown(1), overlay.theme.target)

    def draw_caption(self, ui: Ui, area: pygame.Rect) -> None:
        if seen := self.sighting:
            box = Overlay(ui.surface, self.view.view, self.view.world, ui.theme).pixel_box(
                seen.cells.box.grown(1)
            )
            text = f"{_(seen.name)}\n{seen.description}" if seen.name else seen.description
            ui.bubble(text, box.move(self.view.rect.topleft), area)
