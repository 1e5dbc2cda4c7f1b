"""Hints, a step at a time."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.base.i18n import _
from game.puzzles.session import Session
from game.screens.puzzle.side_dialog import SideDialog
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Choice
from game.ui.frame import Ui
from game.ui.lists import scrolling_text


class HintsDialog(SideDialog):
    """The hints taken so far, and a button for the next."""

    def __init__(
        self,
        app: App,
        hints: Sequence[str],
        seen: Callable[[], int],
        take: Callable[[], object],
        last_label: str = "",
    ) -> None:
        """`last_label` is for the button of a last hint that is not just words."""
        super().__init__(app)
        self.title, self._hints, self._seen, self._take, self._last_label = (
            _("Hints"),
            hints,
            seen,
            take,
            last_label,
        )

    def handlers(self) -> dict[str, Handler]:
        return {"hint": Handler(self.choices()[0][1])}

    def body(self, ui: Ui, area: Rect) -> None:
        seen = list(enumerate(self._hints[: self._seen()], 1))
        text = "\n\n".join(f"{n}. {hint}" for n, hint in reversed(seen))  # The newest needs no scrolling.
        warning = _("Hints come one at a time. Taking one gives up the star for winning without them.")
        scrolling_text(ui, "hints", area, text or (warning if self._hints else _("This level has no hints.")))

    def choices(self) -> Sequence[Choice]:
        left = len(self._hints) - self._seen()
        if left <= 0:
            return super().choices()
        return [((left == 1 and self._last_label) or _("Next hint"), self._take), *super().choices()]


def level_hints(app: App, session: Session) -> HintsDialog:
    """A level's hints, the last of which shows one piece of its solution."""
    level = session.level
    last = [_("Part of a solution is now outlined on the board.")] if level.solution else []
    hints, label = [*map(_, level.hints), *last], _("Show a piece") if last else ""
    return HintsDialog(app, hints, lambda: session.record.hints, session.take_hint, label)
