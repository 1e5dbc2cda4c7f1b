"""The lens and the census on Corderships."""

from pathlib import Path

import pytest

from game.formats.reading import load
from game.life.analysis.census import census, coded_census
from game.life.analysis.grouping import islands
from game.life.analysis.identify import object_at
from game.life.engine import new_board
from game.life.numpy_stepper import evolved
from game.life.pattern import Pattern
from game.life.rule import LIFE
from game.life.world import Edges, World
from tests.life.worlds import BLOCK, GLIDER

SHIP = load(Path(__file__).parents[3] / "assets/stamps/cordership.rle").pattern.cropped()
KIND = "c/12 spaceship, period 96"


@pytest.mark.parametrize("generation", [0, 31, 77])
def test_any_cell_leads_to_the_whole_ship(generation):
    board = new_board(World(), SHIP)
    board.step(96 + generation)
    for cell in list(board.cells())[::25]:
        seen = object_at(board, cell, [("Cordership", SHIP)])
        assert (seen.name, seen.cells) == ("Cordership", board.cells())


@pytest.mark.parametrize("world", [World(), World(LIFE, 200, 160, Edges.TORUS)])
def test_a_ship_across_districts_or_seams_counts_once(world):
    board = new_board(world, SHIP.moved(-12, -12) | BLOCK.moved(90, 20) | GLIDER.moved(70, 70))
    board.step(100)
    assert dict(census(board, [("block", BLOCK), ("glider", GLIDER)])) == {KIND: 1, "block": 1, "glider": 1}


def test_a_ship_has_one_code_in_every_phase():
    board, codes = new_board(World(), SHIP), set()
    for _ in range(3):
        board.step(113)
        codes |= {row.apgcode for row in coded_census(board)}
    assert len(codes) == 1 and codes.pop().startswith("xq96_")


def test_a_fleet_of_gliders_is_not_one_ship():
    fleet = GLIDER
    for n in range(1, 12):
        fleet |= GLIDER.moved(7 * n, 0)
    board = new_board(World(), fleet)
    assert len(object_at(board, (15, 1)).cells) == 5 and census(board) == [("c/4 spaceship, period 4", 12)]


@pytest.mark.parametrize("name", ["3enginecordership.rle", "4enginecordershipb.rle"])
def test_lifewikis_corderships(name, shared):
    assert census(new_board(World(), load(shared / "lifewiki" / name).pattern)) == [(KIND, 1)]


def test_a_ship_is_known_without_its_last_sparks_or_with_one_too_many():
    board = new_board(World(), SHIP)
    board.step(96 + 12)
    phase, later = board.cells(), evolved(board.cells(), LIFE, 40)
    sparks = [part for part in islands(phase, 2) if evolved(phase - part, LIFE, 40) == later]
    assert sparks
    for cells in (phase - sparks[0], phase | Pattern.of([(phase.box.x - 3, phase.box.y + 20)])):
        assert (KIND, 1) in census(new_board(World(), cells))


def test_gollys_corderships_are_counted_among_each_other():
    path = Path("/usr/share/golly/Patterns/Life/Spaceships/corderships.rle")
    if not path.exists():
        pytest.skip("Golly's patterns are not installed")
    board = new_board(World(), load(path).pattern)
    board.step(2000)  # The last is shown being hit by gliders.
    assert dict(census(board))[KIND] == 5
