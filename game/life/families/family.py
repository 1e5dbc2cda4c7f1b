"""The base of every family of rules but Life's own."""

from dataclasses import dataclass, field
from functools import cached_property

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.pattern import Grid
from game.life.rule import MAX_STATES, Feature, Rule


@dataclass(frozen=True, kw_only=True)
class Family(Rule):
    """A rule that `birth` and `survival` do not describe. It suits no feature until it says otherwise.

    A subclass is a frozen dataclass, and gives `engines` and `step_inside`. As they stand, the members
    about states are those of a Generations rule: state 1 is alive, and those above it are dying.
    """

    spelling: str
    birth: frozenset[int] = field(default=frozenset(), init=False, repr=False)
    survival: frozenset[int] = field(default=frozenset(), init=False, repr=False)
    birth_shapes: frozenset[str] = field(default=frozenset(), init=False, repr=False)
    survival_shapes: frozenset[str] = field(default=frozenset(), init=False, repr=False)
    immigration: bool = field(default=False, init=False, repr=False)

    def __post_init__(self) -> None:
        if not 2 <= self.states <= MAX_STATES:
            raise GliderError(_("a rule has 2 to {n} states").format(n=MAX_STATES))

    @property
    def totalistic(self) -> bool:
        return False

    @property
    def tabular(self) -> bool:
        return False

    @property
    def isotropic(self) -> bool:
        return False

    @property
    def engines(self) -> tuple[str, ...]:
        raise NotImplementedError

    @cached_property
    def table(self) -> Grid:
        """Refuses, so that code which forgot to ask `suits` gives a message and not a wrong result."""
        raise GliderError(self.refusal(Feature.TABLE))

    def __str__(self) -> str:
        return self.spelling
