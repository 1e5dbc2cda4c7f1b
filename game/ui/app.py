"""The application: a stack of screens and dialogs, and what they share. It needs no window."""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import pygame

from game.base.errors import GliderError, sentence
from game.base.i18n import LANGUAGES, _, use_language
from game.base.jobs import Cancelled, Job, Progress
from game.base.settings import Settings, settings_store
from game.base.store import retry_stores
from game.base.unsaved import UnsavedWork, WorkKeeper
from game.render.theme import DEFAULT_THEME, Theme, themes
from game.ui.actions import Bindings, Handler
from game.ui.capture import Capture
from game.ui.frame import Spot, Ui
from game.ui.inputs import Inputs
from game.ui.layout import LEAST_SIZE
from game.ui.notices import Notices, draw_pointer
from game.ui.sound import Speaker
from game.ui.stacked import Stacked

T = TypeVar("T")

KEEP_SECONDS = 4
_ROOMY_SIZE = 960, 540
_PASSIVE = (pygame.MOUSEMOTION, pygame.MOUSEWHEEL, pygame.KEYUP)


class App:
    """Feed it events and time, and have it draw. `window.py` does so for a real window."""

    def __init__(self, size: tuple[int, int], unsaved: Mapping[str, Any] | None = None) -> None:
        """`unsaved` settings hold for this run only."""
        self._unsaved = unsaved or {}
        self.time = self._kept_at = 0.0
        self.surface = pygame.Surface(size)
        self.stack: list[Stacked] = []
        self.notices, self.speaker = Notices(), Speaker()
        self.inputs, self.capture = Inputs(self), Capture(self)
        self.keeper = WorkKeeper()
        self.dirty = True
        self.hidden = False
        """Whether the interface is hidden, leaving the board."""
        self.full_screen = False
        self.pixel_density = 1.0
        """Pixels of `surface` to one of the points in which the mouse is reported: 2 on a Retina screen."""
        self.wanted_size: tuple[int, int] | None = None
        self.clipped: list[str] = []
        self.common_handlers: Callable[[], dict[str, Handler]] = dict
        self.open_file: Callable[[Path], object] = lambda path: None
        self.open_dropped = self.open_file
        self.before_quitting: Callable[[Callable[[], object]], object] = lambda proceed: proceed()
        """These four are supplied by the screens, which this layer does not know."""
        self._jobs: list[tuple[Job[Any], Callable[[Any], object]]] = []
        self._awaited: list[tuple[Future[Any], Callable[[Any], object]]] = []
        self._parked: Stacked | None = None
        self._canvas = self.surface
        self._stale = True  # The spots no longer match what would be drawn.
        self._store = settings_store(self.warn)
        self._apply_settings()

    def change_settings(self, **changes: Any) -> None:
        self._store.update(lambda settings: replace(settings, **changes))
        self._apply_settings()

    def _apply_settings(self) -> None:
        self.settings: Settings = replace(self._store.value, **self._unsaved)
        self.theme: Theme = themes().get(self.settings.theme) or themes()[DEFAULT_THEME]
        self.bindings = Bindings(self.settings.keys)
        use_language(self.settings.language or _system_language())

    @property
    def most_scale(self) -> int:
        return max(
            1, min(have // need for have, need in zip(self.surface.get_size(), LEAST_SIZE, strict=True))
        )

    @property
    def scale(self) -> int:
        """Window pixels to an interface pixel."""
        roomy = min(have // need for have, need in zip(self.surface.get_size(), _ROOMY_SIZE, strict=True))
        return max(1, min(self.settings.scale or roomy, self.most_scale))

    @property
    def top(self) -> Stacked:
        return self.stack[-1]

    @property
    def visible(self) -> list[Stacked]:
        """The top screen and the dialogs over it."""
        screens = [n for n, layer in enumerate(self.stack) if not layer.floats]
        return self.stack[max(screens, default=0) :]

    def open(self, layer: Stacked) -> None:
        self.inputs.let_go()
        if self.stack and not layer.floats:
            self.visible[0].covered()
            self.hidden = False
        self.notices.make_way(self.time)
        self.stack.append(layer)
        self.dirty = self._stale = True
        layer.opened()

    def close(self, layer: Stacked) -> None:
        self._remove(layer, layer.closed)

    def park(self, layer: Stacked | None) -> None:
        """Take a screen off the stack but keep it alive, in place of the one kept before."""
        earlier, self._parked = self._parked, layer
        if earlier:
            earlier.closed()
        if layer:
            self._remove(layer, layer.covered)

    def unpark(self) -> bool:
        layer, self._parked = self._parked, None
        if layer:
            self.open(layer)
        return layer is not None

    def _remove(self, layer: Stacked, tell: Callable[[], None]) -> None:
        if layer in self.stack:
            self.inputs.let_go()
            was_seen = layer is self.visible[0]
            self.stack.remove(layer)
            tell()
            if self.stack and was_seen:
                self.hidden = False
                self.visible[0].uncovered()
        self.dirty = self._stale = True

    def swap(self, old: Stacked, new: Stacked) -> None:
        self.open(new)
        self.close(old)

    def quit(self) -> None:
        """Close every layer, top first; one with unsaved work may stop this to ask."""

        def proceed(layer: Stacked) -> None:
            self.close(layer)
            self.quit()

        def drop_parked() -> None:
            self.park(None)
            self.quit()

        if len(self.stack) > 1:
            top = self.top
            top.before_losing(lambda: proceed(top))
        elif self._parked:
            self._parked.before_losing(drop_parked)
        elif self.stack:
            self.before_quitting(lambda: self.close(self.top))

    def handlers(self) -> dict[str, Handler]:
        return self.common_handlers() | self.top.handlers()

    def say(self, text: str) -> None:
        self.notices.say(text, False, self.time)
        self.dirty = True

    def warn(self, text: str) -> None:
        self.notices.say(text, True, self.time)
        self.dirty = True

    def sound(self, name: str) -> None:
        self.speaker.play(name, 0 if self.settings.muted else self.settings.volume / 10)
        self.capture.hear(name)

    def echo(self, text: str) -> None:
        if self.settings.show_keys:
            self.notices.echo(text, self.time)

    def in_background(self, work: Callable[[Progress], T], then: Callable[[T], object]) -> Job[T]:
        """Run `work` in a thread, and `then` on its result in the main one."""
        job = Job(work)
        self._jobs.append((job, then))
        return job

    def when_done(self, future: Future[T], then: Callable[[T], object]) -> None:
        """Run `then` on a future's result in the main thread. Its error is told, and cancelling is silent."""
        self._awaited.append((future, then))

    @contextmanager
    def telling_errors(self) -> Iterator[None]:
        try:
            yield
        except GliderError as error:
            self.warn(str(error) if error.file else sentence(str(error)))
            self.sound("refuse")
        except Cancelled:
            pass

    def handle(self, event: pygame.Event) -> None:
        if self._stale and self.stack and event.type != pygame.KEYUP:
            self.draw()
        if not self.stack:
            return
        typing = self.inputs.is_typing(event)
        with self.telling_errors():
            if event.type == pygame.QUIT:
                self.quit()
            elif event.type == pygame.DROPFILE:
                self.open_dropped(Path(event.file))
            else:
                self.inputs.handle(event)
        self.dirty = True
        self._stale |= event.type not in _PASSIVE and not typing

    def update(self, seconds: float) -> None:
        self.time += seconds
        for entry in [entry for entry in self._jobs if entry[0].done]:
            self._jobs.remove(entry)
            job, then = entry
            self.dirty = True
            with self.telling_errors():
                if not job.cancelled:
                    then(job.result())
        for awaited in [awaited for awaited in self._awaited if awaited[0].done()]:
            self._awaited.remove(awaited)
            future, then = awaited
            self.dirty = self._stale = True
            with self.telling_errors():
                if not future.cancelled():
                    then(future.result())
        for layer in self.visible:
            with self.telling_errors():
                self.dirty |= layer in self.stack and layer.update(seconds)
        if self.time >= self._kept_at + KEEP_SECONDS:
            self.keep()
        while self.keeper.problems:
            self.warn(self.keeper.problems.popleft())
        self.inputs.end_frame()
        with self.telling_errors():
            self.dirty |= self.capture.update()
        self.dirty |= self.notices.update(self.time)

    def keep(self) -> None:
        """Put all unsaved work on disk."""
        self._kept_at = self.time
        retry_stores()
        self.keeper.keep(self._unsaved_work())

    def _unsaved_work(self) -> dict[Hashable, UnsavedWork]:
        works: dict[Hashable, UnsavedWork] = {}
        for layer in filter(None, (*self.stack, self._parked)):
            with self.telling_errors():
                if work := layer.keep():
                    works[layer] = work
        return works

    def settle(self) -> None:
        """Wait for all background work and take in its results."""
        for _round in range(3):
            for job, _then in self._jobs:
                job.wait()
            wait([future for future, _then in self._awaited if not future.done()])
            self.keeper.wait()
            for layer in self.visible:
                layer.settle()
            self.update(0)
            if self.stack:
                self.draw()

    def rescue(self) -> tuple[list[str], list[Exception]]:
        """Close all with no questions, leaving unsaved work for the next start.

        Gives the warnings about what could not be kept, and any unexpected errors on the way.
        """
        layers = list(filter(None, (self._parked, *self.stack)))
        works: dict[Hashable, UnsavedWork | None] = dict.fromkeys(layers)

        def ask(layer: Stacked) -> None:
            """The last copy of a layer that cannot answer stays on disk."""
            if work := layer.keep():
                works[layer] = work
            else:
                del works[layer]

        errors, self.notices.toasts = [], []
        for layer in reversed(layers):
            for step in (layer.closed, partial(ask, layer)):
                try:
                    with self.telling_errors():
                        step()
                except Exception as error:
                    errors.append(error)
        self.stack, self._parked = [], None
        self.inputs.forget_spots()
        self.keeper.abandon(works)
        warnings = [toast.text for toast in self.notices.toasts if toast.bad] + list(self.keeper.problems)
        self.keeper.problems.clear()
        behind = (_("{file} could not be saved.").format(file=path) for path in retry_stores())
        return [*warnings, *behind], errors

    def finish(self) -> None:
        """Save what is open, let files being written end, and say on the terminal what is lost."""
        warnings, errors = self.rescue()
        self.capture.finish()
        for job, _then in self._jobs:
            job.cancel()
            job.wait(10)
        with suppress(OSError):  # The terminal may be gone.
            for warning in warnings:
                print(f"gliderworks: {warning}", file=sys.stderr)
        if errors:
            raise errors[0]

    def draw(self) -> None:
        """Draw a frame on `surface`."""
        canvas, inputs = self._prepare_canvas(), self.inputs
        self.clipped = []
        keep_clear: list[pygame.Rect] = []
        below: list[Spot] = []
        for layer in self.visible:
            top, pointed = layer is self.top, inputs.pointed
            hover = pointed.id if (top or self.top.shares_screen) and pointed else None
            handlers = self.common_handlers() | layer.handlers()
            mouse = inputs.mouse if top else None
            ui = Ui(canvas, self.theme, self.bindings, handlers, layer.memory, mouse, hover, self.time)
            ui.clipped, ui.keep_clear, ui.below = self.clipped, keep_clear, below
            if layer.floats:
                ui.add(Spot("", ui.area))
            layer.draw(ui)
            below = ui.spots
        inputs.spots, ui.spots = ui.spots, []
        self.notices.draw_echoes(ui)
        if self.settings.big_cursor and inputs.mouse:
            draw_pointer(ui, inputs.mouse)
        if self.capture.wants_frame:
            self._enlarge()
            self.capture.take(self.surface)
        # What follows is for the player alone, and is not recorded.
        self.capture.draw_mark(ui)
        self.notices.draw_toasts(ui)
        self.notices.draw_tip(ui, inputs.explained)
        self._enlarge()
        self.dirty = self._stale = False

    def _prepare_canvas(self) -> pygame.Surface:
        size = self.surface.width // self.scale, self.surface.height // self.scale
        size = max(size[0], LEAST_SIZE[0]), max(size[1], LEAST_SIZE[1])
        if size == self.surface.get_size():
            self._canvas = self.surface
        elif self._canvas.get_size() != size or self._canvas is self.surface:
            self._canvas = pygame.Surface(size, 0, self.surface)
        return self._canvas

    def _enlarge(self) -> None:
        if self._canvas is self.surface:
            return
        whole = pygame.Rect(0, 0, self._canvas.width * self.scale, self._canvas.height * self.scale)
        if whole.size != self.surface.get_size():
            self.surface.fill(self.theme.panel)
        whole = whole.clip(self.surface.get_rect())  # A tiling window manager may force any size.
        pygame.transform.scale(self._canvas, whole.size, self.surface.subsurface(whole))


def _system_language() -> str:
    preferred = (locale["language"] for locale in pygame.system.get_pref_locales())
    return next((language for language in preferred if language in LANGUAGES), "en")
