"""Life as plainly as it can be written, sharing no code with the engine. Cells are `{(x, y): state}`."""

from game.life.families.hensel import ARRANGEMENTS
from game.life.pattern import Pattern

AROUND = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


def neighbours(x, y, kind):
    if kind == "L":
        base = -1 if (x + y) % 2 else 1
        steps = [
            (dx, dy) for dx in range(-2, 3) for dy in (-1, 0, 1) if (dx or dy) and (abs(dx), dy) != (2, -base)
        ]
    else:
        steps = [
            (dx, dy) for dx, dy in AROUND if not ((kind == "V" and dx * dy) or (kind == "H" and dx * dy < 0))
        ]
    return [(x + dx, y + dy) for dx, dy in steps]


def joined(x, y, world):
    """The board's cell at a place, found by walking over one edge at a time; None beyond a wall."""
    w, h, edges = world.width, world.height, str(world.edges)
    while True:
        over_x, over_y = w and not 0 <= x < w, h and not 0 <= y < h
        if not over_x and not over_y:
            return x, y
        if edges == "bounded" or (over_y and edges in ("cylinder", "mobius")):
            return None
        if edges == "sphere":
            if over_x:
                x, y = (y, -1 - x) if x < 0 else (y, 2 * w - 1 - x)
            else:
                x, y = (-1 - y, x) if y < 0 else (2 * w - 1 - y, x)
        elif over_y:
            lap = 1 if y > 0 else -1
            twisted = edges == "cross" or world.twist_top
            x, y = (w - 1 - x - world.shift[0] if twisted else x + lap * world.shift[0]), y - lap * h
        else:
            lap = 1 if x > 0 else -1
            twisted = edges in ("cross", "mobius") or (edges == "klein" and not world.twist_top)
            x, y = x - lap * w, (h - 1 - y - world.shift[1] if twisted else y + lap * world.shift[1])


def fate(state, around, rule):
    """A cell's next state, from its neighbours' states."""
    live = [other == 1 or (rule.immigration and other == 2) for other in around]
    if state > 1 and not rule.immigration:
        return (state + 1) % rule.states
    counts, shapes = (rule.survival, rule.survival_shapes) if state else (rule.birth, rule.birth_shapes)
    if sum(live) in counts or (shapes and ARRANGEMENTS[sum(on << i for i, on in enumerate(live))] in shapes):
        return state or (2 if rule.immigration and around.count(2) >= 2 else 1)
    return 2 if state and rule.states > 2 and not rule.immigration else 0


def step(cells, world, generations=1):
    kind, reach = world.rule.neighbourhood.value, range(-world.rule.reach, world.rule.reach + 1)
    for _ in range(generations):
        near = {(x + dx, y + dy) for x, y in cells for dx in reach for dy in reach}
        fates = {
            cell: fate(
                cells.get(cell, 0),
                [cells.get(joined(*n, world), 0) for n in neighbours(*cell, kind)],
                world.rule,
            )
            for cell in {joined(*place, world) for place in near} - {None}
        }
        cells = {cell: state for cell, state in fates.items() if state}
    return cells


def cells_of(pattern):
    return dict(zip(pattern, pattern.states.tolist(), strict=True))


def pattern_of(cells):
    return Pattern([x for x, _ in cells], [y for _, y in cells], list(cells.values()))


def run(pattern, world, generations=1):
    """`step`, from `Pattern` to `Pattern`."""
    return pattern_of(step(cells_of(pattern), world, generations))
