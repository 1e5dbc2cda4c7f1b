"""WireWorld and Langton's ant, against their definitions, and what their stamps claim."""

from itertools import product

import pytest

from game.life.engine import new_board
from game.life.pattern import Pattern, Rect
from game.life.rule import Rule
from game.life.tables.wireworld import HEAD, TAIL, WIRE
from game.life.world import World
from game.play.stamps import builtin_stamps, stamps_for
from tests.life.worlds import patch

WIREWORLD, ANT = Rule.parse("WireWorld"), Rule.parse("Langtons-Ant")
STAMPS = builtin_stamps()
GATES = [stamp for stamp in STAMPS.values() if "gate" in stamp.claims]


def states_of(pattern):
    return dict(zip(pattern, pattern.states.tolist(), strict=True))


def pattern_of(states):
    return Pattern(*zip(*((x, y, state) for (x, y), state in states.items()), strict=True))


def arrivals(states, cell, generations):
    """The generations at which an electron's head is on this cell."""
    board, found = new_board(World(WIREWORLD), pattern_of(states)), []
    for generation in range(generations):
        if board.read(Rect(*cell, 1, 1))[0, 0] == HEAD:
            found.append(generation)
        board.step()
    return found


def ends(stamp):
    """The cells on the left edge, from the top, and the one on the right edge."""
    cells = sorted(stamp.pattern)
    return [cell for cell in cells if cell[0] == 0], cells[-1]


def test_wireworld_is_as_silverman_defined_it():
    states = states_of(patch(Rect(0, 0, 40, 40), 1, WIREWORLD, 0.8))
    board = new_board(World(WIREWORLD), pattern_of(states))
    for _generation in range(12):
        heads = {cell for cell, state in states.items() if state == HEAD}
        for (x, y), state in states.items():
            near = sum((x + dx, y + dy) in heads for dx, dy in product((-1, 0, 1), repeat=2))
            states[x, y] = {HEAD: TAIL, TAIL: WIRE, WIRE: HEAD if near in (1, 2) else WIRE}[state]
        board.step()
        assert heads and states_of(board.cells()) == states


def test_the_ant_walks_as_langton_defined_it():
    painted, place, heading = set(), 0j, -1j
    for _step in range(11_000):
        heading *= -1j if place in painted else 1j
        painted ^= {place}
        place += heading
    expected = {(int(cell.real), int(cell.imag)): 1 for cell in painted}
    expected[int(place.real), int(place.imag)] = 2 + [-1j, 1, 1j, -1].index(heading) + 4 * (place in painted)
    board = new_board(World(ANT), STAMPS["ant"].pattern)
    board.step(11_000)
    assert states_of(board.cells()) == expected


@pytest.mark.parametrize("stamp", GATES, ids=lambda stamp: stamp.id)
def test_a_gate_has_its_truth_table(stamp):
    inputs, output = ends(stamp)
    table = ""
    for bits in product((False, True), repeat=len(inputs)):
        fed = {cell: HEAD for cell, bit in zip(inputs, bits, strict=True) if bit}
        table += str(len(arrivals(states_of(stamp.pattern) | fed, output, 40)))
    assert table == stamp.claims["gate"]


def test_the_diode_stops_an_electron_that_comes_backwards():
    (start,), end = ends(diode := STAMPS["wire-diode"])
    assert arrivals(states_of(diode.pattern) | {end: HEAD}, start, 40) == []


def test_the_halver_passes_every_second_tick_of_the_clock():
    clock, halver = STAMPS["wire-clock"], STAMPS["wire-halver"]
    x, y = ends(clock)[1]
    joined = states_of(clock.pattern) | states_of(halver.pattern.moved(x + 1, y))
    out_x, out_y = ends(halver)[1]
    ticks = arrivals(joined, (x + 1 + out_x, y + out_y), 200)
    assert len(ticks) > 6 and ticks == list(range(ticks[0], 200, 2 * clock.period))


@pytest.mark.parametrize(("rule", "prefix"), [(WIREWORLD, "wire"), (ANT, "ant")], ids=str)
def test_each_has_its_own_stamps(rule, prefix):
    ids = [stamp.id for stamp in stamps_for(rule)]
    assert len(ids) >= 3 and all(id.startswith(prefix) for id in ids)


@pytest.mark.parametrize("name", ["wireworld", "Wire World", "Langton's Ant", "langtons_ant"])
def test_names_as_people_type_them(name):
    assert Rule.parse(name) in (WIREWORLD, ANT)
