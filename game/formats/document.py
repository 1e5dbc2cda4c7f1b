"""A pattern with all that its file says about it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from game.base.errors import GliderError, require, whole
from game.life.pattern import Pattern, Rect
from game.life.world import Edges, World


class Triangles(StrEnum):
    """Whose convention a file follows for the way that its triangles point."""

    LIFEVIEWER = "lifeviewer"
    RELEASE_1 = "1.0"

    @property
    def other(self) -> "Triangles":
        return Triangles.RELEASE_1 if self is Triangles.LIFEVIEWER else Triangles.LIFEVIEWER


@dataclass(frozen=True)
class Document:
    """The cells are in the world's own coordinates: a finite board runs from 0, 0."""

    pattern: Pattern = field(default_factory=Pattern)
    """A `SnapshotPattern` carries a board's cells here without listing them."""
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
    guessed: Triangles | None = None
    """How its triangles were read, if the file could be meant the other way."""

    def __post_init__(self) -> None:
        for name, kind in (("pattern", Pattern), ("world", World), ("name", str), ("author", str)):
            require(getattr(self, name), kind, name)
        require(self.frame, Rect | None, "frame")
        if isinstance(require(self.comments, Iterable, "comments"), str):
            raise GliderError('comments are a tuple of texts, such as ("hello",), not one text')
        comments = tuple(require(comment, str, "a comment") for comment in self.comments)
        vars(self).update(comments=comments, generation=whole(self.generation, "generation", 0))

    @property
    def has_size(self) -> bool:
        return self.world.edges is not Edges.INFINITE
