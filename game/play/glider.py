"""The glider mode: one glider on a small board, at coordinates that a player types."""

import re
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats import ascii_board
from game.life.numpy_stepper import step_inside
from game.life.pattern import Cell, Pattern
from game.life.pose import orientations
from game.life.rule import LIFE
from game.life.world import Edges, World

GLIDER = Pattern.from_rows(".O.", "..O", "OOO")
BOARD = World(width=10, height=10, edges=Edges.BOUNDED)

_NUMBER = r"([-+]?\d{1,9})"
_COORDINATES = re.compile(rf"[(\[]? ?{_NUMBER}(?: ?[,;] ?| ){_NUMBER} ?[)\]]?")


@dataclass(frozen=True)
class GliderBoard:
    """Where a glider can go in a finite world. Its place is the top-left cell of its 3 by 3 box."""

    world: World = BOARD
    one_based: bool = False
    """Whether the player counts from 1. Cells count from 0 regardless."""

    def __post_init__(self) -> None:
        if min(self.world.width, self.world.height) < GLIDER.box.w:
            raise GliderError(_("a glider needs a finite board of at least 3x3"))

    @property
    def ranges(self) -> tuple[range, range]:
        """The X and the Y that may be typed: the glider may lie across a seam, but not a wall."""
        first, (join_x, join_y) = int(self.one_based), self.world.joins
        across = self.world.width - (0 if join_x else GLIDER.box.w - 1)
        down = self.world.height - (0 if join_y else GLIDER.box.h - 1)
        return range(first, first + across), range(first, first + down)

    @property
    def range_message(self) -> str:
        xs, ys = self.ranges
        if xs == ys:
            message = _("X and Y must be whole numbers in the range {first}..{last}")
            return message.format(first=xs[0], last=xs[-1])
        message = _("X must be a whole number in the range {first}..{last_x}, and Y in {first}..{last_y}")
        return message.format(first=xs[0], last_x=xs[-1], last_y=ys[-1])

    def parse(self, text: str) -> Cell:
        """The cell meant by `3 4`, `3,4` or `(3, 4)`. Anything else raises the range message."""
        found, (xs, ys) = _COORDINATES.fullmatch(" ".join(text.split())), self.ranges
        if found is None or int(found[1]) not in xs or int(found[2]) not in ys:
            raise GliderError(self.range_message)
        return int(found[1]) - xs[0], int(found[2]) - ys[0]

    def nearest(self, cell: Cell) -> Cell:
        """The place closest to a clicked cell at which the glider fits."""
        xs, ys = self.ranges
        return min(max(cell[0], 0), len(xs) - 1), min(max(cell[1], 0), len(ys) - 1)

    def glider_at(self, cell: Cell) -> Pattern:
        return self.world.wrapped(GLIDER.moved(*cell))

    def spelt(self, cell: Cell) -> tuple[int, int]:
        """A cell's X and Y as the player counts."""
        return cell[0] + self.one_based, cell[1] + self.one_based

    def place_of(self, pattern: Pattern) -> Cell | None:
        """Where the glider is, in any phase or heading; None if the pattern is not one."""
        for shape in _every_glider() if len(pattern) == len(GLIDER) else ():
            for x, y in pattern:
                corner = x - int(shape.xs[0]), y - int(shape.ys[0])
                if self.world.wrapped(shape.moved(*corner)) == pattern:
                    return self.world.wrap_cell(corner)
        return None

    def text(self, pattern: Pattern) -> str:
        """The whole board as rows like `|_|*|_|`."""
        return ascii_board.draw(pattern, self.world.rect)


@cache
def _every_glider() -> tuple[Pattern, ...]:
    poses = (replace(pose, phase=phase) for pose in orientations(LIFE.lattice) for phase in range(4))
    return tuple(dict.fromkeys(pose.apply(GLIDER, LIFE) for pose in poses))


def awaits_second_number(text: str) -> bool:
    """Whether a space typed after this would part X from Y."""
    return len(re.findall(r"\d+", text)) == 1


def flown(pattern: Pattern, world: World, generations: int) -> Pattern:
    """The pattern some generations later, skipping whole laps once it repeats."""
    seen: dict[Pattern, int] = {}
    while generations:
        if pattern in seen:
            generations %= seen[pattern] - generations
            seen.clear()
        else:
            seen[pattern] = generations
            pattern, generations = _next(pattern, world), generations - 1
    return pattern


def _next(pattern: Pattern, world: World) -> Pattern:
    """Step only the 3 by 3 squares about the cells near live ones, as the board may be huge."""
    dys, dxs = np.mgrid[-1:2, -1:2].reshape(2, 9, 1)
    xs, ys, inside = world.wrap(pattern.xs + dxs, pattern.ys + dys)
    near = Pattern(xs[inside], ys[inside])
    xs, ys, inside = world.wrap(near.xs + dxs, near.ys + dys)
    alive = inside & np.isin(ys * world.width + xs, pattern.ys * world.width + pattern.xs)
    squares = alive.T.reshape(-1, 3).astype(np.uint8)
    return near.where(step_inside(squares, world.rule)[::3, 0] == 1) if near else near
