"""Larger than Life: births and survivals counted over a square, diamond or disc of any range."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.life.families.family import Family
from game.life.pattern import Grid
from game.life.rule import Neighbourhood, Rule

MAX_RANGE = 500


class Counts(NamedTuple):
    """So many neighbours, from `least` to `most`."""

    least: int
    most: int

    def __str__(self) -> str:
        return str(self.least) if self.least == self.most else f"{self.least}-{self.most}"


@dataclass(frozen=True, kw_only=True)
class RangeRule(Family):
    """A Larger than Life rule. Two are equal if they do the same, however they count and are spelt."""

    spelling: str = field(compare=False)
    radius: int
    shape: str
    """M for a square, N for a diamond, C for a disc."""
    born: tuple[Counts, ...]
    survives: tuple[Counts, ...]
    """Not counting the cell itself."""

    @property
    def reach(self) -> int:
        return self.radius

    @property
    def isotropic(self) -> bool:
        return True

    @property
    def engines(self) -> tuple[str, ...]:
        return ("ranges",)

    @property
    def least_side(self) -> int:
        return 2 * self.radius

    @cached_property
    def half_widths(self) -> list[int]:
        """How far the neighbourhood goes to either side in each of its rows."""
        return _half_widths(self.radius, self.shape)

    @property
    def neighbours(self) -> int:
        return _neighbours(self.radius, self.shape)

    @cached_property
    def uncoloured(self) -> Rule:
        """At range 1 this is one of Life's own kin, whose objects are known."""
        if self.radius > 1 or self.fills_space:
            return self
        birth, survival = (
            frozenset(n for least, most in half for n in range(least, most + 1))
            for half in (self.born, self.survives)
        )
        neighbourhood = Neighbourhood.VON_NEUMANN if self.shape == "N" else Neighbourhood.MOORE
        return Rule(birth, survival, neighbourhood, self.states)

    @property
    def fills_space(self) -> bool:
        return bool(self.born) and self.born[0].least == 0

    def check_surface(self, width: int, height: int, edges: str) -> None:
        if not (width or height):
            if self.fills_space:
                message = _(
                    "under {rule} cells are born with no neighbours, so it needs a finite board: add :T99,99"
                )
                raise GliderError(message.format(rule=self))
        elif min(width, height) < self.least_side:
            message = _("a rule of range {range} needs a board of at least {n}x{n}, or the infinite plane")
            raise GliderError(message.format(range=self.radius, n=self.least_side))

    def neighbour_counts(self, padded: Grid, parity: int = 0) -> NDArray[np.integer]:
        r, alive = self.radius, self.alive(padded)
        h, w = padded.shape[0] - 2 * r, padded.shape[1] - 2 * r
        to_the_left = np.pad(alive.cumsum(axis=1, dtype=np.int32), ((0, 0), (1, 0)))
        counts = -alive[r:-r, r:-r].astype(np.int32)
        for y, half in enumerate(self.half_widths):
            rows = to_the_left[y : y + h]
            counts += rows[:, r + half + 1 :][:, :w] - rows[:, r - half :][:, :w]
        return counts

    def step_inside(self, padded: Grid, parity: int = 0) -> Grid:
        cells = padded[self.radius : -self.radius, self.radius : -self.radius]
        counts, lives = self.neighbour_counts(padded), np.zeros(cells.shape, np.uint8)
        for state, wanted in enumerate((self.born, self.survives)):
            for least, most in wanted:
                lives |= (cells == state) & (least <= counts) & (counts <= most)
        return self.next_states(cells, lives, np.zeros_like)


_N = "[0-9]{1,7}"
_LIST = rf"(?:{_N}(?:(?:\.\.|-){_N})?(?:,{_N}(?:(?:\.\.|-){_N})?)*)?"
_LETTERED = re.compile(
    rf"R(?P<r>{_N}),C(?P<c>{_N})(?:,M(?P<m>[01]))?,S(?P<s>{_LIST}),B(?P<b>{_LIST})(?:,N(?P<n>.+))?"
)
"""MCell's notation, and the HROT notation that grew out of it."""
_EVANS = re.compile(",".join([f"({_N})"] * 5))
_CATAGOLUE = re.compile(rf"R({_N})B({_N})T({_N})S({_N})T({_N})")
_LONGEST = 1000


def parse(text: str) -> Rule:
    """Read `R5,C0,M1,S34..58,B34..45,NM`, or that rule as `5,34,45,34,58` or `R5,C2,S33-57,B34-45`."""
    spelling = "".join(text.split()).upper()
    if numbers := _EVANS.fullmatch(spelling) or _CATAGOLUE.fullmatch(spelling):
        spelling = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*numbers.groups())
    found = _LETTERED.fullmatch(spelling) if len(spelling) <= _LONGEST else None
    if found is None:
        message = _("{rule} is not a Larger than Life rule; write it like R5,C0,M1,S34..58,B34..45,NM")
        raise GliderError(message.format(rule=quoted(text)))
    radius, states, middle = int(found["r"]), max(2, int(found["c"])), int(found["m"] or 0)
    shape = found["n"] or "M"
    if not 1 <= radius <= MAX_RANGE:
        raise GliderError(_("a rule's range is 1 to {n}").format(n=MAX_RANGE))
    if shape not in ("M", "N", "C"):
        message = _("the neighbourhood {name} is not supported; use NM, NN or NC")
        raise GliderError(message.format(name=quoted("N" + shape)))
    neighbours = _neighbours(radius, shape)
    birth, survival = (_read_counts(found[half], neighbours + middle) for half in "bs")
    born, survives = _merged(birth, 0, neighbours), _merged(survival, middle, neighbours)
    b0 = bool(born) and born[0].least == 0
    if b0 and found["m"] is None:
        # In HROT such a rule is emulated, like Life's B0 kin; in MCell's notation it runs as it is.
        raise GliderError(_("a rule with B0 must be written like R2,C0,M0,S5..9,B0..3,NM"))
    if len(birth) == len(survival) == 1:
        (b,), (s,) = birth, survival
        ranges = f"S{s.least}..{s.most},B{b.least}..{b.most}"
        spelling = f"R{radius},C{states if states > 2 else 0},M{middle},{ranges},N{shape}"
    else:
        counted = ",M0" if b0 else ""
        spelling = (
            f"R{radius},C{states}{counted},S{_listed(survives)},B{_listed(born)},N{shape}".removesuffix(",NM")
        )
    return RangeRule(
        spelling=spelling, states=states, radius=radius, shape=shape, born=born, survives=survives
    )


def _half_widths(radius: int, shape: str) -> list[int]:
    rows = range(-radius, radius + 1)
    if shape == "C":  # The cells nearer than radius + 1/2.
        return [isqrt(radius * radius + radius - y * y) for y in rows]
    return [radius - abs(y) if shape == "N" else radius for y in rows]


def _neighbours(radius: int, shape: str) -> int:
    return sum(2 * half + 1 for half in _half_widths(radius, shape)) - 1


def _read_counts(text: str, most: int) -> list[Counts]:
    parts = [[int(number) for number in re.findall("[0-9]+", part)] for part in text.split(",") if part]
    if any(max(part) > most for part in parts):
        raise GliderError(_("a cell has at most {n} neighbours under this rule").format(n=most))
    if any(part[0] > part[-1] for part in parts):
        raise GliderError(_("a range of counts begins with its lower end, as in 34..45"))
    return [Counts(part[0], part[-1]) for part in parts]


def _merged(ranges: list[Counts], less: int, neighbours: int) -> tuple[Counts, ...]:
    """The possible counts among these, each made so much less, as the fewest ranges in order."""
    merged: list[Counts] = []
    for least, most in sorted((max(0, low - less), min(neighbours, high - less)) for low, high in ranges):
        if merged and least <= merged[-1].most + 1:
            merged[-1] = Counts(merged[-1].least, max(most, merged[-1].most))
        elif least <= most:
            merged.append(Counts(least, most))
    return tuple(merged)


def _listed(ranges: tuple[Counts, ...]) -> str:
    return ",".join(map(str, ranges))
