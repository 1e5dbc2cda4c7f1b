"""Grid suffixes, and patterns put on boards."""

import pytest

from game.base.errors import GliderError
from game.formats.document import Document
from game.formats.grids import parse_world, world_string
from game.formats.placing import DoesNotFit, Overrides, fitted
from game.formats.reading import parse
from game.life.pattern import Pattern
from game.life.rule import IMMIGRATION, LIFE, Rule
from game.life.world import Edges, World
from tests.life.worlds import GLIDER

TORUS = World(LIFE, 10, 10, Edges.TORUS)


@pytest.mark.parametrize(
    ("spelling", "usual"),
    [
        *(
            (same, same)
            for same in (":T30,20", ":P30,0", ":T0,20", ":T30+5,20", ":T30,20-2", ":C3,2", ":S30")
        ),
        *((same, same) for same in (":K30*,20", ":K30,20*", ":K30*+1,20", "")),
        (":t30", ":T30,30"),
        (":K30,20", ":K30,20*"),
        (":K30*+3,20", ":K30*+1,20"),
        (":K31*+1,20", ":K31*,20"),
        (":T0,0", ""),
    ],
)
def test_grid_suffixes(spelling, usual):
    assert world_string(parse_world("b3s23" + spelling)) == "B3/S23" + usual


@pytest.mark.parametrize(
    "suffix", ["T3+1,3+1", "T0,3+1", "K3*,3*", "T3*,3", "C0,3", "S3,4", "P3+1,3", "T99999"]
)
def test_impossible_grids(suffix):
    with pytest.raises(GliderError):
        parse_world(f"B3/S23:{suffix}")


def test_a_pattern_with_no_position_is_centred_and_one_with_a_position_keeps_it():
    assert fitted(parse("bo$2bo$3o!"), TORUS).pattern == GLIDER.moved(4, 4)
    assert fitted(parse("#CXRLE Pos=-5,0\nbo$2bo$3o!"), TORUS).pattern == GLIDER.moved(0, 5)
    assert fitted(Document(GLIDER.moved(900, 0)), TORUS).pattern == GLIDER.moved(4, 4)
    assert fitted(Document(GLIDER, TORUS), World(LIFE, 20, 10, Edges.KLEIN)).pattern == GLIDER.moved(5, 0)
    assert fitted(Document(GLIDER, TORUS), World()).pattern == GLIDER


@pytest.mark.parametrize("size", ["x = 0, y = 0", "x = 1, y = 2", "x = 500, y = 500"])
def test_a_wrong_header_does_not_move_the_pattern(size):
    assert parse(f"{size}, rule = B3/S23:P10,10\nbo$2bo$3o!").pattern == GLIDER.moved(4, 4)


@pytest.mark.parametrize(
    "text", ["x = 9, y = 1, rule = {}\n9o!", "#CXRLE Pos=4,0\nx = 1, y = 1, rule = {}\no!"]
)
@pytest.mark.parametrize("world", ["B3/S23:T8,4", "B3/S23:S5", "B3/S23:P8,0"])
def test_nothing_is_cut_and_the_board_offered_is_enough(text, world):
    with pytest.raises(DoesNotFit, match="at least") as caught:
        parse(text.format(world))
    document = parse(text.format(world), Overrides(grid=caught.value.grown))
    assert document.world.contains(document.pattern) and document.world.edges == parse_world(world).edges


def test_a_pattern_too_large_for_any_board_is_offered_the_plane():
    with pytest.raises(DoesNotFit, match="20002x1") as caught:
        fitted(parse("o20000bo!"), TORUS)
    assert caught.value.grown == World()


@pytest.mark.parametrize("width", range(4, 10))
@pytest.mark.parametrize("height", range(2, 6))
def test_triangles_never_turn_over(width, height):
    world = World(Rule.parse("B4/S34L"), width, height, Edges.BOUNDED)
    for document in (
        parse("x = 3, y = 2, rule = B4/S34L\nobo$bo!"),
        Document(Pattern.of([(7, 0)]), World(world.rule)),
    ):
        assert {sum(cell) % 2 for cell in fitted(document, world).pattern} == {1}


def test_states_that_a_rule_lacks():
    assert fitted(Document(GLIDER.with_state(2), World(IMMIGRATION)), World()).pattern == GLIDER
    with pytest.raises(GliderError, match="state 2"):
        fitted(Document(GLIDER.with_state(2), World(Rule.parse("/2/3"))), World())


def test_a_note_of_ours_gives_way_to_a_grid_changed_in_golly():
    text = "#C Gliderworks world 1: edges=mobius\nx = 1, y = 1, rule = B3/S23:{}\no!"
    assert parse(text.format("K8,8*")).world.edges is Edges.MOBIUS
    assert parse(text.format("P8,8")).world.edges is Edges.BOUNDED
