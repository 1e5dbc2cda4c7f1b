"""The sandbox's model: a timeline, with an undo history that is separate from time."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from time import perf_counter

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.jobs import Cancelled, Progress, unwatched
from game.formats.document import Document
from game.life.board import Board, Snapshot
from game.life.engine import new_board
from game.life.families.live_part import live_population
from game.life.families.marked import MarkedRule
from game.life.hashlife.snapshot import TreeSnapshot, fits_a_tree
from game.life.pattern import Cell, Pattern, Rect, is_listable
from game.life.snapshot_pattern import SnapshotPattern
from game.life.tree_pattern import TreePattern
from game.life.world import Edges, World
from game.play.edits import Batch, Draw, Edit, Wipe, apply, is_listed
from game.play.history import History
from game.play.settling import Settling
from game.play.timeline import Bookmark, Provenance, Script, Timeline
from game.play.unfolding import unfolded_cells

UNDO_BYTES = 64 << 20
_MOST_CARRIED = 4_000_000
_MOST_SAMPLES = 1024
_PREVIOUS_SECONDS = 0.1


@dataclass(frozen=True, eq=False)
class SandboxStatus:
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

    def document(self) -> Document:
        """The board with its credits, to save."""
        return replace(
            self.script.source.credits,
            pattern=SnapshotPattern(self.snapshot),
            world=self.snapshot.world,
            generation=self.generation,
            frame=None,
            has_rule=True,
        )


@dataclass(eq=False)
class _Moment:
    """A state to come back to. A run that another has replaced is kept as it was left."""

    script: Script
    left: Bookmark | None = None
    populations: dict[int, int] = field(default_factory=dict)

    @property
    def snapshots(self) -> list[Snapshot]:
        return [self.script.origin, *(self.left.snapshots if self.left else ())]


class Sandbox:
    """A board to edit, run, rewind and undo. It belongs to one thread."""

    def __init__(
        self, world: World, pattern: Pattern, generation: int = 0, source: Provenance | None = None
    ) -> None:
        self.timeline = Timeline(
            Script(
                new_board(world, pattern, generation=generation).snapshot(),
                generation,
                (),
                source or Provenance(),
            )
        )
        self.shows_previous = False
        self.seeks_previous = False
        """Whether the last `status` lacked the previous generation, so that another should be asked for."""
        self._history = History[_Moment]()
        self._populations: dict[int, int] = {}
        self._settling = Settling()
        self._watched = generation

    def edit(self, edit: Edit, joined: bool = False) -> None:
        """Change the present. A `joined` edit is undone with the one before, as part of one stroke."""
        before = _Moment(self.timeline.script)
        self.timeline.edit(edit)
        if not joined:
            self._history.record(before)
        self._forget_from(self.timeline.generation)

    def start_over(self, document: Document, source: Provenance, edit: Edit | None = None) -> None:
        """Begin a new run from a document and perhaps an edit on top, such as a soup."""
        board = new_board(document.world, document.pattern, generation=document.generation)
        if edit is not None:
            apply(edit, board)
        self._begin(board, document.generation, source)

    def change_world(self, world: World) -> bool:
        """Go on in another world with the cells that fit, middle on middle. False if some did not."""
        old, script, now = self.timeline.board.snapshot(), self.timeline.script, self.timeline.generation
        if isinstance(old, TreeSnapshot):
            cells = TreePattern(old).moved(*world_offset(old.world, world, old.bbox))
            cells = cells if world.edges is Edges.INFINITE else cells.within(world.rect)
            if not (fits_a_tree(world) or is_listable(cells)):
                raise GliderError(_("This board is too large for that world. Delete some of it first."))
            board, all_fitted = new_board(world, cells, generation=now), cells.population == old.population
        else:
            board = new_board(world, generation=now)
            all_fitted = _carry(old, board)
        self._begin(board, now, script.source, script.edited)
        return all_fitted

    def reset(self) -> None:
        """Back to the first generation, bringing along what was placed since."""
        script = self.timeline.script
        kept = script.until(script.first)
        placed = _placed(script.origin.world, [edit for _when, edit in script.edits[kept:]])
        if kept == len(script.edits) or placed is None:
            self.timeline.seek(script.first)
        else:
            self._history.record(_Moment(script))
            edits = (*script.edits[:kept], (script.first, Draw(placed)))
            self._rewrite(replace(script, edits=edits), script.first)

    def undo(self, progress: Progress = unwatched) -> None:
        self._travel(self._history.undo, progress)

    def redo(self, progress: Progress = unwatched) -> None:
        self._travel(self._history.redo, progress)

    def status(self) -> SandboxStatus:
        timeline, snapshot = self.timeline, self.timeline.board.snapshot()
        if timeline.generation < self._watched:
            self._settling = Settling()
        self._watched = timeline.generation
        self._settling.watch(snapshot, timeline.generation)
        self._sample(timeline.generation, live_population(snapshot))
        return SandboxStatus(
            snapshot,
            timeline.generation,
            timeline.script,
            timeline.end,
            tuple(sorted(self._populations.items())),
            self._history.can_undo,
            self._history.can_redo,
            self._settling.notice,
            self._previous(),
        )

    def _previous(self) -> Snapshot | None:
        """Far on it takes long to work out, so that is done a little at a time."""
        timeline, deadline, self.seeks_previous = self.timeline, perf_counter() + _PREVIOUS_SECONDS, False

        def in_time(_done: float) -> None:
            if perf_counter() > deadline:
                raise Cancelled

        if self.shows_previous and timeline.generation > timeline.script.first:
            try:
                return timeline.previous(in_time)
            except Cancelled:
                self.seeks_previous = True
        return None

    def _begin(self, board: Board, generation: int, source: Provenance, edited: bool = False) -> None:
        self._history.record(_Moment(self.timeline.script, self.timeline.bookmark(), self._populations))
        self._history.trim(
            lambda past: sum(kept.nbytes for kept in {s for m in past for s in m.snapshots}) > UNDO_BYTES
        )
        self._rewrite(Script(board.snapshot(), generation, (), source, edited), generation)

    def _travel(self, move: Callable[[_Moment], _Moment], progress: Progress) -> None:
        """Within one run the clock stays where it is; another run resumes where it was left."""
        present = _Moment(self.timeline.script)
        other = move(present)
        if other.left:
            present.left, present.populations = self.timeline.bookmark(), self._populations
            self.timeline.resume(other.left)
            self._populations, self._settling = other.populations, Settling()
        elif other is not present:
            self._rewrite(other.script, self.timeline.generation, progress)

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


def _carry(old: Snapshot, board: Board) -> bool:
    """Write the cells that fit on a board of another world, a band at a time. False if some did not."""
    world = board.world
    dx, dy = world_offset(old.world, world, old.bbox)
    kept = old.bbox and old.bbox.overlap(world.rect.moved(-dx, -dy))
    if kept:
        rows = max(64, (1 << 22) // kept.w) if old.population > 1 << 22 else kept.h
        for y in range(kept.y, kept.bottom, rows):
            cells = old.cells(Rect(kept.x, y, kept.w, min(rows, kept.bottom - y)))
            board.write(_living(cells, old.world, world).moved(dx, dy))
    if kept == old.bbox:
        return True
    # What lay outside may have been dying cells only, which the new rule would drop anyway.
    few = old.population <= _MOST_CARRIED
    return few and len(_living(old.cells(), old.world, world)) == board.population


def _placed(world: World, edits: list[Edit]) -> Pattern | None:
    """What these edits put down, had no time passed between them; None if it is too much to carry."""
    if not all(map(is_listed, edits)):
        return None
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
    """The cells as another rule has them: dying states and colours mean nothing there, but marks may."""
    if isinstance(old.rule, MarkedRule) and isinstance(new.rule, MarkedRule):
        return old.rule.living(cells) | cells.where(cells.states < new.rule.states)
    return cells if old.rule == new.rule else old.rule.living(cells)
