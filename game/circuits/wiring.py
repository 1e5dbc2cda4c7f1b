"""What is known of a machine before it runs: its lanes, their crossings, and what is likely to go wrong."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from game.base.i18n import N_, _
from game.circuits.crossings import Outcome, Timing
from game.circuits.lanes import Lane, Port
from game.circuits.signals import Signal, in_words
from game.life.lattice import Point
from game.life.pattern import Rect


@dataclass(frozen=True)
class Floor:
    """The board that a machine is built on."""

    rect: Rect
    inputs: tuple[Port, ...] = ()
    outputs: tuple[Port, ...] = ()
    obstacles: tuple[Rect, ...] = ()


class End(Enum):
    """Why a leg stops."""

    PART = "part"
    PORT = "port"
    WALL = "wall"
    BLOCKED = "blocked"
    CROSSING = "crossing"


class Leg(NamedTuple):
    """A straight stretch of lane that carries one signal. Parts are known by their index in the machine."""

    lane: Lane
    """The timetable of bit 0."""
    start: int
    stop: int
    signal: Signal
    source: int | None
    """The part that its gliders last left; None for an input port."""
    end: End
    target: int | None
    """The part that takes or blocks its gliders."""
    ray: int
    """Shared by the legs of one straight flight. It stays the same when parts move or are retimed."""

    @property
    def ends(self) -> tuple[Point, Point]:
        return self.lane.point(self.start), self.lane.point(self.stop)

    def away(self, point: Point) -> float:
        """How many cells a point is from it."""
        return self.lane.away(point, self.start, self.stop)

    def passes(self, port: Port) -> bool:
        """Whether its gliders get to this port."""
        return self.lane.track == port.lane.track and self.start <= self.lane.when(port.point) <= self.stop


class Crossing(NamedTuple):
    """Where two streams cross. The legs are those that lead up to it."""

    point: Point
    first: Leg
    second: Leg
    timing: Timing
    outcome: Outcome
    inner: bool
    """Whether it is the private affair of a solved machine."""

    @property
    def slip(self) -> int:
        """By how many ticks the first lane is behind: its bit 0 meets this bit of the second."""
        return self.timing.ticks if self.first.signal.timed and self.second.signal.timed else 0

    @property
    def to_pass(self) -> int:
        """By how many generations the first lane is too early to pass; if negative, too late."""
        return self.timing.delays(Outcome.PASS)[0]

    @property
    def to_vanish(self) -> int:
        """The same, for both to vanish."""
        return self.timing.delays(Outcome.VANISH)[0]


class Join(NamedTuple):
    """Two streams that must keep step, because one merger or one solved machine takes both."""

    point: Point
    part: int
    first: Leg
    """The stream that arrives at `point`."""
    second: Leg
    skew: int
    """By how many generations the first is later than it would ideally be."""
    slack: tuple[int, ...]
    """The skews that work."""
    loop: int = 0
    """If one of the streams is the merger's own output come round: the ticks that a lap takes."""

    @property
    def to_fit(self) -> int:
        """By how many generations the first is too early; if negative, too late; 0 if all is well."""
        return min((skew - self.skew for skew in self.slack), key=abs)


class Trouble(Enum):
    """The kinds of flaw, each with what it says to the player."""

    TOO_CLOSE = N_("These parts are too close together")
    IN_LANE = N_("This part stands in a lane")
    OFF_BOARD = N_("This part is over the edge")
    ON_OBSTACLE = N_("This part is on an obstacle")
    STRAY = N_("Gliders are lost here: turn them or eat them")
    HEAD_ON = N_("These lanes are too close together")
    CRAMPED = N_("This crossing needs more room")
    LEAK = N_("At the start, gliders get here before the other stream can stop them")
    OFF_BEAT = N_("Gliders reach this part off its beat")
    BOTH_AT_ONCE = N_("Two gliders will reach this merger in one tick")


class Flaw(NamedTuple):
    """Something that is likely to break the machine. Only a run can tell for sure."""

    kind: Trouble
    point: Point
    parts: tuple[int, ...] = ()

    @property
    def message(self) -> str:
        return _(self.kind.value)


@dataclass(frozen=True)
class Wiring:
    """A machine's lanes, traced."""

    floor: Floor
    legs: tuple[Leg, ...]
    crossings: tuple[Crossing, ...]
    joins: tuple[Join, ...]
    flaws: tuple[Flaw, ...]

    @property
    def hazards(self) -> int:
        """How many flaws there are, apart from lanes that lead nowhere yet."""
        return sum(flaw.kind is not Trouble.STRAY for flaw in self.flaws)

    @property
    def arriving(self) -> set[int]:
        """The rays that get to a part's input or to an output of the board."""
        joined = {leg.ray for join in self.joins for leg in (join.first, join.second)}
        return joined | {leg.ray for leg in self.legs if leg.end in (End.PART, End.PORT)}

    def says(self, signal: Signal) -> str:
        """A signal in words, such as "a AND NOT b"; nothing if it has no short formula."""
        return in_words(signal, tuple(port.name for port in self.floor.inputs))

    def feeding(self, port: Port) -> Leg | None:
        """The leg that brings gliders to an output of the board or an input of a part."""
        return next((leg for leg in self.legs if leg.signal.live and leg.passes(port)), None)


def downstream(legs: Sequence[Leg], part: int) -> list[Leg]:
    """Those of the legs that a part's gliders fly, through later parts too."""
    parts, found = [part], []
    for source in parts:
        for leg in legs:
            if leg.source == source:
                found.append(leg)
                if leg.end is End.PART and leg.target is not None and leg.target not in parts:
                    parts.append(leg.target)
    return found
