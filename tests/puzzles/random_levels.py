"""Small seeded levels of every surface and lattice. Goals come from a real run, so that many can be won."""

import random
from dataclasses import replace

from game.life.pattern import Pattern, Rect
from game.life.rule import Rule
from game.life.world import Edges, World
from game.play.pieces import Piece
from game.puzzles.faults import faults
from game.puzzles.judging.goals import (
    AvoidGoal,
    EmptyGoal,
    PatternGoal,
    PeriodGoal,
    PopulationGoal,
    ProtectGoal,
)
from game.puzzles.level import TRANSFORMS, Level, Tools
from tests.puzzles import naive

RULES = ["B3/S23"] * 5 + ["B36/S23", "B2/S", "B2/S34H", "B2/S12V", "B2-a/S12", "B3/S0234", "B34/S23L"]
SURFACES = [edges for edges in Edges if edges is not Edges.INFINITE]
SHAPES = {"bent": Pattern.from_rows("OO", "O."), "pair": Pattern.from_rows("OO")}


def random_level(seed, kind, stamps=False):
    """A playable level with a goal of this kind, and some cells that may well win it."""
    chance = random.Random(f"{kind} {seed}")
    while True:
        level, cells = _attempt(chance, kind, stamps)
        if not faults(level):
            return level, cells


def _attempt(chance, kind, stamps):
    edges, w = chance.choice(SURFACES), chance.randint(4, 7)
    world = World(
        Rule.parse(chance.choice(RULES)), w, w if edges is Edges.SPHERE else chance.randint(4, 7), edges
    )
    tools = Tools(chance.randint(3, 4))
    if stamps:
        given = chance.choice([{"blinker": 1}, {"pair": 2}, {"bent": 1, "pair": 1}])
        allowed = frozenset(name for name in TRANSFORMS if chance.random() < 0.7)
        tools = Tools(chance.randint(0, 1), given, allowed)
    level = Level(
        world,
        generations := chance.choice([1, 2, 3, 4, 12]),
        start=tuple(_small_piece(chance, world) for _piece in range(chance.randint(kind == "protect", 1))),
        build=(Piece(rect=_rect(chance, world, 3, 3)),),
        tools=tools,
        shapes=SHAPES,
        earliest=chance.choice([0, 1, 1, 1, generations]),
        hold=chance.choice([0, 0, 1, 3]),
    )
    if chance.random() < 0.3:
        # A zone in the middle of an empty board gives the solver symmetries to use.
        w, h = 3 - (world.width + 1) % 2, 3 - (world.height + 1) % 2
        middle = Piece(rect=Rect((world.width - w) // 2, (world.height - h) // 2, w, h))
        level = replace(level, build=(middle,), start=level.start[: kind == "protect"])
    free = sorted(naive.free_cells(level) - {None})
    cells = frozenset(chance.sample(free, min(len(free), chance.randint(2, 4))))
    board = naive.history((naive.region(level, level.start) - {None}) | cells, world, generations)[-1]
    kinds = [kind]
    if kind in ("protect", "avoid") or chance.random() < 0.2:
        kinds.append(chance.choice(["population", "pattern", "empty"]))
    return replace(level, goals=tuple(_goal(chance, each, level, board) for each in kinds)), cells


def _rect(chance, world, w, h):
    return Rect(chance.randrange(world.width), chance.randrange(world.height), w, h)


def _small_piece(chance, world):
    shape = chance.choice([("OO", "OO"), ("OOO",), (".O.", "..O", "OOO"), ("OO", ".O")])
    return Piece(cells=Pattern.from_rows(*shape), at=_rect(chance, world, 1, 1)[:2])


def _goal(chance, kind, level, board):
    area = chance.choice([None, Piece(rect=_rect(chance, level.world, 3, 2))])
    if kind == "pattern":
        alone = chance.random() < 0.5
        if board and chance.random() < 0.6:
            piece = Piece.of(Pattern.of(board))
            return PatternGoal(piece if chance.random() < 0.5 else replace(piece, at=None), alone=alone)
        piece = Piece(chance.choice(["block", "blinker", "pair"]), phase=chance.choice([None, None, 0]))
        return PatternGoal(piece, chance.choice([None, None, 1, 2]), alone)
    if kind == "population":
        n = len(board & naive.region(level, [area])) if area else len(board)
        return PopulationGoal(area, *chance.choice([(n, n), (n + 1, None), (n, n + 2), (None, n)]))
    if kind == "period":
        return PeriodGoal(period=chance.choice([1, 2, 2, 4]))
    if kind == "protect":
        return ProtectGoal(level.start[0], chance.choice([None, 1, 2]))
    return AvoidGoal(Piece(rect=_rect(chance, level.world, 2, 1))) if kind == "avoid" else EmptyGoal(area)
