"""The rules of a level as plainly as they can be written, on sets of cells, and a brute-force solver."""

from functools import cache
from itertools import combinations, product

from game.life.pose import Pose, orientations
from game.life.world import World
from game.play.pieces import Piece
from tests import oracle


@cache
def step(cells, world):
    return frozenset(oracle.step(dict.fromkeys(cells, 1), world))


def history(cells, world, length):
    boards = [frozenset(cells)]
    while len(boards) <= length:
        boards.append(step(boards[-1], world))
    return boards


def laid(level, piece):
    return frozenset(piece.laid(level.world.rule, level.shapes))


def on_board(level, cells):
    return frozenset(oracle.joined(*cell, level.world) for cell in cells)


def region(level, pieces):
    return frozenset().union(*(on_board(level, laid(level, piece)) for piece in pieces))


def sighting(level, cells):
    """A copy's live cells on the board, and the other cells in its box or touching it."""
    kind = level.world.rule.neighbourhood.value.replace("V", "")
    xs, ys = zip(*cells, strict=True)
    box = set(product(range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)))
    live = on_board(level, cells)
    return live, on_board(level, box.union(*(oracle.neighbours(*cell, kind) for cell in cells))) - live


@cache
def sightings(level, goal):
    world, rule = level.world, level.world.rule
    shape = goal.piece.laid(rule, level.shapes)
    later = [oracle.pattern_of(dict.fromkeys(cells, 1)) for cells in history(shape, World(rule), 8)]
    back = [g for g in range(1, 9) if rule.lattice.cropped(later[g]) == rule.lattice.cropped(shape)]
    phases = later[: back[0]] if back and goal.piece.phase is None else [shape]
    found = set()
    for form in {pose.apply(phase, rule) for phase in phases for pose in orientations(rule.lattice)}:
        for move in product(range(-4, world.width + 1), range(-4, world.height + 1)):
            x, y, w, h = form.box.moved(*move)
            middles = product((x + (w - 1) // 2, x + w // 2), (y + (h - 1) // 2, y + h // 2))
            if rule.lattice.snapped(*move) == move and any(map(world.rect.holds, middles)):
                live, dead = sighting(level, list(form.moved(*move)))
                if None not in live and len(live) == len(form):
                    found.add((live, dead))
    return found


def holds(level, goal, boards, g):
    board = boards[g]
    area = region(level, [goal.piece]) if goal.piece else board
    if goal.kind == "pattern":
        fixed = goal.piece.at is not None or goal.piece.rect is not None
        places = [sighting(level, laid(level, goal.piece))] if fixed else sightings(level, goal)
        copies = {live for live, dead in places if live <= board and not dead & board}
        if goal.alone and goal.count is None:
            return board in copies
        return len(copies) >= (goal.count or 1) and (not goal.alone or frozenset().union(*copies) == board)
    if goal.kind == "population":
        return (goal.min or 0) <= len(board & area) <= (10**9 if goal.max is None else goal.max)
    if goal.kind == "period":
        return (
            bool(board) and boards[g + goal.period] == board and board not in boards[g + 1 : g + goal.period]
        )
    if goal.kind == "protect":
        return board & area == history(area, level.world, g)[g] & area
    return not board & area


def outcome(level, cells):
    """The generation that wins and the one that loses."""
    boards = history(region(level, level.start) | cells, level.world, level.generations + level.hold + 4)
    guards = [goal for goal in level.goals if goal.kind in ("protect", "avoid")]
    aims = [goal for goal in level.goals if goal not in guards]

    def loses(goal, g):
        first = g - (getattr(goal, "recover", 0) or 0)
        return first >= 0 and not any(holds(level, goal, boards, t) for t in range(first, g + 1))

    times = range(level.generations + level.hold + 1)
    lost_at = next((g for g in times if any(loses(goal, g) for goal in guards)), None)
    for g in range(level.earliest, level.generations + 1):
        if (
            (lost_at is None or lost_at > g + level.hold)
            and all(holds(level, goal, boards, g) for goal in guards)
            and all(holds(level, goal, boards, t) for t in range(g, g + level.hold + 1) for goal in aims)
        ):
            return g, None
    return None, lost_at


def free_cells(level):
    zone = region(level, level.build) if level.build else set(product(*map(range, level.world.rect[2:])))
    return zone - region(level, level.start)


def stamp_spots(level, name):
    """Each set of cells that the stamp can legally cover, found by asking the level about every place."""
    free, spots = free_cells(level), set()
    turns = orientations(level.world.rule.lattice)
    for pose in (Pose(phase, turn.flip, turn.rotate) for phase in range(2) for turn in turns):
        shape = laid(level, Piece(name).posed(pose))
        for x, y in product(range(-3, level.world.width + 2), range(-3, level.world.height + 2)):
            cells = on_board(level, [(x + dx, y + dy) for dx, dy in shape])
            if (
                cells <= free
                and cells not in spots
                and not level.refusal([Piece(name, at=(x, y)).posed(pose)])
            ):
                spots.add(cells)
    return spots


def cheapest(level):
    """The least cost that wins, or None, for stamps of up to two phases."""
    options = {(0, frozenset())}
    for name, count in level.tools.stamps.items():
        spots, price = stamp_spots(level, name), len(Piece(name).shape(level.shapes))
        for _stamp in range(count):
            options |= {
                (cost + price, cells | spot) for cost, cells in options for spot in spots if not cells & spot
            }
    free = sorted(free_cells(level))
    extras = [frozenset(cells) for n in range(level.tools.cells + 1) for cells in combinations(free, n)]
    every = {
        (cost + len(more), cells | more) for cost, cells in options for more in extras if not cells & more
    }
    ordered = sorted(every, key=lambda option: option[0])
    return next((cost for cost, cells in ordered if outcome(level, cells)[0] is not None), None)
