"""Hints, a step at a time. The last shows one piece of the solution."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.base.i18n import _
from game.life.pattern import Pattern
from game.puzzles.level import Level
from game.ui.app import App
from game.ui.dialog import Choice, Dialog
from game.ui.frame import Ui
from game.ui.lists import scrolling_text


def given_away(level: Level) -> Pattern:
    """The first piece of the solution; half of it, if it is the only one and made of single cells."""
    cells = level.united(level.solution[:1])
    if len(level.solution) == 1 and level.solution[0].stamp is None:
        return Pattern.of(list(cells)[: (len(cells) + 1) // 2])
    return cells


class HintsDialog(Dialog):
    size = 600, 380

    def __init__(self, app: App, level: Level, seen: int, see: Callable[[int], object]) -> None:
        super().__init__(app)
        self._hints = [
            *map(_, level.hints),
            *([_("Part of a solution is now outlined on the board.")] if level.solution else []),
        ]
        self.title, self._seen, self._see, self._written = _("Hints"), seen, see, len(level.hints)

    def body(self, ui: Ui, area: Rect) -> None:
        text = "\n\n".join(f"{n}. {hint}" for n, hint in enumerate(self._hints[: self._seen], 1))
        warning = _("Hints come one at a time. Taking one gives up the star for winning without them.")
        scrolling_text(ui, "hints", area, text or (warning if self._hints else _("This level has no hints.")))

    def choices(self) -> Sequence[Choice]:
        if self._seen >= len(self._hints):
            return super().choices()
        return [
            (_("Next hint") if self._seen < self._written else _("Show a piece"), self._reveal),
            *super().choices(),
        ]

    def _reveal(self) -> None:
        self._seen += 1
        self._see(self._seen)
