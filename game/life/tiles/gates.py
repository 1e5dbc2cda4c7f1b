"""Any rule as a list of logic gates, from which the engines make its machine code.

A state is spread over bit planes. Plane 0 is "alive". Immigration adds "second colour", and a
Generations rule adds "dying" and then the binary digits of how long it has been. History and Super
add "marked" and then the digits of which mark.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.families.marked import MarkedRule
from game.life.rule import Neighbourhood, Rule
from game.life.tiles.formulas import Formula, formula

LOOK, PARITY, MAJORITY, CHOICE = range(4)
"""The gates: a plane seen dx cells to the side, `a ^ b ^ c`, two of three, and `b if a else c`."""

MARGIN = 1
REGISTER = 1 + 2 * MARGIN
"""Wires are numbered this far apart, so that one more is the same wire a row down."""
ZERO, ONE, POINTS_DOWN, FIRST_WIRE = (MARGIN + REGISTER * register for register in range(4))


class GateList(NamedTuple):
    """A rule as logic gates, in the order in which to work them out."""

    gates: NDArray[np.int64]
    """Rows of kind, output wire and three inputs."""
    outputs: NDArray[np.int64]
    """The wire of each plane's next generation."""


class Planes(NamedTuple):
    """How states are spread over bit planes."""

    codes: NDArray[np.int64]
    """For each of the 256 states, a bit for each plane. States that the rule lacks count as 1."""
    weights: NDArray[np.int64]
    """A state is the sum of its planes' weights."""


@lru_cache(maxsize=32)
def planes_of(rule: Rule) -> Planes:
    if rule.colours == 2:
        codes, weights = [0, 1, 3], [1, 1]
    elif isinstance(rule, MarkedRule):
        marks = range((rule.states - 1) // 2)
        codes = [0, 1, *(alive | 2 | mark << 2 for mark in marks for alive in (0, 1))][: rule.states]
        weights = [1, 2, *(2 << digit for digit in range(marks[-1].bit_length()))]
    else:
        ages = range(rule.states - 2)
        codes = [0, 1, *(2 | age << 2 for age in ages)]
        weights = [1, 2, *(1 << digit for digit in range(ages[-1].bit_length()))] if ages else [1]
    return Planes(np.array(codes + [1] * (256 - len(codes)), np.int64), np.array(weights, np.int64))


@lru_cache(maxsize=32)
def gates_of(rule: Rule) -> GateList:
    wiring = _Wiring(rule)
    alive = wiring.look(0)
    lives = wiring.lives(alive, rule.uncoloured)
    if rule.colours == 2:
        seconds = wiring.count(wiring.neighbours(1))
        colour = wiring.choice(alive, wiring.look(1), wiring.function(seconds[:2], lambda count: count >= 2))
        outputs = [lives, wiring.choice(lives, colour, ZERO)]
    elif isinstance(rule, MarkedRule):
        outputs = wiring.marking(rule, lives)
    elif rule.states > 2:
        outputs = wiring.ageing(alive, lives)
    else:
        outputs = [lives]
    gates = [(kind, wire, *inputs) for (kind, *inputs), wire in wiring.gates.items()]
    return GateList(np.array(gates, np.int64), np.array(outputs, np.int64))


class _Wiring:
    """A circuit being built. Asking twice for a gate gives the same wire."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.gates: dict[tuple[int, int, int, int], int] = {}

    def gate(self, kind: int, a: int, b: int, c: int = ZERO) -> int:
        return self.gates.setdefault((kind, a, b, c), FIRST_WIRE + REGISTER * len(self.gates))

    def look(self, plane: int, dx: int = 0) -> int:
        return self.gate(LOOK, plane, dx)

    def choice(self, test: int, then: int, otherwise: int) -> int:
        if then == otherwise:
            return then
        return test if (then, otherwise) == (ONE, ZERO) else self.gate(CHOICE, test, then, otherwise)

    def neighbours(self, plane: int) -> list[int]:
        return self.around(partial(self.look, plane))

    def around(self, beside: Callable[[int], int]) -> list[int]:
        """Something of each neighbour, given its wire for the cell dx to the side."""
        offsets = self.rule.neighbourhood.offsets
        if self.rule.neighbourhood is not Neighbourhood.TRIANGULAR:
            return [beside(dx) + dy for dx, dy in offsets]
        return [
            beside(dx) + dy
            if (dx, -dy) in offsets
            else self.choice(POINTS_DOWN, beside(dx) - dy, beside(dx) + dy)
            for dx, dy in offsets
        ]

    def either(self, a: int, b: int) -> int:
        return self.choice(a, ONE, b)

    def any_around(self, beside: Callable[[int], int]) -> int:
        """Whether any of `around` is on."""
        if self.rule.neighbourhood is not Neighbourhood.MOORE:
            return reduce(self.either, self.around(beside))
        sides = self.either(beside(-1), beside(1))
        row = self.either(sides, beside(0))
        return self.either(self.either(row - 1, row + 1), sides)

    def add(self, a: int, b: int, c: int = ZERO) -> tuple[int, int]:
        """A full adder's sum and carry."""
        return self.gate(PARITY, a, b, c), self.gate(MAJORITY, a, b, c)

    def count(self, wires: list[int]) -> list[int]:
        """How many of the wires are on, in binary from the lowest digit."""
        carries: list[int] = []
        while len(wires) > 1:
            total, carry = self.add(*wires[:3])
            wires, carries = [*wires[3:], total], [*carries, carry]
        return wires + self.count(carries) if carries else wires

    def function(self, digits: Sequence[int], holds: Callable[[int], object]) -> int:
        """Any test of the number that some wires spell."""
        return self.built(formula(tuple(bool(holds(n)) for n in range(1 << len(digits)))), digits)

    def built(self, plan: Formula, digits: Sequence[int]) -> int:
        if isinstance(plan, bool):
            return ONE if plan else ZERO
        first, second = (self.built(part, digits) for part in (plan.first, plan.second))
        if plan.flips is None:
            return self.choice(digits[plan.digit], first, second)
        flip = (first, ZERO) if plan.flips else (ZERO, first)
        return self.gate(PARITY, self.choice(digits[plan.digit], *flip), second)

    def lives(self, alive: int, rule: Rule) -> int:
        """Whether the rule's births and survivals make the cell alive."""
        if not rule.totalistic:
            return self.function([alive, *self.neighbours(0)], lambda n: rule.table[n & 1, n >> 1])
        counts = rule.birth, rule.survival
        if rule.neighbourhood is not Neighbourhood.MOORE:
            return self.function([alive, *self.count(self.neighbours(0))], lambda n: n >> 1 in counts[n & 1])
        # The sum of three cells side by side serves both the row above and the row below.
        sides = self.look(0, -1), self.look(0, 1)
        (side_ones, side_twos), (row_ones, row_twos) = self.add(*sides), self.add(*sides, alive)
        ones, carry = self.add(row_ones - 1, row_ones + 1, side_ones)
        pairs, fours = self.add(row_twos - 1, row_twos + 1, side_twos)

        def holds(n: int) -> bool:
            was_alive, one, two, carried, four = (n >> digit & 1 for digit in range(5))
            return one + (2 if two else 4 * carried) + 4 * four in counts[was_alive]

        return self.function([alive, ones, self.gate(PARITY, pairs, carry), carry, fours], holds)

    def ageing(self, alive: int, lives: int) -> list[int]:
        """Every plane's output under a Generations rule."""
        dying, *age = (self.look(plane) for plane in range(1, len(planes_of(self.rule).weights)))
        lingers = self.choice(dying, self.function(age, lambda n: n < self.rule.states - 3), ZERO)
        outputs = [
            self.choice(dying, ZERO, lives),
            self.choice(alive, self.choice(lives, ZERO, ONE), lingers),
        ]
        carry = ONE
        for digit in age:
            outputs.append(self.choice(lingers, self.gate(PARITY, digit, carry), ZERO))
            carry = self.choice(digit, carry, ZERO)
        return outputs

    def marking(self, rule: MarkedRule, lives: int) -> list[int]:
        """Every plane's output under a History or Super rule."""
        codes, weights = planes_of(rule)
        planes = range(len(weights))

        def is_in(states: tuple[int, ...], dx: int) -> int:
            wanted = set(codes[list(states)].tolist())
            return self.function([self.look(plane, dx) for plane in planes], wanted.__contains__)

        outputs = [self.look(plane) for plane in planes]
        for where, state in rule.changes(
            lambda *states: _Signal(self, is_in(states, 0)),
            lambda *states: _Signal(self, self.any_around(partial(is_in, states))),
            _Signal(self, lives),
        ):
            bits = (ONE if codes[state] >> plane & 1 else ZERO for plane in planes)
            outputs = [self.choice(where.wire, bit, old) for bit, old in zip(bits, outputs, strict=True)]
        return outputs


@dataclass(frozen=True)
class _Signal:
    """A wire with the operators `& | ~`."""

    wiring: _Wiring
    wire: int

    def __and__(self, other: _Signal) -> _Signal:
        return _Signal(self.wiring, self.wiring.choice(self.wire, other.wire, ZERO))

    def __or__(self, other: _Signal) -> _Signal:
        return _Signal(self.wiring, self.wiring.either(self.wire, other.wire))

    def __invert__(self) -> _Signal:
        return _Signal(self.wiring, self.wiring.choice(self.wire, ZERO, ONE))
