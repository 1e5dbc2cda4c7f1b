"""The cheapest win by SAT: best where there are many placements and few generations."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from game.play.pieces import Piece
from game.puzzles.level import Level
from game.puzzles.solver.clauses import Formula
from game.puzzles.solver.goal_clauses import Spacetime, light_cone, require_win
from game.puzzles.solver.inventory import Supply, gathered

_MAX_DEPTH = 16
_MAX_CELLS = 20_000
_MAX_PLACEMENTS = 20_000


def suits_sat(level: Level, kinds: Sequence[Supply]) -> bool:
    """Whether the formula would be small enough to be worth building."""
    if level.depth > _MAX_DEPTH or sum(len(kind.placements) for kind in kinds) > _MAX_PLACEMENTS:
        return False
    cone = light_cone(level)
    return sum(cone[g].bit_count() for g in range(level.depth + 1)) <= _MAX_CELLS


def ever_cheaper(level: Level, kinds: Sequence[Supply], budget: int) -> Iterator[tuple[Piece, ...] | None]:
    """Wins within a budget, each cheaper than the last, until none is cheaper still. None is "working"."""
    formula = Formula()
    choices = [[formula.variable() for _number in range(len(kind.placements))] for kind in kinds]
    require_win(Spacetime(level, formula, _placed(formula, kinds, choices)))
    over = formula.tally(_coins(formula, kinds, choices, budget), budget)
    formula.prefer_false(choice for literals in choices for choice in literals)
    while budget >= 0:
        formula.add(-over[budget])
        while (possible := formula.attempt()) is None:
            yield None
        if not possible:
            return
        model = formula.model()
        chosen = (
            kind.placements.piece(number)
            for kind, literals in zip(kinds, choices, strict=True)
            for number, choice in enumerate(literals)
            if choice in model
        )
        pieces = gathered(level, chosen)
        yield pieces
        budget = level.cost(pieces) - 1


def _placed(formula: Formula, kinds: Sequence[Supply], choices: list[list[int]]) -> dict[int, int]:
    """For each place, a literal that is true when exactly one piece covers it; two may not."""
    covers = defaultdict(list)
    for kind, literals in zip(kinds, choices, strict=True):
        for choice, row in zip(literals, kind.placements.cells().tolist(), strict=True):
            for place in set(row) - {-1}:
                covers[place].append(choice)
    placed = {place: formula.any_of(pieces) for place, pieces in covers.items()}
    for place, pieces in covers.items():
        formula.add(formula.at_most(pieces, 1))
        for piece in pieces:
            formula.add(-piece, placed[place])
    return placed


def _coins(formula: Formula, kinds: Sequence[Supply], choices: list[list[int]], budget: int) -> list[int]:
    """Literals of which as many are true as the placements cost. Also keeps each kind within its supply."""
    if len(kinds) == 1 and kinds[0].price == 1 and budget <= kinds[0].most:
        return choices[0]
    coins = []
    for kind, literals in zip(kinds, choices, strict=True):
        *used, too_many = formula.tally(literals, min(kind.most, budget // kind.price))
        formula.add(-too_many)
        coins += used * kind.price
    return coins
