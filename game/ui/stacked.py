"""What the application asks of the screens and dialogs on its stack."""

from collections.abc import Callable, Sequence

from game.base.unsaved import UnsavedWork
from game.ui.actions import Handler
from game.ui.frame import Memory, Ui


class Stacked:
    """Something on the stack. Screens and dialogs subclass `Layer`, which also knows the application."""

    floats = False
    """A dialog floats over the screen, which stays visible and alive."""
    arrows_move_focus = True
    """False where the arrows pan a board until Tab has given a widget the focus."""
    shares_screen = False
    """A dialog that leaves the controls beside it in use."""

    def __init__(self) -> None:
        self.memory = Memory()

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def update(self, seconds: float) -> bool:
        """Let time pass; True if the picture has changed."""
        return False

    def handlers(self) -> dict[str, Handler]:
        """The actions that can be done here."""
        return {}

    def help_rule(self) -> str:
        """The first line of Help, where Conway's rule is not the one to tell."""
        return ""

    def help_lines(self) -> Sequence[str]:
        """How the mouse and the keys work here, where that is not as on any board."""
        return ()

    def key(self, chord: str) -> bool:
        """Offered each chord after the focused widget and before the actions; True to take it."""
        return False

    def escape(self) -> None:
        self.leave()

    def leave(self) -> None:
        """Go back to what lies below."""
        raise NotImplementedError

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

    def keep(self) -> UnsavedWork | None:
        """Called every few seconds, on top or not: save what has a store, and give what has none."""
        return None

    def closed(self) -> None:
        """Save and stop. Also called on quitting."""
