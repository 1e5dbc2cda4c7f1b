"""What a circuit level asks for, and what it offers to build with."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.circuits.catalogue import builtin_parts
from game.circuits.limits import MAX_BITS, MAX_PARTS
from game.circuits.packing import as_part
from game.circuits.parts import Machine, Part, Placed, place
from game.circuits.wiring import Floor
from game.life.pattern import Pattern, Rect
from game.play.pieces import Piece

LEAST_OBSTACLE = 6
"""The side that leaves room for one block, two cells in from every edge."""


@dataclass(frozen=True)
class Case:
    """A tape of 0s and 1s for every port, by name. Bit n of an output answers tick n."""

    inputs: Mapping[str, str] = field(hash=False)
    outputs: Mapping[str, str] = field(hash=False)

    @property
    def tapes(self) -> dict[str, str]:
        return {**self.inputs, **self.outputs}

    @property
    def bits(self) -> int:
        return max(map(len, self.tapes.values()), default=0)


def tape_of(text: str) -> str:
    """A tape as it is typed, perhaps in groups."""
    tape = "".join(text.split()).replace("_", "")
    if not tape or tape.strip("01"):
        raise GliderError(_('a tape is made of 0 and 1, like "0110", not {text}').format(text=quoted(text)))
    if len(tape) > MAX_BITS:
        raise GliderError(_("a tape is longer than the limit of {n} bits").format(n=MAX_BITS))
    return tape


class AuthorMachine(NamedTuple):
    """A further answer of the author's, such as the smallest or the quickest."""

    name: str
    pieces: tuple[Piece, ...]


@dataclass(frozen=True)
class Blueprint:
    """Another level's machine, offered as one part. `id` is that level's."""

    id: str
    name: str
    floor: Floor
    pieces: tuple[Piece, ...]
    """Built-in parts only. None at all if the author's are withheld, and only the player's own will do."""

    @cached_property
    def part(self) -> Part:
        machine = tuple(place(piece, builtin_parts()) for piece in self.pieces)
        return as_part(self.id, self.name, self.floor, machine)


@dataclass(frozen=True)
class Contract:
    """A floor with ports, the cases that one machine must pass on it, and the parts on offer."""

    floor: Floor
    cases: tuple[Case, ...] = ()
    parts: tuple[str, ...] = ()
    prices: Mapping[str, int] = field(default_factory=dict, hash=False)
    """Where a part does not cost its cells."""
    fixed: tuple[Piece, ...] = ()
    blueprints: tuple[Blueprint, ...] = ()
    memory: bool = False
    """Whether the machine may end in another state than it began in."""

    @cached_property
    def kit(self) -> dict[str, Part]:
        """Every part that a piece may name, on offer or not."""
        return kit_with(self.blueprints)

    def machine(self, pieces: Iterable[Piece]) -> Machine:
        return tuple(place(piece, self.kit) for piece in pieces)

    @cached_property
    def fixed_machine(self) -> Machine:
        return self.machine(self.fixed)

    @cached_property
    def scenery(self) -> Pattern:
        """The obstacles as Life has them."""
        return Pattern.united(map(fence, self.floor.obstacles))

    @cached_property
    def start_cells(self) -> Pattern:
        return Pattern.united([self.scenery, *(placed.cells for placed in self.fixed_machine)])

    @cached_property
    def looks_back(self) -> bool:
        """Whether the same input bits are answered in two ways, so that earlier ticks must matter."""
        names = [port.name for port in (*self.floor.inputs, *self.floor.outputs)]
        ticks = {
            tick for case in self.cases for tick in zip(*(case.tapes[name] for name in names), strict=True)
        }
        return len({tick[: len(self.floor.inputs)] for tick in ticks}) < len(ticks)

    def price(self, part: Part) -> int:
        if part.inner:
            return self.cost(part.inner)
        return self.prices.get(part.id, part.cost)

    def cost(self, machine: Machine) -> int:
        return sum(self.price(placed.part) for placed in machine)

    def refusals(self, machine: Machine) -> Iterator[tuple[str, int]]:
        """A reason for each illegal part, with its index. Whether parts sit too close is for Life to say."""
        taken = {cell for placed in self.fixed_machine for cell in placed.cells}
        count = 0
        for index, placed in enumerate(machine):
            count += len(placed.basics)
            if count > MAX_PARTS:
                yield _("A machine has at most {n} parts.").format(n=MAX_PARTS), index
                return
            if reason := next(filter(None, map(self._misplaced, placed.basics)), None):
                yield reason, index
            elif not taken.isdisjoint(placed.cells):
                yield _("It lies on another part."), index
            taken.update(placed.cells)

    def _misplaced(self, placed: Placed) -> str | None:
        if placed.part.id not in self.parts:
            return _("{part}: this level does not offer it.").format(part=_(placed.part.name))
        if self.floor.rect.overlap(placed.rect) != placed.rect:
            return _("It crosses the wall.")
        if any(placed.cells.within(obstacle) for obstacle in self.floor.obstacles):
            return _("It lies on an obstacle.")
        return None


def kit_with(blueprints: Iterable[Blueprint]) -> dict[str, Part]:
    return {**builtin_parts(), **{each.id: each.part for each in blueprints if each.pieces}}


def flattened(machine: Machine) -> tuple[Piece, ...]:
    """The machine in built-in parts alone, which any level that offers them understands."""
    return tuple(basic.piece for placed in machine for basic in placed.basics)


def fence(obstacle: Rect) -> Pattern:
    """A ring of blocks, too close together for a glider, and so far in that one may graze the obstacle."""
    inner = obstacle.grown(-2)
    xs, ys = (
        np.linspace(start, start + side - 2, (side + 2) // 4).astype(int).tolist()
        for start, side in ((inner.x, inner.w), (inner.y, inner.h))
    )
    corners = {(x, y) for x in xs for y in (ys[0], ys[-1])} | {(x, y) for x in (xs[0], xs[-1]) for y in ys}
    return Pattern.of((x + dx, y + dy) for x, y in corners for dx in (0, 1) for dy in (0, 1))
