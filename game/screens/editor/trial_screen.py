"""Test play of a circuit level, which is also where its author builds the solution."""

from collections.abc import Callable

from game.base.i18n import _
from game.puzzles.editing import EditedLevel, with_machine
from game.puzzles.level import Level
from game.screens.circuit.screen import CircuitScreen
from game.screens.puzzle.screen import PlayedFrom
from game.ui.app import App
from game.ui.dialog import Ask, Choice


class TrialScreen(CircuitScreen):
    """A circuit played from the editor. Its machine has no slot, so leaving asks what is to become of it."""

    def __init__(self, app: App, draft: EditedLevel) -> None:
        super().__init__(app, draft.level, PlayedFrom(None, onward=lambda _screen: self._using(self.leave)))
        self._draft, self._used = draft, self.machine

    @property
    def built(self) -> Level | None:
        """The level with the machine as its solution, if that is news to the editor."""
        return None if self.machine == self._used else with_machine(self._draft.level, self.machine)

    def _using(self, then: Callable[[], object]) -> Choice:
        def use() -> None:
            self._draft.change(with_machine(self._draft.level, self.machine))
            self._used = self.machine
            then()

        return _("Use as the solution"), use

    def before_losing(self, proceed: Callable[[], object]) -> None:
        if self.built:
            question = _("This machine is not the level's solution yet.")
            self.app.open(Ask(self.app, _("Test"), question, self._using(proceed), (_("Discard"), proceed)))
        else:
            proceed()
