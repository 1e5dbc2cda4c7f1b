"""Apgcodes, against those that apgsearch gives."""

import random

import pytest

from game.base.errors import GliderError
from game.base.jobs import Cancelled
from game.life.analysis.apgcode import code_of, drawn_by
from game.life.analysis.census import coded_census
from game.life.engine import new_board
from game.life.lattice import SQUARE
from game.life.pattern import Pattern
from game.life.pose import Pose, orientations
from game.life.rule import IMMIGRATION, LIFE, Rule
from game.life.world import World
from tests.life.worlds import BLINKER, BLOCK, GLIDER, GUN

KNOWN = [
    *("xs4_33", "xs7_178c", "xs14_69bo8a6", "xs13_0g8o653z121", "xs19_69icw8ozxdd11", "xp2_318c"),
    *("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "xp15_4r4z4r4", "xp2_31a08zy0123cko"),
    *("xp30_w33z8kqrqk8zzzx33", "xp46_330279cx1aad3y833zx4e93x855bc", "xq4_27deee6", "xq7_3nw17862z6952"),
]


def test_codes_of_shapes_drawn_here():
    lwss = Pattern.from_rows(".O..O", "O....", "O...O", "OOOO.")
    codes = [code_of(shape, LIFE) for shape in (BLOCK, BLINKER, GLIDER, lwss)]
    assert codes == ["xs4_33", "xp2_7", "xq4_153", "xq4_6frc"]
    assert drawn_by("xq4_153") == Pattern.from_rows("OOO", "..O", ".O.")
    assert code_of(GLIDER.with_state(2), IMMIGRATION) == "xq4_153"


@pytest.mark.parametrize(
    ("code", "rule"), [*((code, LIFE) for code in KNOWN), ("xq48_07z8ca7zy1e531", Rule.parse("HighLife"))]
)
def test_any_phase_and_orientation_has_the_known_code(code, rule):
    rng = random.Random(code)
    for pose in orientations(SQUARE):
        shape = Pose(rng.randrange(50), pose.flip, pose.rotate).apply(drawn_by(code), rule)
        assert code_of(shape.moved(-7, 1000), rule) == code


@pytest.mark.parametrize("gap", [2, 3, 4, 38, 39, 40, 41, 43, 78, 200])
def test_gaps_of_any_length_come_back(gap):
    blocks = Pattern.united(BLOCK.moved(x, y) for x in (0, gap + 2) for y in (0, gap + 2))
    assert drawn_by(code_of(blocks, LIFE)) == blocks.cropped()


@pytest.mark.parametrize(
    ("cells", "rule", "cause"),
    [
        (GUN, "Life", "no still life"),
        (Pattern.from_rows("OO", "O."), "Life", "no still life"),
        (Pattern.from_rows("O"), "Life", "no still life"),
        (Pattern(), "Life", "no live cells"),
        (BLOCK | BLOCK.moved(10**6, 0), "Life", "Select less"),
        (BLOCK, "/2/3", "two states"),
        (BLOCK, "B2/S34H", "square cells"),
    ],
)
def test_what_has_no_code(cells, rule, cause):
    with pytest.raises(GliderError, match=cause):
        code_of(cells, Rule.parse(rule))


def test_the_search_can_be_cancelled():
    def cancel(done):
        if done > 0.01:
            raise Cancelled

    with pytest.raises(Cancelled):
        code_of(GUN, LIFE, cancel)


def test_the_census_gives_codes():
    shapes = [*map(drawn_by, ["xs6_696", "xs6_356", "xs6_696", "xq4_6frc", "xp15_4r4z4r4"]), GUN]
    board = new_board(World(), Pattern.united(shape.moved(0, 90 * n) for n, shape in enumerate(shapes)))
    assert {row.name: (row.total, row.apgcode, row.apgcodes) for row in coded_census(board)} == {
        "still life of 6 cells": (3, None, {"xs6_696": 2, "xs6_356": 1}),
        "c/2 spaceship, period 4": (1, "xq4_6frc", {"xq4_6frc": 1}),
        "oscillator, period 15": (1, "xp15_4r4z4r4", {"xp15_4r4z4r4": 1}),
        "gun, period 30": (1, None, {}),
    }
