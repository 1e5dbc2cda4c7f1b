"""What a shape does when it is left alone on the plane."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from game.base.i18n import N_, _
from game.base.jobs import Progress, unwatched
from game.life.analysis.grouping import islands
from game.life.engine import new_board
from game.life.lattice import HEX, SQUARE, Lattice
from game.life.numpy_stepper import evolved
from game.life.pattern import Grid, Pattern, Rect
from game.life.rule import Rule
from game.life.world import World

MOST_CELLS = 600
"""The largest shape that is studied."""
GIANT = 4 * MOST_CELLS
"""A shape that has more cells than this in any phase is given up."""
_LARGE = 100
_LONGEST_STUDY, _LONGEST_STUDY_OF_LARGE = 150, 200
_SMALLEST_GUN, _LARGEST_SHOT, _SHOT_PERIOD = 12, 30, 8

_HEADINGS = (
    N_("heading east"),
    N_("heading south-east"),
    N_("heading south"),
    N_("heading south-west"),
    N_("heading west"),
    N_("heading north-west"),
    N_("heading north"),
    N_("heading north-east"),
)


class Behaviour(NamedTuple):
    """A pattern comes back after `period` generations, moved by dx, dy."""

    period: int
    dx: int = 0
    dy: int = 0

    @property
    def moves(self) -> bool:
        return bool(self.dx or self.dy)

    def keeps_pace(self, other: Behaviour) -> bool:
        return all(
            mine * other.period == its * self.period for mine, its in zip(self[1:], other[1:], strict=True)
        )

    def speed(self, lattice: Lattice) -> str:
        """Such as `c/4` or `2c/5`; `(2,1)c/6` for a ship that follows no line of the lattice."""
        far, near = sorted((abs(self.dx), abs(self.dy)), reverse=True)
        if lattice is SQUARE and near not in (0, far):
            return f"({far},{near})c/{self.period}"
        if lattice is HEX:
            far = max(far, abs(self.dx - self.dy))
        elif lattice is not SQUARE:  # In triangles' sides, which are two columns or one row long.
            far = max(abs(self.dy), (far + near) // 2)
        cells, generations = Fraction(far, self.period).as_integer_ratio()
        return f"{cells if cells > 1 else ''}c" + (f"/{generations}" if generations > 1 else "")


class Study(NamedTuple):
    """A shape that repeats."""

    behaviour: Behaviour
    whole: Pattern
    """The shape with the sparks that it has in this phase once it is running."""
    fires: bool = False
    """Whether it is a gun; `whole` then leaves out the ships that it has fired."""

    @property
    def is_giant(self) -> bool:
        return len(self.whole) > GIANT

    def phases(self, rule: Rule) -> Iterator[Pattern]:
        phase = self.whole
        for _generation in range(self.behaviour.period):
            yield without_ships(phase, rule) if self.fires else phase
            phase = evolved(phase, rule)


def describe(study: Study | None, lattice: Lattice, with_heading: bool = True) -> str:
    """One line, in the player's language."""
    if study is None:
        return _("still changing")
    period = study.behaviour.period
    if study.fires:
        return _("gun, period {period}").format(period=period)
    if not study.behaviour.moves:
        return _("still life") if period == 1 else _("oscillator, period {period}").format(period=period)
    text = _("{speed} spaceship, period {period}").format(speed=study.behaviour.speed(lattice), period=period)
    return f"{text}, {heading(study.behaviour, lattice)}" if with_heading else text


def heading(behaviour: Behaviour, lattice: Lattice) -> str:
    """Such as "heading east"."""
    (u0, v0), (u1, v1) = lattice.centre((0, 0)), lattice.centre((behaviour.dx, behaviour.dy))
    return _(_HEADINGS[round(math.atan2(v1 - v0, u1 - u0) / (math.pi / 4)) % 8])


def classify(pattern: Pattern, rule: Rule, max_period: int = 64) -> Behaviour | None:
    """How a compact pattern repeats; None if it has not within `max_period`. Needs only numpy."""
    later = pattern
    for period in range(1, max_period + 1):
        later = evolved(later, rule)
        if not later:
            break
        move = later.box.x - pattern.box.x, later.box.y - pattern.box.y
        if (
            len(later) == len(pattern)
            and rule.lattice.snapped(*move) == move
            and pattern.moved(*move) == later
        ):
            return Behaviour(period, *move)
    return None


def period_of(cells: Pattern, rule: Rule, longest: int, progress: Progress = unwatched) -> Behaviour | None:
    """Like `classify`, but on the compiled engine, and so for any size."""
    board, count, first = new_board(World(rule), cells), len(cells), cells.box
    for period in range(1, longest + 1):
        progress(period / longest)
        board.step()
        if not 0 < board.population < 10 * (count + GIANT):
            break
        if board.population == count and (box := board.bbox) and box[2:] == first[2:]:
            move = box.x - first.x, box.y - first.y
            if rule.lattice.snapped(*move) == move and board.cells() == cells.moved(*move):
                return Behaviour(period, *move)
    return None


@lru_cache(maxsize=4096)
def study(shape: Pattern, rule: Rule) -> Study | None:
    """Like `classify`, but on the compiled engine, knowing guns, and forgiving a shape its missing sparks.

    A large ship is also forgiven a few cells too many, if they die without harming it.
    """
    board, start = new_board(World(rule), shape), shape.grid()
    history: list[tuple[Rect, Grid]] = []
    seen: dict[tuple[int, int, bytes], int] = {}
    for now in range(1 + (_LONGEST_STUDY if len(shape) < _LARGE else _LONGEST_STUDY_OF_LARGE)):
        box = board.bbox
        if box is None or board.population > GIANT:
            break
        grid = board.read(box)
        history.append((box, grid))
        parity = rule.lattice.snapped(box.x, box.y)[0] - box.x
        then = seen.setdefault((box.w, parity, grid.tobytes()), now)
        if then < now:
            return _cycle(shape, history, then)
        may_fire = now and len(shape) >= _SMALLEST_GUN and box.overlap(shape.box) == shape.box
        is_back = may_fire and not (start > grid[shape.box.slices((box.x, box.y))]).any()
        if is_back and (gun := _gun(shape, rule, now)):
            return gun
        board.step()
    return None


def _cycle(shape: Pattern, history: list[tuple[Rect, Grid]], first: int) -> Study | None:
    """The cycle from `first` to the end of the history, if run backwards it would hold the shape."""
    period = len(history) - 1 - first
    dx, dy = history[-1][0].x - history[first][0].x, history[-1][0].y - history[first][0].y
    laps = -(-first // period)
    box, grid = history[laps * period]
    whole = Pattern.from_grid(grid, box.x - laps * dx, box.y - laps * dy)
    spare = len(shape) // 10 if (dx or dy) and len(shape) >= _LARGE else 0
    return Study(Behaviour(period, dx, dy), whole) if len(shape) - _shared(whole, shape) <= spare else None


def _shared(whole: Pattern, shape: Pattern) -> int:
    """How many cells are in both, in the same state."""
    return int(((whole & shape).states == (shape & whole).states).sum())


def _gun(shape: Pattern, rule: Rule, period: int) -> Study | None:
    """The shape as a gun, if each period adds ships and nothing else."""
    board = new_board(World(rule), shape)
    board.step(3 * period)
    before = board.cells()
    board.step(period)
    if not len(before) < board.population <= 2 * MOST_CELLS or before & shape != shape:
        return None
    gun = without_ships(before, rule)
    return Study(Behaviour(period), gun, fires=True) if gun == without_ships(board.cells(), rule) else None


def without_ships(pattern: Pattern, rule: Rule) -> Pattern:
    """The pattern less the small ships that are flying clear of it."""
    parts = islands(pattern, 2 * rule.reach)
    return Pattern.united(part for part in parts if not _is_shot(rule.lattice.cropped(part), rule))


@lru_cache(maxsize=1024)
def _is_shot(shape: Pattern, rule: Rule) -> bool:
    behaviour = classify(shape, rule, _SHOT_PERIOD) if len(shape) <= _LARGEST_SHOT else None
    return behaviour is not None and behaviour.moves
