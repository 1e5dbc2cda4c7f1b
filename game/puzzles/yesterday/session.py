"""One Yesterday puzzle being played: the marks, a "what if", hints, and the player's record."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.analysis.names import indexed
from game.life.rule import LIFE
from game.play.history import History
from game.play.stamps import catalogue
from game.puzzles.campaign.progress import PlayerProgress, Record
from game.puzzles.judging.judge import judge
from game.puzzles.level import Level
from game.puzzles.yesterday.hints import Deduction, next_deduction
from game.puzzles.yesterday.one_square import contradictions
from game.puzzles.yesterday.puzzle import Known, puzzle_of
from game.puzzles.yesterday.reasoning import is_yesterday, solve
from game.puzzles.yesterday.saved_marks import Marks, SavedMarks, Unfinished

FREE_SLIPS = 2
"""Every answer costs par, so the second star is for not guessing: for making no more slips than these."""


class YesterdaySession:
    """The state of play. With no `progress` and no `saved` it is a test play, which leaves no trace."""

    def __init__(
        self,
        level: Level,
        progress: PlayerProgress | None = None,
        path: Path | None = None,
        saved: SavedMarks | None = None,
    ) -> None:
        puzzle = puzzle_of(level)
        if not (puzzle and is_yesterday(level) and (solved := solve(puzzle))):
            raise GliderError(
                _("this is not a Yesterday puzzle with one answer that reasoning reaches"), path
            )
        self.level, self.puzzle = level, puzzle
        self._yesterday, self.difficulty = solved
        self._progress, self._path, self._saved = progress, path, saved
        self.record = progress.record(level, path) if progress else Record()
        self.history = History[Marks]()
        self.hint: Deduction | None = None
        self.won = False
        self._kept = saved.of(puzzle) if saved else Unfinished()
        self.slips = self._kept.slips
        """How many strokes, outside a "what if", have brought a contradiction."""
        self._stroke_slipped = False
        self._show(self._kept.marks)

    @property
    def known(self) -> Known:
        return self.puzzle.given.plus(self.marks.all)

    @property
    def markable(self) -> int:
        """The squares that can be marked now. A "what if" leaves the firm marks alone."""
        fixed = self.puzzle.given if self.marks.tried is None else self.puzzle.given.plus(self.marks.firm)
        return 0 if self.won else self.puzzle.open(fixed)

    @property
    def famous_name(self) -> str | None:
        """What the answer is called, if it is one of the built-in patterns."""
        return indexed(catalogue(LIFE), LIFE).of_shape(self.puzzle.pattern(self._yesterday))

    def mark(self, squares: int, alive: bool | None, joined: bool = False) -> bool:
        """Mark squares, or open them again with None; True if any changed. `joined` goes on with a stroke."""
        squares &= self.markable
        new = Known() if alive is None else Known(alive=squares) if alive else Known(dead=squares)
        firm, tried = self.marks
        if tried is None:
            return self._change(Marks(firm.within(~squares).plus(new)), joined)
        return self._change(Marks(firm, tried.within(~squares).plus(new)), joined)

    def mark_only(self, alive: int) -> None:
        """Put these live squares in place of all the marks."""
        if not self.won:
            self._change(Marks(Known(alive=alive)))

    def suppose(self) -> None:
        """Begin a "what if"."""
        self._change(Marks(self.marks.firm, Known()))

    def take_back(self) -> None:
        self._change(Marks(self.marks.firm))

    def keep_tried(self) -> None:
        self._change(Marks(self.marks.all))

    def clear(self) -> None:
        self._change(Marks())

    def undo(self) -> None:
        self.hint = None
        self._show(self.history.undo(self.marks))

    def redo(self) -> None:
        self.hint = None
        self._show(self.history.redo(self.marks))

    @property
    def hint_costs_a_star(self) -> bool:
        return not (self.record.hints or self.record.unaided)

    def take_hint(self, near: int) -> None:
        """Show a hint: the author's own first, if there are any. If one is showing, make its marks."""
        if self.hint and self.hint.found.squares:
            found = self.hint.found
            self._change(Marks(self.marks.firm.within(~found.squares).plus(found)), by_hint=True)
            return
        seen = self.record.hints
        if seen < len(self.level.hints):
            self.hint = Deduction(_(self.level.hints[seen]), Known())
        else:
            self.hint = next_deduction(self.puzzle, self.marks.firm, self._yesterday, near)
        self._note(lambda record: replace(record, hints=max(record.hints, seen + 1)))

    def save(self) -> None:
        """Keep the marks. A puzzle that is won will start afresh."""
        left = Unfinished() if self.won else Unfinished(self.marks, self.slips)
        if self._saved and left != self._kept:
            self._saved.keep(self.puzzle, left)
            self._kept = left

    def _change(self, marks: Marks, joined: bool = False, by_hint: bool = False) -> bool:
        if marks == self.marks:
            return False
        if not joined:
            self.history.record(self.marks)
            self._stroke_slipped = False
        # A hint stays while the player makes the marks that it asks for, one by one.
        asked, firm = self.hint.found if self.hint else Known(), marks.firm
        if firm.within(~asked.squares) != self.marks.all.within(~asked.squares) or marks.tried is not None:
            self.hint = None
        if firm.within(asked.squares) == asked:
            self.hint = None
        before = contradictions(self.puzzle, self.puzzle.given.plus(self.marks.firm))
        self._show(marks)
        # Mending one wrong mark can lay bare another, and that is no slip of the player's.
        if marks.tried is None and self.broken & ~before and not (self._stroke_slipped or by_hint):
            self.slips, self._stroke_slipped = self.slips + 1, True
        return True

    def _show(self, marks: Marks) -> None:
        self.marks = marks
        self.broken = contradictions(self.puzzle, self.known)
        # The judge sees only live cells, so the last dead squares need no marks.
        pieces = self.puzzle.pieces(marks.all.alive)
        self.won = not self.broken and not self.level.refusal(pieces) and judge(self.level, pieces).won
        if self.won:
            self.hint = None
            careful = self.slips <= FREE_SLIPS
            self._note(
                lambda old: replace(old.after_winning(self.level, pieces), at_par=old.at_par or careful)
            )

    def _note(self, change: Callable[[Record], Record]) -> None:
        self.record = change(self.record)
        if self._progress:
            self._progress.change(self.level, self._path, change)
