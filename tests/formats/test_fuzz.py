"""Whatever the input, a parser gives a result or a one-line GliderError."""

import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import GliderError
from game.formats import rle
from game.formats.grids import parse_world
from game.formats.reading import parse, parse_bytes
from game.play.glider import GliderBoard
from tests.formats.samples import GLIDERS

SCRAPS = [
    *"\n\n\n $!#=,:*.|_-+0123456789boOABXpyxz\t\r\0é\u0663\u00b2\u2028\x0c\x1c\ud800`>",
    *("999", "9" * 11, "9" * 19, "9" * 5000, "-2000000000", "rule = ", "x = ", "#P ", "#R ", "#G ", "#L "),
    *("#CXRLE Pos=", "History", "/2/3", "L", ":T", ":K", ":S", "```", "[code]", "[M2]\n", "#Life 1.06\n"),
    *("\n#C Gliderworks world 1: edges=mobius shift=1,0\n", "\n1 0 1 2 3\n", "\n#BOARD 2x2\n", "\n!Rule: "),
]


def mutated(rng):
    text = rng.choice(list(GLIDERS.values()))
    for _ in range(rng.randint(1, 5)):
        start = rng.randint(0, len(text))
        scrap = rng.choice([rng.choice(SCRAPS)] * 6 + ["", rng.choice(list(GLIDERS.values()))])
        text = text[:start] + scrap + text[start + rng.choice([0, 0, 1, 2, 9, 99]) :]
    return text


def outcome(parser, given):
    try:
        return parser(given)
    except GliderError as error:
        assert len(str(error).splitlines()) == 1 and len(str(error)) < 300
        return None


@pytest.mark.parametrize("seed", range(4))
def test_damaged_files(seed):
    rng = random.Random(seed)
    for _ in range(1000):
        text = mutated(rng)
        if document := outcome(parse, text):
            back = parse(rle.write(document))
            assert (back.pattern, back.world) == (document.pattern, document.world), text


@given(st.binary(max_size=60), st.sampled_from([b"", b"\xff\xfe", gzip.compress(b"3o!")[:12]]))
def test_any_bytes(data, start):
    outcome(parse_bytes, start + data)


@given(
    st.lists(st.sampled_from([*SCRAPS, "B3/S23:", "T", "K", "(", ")"]), max_size=8).map("".join) | st.text()
)
def test_worlds_and_coordinates(text):
    for parser in parse_world, GliderBoard().parse:
        outcome(parser, text)
    outcome(parse_world, "B3/S23:T" + text)
