"""The lens and the census."""

import pytest

from game.life.analysis.census import census
from game.life.analysis.identify import Behaviour, classify, object_at
from game.life.engine import new_board
from game.life.lattice import HEX, SQUARE
from game.life.numpy_stepper import evolved
from game.life.pattern import Pattern, Rect
from game.life.pose import Pose, orientations
from game.life.rule import IMMIGRATION, LIFE, Rule
from game.life.world import Edges, World
from game.play.stamps import builtin_stamps, catalogue
from tests.life.worlds import BLINKER, BLOCK, GLIDER, GUN, SURFACES, patch

_QUARTER = Pattern.from_rows("..OOO.", "......", "O....O", "O....O", "O....O", "..OOO.").moved(-6, -6)
SHAPES = {
    "block": (BLOCK, "still life"),
    "carrier": (Pattern.from_rows("OO..", "O..O", "..OO"), "still life"),
    "blinker": (BLINKER, "oscillator, period 2"),
    "beacon": (Pattern.from_rows("OO..", "O...", "...O", "..OO"), "oscillator, period 2"),
    "pulsar": (
        Pattern.united(pose.orient(_QUARTER, SQUARE) for pose in orientations(SQUARE)),
        "oscillator, period 3",
    ),
    "pentadecathlon": (Pattern.from_rows("..O....O..", "OO.OOOO.OO", "..O....O.."), "oscillator, period 15"),
    "glider": (GLIDER, "c/4 spaceship, period 4"),
    "lwss": (Pattern.from_rows(".O..O", "O....", "O...O", "OOOO."), "c/2 spaceship, period 4"),
    "mwss": (Pattern.from_rows("...O..", ".O...O", "O.....", "O....O", "OOOOO."), "c/2 spaceship, period 4"),
}
EATER = Pattern.from_rows("OO..", "O.O.", "..O.", "..OO")
CATALOGUE = [*((name, shape) for name, (shape, _) in SHAPES.items()), ("gun", GUN), ("eater", EATER)]
PLANE = World()


def seen(pattern, cell, world=PLANE, catalogue=CATALOGUE):
    return object_at(new_board(world, pattern).snapshot(), cell, catalogue)


def test_classify():
    assert classify(GLIDER, LIFE) == Behaviour(4, 1, 1)
    assert classify(BLOCK, LIFE) == Behaviour(1)
    assert classify(GLIDER, LIFE, 3) is classify(GUN, LIFE) is classify(Pattern(), LIFE) is None


@pytest.mark.parametrize("name", SHAPES)
def test_an_object_is_whole_and_named_in_every_phase_and_orientation(name):
    shape, description = SHAPES[name]
    for phase in range(max(8, classify(shape, LIFE).period)):
        pose = orientations(SQUARE)[phase % 8]
        pattern = Pose(phase, pose.flip, pose.rotate).apply(shape, LIFE).moved(-70, 59)
        for cell in {min(pattern), max(pattern), next(iter(pattern))}:
            found = seen(pattern, cell)
            assert (found.name, found.cells) == (name, pattern)
            assert found.description.startswith(description)


@pytest.mark.parametrize(
    ("rotate", "way"), [(0, "south-east"), (90, "south-west"), (180, "north-west"), (270, "north-east")]
)
def test_an_unknown_ship_gets_its_description_alone(rotate, way):
    found = seen(Pose(rotate=rotate).apply(GLIDER, LIFE), (1, 1), catalogue=[])
    assert (found.name, found.description) == (None, f"c/4 spaceship, period 4, heading {way}")


def test_speeds():
    moves = [(5, 0, -2), (1, 1, 0), (6, -1, 2), (96, 8, 8)]
    assert [Behaviour(*move).speed(SQUARE) for move in moves] == ["2c/5", "c", "(2,1)c/6", "c/12"]
    assert Behaviour(8, 1, -1).speed(HEX) == "c/4"


@pytest.mark.parametrize("phase", range(0, 30, 4))
def test_a_gun_is_one_object_apart_from_its_stream(phase):
    pattern = evolved(GUN, LIFE, 150 + phase)
    found = seen(pattern, (0, 4))
    assert (found.name, found.description) == ("gun", "gun, period 30")
    assert (35, 2) in found.cells
    assert found.cells.box.h < 16
    assert seen(pattern, list(pattern)[-1]).name == "glider"


@pytest.mark.parametrize("phase", range(0, 30, 3))
def test_a_gun_is_seen_apart_from_the_eater_of_its_stream(phase):
    pattern = evolved(GUN | EATER.moved(32, 18), LIFE, 120 + phase)
    assert classify(pattern, LIFE) == Behaviour(30)
    assert seen(pattern, (0, 4)).name == "gun"


def test_an_eater_between_meals_is_itself():
    assert seen(evolved(GUN | EATER.moved(32, 18), LIFE, 120), (35, 21)).name == "eater"


def test_neighbours_that_do_not_interact_are_separate():
    assert seen(BLOCK | BLOCK.moved(3, 0), (3, 0)).cells == BLOCK.moved(3, 0)


def test_objects_about_to_collide_are_still_themselves():
    pattern = GLIDER | BLOCK.moved(6, 6)
    assert (seen(pattern, (1, 0)).name, seen(pattern, (6, 6)).name) == ("glider", "block")


def test_what_is_not_settled_is_still_changing():
    r_pentomino = Pattern.from_rows(".OO", "OO.", ".O.")
    found = seen(r_pentomino, (1, 1))
    assert (found.cells, found.name, found.description) == (r_pentomino, None, "still changing")
    assert seen(r_pentomino, (1, 1), catalogue=[("r", Pose(rotate=90).apply(r_pentomino, LIFE))]).name == "r"
    assert seen(patch(Rect(0, 0, 200, 200), 1, LIFE), (99, 99)).behaviour is None


def test_the_pointer_may_miss_a_little():
    assert seen(BLOCK, (3, 0)).name == "block"
    assert seen(BLOCK, (4, 0)) is seen(BLOCK, (2 * 10**9, 0)) is None


@pytest.mark.parametrize("surface", [name for name in SURFACES if "strip" not in name and name != "bounded"])
def test_objects_across_seams(surface):
    world = SURFACES[surface](LIFE, 50, 24)
    pulsar = SHAPES["pulsar"][0].moved(0, 12)
    pattern = pulsar | GLIDER.moved(28, -1 if world.joins[1] else 3)
    assert seen(pattern, (1, 9), world).cells == pulsar
    assert census(new_board(world, pattern), CATALOGUE) == [("glider", 1), ("pulsar", 1)]


def test_other_lattices_and_rules():
    triangles = Rule.parse("B3/S27L")
    ship = Pattern.of([(0, 0), (1, 0), (0, 1), (4, 1)])
    for pose in orientations(triangles.lattice):
        posed = pose.apply(ship, triangles).moved(7, 3)
        found = seen(posed, min(posed), World(triangles), [("ship", ship)])
        assert (found.name, found.cells) == ("ship", posed)
        assert found.description.startswith("c/18 spaceship")
    pair = Pattern.of([(0, 0), (1, 1)])
    assert seen(pair, (0, 0), World(Rule.parse("B2/S3H")), []).description == "oscillator, period 2"
    spark = BLOCK | Pattern.from_rows("OO").with_state(2)
    assert seen(spark, (0, 0), World(Rule.parse("/2/3")), []).description.endswith("heading south")
    assert seen(spark, (0, 0), World(IMMIGRATION)).name == "block"


def test_the_census_counts_each_object_once_across_districts():
    blocks = Pattern.united(BLOCK.moved(x, y) for x in (-1, 511, 2000) for y in (-513, 511))
    tub = Pattern.from_rows(".O.", "O.O", ".O.")
    pattern = blocks | GLIDER.moved(510, 20) | GLIDER.moved(90, -1) | tub.moved(50, 50)
    shares = []
    counts = census(new_board(PLANE, pattern), iter(CATALOGUE), shares.append)
    assert counts == [("block", 6), ("glider", 2), ("still life of 4 cells", 1)]
    assert shares == sorted(set(shares)) != []
    assert census(new_board(World(LIFE, 9, 9, Edges.TORUS))) == []


def test_the_census_of_the_r_pentomino():
    board = new_board(PLANE, Pattern.from_rows(".OO", "OO.", ".O."))
    board.step(1200)
    assert dict(census(board, CATALOGUE)) == {
        "block": 8,
        "glider": 6,
        "blinker": 4,
        "still life of 6 cells": 5,  # Four beehives and a ship.
        "still life of 5 cells": 1,
        "still life of 7 cells": 1,
    }


@pytest.mark.parametrize("id", ["bug-knight", "bosco", "wire-clock"])
def test_objects_are_known_under_rules_without_a_table_of_neighbours(id):
    stamp = builtin_stamps()[id]
    board = new_board(World(stamp.rule), stamp.pattern | stamp.pattern.moved(0, 90))
    board.step(7)
    seen = object_at(board, next(iter(board.cells())), catalogue(stamp.rule))
    assert len(seen.cells) == board.population // 2
    assert seen.behaviour == ((stamp.period, *stamp.move) if stamp.period <= 150 else None)
    assert [count for _name, count in census(board, catalogue(stamp.rule))] == [2]
