"""A run told as the story of its objects: which ships fly where, what they meet, and what comes of it.

The board is held as bodies, each running alone. While their union is the real board they have not
touched. Where it differs, the bodies there have collided, and go on as one, until that one has shed
its ships and come to rest. So the story can be coarse, but it is never untrue to the run.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from game.life.lattice import Point
from game.puzzles.forecast.objects import (
    LONGEST_PERIOD,
    Fleet,
    ShipPhase,
    alone,
    grown,
    islands,
    middle,
    names,
)
from game.puzzles.judging.bitboard import Bitboard, Run

MESS_GENERATIONS = 64
MESS_OBJECTS = 4
"""A ship's collision is a mess if it boils for longer, or leaves more, than these."""
_GETAWAY = 12
"""A ship has left a reaction if it then flies for so long untouched by it."""
_LOOK_EVERY = 4
_MOST_ISLANDS = 24


class Starter(NamedTuple):
    """Cells of generation 0. Those with a name are one object; the others are told apart."""

    bits: int
    name: str = ""
    own: bool = False
    """Whether the player placed them."""


@dataclass(frozen=True, eq=False)
class Body:
    """Cells that run by themselves from some generation on."""

    run: Run
    since: int
    own: bool
    """Placed by the player, or sent on its way by something that was."""
    name: str = ""
    ship: ShipPhase | None = None
    steady: bool = False
    """A still life, an oscillator or a gun, doing what it did from the start."""
    collision: Collision | None = None
    """The collision of a ship that it is still reacting to."""

    def at(self, generation: int) -> int:
        return self.run[generation - self.since]

    def at_rest(self, generation: int) -> bool:
        self.at(generation + LONGEST_PERIOD)
        return 0 < self.run.period <= LONGEST_PERIOD and self.run.settles_at <= generation - self.since


@dataclass(eq=False)
class Collision:
    """Objects that touch, or a ship that hits a wall, and the outcome once it is known."""

    generation: int
    place: Point
    ships: list[Body]
    standing: list[Body]
    """All else that it draws in."""
    wall: bool = False
    earlier: Collision | None = None
    """A collision that was still boiling when this one's ship flew into it."""
    sent: list[Body] = field(default_factory=list)
    left: tuple[str, ...] | None = None
    """The names of what stays; None unless it came to rest."""
    ash: int = 0
    ended: int = 0
    """The generation in which it was seen to be at rest."""
    unharmed: bool = False
    """Whether all that was standing is as it would have been."""
    mess: bool = False

    @property
    def first(self) -> Collision:
        return self.earlier.first if self.earlier else self

    def over(self, generation: int) -> bool:
        """Whether it has played out cleanly, with no later ship's help, by about then."""
        clean = self.left is not None and not (self.mess or self.earlier)
        return clean and self.ended < generation + _LOOK_EVERY


def union(bodies: Iterable[Body], generation: int) -> int:
    return reduce(or_, (body.at(generation) for body in bodies), 0)


class Story:
    """A run up to generation `last`, or with `stops_at_mess` up to the collision that makes the first."""

    def __init__(
        self,
        surface: Bitboard,
        fleet: Fleet,
        starters: Sequence[Starter],
        run: Run,
        last: int,
        stops_at_mess: bool,
    ) -> None:
        self.surface, self.fleet, self.run, self.last = surface, fleet, run, last
        self.collisions: list[Collision] = []
        self.flights: dict[Body, int] = {}
        """Each ship, with the last generation in which it flies free."""
        self._stops_at_mess = stops_at_mess
        self._bodies = [body for starter in starters for body in self._first_bodies(starter)]
        self._casts = [self._bodies]
        self._placed = union((body for body in self._bodies if body.own and not body.ship), 0)
        now = 0
        while now < self.last or self._awaits_outcome():
            now += 1
            self._follow(now)
            self._casts.append(self._bodies)
        self.collisions = [each for each in self.collisions if each.generation <= self.last]
        self.flights = {
            ship: min(end, self.last) for ship, end in self.flights.items() if ship.since <= self.last
        }

    def cast(self, generation: int) -> list[Body]:
        """The bodies of a generation; past the story's end, the last that are known."""
        return self._casts[min(generation, len(self._casts) - 1)]

    def own(self, generation: int) -> int:
        """The live cells that are the player's: on squares they filled, or in bodies of theirs."""
        cast = self.cast(generation)
        drawn_in = [
            body for each in cast if each.collision for body in each.collision.standing if body.steady
        ]
        given = union(
            (body for body in (*drawn_in, *(each for each in cast if each.ship)) if not body.own), generation
        )
        return self.run[generation] & (self._placed | union((b for b in cast if b.own), generation)) & ~given

    def news(self, generation: int) -> int:
        """The live cells, less those of the steady objects, which are in plain view already."""
        cast = self.cast(generation)
        drawn_in = [body for each in cast if each.collision for body in each.collision.standing]
        return self.run[generation] & ~union((body for body in (*cast, *drawn_in) if body.steady), generation)

    def _first_bodies(self, starter: Starter) -> Iterable[Body]:
        parts = [starter.bits] if starter.name else list(islands(self.surface, starter.bits))
        for bits in parts if len(parts) <= _MOST_ISLANDS else [starter.bits]:
            body = Body(alone(self.surface, bits), 0, starter.own, starter.name, self.fleet.ship(bits))
            yield self._launch(body) if body.ship else replace(body, steady=body.at_rest(0))

    def _launch(self, ship: Body) -> Body:
        self.flights[ship] = self.last
        return ship

    def _awaits_outcome(self) -> bool:
        return any(body.collision and body.collision.first.generation <= self.last for body in self._bodies)

    def _swap(self, old: Sequence[Body], new: Iterable[Body]) -> None:
        self._bodies = [*(body for body in self._bodies if body not in old), *new]

    def _follow(self, now: int) -> None:
        surface = self.surface
        while changed := union(self._bodies, now) ^ self.run[now]:
            spot = next(islands(surface, changed))
            near = grown(surface, spot, surface.world.rule.reach)
            self._collide([body for body in self._bodies if body.at(now - 1) & near], spot, now)
        for body in self._bodies:
            if body.ship:
                populations = body.ship.populations
                if body.at(now).bit_count() != populations[(now - body.since) % len(populations)]:
                    self._collide([body], body.at(now - 1), now)
            elif now % _LOOK_EVERY == 0:
                self._look_at(body, now)

    def _collide(self, bodies: list[Body], spot: int, now: int) -> None:
        ships = [body for body in bodies if body.ship]
        boiling = [body.collision for body in bodies if body.collision]
        standing = [body for body in bodies if not (body.ship or body.collision)]
        standing += [body for each in boiling for body in each.standing]
        collision = min(boiling, key=lambda each: each.first.generation, default=None)
        if collision and not ships:  # A reaction has spread.
            collision.standing = standing
        else:
            collision = Collision(
                now, middle(self.surface, spot), ships, standing, len(bodies) == 1, collision
            )
            self.collisions.append(collision)
        self.flights.update(dict.fromkeys(ships, now))
        run, owners = alone(self.surface, union(bodies, now - 1)), [body.own for body in bodies]
        if collision.ships:
            self._swap(bodies, [Body(run, now - 1, any(owners), collision=collision)])
        else:  # Parts of one machine, perhaps: there is no outcome to wait for.
            self._swap(bodies, [Body(run, now - 1, all(owners))])

    def _look_at(self, body: Body, now: int) -> None:
        """Let a body's ships go, and see whether its collision is over."""
        if not body.at_rest(now):
            body = self._shed(body, now)
        if not (collision := body.collision):
            return
        collision.ash, collision.ended = body.at(now), now
        if collision.standing and body.at(now) == union(collision.standing, now):
            collision.unharmed, collision.left = True, self.names(collision.standing, collision.generation)
            self._swap([body], collision.standing)
        elif body.at_rest(now):
            collision.left = names(self.surface, body.at(now))
            self._swap([body], [replace(body, collision=None)] if body.at(now) else [])
            if len(collision.left) > MESS_OBJECTS + len(collision.standing):
                self._note_mess(collision)
        elif now - collision.generation > MESS_GENERATIONS or self._fed_for_ever(collision):
            self._swap([body], [replace(body, collision=None)])
            self._note_mess(collision)

    def _fed_for_ever(self, collision: Collision) -> bool:
        """A stream of ships would restart the wait each time."""
        return collision.generation - collision.first.generation > MESS_GENERATIONS

    def _note_mess(self, collision: Collision) -> None:
        collision.first.mess = True
        if self._stops_at_mess:
            self.last = min(self.last, collision.first.generation)

    def _shed(self, body: Body, now: int) -> Body:
        """What stays of a body once the ships that are clear of it have become bodies of their own."""
        surface, rest, ships = self.surface, body.at(now), []
        for island in islands(surface, rest):
            if ship := self.fleet.ship(island):
                run = alone(surface, island)
                later = run[_GETAWAY]
                whole = later.bit_count() == ship.populations[_GETAWAY % len(ship.populations)]
                if whole and body.at(now + _GETAWAY) & grown(surface, later) == later:
                    ships.append(self._launch(Body(run, now, body.own, ship.name, ship)))
                    rest ^= island
        if not ships:
            return body
        if body.collision:
            body.collision.sent += ships
        is_gun = not body.collision
        remains = replace(body, run=alone(surface, rest), since=now, steady=body.steady or is_gun)
        self._swap([body], [*ships, remains])
        return remains

    def names(self, bodies: Iterable[Body], generation: int) -> tuple[str, ...]:
        """The English names of the objects in some bodies; an empty one where there is none."""
        return tuple(
            sorted(
                name
                for body in bodies
                for name in (
                    (body.name,)
                    if body.name
                    else names(self.surface, body.at(max(body.since, generation - 1)))
                )
            )
        )
