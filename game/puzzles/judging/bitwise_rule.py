"""A two-state rule as bitwise operations, so that one pass decides as many cells as there are bits."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.life.rule import Rule

Plane = TypeVar("Plane", int, NDArray[np.uint64])
"""One bit for each of many cells: a Python integer or a numpy array."""


def next_plane(rule: Rule, inputs: Sequence[Plane], ones: Plane) -> Plane:
    """The next state, from a plane for each of the neighbours in order and, last, the cell itself."""
    values = [ones ^ ones, ones]
    for variable, low, high in _diagram(rule):
        if low == 0:
            values.append(inputs[variable] if high == 1 else inputs[variable] & values[high])
        elif high == 1:
            values.append(inputs[variable] | values[low])
        else:
            values.append(values[low] ^ (inputs[variable] & (values[low] ^ values[high])))
    return values[-1] if len(values) > 2 else values[0]


@lru_cache(maxsize=16)
def _diagram(rule: Rule) -> list[tuple[int, int, int]]:
    """The rule's binary decision diagram, root last. Nodes count from 2, after false and true."""
    nodes: dict[tuple[int, int, int], int] = {}
    layer: list[int] = rule.table.ravel().tolist()
    for variable in range(len(rule.neighbourhood.offsets) + 1):
        layer = [
            low if low == high else nodes.setdefault((variable, low, high), len(nodes) + 2)
            for low, high in zip(layer[0::2], layer[1::2], strict=True)
        ]
    return list(nodes)


def add_three(a: Plane, b: Plane, c: Plane) -> tuple[Plane, Plane]:
    """A full adder: the ones and the twos of a + b + c."""
    odd = a ^ b
    return odd ^ c, (a & b) | (odd & c)


def count_row(left: Plane, middle: Plane, right: Plane) -> tuple[Plane, Plane, Plane, Plane]:
    """The ones and twos of left + right, then those of all three. Each row is counted once for three."""
    beside, both = left ^ right, left & right
    return beside, both, beside ^ middle, both | (beside & middle)


def next_life(
    alive: Plane, above: tuple[Plane, Plane], beside: tuple[Plane, Plane], below: tuple[Plane, Plane]
) -> Plane:
    """Conway's rule in a third of the operations, from the ones and twos of three rows' counts."""
    odd, carry = add_three(above[0], beside[0], below[0])
    pairs, fours = add_three(above[1], beside[1], below[1])
    lives: Plane = (pairs ^ carry) & (odd | alive)
    return lives ^ (lives & fours)
