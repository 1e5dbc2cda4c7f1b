import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.errors import GliderError
from game.life.families.conditions import MOORE_LETTERS
from game.life.families.hensel import ARRANGEMENTS
from game.life.rule import Rule


@pytest.mark.parametrize(
    ("canonical", "spellings"),
    [
        ("B3/S23", ["b3s23", "23/3", "S23/B3", "s23b3", "Life", " B3 / S32 ", "B3_S23", "Conway's Life"]),
        ("B3678/S34678", ["Day & Night", "34678/3678"]),
        ("B2/S", ["Seeds", "/2", "B2", "b2s"]),
        ("/2/3", ["B2/S/C3", "b2/s/3", "Brian's Brain", "g3b2s", "B2/S/G3"]),
        ("B2/S3H", ["3/2h", "b2s3h"]),
        ("B13/S012V", ["012/31V"]),
        ("B4X/S3YZL", ["b4x/szy3l"]),
        ("B2c3c/S", ["b2c3cs", "B2-aeikn3c/S", "B22c3c3/S"]),
        ("B2-ac/S", ["B2-a2-c/S", "B2a2-c/S"]),
        ("B2-a/S12", ["B2ceikn/S1ce2"]),
        ("Immigration", ["immigration"]),
    ],
)
def test_spellings(canonical, spellings):
    assert {str(Rule.parse(text)) for text in [canonical, *spellings]} == {canonical}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B03/S23/C3", "B0"),
        ("B9/S", "at most 8"),
        ("B5/SV", "at most 4"),
        ("B7/SH", "at most 6"),
        ("B2/S/C1", "2 to 256"),
        ("B2/S/C257", "2 to 256"),
        ("B1a/S", "1a"),
        ("B2a/SH", "2a"),
        ("B2a/SV", "eight-cell"),
        ("B2o/S", "2o"),
        ("hilife", "HighLife"),
        ("", "not supported"),
    ],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(GliderError, match=cause):
        Rule.parse(text)


PIECES = [
    *"BSbs/0123456789-_ acekiqnjrtwyzxVHLCG",
    "B3",
    "/S",
    "/C",
    "23",
    *"ompW,.",
    "MAP",
    "R2,C",
    ",S",
    ",B",
    "AQAAgA",
]


@settings(max_examples=1000)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_text_is_refused_politely_or_survives_respelling(text):
    try:
        rule = Rule.parse(text)
    except GliderError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert Rule.parse(str(rule)) == rule


def test_every_mask_has_a_name_of_its_own_count():
    assert [int(name[0]) for name in ARRANGEMENTS] == [mask.bit_count() for mask in range(256)]
    assert [len(MOORE_LETTERS.after(n)) for n in range(9)] == [0, 2, 6, 10, 13, 10, 6, 2, 0]
