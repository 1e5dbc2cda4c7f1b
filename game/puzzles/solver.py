"""Finding a level's cheapest win, and saying honestly how much has been proved."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from game.base.errors import GliderError
from game.base.i18n import _
from game.puzzles.faults import faults
from game.puzzles.judge import judge
from game.puzzles.level import Level
from game.puzzles.pieces import Piece
from game.puzzles.sat import ever_cheaper, suits_sat
from game.puzzles.search import Loadout, Search
from game.puzzles.stock import stocks
from game.puzzles.worker import Worker, untold

TIME_LIMIT = 60.0

_SEARCH_RATE = 3e9
"""About how many cells the search steps in a second; only the choice of method rests on it."""
_SHALLOW = 5
_PATIENCE_SHALLOW, _PATIENCE_DEEP = 1, 30
"""The seconds of search that one cost may take before SAT is tried instead."""
_GLANCE = 20_000
"""The conflicts that SAT may spend on each look for an early win in a long level."""
_SCOUT_EVERY = 5


class Proof(StrEnum):
    OPTIMAL = "optimal"
    FOUND = "found"
    IMPOSSIBLE = "impossible"
    TIMEOUT = "timeout"


@dataclass(frozen=True)
class Answer:
    """What the solver knows so far. The solution has been through the judge."""

    solution: tuple[Piece, ...] = ()
    cost: int | None = None
    won_at: int | None = None
    floor: int = 0
    """No win costs less than this."""
    share: float = 0.0
    """How much of the search at the cost `floor` is done; SAT cannot tell, and leaves it at 0."""
    exhausted: bool = False
    """Whether everything that the tools allow has been ruled out."""

    @property
    def status(self) -> Proof:
        if self.cost is None:
            return Proof.IMPOSSIBLE if self.exhausted else Proof.TIMEOUT
        return Proof.OPTIMAL if self.floor >= self.cost else Proof.FOUND

    def beats(self, level: Level) -> bool:
        """Whether it is cheaper than the author's par."""
        return self.cost is not None and self.cost < (level.par or 0)

    def describe(self) -> str:
        text = {
            Proof.OPTIMAL: _("Cost {cost} wins, and is proved cheapest."),
            Proof.FOUND: _("Cost {cost} wins. It is not proved cheapest, but nothing under {floor} wins."),
            Proof.IMPOSSIBLE: _("No legal placement wins."),
            Proof.TIMEOUT: _("No win was found in the time. Nothing under cost {floor} wins."),
        }
        return text[self.status].format(cost=self.cost, floor=self.floor)


def start_solver(level: Level, seconds: float = TIME_LIMIT) -> Worker[Answer]:
    """Solve in another process. Raises `GliderError` if the level cannot be played."""
    return Worker(solve, (level,), _at_hand(level), seconds)


def solve(level: Level, tell: Callable[[Answer], None] = untold) -> Answer:
    """Solve here and now, however long it takes, telling of each advance."""
    return _Solver(level, tell).run()


def _at_hand(level: Level) -> Answer:
    """What is known without a search: whether nothing wins, and whether the author's solution does."""
    for fault in faults(level):
        raise GliderError(fault.message, line=fault.line)
    if (untouched := judge(level)).won:
        return Answer((), 0, untouched.won_at)
    verdict = judge(level, level.solution)
    return Answer(level.solution, verdict.cost, verdict.won_at, 1) if verdict.won else Answer(floor=1)


class _Solver:
    """Rules out one cost after another by search, until SAT promises to be quicker."""

    def __init__(self, level: Level, tell: Callable[[Answer], None]) -> None:
        self._level, self._listener = level, tell
        self._answer = _at_hand(level)
        self._kinds = stocks(level)
        self._search = Search(level, self._kinds)
        self._glanced = False

    @property
    def _budget(self) -> int:
        """The most that an answer still worth finding may cost."""
        cost = self._answer.cost
        return sum(kind.price * kind.most for kind in self._kinds) if cost is None else cost - 1

    def run(self) -> Answer:
        patience = _PATIENCE_SHALLOW if self._level.depth <= _SHALLOW else _PATIENCE_DEEP
        while self._answer.floor <= self._budget:
            loadouts = sorted(self._search.loadouts(self._answer.floor), key=self._search.size)
            size = sum(map(self._search.size, loadouts))
            slow = size > patience * _SEARCH_RATE / (self._level.surface.area.area * (self._level.depth + 4))
            if slow and suits_sat(self._level, self._kinds):
                self._by_sat()
            elif slow and not self._glanced:
                self._glance()
            else:
                self._by_search(loadouts, size, scouting=slow)
        return replace(self._answer, exhausted=self._answer.cost is None)

    def _tell(self, answer: Answer) -> None:
        self._answer = answer
        self._listener(answer)

    def _accept(self, pieces: tuple[Piece, ...]) -> None:
        verdict = judge(self._level, pieces)
        if not verdict.won:
            raise AssertionError(f"the solver's answer fails the judge: {verdict.explanation}")
        self._tell(replace(self._answer, solution=pieces, cost=verdict.cost, won_at=verdict.won_at))

    def _rule_out(self, cost: int) -> None:
        """Record that nothing wins at this cost or less, short of the best answer."""
        self._tell(replace(self._answer, floor=min(cost, self._budget) + 1, share=0.0))

    def _stride(self) -> int:
        """A budget for SAT. Counting to a large one takes many clauses, so it grows by stages."""
        return min(self._budget, 2 * self._answer.floor + 24)

    def _by_sat(self) -> None:
        budget = self._stride()
        for pieces in ever_cheaper(self._level, self._kinds, budget):
            self._accept(pieces)
            if self._budget < self._answer.floor:
                break
        self._rule_out(budget)

    def _glance(self) -> None:
        """Too long for SAT as a whole, the level may still have an early win, which bounds the search."""
        self._glanced = True
        short = replace(self._level, generations=min(self._level.generations, self._level.earliest + 2))
        if short.tools.cells and suits_sat(short, self._kinds):
            for pieces in ever_cheaper(short, self._kinds, self._stride(), _GLANCE):
                self._accept(pieces)

    def _by_search(self, loadouts: list[Loadout], size: int, scouting: bool) -> None:
        """Try every placement of the lowest open cost; a scout tries dearer ones at random meanwhile."""
        search, done = self._search, 0
        batches = ((loadout, batch) for loadout in loadouts for batch in search.batches(loadout))
        for number, (loadout, batch) in enumerate(batches, 1):
            pieces = search.winner(loadout, batch)
            if not pieces and scouting and number % _SCOUT_EVERY == 0:
                pieces = search.winner(*search.sample(self._budget))
            if pieces:
                self._accept(pieces)
            if self._budget < self._answer.floor:
                return
            done += len(batch)
            self._tell(replace(self._answer, share=done / size))
        self._rule_out(self._answer.floor)
