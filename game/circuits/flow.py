"""The second half of tracing: what each stretch of each ray carries.

A ray is cut into stretches at the crossings where gliders vanish. The first takes its signal from the part
that the ray leaves, and each later one from the two that meet at its start.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Container
from typing import NamedTuple

from game.circuits.crossings import Outcome, Timing, meeting
from game.circuits.lanes import CLOCK, nearest_ticks
from game.circuits.parts import Machine, Role
from game.circuits.rays import Ray
from game.circuits.signals import ALWAYS, Signal, input_table, survivors

Stretch = tuple[int, int]
"""A ray's index, and how many of its cuts come before."""


class Meeting(NamedTuple):
    """Two rays that cross, and when each is there."""

    first: int
    second: int
    here: int
    there: int
    timing: Timing


class Load(NamedTuple):
    """What a stretch carries."""

    signal: Signal
    shift: int = 0
    """How much later than the ray's own timetable bit 0 is."""
    lag: int = 0
    """Added to a generation of the ray's timetable: by when the stream has settled at that place."""


_LONG_AGO = -(10**6)
"""An input has been giving 0s since before the machine was switched on."""
_NOTHING = Load(Signal(0))
_UNKNOWN = Load(Signal(None), lag=_LONG_AGO)
"""Stands in for a stream that depends on the very stretch being worked out, as in a memory loop."""


class Flow:
    """The loads of all stretches."""

    def __init__(self, rays: list[Ray], basics: Machine, inputs: int, packed: Container[int]) -> None:
        """`packed` holds those of the parts that belong to solved machines."""
        self._rays, self._basics, self._inputs = rays, basics, inputs
        self.meetings = _meetings(rays)
        self.feeders: dict[int | None, list[int]] = {}
        """For each part, the rays that fly into its inputs."""
        for index, ray in enumerate(rays):
            if ray.inlet and ray.reached:
                self.feeders.setdefault(ray.target, []).append(index)
        self.cuts: list[list[tuple[int, int, int]]] = [[] for _ray in rays]
        """For each ray, in order: the generation, the other ray, and its generation."""
        for first, second, here, there, timing in self.meetings:
            if timing.outcome is Outcome.VANISH:
                self.cuts[first].append((here, second, there))
                self.cuts[second].append((there, first, here))
        for cuts in self.cuts:
            cuts.sort()
        self.loads: dict[Stretch, Load] = {}
        self.leaky: set[int] = set()
        """Rays that are used up at a crossing, but only once the other stream has got there."""
        # A lane that is used up inside a solved machine may point back across what feeds that machine. This
        # looks like a loop, and is none if the lane proves empty when it is taken to be.
        spent = {
            (index, n + 1)
            for index, ray in enumerate(rays)
            if ray.source in packed
            for n in range(len(self.cuts[index]))
        }
        while wrong := {stretch for stretch in self._work_out(spent) if self.loads[stretch].signal.live}:
            spent -= wrong

    def before(self, ray: int, generation: int) -> Stretch:
        """The stretch that leads up to a place on a ray."""
        return ray, bisect_left(self.cuts[ray], (generation,))

    def last(self, ray: int) -> Stretch:
        return ray, len(self.cuts[ray])

    def _work_out(self, spent: set[Stretch]) -> set[Stretch]:
        """Gives those of the `spent` stretches that had to be taken for empty, to get out of a loop."""
        waiting = {
            (ray, n): self._needs((ray, n))
            for ray, cuts in enumerate(self.cuts)
            for n in range(len(cuts) + 1)
        }
        loads, assumed = self.loads, set[Stretch]()
        loads.clear()
        self.leaky.clear()
        while waiting:
            count = len(waiting)
            for stretch, needs in list(waiting.items()):
                dead = stretch[1] and loads.get(needs[0]) is _NOTHING
                if dead or all(need in loads for need in needs):
                    loads[stretch] = _NOTHING if dead else self._load(stretch, waiting[stretch])
                    del waiting[stretch]
            if len(waiting) == count:
                awaited = {needs[1] for (_ray, n), needs in waiting.items() if n and needs[0] in loads}
                if unsure := (awaited & spent) - loads.keys():
                    assumed |= unsure
                    loads.update(dict.fromkeys(unsure, _NOTHING))
                    continue
                begun = (
                    stretch for stretch, needs in waiting.items() if any(need in loads for need in needs)
                )
                stretch = next(begun, next(iter(waiting)))
                loads[stretch] = self._load(stretch, waiting.pop(stretch))
        return assumed

    def _needs(self, stretch: Stretch) -> list[Stretch]:
        ray, n = stretch
        if n:
            _here, other, there = self.cuts[ray][n - 1]
            return [(ray, n - 1), self.before(other, there)]
        return [self.last(feeder) for feeder in self.feeders.get(self._rays[ray].source, [])]

    def _load(self, stretch: Stretch, needs: list[Stretch]) -> Load:
        index, n = stretch
        ray, given = self._rays[index], [self.loads.get(need, _UNKNOWN) for need in needs]
        if n:
            here, _other, there = self.cuts[index][n - 1]
            own, other = given
            load = _after_crossing(own, other, here - there)
            if own.signal.idle and not load.signal.live and own.lag + here < other.lag + there - CLOCK // 2:
                self.leaky.add(index)
        elif ray.source is None:
            load = Load(Signal(input_table(index, self._inputs), timed=True), lag=_LONG_AGO)
        elif self._basics[ray.source].part.role is Role.GUN:
            load = Load(Signal(ALWAYS), lag=(ray.start - 1) % CLOCK + 1 - ray.start)
        else:
            placed = self._basics[ray.source]
            outlet = next(port for port in placed.outputs if port.lane.track == ray.lane.track)
            offsets = [
                self._rays[feeder].lateness - (ray.lane.time - outlet.lane.time) for feeder, _n in needs
            ]
            load = _after_part(given, offsets, placed.part.role)
        if load.signal.table == (1 << (1 << self._inputs)) - 1:
            return load._replace(signal=load.signal._replace(table=ALWAYS))
        return load if load.signal.live else _NOTHING


def _after_crossing(own: Load, other: Load, gap: int) -> Load:
    ticks = nearest_ticks(gap)
    # Bit 0 of the other stream meets the glider of this one that is so much later than the timetable.
    met = other.shift - ticks * CLOCK
    mine, theirs = own.signal, other.signal
    table = survivors(mine.table, theirs.table, not (mine.timed and theirs.timed) or met == own.shift)
    signal = Signal(table, mine.timed or theirs.timed, mine.drift)
    lag = max(own.lag, other.lag - gap) if theirs.live else own.lag
    return Load(signal, met if theirs.timed and not mine.timed else own.shift, lag)


def _after_part(given: list[Load], offsets: list[int], role: Role) -> Load:
    """`offsets` says how much later each stream is than the one whose timetable the output keeps."""
    live = [(load, offset) for load, offset in zip(given, offsets, strict=True) if load.signal.live]
    if not live:
        return _NOTHING
    live.sort(key=lambda stream: (not stream[0].signal.timed, stream[1] != 0))
    (load, offset), *others = live
    table, drift = None if role is Role.HALVER else load.signal.table, load.signal.drift
    for other, other_offset in others:
        apart = nearest_ticks(other.shift + other_offset - load.shift - offset)
        known = table is not None and other.signal.table is not None and not apart
        table = (table or 0) | (other.signal.table or 0) if known else None
        off = other_offset or offset
        drift = off - nearest_ticks(off) * CLOCK or drift or other.signal.drift
    lag = max(stream.lag - late for stream, late in live)
    return Load(Signal(table, load.signal.timed, drift), load.shift + nearest_ticks(offset) * CLOCK, lag)


def _meetings(rays: list[Ray]) -> list[Meeting]:
    slopes: dict[int, list[tuple[int, Ray]]] = {1: [], -1: []}
    for index, ray in enumerate(rays):
        if ray.reached:
            slopes[ray.lane.heading[0] * ray.lane.heading[1]].append((index, ray))
    found = []
    for first, a in slopes[1]:
        low, high = a.start - a.lane.time, a.stop - a.lane.time
        for second, b in slopes[-1]:
            if low <= b.lane.line * a.lane.heading[0] * b.lane.heading[1] <= high:
                here, there, timing = meeting(a.lane, b.lane)
                if b.start <= there <= b.stop:
                    found.append(Meeting(first, second, here, there, timing))
    return found
