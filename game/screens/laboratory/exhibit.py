"""What the Laboratory asks of each thing that it leads to."""

from collections.abc import Sequence

from pygame import Rect

from game.ui.app import App
from game.ui.dialog import Choice
from game.ui.frame import Ui


class Exhibit:
    """A card on the Laboratory's page: a moving picture, a few words and a way in."""

    id = ""
    title = ""
    blurb = ""
    """The title and the blurb are marked with `N_`, and translated where they are shown."""

    def __init__(self, app: App) -> None:
        self.app = app

    def enter(self) -> None:
        raise NotImplementedError

    def draw(self, ui: Ui, rect: Rect) -> None:
        """Fill the card's picture."""
        raise NotImplementedError

    def update(self, seconds: float) -> bool:
        """Let the picture move; True if it has. With reduced motion this is never called."""
        return False

    def settle(self) -> None:
        """Wait for background work, so that the next frame shows its result."""

    def other_ways(self) -> Sequence[Choice]:
        """Buttons beside the card's own, such as one that resumes."""
        return ()
