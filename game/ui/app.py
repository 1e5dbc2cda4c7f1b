"""The application: a stack of screens and dialogs, and what they share. It needs no window."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import pygame

from game.base.errors import GliderError, sentence
from game.base.i18n import LANGUAGES, use_language
from game.base.jobs import Cancelled, Job, Progress
from game.base.settings import Settings, settings_store
from game.render.theme import DEFAULT_THEME, Theme, themes
from game.ui.actions import Bindings, Handler
from game.ui.capture import Capture
from game.ui.frame import Spot, Ui
from game.ui.inputs import Inputs
from game.ui.layer import Layer
from game.ui.layout import LEAST_SIZE
from game.ui.notices import Notices, draw_pointer
from game.ui.sound import Speaker

T = TypeVar("T")

_ROOMY_SIZE = 960, 540
_PASSIVE = (pygame.MOUSEMOTION, pygame.MOUSEWHEEL, pygame.KEYUP)


class App:
    """Feed it events and time, and have it draw. `window.py` does so for a real window."""

    def __init__(self, size: tuple[int, int], unsaved: Mapping[str, Any] | None = None) -> None:
        """`unsaved` settings hold for this run only."""
        self._unsaved = unsaved or {}
        self.time = 0.0
        self.surface = pygame.Surface(size)
        self.stack: list[Layer] = []
        self.notices, self.speaker = Notices(), Speaker()
        self.inputs, self.capture = Inputs(self), Capture(self)
        self.dirty = True
        self.hidden = False
        """Whether the interface is hidden, leaving the board."""
        self.full_screen = False
        self.wanted_size: tuple[int, int] | None = None
        self.clipped: list[str] = []
        self.common_handlers: Callable[[], dict[str, Handler]] = dict
        self.open_file: Callable[[Path], object] = lambda path: None
        self.open_dropped = self.open_file
        """These three are supplied by the screens, which this layer does not know."""
        self._jobs: list[tuple[Job[Any], Callable[[Any], object]]] = []
        self._parked: Layer | None = None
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
    def top(self) -> Layer:
        return self.stack[-1]

    @property
    def visible(self) -> list[Layer]:
        """The top screen and the dialogs over it."""
        screens = [n for n, layer in enumerate(self.stack) if not layer.floats]
        return self.stack[max(screens, default=0) :]

    def open(self, layer: Layer) -> None:
        self.inputs.let_go()
        if self.stack and not layer.floats:
            self.visible[0].covered()
            self.hidden = False
        self.notices.make_way(self.time)
        self.stack.append(layer)
        self.dirty = self._stale = True
        layer.opened()

    def close(self, layer: Layer) -> None:
        self._remove(layer, layer.closed)

    def park(self, layer: Layer | None) -> None:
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

    def _remove(self, layer: Layer, tell: Callable[[], None]) -> None:
        if layer in self.stack:
            self.inputs.let_go()
            was_seen = layer is self.visible[0]
            self.stack.remove(layer)
            tell()
            if self.stack and was_seen:
                self.hidden = False
                self.visible[0].uncovered()
        self.dirty = self._stale = True

    def swap(self, old: Layer, new: Layer) -> None:
        self.open(new)
        self.close(old)

    def quit(self) -> None:
        """Close every layer, top first; one with unsaved work may stop this to ask."""

        def proceed(layer: Layer) -> None:
            self.close(layer)
            self.quit()

        if self.stack:
            top = self.top
            top.before_losing(lambda: proceed(top))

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

    def echo(self, text: str) -> None:
        if self.settings.show_keys:
            self.notices.echo(text, self.time)

    def in_background(self, work: Callable[[Progress], T], then: Callable[[T], object]) -> Job[T]:
        """Run `work` in a thread, and `then` on its result in the main one."""
        job = Job(work)
        self._jobs.append((job, then))
        return job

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
        for layer in self.visible:
            with self.telling_errors():
                self.dirty |= layer in self.stack and layer.update(seconds)
        with self.telling_errors():
            self.dirty |= self.capture.update()
        self.dirty |= self.notices.update(self.time)

    def settle(self) -> None:
        """Wait for all background work and take in its results."""
        for _round in range(3):
            for job, _then in self._jobs:
                job.wait()
            for layer in self.visible:
                layer.settle()
            self.update(0)
            if self.stack:
                self.draw()

    def finish(self) -> None:
        """Save what is open and let files being written end."""
        while self.stack:
            self.stack.pop().rescue()
        self.park(None)
        self.capture.finish()
        for job, _then in self._jobs:
            job.cancel()
            job.wait(10)

    def draw(self) -> None:
        """Draw a frame on `surface`."""
        canvas, inputs = self._prepare_canvas(), self.inputs
        self.clipped = []
        for layer in self.visible:
            top, pointed = layer is self.top, inputs.pointed
            hover = pointed.id if top and pointed else None
            handlers = self.common_handlers() | layer.handlers()
            mouse = inputs.mouse if top else None
            ui = Ui(canvas, self.theme, self.bindings, handlers, layer.memory, mouse, hover, self.time)
            ui.clipped = self.clipped
            if layer.floats:
                ui.add(Spot("", ui.area))
            layer.draw(ui)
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
