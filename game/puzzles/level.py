"""A level as its file gives it. `CompiledCase` judges it and `Allowance` says what may be placed in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from game.circuits.contract import AuthorMachine, Contract
from game.circuits.parts import place
from game.circuits.scores import Scores
from game.formats.toml.key_lines import KeyPath
from game.life.pattern import Pattern
from game.life.pose import Pose
from game.life.world import Edges, World
from game.play.pieces import Piece, Shapes
from game.puzzles.allowance import TRANSFORMS, Allowance, Refusal, Tools
from game.puzzles.judging.bitboard import Bitboard
from game.puzzles.judging.case import CompiledCase
from game.puzzles.judging.goal import Goal, GoalCheck

__all__ = ["FORMAT", "TRANSFORMS", "Level", "Refusal", "Tools", "circuit_level"]

FORMAT = 2
"""The newest. A file that has no `rewards`, `par` or circuit is written as format 1."""


@dataclass(frozen=True)
class Level:
    """A puzzle. It may be unfinished: `faults` tells whether it can be played."""

    world: World
    generations: int
    title: str = ""
    brief: str = ""
    hints: tuple[str, ...] = ()
    start: tuple[Piece, ...] = ()
    build: tuple[Piece, ...] = ()
    """None at all means the whole board."""
    tools: Tools = field(default_factory=Tools)
    goals: tuple[Goal, ...] = ()
    solution: tuple[Piece, ...] = ()
    shapes: Shapes = field(default_factory=dict, hash=False)
    earliest: int = 1
    hold: int = 0
    lesson: bool = False
    id: str = ""
    """What progress is kept under, if the author gave it."""
    cards: tuple[str, ...] = ()
    """The field guide's cards to show beside the board."""
    lines: Mapping[KeyPath, int] = field(default_factory=dict, compare=False, repr=False)
    """Where its parts were in the file it was read from, by paths such as `("goal", 0)`."""
    rewards: tuple[str, ...] = ()
    """The field guide's cards that a win earns."""
    contract: Contract | None = None
    """What makes it a circuit. It stands in for the start, the tools, the goals and the deadline."""
    machines: tuple[AuthorMachine, ...] = ()
    """A circuit's answers besides `solution`."""
    records: Scores | None = None
    """The best scores of a circuit's answers, so that they are known without them."""
    stated_par: int | None = None
    """The file's `par`, which stands in for a solution that has been taken out."""

    def __getstate__(self) -> dict[str, Any]:
        """The fields without the caches, which hold closures."""
        return {part.name: getattr(self, part.name) for part in fields(self)}

    @cached_property
    def case(self) -> CompiledCase:
        return CompiledCase(
            self.world, self.shapes, self.start, self.goals, self.generations, self.earliest, self.hold
        )

    @cached_property
    def allowance(self) -> Allowance:
        return Allowance(self.case, self.tools, self.build)

    @property
    def par(self) -> int | None:
        """The cost of the author's solution, if it is known."""
        return self.cost(self.solution) if self.solution else self.stated_par

    def united(self, pieces: Iterable[Piece]) -> Pattern:
        return Pattern.united(map(self.cells, pieces))

    def refusal(self, placements: Sequence[Piece]) -> Refusal | None:
        """Why the placements are illegal; None if they are legal."""
        return next(self.refusals(placements), None)

    # The rest is the released interface. `case` and `allowance` do the work, or a circuit's `contract`.

    def cells(self, piece: Piece) -> Pattern:
        return place(piece, self.contract.kit).cells if self.contract else self.case.cells(piece)

    def cost(self, placements: Iterable[Piece]) -> int:
        if self.contract:
            return self.contract.cost(self.contract.machine(placements))
        return self.allowance.cost(placements)

    def left(self, placements: Sequence[Piece]) -> Tools:
        return self.allowance.left(placements)

    def phases(self, stamp: str) -> int:
        return self.allowance.phases(stamp)

    def poses(self, stamp: str) -> list[Pose]:
        return self.allowance.poses(stamp)

    def refusals(self, placements: Sequence[Piece]) -> Iterator[Refusal]:
        if not self.contract:
            return self.allowance.refusals(placements)
        machine = self.contract.machine(placements)
        return (Refusal(why, i, machine[i].cells) for why, i in self.contract.refusals(machine))

    @property
    def horizon(self) -> int:
        return self.case.horizon

    @property
    def depth(self) -> int:
        return self.case.depth

    @property
    def start_cells(self) -> Pattern:
        return (self.contract or self.case).start_cells

    @property
    def surface(self) -> Bitboard:
        return self.case.surface

    @property
    def start_bits(self) -> int:
        return self.case.start_bits

    @property
    def watches(self) -> tuple[GoalCheck, ...]:
        return self.case.watches

    @property
    def twisted(self) -> bool:
        return self.allowance.twisted

    @property
    def zone(self) -> Pattern:
        return self.allowance.zone

    @property
    def zone_bits(self) -> int:
        return self.allowance.zone_bits

    @property
    def free_bits(self) -> int:
        return self.allowance.free_bits


def circuit_level(contract: Contract, **details: Any) -> Level:
    """The level for a contract. `details` are further fields, such as its title and solution."""
    rect = contract.floor.rect
    return Level(World(width=rect.w, height=rect.h, edges=Edges.BOUNDED), 1, contract=contract, **details)
