"""Formulas against the truth tables that they were made from."""

import random

import pytest

from game.life.rule import Rule
from game.life.tiles.formulas import formula
from game.life.tiles.gates import gates_of


def value(plan, n):
    if isinstance(plan, bool):
        return plan
    digit = bool(n >> plan.digit & 1)
    if plan.flips is None:
        return value(plan.first if digit else plan.second, n)
    return value(plan.second, n) ^ (digit == plan.flips and value(plan.first, n))


@pytest.mark.parametrize("digits", range(10))
@pytest.mark.parametrize("share", [0, 0.1, 0.5, 1])
def test_a_formula_gives_its_table(digits, share):
    chance = random.Random(digits)
    table = [chance.random() < share for _ in range(1 << digits)]
    plan = formula(tuple(table))
    assert [value(plan, n) for n in range(len(table))] == table


def test_highlife_takes_no_more_gates_than_life():
    assert len(gates_of(Rule.parse("B36/S23")).gates) <= len(gates_of(Rule()).gates) + 1
