"""Prove levels that come with no solution, and compare with judging every placement one by one."""

import random
import sys
import time
from dataclasses import replace

from game.life.numpy_stepper import evolved
from game.life.pattern import Pattern, Rect
from game.life.rule import LIFE
from game.life.soup import soup
from game.life.world import Edges, World
from game.play.pieces import Piece
from game.puzzles.judging.goals import EmptyGoal, PatternGoal
from game.puzzles.judging.judge import judge, wins
from game.puzzles.level import Level, Tools
from game.puzzles.solver.cheapest import TIME_LIMIT, Answer, solve
from game.puzzles.solver.inventory import inventory
from game.puzzles.solver.search import Search

SAMPLES = 300

CELLS = Level(World(LIFE, 16, 16, Edges.BOUNDED), 4, build=(Piece(rect=Rect(5, 5, 6, 6)),), tools=Tools(8))
STAMPS = Level(
    World(LIFE, 32, 32, Edges.BOUNDED),
    100,
    build=(Piece(rect=Rect(10, 10, 12, 12)),),
    tools=Tools(stamps={"glider": 2}),
)
GROWN = Piece.of(evolved(Pattern.from_rows(".O..O.", "O.O.OO", ".O...O", "..O...").moved(5, 6), LIFE, 4))

CASES = {
    "8 cells, a target in place": replace(CELLS, goals=(PatternGoal(GROWN, alone=True),)),
    "8 cells, a target anywhere": replace(CELLS, goals=(PatternGoal(replace(GROWN, at=None), alone=True),)),
    "2 gliders, a beacon anywhere": replace(STAMPS, goals=(PatternGoal(Piece("beacon"), alone=True),)),
    "2 gliders, a ship in a corner": replace(STAMPS, goals=(PatternGoal(Piece("lwss", at=(1, 2))),)),
}


def one_by_one(level: Level, answer: Answer) -> tuple[int, float]:
    """How many placements the answer rules out, and the seconds that the judge would take, from a sample."""
    kinds = inventory(level)
    search, placements, chance = Search(level, kinds), kinds[0].placements, random.Random(0)
    loadouts = [loadout for cost in range(1, answer.floor) for loadout in search.loadouts(cost)]
    sample = [set(chance.sample(range(len(placements)), loadouts[-1][0])) for _sample in range(SAMPLES)]
    boards = [level.surface.bits(level.united(map(placements.piece, placement))) for placement in sample]
    started = time.process_time()
    for board in boards:
        wins(level, board)
    count = sum(map(search.size, loadouts))
    return count, (time.process_time() - started) / SAMPLES * count


def judge_milliseconds() -> dict[str, float]:
    """One verdict on a 64x64 torus that is still busy after 300 generations."""
    start = Piece.of(Pattern.from_grid(soup(Rect(0, 0, 64, 64), 0.3, 1, LIFE)))
    goals = {"empty": EmptyGoal(), "a pulsar anywhere": PatternGoal(Piece("pulsar"))}
    times = {}
    for name, goal in goals.items():
        level = Level(World(LIFE, 64, 64, Edges.TORUS), 300, start=(start,), goals=(goal,))
        judge(level)
        started = time.process_time()
        for _repeat in range(20):
            judge(level)
        times[name] = (time.process_time() - started) * 1000 / 20
    return times


def main() -> int:
    for name, milliseconds in judge_milliseconds().items():
        print(f"judge, 64x64, 300 generations, {name}: {milliseconds:.1f} ms")
    slowest = 0.0
    for name, level in CASES.items():
        started = time.process_time()
        answer = solve(level)
        seconds = time.process_time() - started
        count, plain = one_by_one(level, answer)
        slowest = max(slowest, seconds)
        print(
            f"{name}: {answer.status}, cost {answer.cost}, {count:,} placements ruled out "
            f"in {seconds:.1f} s, {plain / seconds:.0f} times the judge's speed",
            flush=True,
        )
    return int(slowest > TIME_LIMIT)


if __name__ == "__main__":
    sys.exit(main())
