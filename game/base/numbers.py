"""Whole numbers of any size, as people type and read them."""

import re
from decimal import Decimal

from game.base.errors import GliderError, quoted
from game.base.i18n import number

MAX_POWER_OF_TEN = 10_000
_LONGEST_IN_FULL = 15
_NEAR_ROUND = 10**5
_POWER = re.compile(r"([0-9]{1,9}) *(?:\^|\*\*) *([0-9]{1,9})")
_DECIMAL = re.compile(r"[0-9]+|[0-9]+(?:\.[0-9]+)?[eE]\+?[0-9]{1,9}")
_SUM = re.compile(r"(.*[0-9]) *([+-]) *([0-9]{1,15})")


def read_generations(text: str) -> int:
    """Read `300`, `1e9`, `2.5e6`, `2^100` or `2^100+7`."""
    parts = _SUM.fullmatch(text)
    round_part, rest = (parts[1], int(parts[2] + parts[3])) if parts else (text, 0)
    value = None
    if power := _POWER.fullmatch(round_part):
        base, exponent = map(int, power.groups())
        if (base.bit_length() - 1) * exponent <= 4 * MAX_POWER_OF_TEN:
            value = Decimal(base**exponent)
    elif _DECIMAL.fullmatch(round_part) and Decimal(round_part) == Decimal(round_part).to_integral_value():
        value = Decimal(round_part)
    else:
        raise _not_generations(text)
    if value is None or value > Decimal(f"1e{MAX_POWER_OF_TEN}"):
        raise GliderError(f"{quoted(text)} is over the limit of 1e{MAX_POWER_OF_TEN} generations")
    if int(value) + rest < 0:
        raise _not_generations(text)
    return int(value) + rest


def _not_generations(text: str) -> GliderError:
    hint = "give a whole number, 0 or more, such as 300, 1e9 or 2^100"
    return GliderError(f"{quoted(text)} is not a number of generations; {hint}")


def in_full(value: int) -> str:
    """Every digit. `str` refuses past 4,300 of them."""
    return f"{Decimal(value):f}"


def readable(value: int, to_the_unit: bool = False) -> str:
    """The number in full or, past 15 digits, like `2^100` or `1.26765e30`.

    For a counter that is watched as it steps, `to_the_unit` adds the way from a round number: `2^100+7`.
    """
    if abs(value) < 10**_LONGEST_IN_FULL:
        return str(value)
    digits, _e, exponent = f"{Decimal(value):.5e}".partition("e+")
    rounded, power = f"{digits.rstrip('0').rstrip('.')}e{exponent}", (value + _NEAR_ROUND).bit_length() - 1
    for text, exact in (rounded, int(Decimal(rounded))), (f"2^{power}", 1 << power):
        if abs(value - exact) < (_NEAR_ROUND if to_the_unit else 1):
            return text if value == exact else f"{text}{value - exact:+}"
    return rounded


def grouped(value: int, to_the_unit: bool = False) -> str:
    """For the window: `readable`, with a short number's digits in threes."""
    return number(value) if abs(value) < 10**_LONGEST_IN_FULL else readable(value, to_the_unit)
