"""Telling the player what was doubtful about a pattern that has been opened or pasted."""

from collections.abc import Callable, Sequence

from game.base.errors import sentence
from game.base.i18n import _
from game.formats.document import Document, Triangles
from game.formats.viewer import triangles
from game.ui.app import App
from game.ui.dialog import Ask, Choice


def tell_doubts(app: App, document: Document, reread: Callable[[Triangles], object]) -> None:
    """Show the warnings. If the triangles could be meant the other way, offer to `reread` them so."""
    guessed = document.guessed
    for warning in document.warnings:
        if not (guessed and warning == triangles.doubt(guessed)):
            app.warn(sentence(warning))
    if guessed:
        app.open(OtherReading(app, guessed, lambda: reread(guessed.other)))


class OtherReading(Ask):
    """Offers the other convention for triangles. Enter and Esc keep the likelier one."""

    def __init__(self, app: App, guessed: Triangles, reread: Callable[[], object]) -> None:
        if guessed is Triangles.LIFEVIEWER:
            taken, other = _("It has been read as LifeViewer's."), _("Read as 1.0 did")
        else:
            taken, other = _("It has been read as a board saved by 1.0."), _("Read as LifeViewer does")
        why = _(
            "Triangles point one way in LifeViewer and the other way in files from Gliderworks 1.0, "
            "and this pattern could be either."
        )
        super().__init__(app, _("Which way up?"), f"{why} {taken}", (other, reread))
        self.last_choice = _("Keep it")

    def choices(self) -> Sequence[Choice]:
        return list(reversed(super().choices()))
