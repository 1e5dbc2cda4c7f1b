"""Offering back the work that an earlier run left unsaved."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.store import Json
from game.base.unsaved import AbandonedWork, abandoned_work
from game.breeder.aims import PictureAim
from game.life3d.autosave import restored
from game.play.autosave import stored_board
from game.puzzles.campaign.chapters import adopt
from game.puzzles.files.reader import parse_level
from game.screens.breeder.screen import BreederScreen
from game.screens.editor.screen import editor_for
from game.screens.life3d.screen import Life3DScreen, open_last_cube
from game.screens.sandbox.screen import SandboxScreen, open_last_board
from game.ui.app import App
from game.ui.dialog import Ask, Form, Working
from game.ui.layer import Layer


class RecoveryDialog(Ask):
    """Asks about one piece of abandoned work. Closing it leaves the work to be offered again."""

    def __init__(self, app: App, work: AbandonedWork) -> None:
        question = _("Gliderworks ended last time with work that was not saved:") + f"\n\n{work.title}"
        answers = (_("Recover"), partial(_recover, app, work)), (_("Discard"), partial(_forget, work))
        super().__init__(app, _("Unsaved work"), question, *answers)
        self.last_choice = _("Not now")


def offer_recovery(app: App) -> None:
    for work in abandoned_work():
        if work.kind in _OPENERS:
            app.open(RecoveryDialog(app, work))


def _recover(app: App, work: AbandonedWork) -> None:
    def opened() -> None:
        # The old copy goes only once this run has its own. A board is given to the keeper
        # in the second round, if the first has shown that it cannot be autosaved.
        app.keeper.wait()
        for _round in range(2):
            app.keep()
            for layer in app.visible:
                layer.settle()
            app.keeper.wait()
        if not app.keeper.failing:
            _forget(work)

    with _naming_damage(work):
        _OPENERS[work.kind](app, work, opened)


@contextmanager
def _naming_damage(work: AbandonedWork) -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise GliderError(_("this file is damaged"), work.path) from error


def _forget(work: AbandonedWork) -> None:
    with suppress(OSError):
        work.path.unlink()


def _open_board(app: App, work: AbandonedWork, opened: Callable[[], None]) -> None:
    text = str(work.values["rle"])

    def show(screen: SandboxScreen) -> None:
        app.open(screen)
        screen.when_current(opened)

    app.open(
        Working(
            app,
            _("Opening"),
            lambda _progress: stored_board(text),
            lambda board: show(SandboxScreen(app, board)),
        )
    )


def _open_level(app: App, work: AbandonedWork, opened: Callable[[], None]) -> None:
    text, file = work.values["text"], work.values["file"]
    try:
        screen = editor_for(app, parse_level(text, draft=True), text=text)
    except GliderError as error:  # It has outgrown a limit, but a text editor can still trim it.
        error.located(adopt(text, "recovered"))
        _forget(work)
        raise
    screen.document.file.resume(Path(file) if file else None, work.values["original"])
    app.open(screen)
    for action, entries in work.values["forms"].items():
        _reopen_form(screen, action, entries)
    opened()


def _reopen_form(screen: Layer, action: str, entries: Json) -> None:
    screen.handlers()[action].run()
    if isinstance(form := screen.app.top, Form):
        form.restore(entries)


def _open_cube(app: App, work: AbandonedWork, opened: Callable[[], None]) -> None:
    app.open(Life3DScreen(app, *restored(work.values)))
    opened()


def _open_picture(app: App, work: AbandonedWork, opened: Callable[[], None]) -> None:
    app.open(screen := BreederScreen(app))
    screen.go_to_aim(PictureAim.name)
    _reopen_form(screen, "draw", work.values)
    opened()


def _open_world(
    new_screen: Callable[[App], Layer],
    open_last: Callable[[App, Callable[[Layer], object]], None],
    app: App,
    work: AbandonedWork,
    opened: Callable[[], None],
) -> None:
    """A dialog that lay over no work of the player's must not be applied to an older board."""

    def reopen(screen: Layer) -> None:
        with _naming_damage(work):
            _reopen_form(screen, "world", work.values)
        opened()

    if work.values["spare"]:
        app.open(screen := new_screen(app))
        reopen(screen)
    else:
        open_last(app, reopen)


_OPENERS: dict[str, Callable[[App, AbandonedWork, Callable[[], None]], None]] = {
    "cube": _open_cube,
    "sandbox": _open_board,
    "level": _open_level,
    "picture": _open_picture,
    "world": partial(_open_world, SandboxScreen, open_last_board),
    "space": partial(_open_world, Life3DScreen, open_last_cube),
}
"""How each kind of `UnsavedWork` is taken up again."""
