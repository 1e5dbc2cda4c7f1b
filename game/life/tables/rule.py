"""Rules that are given by a tree or a table of transitions."""

from __future__ import annotations

from collections.abc import Mapping
from colorsys import hsv_to_rgb
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from game.base.i18n import _
from game.life.families.family import Family
from game.life.pattern import Grid
from game.life.rule import Shade
from game.life.tables.table import TransitionTable
from game.life.tables.tree import Tree

Rgb = tuple[int, int, int]


@dataclass(frozen=True, kw_only=True)
class TableRule(Family):
    """A rule in which every state but 0 counts as alive. Two are equal if name and `version` are."""

    states: int = field(default=2, init=False)
    transitions: Tree | TransitionTable = field(compare=False, repr=False)
    palette: Mapping[int, Rgb] = field(default_factory=dict, compare=False, repr=False)
    """The colours of those states that have their own."""
    names: Mapping[int, str] = field(default_factory=dict, compare=False, repr=False)
    """In English. Those marked with `N_` are translated."""
    version: str = ""
    """For a rule from a file, a hash of all that was read."""
    source: str = field(default="", compare=False, repr=False)
    """For a rule from a file, its table or tree as text."""
    is_players: bool = field(default=False, compare=False, repr=False)
    """Whether that file lies in the player's own folder of rules."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "states", self.transitions.states)
        super().__post_init__()

    @property
    def engines(self) -> tuple[str, ...]:
        return ("tables",)

    @property
    def colours(self) -> int:
        return self.states - 1

    def alive(self, states: Grid) -> NDArray[np.bool_]:
        return np.not_equal(states, 0)

    def state_name(self, state: int) -> str:
        if name := self.names.get(state):
            return name if self.source else _(name)
        return _("State {n}").format(n=state) if state else _("Dead")

    def shade(self, state: int) -> Shade:
        rgb = self.palette.get(state)
        if state == 0:
            return Shade("background", rgb=rgb)
        if rgb is None and state > 1:
            rgb = _spread_colour(state)
        return Shade("newborn" if state == 1 else "survivor" if state % 2 else "second", rgb=rgb)

    def step_inside(self, padded: Grid, parity: int = 0) -> Grid:
        h, w = padded.shape
        seen = [padded[1 + dy : h - 1 + dy, 1 + dx : w - 1 + dx] for dx, dy in self.transitions.offsets]
        return self.transitions.next_states(seen)


def _spread_colour(state: int) -> Rgb:
    """Hues a golden angle apart, so that states with near numbers look unlike."""
    red, green, blue = hsv_to_rgb((0.08 + 0.381966 * (state - 2)) % 1, 0.75 - 0.2 * (state // 8 % 3), 1)
    return round(255 * red), round(255 * green), round(255 * blue)
