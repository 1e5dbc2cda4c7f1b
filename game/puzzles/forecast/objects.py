"""Telling a bitboard's cells apart into objects, and knowing them by their shapes."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.life.analysis.identify import classify
from game.life.analysis.names import indexed
from game.life.lattice import SQUARE, Point
from game.life.numpy_stepper import evolved
from game.life.pattern import Pattern
from game.life.pose import orientations
from game.life.rule import Rule
from game.play.stamps import catalogue
from game.puzzles.judging.bitboard import Bitboard, Run, places

LONGEST_PERIOD = 30
"""What takes longer to come back is not seen to repeat."""
_LARGEST_SHIP = 400

NamedShapes = tuple[tuple[str, Pattern], ...]


class ShipPhase(NamedTuple):
    """A ship in one phase and orientation."""

    name: str
    velocity: Point
    populations: tuple[int, ...]
    """Through one period, from this phase on."""
    centre: Point
    """From its first cell. It is averaged over a period, so that it flies dead straight."""


class Fleet:
    """The ships that can be recognised on one surface."""

    def __init__(self, surface: Bitboard, candidates: NamedShapes) -> None:
        self._surface = surface
        self._phases = {
            _outline(sum(1 << surface.place(cell) for cell in cells.cropped())): phase
            for name, shape in reversed(candidates)
            for cells, phase in _phases(name, shape, surface.world.rule)
        }

    def ship(self, bits: int) -> ShipPhase | None:
        """The ship that these cells are, unless it lies across a seam."""
        return self._phases.get(_outline(bits)) if bits else None

    def centre(self, bits: int, ship: ShipPhase) -> Point:
        x, y = self._surface.cell((bits & -bits).bit_length() - 1)
        return x + ship.centre[0], y + ship.centre[1]


fleet_of = lru_cache(maxsize=8)(Fleet)

alone = lru_cache(maxsize=128)(Run)
"""Some cells running by themselves. Most are the same from one forecast to the next."""


def _outline(bits: int) -> int:
    """The same number wherever on the board the cells are."""
    return bits >> (bits & -bits).bit_length() - 1


@lru_cache(maxsize=64)
def _phases(name: str, shape: Pattern, rule: Rule) -> list[tuple[Pattern, ShipPhase]]:
    small = rule.lattice is SQUARE and shape.box.area <= _LARGEST_SHIP
    behaviour = classify(shape, rule, LONGEST_PERIOD) if small else None
    if not (behaviour and behaviour.moves):
        return []
    period, film, found = behaviour.period, [shape], []
    for _generation in range(2 * period):
        film.append(evolved(film[-1], rule))
    for pose in orientations(SQUARE):
        frames = [pose.orient(frame, SQUARE) for frame in film]
        middles = np.array([(frame.xs.mean(), frame.ys.mean()) for frame in frames]) + 0.5
        velocity = np.array(pose.heading((behaviour.dx, behaviour.dy), SQUARE)) / period
        for n, frame in enumerate(frames[:period]):
            u, v = middles[n : n + period].mean(axis=0) - velocity * (period - 1) / 2 - next(iter(frame))
            populations = tuple(map(len, frames[n : n + period]))
            found.append(
                (frame, ShipPhase(name, tuple(velocity.tolist()), populations, (float(u), float(v))))
            )
    return found


def grown(surface: Bitboard, bits: int, by: int = 1) -> int:
    """The cells and all that lie within so many of them, across seams too."""
    for _ring in range(by):
        bits = surface.unfolded(bits)
        bits |= bits << 1 | bits >> 1
        bits = (bits | bits << surface.stride | bits >> surface.stride) & surface.board
    return bits


def islands(surface: Bitboard, bits: int, gap: int = 2) -> Iterator[int]:
    """The parts that lie more than `gap` from each other."""
    while bits:
        island, wider = 0, bits & -bits
        while wider != island:
            island, wider = wider, grown(surface, wider, gap) & bits
        bits ^= island
        yield island


def middle(surface: Bitboard, bits: int) -> Point:
    """The middle of some cells on the plane; if a seam parts them, of those on one side."""
    cells = [surface.cell(place) for place in places(bits)]
    xs, ys = np.array(
        [cell for cell in cells if max(abs(cell[0] - cells[0][0]), abs(cell[1] - cells[0][1])) < 6]
    ).T
    us, vs = surface.world.rule.lattice.centres(xs, ys)
    return float(us.mean()), float(vs.mean())


@lru_cache(maxsize=256)
def names(surface: Bitboard, bits: int) -> tuple[str, ...]:
    """The English name of each object among some cells; an empty one for an object that has none."""
    rule, run = surface.world.rule, Run(surface, bits)
    run[3]  # The catalogue has one phase of each oscillator, and the common ones are quick.
    known = indexed(catalogue(rule), rule)
    for phase in range(run.period if run.period and not run.settles_at else 1):
        if name := known.of_shape(surface.pattern(run[phase])):
            return (name,)
    for gap in (2, 1):
        if len(parts := list(islands(surface, bits, gap))) > 1:
            return tuple(sorted(name for part in parts for name in names(surface, part)))
    return ("",) if bits else ()
