"""Yesterday and today, painted side by side."""

from dataclasses import dataclass
from string import ascii_uppercase

from pygame import Rect

from game.base.i18n import _
from game.puzzles.yesterday.one_square import says_nothing_more, tally
from game.puzzles.yesterday.puzzle import Known, squares_in
from game.puzzles.yesterday.session import YesterdaySession
from game.render.text import LINE
from game.render.theme import mix
from game.screens.yesterday import squares
from game.screens.yesterday.layout import HEADING, LABELS, BoardPlace
from game.ui.frame import Ui, text_width
from game.ui.layout import GAP

_CREST = 0.12
"""The width of the bright wave that reveals the answer, as a share of the board's diagonal."""


@dataclass(frozen=True)
class BoardsPainter:
    """One frame of both boards."""

    ui: Ui
    session: YesterdaySession
    yesterday: BoardPlace
    today: BoardPlace
    pointed: int | None
    counts: bool
    """Whether today's squares show how many live neighbours they have so far."""
    revealed: float
    """How far the wave has run after a win, from 0 to 1."""

    def paint(self) -> None:
        session = self.session
        left = 0 if session.won else session.puzzle.open(session.known).bit_count()
        self._frame(self.yesterday, _("Yesterday"), _("{n} hidden").format(n=left) if left else "")
        self._frame(self.today, _("Today"), _("1, 2, 3: neighbours found") if self.counts and left else "")
        for square in squares_in(session.puzzle.board):
            if (since := self._since_wave(square)) > 0:
                self._answer(square, since)
            else:
                self._yesterday(square)
                self._today(square)
        for square in squares_in(session.broken):
            squares.ring(self.ui, self._rect(self.yesterday, square), self.ui.theme.danger, 3)
        if self.pointed is not None:
            for place in (self.yesterday, self.today):
                block = self._rect(place, self.pointed).inflate(2 * place.side, 2 * place.side)
                squares.ring(self.ui, block.clip(place.rect), self.ui.theme.zone)
                squares.ring(self.ui, self._rect(place, self.pointed), self.ui.theme.zone, 1)
        self._hint()

    def _rect(self, place: BoardPlace, square: int) -> Rect:
        return place.of(self.session.puzzle.cell(square))

    def _frame(self, place: BoardPlace, name: str, note: str) -> None:
        ui, theme, puzzle, rect = self.ui, self.ui.theme, self.session.puzzle, place.rect
        head = Rect(rect.x, rect.y - HEADING, max(rect.w, 88), LINE)
        ui.text(name, head, theme.accent, bold=True)
        if text_width(name + note) + GAP <= rect.w:
            ui.text(note, head, theme.dim, "right")
        wall = Rect(rect.x - 2, rect.y - 2, rect.w + 5, rect.h + 5)
        ui.fill(wall, theme.grid)
        supposing = place is self.yesterday and self.session.marks.tried is not None and not self.session.won
        ui.outline(wall, theme.target if supposing else theme.edge, 2)
        column, row = (-1, -1) if self.pointed is None else puzzle.cell(self.pointed)
        for x in range(puzzle.width):
            label = Rect(place.of((x, 0)).x, rect.y - LINE - 3, place.side, LINE)
            ui.text(
                ascii_uppercase[x],
                label,
                theme.text if x == column else theme.dim,
                "centre",
                bold=x == column,
            )
        for y in range(puzzle.height):
            label = Rect(rect.x - LABELS, place.of((0, y)).y, LABELS - 5, place.side)
            ui.text(str(y + 1), label, theme.text if y == row else theme.dim, "right", bold=y == row)

    def _ground(self, rect: Rect, square: int) -> None:
        theme = self.ui.theme
        lit = self.pointed is not None and self.session.puzzle.blocks[self.pointed] >> square & 1
        squares.ground(self.ui, rect, mix(theme.background, theme.zone, 0.16 if lit else 0))

    def _yesterday(self, square: int) -> None:
        ui, session, rect, own = self.ui, self.session, self._rect(self.yesterday, square), 1 << square
        firm, tried = (
            session.marks.firm,
            session.marks.tried or (session.hint.tried if session.hint else Known()),
        )
        self._ground(rect, square)
        if session.puzzle.given.alive & own:
            squares.cell(ui, rect, ui.theme.survivor)
        elif firm.squares & own:
            squares.marked(ui, rect, bool(firm.alive & own))
        elif not session.puzzle.given.dead & own:
            squares.tile(ui, rect)
            if tried.squares & own:
                squares.tried(ui, rect, bool(tried.alive & own))

    def _today(self, square: int) -> None:
        """A square that has nothing more to tell fades, so that the eye goes to those that have."""
        ui, theme, rect = self.ui, self.ui.theme, self._rect(self.today, square)
        count = tally(self.session.puzzle, self.session.known, square)
        done = says_nothing_more(count)
        self._ground(rect, square)
        if count.today:
            squares.cell(ui, rect, mix(theme.background, theme.survivor, 0.5 if done else 1))
        if self.session.broken >> square & 1:
            squares.ring(ui, rect, theme.danger, 3)
            squares.sign(ui, rect, "!", theme.background if count.today else theme.danger)
        elif self.counts and not done and count.alive:
            squares.sign(ui, rect, str(count.alive), theme.background if count.today else theme.text)

    def _since_wave(self, square: int) -> float:
        puzzle = self.session.puzzle
        along = sum(puzzle.cell(square)) / (puzzle.width + puzzle.height)
        return self.revealed * (1 + 2 * _CREST) - along

    def _answer(self, square: int, since: float) -> None:
        """Behind the wave the marks and lids are gone, and only the picture is left."""
        ui, theme, session = self.ui, self.ui.theme, self.session
        flash = max(0.0, 1 - since / (2 * _CREST))
        for place, live, strength in (
            (self.yesterday, session.known.alive, 1),
            (self.today, session.puzzle.today, 0.5),
        ):
            rect = self._rect(place, square)
            squares.ground(ui, rect, mix(theme.background, theme.glow, flash))
            if live >> square & 1:
                colour = mix(mix(theme.background, theme.survivor, strength), theme.newborn, flash)
                ui.fill(Rect(rect.topleft, (rect.w + 1, rect.h + 1)), colour)

    def _hint(self) -> None:
        ui, hint = self.ui, self.session.hint
        if hint is None:
            return
        for square in squares_in(hint.clues):
            squares.ring(ui, self._rect(self.today, square), ui.theme.target, 3)
        for square in squares_in(hint.shared):
            squares.dot(ui, self._rect(self.yesterday, square), ui.theme.target)
        for square in squares_in(hint.found.squares):
            squares.ring(ui, self._rect(self.yesterday, square), ui.theme.target, 3)
