"""The solver and the search for a parent, each in a process of its own."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from pygame import Rect

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.process_job import ProcessJob
from game.life.pattern import Pattern, too_far
from game.life.rule import Rule
from game.life.world import World
from game.puzzles.attempt import Pieces
from game.puzzles.judging.judge import judge
from game.puzzles.level import Level
from game.puzzles.solver.cheapest import TIME_LIMIT, Answer, start_solver
from game.puzzles.solver.parent import MAX_AREA, Ancestry, start_parent_search
from game.render.thumbnail import thumbnail
from game.screens.board.selection import Selection
from game.ui.app import App
from game.ui.dialog import Choice, Dialog
from game.ui.frame import Ui
from game.ui.layout import GAP, take_bottom, take_left
from game.ui.widgets import progress_bar

T = TypeVar("T")


class _Search(Dialog, Generic[T]):
    size = 600, 300
    worker: ProcessJob[T]
    rule: Rule
    finished = stopped = False

    def update(self, seconds: float) -> bool:
        if self.finished:
            return False
        self.finished = self.worker.done
        if self.finished:
            try:
                self.worker.result()
            except GliderError:
                self.leave()
                raise
        return True

    def settle(self) -> None:
        self.worker.wait()

    @property
    def concluded(self) -> bool:
        return self.finished and not self.stopped

    @property
    def waiting_text(self) -> str:
        return (
            _("Stopped with no answer.")
            if self.stopped
            else _("Searching, for up to {n} seconds...").format(n=int(TIME_LIMIT))
        )

    def _stop(self) -> None:
        self.stopped = True
        self.worker.cancel()

    def closed(self) -> None:
        self.worker.cancel()

    def offer(self) -> list[Choice]:
        """What can be done with the result."""
        raise NotImplementedError

    def choices(self) -> Sequence[Choice]:
        return [*self.offer(), *super().choices()] if self.finished else [(_("Stop"), self._stop)]

    def show(self, ui: Ui, area: Rect, cells: Pattern | None, text: str) -> None:
        if not self.finished:
            progress_bar(ui, take_bottom(area, 2 * GAP, GAP), self.worker.progress)
        if cells:
            picture = take_left(area, area.h, 2 * GAP)
            ui.surface.blit(thumbnail(cells, self.rule, picture.size, ui.theme, 16), picture)
        ui.paragraph(text, area)


class SolveDialog(_Search[Answer]):
    """Runs the solver on a level, and offers its answer."""

    def __init__(self, app: App, level: Level, use: Callable[[Pieces], object]) -> None:
        super().__init__(app)
        self.title, self._level, self._use, self.rule = _("Solver"), level, use, level.world.rule
        self.worker, self._has_par = start_solver(level), judge(level, level.solution).won

    def body(self, ui: Ui, area: Rect) -> None:
        answer, level = self.worker.best, self._level
        text = answer.describe() if answer.solution or self.concluded else self.waiting_text
        if self._has_par and answer.beats(level):
            text += "\n\n" + _("This beats your par of {n}.").format(n=level.par)
        self.show(ui, area, level.united(answer.solution), text)

    def offer(self) -> list[Choice]:
        solution = self.worker.best.solution
        return [(_("Use as the solution"), self.then(lambda: self._use(solution)))] if solution else []


class ParentDialog(_Search[Ancestry]):
    """Seeks a generation that leads to the selection."""

    def __init__(self, app: App, selection: Selection) -> None:
        super().__init__(app)
        rect, self.rule = selection.rect, selection.world.rule
        if rect is None or rect.area > MAX_AREA:
            raise GliderError(_("Select an area of at most {n} cells.").format(n=MAX_AREA))
        if World().rect.overlap(rect) != rect:
            raise too_far()
        self.title, self._selection = _("Find a parent"), selection
        self.worker = start_parent_search(selection.lift().grid(rect), self.rule, rect[:2], TIME_LIMIT)
        self._around = rect.grown(self.rule.reach)

    def body(self, ui: Ui, area: Rect) -> None:
        found = self.worker.best
        self.show(
            ui, area, found.parent, found.describe() if found.parent or self.concluded else self.waiting_text
        )

    def offer(self) -> list[Choice]:
        parent = self.worker.best.parent
        return (
            [(_("Put it on the board"), self.then(lambda: self._selection.put(parent, self._around)))]
            if parent
            else []
        )
