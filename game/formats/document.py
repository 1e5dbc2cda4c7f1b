"""A pattern with all that its file says about it."""

from dataclasses import dataclass, field

from game.life.pattern import Pattern, Rect
from game.life.world import Edges, World


@dataclass(frozen=True)
class Document:
    """The cells are in the world's own coordinates: a finite board runs from 0, 0."""

    pattern: Pattern = field(default_factory=Pattern)
    world: World = field(default_factory=World)
    generation: int = 0
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()
    has_rule: bool = False
    """Whether the rule was named, rather than taken to be Conway's."""
    frame: Rect | None = None
    """For a pattern with no position of its own, the rectangle to centre on a board."""
    warnings: tuple[str, ...] = ()
    """Doubts about the file that its reader should be told of."""

    @property
    def has_size(self) -> bool:
        return self.world.edges is not Edges.INFINITE
