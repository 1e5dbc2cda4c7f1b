"""From the moments at which gliders reach an output to its tapes, by finding how late the machine is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.circuits.lanes import CLOCK, nearest_ticks

Counts = NDArray[np.int64]
"""The gliders in each tick."""


class Stream(NamedTuple):
    """What one output gave in one run."""

    arrivals: list[int]
    """The generations at which gliders passed the port, in order."""
    ticks: int
    """How many ticks' worth of them are known."""
    period: int
    """The last so many of those ticks repeat for ever; 0 if they do not."""

    def counts(self, beat: int, length: int) -> Counts:
        """Each glider counts for the nearest tick, the first of which is at generation `beat`."""
        nearest = (tick for tick in (tick_of(arrival, beat) for arrival in self.arrivals) if tick >= 0)
        known = np.bincount(np.fromiter(nearest, np.int64), minlength=self.ticks)[: self.ticks]
        tail = known[self.ticks - self.period :] if self.period else np.zeros(1, np.int64)
        return np.concatenate([known, np.resize(tail, length - self.ticks)])


def tick_of(arrival: int, beat: int) -> int:
    return nearest_ticks(arrival - beat)


class WrongBit(NamedTuple):
    """A tick with the wrong number of gliders. `bit` may lie before or after the tape."""

    bit: int
    wanted: int
    got: int


@dataclass(frozen=True)
class Reading:
    """One output over all cases, read with the one latency that fits them best."""

    due: int
    """The generation at which bit 0 reaches the port."""
    time: int
    """The same for the glider that lags most: merged streams may be a little off each other's beat."""
    tapes: list[str]
    wrong: list[WrongBit | None]
    """The first of each case."""


def read_output(wanted: Sequence[str], streams: Sequence[Stream], idle: Stream, memory: bool) -> Reading:
    """Before a tape, an output must do as with no input at all; after it too, unless it has `memory`."""
    runs = [idle, *streams]
    beat = next((stream.arrivals[0] % CLOCK for stream in runs if stream.arrivals), 0)
    latencies = max(stream.ticks for stream in runs)
    length = latencies + max(map(len, wanted))
    resting = idle.counts(beat, length)
    tapes = [np.array([int(bit) for bit in tape]) for tape in wanted]
    counts = [stream.counts(beat, length) for stream in streams]
    errors = sum(
        _errors(tape, got, resting, memory)[:latencies] for tape, got in zip(tapes, counts, strict=True)
    )
    late = int(np.argmin(errors))
    due = beat + late * CLOCK
    lags = [
        arrival - bit * CLOCK
        for tape, stream in zip(tapes, streams, strict=True)
        for arrival in stream.arrivals
        if 0 <= (bit := tick_of(arrival, due)) < len(tape)
    ]
    pairs = list(zip(tapes, counts, strict=True))
    return Reading(
        due,
        max(lags, default=due),
        ["".join("1" if n else "0" for n in got[late : late + len(tape)]) for tape, got in pairs],
        [_first_wrong(tape, got, resting, late, memory) for tape, got in pairs],
    )


def _errors(tape: Counts, got: Counts, resting: Counts, memory: bool) -> Counts:
    """For each latency, the ticks that would be wrong."""
    inside = (sliding_window_view(got, len(tape)) != tape).sum(axis=1)
    unusual = np.concatenate([[0], np.cumsum(got != resting)])
    before, after = unusual[: len(inside)], unusual[-1] - unusual[len(tape) :]
    errors: Counts = before + inside + (0 if memory else after)
    return errors


def _first_wrong(tape: Counts, got: Counts, resting: Counts, late: int, memory: bool) -> WrongBit | None:
    end = late + len(tape)
    right = np.concatenate([resting[:late], tape, (got if memory else resting)[end:]])
    wrong = np.flatnonzero(got != right).tolist()
    return WrongBit(wrong[0] - late, int(right[wrong[0]]), int(got[wrong[0]])) if wrong else None
