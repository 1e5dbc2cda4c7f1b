"""One start and its goals, compiled to bits; and whether a run from that start wins."""

import math
from dataclasses import dataclass, field
from functools import cached_property

from game.life.pattern import Pattern
from game.life.world import World
from game.play.pieces import Piece, Shapes
from game.puzzles.judging.bitboard import Bitboard, Run, bitboard_of
from game.puzzles.judging.goal import Goal, GoalCheck, GoalStatus


@dataclass(frozen=True)
class CompiledCase:
    """One trial for the player's pieces. It knows nothing of files or tools, so a level may have several."""

    world: World
    shapes: Shapes = field(hash=False)
    start: tuple[Piece, ...]
    goals: tuple[Goal, ...]
    generations: int
    earliest: int
    hold: int

    def cells(self, piece: Piece) -> Pattern:
        """A piece on the board: carried across seams, less any cells beyond a wall."""
        return self.world.wrapped(piece.laid(self.world.rule, self.shapes))

    @property
    def horizon(self) -> int:
        """The last generation that a goal may be asked about."""
        return self.generations + self.hold

    @property
    def depth(self) -> int:
        """The last generation that a goal may read."""
        return self.horizon + max((goal.lookahead for goal in self.goals), default=0)

    @cached_property
    def surface(self) -> Bitboard:
        """The board as the judge and the solver hold it."""
        return bitboard_of(self.world, max((goal.margin(self) for goal in self.goals), default=0))

    @cached_property
    def start_cells(self) -> Pattern:
        return Pattern.united(map(self.cells, self.start))

    @cached_property
    def start_bits(self) -> int:
        return self.surface.bits(self.start_cells)

    @cached_property
    def watches(self) -> tuple[GoalCheck, ...]:
        return tuple(goal.watch(self) for goal in self.goals)

    def run(self, placed: int) -> Run:
        """The run from the start with these further cells, as bits of the surface."""
        return Run(self.surface, self.start_bits | placed)

    def outcome(self, run: Run, by: int | None = None) -> tuple[int | None, int | None]:
        """The generation in which a run wins, and that in which it loses; at most one is not None."""
        pairs = list(zip(self.goals, self.watches, strict=True))
        guards = [watch.status for goal, watch in pairs if goal.can_lose]
        aims = [watch.status for goal, watch in pairs if not goal.can_lose]
        earliest, hold, last = self.earliest, self.hold, self.generations if by is None else by
        holds, unmet = GoalStatus.HOLDS, GoalStatus.UNMET
        since: int | None = None
        settled, g = False, 0
        while g <= last or since is not None:
            standing = holds
            for guard in guards:
                standing = min(standing, guard(run, g))
            if not standing:
                return None, g
            if g >= earliest:
                for aim in aims:
                    if aim(run, g) is unmet:
                        since = None
                        break
                else:
                    if since is None and standing is holds:
                        since = g
                    if since is not None and g - since == hold:
                        return since, None
            if run.period and not settled:
                settled, last = True, min(last, self.nothing_new_after(run))
            # A goal that is being forgiven may yet lose the run, however long the board has been repeating.
            if g == last < self.generations and standing is not holds and by is None:
                last += 1
            g += 1
        return None, None

    def nothing_new_after(self, run: Run) -> int:
        """The generation by which a run that repeats has shown each goal all it ever will, twice over."""
        runs = [run, *(watch.alone for watch in self.watches if watch.alone)]
        if not all(each.period for each in runs):
            return self.generations
        settled = max(self.earliest, *(each.settles_at for each in runs))
        return settled + 2 * math.lcm(*(each.period for each in runs))
