"""Any rule as a list of logic gates, so that one compiled kernel runs them all, 64 cells to a word.

A state is spread over bit planes. Plane 0 is "alive". Immigration adds "second colour", and a
Generations rule adds "dying" and then the binary digits of how long it has been.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.life.rule import Neighbourhood, Rule

LOOK, PARITY, MAJORITY, CHOICE = range(4)
"""The gates: a plane seen dx cells to the side, `a ^ b ^ c`, two of three, and `b if a else c`."""

MARGIN = 4
REGISTER = 64 + 2 * MARGIN
"""A wire is the place of its row 0 in an array of registers; one word on is the same wire a row down."""
ZERO, ONE, POINTS_DOWN, FIRST_WIRE = (MARGIN + REGISTER * register for register in range(4))


class Circuit(NamedTuple):
    gates: NDArray[np.int64]
    """Rows of kind, output wire and three inputs."""
    outputs: NDArray[np.int64]
    """The wire of each plane's next generation."""

    def registers(self) -> NDArray[np.int64]:
        """Room for every wire, with the constants filled in."""
        registers = np.zeros((FIRST_WIRE // REGISTER + len(self.gates), REGISTER), np.int64)
        registers[1] = -1
        registers[2, 0::2], registers[2, 1::2] = ~0x5555555555555555, 0x5555555555555555
        return registers.ravel()


class Planes(NamedTuple):
    codes: NDArray[np.int64]
    """For each of the 256 states, a bit for each plane. States that the rule lacks count as 1."""
    weights: NDArray[np.int64]
    """A state is the sum of its planes' weights."""


@lru_cache(maxsize=32)
def planes_of(rule: Rule) -> Planes:
    if rule.immigration:
        codes, weights = [0, 1, 3], [1, 1]
    else:
        ages = range(rule.states - 2)
        codes = [0, 1, *(2 | age << 2 for age in ages)]
        weights = [1, 2, *(1 << digit for digit in range(ages[-1].bit_length()))] if ages else [1]
    return Planes(np.array(codes + [1] * (256 - len(codes)), np.int64), np.array(weights, np.int64))


@lru_cache(maxsize=32)
def circuit_of(rule: Rule) -> Circuit:
    wiring = _Wiring(rule)
    alive = wiring.look(0)
    lives = wiring.lives(alive)
    if rule.immigration:
        seconds = wiring.count(wiring.neighbours(1))
        colour = wiring.choice(alive, wiring.look(1), wiring.function(seconds[:2], lambda count: count >= 2))
        outputs = [lives, wiring.choice(lives, colour, ZERO)]
    elif rule.states > 2:
        outputs = wiring.ageing(alive, lives)
    else:
        outputs = [lives]
    gates = [(kind, wire, *inputs) for (kind, *inputs), wire in wiring.gates.items()]
    return Circuit(np.array(gates, np.int64), np.array(outputs, np.int64))


class _Wiring:
    """A circuit being built. Asking twice for a gate gives the same wire."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.gates: dict[tuple[int, int, int, int], int] = {}

    def gate(self, kind: int, a: int, b: int, c: int = ZERO) -> int:
        return self.gates.setdefault((kind, a, b, c), FIRST_WIRE + REGISTER * len(self.gates))

    def look(self, plane: int, dx: int = 0, dy: int = 0) -> int:
        return self.gate(LOOK, plane, dx) + dy

    def choice(self, test: int, then: int, otherwise: int) -> int:
        if then == otherwise:
            return then
        return test if (then, otherwise) == (ONE, ZERO) else self.gate(CHOICE, test, then, otherwise)

    def neighbours(self, plane: int) -> list[int]:
        offsets = self.rule.neighbourhood.offsets
        if self.rule.neighbourhood is not Neighbourhood.TRIANGULAR:
            return [self.look(plane, dx, dy) for dx, dy in offsets]
        return [
            self.look(plane, dx, dy)
            if (dx, -dy) in offsets
            else self.choice(POINTS_DOWN, self.look(plane, dx, -dy), self.look(plane, dx, dy))
            for dx, dy in offsets
        ]

    def count(self, wires: list[int]) -> list[int]:
        """How many of the wires are on, in binary from the lowest digit, by full adders."""
        carries = []
        while len(wires) > 1:
            carries.append(self.gate(MAJORITY, *wires[:3]))
            wires = [*wires[3:], self.gate(PARITY, *wires[:3])]
        return wires + self.count(carries) if carries else wires

    def function(self, digits: Sequence[int], holds: Callable[[int], object], high: int = 0) -> int:
        """Any test of the number that some wires spell, as a decision diagram."""
        if not digits:
            return ONE if holds(high) else ZERO
        on, off = (self.function(digits[:-1], holds, 2 * high + digit) for digit in (1, 0))
        return self.choice(digits[-1], on, off)

    def lives(self, alive: int) -> int:
        """Whether the rule's births and survivals make the cell alive."""
        rule, around = self.rule, self.neighbours(0)
        if not rule.totalistic:
            return self.function([alive, *around], lambda n: rule.table[n & 1, n >> 1])
        counts = rule.birth, rule.survival
        return self.function([alive, *self.count(around)], lambda n: n >> 1 in counts[n & 1])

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
