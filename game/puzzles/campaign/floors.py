"""The level map's floors: each a small Life world that holds some of a chapter's levels."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import copysign

from game.life.lattice import Point
from game.life.pattern import Cell, Pattern
from game.life.rule import LIFE
from game.life.world import Edges, World
from game.play.stamps import builtin_stamps
from game.puzzles.campaign.chapters import Chapter, Entry
from game.puzzles.campaign.machine import MOST_STATIONS, MachinePlan, machine_plan

WIDTH, HEIGHT = 376, 60
WORLD = World(LIFE, WIDTH, HEIGHT, Edges.BOUNDED)
ORIGIN = 5, HEIGHT // 2
"""Where a plan's 0, 0 lies."""

MOST_BONUS = 3
"""On one floor."""
_SIGN_DEPTH = 15
_BONUS_X, _BONUS_STEP = WIDTH - 9, 19
_LAMPS = ("pulsar", "galaxy", "pinwheel", "figure-eight", "tumbler", "pentadecathlon", "phoenix")
_TRINKETS = ("octagon", "mold", "fumarole", "beacon", "caterer", "unix", "clock")


@dataclass(frozen=True, eq=False)
class MapFloor:
    """A reflector for each level, a small oscillator for each bonus level, and a large one for them all."""

    chapter: Chapter
    number: int
    """Counted through the campaign, or through a pack; it chooses the parts."""
    entries: tuple[Entry, ...]
    bonus: tuple[Entry, ...]

    @property
    def every(self) -> tuple[Entry, ...]:
        return self.entries + self.bonus

    @property
    def plan(self) -> MachinePlan:
        return machine_plan(self.number, len(self.entries))

    @cached_property
    def lamp(self) -> Pattern:
        """Lit once the stream runs from end to end."""
        return _centred(_LAMPS[self.number % len(_LAMPS)], (ORIGIN[0] + self.plan.box.right + 14, ORIGIN[1]))

    @cached_property
    def parts(self) -> dict[Entry, Pattern]:
        """What winning each level adds."""
        reflectors = [station.reflector.moved(*ORIGIN) for station in self.plan.stations]
        trinkets = [
            _centred(_TRINKETS[(self.number + n) % len(_TRINKETS)], (_BONUS_X, self._bonus_row(n)))
            for n in range(len(self.bonus))
        ]
        return dict(zip(self.every, reflectors + trinkets, strict=True))

    @cached_property
    def signs(self) -> dict[Entry, Point]:
        """Where each level's number goes: inside the bend that its reflector makes."""
        corners = (station.corner for station in self.plan.stations)
        places = [(ORIGIN[0] + x, ORIGIN[1] + y - copysign(_SIGN_DEPTH, y)) for x, y in corners]
        places += [(_BONUS_X - 15, self._bonus_row(n)) for n in range(len(self.bonus))]
        return dict(zip(self.every, places, strict=True))

    @property
    def course(self) -> list[Point]:
        """The stream's corners, from the gun to the last eater."""
        plan = self.plan
        corners = plan.muzzle, *(station.corner for station in (*plan.stations, plan.end))
        return [(ORIGIN[0] + x, ORIGIN[1] + y) for x, y in corners]

    def _bonus_row(self, n: int) -> int:
        return ORIGIN[1] + (2 * n + 1 - len(self.bonus)) * _BONUS_STEP // 2

    def cells(self, won: Callable[[Entry], bool]) -> Pattern:
        """Generation 0 of all that has been earned."""
        built = list(map(won, self.entries))
        ends = self.plan.gun | self.plan.terminus(built).eater
        earned = (part for entry, part in self.parts.items() if won(entry))
        return Pattern.united((ends.moved(*ORIGIN), *earned, self.lamp if all(built) else Pattern()))


def floors(chapters: tuple[Chapter, ...]) -> list[MapFloor]:
    """One for each chapter, or several of even length for a long one."""
    found: list[MapFloor] = []
    for chapter in chapters:
        levels = len(chapter.entries)
        count = max(-(-levels // MOST_STATIONS), -(-len(chapter.bonus) // MOST_BONUS))
        first = 0 if chapter.shared else sum(not floor.chapter.shared for floor in found)
        for n in range(count):
            entries = chapter.entries[n * levels // count : (n + 1) * levels // count]
            found.append(MapFloor(chapter, first + n, entries, chapter.bonus[count - 1 - n :: count]))
    return found


def _centred(stamp: str, middle: Cell) -> Pattern:
    cells = builtin_stamps()[stamp].pattern
    return cells.moved(middle[0] - cells.box.w // 2, middle[1] - cells.box.h // 2)
