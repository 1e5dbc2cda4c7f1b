"""The real window and its loop. Only this module's thread touches the display and events."""

import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

import pygame

from game import __version__
from game.base.errors import GliderError
from game.base.files import make_folder, unused, write_file
from game.base.i18n import _
from game.base.paths import home
from game.ui.app import App
from game.ui.dialog import Ask
from game.ui.icons import icon
from game.ui.layout import LEAST_SIZE
from game.ui.quiet import silenced_stderr

_FRAME = 1 / 60
_NO_DISPLAY = (
    "there is no display to open a window on; "
    "`run`, `glider X Y`, `level`, `record` and `screenshot` need none"
)


def run_window(start: Callable[[App], object], restart: Callable[[App], object]) -> int:
    """Open the window, let `start` open the first screens, and run until the last one closes."""
    window = _open_window()
    app = App(window.size)
    app.surface = window.get_surface()
    # SDL would turn this signal into a request to close, which a dialog could hold up.
    signal.signal(signal.SIGTERM, lambda _number, _frame: sys.exit(0))
    crashed_at = None
    try:
        start(app)
        window.show()
        app.speaker.switch_on()
        while True:
            try:
                _loop(app, window)
                return 0
            except Exception as error:
                news = rescue(app, error)
                print(f"gliderworks: {news}", file=sys.stderr)
                if crashed_at is not None and time.monotonic() - crashed_at < 2:
                    return 1
                crashed_at = time.monotonic()
                restart(app)
                app.open(Ask(app, _("Something went wrong"), news))
    finally:
        app.finish()
        window.destroy()


def _open_window() -> pygame.Window:
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "gliderworks"
    try:
        with silenced_stderr():
            pygame.display.init()
        # With no display SDL falls back, silently, to drawing nowhere.
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise GliderError(_NO_DISPLAY)
        desktop = pygame.display.get_desktop_sizes()[0]
        scale = max(1, min(desktop[0] // 1400, desktop[1] // 800))
        size = (
            min(1280 * scale, max(desktop[0], LEAST_SIZE[0])),
            min(720 * scale, max(desktop[1], LEAST_SIZE[1])),
        )
        # SDL may make the window anew when its surface is first asked for, which would flicker.
        window = pygame.Window("Gliderworks", size, resizable=True, hidden=True)
    except pygame.error as error:
        raise GliderError(_NO_DISPLAY) from error
    window.minimum_size = LEAST_SIZE
    badge = pygame.Surface((64, 64))
    badge.fill((6, 18, 11))
    badge.blit(icon("glider", (93, 255, 154), 6), (5, 5))
    window.set_icon(badge)
    pygame.key.set_repeat(300, 40)
    return window


def _loop(app: App, window: pygame.Window) -> None:
    before, full_screen = time.perf_counter(), False
    while app.stack:
        events = _events(app)
        app.surface = window.get_surface()
        for event in events:
            app.handle(event)
        now = time.perf_counter()
        app.update(now - before)
        before = now
        if app.full_screen != full_screen:
            full_screen = app.full_screen
            window.set_fullscreen(desktop=True) if full_screen else window.set_windowed()
        if app.wanted_size:
            window.size, app.wanted_size = app.wanted_size, None
        if pygame.mouse.get_visible() == app.settings.big_cursor:
            pygame.mouse.set_visible(not app.settings.big_cursor)
        if app.dirty and app.stack:
            app.surface = window.get_surface()
            app.draw()
            with suppress(pygame.error):  # A resize can void the surface; its event brings a new frame.
                window.flip()
        time.sleep(max(0.001, _FRAME - (time.perf_counter() - now)))


def _events(app: App) -> list[pygame.Event]:
    try:
        return pygame.event.get()
    except SystemError:
        app.warn(_("The dropped file's name is not valid UTF-8. Rename it, or open it with Open."))
        return []


def rescue(app: App, error: Exception) -> str:
    """After an unexpected error: save what is open, write a log, and say where things are."""
    report = [
        f"Gliderworks {__version__} on {sys.platform}, Python {sys.version}\n",
        *traceback.format_exception(error),
    ]
    while app.stack:
        layer = app.stack.pop()
        try:
            layer.rescue()
        except Exception as second:
            report += traceback.format_exception(second)
    try:
        log = unused(make_folder(home() / "logs") / f"error-{datetime.now():%Y%m%d-%H%M%S}.log")
        write_file(log, "".join(report))
    except GliderError as failure:
        return _("An unexpected error ({error}) occurred, and no log could be written: {cause}").format(
            error=repr(error), cause=failure
        )
    return _(
        "An unexpected error occurred. Your work is saved in {folder}, and the details are in {log}"
    ).format(folder=home(), log=log)
