import pytest

from game.base.errors import GliderError
from game.life.rule import LIFE
from game.life.world import Edges, World
from game.play.glider import GliderBoard


@pytest.mark.parametrize("text", ["3 4", "3,4", "(3, 4)", "  ( 3 ,4 ) ", "3\t4", "[3; 4]", "03 +4"])
def test_ways_to_type_a_place(text):
    assert GliderBoard().parse(text) == (3, 4)
    assert GliderBoard(one_based=True).parse(text) == (2, 3)


@pytest.mark.parametrize("text", ["", "3", "34", "3 4 5", "8 0", "0 -1", "3.5 4", "a b", "3,,4"])
def test_anything_else_gets_the_range(text):
    with pytest.raises(GliderError, match=r"0\.\.7"):
        GliderBoard().parse(text)


def test_a_glider_may_lie_across_a_seam_but_not_a_wall():
    board = GliderBoard(World(LIFE, 6, 5, Edges.CYLINDER))
    assert "0..5" in board.range_message and "0..2" in board.range_message
    assert board.nearest((9, 9)) == (5, 2) and board.nearest((-1, 1)) == (0, 1)
    assert set(board.glider_at((5, 0))) == {(0, 0), (1, 1), (5, 2), (0, 2), (1, 2)}


@pytest.mark.parametrize("world", [World(), World(LIFE, 2, 9, Edges.TORUS)])
def test_a_board_too_small_or_endless(world):
    with pytest.raises(GliderError, match="3x3"):
        GliderBoard(world)
