"""3D Life on a set of cells, written from the definitions and sharing nothing with the game."""

from collections import Counter
from itertools import product

AROUND = [step for step in product((-1, 0, 1), repeat=3) if any(step)]
_HALF_OF_H = [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, -1, 0), (1, 0, -1), (0, 1, -1)]
STEPS = {
    "": AROUND,
    "F": [step for step in AROUND if step.count(0) == 2],
    "E": [step for step in AROUND if step.count(0) == 1],
    "C": [step for step in AROUND if step.count(0) == 0],
    "H": _HALF_OF_H + [(-x, -y, -z) for x, y, z in _HALF_OF_H],
}

GLIDER_4555 = "010 013 021 022 101 102 110 113 121 122"
GLIDER_5766 = "020 021 100 101 120 121 210 211 220 221"


def cells_of(digits, at=(0, 0, 0)):
    return moved({tuple(map(int, cell)) for cell in digits.split()}, at)


def moved(cells, by):
    return {(x + by[0], y + by[1], z + by[2]) for x, y, z in cells}


def normalised(cells):
    return moved(cells, [-min(axis) for axis in zip(*cells, strict=True)])


def step(cells, survival, birth, suffix="", side=None, wraps=True):
    """With no side, in endless space."""
    around = (neighbour for by in STEPS[suffix] for neighbour in moved(cells, by))
    if side and wraps:
        around = (tuple(n % side for n in cell) for cell in around)
    elif side:
        around = (cell for cell in around if min(cell) >= 0 and max(cell) < side)
    counts = Counter(around)
    return {cell for cell in cells | set(counts) if counts[cell] in (survival if cell in cells else birth)}


def run(cells, space, generations):
    rule = space.rule
    for _ in range(generations):
        cells = step(cells, rule.survival, rule.birth, str(rule.neighbours), space.side, space.wraps)
    return cells
