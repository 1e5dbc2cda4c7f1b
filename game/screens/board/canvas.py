"""What the tools work on: the sandbox, a puzzle attempt or a layer of a level."""

from collections.abc import Callable
from typing import Protocol

from game.life.board import Snapshot
from game.life.pattern_view import PatternView
from game.play.edits import Edit, Place


class Canvas(Protocol):
    """Whatever the tools edit."""

    @property
    def editable(self) -> Snapshot | PatternView:
        """The cells that the tools can change."""

    def edit(self, edit: Edit, joined: bool = False) -> None:
        """Make an edit, or raise `GliderError`. A `joined` one is undone with the one before."""

    def accepts(self, place: Place) -> bool:
        """Whether a stamp could go there."""

    def when_current(self, then: Callable[[], object]) -> None:
        """Call `then` once `editable` has the edits made so far. The clock runs on."""

    def when_still(self, then: Callable[[], object]) -> None:
        """Stop the clock, and call `then` once `editable` is the very board that its edits will change."""
