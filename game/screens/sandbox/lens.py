"""The lens, which names the object pointed at, and the camera that follows a ship or the whole pattern."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import pygame

from game.base.errors import GliderError, sentence
from game.base.i18n import _
from game.base.jobs import Job
from game.life.analysis.behaviour import Behaviour
from game.life.analysis.grouping import can_group
from game.life.analysis.identify import Sighting, object_at
from game.life.board import Snapshot
from game.life.engine import new_board
from game.life.pattern import Cell, Pattern, Rect
from game.life.rule import Feature
from game.life.world import World
from game.play.sandbox import SandboxStatus
from game.play.stamps import catalogue
from game.play.unfolding import unfolded
from game.render import plane
from game.render.camera import Camera
from game.render.overlay import Overlay
from game.render.plane import ExactPoint
from game.screens.board.screen import banner
from game.screens.board.workbench import Workbench
from game.ui.actions import Handler
from game.ui.frame import Ui

_PATCH = 512
"""Far from the origin, the cells that are looked at lie within this distance of the pointer."""


@dataclass(frozen=True)
class _Course:
    """Where a ship was at a generation, and how far it flies in each."""

    start: ExactPoint
    generation: int
    velocity: ExactPoint
    size: int
    flight: Behaviour

    def place(self, generation: int) -> ExactPoint:
        return plane.drifted(self.start, self.velocity, generation - self.generation)

    def still_there(self, status: SandboxStatus) -> bool:
        """Whether anything is alive where the ship should be."""
        x, y = plane.cell_at(self.place(status.generation), status.snapshot.world.rule.lattice)
        return bool(unfolded(status.snapshot, Rect(x, y, 1, 1).grown(self.size // 2 + 2)).any())


class _Seen(NamedTuple):
    """A sighting, and the box where it is on the board: its own cells may count from another origin."""

    sighting: Sighting
    box: Rect


def _sight(snapshot: Snapshot, cell: Cell) -> _Seen | None:
    (x, y), world = plane.local_origin(cell), snapshot.world
    if not can_group(world.rule):
        return None
    if x or y:
        grid = unfolded(snapshot, Rect(x, y, 1, 1).grown(_PATCH))
        snapshot = new_board(World(world.rule), Pattern.from_grid(grid, -_PATCH, -_PATCH))
    sighting = object_at(snapshot, (cell[0] - x, cell[1] - y), catalogue(world.rule))
    return _Seen(sighting, sighting.cells.box.moved(x, y)) if sighting else None


class Lens:
    """Names the object pointed at, and steers the camera after a ship."""

    def __init__(self, bench: Workbench) -> None:
        self.app, self.bench, self.view = bench.app, bench, bench.view
        self._seen: _Seen | None = None
        self._status: SandboxStatus | None = None
        self._asked: tuple[Snapshot, Cell] | None = None
        self._job: Job[_Seen | None] | None = None
        self._course: _Course | None = None
        self._keeps_fitted = False
        self._moves_seen = self.view.pans, self.view.zooms
        bench.on_click = self._clicked

    @property
    def sighting(self) -> Sighting | None:
        return self._seen.sighting if self._seen else None

    def handlers(self) -> dict[str, Handler]:
        return {
            "follow": Handler(self._toggle_follow, on=self._course is not None),
            "keep_fitted": Handler(self._toggle_fitted, on=self._keeps_fitted),
        }

    def _toggle_fitted(self) -> None:
        self._keeps_fitted, self._course = not self._keeps_fitted, None

    def _toggle_follow(self) -> None:
        cell, world = self.view.pointed, self.view.world
        if self._course:
            self._course = None
        elif not can_group(world.rule):
            raise GliderError(world.rule.refusal(Feature.OBJECTS))
        elif cell:
            self._follow_at(cell, otherwise=self._ask_for_a_ship)
        else:
            self._ask_for_a_ship()

    def _ask_for_a_ship(self) -> None:
        self.bench.choose("lens")
        self.app.say(_("Click a ship to follow it."))

    def _clicked(self, cell: Cell) -> bool:
        if self.bench.tool == "lens":
            self._follow_at(cell, otherwise=lambda: None)
        return self.bench.tool == "lens"

    def _follow_at(self, cell: Cell, otherwise: Callable[[], None]) -> None:
        if status := self._status:
            self.app.in_background(
                lambda _progress: _sight(status.snapshot, cell),
                lambda seen: None if self._follow(seen, status.generation) else otherwise(),
            )

    def _follow(self, seen: _Seen | None, generation: int) -> bool:
        """Follow what was seen in that generation, if it is a ship."""
        if not (seen and (flight := seen.sighting.behaviour) and (flight.dx or flight.dy)):
            return False
        box, lattice = seen.box, seen.sighting.lattice
        middle = plane.centre((box.x + box.w // 2, box.y + box.h // 2), lattice)
        velocity = plane.velocity((flight.dx, flight.dy), flight.period, lattice)
        self._course = _Course(middle, generation, velocity, max(box.w, box.h), flight)
        self._keeps_fitted = False
        self.app.say(_("Following. Pan to let go."))
        return True

    def settle(self) -> None:
        if self._job:
            self._job.wait()

    def update(self, status: SandboxStatus, subject: Callable[[], Rect]) -> bool:
        view = self.view
        if view.pans != self._moves_seen[0] or not (self._course and self._course.still_there(status)):
            self._course = None
        self._keeps_fitted &= (view.pans, view.zooms) == self._moves_seen
        self._moves_seen = view.pans, view.zooms
        self._status = status
        self._steer(status, subject)
        before, cell = self.sighting, self.view.pointed
        if self._job and self._job.done:
            job, self._job = self._job, None  # If it failed, that is told once.
            self._seen = job.result()
        if cell is None or self.bench.tool != "lens" or self.bench.held:
            self._seen = self._asked = None
        elif self._job is None and self._asked != (status.snapshot, cell):
            self._asked = status.snapshot, cell
            self._job = Job(lambda _progress: _sight(status.snapshot, cell))
        return self.sighting is not before

    def _steer(self, status: SandboxStatus, subject: Callable[[], Rect]) -> None:
        view = self.view
        view.flight = self._course.flight if self._course else None
        if course := self._course:
            view.goal = Camera(*course.place(status.generation), view.goal.zoom)
            view.camera, view.fitted = replace(view.goal, zoom=view.camera.zoom), False
        elif self._keeps_fitted:
            cells = status.snapshot.bbox
            view.goal = view.framing(cells.grown(4) if cells and status.snapshot.world.finite else subject())

    def draw(self, overlay: Overlay) -> None:
        if self._seen:
            overlay.frame(self._seen.box.grown(1), overlay.theme.target)

    def draw_caption(self, ui: Ui, area: pygame.Rect) -> None:
        if self.bench.tool == "lens" and not can_group(self.view.world.rule):
            banner(ui, area, sentence(self.view.world.rule.refusal(Feature.OBJECTS)))
        elif self._seen:
            seen, cells = self._seen
            box = Overlay(ui.surface, self.view.view, self.view.world, ui.theme).pixel_box(cells.grown(1))
            text = f"{_(seen.name)}\n{seen.description}" if seen.name else seen.description
            ui.bubble(text, box.move(self.view.rect.topleft), area)
