"""Edits turned into a level's pieces, and the player's attempt at a level."""

from collections.abc import Iterable
from dataclasses import replace

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.pattern import Cell, Pattern, Rect
from game.life.pose import orientations
from game.life.soup import soup
from game.play.edits import Batch, Draw, Edit, Erase, Fill, Place, Wipe
from game.play.history import History
from game.play.pieces import Piece
from game.puzzles.level import Level

Pieces = tuple[Piece, ...]


def edited(level: Level, pieces: Pieces, edit: Edit, whole_stamps: bool = True) -> Pieces:
    """The pieces after an edit. Erasing part of a stamp removes it if `whole_stamps`, else breaks it up."""
    match edit:
        case Place():
            return (*pieces, stamp_piece(level, edit))
        case Draw(cells):
            new = level.world.wrapped(cells).with_state(1) - level.united(pieces)
            if pieces and pieces[-1].cells is not None and new:
                return (*pieces[:-1], Piece.of(level.cells(pieces[-1]) | new))
            return (*pieces, Piece.of(new)) if new else pieces
        case Erase(cells):
            return tuple(_without(level, pieces, level.world.wrapped(cells), whole_stamps))
        case Wipe(rect):
            return edited(level, pieces, Erase(Pattern.filled(rect)), whole_stamps)
        case Fill(rect, density, seed):
            cells = Pattern.from_grid(soup(rect, density, seed, level.world.rule), rect.x, rect.y)
            return edited(level, pieces, Batch((Wipe(rect), Draw(cells))), whole_stamps)
        case Batch(edits):
            for each in edits:
                pieces = edited(level, pieces, each, whole_stamps)
            return pieces


def _without(level: Level, pieces: Pieces, erased: Pattern, whole_stamps: bool) -> Iterable[Piece]:
    for piece in pieces:
        cells = level.cells(piece)
        left = cells - erased
        if len(left) == len(cells) > 0:
            yield piece
        elif left and not (piece.stamp and whole_stamps):
            yield Piece.of(left)


def stamp_piece(level: Level, place: Place) -> Piece:
    """The piece for a stamp put down on any image of the board, which may be a mirrored one."""
    world, cells = level.world, place.cells
    for copy, _part in world.parts(Rect(*next(iter(cells), (0, 0)), 1, 1)):
        if any(copy.offset):
            cells = Pattern.of(copy.home(Rect(*cell, 1, 1))[:2] for cell in cells)
    for turn in (place.pose, *orientations(world.rule.lattice)):
        piece = Piece(place.stamp).posed(replace(turn, phase=place.pose.phase))
        laid = piece.laid(world.rule, level.shapes)
        if laid.cropped() == cells.cropped():
            return replace(piece, at=(cells.box.x - laid.box.x, cells.box.y - laid.box.y))
    raise GliderError(_("The stamp does not fit the cells beyond this seam; place it on the board."))


class Attempt:
    """What the player has placed. It is always legal."""

    def __init__(self, level: Level, earlier: Iterable[Pieces] = ()) -> None:
        """Undo goes back through the `earlier` attempts, the last of which is taken up."""
        self.level = level
        self.placements: Pieces = ()
        self.history = History[Pieces]()
        for pieces in earlier:
            if is_legal(level, pieces):
                self.set(pieces)

    def set(self, pieces: Pieces, joined: bool = False) -> None:
        if pieces != self.placements:
            if not joined:
                self.history.record(self.placements)
            self.placements = pieces

    def after(self, edit: Edit) -> Pieces:
        """The placements after an edit, or a `GliderError`. A stroke keeps the cells that may be placed."""
        level = self.level
        if isinstance(edit, Draw):
            free = (
                (level.world.wrapped(edit.cells) & level.zone)
                - level.start_cells
                - level.united(self.placements)
            )
            allowed = Pattern.of(list(free)[: level.left(self.placements).cells])
            edit = Draw(allowed) if allowed else edit
        pieces = edited(level, self.placements, edit)
        if refusal := level.refusal(pieces):
            raise GliderError(refusal.reason)
        return pieces

    def piece_at(self, cell: Cell) -> Piece | None:
        home = self.level.world.wrap_cell(cell)
        return next((piece for piece in self.placements if home and home in self.level.cells(piece)), None)

    def stamp_around(self, cell: Cell) -> Piece | None:
        """The placed stamp whose bounding box holds a cell."""
        level = self.level
        home, stamps = level.world.wrap_cell(cell), (piece for piece in self.placements if piece.stamp)
        boxes = ((piece, Pattern.filled(piece.laid(level.world.rule, level.shapes).box)) for piece in stamps)
        return next((piece for piece, box in boxes if home and home in level.world.wrapped(box)), None)

    def undo(self) -> None:
        self.placements = self.history.undo(self.placements)

    def redo(self) -> None:
        self.placements = self.history.redo(self.placements)


def is_legal(level: Level, pieces: Pieces) -> bool:
    """Whether saved pieces can still be placed, though the level may have changed since."""
    try:
        return level.refusal(pieces) is None
    except GliderError:
        return False
