"""Yesterday puzzles read straight from their TOML and solved by trying everything, with no code of ours."""

import tomllib
from functools import cache
from itertools import combinations, product

from pysat.solvers import Minisat22


def _cells(pieces):
    return {
        (piece["at"][0] + x, piece["at"][1] + y)
        for piece in pieces
        for y, row in enumerate(piece["cells"].split())
        for x, letter in enumerate(row)
        if letter == "O"
    }


class Oracle:
    def __init__(self, text):
        data = tomllib.loads(text)
        self.board = list(product(range(data["size"][0]), range(data["size"][1])))
        self.today, unknown, alive = (
            _cells(data["goal"]),
            _cells(data["build"]),
            _cells(data.get("start", [])),
        )
        self.given = {cell: cell in alive for cell in self.board if cell not in unknown}
        self.solution = alive | _cells(data["solution"])
        self.block = cache(lambda a: [b for b in self.board if abs(a[0] - b[0]) < 2 > abs(a[1] - b[1])])

    def fits(self, cell, states):
        neighbours = sum(states[other] for other in self.block(cell) if other != cell)
        return (neighbours == 3 or (neighbours == 2 and states[cell])) == (cell in self.today)

    def fillings(self, cell, known):
        free = [other for other in self.block(cell) if other not in known]
        fixed = {other: known[other] for other in self.block(cell) if other in known}
        for states in product((False, True), repeat=len(free)):
            yield dict(zip(free, states, strict=True)), fixed

    def ways(self, cell, known):
        return [way for way, fixed in self.fillings(cell, known) if self.fits(cell, way | fixed)]

    def yesterdays(self):
        """Up to two that fit, by SAT."""
        number = {cell: n for n, cell in enumerate(self.board, 1)}

        def other_than(states):
            return [-number[cell] if state else number[cell] for cell, state in states.items()]

        with Minisat22() as solver:
            for cell, state in self.given.items():
                solver.add_clause(other_than({cell: not state}))
            for cell in self.board:
                for way, fixed in self.fillings(cell, self.given):
                    if not self.fits(cell, way | fixed):
                        solver.add_clause(other_than(way | fixed))
            found = []
            while len(found) < 2 and solver.solve():
                model = set(solver.get_model())
                found.append({cell for cell in self.board if number[cell] in model})
                solver.add_clause(other_than({cell: cell in found[-1] for cell in self.board}))
            return found

    def by_one_square(self, known, changed=None):
        """None at a contradiction."""
        known, waiting = dict(known), set(self.block(changed) if changed else self.board)
        while waiting:
            if not (ways := self.ways(waiting.pop(), known)):
                return None
            for cell, state in _agreed(ways).items():
                known[cell] = state
                waiting.update(self.block(cell))
        return known

    def two_squares(self, known):
        ways = {cell: self.ways(cell, known) for cell in self.board}
        for a, b in combinations(self.board, 2):
            if both := sorted(ways[a][0].keys() & ways[b][0].keys()):
                for one, other in ((a, b), (b, a)):
                    allowed = {tuple(way[cell] for cell in both) for way in ways[other]}
                    if found := _agreed(
                        [way for way in ways[one] if tuple(way[cell] for cell in both) in allowed]
                    ):
                        return found
        return None

    def what_if(self, known):
        for cell, state in product(self.board, (False, True)):
            if cell not in known and self.by_one_square(known | {cell: state}, cell) is None:
                return {cell: not state}
        return None

    def difficulty(self):
        known = self.by_one_square(self.given)
        for difficulty, steps in enumerate(([], [self.two_squares], [self.what_if, self.two_squares]), 1):
            while found := next(filter(None, (step(known) for step in steps)), None):
                known = self.by_one_square(known | found)
            if len(known) == len(self.board):
                return difficulty
        return None


def _agreed(ways):
    return {cell: state for cell, state in ways[0].items() if all(way[cell] == state for way in ways)}
