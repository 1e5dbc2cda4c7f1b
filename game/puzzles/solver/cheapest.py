"""Finding a level's cheapest win, and saying honestly how much has been proved."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from game.base.i18n import _
from game.base.process_job import ProcessJob, untold
from game.play.pieces import Piece
from game.puzzles.faults import require_playable
from game.puzzles.judging.judge import judge
from game.puzzles.level import Level
from game.puzzles.solver.inventory import inventory
from game.puzzles.solver.sat import ever_cheaper, suits_sat
from game.puzzles.solver.search import Search

TIME_LIMIT = 60.0

_HEAD_START = 0.5
"""The seconds in which the search, which settles most levels, works alone."""
_SIDELINE = 16
"""How many times less time goes to a method that cannot finish the proof."""
_HOPELESS = 300_000_000
"""More placements of one cost than the search can be expected to try."""
_MOST_BY_LUCK = 200

Method = Iterator[int]
"""Works a little at each `next`, and yields how many times over that time counts against it."""


class Proof(StrEnum):
    """How much the solver has shown about a level."""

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


def start_solver(level: Level, seconds: float = TIME_LIMIT) -> ProcessJob[Answer]:
    """Solve in another process. Raises `GliderError` if the level cannot be played."""
    return ProcessJob(solve, (level,), _at_hand(level), seconds)


def solve(level: Level, tell: Callable[[Answer], None] = untold) -> Answer:
    """Solve here and now, however long it takes, telling of each advance."""
    return _Solver(level, tell).run()


def _at_hand(level: Level) -> Answer:
    """What is known without a search: whether nothing wins, and whether the author's solution does."""
    require_playable(level)
    if (untouched := judge(level)).won:
        return Answer((), 0, untouched.won_at)
    verdict = judge(level, level.solution)
    return Answer(level.solution, verdict.cost, verdict.won_at, 1) if verdict.won else Answer(floor=1)


class _Solver:
    """The search rules out costs from below while SAT brings the best answer down from above.

    Which of them is quicker is hard to foresee, so they take turns and share what they learn.
    """

    def __init__(self, level: Level, tell: Callable[[Answer], None]) -> None:
        self._level, self._listener = level, tell
        self._answer = _at_hand(level)
        self._kinds = inventory(level)
        self._search = Search(level, self._kinds)

    @property
    def _budget(self) -> int:
        """The most that an answer still worth finding may cost."""
        cost = self._answer.cost
        return sum(kind.price * kind.most for kind in self._kinds) if cost is None else cost - 1

    def run(self) -> Answer:
        spent = {self._by_search(): 0.0, self._by_sat(): _HEAD_START, self._by_luck(): _HEAD_START}
        while self._answer.floor <= self._budget:
            method, began = min(spent, key=spent.__getitem__), time.perf_counter()
            if weight := next(method, None):
                spent[method] += weight * (time.perf_counter() - began)
            else:
                del spent[method]
        return replace(self._answer, exhausted=self._answer.cost is None)

    def _tell(self, answer: Answer) -> None:
        self._answer = answer
        self._listener(answer)

    def _offer(self, pieces: tuple[Piece, ...] | None) -> None:
        if pieces is None or self._level.cost(pieces) > self._budget:
            return
        verdict = judge(self._level, pieces)
        if not verdict.won:
            raise AssertionError(f"the solver's answer fails the judge: {verdict.explanation}")
        self._tell(replace(self._answer, solution=pieces, cost=verdict.cost, won_at=verdict.won_at))

    def _rule_out(self, cost: int) -> None:
        """Record that nothing wins at this cost or less, short of the best answer."""
        if (floor := min(cost, self._budget) + 1) > self._answer.floor:
            self._tell(replace(self._answer, floor=floor, share=0.0))

    def _by_search(self) -> Method:
        """Try every placement of the lowest open cost."""
        search = self._search
        while True:
            cost, done = self._answer.floor, 0
            loadouts = sorted(search.loadouts(cost), key=search.size)
            size = sum(map(search.size, loadouts))
            batches = ((each, *batch) for each in loadouts for batch in search.batches(each))
            for loadout, batch, covered in batches:
                self._offer(search.winner(loadout, batch))
                done += covered
                self._tell(replace(self._answer, share=done / size))
                yield _SIDELINE if size > _HOPELESS else 1
                if self._answer.floor != cost:
                    break
            self._rule_out(cost)
            yield 1

    def _by_sat(self) -> Method:
        """A level too long for SAT may still have an early win, which gives the search a bound."""
        level = self._level
        whole = suits_sat(level, self._kinds)
        if not whole:
            level = replace(level, generations=min(level.generations, level.earliest + 2))
            if not level.tools.cells or not suits_sat(level, self._kinds):
                return
        while True:
            # Counting to a large budget takes many clauses, so it grows by stages.
            budget = min(self._budget, 2 * self._answer.floor + 24)
            for pieces in ever_cheaper(level, self._kinds, budget):
                self._offer(pieces)
                yield 2 if whole else _SIDELINE
            if not whole:
                return
            self._rule_out(budget)
            yield 1

    def _by_luck(self) -> Method:
        """Try placements at random, so that a search too large to finish has something to show."""
        while True:
            self._offer(self._search.winner(*self._search.sample(min(self._budget, _MOST_BY_LUCK))))
            yield _SIDELINE
