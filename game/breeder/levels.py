"""Levels made of bred patterns. Chaos leaves only guessing in a long run, so each is of a few generations."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import combinations

import numpy as np

from game.base.errors import GliderError
from game.base.i18n import N_, _
from game.base.jobs import Progress, unwatched
from game.breeder.aims import Aim, FancyAim, PictureAim
from game.breeder.batch import on_the_plane
from game.breeder.breeding import Creature
from game.breeder.genome import dice
from game.breeder.results import title
from game.life.pattern import Grid, Pattern, Rect
from game.life.world import Edges, World
from game.play.pieces import Piece
from game.puzzles.check import check
from game.puzzles.judging.goals import PatternGoal
from game.puzzles.level import Level, Tools
from game.puzzles.yesterday.drawing import puzzle_from_drawing

_YESTERDAY_SIDE, _FEWEST_TO_FIND = 12, 4
_LOST, _ZONE_SIDE, _LONGEST, _ATTEMPTS = 3, 5, 3, 400
_BRIEF = N_("This bred pattern has lost three cells. Put them back, so that it grows as it should.")


def level_of_creature(aim: Aim, creature: Creature, progress: Progress = unwatched) -> Level:
    """A level that passes the check. What was bred for its looks is shown whole, and has to be mended."""
    name, level = title(aim, creature), None
    if isinstance(aim, PictureAim | FancyAim):
        level = _mending(creature.seed, aim.generations, name, progress)
    level = level or _yesterday(creature.seed, name, progress)
    if level is None:
        raise GliderError(_("this pattern has too few cells to make a puzzle; try another"))
    return level


def _mending(seed: Grid, generations: int, name: str, progress: Progress) -> Level | None:
    """The last few generations, from a start that lacks some cells of one small zone."""
    steps = max(1, min(generations, _LONGEST))
    whole = Pattern.from_grid(on_the_plane(seed, generations - steps)[0]).cropped()
    if not whole:
        return None
    board = whole.box.grown(steps)
    whole, world = whole.moved(steps, steps), World(width=board.w, height=board.h, edges=Edges.BOUNDED)

    def grown(start: Pattern) -> Pattern:
        later, place = on_the_plane(start.grid(world.rect), steps)
        return Pattern.from_grid(later, place.x, place.y)

    def faults(lacking: Sequence[Pattern]) -> int:
        end = grown(whole - Pattern.united(lacking))
        return len(end - target) + len(target - end)

    target, cells, chance = grown(whole), list(whole), dice(0)
    for attempt in range(_ATTEMPTS if target else 0):
        progress(attempt / _ATTEMPTS)
        x, y = cells[chance.randint(len(cells))]
        zone = Rect(x, y, 1, 1).grown(_ZONE_SIDE // 2).overlap(world.rect) or world.rect
        near = list(whole.within(zone))
        lost = [Pattern.of([near[n]]) for n in chance.permutation(len(near))[:_LOST]]
        if len(near) <= _LOST or not _leaves_a_trail(lost, faults):
            continue
        start = whole - Pattern.united(lost)
        level = Level(
            world,
            steps,
            name,
            _BRIEF,
            start=(Piece.of(start),),
            build=(Piece(rect=zone),),
            tools=Tools(cells=_LOST),
            goals=(PatternGoal(Piece.of(target), alone=True),),
            solution=tuple(map(Piece.of, lost)),
            earliest=steps,
        )
        if check(level).ok:
            return level
    return None


def _leaves_a_trail(lost: Sequence[Pattern], faults: Callable[[Sequence[Pattern]], int]) -> bool:
    """Whether each cell, put back in any order, brings the forecast closer, so none is a blind guess."""
    now = faults(lost)
    fewer = combinations(lost, len(lost) - 1) if lost else ()
    return all(faults(rest) < now and _leaves_a_trail(rest, faults) for rest in fewer)


def _yesterday(seed: Grid, name: str, progress: Progress) -> Level | None:
    """A Yesterday puzzle whose answer is the seed or, of a large one, its busiest part."""
    shape = min(_YESTERDAY_SIDE, seed.shape[0]), min(_YESTERDAY_SIDE, seed.shape[1])
    parts = np.lib.stride_tricks.sliding_window_view(seed, shape)
    counts = parts.sum((2, 3))
    cells = Pattern.from_grid(parts[np.unravel_index(counts.argmax(), counts.shape)]).cropped()
    margin = int(max(cells.box[2:]) <= _YESTERDAY_SIDE - 2)
    board = cells.box.grown(margin)
    if len(cells) >= _FEWEST_TO_FIND:
        world = World(width=board.w, height=board.h, edges=Edges.BOUNDED)
        drawing = Level(world, 1, name, start=(Piece.of(cells.moved(margin, margin)),))
        with suppress(GliderError):  # Its advice is for someone who draws.
            puzzle = puzzle_from_drawing(drawing, 2, progress)
            if len(puzzle.solution) >= _FEWEST_TO_FIND and check(puzzle).ok:
                return puzzle
    return None
