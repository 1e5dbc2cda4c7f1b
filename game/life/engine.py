"""The table of engines, and the way in to them."""

from __future__ import annotations

import atexit
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from game.base.errors import GliderError, quoted, require
from game.base.i18n import _
from game.base.jobs import Job, Progress, unwatched
from game.life.board import Board, KnowsDensity, Snapshot
from game.life.hashlife.snapshot import fits_a_tree, tree_in
from game.life.pattern import Pattern, Rect
from game.life.running.stand_in import PlainSnapshot, StandInBoard, can_stand_in
from game.life.running.stepper import finish, stepper_of
from game.life.running.switching import EnginePair, SwitchingBoard
from game.life.snapshot_pattern import SnapshotPattern, phase_of
from game.life.world import World

_compiling: Job[None] | None = None
_compiling_others: dict[Engine, Job[None]] = {}
_loading_trees: dict[World, Job[None]] = {}


class Engine(NamedTuple):
    """A kind of `Board`. Its module is imported on first use, because numba is slow to load."""

    module: str
    board_class: str
    runs: Callable[[World], bool]

    def empty_board(self, world: World, phase: int = 0) -> Any:
        board = getattr(import_module(self.module), self.board_class)(world)
        if phase:
            board.phase = phase
        return board


def _for_rules_naming(key: str) -> Callable[[World], bool]:
    return lambda world: key in world.rule.engines


ENGINES = {
    "tiles": Engine("game.life.tiles.board", "TiledBoard", _for_rules_naming("tiles")),
    "hashlife": Engine("game.life.hashlife.board", "HashBoard", fits_a_tree),
    "tables": Engine("game.life.tables.board", "TableBoard", _for_rules_naming("tables")),
    "ranges": Engine("game.life.ranges.board", "RangeBoard", _for_rules_naming("ranges")),
}
"""A world goes to the first that runs it, unless one is asked for. HashLife takes turns with that."""


def new_board(
    world: World, pattern: Pattern | None = None, *, engine: str = "auto", generation: int | None = None
) -> Board:
    """A board of this world, empty or holding the pattern. Under B0 it matters which generation that is."""
    require(world, World, "world")
    pattern = require(pattern, Pattern | None, "pattern")
    pattern = Pattern() if pattern is None else pattern
    if generation is None:
        generation = phase_of(pattern.snapshot) if isinstance(pattern, SnapshotPattern) else 0
    phase = generation % len(world.rule.stages)
    if engine != "auto":
        return _holding(_once_compiled(_chosen(engine, world), world, phase), pattern)
    if not fits_a_tree(world):
        return _plain_board(world, pattern, phase)
    pair = EnginePair(
        partial(_plain_board, world), partial(_tree_board, world), partial(_is_tree_loaded, world)
    )
    board = SwitchingBoard(world, pair)
    board.restart(pattern, phase)
    return board


def revived(snapshot: Snapshot, spent: Board | None = None) -> Board:
    """A board that goes on from a snapshot. It may be the `spent` one, which keeps what HashLife knows."""
    if isinstance(spent, SwitchingBoard) and spent.world == snapshot.world:
        spent.restart(SnapshotPattern(snapshot), phase_of(snapshot))
        return spent
    return new_board(snapshot.world, SnapshotPattern(snapshot))


def _plain_board(world: World, pattern: Pattern, phase: int) -> Board:
    """A board of the first engine that runs the world, or numpy's while that is being compiled."""
    if isinstance(pattern, SnapshotPattern) and tree_in(pattern) is None:
        kept = pattern.snapshot
        if (
            kept.world == world
            and phase_of(kept) == phase
            and not isinstance(kept, PlainSnapshot | SwitchingBoard)
        ):
            return kept.thaw()
    engine = _chosen("auto", world)
    compiled, job = partial(_once_compiled, engine, world), _compiler_of(engine, world)
    if job is None or job.done or not can_stand_in(world, pattern.bbox):
        return _holding(compiled(phase), pattern)
    start = PlainSnapshot(world, Pattern(), revived, phase)
    return _holding(StandInBoard(start, lambda: job.done, compiled), pattern)


def _compiler_of(engine: Engine, world: World) -> Job[None] | None:
    """After `compile_in_background`, each other engine is compiled there too, when first wanted."""
    if _compiling is None or engine is ENGINES["tiles"]:
        return _compiling
    if engine not in _compiling_others:
        _compiling_others[engine] = Job(lambda _progress: _exercise(engine.empty_board(world)))
        atexit.register(_compiling_others[engine].wait)
    return _compiling_others[engine]


def _holding(board: Board, pattern: Pattern) -> Board:
    if pattern:
        board.write(pattern)
    return board


def _tree_board(world: World, patience: float | None) -> Any:
    """An empty HashLife board, if its kernels are loaded within so many seconds."""
    hashlife = ENGINES["hashlife"]
    if world not in _loading_trees:
        _loading_trees[world] = Job(lambda _progress: hashlife.empty_board(world).load_kernels())
        # To exit in the middle of compiling could crash, and the next start would compile again.
        atexit.register(_loading_trees[world].wait)
    job = _loading_trees[world]
    job.wait(patience)
    if not job.done:
        return None
    job.result()
    return hashlife.empty_board(world)


def _is_tree_loaded(world: World) -> bool:
    return world in _loading_trees and _loading_trees[world].done


def is_loading_hashlife() -> bool:
    return not all(job.done for job in list(_loading_trees.values()))


def compile_in_background() -> None:
    """Start loading or compiling the kernels. Until that is done, small boards are stepped by numpy."""
    global _compiling
    if _compiling is None:
        _compiling = Job(lambda _progress: _exercise(ENGINES["tiles"].empty_board(World())))


def is_compiled() -> bool:
    """False only while `compile_in_background` is at work on the tiles."""
    return _compiling is None or _compiling.done


def _once_compiled(engine: Engine, world: World, phase: int) -> Board:
    if _compiling:
        _compiling.wait()
    board: Board = engine.empty_board(world, phase)
    return board


def _chosen(name: str, world: World) -> Engine:
    able = {key: engine for key, engine in ENGINES.items() if engine.runs(world)}
    if name == "auto":
        return next(iter(able.values()))
    if name not in able:
        message = _("no engine called {name} runs this world; use one of {known}")
        raise GliderError(message.format(name=quoted(str(name)), known=", ".join(["auto", *able])))
    return able[name]


def advance(board: Board, generations: int, progress: Progress = unwatched) -> None:
    """Step a moment at a time, telling `progress` the share done after each. Raises `OutOfRoom`."""
    finish(stepper_of(board), generations, progress)


def warm_up(world: World) -> None:
    """Compile or load every kernel, and lay out this world's tables. Safe in a background thread."""
    _exercise(new_board(world))


def _exercise(board: Board) -> None:
    board.write(Pattern.of([(0, 0)]))
    snapshot = board.snapshot()
    for scale in (1, 2, 8):
        snapshot.read(Rect(0, 0, 8, 8), scale)
    if isinstance(snapshot, KnowsDensity):
        for scale in (2, 16):
            snapshot.density(Rect(0, 0, 64, 64), scale)
    snapshot.cells()
    snapshot.digest()
    snapshot.thaw().step()
