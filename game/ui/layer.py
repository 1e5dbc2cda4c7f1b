"""The base of every screen and dialog."""

from game.ui.app import App
from game.ui.stacked import Stacked


class Layer(Stacked):
    """A screen or a dialog. Only `draw` is required; `Stacked` lists the other hooks."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app

    def leave(self) -> None:
        self.before_losing(lambda: self.app.close(self))
