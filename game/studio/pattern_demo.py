"""A demo for a bare pattern, framed and paced by what the pattern turns out to do."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from game.base.jobs import Progress, unwatched
from game.formats.document import Document
from game.life.analysis.identify import Behaviour
from game.life.board import Board, Snapshot
from game.life.engine import advance, new_board
from game.life.hashlife.snapshot import tree_in
from game.life.pattern import Pattern, Rect, is_listable
from game.life.snapshot_pattern import SnapshotPattern
from game.life.world import World
from game.render.plane import velocity
from game.studio.demo import Cue, Demo, Framing
from game.studio.schedule import Schedule

MAX_PERIOD = 1500
_SEARCH_CELLS = 20_000_000
"""The search for a period ends when the populations of its generations add up to this."""
_LISTED_CELLS = 200_000
_GROWER_SECONDS, _REPEAT_SECONDS = 12, 6
_SPEED = 30
_JOURNEY_STAGES = 24
_WIDEST_WATCHED, _REGULAR_SQUARES = 1600, 20_000
_GLOW_GENERATIONS = 8
_CLOSEST = 16
"""The fewest cells that a picture shows either way."""


def pattern_demo(
    world: World, pattern: Pattern, fps: int = 30, seconds: float | None = None, loops: bool = False
) -> Demo:
    """An oscillator or a followed ship runs whole periods, only one if the clip `loops` by itself.

    For anything else the camera draws back as the pattern grows.
    """
    board = new_board(world, pattern)
    behaviour, reach = _repetition(board)
    if behaviour is None:
        return _growing(world, pattern, seconds or _GROWER_SECONDS)
    return _repeating(Demo(world, seconds or 0, (), pattern), behaviour, reach, fps, loops)


def start_of(document: Document) -> Pattern:
    """Its cells. Under B0 they also know whether their generation is odd."""
    if document.generation % len(document.world.rule.stages) == 0:
        return document.pattern
    return SnapshotPattern(
        new_board(document.world, document.pattern, generation=document.generation).snapshot()
    )


def still_generation(seconds: float) -> int:
    """How far a bare pattern has run by the moment of a still."""
    return round(seconds * _SPEED)


def pattern_still(world: World, pattern: Pattern, generation: int, progress: Progress = unwatched) -> Demo:
    """For one picture: the pattern as it is so many generations on, framed for that moment."""
    board, run_up = new_board(world, pattern), min(generation, _GLOW_GENERATIONS)
    advance(board, generation - run_up, progress)
    start = SnapshotPattern(board.snapshot())
    advance(board, run_up)
    return Demo(world, 0, (Cue(0, run_up, view=_framed(board.bbox or pattern.box, world)),), start)


def journey_demo(
    world: World, pattern: Pattern, generation: int, seconds: float | None, progress: Progress = unwatched
) -> Demo:
    """A run that ends at this generation, by doubling if it is far. The camera keeps up with it."""
    seconds = seconds or max(_GROWER_SECONDS, min(60, 0.6 * generation.bit_length()))
    run = Cue(0, generation, over=0.9 * seconds, doubling=generation > 8 * _SPEED * seconds, ease="in")
    behaviour, reach = _repetition(new_board(world, pattern))
    if behaviour:
        follow = velocity((behaviour.dx, behaviour.dy), behaviour.period, world.rule.lattice)
        moves = [Cue(0, view=_framed(reach.grown(2), world), follow=follow)]
    else:
        moves = list(_drawing_back(new_board(world, pattern), run, progress))
    return Demo(world, seconds, (run, *moves), pattern, counter=True)


def _drawing_back(board: Board, run: Cue, progress: Progress) -> Iterator[Cue]:
    schedule, stage, done = Schedule([run]), run.over / _JOURNEY_STAGES, 0
    covered = board.bbox or Rect(0, 0, 1, 1)
    yield Cue(0, view=_framed(covered, board.world))
    for n in range(_JOURNEY_STAGES):
        generation = schedule.generation((n + 1) * stage)
        advance(board, generation - done, lambda _done: progress(0))
        covered, done = covered.union(_bulk(board) or covered), generation
        yield Cue(n * stage, view=_framed(covered, board.world), over=stage, ease="linear")


def _repetition(board: Board) -> tuple[Behaviour | None, Rect]:
    """How the board repeats, and the cells that it covers meanwhile, as seen flying along with it."""
    first, work = board.snapshot(), 0
    boxes = [start := first.bbox or Rect(0, 0, 1, 1)]
    while len(boxes) <= MAX_PERIOD and work < _SEARCH_CELLS:
        board.step()
        box, period = board.bbox or Rect(0, 0, 1, 1), len(boxes)
        dx, dy = box.x - start.x, box.y - start.y
        is_alike = board.population == first.population and box[2:] == start[2:]
        if is_alike and period % len(board.world.rule.stages) == 0 and _is_moved(board, first, dx, dy):
            reach = start
            for n, each in enumerate(boxes):
                reach = reach.union(each.moved(-round(dx * n / period), -round(dy * n / period)))
            return Behaviour(period, dx, dy), reach
        boxes.append(box)
        work += board.population
    return None, start


def _is_moved(board: Snapshot, first: Snapshot, dx: int, dy: int) -> bool:
    if not (dx or dy):
        return board.digest() == first.digest()
    # On a finite board a ship is left to fly its laps, or into the wall.
    world = board.world
    free = not (dx and world.width) and not (dy and world.height)
    return (
        free
        and is_listable(SnapshotPattern(first))
        and world.rule.lattice.snapped(dx, dy) == (dx, dy)
        and board.cells() == first.cells().moved(dx, dy)
    )


def _repeating(demo: Demo, behaviour: Behaviour, reach: Rect, fps: int, loops: bool) -> Demo:
    period, lattice = behaviour.period, demo.world.rule.lattice
    flying = bool(behaviour.dx or behaviour.dy)
    wanted = 12 if flying and period <= 60 else min(_SPEED, 2 + 2 * math.sqrt(period))
    speed = fps / max(1, round(fps / wanted))
    laps = 1 if loops else math.ceil(_REPEAT_SECONDS * speed / period)
    seconds = max(1, round(demo.seconds * fps)) / fps if demo.seconds else laps * period / speed
    # Whole periods, if the time allows one without skipping generations.
    if laps := min(max(1, round(seconds * speed / period)), round(seconds * fps) // period):
        speed = laps * period / seconds
    # Starting some periods in gives the first frame the afterglow that the last one leads to.
    laps_before = math.ceil(_GLOW_GENERATIONS / period)
    reach = reach.grown(2 * flying).moved(behaviour.dx * laps_before, behaviour.dy * laps_before)
    follow = velocity((behaviour.dx, behaviour.dy), period, lattice)
    cue = Cue(0, laps_before * period, speed=speed, view=_framed(reach, demo.world), follow=follow)
    return replace(demo, seconds=seconds, cues=(cue,))


def _growing(world: World, pattern: Pattern, seconds: float) -> Demo:
    speed = _watching_speed(pattern)
    board, covered, generation = new_board(world, pattern), pattern.box, 0
    views, stages = [], 4
    for sample in range(1, 4 * stages + 1):
        later = round(seconds * speed * sample / (4 * stages))
        advance(board, later - generation)
        covered, generation = covered.union(_bulk(board) or covered), later
        if not board.population:
            return _dying(world, pattern, covered, generation, seconds)
        if sample % 4 == 0:
            views.append(_framed(covered, world))
    cues = [Cue(0, speed=speed, view=views[-1])]
    if max(views[-1].w / views[0].w, views[-1].h / views[0].h) > 1.8:
        # Each view arrives a stage before the cells that need it.
        stage = seconds / stages
        cues = [Cue(0, speed=speed, view=views[0])]
        cues += [Cue(n * stage, view=view, over=stage, ease="linear") for n, view in enumerate(views[1:])]
    return Demo(world, seconds, tuple(cues), pattern)


def _watching_speed(pattern: Pattern) -> int:
    """Large machines have long cycles, and their cells are too small to watch one by one."""
    side, tree = max(pattern.box[2:]), tree_in(pattern)
    if tree and tree.size < _REGULAR_SQUARES and side > _WIDEST_WATCHED:
        # It is made for HashLife: light crosses it in a second.
        return _SPEED << min(side // _SPEED, 2**60).bit_length() - 1
    return _SPEED * (min(8, math.ceil(side / 200)) if pattern.population < _LISTED_CELLS else 1)


def _dying(world: World, pattern: Pattern, covered: Rect, generations: int, seconds: float) -> Demo:
    """Slow enough that the clip is not mostly an empty board."""
    cue = Cue(0, speed=max(2, generations / seconds * 1.1), view=_framed(covered, world))
    return Demo(world, seconds, (cue,), pattern)


def _bulk(board: Snapshot) -> Rect | None:
    """The bounding box, less the few gliders that have got far away."""
    if board.bbox is None or board.population > _LISTED_CELLS or not is_listable(SnapshotPattern(board)):
        return board.bbox
    cells = board.cells()
    (left, right), (top, bottom) = (
        np.quantile(axis, (0.1, 0.9)).astype(int) for axis in (cells.xs, cells.ys)
    )
    core = Rect.spanning((int(left), int(top)), (int(right), int(bottom)))
    return core.grown(4 + max(core[2:]) // 3).overlap(board.bbox)


def _framed(cells: Rect, world: World) -> Framing:
    """These cells with a margin, or the whole of a board that is not much larger."""
    if world.finite and max(world.width, world.height) <= max(64, 3 * max(cells[2:])):
        cells = world.rect
    framing = Framing.around(cells, world.rule.lattice).padded()
    return framing._replace(w=max(framing.w, _CLOSEST), h=max(framing.h, _CLOSEST))
