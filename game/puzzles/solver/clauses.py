"""Formulas for a SAT solver, and a rule's step as clauses."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib import import_module
from itertools import count, islice
from types import ModuleType

from game.base.errors import GliderError
from game.base.i18n import N_
from game.life.rule import Rule
from game.puzzles.judging.bitwise_rule import next_plane

TRUE, FALSE = 1, -1
"""Literals like any other, so that what is known needs no case of its own."""

Cube = tuple[int, ...]
"""A conjunction: n asks for input n - 1 to be true, and -n for it to be false."""

_SLICE = 2000
"""Conflicts in one call. CaDiCaL cannot be interrupted, and no other thread runs until it returns."""


def _pysat(name: str) -> ModuleType:
    try:
        return import_module(f"pysat.{name}")
    except ImportError as error:
        raise GliderError(N_("this search needs the python-sat package: pip install python-sat")) from error


class Formula:
    """Clauses on their way into a solver. `all_of` and its like give a literal that implies the condition."""

    def __init__(self) -> None:
        self._cards = _pysat("card")
        self._solver = _pysat("solvers").Cadical195(bootstrap_with=[[TRUE]])
        self._last = TRUE

    def variable(self) -> int:
        self._last += 1
        return self._last

    def add(self, *literals: int) -> None:
        """Require one of the literals."""
        if TRUE not in literals:
            self._solver.add_clause(literals or [FALSE])

    def all_of(self, literals: Iterable[int]) -> int:
        open_ones = []
        for literal in literals:
            if literal == FALSE:
                return FALSE
            if literal != TRUE:
                open_ones.append(literal)
        if len(open_ones) < 2:
            return open_ones[0] if open_ones else TRUE
        gate = self.variable()
        self._solver.append_formula([-gate, literal] for literal in open_ones)
        return gate

    def any_of(self, literals: Iterable[int]) -> int:
        open_ones = [literal for literal in literals if literal != FALSE]
        if TRUE in open_ones:
            return TRUE
        if len(open_ones) < 2:
            return open_ones[0] if open_ones else FALSE
        gate = self.variable()
        self.add(-gate, *open_ones)
        return gate

    def same(self, a: int, b: int) -> int:
        if abs(a) == abs(b):
            return TRUE if a == b else FALSE
        return self.all_of([self.any_of([a, -b]), self.any_of([-a, b])])

    def at_most(self, literals: Sequence[int], most: int) -> int:
        most -= literals.count(TRUE)
        open_ones = [literal for literal in literals if abs(literal) != TRUE]
        if not 0 < most < len(open_ones):
            return FALSE if most < 0 else TRUE if most else self.all_of(-literal for literal in open_ones)
        if most == len(open_ones) - 1:
            return self.any_of(-literal for literal in open_ones)
        gate, kinds = self.variable(), self._cards.EncType
        kind = kinds.seqcounter if min(most, len(open_ones) - most) <= 32 else kinds.cardnetwrk
        encoded = self._cards.CardEnc.atmost(open_ones, most, top_id=self._last, encoding=kind)
        self._last = max(self._last, encoded.nv)
        self._solver.append_formula([-gate, *clause] for clause in encoded.clauses)
        return gate

    def at_least(self, literals: Sequence[int], least: int) -> int:
        return self.at_most([-literal for literal in literals], len(literals) - least)

    def tally(self, literals: Sequence[int], most: int) -> list[int]:
        """For each n from 0 to `most`, a literal that is true if more than n of these are."""
        if not literals:
            return [FALSE] * (most + 1)
        with self._cards.ITotalizer(literals, ubound=most, top_id=self._last) as counter:
            self._last = max(self._last, counter.top_id)
            self._solver.append_formula(counter.cnf.clauses)
            return [*counter.rhs, *[FALSE] * (most + 1)][: most + 1]

    def next_cell(self, rule: Rule, inputs: Sequence[int]) -> int:
        """A literal equal to a cell's next state, from its neighbours in order and, last, itself."""
        unknown = list(dict.fromkeys(literal for literal in inputs if abs(literal) != TRUE))
        slots = tuple(literal if abs(literal) == TRUE else unknown.index(literal) + 2 for literal in inputs)
        living, dying = _cases(rule, slots)
        if not living or not dying:
            return TRUE if living else FALSE
        cell = self.variable()
        # Indexed by a cube's entry, negative ones from the end, this gives the entry's negation.
        denial = [0, *(-literal for literal in unknown), *reversed(unknown)]
        for result, cubes in ((cell, living), (-cell, dying)):
            for cube in cubes:
                self._solver.add_clause([result, *map(denial.__getitem__, cube)])
        return cell

    def prefer_false(self, literals: Iterable[int]) -> None:
        self._solver.set_phases([-literal for literal in literals])

    def attempt(self, *assumed: int) -> bool | None:
        """Whether the formula can be met; None if one slice of work did not tell."""
        self._solver.conf_budget(_SLICE)
        answer: bool | None = self._solver.solve_limited(assumptions=assumed)
        return answer

    def solve(self, *assumed: int, slices: int | None = None) -> bool | None:
        """`attempt` until it tells, or at most so many times."""
        answers = (self.attempt(*assumed) for _slice in islice(count(), slices))
        return next((answer for answer in answers if answer is not None), None)

    def model(self) -> set[int]:
        """The literals that are true in the last solution."""
        return set(self._solver.get_model())


@lru_cache(maxsize=4096)
def _cases(rule: Rule, slots: tuple[int, ...]) -> tuple[list[Cube], list[Cube]]:
    """Prime cubes that cover when a cell lives, and when it does not. A slot from 2 up is an unknown."""
    inputs = max(1, *slots) - 1
    ones = (1 << (1 << inputs)) - 1
    # Bit r of column i is bit i of r, so the rule works out its whole truth table in one pass.
    columns = [ones // ((1 << (1 << i)) + 1) << (1 << i) for i in range(inputs)]
    table = next_plane(rule, [{TRUE: ones, FALSE: 0}[s] if s < 2 else columns[s - 2] for s in slots], ones)
    return _cover(table, table, inputs)[0], _cover(ones ^ table, ones ^ table, inputs)[0]


def _cover(must: int, may: int, inputs: int) -> tuple[list[Cube], int]:
    """Minato and Morreale's irredundant cover of a truth table between two others, and that table."""
    if not must:
        return [], 0
    if may == (1 << (1 << inputs)) - 1:
        return [()], may
    half = 1 << inputs - 1
    (must_on, must_off), (may_on, may_off) = divmod(must, 1 << half), divmod(may, 1 << half)
    off, off_table = _cover(must_off & ~may_on, may_off, inputs - 1)
    on, on_table = _cover(must_on & ~may_off, may_on, inputs - 1)
    either, table = _cover(must_off & ~off_table | must_on & ~on_table, may_off & may_on, inputs - 1)
    cubes = [(*cube, -inputs) for cube in off] + [(*cube, inputs) for cube in on] + either
    return cubes, (off_table | table) | (on_table | table) << half
