"""Hints, a step at a time. The last shows one piece of the solution."""

from collections.abc import Sequence

from pygame import Rect

from game.base.i18n import _
from game.puzzles.session import Session
from game.screens.dialogs.side import SideDialog
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Choice
from game.ui.frame import Ui
from game.ui.lists import scrolling_text


class HintsDialog(SideDialog):
    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app)
        self.title, self._session, level = _("Hints"), session, session.level
        last = [_("Part of a solution is now outlined on the board.")] if level.solution else []
        self._hints = [*map(_, level.hints), *last]

    def handlers(self) -> dict[str, Handler]:
        return {"hint": Handler(self.choices()[0][1])}

    def body(self, ui: Ui, area: Rect) -> None:
        seen = list(enumerate(self._hints[: self._session.record.hints], 1))
        text = "\n\n".join(f"{n}. {hint}" for n, hint in reversed(seen))  # The newest needs no scrolling.
        warning = _("Hints come one at a time. Taking one gives up the star for winning without them.")
        scrolling_text(ui, "hints", area, text or (warning if self._hints else _("This level has no hints.")))

    def choices(self) -> Sequence[Choice]:
        seen = self._session.record.hints
        if seen >= len(self._hints):
            return super().choices()
        text = _("Next hint") if seen < len(self._session.level.hints) else _("Show a piece")
        return [(text, self._session.take_hint), *super().choices()]
