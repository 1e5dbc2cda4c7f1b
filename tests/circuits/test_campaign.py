"""The circuit levels that come with the game, and the author's machines for them."""

import random
from dataclasses import replace
from itertools import accumulate, pairwise, product

import pytest

from game.circuits.contract import Case
from game.circuits.crossings import Outcome
from game.circuits.judging.judge import judge_machine
from game.circuits.scores import best_of
from game.circuits.tracing import trace
from game.puzzles.circuit_levels import blueprint_of
from tests.circuits.workshop import circuit_levels

GATES = {
    "round-the-bend": lambda a: [a],
    "true-colours": lambda a, b: [a, b],
    "yes-man": lambda a: [1],
    "detour": lambda a: [a],
    "crossroads": lambda a, b, c: [a, b, c],
    "carbon-copy": lambda a: [a, a],
    "two-into-one": lambda a, b: [a or b],
    "veto": lambda a, b: [a and not b],
    "not": lambda a: [not a],
    "and": lambda a, b: [a and b],
    "or": lambda a, b: [a or b],
    "wait-for-me": lambda a, b: [a and not b],
    "xor": lambda a, b: [a != b],
    "selector": lambda s, a, b: [a if s else b],
    "parity": lambda a, b, c: [(a + b + c) % 2],
    "half-adder": lambda a, b: divmod(a + b, 2)[::-1],
    "full-adder": lambda a, b, c: divmod(a + b + c, 2)[::-1],
}
"""The outputs of one tick, from its inputs, in the order of the ports."""


def every(n, bits):
    return [bit and total % n == 0 for bit, total in zip(bits, accumulate(bits), strict=True)]


def latch(sets, resets):
    return list(
        accumulate(zip(sets, resets, strict=True), lambda q, now: (q or now[0]) and not now[1], initial=0)
    )[1:]


MEMORIES = {
    "rising-edge": lambda a: [[now > before for before, now in pairwise([0, *a])]],
    "every-other": lambda a: [every(2, a)],
    "counter": lambda a: [every(2, a), every(4, a)],
    "echo": lambda a: [[any(a[n % 8 : n + 1 : 8]) for n in range(len(a))]],
    "latch": lambda sets, resets: [latch(sets, resets)],
}
"""Whole output tapes, from whole input tapes."""

each_level = pytest.mark.parametrize("name", [*GATES, *MEMORIES])


def rows_of(name):
    """The inputs that one tick may have."""
    rows = product((0, 1), repeat=len(circuit_levels()[name].contract.floor.inputs))
    return [row for row in rows if name not in ("two-into-one", "latch") or sum(row) < 2]


def case_for(name, rows):
    floor, tapes = circuit_levels()[name].contract.floor, list(zip(*rows, strict=True))
    answers = (
        MEMORIES[name](*tapes) if name in MEMORIES else zip(*(GATES[name](*row) for row in rows), strict=True)
    )

    def written(ports, tapes):
        return {
            port.name: "".join(str(int(bit)) for bit in tape) for port, tape in zip(ports, tapes, strict=True)
        }

    return Case(written(floor.inputs, tapes), written(floor.outputs, answers))


def rows_in(case):
    return list(zip(*(map(int, tape) for tape in case.inputs.values()), strict=True))


def fresh_rows(name, dice):
    if name == "latch":
        held = [(0, 1), *dice.choices(rows_of(name), k=5)]
        return [row for row in held for _tick in range(dice.randint(8, 12))]
    if name == "echo":
        laps = dice.choices(range(6), k=8)
        return [(int(laps[tick % 8] == tick // 8),) for tick in range(40)]
    return dice.choices(rows_of(name), k=32)


def machines(name):
    level = circuit_levels()[name]
    return [
        level.contract.machine(pieces) for pieces in (level.solution, *(m.pieces for m in level.machines))
    ]


def test_these_are_all_the_circuits_and_each_has_hints():
    assert set(circuit_levels()) == {*GATES, *MEMORIES}
    assert all(len(level.hints) >= 2 for level in circuit_levels().values())


@each_level
def test_the_cases_ask_for_what_the_brief_says(name):
    for case in circuit_levels()[name].contract.cases:
        assert case == case_for(name, rows_in(case))


@pytest.mark.parametrize("name", GATES)
def test_the_cases_have_every_input_straight_after_every_other(name):
    seen = {pair for case in circuit_levels()[name].contract.cases for pair in pairwise(rows_in(case))}
    assert seen == set(product(rows_of(name), repeat=2))


@each_level
def test_the_authors_machines_pass_fresh_random_tapes_and_show_no_warning(name):
    dice, contract = random.Random(name), circuit_levels()[name].contract
    for machine in machines(name):
        fresh = tuple(case_for(name, fresh_rows(name, dice)) for _case in range(2))
        verdict = judge_machine(replace(contract, cases=fresh), machine)
        assert verdict.passed, verdict.explanation
        wiring = trace(contract.floor, machine)
        assert not wiring.flaws
        assert not any(join.to_fit for join in wiring.joins)
        assert all(crossing.outcome is not Outcome.CRASH for crossing in wiring.crossings)


def test_in_eight_levels_or_more_the_authors_machines_each_win_a_different_score():
    rivalries = {name: level for name, level in circuit_levels().items() if level.machines}
    assert len(rivalries) >= 8
    for name, level in rivalries.items():
        scores = [judge_machine(level.contract, machine).scores for machine in machines(name)]
        assert best_of(scores) == level.records
        assert scores[0].cost == level.records.cost
        for n, own in enumerate(scores):
            rivals = best_of(scores[:n] + scores[n + 1 :])
            assert any(mine < theirs for mine, theirs in zip(own, rivals, strict=True)), name


def test_a_solved_machine_on_offer_is_that_of_an_earlier_level():
    levels = circuit_levels()
    order = list(levels)
    offers = [(name, blueprint) for name, level in levels.items() for blueprint in level.contract.blueprints]
    assert offers
    for name, blueprint in offers:
        assert order.index(blueprint.id) < order.index(name)
        assert blueprint == blueprint_of(levels[blueprint.id])
