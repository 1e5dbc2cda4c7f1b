"""Parts, which are patterns that know their lanes, and parts put down on a board."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property, lru_cache

from game.base.errors import GliderError, quoted, suggestion
from game.base.i18n import _
from game.circuits.lanes import CLOCK, Port, middle
from game.circuits.rooms import Room
from game.life.lattice import SQUARE, Point
from game.life.numpy_stepper import evolved
from game.life.pattern import Cell, Pattern, Rect
from game.life.pose import Pose
from game.life.rule import LIFE
from game.play.pieces import Piece


class Role(Enum):
    """What a part does with gliders."""

    GUN = "gun"
    EATER = "eater"
    REFLECTOR = "reflector"
    SPLITTER = "splitter"
    HALVER = "halver"
    MERGER = "merger"
    MACHINE = "machine"


@dataclass(frozen=True)
class Part:
    """A pattern with ports. A glider that keeps an input's timetable leaves by each output's.

    Texts are in English; the window translates them.
    """

    id: str
    name: str = field(hash=False)
    about: str = field(compare=False)
    discoverer: str = field(compare=False)
    role: Role = field(hash=False)
    cells: Pattern = field(compare=False, repr=False)
    period: int = field(compare=False)
    """It takes a glider only on this beat."""
    recovery: int = field(compare=False)
    """The fewest generations from one glider to the next."""
    inputs: tuple[Port, ...] = field(hash=False, repr=False)
    outputs: tuple[Port, ...] = field(hash=False, repr=False)
    slack: tuple[tuple[int, ...], ...] = field(default=(), compare=False, repr=False)
    """For each input after the first: by which numbers of generations it may be later than the first."""
    inner: Machine = field(default=(), hash=False, repr=False)
    """What a solved machine is made of."""

    @cached_property
    def cost(self) -> int:
        """Its cells, in the phase that has the fewest."""
        return sum(placed.part.cost for placed in self.inner) or min(map(len, self.phases))

    @cached_property
    def phases(self) -> tuple[Pattern, ...]:
        """One period with no input. A gun's glider is no longer part of it once it is at the port."""
        phases = [self.cells]
        for generation in range(1, self.period):
            cells = evolved(phases[-1], LIFE)
            if self.role is Role.GUN and generation == self.outputs[0].generation:
                cells -= self.outputs[0].lane.glider(generation)
            phases.append(cells)
        return tuple(phases)

    @cached_property
    def box(self) -> Rect:
        """What it covers while it waits."""
        if self.inner:
            return bounds(self.inner)
        return Pattern.united(self.phases).box

    @cached_property
    def reach(self) -> Pattern:
        """Every cell that is ever alive while it works."""
        seen = list(self.phases)
        for port in self.inputs[:1]:
            cells, generation = self.phases[port.generation % self.period], port.generation
            # A halver needs two gliders to show all that it does.
            for _glider in range(2 if self.role is Role.HALVER else 1):
                cells |= port.lane.glider(generation)
                for now in range(
                    generation, max([generation, *(o.generation for o in self.outputs)]) + CLOCK
                ):
                    seen.append(cells)
                    for output in self.outputs:
                        if output.generation == now:
                            cells -= output.lane.glider(now)
                    cells = evolved(cells, LIFE)
        return Pattern.united(seen)


@dataclass(frozen=True)
class Placed:
    """A part on a board. `at` is the top-left of what it covers; the pose's phase is how far it has run."""

    part: Part
    at: Cell
    pose: Pose = field(default_factory=Pose)

    @property
    def piece(self) -> Piece:
        return Piece(stamp=self.part.id, at=self.at).posed(self.pose)

    @cached_property
    def rect(self) -> Rect:
        box = self.pose.frame(self.part.box)
        return Rect(*self.at, box.w, box.h)

    @property
    def middle(self) -> Point:
        return middle(self.rect)

    @cached_property
    def origin(self) -> Cell:
        """Where the part's own 0, 0 lies."""
        box = self.pose.frame(self.part.box)
        return self.at[0] - box.x, self.at[1] - box.y

    @cached_property
    def inputs(self) -> tuple[Port, ...]:
        return tuple(port.placed(self.pose, self.origin) for port in self.part.inputs)

    @cached_property
    def outputs(self) -> tuple[Port, ...]:
        return tuple(port.placed(self.pose, self.origin) for port in self.part.outputs)

    @cached_property
    def basics(self) -> Machine:
        """Itself; or, for a solved machine, what that is made of."""
        inner = self.part.inner
        return tuple(p.turned(self.pose).moved(*self.origin).retimed(-self.pose.phase) for p in inner) or (
            self,
        )

    @cached_property
    def space(self) -> Room:
        """The cells that a basic part needs for itself."""
        return _room(self.part, self.pose.flip, self.pose.rotate).moved(*self.origin)

    @cached_property
    def room(self) -> Rect:
        """As far as its reactions reach."""
        room = self.basics[0].space.rect
        for basic in self.basics[1:]:
            room = room.union(basic.space.rect)
        return room

    @cached_property
    def cells(self) -> Pattern:
        return self.cells_at(0)

    def cells_at(self, generation: int) -> Pattern:
        """Its cells in this generation, if no glider has come."""
        if self.part.inner:
            return Pattern.united(basic.cells_at(generation) for basic in self.basics)
        phase = self.part.phases[(self.pose.phase + generation) % self.part.period]
        return self.pose.orient(phase, SQUARE).moved(*self.origin)

    def moved(self, dx: int, dy: int) -> Placed:
        return Placed(self.part, (self.at[0] + dx, self.at[1] + dy), self.pose)

    def retimed(self, generations: int) -> Placed:
        """The same part on the same lanes, doing everything so much later."""
        phase = (self.pose.phase - generations) % self.part.period
        return (
            self if phase == self.pose.phase else Placed(self.part, self.at, replace(self.pose, phase=phase))
        )

    def turned(self, pose: Pose) -> Placed:
        """Mirrored and turned about cell 0, 0, whatever the pose's phase."""
        own = self.pose.mirrored(SQUARE) if pose.flip else self.pose
        rect = pose.frame(self.rect)
        return Placed(self.part, (rect.x, rect.y), own.turned(SQUARE, pose.rotate // 90))


Machine = tuple[Placed, ...]


def place(piece: Piece, kit: Mapping[str, Part]) -> Placed:
    """The part that a piece in a file stands for."""
    name = piece.stamp or ""
    if name not in kit:
        raise GliderError(_("unknown part {name}").format(name=quoted(name)) + suggestion(name, list(kit)))
    return Placed(
        kit[name], piece.at or (0, 0), replace(piece.pose, phase=piece.pose.phase % kit[name].period)
    )


def bounds(machine: Machine) -> Rect:
    """The rectangle round one or more parts."""
    rect = machine[0].rect
    for placed in machine[1:]:
        rect = rect.union(placed.rect)
    return rect


@lru_cache(maxsize=256)
def _room(part: Part, flip: bool, rotate: int) -> Room:
    return Room.of(Pose(0, flip, rotate).orient(part.reach, SQUARE))
