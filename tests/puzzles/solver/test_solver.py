from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from game.life.pattern import Rect
from game.life.world import Edges, World
from game.play.pieces import Piece
from game.puzzles.files.reader import load_level
from game.puzzles.judging.goals import GOAL_KINDS, PatternGoal
from game.puzzles.judging.judge import judge, wins
from game.puzzles.level import Level, Tools
from game.puzzles.solver import cheapest
from game.puzzles.solver.cheapest import solve
from game.puzzles.solver.inventory import inventory
from game.puzzles.solver.sat import ever_cheaper
from game.puzzles.solver.search import Search
from game.puzzles.solver.sieve import Sieve
from tests.puzzles import naive
from tests.puzzles.random_levels import random_level

BEES = Level(
    World(width=10, height=10, edges=Edges.BOUNDED),
    4,
    build=(Piece(rect=Rect(3, 3, 4, 3)),),
    tools=Tools(6),
    goals=(PatternGoal(Piece("beehive"), alone=True),),
)


def by_sat(level):
    kinds = inventory(level)
    found = [
        win for win in ever_cheaper(level, kinds, sum(k.price * k.most for k in kinds)) if win is not None
    ]
    assert all(judge(level, pieces).won for pieces in found)
    return level.cost(found[-1]) if found else None


@pytest.mark.parametrize("stamps", [False, True], ids=["cells", "stamps"])
@pytest.mark.parametrize("kind", GOAL_KINDS)
def test_search_and_sat_each_agree_with_brute_force(kind, stamps):
    costs = set()
    for seed in range(8):
        level, _cells = random_level(seed, kind, stamps)
        cost, answer = naive.cheapest(level), solve(level)
        assert (answer.cost, answer.status) == (cost, "impossible" if cost is None else "optimal"), level
        assert cost is None or naive.outcome(level, naive.region(level, answer.solution))[0] == answer.won_at
        assert level.depth > 6 or by_sat(level) == cost, level
        costs.add(cost)
    assert len(costs) > 1


@pytest.mark.parametrize("kind", GOAL_KINDS)
def test_pruning_never_loses_a_win(kind):
    for seed in range(100, 115):
        level, _cells = random_level(seed, kind)
        for supply in inventory(level):
            search, placements = Search(level, [supply]), supply.placements
            rows = np.array(list(combinations(range(len(placements)), 3)), int).reshape(-1, 3)
            won = {i for i, row in enumerate(rows) if wins(level, sum(map(placements.bits, row)))}
            assert any(search.winner((3,), batch) for batch, _size in search.batches((3,))) == bool(won), (
                level
            )
            assert not won or won <= set(Sieve(level).hopefuls(placements.cells()[rows, 0]).tolist()), level


@pytest.mark.parametrize(
    ("name", "status", "cost"),
    [("bees", "optimal", 4), ("clean-catch", "optimal", 7), ("impossible", "impossible", None)],
)
def test_the_acceptance_levels_without_their_solutions(shared, name, status, cost):
    answer = solve(replace(load_level(shared / "acceptance" / "levels" / f"{name}.toml"), solution=()))
    assert (answer.status, answer.cost) == (status, cost)


@pytest.mark.parametrize("generations", [4, 30], ids=["by SAT", "too long for SAT"])
def test_every_word_on_the_way_is_true(monkeypatch, generations):
    monkeypatch.setattr(cheapest, "_HEAD_START", -0.2)
    level, told = replace(BEES, generations=generations), []
    assert solve(level, told.append).cost == 4
    assert "found" in {answer.status for answer in told}
    for answer in told:
        assert answer.floor <= 4
        assert answer.cost is None or judge(level, answer.solution).won
        assert answer.status != "optimal" or answer.cost == 4


def test_a_dearer_solution_in_the_file_is_beaten_and_a_wrong_one_is_not_trusted():
    dear = replace(BEES, solution=(Piece(cells=Piece("beehive").shape({}), at=(3, 3)),))
    assert solve(dear).beats(dear)
    wrong = replace(BEES, solution=(Piece(rect=Rect(3, 3, 1, 1)),))
    assert solve(wrong).cost == 4
