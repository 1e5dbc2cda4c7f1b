"""The machine on the level map: a gun whose stream weaves through one reflector for each level won.

Each part's stamp knows a glider that it turns or eats, so a part is posed
and moved until that glider is the one that is on its way, and set back to its phase at generation 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import cycle, islice
from typing import NamedTuple

from game.life.lattice import Point
from game.life.numpy_stepper import evolved
from game.life.pattern import Cell, Pattern, Rect
from game.life.pose import orientations
from game.life.rule import LIFE
from game.life.world import World
from game.play.piece_text import read_cells
from game.play.stamps import builtin_stamps
from game.puzzles.judging.bitboard import bitboard_of

PERIOD = 60
"""Every gun and reflector is back after so long."""
MOST_STATIONS = 12
_LENGTH = 264
"""About how many cells across the stream travels."""
_LONGEST_LEG = 30
_OVERHANG = 9
"""How far the gun stands above the corners of the stream."""

DESIGNS = (
    ("gun", "buckaroo"),
    ("p60-gun", "bumper"),
    ("gun", "buckaroo"),
    ("p60-gun", "snark"),
    ("p60-gun", "buckaroo", "snark", "bumper"),
)
"""A gun, and the reflectors that take turns after it. Only a buckaroo keeps up with the Gosper gun."""


class _Glider(NamedTuple):
    """A glider's cells at some generation, and the way it flies."""

    cells: Pattern
    generation: int
    heading: Cell

    @classmethod
    def seen(cls, cells: Pattern, generation: int) -> "_Glider":
        later = evolved(cells, LIFE, 4).box
        return cls(cells, generation, (later.x - cells.box.x, later.y - cells.box.y))

    @property
    def middle(self) -> Point:
        return self.cells.box.x + 1.5, self.cells.box.y + 1.5

    def after(self, generations: int) -> "_Glider":
        steps, rest = divmod(generations, 4)
        cells = evolved(self.cells, LIFE, rest).moved(steps * self.heading[0], steps * self.heading[1])
        return _Glider(cells, self.generation + generations, self.heading)

    def moved(self, dx: int, dy: int, delay: int) -> "_Glider":
        return _Glider(self.cells.moved(dx, dy), self.generation + delay, self.heading)


class _Part(NamedTuple):
    """A stamp in one pose, with the glider that enters it and the one that leaves."""

    cells: Pattern
    period: int
    enters: _Glider | None
    leaves: _Glider | None


@cache
def _poses(name: str) -> list[_Part]:
    stamp = builtin_stamps()[name]
    period, shot = stamp.period or 1, Pattern()
    if "shot" in stamp.claims:
        shot = read_cells(stamp.claims["shot"]).moved(*map(int, stamp.claims["shot-at"].split(",")))
    time = 2 * PERIOD if shot else period
    out = evolved(stamp.pattern | shot, LIFE, time) - stamp.pattern
    posed = (
        [pose.orient(cells, LIFE.lattice) for cells in (stamp.pattern, shot, out)]
        for pose in orientations(LIFE.lattice)
    )
    return [
        _Part(cells, period, _Glider.seen(a, 0) if a else None, _Glider.seen(b, time) if b else None)
        for cells, a, b in posed
    ]


def _meet(name: str, glider: _Glider, row: float) -> tuple[Pattern, _Glider | None, Point]:
    """A part that turns or eats an eastbound glider at about a row: its cells, what leaves, and where."""
    down = glider.heading[1]
    part, enters = next(
        (part, part.enters)
        for part in _poses(name)
        if part.enters and part.enters.heading == glider.heading
        if part.leaves is None or part.leaves.heading == (1, -down)
    )
    (x, y), (out_x, out_y) = enters.middle, part.leaves.middle if part.leaves else enters.after(16).middle
    reach = (out_x - x + down * (out_y - y)) / 2
    flight = 4 * round(down * (row - glider.middle[1]) - reach)
    glider = next(
        g for g in map(glider.after, range(flight, flight + 4)) if g.cells.cropped() == enters.cells.cropped()
    )
    dx, dy = glider.cells.box.x - enters.cells.box.x, glider.cells.box.y - enters.cells.box.y
    cells = evolved(part.cells, LIFE, -glider.generation % part.period).moved(dx, dy)
    corner = x + reach + dx, y + down * reach + dy
    return cells, part.leaves and part.leaves.moved(dx, dy, glider.generation), corner


@dataclass(frozen=True)
class Station:
    """One level's corner of the stream."""

    corner: Point
    reflector: Pattern
    eater: Pattern
    """Stands in the reflector's place while the stream ends here."""
    arrival: int
    """The generation at which the first glider is here."""


@dataclass(frozen=True, eq=False)
class MachinePlan:
    """Where everything goes. The stream weaves about row 0."""

    gun: Pattern
    muzzle: Point
    stations: tuple[Station, ...]
    end: Station
    """Has only an eater."""

    @cached_property
    def box(self) -> Rect:
        parts = (
            part for station in (*self.stations, self.end) for part in (station.reflector, station.eater)
        )
        return Pattern.united((self.gun, *parts)).box

    def terminus(self, built: Sequence[bool]) -> Station:
        """Where the stream stops: at the first station not built."""
        return (*self.stations, self.end)[[*built, False].index(False)]


@cache
def machine_plan(design: int, count: int) -> MachinePlan:
    """A machine of up to `MOST_STATIONS` stations."""
    gun_name, *reflectors = DESIGNS[design % len(DESIGNS)]
    swing = min(_LONGEST_LEG, _LENGTH // count) / 2
    guns = ((part.cells, part.leaves) for part in _poses(gun_name) if part.leaves)
    gun, glider = next((gun, shot) for gun, shot in guns if shot.heading == (1, 1) and gun.box.w > gun.box.h)
    dx, dy = -gun.box.x, -gun.box.y - round(swing) - _OVERHANG
    gun, glider = gun.moved(dx, dy), glider.moved(dx, dy, 0)
    muzzle, stations = glider.middle, []
    for name in islice(cycle(reflectors), count):
        row = glider.heading[1] * swing
        reflector, onward, corner = _meet(name, glider, row)
        stations.append(Station(corner, reflector, _meet("eater", glider, row)[0], _arrival(glider, corner)))
        glider = onward or glider
    eater, _nothing, corner = _meet("eater", glider, glider.heading[1] * swing / 2)
    return MachinePlan(
        gun, muzzle, tuple(stations), Station(corner, Pattern(), eater, _arrival(glider, corner))
    )


def _arrival(glider: _Glider, at: Point) -> int:
    return glider.generation + round(4 * (at[0] - glider.middle[0]))


class RunningMachine:
    """Cells living by Conway's rule on a walled board, stepped as the bits of one integer."""

    def __init__(self, cells: Pattern, world: World, generation: int = 0) -> None:
        self._board = bitboard_of(world, 0)
        self._bits, self.generation = self._board.bits(cells), 0
        self.step(generation)

    def step(self, generations: int) -> None:
        for _generation in range(generations):
            self._bits = self._board.step(self._bits)
        self.generation += generations

    @property
    def cells(self) -> Pattern:
        return self._board.pattern(self._bits)
