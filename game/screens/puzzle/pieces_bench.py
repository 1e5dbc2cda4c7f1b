"""The puzzle's tools: besides putting pieces down, they drag, nudge and turn those that are down."""

from collections.abc import Callable
from dataclasses import replace

from game.base.i18n import N_, _
from game.life.pattern import Cell, Pattern
from game.play.edits import Batch, Draw, Edit, Erase, Place
from game.play.hand import Held
from game.play.pieces import Piece
from game.play.stamps import Stamp
from game.puzzles.attempt import Pieces
from game.puzzles.moving import Grip
from game.puzzles.session import Session
from game.render.overlay import Overlay
from game.render.theme import mix
from game.screens.board.canvas import Canvas
from game.screens.board.view import BoardView
from game.screens.board.workbench import Workbench
from game.ui.actions import Handler
from game.ui.keys import ARROWS

_FORBIDDEN = (
    ("rotate", ("turn", "turn_back"), N_("Stamps cannot be turned in this level.")),
    ("flip", ("flip_x", "flip_y"), N_("Stamps cannot be flipped in this level.")),
    ("rotate", ("flip_y",), N_("In this level stamps flip only from left to right.")),
    ("phase", ("phase", "phase_back"), N_("Stamps cannot change phase in this level.")),
)
"""A transform, the actions that need it, and what they say in a level without it."""


class PiecesBench(Workbench):
    """A workbench on which the stamp last touched stays chosen, for the arrows and the posing keys."""

    def __init__(self, view: BoardView, canvas: Canvas, session: Session) -> None:
        super().__init__(view, canvas, ("draw", "erase", "hand"))
        self.stamps: list[Stamp] = []
        self.lanes_shown = False
        """Whether the forecast shows which way a ship will fly."""
        self._session = session
        self._chosen: Piece | None = None
        self._dragged: Grip | None = None
        self._has_moved = False

    @property
    def chosen(self) -> Grip | None:
        piece = self._chosen
        return self._grip(piece) if piece and piece in self._session.attempt.placements else None

    def _grip(self, piece: Piece, at: Cell | None = None) -> Grip:
        stamp = next(stamp for stamp in self.stamps if stamp.id == piece.stamp)
        return Grip.on(self._session.level, piece, stamp, at)

    def choose_last(self) -> None:
        placements = self._session.attempt.placements
        self._chosen = placements[-1] if placements and placements[-1].stamp else None

    @property
    def posable(self) -> Held | None:
        grip = self._dragged or (None if self.held else self.chosen)
        return grip.held if grip else self.held

    def pose(self, change: Callable[[Held], Held]) -> None:
        if self._dragged and self._dragged.held:
            self._dragged, self._has_moved = replace(self._dragged, held=change(self._dragged.held)), True
        elif self.held:
            super().pose(change)
        elif (grip := self.chosen) and grip.held:
            ways = list(grip.posed(change(grip.held)))
            self._move(next((way for way in ways if self._session.trying(way) is not None), ways[0]))

    def _move(self, edit: Edit) -> None:
        self.canvas.edit(edit)
        self.choose_last()
        self.app.sound("stamp")

    def handlers(self) -> dict[str, Handler]:
        if grip := self.chosen:
            return super().handlers() | {"delete": Handler(lambda: self.canvas.edit(Erase(grip.cells)))}
        return super().handlers()

    def key(self, chord: str) -> bool:
        arrow = chord.removeprefix("shift+")
        if self.view.cursor is None and arrow in ARROWS and not self._dragged and (grip := self.chosen):
            self._move(grip.nudged(ARROWS[arrow], along_lane=chord != arrow))
            return True
        if self.posable and (refusal := self._refusal(chord)):
            self.app.say(refusal)
            return True
        return super().key(chord)

    def _refusal(self, chord: str) -> str | None:
        action = self.app.bindings.action(chord, self.app.handlers())
        for transform, actions, text in _FORBIDDEN:
            if action in actions and transform not in self.transforms:
                return _(text)
        return None

    def escape(self) -> bool:
        dragged, self._dragged = self._dragged, None
        return dragged is not None or super().escape()

    def _under(self, cell: Cell) -> Piece | None:
        """The piece that a press here takes hold of. An empty hand need not hit one of its live cells."""
        attempt = self._session.attempt
        if self._session.clock.generation or not (self.held or self.tool == "draw"):
            return None
        if piece := attempt.piece_at(cell):
            in_the_way = self.held and piece.stamp and not self.canvas.accepts(self.held.placed(cell))
            return piece if in_the_way or not self.held else None
        draws = attempt.level.left(attempt.placements).cells > 0
        return None if self.held or draws else attempt.stamp_around(cell)

    def begin(self, cell: Cell, erasing: bool) -> None:
        if self._session.clock.generation and self._session.attempt.piece_at(cell):
            self._session.retry()
        piece = None if erasing else self._under(cell)
        if piece is None:
            had_chosen, self._chosen = self.chosen, None
            if erasing or self.held or self._session.level.tools.cells or not had_chosen:
                super().begin(cell, erasing)
        elif self.view.cursor is not None:
            grip = self._grip(piece, cell) if piece.stamp else Grip(Pattern.of([cell]), cell)
            self.canvas.edit(Erase(grip.cells))
            self.held = grip.held
        else:
            self._dragged = self._grip(piece, cell) if piece.stamp else Grip(Pattern.of([cell]), cell)
            self._chosen, self._has_moved = piece if piece.stamp else None, False

    def extend(self, cell: Cell) -> None:
        self._has_moved |= self._dragged is not None and cell != self._dragged.at
        super().extend(cell)

    def release(self) -> None:
        move, grip, self._dragged = self._dragging, self._dragged, None
        if move:
            self._move(move)
        elif grip and not grip.held:
            self.canvas.edit(Erase(grip.cells))
            self.app.sound("erase")
        super().release()

    @property
    def _dragging(self) -> Edit | None:
        mouse = self.app.inputs.mouse
        return (
            self._dragged.to(self.view.cell_at(mouse))
            if self._dragged and self._has_moved and mouse
            else None
        )

    @property
    def ghost(self) -> Place | None:
        cell = self.view.pointed
        return None if self._dragged or (cell and self._under(cell)) else super().ghost

    @property
    def pending(self) -> Edit | None:
        """What letting go, or else a click, would do."""
        cell = self.view.pointed
        if self._dragged or self.held:
            return self._dragging or self.ghost
        may_draw = cell and self.tool == "draw" and self._session.level.tools.cells and not self._under(cell)
        return Draw(Pattern.of([cell])) if cell and may_draw else None

    @property
    def hovering(self) -> Pieces:
        """The placements as they would be after the pending edit, if that is allowed."""
        edit = self.pending
        return (edit and self._session.trying(edit)) or self._session.attempt.placements

    def draw_ghost(self, overlay: Overlay) -> None:
        """The pending piece as pale cells of the player's, and the place that it leaves as empty."""
        level, theme = self._session.level, overlay.theme
        placements, hovering = self._session.attempt.placements, self.hovering
        if hovering == placements:
            return
        now, then = level.united(placements), level.united(hovering)
        overlay.mark(overlay.shown(now - then), theme.background)
        overlay.own_cells(overlay.shown(then - now), mix(theme.background, theme.zone, 0.65))

    def draw(self, overlay: Overlay) -> None:
        """What goes over all else: a piece that may not go there, the chosen one's frame, the cursor."""
        theme, edit = overlay.theme, self.pending
        put = edit.edits[-1] if isinstance(edit, Batch) else edit
        if edit and isinstance(put, Place | Draw) and not isinstance(edit, Draw):
            refused = self._session.trying(edit) is None
            if refused:
                overlay.mark(put.cells, mix(theme.background, theme.danger, 0.35))
                overlay.mark(put.cells, theme.danger, "cross")
            if (held := self.posable) and (refused or not self.lanes_shown):
                self.draw_heading(overlay, held, put.cells)
        if (grip := self.chosen) and grip.held and not self._dragging:
            overlay.corners(overlay.shown(grip.held.placed(grip.at).cells).box, theme.text)
        if self.view.cursor is not None:
            overlay.brackets(self.view.cursor, theme.target)
