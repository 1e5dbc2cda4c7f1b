"""Generations and places of any size. TOML's own numbers stop at 64 bits, so these may be in quotes."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.base.numbers import read_generations, readable
from game.formats.toml.tables import TomlTable
from game.studio.demo import MAX_NUMBER, MAX_POWER

_TOML_BITS = 63
_OPPOSITE = str.maketrans("+-", "-+")


def large(value: object) -> float | None:
    """What `12`, `0.5`, `1e30` or `"-2^40"` means, as an `int` if it is whole. None for anything else."""
    number: float | None = None
    if isinstance(value, str):
        text, sign = value.strip(), 1
        if text.startswith("-"):  # `-2^9+1` is the negative of `2^9-1`.
            text, sign = text[1:].translate(_OPPOSITE), -1
        with suppress(GliderError):
            number = sign * read_generations(text)
    elif isinstance(value, float):
        number = int(Decimal(repr(value))) if value.is_integer() else value
    elif type(value) is int:
        number = value
    return number if number is not None and abs(number) <= MAX_NUMBER else None


def large_list(value: object, length: int) -> list[float] | None:
    """A list of so many of them."""
    if not isinstance(value, list) or len(value) != length:
        return None
    numbers = [number for item in value if (number := large(item)) is not None]
    return numbers if len(numbers) == length else None


def read_number(table: TomlTable, key: str) -> float | None:
    if (number := large(table.values.get(key))) is None and key in table:
        message = _('{key} must be a number such as 0.5, 1e9 or "2^40", up to 2^{n}')
        table.report(message.format(key=quoted(key), n=MAX_POWER), key)
    return number


def read_whole(table: TomlTable, key: str, signed: bool = False) -> int | None:
    number = large(table.values.get(key))
    if isinstance(number, int) and (signed or number >= 0):
        return number
    if key in table:
        message = _('{key} must be a whole number such as 300, 1e9 or "2^40", from {low} to 2^{n}')
        table.report(
            message.format(key=quoted(key), low=f"-2^{MAX_POWER}" if signed else 0, n=MAX_POWER), key
        )
    return None


def read_wholes(table: TomlTable, key: str, names: Sequence[str]) -> list[int] | None:
    """A list with one whole number for each of `names`."""
    numbers = [n for n in large_list(table.values.get(key), len(names)) or () if isinstance(n, int)]
    if len(numbers) == len(names):
        return numbers
    if key in table:
        message = _('{key} must be [{form}], whole numbers such as -3, 1e9 or "2^40"')
        table.report(message.format(key=quoted(key), form=", ".join(names)), key)
    return None


def spelt(number: float) -> float | str:
    """A number as a file holds it: with no point if it is whole, and in quotes if it is too large."""
    if not (isinstance(number, int) or number.is_integer()):
        return number
    whole = int(number)
    if whole.bit_length() <= _TOML_BITS:
        return whole
    short = readable(abs(whole), to_the_unit=True)
    short = short if whole > 0 else "-" + short.translate(_OPPOSITE)
    return short if large(short) == whole else number if isinstance(number, float) else str(whole)
