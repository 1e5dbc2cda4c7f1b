"""What a screen or a dialog is to the application."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.ui.actions import Handler
from game.ui.frame import Memory, Ui

if TYPE_CHECKING:
    from game.ui.app import App


class Layer:
    """Only `draw` is required."""

    floats = False
    """A dialog floats over the screen, which stays visible and alive."""
    arrows_move_focus = True
    """False where the arrows pan a board until Tab has given a widget the focus."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.memory = Memory()

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def update(self, seconds: float) -> bool:
        """Let time pass; True if the picture has changed."""
        return False

    def handlers(self) -> dict[str, Handler]:
        """The actions that can be done here."""
        return {}

    def key(self, chord: str) -> bool:
        """Offered each chord after the focused widget and before the actions; True to take it."""
        return False

    def escape(self) -> None:
        self.leave()

    def leave(self) -> None:
        """Go back to what lies below."""
        self.before_losing(lambda: self.app.close(self))

    def before_losing(self, proceed: Callable[[], object]) -> None:
        """The player wants this closed: call `proceed`, after asking if work would be lost."""
        proceed()

    def opened(self) -> None:
        """This is now on top, and has had no event yet."""

    def covered(self) -> None:
        """Another screen has opened on top."""

    def uncovered(self) -> None:
        """The screen on top has closed."""

    def settle(self) -> None:
        """Wait for background work, so that the next frame shows its result."""

    def closed(self) -> None:
        """Save and stop. Also called on quitting."""

    def rescue(self) -> None:
        """The game must stop without asking: keep whatever is unsaved."""
        self.closed()
