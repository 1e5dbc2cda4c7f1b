"""Rules by name."""

import re
from pathlib import Path

import pytest

from game.base.errors import GliderError
from game.life.rule import Rule
from game.life.rule_names import NAMES
from game.life.tables.finding import rules_folder


@pytest.mark.parametrize(
    ("name", "spelling"),
    [
        ("tlife", "B3/S2-i34q"),
        ("LeapLife", "B2n3/S23-q"),
        ("2X2", "B36/S125"),
        ("pedestrian_life", "B38/S23"),
        ("LifeWithoutDeath", "B3/S012345678"),
        ("3-4 Life", "B34/S34"),
        ("just friends", "B2-a/S12"),
        ("Rule 30", "W30"),
        ("r5b34t45s34t58", "R5,C0,M1,S34..58,B34..45,NM"),
    ],
)
def test_a_name_however_it_is_typed(name, spelling):
    assert str(Rule.parse(name)) == spelling


def test_every_name_is_a_rule_in_gollys_spelling():
    assert {name: str(Rule.parse(name)) for name in NAMES} == NAMES


def test_the_names_in_gollys_help():
    pages = [Path(f"/usr/share/golly/Help/Algorithms/{name}.html") for name in ("QuickLife", "Generations")]
    if not pages[0].is_file():
        pytest.skip("Golly's help is not installed")
    text = re.sub(r"<[^>]*>", " ", "".join(page.read_text("latin-1") for page in pages))
    named = re.findall(r"(\S*/\S*)\s+\[([^]]+)\]", text.replace("&amp;", "&"))
    assert len(named) >= 20
    for spelling, names in named:
        assert {Rule.parse(name) for name in names.split(" or ")} == {Rule.parse(spelling)}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(("lfie", "Life"), ("HiglLife", "HighLife"), ("seed", "Seeds"), ("Morely", "Morley")),
        *(("Imigration", "Immigration"), ("Diamoebaa", "Diamoeba")),
        *((other, None) for other in ("qlife", "RainLife", "LoafLife", "Maze2", "Codd", "HexLife", "")),
    ],
)
def test_only_a_likely_misspelling_brings_a_suggestion(typed, meant):
    with pytest.raises(GliderError) as caught:
        Rule.parse(typed)
    assert re.findall(r'did you mean "(.*)"', caught.value.message) == ([meant] if meant else [])


@pytest.mark.parametrize(("name", "states"), [("Worms", 9), ("Bugs", 9), ("Seeds", 2), ("StarWars", 4)])
def test_the_players_file_goes_before_a_name_unless_that_is_a_classic(name, states):
    rules_folder().mkdir(parents=True, exist_ok=True)
    table = f"@RULE {name}\n@TABLE\nn_states:9\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
    (rules_folder() / f"{name}.rule").write_text(table, encoding="utf-8")
    assert Rule.parse(name).states == states
