"""What a rule is. `Rule` itself is Life and its close kin; other families subclass it, in `families/`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from importlib import import_module
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.errors import GliderError, quoted, require, whole
from game.base.i18n import N_, _
from game.life.families.conditions import MOORE_LETTERS, Conditions, spelt
from game.life.lattice import HEX, SQUARE, TRIANGLE, Lattice
from game.life.neighbourhood import Neighbourhood as Neighbourhood
from game.life.pattern import Grid, Pattern
from game.life.rule_names import misspelt_name, spelling_of

MAX_STATES = 256

_RULE_FILES = "game.life.tables.finding"
FAMILIES = (
    (r".*(history|super)", "game.life.families.marked"),
    (r"(w|rule\s+)[0-9]{1,9}", "game.life.families.wolfram"),
    (r"map[a-z0-9+/=\s]{6,}", "game.life.families.map"),
    (r"r\s*[0-9]+\s*,.*|[0-9]+(\s*,\s*[0-9]+){4}|r\d+b\d+t\d+s\d+t\d+", "game.life.families.larger"),
    (r".*", "game.life.families.life_like"),
    (r".*", _RULE_FILES),
)
"""What a spelling may look like, in either case, and the module whose `parse(text) -> Rule | None` reads it.

The first to give a rule wins. A module is imported only when a spelling looks like one of its own.
"""


class Shade(NamedTuple):
    """How a state looks, in terms that each theme turns into a colour."""

    ink: Literal["background", "newborn", "survivor", "second", "dying"]
    age: int = 0
    """For how many generations a dying cell has been so."""
    rgb: tuple[int, int, int] | None = None
    """The rule's own colour for the state, which goes before `ink` wherever it can be shown."""


class Feature(Enum):
    """Work that only some rules suit. The value is what the player is told about the others."""

    LEVELS = N_("a level cannot use the rule {rule}")
    OBJECTS = N_("objects are not recognised under the rule {rule}")
    TABLE = N_("this needs a rule in which only the nearest live neighbours matter, and {rule} is not one")


@dataclass(frozen=True)
class Rule:
    """When cells are born and survive. `Rule()` is Conway's; `Rule.parse` reads a spelling of any family."""

    birth: frozenset[int] = frozenset({3})
    survival: frozenset[int] = frozenset({2, 3})
    neighbourhood: Neighbourhood = Neighbourhood.MOORE
    states: int = 2
    """Above 2, a Generations rule: only state 1 is alive, and a dying cell counts up to 0."""
    birth_shapes: frozenset[str] = frozenset()
    """Arrangements such as "2c", of counts that are not in `birth` as a whole."""
    survival_shapes: frozenset[str] = frozenset()
    immigration: bool = False
    """Life in two colours, states 1 and 2: a newborn takes the colour of most of its parents."""

    def __post_init__(self) -> None:
        require(self.neighbourhood, Neighbourhood, "neighbourhood")
        for half in ("birth", "survival"):
            counts = require(getattr(self, half), Iterable, half)
            object.__setattr__(self, half, frozenset(whole(count, half) for count in counts))
        object.__setattr__(self, "states", whole(self.states, "states"))
        most = len(self.neighbourhood.offsets)
        if 0 in self.birth:
            raise GliderError("a B0 rule is a family of its own: make it with Rule.parse")
        if any(not 0 <= count <= most for count in self.birth | self.survival):
            raise GliderError(_("a cell has at most {n} neighbours under this rule").format(n=most))
        if not 2 <= self.states <= MAX_STATES:
            raise GliderError(_("a rule has 2 to {n} states").format(n=MAX_STATES))
        if not self.totalistic and self.neighbourhood is not Neighbourhood.MOORE:
            raise GliderError(_("letters after a count need the eight-cell neighbourhood"))

    @property
    def totalistic(self) -> bool:
        """Whether `birth` and `survival` say all there is to say about who lives."""
        return not (self.birth_shapes or self.survival_shapes)

    @property
    def lattice(self) -> Lattice:
        return {"H": HEX, "L": TRIANGLE}.get(self.neighbourhood.value, SQUARE)

    @property
    def reach(self) -> int:
        """How far away, in cells, a neighbour can be."""
        return self.neighbourhood.reach

    @property
    def tabular(self) -> bool:
        """Whether `table` says who lives, in every generation."""
        return True

    @property
    def isotropic(self) -> bool:
        """Whether a pattern does the same however the lattice lets it be turned or flipped."""
        return True

    @property
    def engines(self) -> tuple[str, ...]:
        """The keys of `life.engine.ENGINES` that can step this rule."""
        return ("tiles", "hashlife") if self.states == 2 and self.reach == 1 else ("tiles",)

    @property
    def stages(self) -> tuple[Rule, ...]:
        """What an engine runs: generation g is stepped by `stages[g % len(stages)]`."""
        return (self,)

    def suits(self, feature: Feature) -> bool:
        if feature is Feature.TABLE:
            return self.tabular
        if feature is Feature.LEVELS:
            return self.states == 2 and self.tabular and self.isotropic
        return self.uncoloured.tabular and self.uncoloured.isotropic

    def refusal(self, feature: Feature) -> str:
        """What to tell the player if the rule does not suit the feature."""
        return _(feature.value).format(rule=quoted(str(self)))

    def check_suits(self, feature: Feature) -> None:
        if not self.suits(feature):
            raise GliderError(self.refusal(feature))

    @property
    def least_side(self) -> int:
        """The side to which Golly widens a grid that is narrower, or endless one way."""
        return 0

    def check_surface(self, width: int, height: int, edges: str) -> None:
        """Raise if the rule cannot run on such a board. A side of 0 is endless."""

    @property
    def drawable(self) -> range:
        """The states that the player may draw in."""
        return range(1, self.states)

    def state_name(self, state: int) -> str:
        """In the player's language."""
        if state == 0:
            return _("Dead")
        if self.immigration:
            return _("First colour") if state == 1 else _("Second colour")
        return _("Alive") if state == 1 else _("Dying, step {n}").format(n=state - 1)

    @property
    def colours(self) -> int:
        """In how many states, numbered from 1, a soup is made."""
        return 2 if self.immigration else 1

    @property
    def uncoloured(self) -> Rule:
        """The rule that the live cells obey, whatever their colours."""
        return LIFE if self.immigration else self

    def alive(self, states: Grid) -> NDArray[np.bool_]:
        return np.not_equal(states, 0) if self.immigration else np.equal(states, 1)

    def step_inside(self, padded: Grid, parity: int = 0) -> Grid:
        """The next generation of the cells at least `reach` from the rim, by numpy alone.

        `parity` is x + y of the top-left cell, which tells which way triangles point.
        """
        inside, masks = (slice(self.reach, -self.reach),) * 2, self.neighbourhood.masks
        alive = self.alive(padded)
        lives = self.table[alive[inside].view(np.uint8), masks(alive, parity)]
        return self.next_states(
            padded[inside], lives, lambda state: np.bitwise_count(masks(padded == state, parity))
        )

    def neighbour_counts(self, padded: Grid, parity: int = 0) -> NDArray[np.integer]:
        """How many live neighbours each of those cells has."""
        return np.bitwise_count(self.neighbourhood.masks(self.alive(padded), parity))

    def next_states(self, states: Grid, lives: Grid, neighbours_in: Callable[[int], Grid]) -> Grid:
        """A generation on. `lives` is `table`'s verdict; `neighbours_in` counts the neighbours in a state."""
        if self.immigration:
            return (lives * np.where(states, states, 1 + (neighbours_in(2) >= 2))).astype(np.uint8)
        if self.states == 2:
            return lives
        older = (states.astype(np.uint16) + 1) % self.states
        return np.where((states <= 1) & (lives == 1), 1, np.where(states, older, 0)).astype(np.uint8)

    def shade(self, state: int) -> Shade:
        if state == 0:
            return Shade("background")
        if self.immigration:
            return Shade("survivor" if state == 1 else "second")
        return Shade("newborn") if state == 1 else Shade("dying", state - 1)

    def living(self, cells: Pattern) -> Pattern:
        """The live cells in state 1, as any other rule has them: colours and dying mean nothing there."""
        return cells.where(self.alive(cells.states)).with_state(1)

    @cached_property
    def table(self) -> Grid:
        """`table[alive, mask]` is 1 if the cell is alive next; bit i of the mask is `offsets[i]`."""
        size = len(self.neighbourhood.offsets)
        return np.stack([half.row(size, MOORE_LETTERS) for half in self._halves])

    @property
    def _halves(self) -> tuple[Conditions, Conditions]:
        return Conditions(self.birth, self.birth_shapes), Conditions(self.survival, self.survival_shapes)

    @classmethod
    def parse(cls, text: str) -> Rule:
        """Read a spelling, such as `B3/S23`, `23/3`, `B2c/S`, `B2/S/C3` or `W30`, or a name like `Life`."""
        spelling = spelling_of(require(text, str, "rule")).strip()
        is_name = spelling != text.strip()
        namesake: Rule | None = import_module(_RULE_FILES).namesake(text.strip()) if is_name else None
        if namesake is not None:
            return namesake
        for looks, module in FAMILIES:
            if re.fullmatch(looks, spelling, re.IGNORECASE | re.DOTALL):
                rule: Rule | None = import_module(module).parse(spelling)
                if rule is not None:
                    return rule
        message = _("the rule {rule} is not supported; write it like B3/S23, B2/S/C3 or B2/S3H")
        meant = misspelt_name(text)
        hint = _('; did you mean "{word}"?').format(word=meant) if meant else ""
        raise GliderError(message.format(rule=quoted(text)) + hint)

    def __str__(self) -> str:
        """The spelling Golly gives this rule."""
        if self.immigration:
            return "Immigration"
        return spelt(*self._halves, self.states, MOORE_LETTERS) + self.neighbourhood.value


LIFE = Rule()
IMMIGRATION = Rule(states=3, immigration=True)
