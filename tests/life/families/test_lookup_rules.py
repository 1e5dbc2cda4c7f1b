"""MAP, one-dimensional and isotropic hexagonal rules."""

import random
from base64 import b64encode
from itertools import combinations

import pytest

from game.base.errors import GliderError
from game.life.engine import new_board
from game.life.numpy_stepper import evolved
from game.life.pattern import Pattern, Rect
from game.life.rule import LIFE, Feature, Rule
from game.life.world import Edges, World
from tests.life.test_golly import agree, golly, needs_golly
from tests.life.worlds import patch

LIFE_MAP = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"


def random_map(size, seed, first=0, last=None):
    """The spelling of a table of so many bytes, with its first and last bits as given."""
    code = bytearray(random.Random(seed).randbytes(size))
    code[0] = code[0] & 0x7F | first << 7
    code[-1] = code[-1] if last is None else code[-1] & 0xFE | last
    return "MAP" + b64encode(code).decode().rstrip("=")


ANISOTROPIC = [*(random_map(size, 1) for size in (64, 16, 4)), "W30", "W110", "W22", "W184"]


@needs_golly
@pytest.mark.parametrize("spelling", [*ANISOTROPIC, *(random_map(size, 2) + "/4" for size in (64, 16, 4))])
def test_tiles_and_numpy_agree_with_golly(spelling, tmp_path):
    rule = Rule.parse(spelling)
    assert str(rule) == spelling
    start = patch(Rect(0, 0, 70, 20), 1, rule, 0.1)
    for world in World(rule), World(rule, 70, 66, Edges.TORUS), World(rule, 70, 66, Edges.KLEIN):
        assert agree(start, world, 21, tmp_path), world
    assert evolved(start, rule, 9).cropped() == golly(start, World(rule), 9, tmp_path)


@pytest.mark.parametrize("spelling", [ANISOTROPIC[0], "W30", "B2o/S2m34H"])
def test_hashlife_agrees_with_numpy(spelling):
    rule = Rule.parse(spelling)
    start = patch(Rect(-9, -5, 20, 20), 1, rule)
    board = new_board(World(rule), start, engine="hashlife")
    board.step(45)
    assert board.cells() == evolved(start, rule, 45)


def test_rule_30_draws_its_triangle():
    rows = "...O...", "..OOO..", ".OO..O.", "OO.OOOO"
    assert evolved(Pattern.of([(3, 0)]), Rule.parse("w30"), 3) == Pattern.from_rows(*rows)


def test_life_as_a_map_keeps_its_spelling_and_is_known_for_life():
    rule = Rule.parse(LIFE_MAP + "==")
    assert (str(rule), rule.uncoloured) == (LIFE_MAP, LIFE)
    assert rule.suits(Feature.OBJECTS)
    assert Rule.parse(LIFE_MAP + "/2").uncoloured == LIFE


@pytest.mark.parametrize("spelling", ANISOTROPIC)
def test_a_rule_with_a_grain_suits_nothing_that_turns_patterns(spelling):
    rule = Rule.parse(spelling)
    assert [feature for feature in Feature if rule.suits(feature)] == [Feature.TABLE]


def hex_name(cells):
    """The arrangement's name, from how many pairs of the cells touch, and how many lie opposite."""
    apart = [(ax - bx, ay - by) for (ax, ay), (bx, by) in combinations(cells, 2)]
    squares = [dx * dx - dx * dy + dy * dy for dx, dy in apart]
    key = len(cells), squares.count(1), squares.count(4)
    letters = {(2, 1, 0): "o", (2, 0, 0): "m", (2, 0, 1): "p", (3, 2, 0): "o", (3, 1, 1): "m", (3, 0, 0): "p"}
    return str(len(cells)) + (letters | {(4, 3, 1): "o", (4, 2, 1): "m", (4, 2, 2): "p"}).get(key, "")


@pytest.mark.parametrize("name", [count + letter for count in "234" for letter in "omp"])
def test_each_hexagonal_letter(name):
    rule = Rule.parse(f"B{name}/S{name[0]}-{name[1]}H")
    assert rule.suits(Feature.LEVELS)
    ring = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]
    for cells in combinations(ring, int(name[0])):
        born = (0, 0) in set(evolved(Pattern.of(cells), rule))
        survives = (0, 0) in set(evolved(Pattern.of([*cells, (0, 0)]), rule))
        assert (born, survives) == (hex_name(cells) == name, hex_name(cells) != name)


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("b2o/s2m34h", "B2o/S2m34H"),
        ("2m34/2oH", "B2o/S2m34H"),
        ("B2-p/S2H", "B2mo/S2H"),
        ("B2omp/S34H", "B2/S34H"),
        ("B2o/S2m/C3H", "2m/2o/3H"),
        ("W030", "W30"),
    ],
)
def test_spellings(text, canonical):
    assert str(Rule.parse(text)) == canonical
    assert Rule.parse(text) == Rule.parse(canonical)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("W31", "even numbers"),
        ("W256", "W0 to W254"),
        (LIFE_MAP[:-1], "86, 22 or 6"),
        (LIFE_MAP + "/257", "2 to 256"),
        (random_map(4, 1, first=1) + "/3", "only two states"),
        ("B1o/SH", "1o"),
        ("B2o/S7H", "at most 6"),
    ],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(GliderError, match=cause):
        Rule.parse(text)
