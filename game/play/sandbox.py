"""The sandbox's model: a timeline, with an undo history that is separate from time."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from game.base.jobs import Progress, unwatched
from game.formats.document import Document
from game.life.board import Board, Snapshot
from game.life.engine import new_board
from game.life.pattern import Cell, Pattern, Rect
from game.life.world import World
from game.play.edits import Batch, Draw, Edit, Wipe, apply
from game.play.history import History
from game.play.settling import Settling
from game.play.still import unfolded_cells
from game.play.timeline import Script, Source, Timeline

UNDO_BYTES = 64 << 20
_MOST_CARRIED = 4_000_000
_MOST_SAMPLES = 1024
_Moment = tuple[Script, int]


@dataclass(frozen=True, eq=False)
class Status:
    """All that the window shows of a sandbox, safe to read from another thread."""

    snapshot: Snapshot
    generation: int
    script: Script
    end: int
    populations: tuple[tuple[int, int], ...]
    """Samples of generation and population, in order."""
    can_undo: bool
    can_redo: bool
    notice: str
    previous: Snapshot | None


class Sandbox:
    def __init__(
        self, world: World, pattern: Pattern, generation: int = 0, source: Source | None = None
    ) -> None:
        self.timeline = Timeline(
            Script(new_board(world, pattern).snapshot(), generation, (), source or Source())
        )
        self.shows_previous = False
        self._history = History[_Moment]()
        self._populations: dict[int, int] = {}
        self._settling = Settling()
        self._watched = generation

    def edit(self, edit: Edit, joined: bool = False) -> None:
        """Change the present. A `joined` edit is undone with the one before, as part of one stroke."""
        before = self._moment()
        self.timeline.edit(edit)
        if not joined:
            self._history.record(before)
        self._forget_from(self.timeline.generation)

    def start_over(self, document: Document, source: Source, edit: Edit | None = None) -> None:
        """Begin a new run from a document and perhaps an edit on top, such as a soup."""
        board = new_board(document.world, document.pattern)
        if edit is not None:
            apply(edit, board)
        self._begin(board, document.generation, source)

    def change_world(self, world: World) -> None:
        """Go on in another world with the cells that fit, middle on middle."""
        old, board = self.timeline.board, new_board(world)
        dx, dy = world_offset(old.world, world, old.bbox)
        kept = old.bbox and old.bbox.overlap(world.rect.moved(-dx, -dy))
        if kept:
            rows = max(64, (1 << 22) // kept.w) if old.population > 1 << 22 else kept.h
            for y in range(kept.y, kept.bottom, rows):
                cells = old.cells(Rect(kept.x, y, kept.w, min(rows, kept.bottom - y)))
                board.write(_living(cells, old.world, world).moved(dx, dy))
        self._begin(board, self.timeline.generation, self.timeline.script.source)

    def reset(self) -> None:
        """Back to the first generation, bringing along what was placed since."""
        script = self.timeline.script
        kept = script.until(script.first)
        placed = _placed(script.origin.world, [edit for _when, edit in script.edits[kept:]])
        if kept == len(script.edits) or placed is None:
            self.timeline.seek(script.first)
        else:
            self._history.record(self._moment())
            edits = (*script.edits[:kept], (script.first, Draw(placed)))
            self._rewrite(replace(script, edits=edits), script.first)

    def undo(self, progress: Progress = unwatched) -> None:
        self._travel(self._history.undo, progress)

    def redo(self, progress: Progress = unwatched) -> None:
        self._travel(self._history.redo, progress)

    def status(self) -> Status:
        timeline, snapshot = self.timeline, self.timeline.board.snapshot()
        if timeline.generation < self._watched:
            self._settling = Settling()
        self._watched = timeline.generation
        self._settling.watch(snapshot, timeline.generation)
        self._sample(timeline.generation, snapshot.population)
        looks_back = self.shows_previous and timeline.generation > timeline.script.first
        return Status(
            snapshot,
            timeline.generation,
            timeline.script,
            timeline.end,
            tuple(sorted(self._populations.items())),
            self._history.can_undo,
            self._history.can_redo,
            self._settling.notice,
            timeline.peek(timeline.generation - 1) if looks_back else None,
        )

    def _moment(self) -> _Moment:
        return self.timeline.script, self.timeline.generation

    def _begin(self, board: Board, generation: int, source: Source) -> None:
        self._history.record(self._moment())
        self._history.trim(
            lambda past: sum({id(s.origin): s.origin.nbytes for s, _g in past}.values()) > UNDO_BYTES
        )
        self._rewrite(Script(board.snapshot(), generation, (), source), generation)

    def _travel(self, move: Callable[[_Moment], _Moment], progress: Progress) -> None:
        present = self._moment()
        script, generation = move(present)
        if script is present[0]:
            return
        # Within one run the clock stays where it is; another run resumes where it was left.
        same_run = script.origin is present[0].origin
        self._rewrite(script, present[1] if same_run else generation, progress)

    def _rewrite(self, script: Script, generation: int, progress: Progress = unwatched) -> None:
        self._forget_from(script.agrees_until(self.timeline.script))
        self.timeline.rewrite(script, generation, progress)

    def _forget_from(self, generation: float) -> None:
        self._settling = Settling()
        self._populations = {when: n for when, n in self._populations.items() if when < generation}

    def _sample(self, generation: int, population: int) -> None:
        self._populations[generation] = population
        if len(self._populations) > _MOST_SAMPLES:
            first = self.timeline.script.first
            spacing = 2 * (self.timeline.end - first) // _MOST_SAMPLES + 1
            kept = {(when - first) // spacing: when for when in sorted(self._populations, reverse=True)}
            self._populations = {when: self._populations[when] for when in kept.values()}


def _placed(world: World, edits: list[Edit]) -> Pattern | None:
    """What these edits put down, had no time passed between them; None if it is too much to carry."""
    board = new_board(world)
    for edit in edits:
        # Moving or turning cells that had merely grown there places nothing.
        wiped = (
            [each.rect for each in edit.edits if isinstance(each, Wipe)] if isinstance(edit, Batch) else []
        )
        if not wiped or any(unfolded_cells(board, rect) for rect in wiped):
            apply(edit, board)
        if board.population > _MOST_CARRIED:
            return None
    return board.cells()


def world_offset(old: World, new: World, cells: Rect | None) -> Cell:
    """How cells move between worlds: middle to middle, and not at all onto an endless side."""
    middle = (cells.x + cells.w // 2, cells.y + cells.h // 2) if cells else (0, 0)
    dx, dy = (
        after // 2 - (before // 2 if before else at) if after else 0
        for before, after, at in zip((old.width, old.height), (new.width, new.height), middle, strict=True)
    )
    return new.rule.lattice.snapped(dx, dy)


def _living(cells: Pattern, old: World, new: World) -> Pattern:
    """The cells as another rule has them: dying states and colours mean nothing there."""
    if old.rule == new.rule:
        return cells
    return (cells if old.rule.immigration else cells.where(cells.states == 1)).with_state(1)
