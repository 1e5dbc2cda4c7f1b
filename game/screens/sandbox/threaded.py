"""The window's side of a board that runs in its own thread."""

from collections.abc import Callable, Collection
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import pygame

from game.base.i18n import _
from game.base.jobs import Progress
from game.formats.document import Document
from game.life.board import Snapshot
from game.life.engine import is_loading_hashlife
from game.life.pattern import Pattern, Rect
from game.life.pattern_view import PatternView
from game.life.presets.worlds import speed_for
from game.life.world import World
from game.play.runner import Command, Runner
from game.play.sandbox import Sandbox, SandboxStatus
from game.play.timeline import Provenance
from game.screens.board.screen import BoardScreen, banner
from game.screens.board.transport import Span
from game.ui.app import App
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, centred, take_bottom
from game.ui.widgets import progress_bar

T = TypeVar("T")

_OPEN_VIEW = Rect(-48, -30, 96, 60)


class ThreadedScreen(BoardScreen):
    """Sends commands to a `Runner`, and shows the latest status that it has published."""

    clock: Runner

    def __init__(self, app: App, document: Document, path: Path | None, tools: Collection[str]) -> None:
        self.status: SandboxStatus | None = None
        self._loading = PatternView(document.world, document.pattern)
        super().__init__(app, document.world, tools)
        self.clock = Runner(document, _source(document, path))

    @property
    def shown(self) -> Snapshot | PatternView:
        return self.status.snapshot if self.status else self._loading

    @property
    def span(self) -> Span:
        status = self.status
        return (
            Span(status.script.first, status.generation, status.end, status.populations)
            if status
            else Span(0, 0, 0)
        )

    def subject(self) -> Rect:
        world, cells = self.shown.world, self.shown.bbox
        if world.finite:
            return world.rect
        seen = cells.grown(4 + max(cells.w, cells.h) // 16) if cells else _OPEN_VIEW
        return Rect(
            0 if world.width else seen.x,
            0 if world.height else seen.y,
            world.width or seen.w,
            world.height or seen.h,
        )

    def send(self, command: Command[T], then: Callable[[T], object] = lambda _result: None) -> None:
        self._after(self.clock.send(command), then)

    def _after(self, future: Future[T], then: Callable[[T], object]) -> None:
        """Use a command's result, with its effect on show, or tell the player why it failed."""

        def done(result: T) -> None:
            if self in self.app.stack:
                self._take_status()
                then(result)

        self.app.when_done(future, done)

    def when_current(self, then: Callable[[], object]) -> None:
        self._after(self.clock.look(), lambda _nothing: then())

    def when_still(self, then: Callable[[], object]) -> None:
        def halted(_nothing: None) -> None:
            if self.clock.still:
                self._take_status()
                then()
            else:  # The player has sent more since.
                self.when_still(then)

        self._after(self.clock.halt(), halted)

    def show(self, document: Document, path: Path | None = None) -> None:
        """Start over from a document. It can be undone."""
        self.clock.run(False)
        self.change_pace(document.world)
        self.send(
            lambda sandbox, _progress: sandbox.start_over(document, _source(document, path)),
            lambda _nothing: self.view.fit(at_once=True),
        )

    def change_pace(self, world: World) -> None:
        """Take up an ant's speed on the way to its world, and leave it behind on the way out."""
        if speed_for(world.rule) != speed_for(self.shown.world.rule):
            self.clock.speed = speed_for(world.rule)

    def travel(self, move: Command[None]) -> None:
        """Undo or redo. Another run of the plane is framed, since it may lie anywhere and be of any size."""

        def changes_run(sandbox: Sandbox, progress: Progress) -> bool:
            source = sandbox.timeline.script.source
            move(sandbox, progress)
            return sandbox.timeline.script.source is not source and not sandbox.timeline.board.world.finite

        self.send(changes_run, lambda changed: self.view.fit(at_once=True) if changed else None)

    def catch_up(self) -> bool:
        """Raise what has gone wrong in the thread, or take its status. True if there is news to draw."""
        if self.clock.errors:
            raise self.clock.errors.popleft()
        return self._take_status() or self.clock.progress is not None

    def _take_status(self) -> bool:
        old, self.status = self.status, self.clock.status
        if self.status is old or self.status is None:
            return False
        self.view.world = world = self.status.snapshot.world
        self._loading = PatternView(world, Pattern())
        if old and world != old.snapshot.world:
            self.bench.take(None)
            self.view.cursor = None
            self.view.fit(at_once=True)
        if self.status.notice and not (old and old.notice):
            self.app.sound("notice")
        return True

    def escape(self) -> None:
        if self.clock.progress is not None:
            self.clock.cancel()
        else:
            super().escape()

    def draw_engine_news(self, ui: Ui, area: pygame.Rect) -> bool:
        """False if there is none."""
        if (done := self.clock.progress) is not None:
            take_bottom(area, 2 * ROW)  # Clear of the timeline's tooltip.
            progress_bar(ui, centred((320, 2 * GAP), take_bottom(area, 2 * GAP, GAP // 2)), done)
            slow = _("Getting ready for long jumps, which is slow only once. Esc stops here.")
            text = slow if is_loading_hashlife() else _("Working. Esc stops here.")
            banner(ui, area, text, run=self.clock.cancel)
        elif self.status is None:
            banner(ui, area, _("Starting the engine..."))
        elif self.status.notice:
            banner(ui, area, self.status.notice)
        else:
            return False
        return True


def _source(document: Document, path: Path | None) -> Provenance:
    return Provenance(replace(document, pattern=Pattern()), path)
