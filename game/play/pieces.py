"""Pieces: a shape and a place, as level and demo files write them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache

from game.base.errors import GliderError, quoted, require, suggestion, whole
from game.base.files import slug
from game.base.i18n import _
from game.life.lattice import Lattice
from game.life.pattern import Cell, Pattern, Rect
from game.life.pose import Pose
from game.life.rule import Rule
from game.life.world import World
from game.play.stamps import builtin_stamps

Shapes = Mapping[str, Pattern]
"""A file's own `[shapes]`, by name."""


class Picture(Pattern):
    """Cells drawn with empty columns to their right or rows below them, which a flip or turn shows."""

    size: Cell

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and super().__eq__(other) and frame(self) == frame(other)

    __hash__ = Pattern.__hash__


def framed(cells: Pattern, size: Cell) -> Pattern:
    """The cells as a picture of this width and height."""
    if size == (cells.box.right, cells.box.bottom):
        return cells
    picture = Picture(cells.xs, cells.ys)
    picture.size = size
    return picture


def frame(shape: Pattern) -> Rect:
    """A shape's picture, margins and all: it starts at 0, 0."""
    return Rect(0, 0, *(shape.size if isinstance(shape, Picture) else (shape.box.right, shape.box.bottom)))


@dataclass(frozen=True)
class Piece:
    """One of `stamp`, `cells` and `rect`, with its place and pose. None is "not written"."""

    stamp: str | None = None
    cells: Pattern | None = None
    rect: Rect | None = None
    at: Cell | None = None
    phase: int | None = None
    flip: bool = False
    rotate: int = 0

    @classmethod
    def of(cls, cells: Pattern) -> Piece:
        """The piece that is these cells, where they are."""
        return cls(cells=cells.cropped(), at=(cells.box.x, cells.box.y))

    @property
    def pose(self) -> Pose:
        return Pose(self.phase or 0, self.flip, self.rotate)

    def posed(self, pose: Pose) -> Piece:
        return replace(self, phase=pose.phase or None, flip=pose.flip, rotate=pose.rotate)

    def shape(self, shapes: Shapes) -> Pattern:
        """The cells before any pose or place."""
        if self.stamp is not None:
            return stamp_shape(self.stamp, shapes)
        if self.rect is not None:
            return Pattern.filled(Rect(0, 0, self.rect.w, self.rect.h))
        return self.cells or Pattern()

    def laid(self, rule: Rule, shapes: Shapes) -> Pattern:
        """The cells on the plane, with no regard to seams or walls."""
        if self.rect is not None:
            return Pattern.filled(self.rect)
        lay = _lay if self.stamp is None else _lay_stamp
        return lay(self.shape(shapes), self.pose, self.at or (0, 0), rule)

    def on(self, world: World, shapes: Shapes) -> Pattern:
        """The cells on the board, carried across seams. Crossing a wall is an error."""
        laid, at = self.laid(world.rule, shapes), self.at or (0, 0)
        if world.cuts(laid):
            message = _(
                "this piece reaches from {x}, {y} to {right}, {bottom}, over the wall of the {w}x{h} board"
            )
            x, y, w, h = laid.box
            raise GliderError(
                message.format(x=x, y=y, right=x + w - 1, bottom=y + h - 1, w=world.width, h=world.height)
            )
        if self.stamp is not None and world.rule.lattice.snapped(*at) != at:
            raise GliderError(_("on triangles a stamp keeps its shape only where x + y is even"))
        return world.wrapped(laid)


def checked_pieces(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    """Placements from a user's program, if each is a piece that a file could hold."""
    return tuple(
        _checked(require(piece, Piece, "a placement")) for piece in require(pieces, Iterable, "placements")
    )


def _checked(piece: Piece) -> Piece:
    shapes = (piece.stamp, str, "stamp"), (piece.cells, Pattern, "cells"), (piece.rect, Rect, "rect")
    if len([require(*shape) for shape in shapes if shape[0] is not None]) != 1:
        raise GliderError("a piece has exactly one of stamp, cells and rect")
    at = None if piece.at is None else [whole(n, "at") for n in require(piece.at, Iterable, "at")]
    if at is not None and len(at) != 2:
        raise GliderError("at is a pair of numbers: (x, y)")
    return replace(
        piece,
        at=(at[0], at[1]) if at else None,
        phase=None if piece.phase is None else whole(piece.phase, "phase"),
        rotate=whole(piece.rotate, "rotate"),
    )


def stamp_shape(name: str, shapes: Shapes) -> Pattern:
    """The file's own shape of this name, else the built-in one; never one of the player's stamps."""
    if name in shapes:
        return shapes[name]
    stamps = builtin_stamps()
    if name in stamps:
        return stamps[name].pattern
    # The window shows a stamp's name and not its id, so that is what people type.
    ids = {slug(stamp.name): id for id, stamp in stamps.items()} | {id: id for id in (*stamps, *shapes)}
    nearest = next((ids[near] for near in get_close_matches(slug(name), ids, n=1)), name)
    tail = suggestion(nearest, [*shapes, *stamps]) or _("; use a built-in one or draw it under [shapes]")
    raise GliderError(_("unknown stamp {name}").format(name=quoted(name)) + tail)


def stamp_name(name: str, shapes: Shapes) -> str:
    """A known stamp's name in English, which compares alike in every language."""
    return name if name in shapes else builtin_stamps()[name].name


def stamp_title(name: str, shapes: Shapes) -> str:
    """What to call a stamp in front of the player."""
    stamp = None if name in shapes else builtin_stamps().get(name)
    return _(stamp.name) if stamp else quoted(name)[1:-1]


def _lay(shape: Pattern, pose: Pose, at: Cell, rule: Rule) -> Pattern:
    posed = pose.apply(shape, rule) if pose.phase else _turned_in_frame(shape, pose, rule.lattice)
    return posed.moved(*at)


_lay_stamp = lru_cache(maxsize=256)(_lay)
"""A frame of a puzzle asks for the same few stamps dozens of times."""


def _turned_in_frame(shape: Pattern, pose: Pose, lattice: Lattice) -> Pattern:
    """Margins are kept, unless the turn slants the picture, as 60 degrees does."""
    if not shape or pose == Pose():
        return shape
    whole = frame(shape)
    corners = Pattern.of((x, y) for x in (0, whole.w - 1) for y in (0, whole.h - 1))
    box, turned = pose.orient(corners, lattice).box, pose.orient(shape, lattice)
    if pose.rotate % 90:
        return lattice.cropped(turned)
    return turned.moved(*lattice.snapped(-box.x, -box.y))
