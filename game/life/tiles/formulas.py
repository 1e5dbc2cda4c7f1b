"""A short formula for any truth table, found by splitting it on one input at a time."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

_SEARCHED = 5
"""With up to this many inputs, every way of splitting is tried."""
_BEAM = 12


class Split(NamedTuple):
    """`first` where a digit is set, and `second` elsewhere."""

    digit: int
    first: Formula
    second: Formula
    flips: bool | None = None
    """If given, the formula is instead `second`, inverted where `first` holds and the digit is this."""


Formula = Split | bool


@lru_cache(maxsize=128)
def formula(table: tuple[bool, ...]) -> Formula:
    """A formula in the binary digits of the table's index."""
    digits = len(table).bit_length() - 1
    splitter = _Splitter(digits)
    truth = sum(holds << n for n, holds in enumerate(table))
    return splitter.cheapest(truth)[1] if digits <= _SEARCHED else splitter.diagram(truth)


class _Splitter:
    """Works on truth tables that are the bits of an integer."""

    def __init__(self, digits: int) -> None:
        self.digits, self.always = digits, (1 << (1 << digits)) - 1
        self.where_clear = [self.always // ((1 << (1 << digit)) + 1) for digit in range(digits)]
        self.cheapest = cache(self._cheapest)

    def halves(self, truth: int, digit: int) -> tuple[int, int]:
        """The table with a digit taken as set, and as clear."""
        step = 1 << digit
        on, off = truth >> step & self.where_clear[digit], truth & self.where_clear[digit]
        return on | on << step, off | off << step

    def _cheapest(self, truth: int) -> tuple[int, Formula]:
        """The formula with the fewest operations of two inputs, and their number."""
        if truth in (0, self.always):
            return 0, bool(truth)
        return min(self._splits(truth), key=lambda found: found[0])

    def _splits(self, truth: int) -> Iterator[tuple[int, Split]]:
        for digit in range(self.digits):
            on, off = self.halves(truth, digit)
            if on == off:
                continue
            (on_cost, then), (off_cost, otherwise) = self.cheapest(on), self.cheapest(off)
            joining = (3, 1, int(otherwise is True))[isinstance(then, bool) + isinstance(otherwise, bool)]
            yield joining + on_cost + off_cost, Split(digit, then, otherwise)
            flip_cost, flip = self.cheapest(on ^ off)
            flip_cost += 1 if flip is True else 2
            yield flip_cost + off_cost, Split(digit, flip, otherwise, True)
            yield flip_cost + on_cost + (flip is True), Split(digit, flip, then, False)

    def diagram(self, truth: int) -> Formula:
        """A decision diagram, whose equal branches can share their gates."""
        order = self._best_order(truth)

        @cache
        def node(truth: int, depth: int) -> Formula:
            if truth in (0, self.always):
                return bool(truth)
            on, off = self.halves(truth, order[depth])
            if on == off:
                return node(on, depth + 1)
            if on == off ^ self.always and on and off:
                return Split(order[depth], True, node(off, depth + 1), True)
            return Split(order[depth], node(on, depth + 1), node(off, depth + 1))

        return node(truth, 0)

    def _best_order(self, truth: int) -> tuple[int, ...]:
        """The order of asking that makes the fewest nodes, of those that stay among the best at each step."""
        best: dict[frozenset[int], tuple[int, tuple[int, ...], set[int]]] = {frozenset(): (0, (), {truth})}
        for _depth in range(self.digits):
            longer: dict[frozenset[int], tuple[int, tuple[int, ...], set[int]]] = {}
            for asked, (nodes, order, left) in best.items():
                for digit in set(range(self.digits)) - asked:
                    pairs = [self.halves(each, digit) for each in left]
                    more = nodes + sum(on != off for on, off in pairs)
                    if (key := asked | {digit}) not in longer or more < longer[key][0]:
                        longer[key] = more, (*order, digit), {half for pair in pairs for half in pair}
            best = dict(sorted(longer.items(), key=lambda item: item[1][0] + len(item[1][2]))[:_BEAM])
        return next(iter(best.values()))[1]
