"""Glider mode's game, and where a glider is."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from game.life.world import Edges
from game.play.glider import BOARD, GliderBoard, flown
from game.play.glider_game import GliderRound
from tests import oracle


@pytest.mark.parametrize("number", range(1, 7))
def test_exactly_one_start_hits_the_mark(number):
    dealt = GliderRound.dealt(number, Random(number))
    board = GliderBoard(dealt.world)
    starts = [board.glider_at(cell) for cell in product(*board.ranges)]
    assert [oracle.run(start, dealt.world, dealt.generations) for start in starts].count(dealt.mark) == 1
    assert board.place_of(dealt.mark) is not None


def test_a_glider_is_found_in_every_phase_and_across_seams():
    board = GliderBoard(replace(BOARD, edges=Edges.TORUS))
    places = [board.place_of(flown(board.glider_at((8, 9)), board.world, n)) for n in range(9)]
    assert places == [(8, 9), (8, 0), (8, 0), (9, 0), (9, 0), (9, 1), (9, 1), (0, 1), (0, 1)]


def test_a_crashed_glider_is_nowhere():
    assert GliderBoard().place_of(flown(GliderBoard().glider_at((6, 6)), BOARD, 20)) is None
