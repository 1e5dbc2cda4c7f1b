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
from game.life.engine import compile_in_background
from game.ui.app import App
from game.ui.dialog import Ask
from game.ui.event_queue import EventQueue
from game.ui.icons import icon
from game.ui.layout import LEAST_SIZE
from game.ui.quiet import silenced_stderr

_FRAME = 1 / 60
TURN_SECONDS = 0.0005
"""Drawing lets go of the interpreter many times a frame. A busy thread may keep it this long each time."""
_BARS = 120
"""The height left for a title bar and a task bar or dock, which pygame cannot measure."""
_NO_DISPLAY = (
    "there is no display to open a window on; "
    "`run`, `glider X Y`, `level`, `record` and `screenshot` need none"
)


def run_window(start: Callable[[App], object], restart: Callable[[App], object]) -> int:
    """Open the window, let `start` open the first screens, and run until the last one closes."""
    window = _open_window()
    app = App(window.size)
    app.surface = window.get_surface()
    # SDL would turn SIGTERM into a request to close, which a dialog could hold up.
    _on_ending_signals(lambda _number, _frame: sys.exit(0))
    crashed_at = None
    try:
        sys.setswitchinterval(TURN_SECONDS)
        compile_in_background()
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
        _on_ending_signals(signal.SIG_IGN)  # A second signal must not cut the saving short.
        app.finish()
        window.destroy()


def _on_ending_signals(handler: Callable[[int, object], object] | signal.Handlers) -> None:
    """Being told to end, and losing the terminal."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), handler)


def _open_window() -> pygame.Window:
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "gliderworks"
    # Otherwise Windows stretches the picture at 125% and 150%.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK", "1")
    try:
        with silenced_stderr():
            pygame.display.init()
        # With no display SDL falls back, silently, to drawing nowhere.
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise GliderError(_NO_DISPLAY)
        size = first_size(pygame.display.get_desktop_sizes()[0])
        # SDL may make the window anew when its surface is first asked for, which would flicker.
        window = pygame.Window("Gliderworks", size, resizable=True, hidden=True, allow_high_dpi=True)
    except pygame.error as error:
        raise GliderError(_NO_DISPLAY) from error
    window.minimum_size = LEAST_SIZE
    badge = pygame.Surface((64, 64))
    badge.fill((6, 18, 11))
    badge.blit(icon("glider", (93, 255, 154), 6), (5, 5))
    window.set_icon(badge)
    return window


def first_size(desktop: tuple[int, int]) -> tuple[int, int]:
    """A whole multiple of 1280 by 720, or as much of it as fits between the desktop's bars."""
    width, height = desktop[0], desktop[1] - max(_BARS, desktop[1] // 9)
    scale = max(1, min(width // 1400, height // 720))
    return max(LEAST_SIZE[0], min(1280 * scale, width)), max(LEAST_SIZE[1], min(720 * scale, height))


def _loop(app: App, window: pygame.Window) -> None:
    before, full_screen, queue = time.perf_counter(), False, EventQueue()
    while app.stack:
        events = _events(app, queue)
        app.surface = window.get_surface()
        app.pixel_density = app.surface.width / window.size[0]
        for event in events:
            app.handle(event)
        now = time.perf_counter()
        app.update(now - before)
        before = now
        if app.full_screen != full_screen:
            full_screen = app.full_screen
            window.set_fullscreen(desktop=True) if full_screen else window.set_windowed()
        if app.wanted_size:
            window.size = [round(side / app.pixel_density) for side in app.wanted_size]
            app.wanted_size = None
        if pygame.mouse.get_visible() == app.settings.big_cursor:
            pygame.mouse.set_visible(not app.settings.big_cursor)
        if app.dirty and app.stack:
            app.surface = window.get_surface()
            app.draw()
            queue.want_text(app.inputs.wants_text)
            with suppress(pygame.error):  # A resize can void the surface; its event brings a new frame.
                window.flip()
        time.sleep(max(0.001, _FRAME - (time.perf_counter() - now)))


def _events(app: App, queue: EventQueue) -> list[pygame.Event]:
    try:
        return queue.take(time.perf_counter())
    except SystemError:
        app.warn(_("The dropped file's name is not valid UTF-8. Rename it, or open it with Open."))
        return []


def rescue(app: App, error: Exception) -> str:
    """After an unexpected error: save what is open, write a log, and say where things are."""
    report = [
        f"Gliderworks {__version__} on {sys.platform}, Python {sys.version}\n",
        *traceback.format_exception(error),
    ]
    warnings, errors = app.rescue()
    report += (line for second in errors for line in traceback.format_exception(second))
    try:
        log = unused(make_folder(home() / "logs") / f"error-{datetime.now():%Y%m%d-%H%M%S}.log")
        write_file(log, "".join(report))
    except GliderError as failure:
        return _("An unexpected error ({error}) occurred, and no log could be written: {cause}").format(
            error=repr(error), cause=failure
        )
    if warnings or errors:
        news = _(
            "An unexpected error occurred, and not all your work could be saved. The details are in {log}"
        )
        return " ".join([news.format(log=log), *warnings])
    return _(
        "An unexpected error occurred. Your work is saved in {folder}, and the details are in {log}"
    ).format(folder=home(), log=log)
