"""Huge numbers, typed and shown."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.errors import GliderError
from game.base.numbers import grouped, in_full, read_generations, readable


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1234567, "1,234,567"),
        (2**100, "2^100"),
        (2**100 - 1, "2^100-1"),
        (25 * 10**29 + 7, "2.5e30+7"),
        (3**70, "2.50316e33"),
        (-(3**70), "-2.50316e33"),
        (2**15000, "2^15000"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_numbers_are_shown_short(value, text):
    assert grouped(value, to_the_unit=True) == text


@settings(max_examples=25)
@given(st.sampled_from([2, 10]), st.integers(20, 9000), st.integers(-9999, 9999))
def test_a_number_near_a_round_one_is_read_back_exactly(base, power, rest):
    value = base**power + rest
    assert read_generations(readable(value, to_the_unit=True)) == read_generations(in_full(value)) == value


@pytest.mark.parametrize("text", ["3-4", "2^", "1e3+", "1e-3", "1+2+3", ""])
def test_nonsense_is_refused(text):
    with pytest.raises(GliderError, match="not a number"):
        read_generations(text)
