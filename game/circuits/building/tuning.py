"""Edits that change a machine's timing and leave its lanes joined up."""

from __future__ import annotations

from collections.abc import Container, Iterator
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from game.base.jobs import Progress, unwatched
from game.circuits.building.dials import (
    Dial,
    dial_of,
    dials,
    links,
    meeting_dials,
    tick_dials,
    u_turn,
    upstream,
)
from game.circuits.building.snapping import inlet_of
from game.circuits.crossings import Outcome
from game.circuits.lanes import CLOCK, Heading
from game.circuits.parts import Machine, Placed, Role
from game.circuits.tracing import trace
from game.circuits.wiring import Crossing, Floor, Join, Leg, Wiring

_MOST_TRIED = 200
_MOST_DELAYS = 24
_PASSING, _FLAW, _GATE, _BROKEN, _ASKED = 1, 4, 4, 8, 5
"""How much it matters to lose a crossing that passes, to add a flaw, to lose a gate or a join, to cut a lane,
and not yet to have what was asked for."""


def tuned(floor: Floor, machine: Machine) -> Machine:
    """With every oscillating reflector and every solved machine on the beat of the lane that feeds it."""
    # A solved machine has guns, so tuning one can put those after it off their beat.
    for _round in range(1 + sum(bool(placed.part.inner) for placed in machine)):
        wiring = trace(floor, machine)
        retuned = tuple(_on_beat(placed, wiring) for placed in machine)
        if retuned == machine:
            break
        machine = retuned
    return machine


def partner(wiring: Wiring, machine: Machine, index: int) -> int | None:
    """The reflector that makes a U-turn with this one, so that the two slide as a delay line."""
    pair = _delay_line(wiring, machine, index)
    return next((other for other in pair or () if other != index), None)


def slid(floor: Floor, machine: Machine, index: int, steps: int) -> Machine:
    """With one part moved so many cells along its lane. Half of a delay line takes the other half along."""
    wiring = trace(floor, machine)
    dial = Dial(_delay_line(wiring, machine, index) or (index,), slide_heading(wiring, machine, index))
    return tuned(floor, dial.slid(machine, steps))


def slide_heading(wiring: Wiring, machine: Machine, index: int) -> Heading:
    """Which way `slid` moves a part. For a delay line it is the way that makes it longer."""
    placed = machine[(_delay_line(wiring, machine, index) or (index,))[0]]
    return (placed.inputs or placed.outputs)[inlet_of(placed, wiring)].lane.heading


def gun_behind(wiring: Wiring, machine: Machine, leg: Leg) -> int | None:
    """The gun whose gliders fly a leg, and which so sets its timing."""
    parts = upstream(wiring, leg)
    return parts[-1] if parts and machine[parts[-1]].part.role is Role.GUN else None


def fixed(
    floor: Floor,
    machine: Machine,
    crossing: Crossing,
    want: Outcome,
    keep: Container[int] = (),
    progress: Progress = unwatched,
) -> Machine | None:
    """The machine with guns retimed and delay lines slid, so that a crossing has the wanted outcome.

    Where gliders vanish already, it brings bits of one tick together. Parts in `keep` do not change.
    """
    slip = 0 if crossing.outcome is want is Outcome.VANISH else None
    return _granted(floor, machine, _Wish(_key(crossing), want, slip, _ASKED), keep, progress)


def fitted(
    floor: Floor, machine: Machine, join: Join, keep: Container[int] = (), progress: Progress = unwatched
) -> Machine | None:
    """The same, so that two streams that must keep step do."""
    return _granted(floor, machine, _Wish(_key(join), None, None, _ASKED), keep, progress)


class _Wish(NamedTuple):
    """How a crossing or a join should be."""

    key: tuple[bool, int, int]
    outcome: Outcome | None
    slip: int | None
    """None if any will do."""
    weight: int

    def lack(self, place: Crossing | Join) -> float:
        """How far it is from holding: 0 if it does, and less than 1 if only whole ticks are amiss."""
        if isinstance(place, Join):
            return place.to_fit != 0
        ticks = 0 if self.slip is None else abs(self.slip - place.slip)
        return ticks / (ticks + 1) if place.outcome is self.outcome else 1

    def delays(self, place: Crossing | Join) -> list[int]:
        """By how much the first lane could be later for it to hold, the best first."""
        if isinstance(place, Join):
            return [skew - place.skew for skew in sorted(place.slack, key=abs)]
        ticks = 0 if self.slip is None else self.slip - place.slip
        timing = place.timing
        delays = sorted(timing.delays(self.outcome or Outcome.PASS), key=lambda n: not timing.later(n).brisk)
        # Where no one delay line has room for several ticks, two may share them.
        one_tick = [CLOCK if ticks > 0 else -CLOCK] if abs(ticks) > 1 else []
        return [delay + ticks * CLOCK for delay in delays] + one_tick


def _granted(
    floor: Floor, machine: Machine, asked: _Wish, keep: Container[int], progress: Progress
) -> Machine | None:
    """A best-first search: an edit that grants the wish may upset something, which a further edit mends."""
    before = trace(floor, machine)
    if not asked.lack(_places(before)[asked.key]):
        return machine
    wishes = [asked, *(wish for wish in _as_it_is(before) if wish.key != asked.key)]
    queue, seen = [(0.0, 0, machine, asked, _places(before)[asked.key])], {machine}
    # Bringing ticks together is never worth a gate; anything else is the player's to decide.
    best, least = None, _GATE if asked.slip is not None else inf
    while queue and len(seen) < _MOST_TRIED:
        _harm, _order, current, wish, place = heappop(queue)
        for edit in _edits(trace(floor, current), current, wish, place, keep):
            progress(0)
            candidate = tuned(floor, edit)
            if candidate in seen:
                continue
            seen.add(candidate)
            after = trace(floor, candidate)
            places = _places(after)
            if wish.key not in places or wish.lack(places[wish.key]) >= wish.lack(place):
                continue
            unmet = [each for each in wishes if each.key in places and each.lack(places[each.key])]
            harm = sum(each.weight * each.lack(places[each.key]) for each in unmet)
            harm += _damage(before, after, asked)
            if asked.key in places and asked not in unmet and harm < least:
                best, least = candidate, harm
                if not harm:
                    return best
            if unmet:
                heappush(queue, (harm, len(seen), candidate, unmet[0], places[unmet[0].key]))
    return best


def _edits(
    wiring: Wiring, machine: Machine, wish: _Wish, place: Crossing | Join, keep: Container[int]
) -> Iterator[Machine]:
    """Single edits that may grant a wish."""
    sides = (place.first, 1), (place.second, -1)
    found = [(dial, sign) for leg, sign in sides for dial in dials(wiring, machine, leg)]
    if wish.slip is not None:
        found += [(dial, sign) for leg, sign in sides for dial in tick_dials(wiring, machine, leg)]
    if isinstance(place, Join) and machine[place.part].part.role is Role.MERGER:
        found.insert(0, (dial_of(machine, place.part), -1))
    if isinstance(place, Join):
        found += [(dial, 1) for dial in meeting_dials(machine, place)]
    free = [(dial, sign) for dial, sign in found if not any(index in keep for index in dial.parts)]
    for delay in wish.delays(place)[:_MOST_DELAYS]:
        yield from filter(None, (dial.delayed(machine, sign * delay) for dial, sign in free))


def _as_it_is(wiring: Wiring) -> Iterator[_Wish]:
    """That all which works now goes on working, gates first."""
    for join in wiring.joins:
        if not join.to_fit:
            yield _Wish(_key(join), None, None, _GATE)
    for outcome, weight in ((Outcome.VANISH, _GATE), (Outcome.PASS, _PASSING)):
        for crossing in wiring.crossings:
            if crossing.outcome is outcome:
                in_step = outcome is Outcome.VANISH and not crossing.slip
                yield _Wish(_key(crossing), outcome, 0 if in_step else None, weight)


def _damage(before: Wiring, after: Wiring, asked: _Wish) -> int:
    """What an edit does besides retiming: new flaws, lanes that are cut, and gates that nobody asked for."""

    def gates(wiring: Wiring) -> set[tuple[bool, int, int]]:
        return {_key(crossing) for crossing in wiring.crossings if crossing.outcome is Outcome.VANISH}

    cut = len(before.arriving - after.arriving) + len(gates(before) - set(_places(after)))
    unasked = len(gates(after) - gates(before) - {asked.key})
    return _FLAW * max(0, after.hazards - before.hazards) + _BROKEN * cut + _GATE * unasked


def _key(place: Crossing | Join) -> tuple[bool, int, int]:
    """What a crossing or a join is known by, from one edit to the next."""
    return isinstance(place, Join), place.first.ray, place.second.ray


def _places(wiring: Wiring) -> dict[tuple[bool, int, int], Crossing | Join]:
    places: list[Crossing | Join] = [*wiring.crossings, *wiring.joins]
    return {_key(place): place for place in places}


def _delay_line(wiring: Wiring, machine: Machine, index: int) -> tuple[int, int] | None:
    """The U-turn that a part begins, or else the one that it ends."""
    pairs = [(a, b) for a, b in links(wiring) if index in (a, b) and u_turn(machine[a], machine[b])]
    return min(pairs, key=lambda pair: pair[0] != index, default=None)


def _on_beat(placed: Placed, wiring: Wiring) -> Placed:
    if placed.part.period > 1:
        for port in placed.inputs:
            if leg := wiring.feeding(port):
                return placed.retimed(leg.lane.time - port.lane.time)
    return placed
