"""The forecast of a level with some pieces placed. It shows consequences, and never whether they win."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from game.base.i18n import N_, _, ngettext
from game.life.lattice import Point
from game.life.pattern import Pattern
from game.play.pieces import Piece, Shapes, stamp_name, stamp_shape
from game.play.stamps import builtin_stamps
from game.puzzles.forecast.flights import FlightLeg, NearMiss, legs, near_misses
from game.puzzles.forecast.objects import NamedShapes, fleet_of, middle
from game.puzzles.forecast.story import Collision, Starter, Story
from game.puzzles.judging.judge import judge
from game.puzzles.level import Level

COMMON_SHIPS = ("glider", "lwss")
"""These are recognised in any level, since reactions make them."""
_WORK = 3_000_000
"""Cells times generations: what can be worked out between two frames."""
_REACTION_REACH = 8
_MOST_KINDS = 2
"""More kinds of object than this are counted, and not named."""
_WALL, _NAMELESS = N_("wall"), N_("other cells")


class Mishap(NamedTuple):
    """The first thing that goes wrong."""

    generation: int
    place: Point
    text: str


def furthest(level: Level) -> int:
    """How far ahead the forecast can look and keep up with the mouse."""
    return max(1, min(level.horizon, _WORK // level.world.rect.area))


class Forecast:
    """Lanes, collisions and near misses, up to the first thing that goes wrong."""

    def __init__(self, level: Level, placements: Sequence[Piece]) -> None:
        self._level, self._verdict = level, judge(level, placements)
        lost_at = self._verdict.lost_at
        stamps = {*COMMON_SHIPS, *level.tools.stamps, *(piece.stamp for piece in level.start if piece.stamp)}
        self.story = Story(
            level.surface,
            fleet_of(level.surface, ship_shapes(stamps, level.shapes)),
            [*_given(level), *(_starter(level, piece, own=True) for piece in placements)],
            self._verdict.trace.run,
            furthest(level) if lost_at is None else min(lost_at, furthest(level)),
            stops_at_mess=not self._verdict.won,  # What a level asks for is not wrong, however long it boils.
        )

    @cached_property
    def trouble(self) -> Mishap | None:
        story, verdict = self.story, self._verdict
        mess = next((each for each in story.collisions if each.mess and not verdict.won), None)
        if mess:
            text = _("Generation {n}: {objects} make a mess.")
            return Mishap(
                mess.generation, mess.place, text.format(n=mess.generation, objects=self._inputs(mess))
            )
        if verdict.lost_at == story.last and (miss := verdict.miss):
            return Mishap(
                story.last, middle(story.surface, story.surface.bits(miss.extra | miss.missing)), miss.reason
            )
        return None

    @cached_property
    def legs(self) -> list[FlightLeg]:
        return legs(self.story)

    @cached_property
    def near_misses(self) -> list[NearMiss]:
        places = [each.place for each in self.story.collisions if each.ships]
        # A ship that is turned has its two lanes cross, at the place that turned it.
        return [
            miss
            for miss in near_misses(self.legs)
            if all(math.dist(miss.place, place) > _REACTION_REACH for place in places)
        ]

    @cached_property
    def collisions(self) -> list[Collision]:
        """Those worth a mark, in order: a stream's repeats count once, and loose cells' not at all."""
        found: dict[object, Collision] = {}
        for each in self.story.collisions:
            if each.ships or any(body.own and body.name for body in each.standing):
                courses = tuple(body.ship.velocity for body in each.ships if body.ship)
                found.setdefault((each.place, courses, self._inputs(each)), each)
        return list(found.values())

    def cells(self, generation: int) -> Pattern:
        """What is alive then. Among ships, the objects that merely stay as they are go without saying."""
        story = self.story
        return story.surface.pattern(story.news(generation) if story.flights else story.run[generation])

    def own_cells(self, generation: int) -> Pattern:
        return self.story.surface.pattern(self.story.own(generation))

    def formula(self, collision: Collision) -> str:
        """Such as `Glider + Block → nothing`."""
        if not collision.ships:
            own = self.story.names((body for body in collision.standing if body.own and body.name), 0)
            return _("{objects}: first touch").format(objects=_listed(own))
        if collision.left is None:
            result = _("a long reaction") if collision.first.mess else _("a reaction")
        else:
            sent = [ship.name for ship in collision.sent]
            result = _sum(_listed(sent), _listed(collision.left)) or _("nothing")
        return f"{self._inputs(collision)} → {result}"

    def _inputs(self, collision: Collision) -> str:
        names = [ship.name for ship in collision.ships]
        if collision.earlier:
            return f"{_listed(names)} + {_('the reaction')}"
        standing = self.story.names(collision.standing, collision.generation)
        return _sum(_listed(names), _listed(standing), _(_WALL) if collision.wall else "")


@lru_cache(maxsize=4)
def forecast(level: Level, placements: tuple[Piece, ...]) -> Forecast:
    return Forecast(level, placements)


def _sum(*terms: str) -> str:
    return " + ".join(filter(None, terms))


def _listed(names: Iterable[str]) -> str:
    """A pair is spelt out, as in `Glider + Glider`; a crowd is only counted."""
    counts = Counter(names)
    if len(counts) > _MOST_KINDS:
        return ngettext("{n} object", "{n} objects", counts.total()).format(n=counts.total())
    terms = [_(_NAMELESS)] if counts.pop("", 0) else []
    if counts.total() <= _MOST_KINDS:
        return _sum(*map(_, counts.elements()), *terms)
    return _sum(*(_(name) if n == 1 else f"{_(name)} ×{n}" for name, n in counts.items()), *terms)


def ship_shapes(stamps: Iterable[str], shapes: Shapes) -> NamedShapes:
    """Those of some stamps that may be ships."""
    return tuple(
        (stamp_name(stamp, shapes), stamp_shape(stamp, shapes))
        for stamp in sorted(stamps)
        if stamp in shapes or any(builtin_stamps()[stamp].move)
    )


def _starter(level: Level, piece: Piece, own: bool) -> Starter:
    name = stamp_name(piece.stamp, level.shapes) if piece.stamp else ""
    return Starter(level.surface.bits(level.cells(piece)), name, own)


@lru_cache(maxsize=4)
def _given(level: Level) -> list[Starter]:
    return [_starter(level, piece, own=False) for piece in level.start]
