"""Apgcodes as they are pasted."""

import random

import pytest

from game.base.errors import GliderError
from game.formats.coded import written
from game.formats.reading import parse
from game.life.pattern import Pattern
from game.life.rule import Rule

GLIDER = Pattern.from_rows("OOO", "..O", ".O.")
BOMBER = "xq48_07z8ca7zy1e531"


@pytest.mark.parametrize(
    "text",
    [
        *("xq4_153", " `xq4_153`\r\n", '"xq4_153"', "I found xq4_153.", "_xq4\\_153_", "#C xs4_33\nxq4_153"),
        "[xq4_153](https://catagolue.hatsya.com/object/xq4_153/b3s23)",
    ],
)
def test_a_glider(text):
    document = parse(text)
    assert (document.pattern, document.world.rule, document.warnings) == (GLIDER, Rule(), ())


def test_a_code_that_looks_like_rle():
    assert parse("xs14_69bo8a6").pattern == Pattern.from_rows(
        ".OO....", "O.O..OO", "O.....O", ".OOOOO.", "...O..."
    )


@pytest.mark.parametrize("pattern", ["3o!", "x = 3, y = 1\n3o!", "OOO"])
def test_a_code_beside_a_pattern_is_only_its_name(pattern):
    assert parse(f"Not xs4_33 but\n{pattern}").pattern == Pattern.from_rows("OOO")


@pytest.mark.parametrize("rule", ["B36/S23", "B2-a/S12", "B13/S012V", "B2/S"])
def test_the_rule_travels_with_the_code(rule):
    assert str(parse(written("xs4_33", Rule.parse(rule))).world.rule) == rule


def test_a_code_that_is_not_what_it_says_brings_a_warning():
    assert not parse(f"{BOMBER}/b36s23").warnings and not parse(f"#R HighLife\n{BOMBER}").warnings
    for text in (BOMBER, "xp15_4r4z4", "xs5_33", "xp4_153"):
        assert "cut short, or for another rule" in parse(text).warnings[0]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("xs4_33\nxp2_7", 2, "second apgcode"),
        ("\nxp2_31a08zy", 2, "cut short"),
        ("xq1_3_3", 1, "two states"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", 1, "xs, xp or xq"),
        pytest.param("xs4_" + "3" * 300_000, 1, "limit", id="long"),
    ],
)
def test_refusals(text, line, cause):
    with pytest.raises(GliderError, match=cause) as caught:
        parse(text)
    assert caught.value.line == line


def test_damaged_codes_give_cells_or_one_line():
    rng = random.Random(1)
    for _ in range(500):
        text = rng.choice(["xs", "xp", "xq"]) + rng.choice("0129") + "_"
        try:
            document = parse(text + "".join(rng.choices("0137vwxyyzz_/b\\é", k=rng.randrange(8))))
        except GliderError as error:
            assert len(str(error).splitlines()) == 1
        else:
            assert document.pattern or document.warnings


def test_a_code_names_its_rule_by_births_and_survivals():
    assert written("xs4_33", Rule.parse("R1,C0,M0,S2..3,B3..4,NM")) == "xs4_33/b34s23"


def test_a_link_brings_its_larger_than_life_rule():
    document = parse("https://catagolue.hatsya.com/object/xs36_vvvvvvz111111/r5b34t45s34t58")
    assert (document.world.rule, document.warnings) == (Rule.parse("Bugs"), ())
