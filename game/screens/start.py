"""Joining the screens to the application."""

from collections.abc import Callable
from functools import partial

from game.base.i18n import _
from game.base.store import retry_stores
from game.render.theme import themes
from game.screens.dialogs.help import HelpDialog
from game.screens.dialogs.presentation import PresentationDialog
from game.screens.opening import open_dropped, open_file
from game.screens.settings.screen import SettingsScreen
from game.screens.title.screen import TitleScreen
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Ask


def start(app: App) -> None:
    """Open the title screen."""
    app.common_handlers = partial(_common_handlers, app)
    app.open_file, app.open_dropped = partial(open_file, app), partial(open_dropped, app)
    app.before_quitting = partial(_ask_if_unsaved, app)
    app.open(TitleScreen(app))


def _ask_if_unsaved(app: App, proceed: Callable[[], object]) -> None:
    if files := retry_stores():
        question = _("{file} could not be saved.").format(file=files[0])
        app.open(Ask(app, _("Quit"), question, (_("Try again"), app.quit), (_("Quit anyway"), proceed)))
    else:
        proceed()


def _common_handlers(app: App) -> dict[str, Handler]:
    """What works everywhere."""
    free, settings = not app.top.floats, app.settings
    return {
        "help": Handler(lambda: app.open(HelpDialog(app)), free),
        "settings": Handler(
            lambda: app.open(SettingsScreen(app)), free and not isinstance(app.top, SettingsScreen)
        ),
        "present": Handler(lambda: app.open(PresentationDialog(app)), free),
        "theme": Handler(partial(_next_theme, app)),
        "full_screen": Handler(lambda: setattr(app, "full_screen", not app.full_screen), on=app.full_screen),
        "mute": Handler(lambda: app.change_settings(muted=not settings.muted), on=settings.muted),
        "record": Handler(app.capture.toggle),
        "screenshot": Handler(app.capture.screenshot),
    }


def _next_theme(app: App) -> None:
    ids = list(themes())
    app.change_settings(theme=ids[(ids.index(app.theme.id) + 1) % len(ids)])
    app.say(_(app.theme.name))
