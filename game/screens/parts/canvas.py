"""What the tools work on: the sandbox, a puzzle attempt or a layer of a level."""

from typing import Protocol

from game.life.board import Snapshot
from game.play.edits import Edit, Place
from game.play.still import Still


class Canvas(Protocol):
    @property
    def editable(self) -> Snapshot | Still:
        """The cells that the tools can change."""

    def edit(self, edit: Edit, joined: bool = False) -> None:
        """Make an edit, or raise `GliderError`. A `joined` one is undone with the one before."""

    def accepts(self, place: Place) -> bool:
        """Whether a stamp could go there."""

    def hold_still(self) -> None:
        """Stop the clock and bring `editable` up to date, before cells are lifted from it."""
