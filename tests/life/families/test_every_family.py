"""What all families have in common: Golly's surfaces and spellings, and `Rule`'s public members."""

import pickle

import pytest

from game.base.errors import GliderError
from game.life.pattern import Rect
from game.life.rule import Rule
from tests.life.families.test_b0 import FLASHING, STEADY
from tests.life.families.test_lookup_rules import random_map
from tests.life.test_golly import agree, needs_golly
from tests.life.worlds import SURFACES, patch

TWO_STATES = [FLASHING[0], FLASHING[3], STEADY[1], random_map(64, 1), random_map(16, 1), "W110"]


@needs_golly
@pytest.mark.parametrize("spelling", [*TWO_STATES, random_map(4, 2) + "/4"])
def test_agrees_with_golly_on_every_surface(spelling, tmp_path):
    rule = Rule.parse(spelling)
    for name in SURFACES.keys() - {"cylinder", "mobius"}:
        world = SURFACES[name](rule, 66, 20)
        assert agree(patch(Rect(0, 0, 66, 20), 1, rule, 0.2), world, 13, tmp_path), name


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("B2-3/S", "B23/S"),
        ("/2-3/8", "/23/8"),
        ("B2-aceikn3/S", "B3/S"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B3/2a34", "B3/S2a34"),
        ("3/S23", "B3/S23"),
        ("S23/3", "B3/S23"),
        ("S23", "B/S23"),
        ("345_2_4", "345/2/4"),
    ],
)
def test_gollys_odd_spellings(text, canonical):
    assert str(Rule.parse(text)) == canonical


@pytest.mark.parametrize("name", ["Byte", "Sync", "Maple-tree", "Wire", "Superb", "R2D2"])
def test_a_name_that_begins_like_a_spelling_is_taken_for_a_rule_file(name):
    with pytest.raises(GliderError, match=f"{name}.rule"):
        Rule.parse(name)


@pytest.mark.parametrize("spelling", [*TWO_STATES, "B2o/S2m34H", "Bugs", "LifeSuper", "WireWorld"])
def test_a_rule_of_any_family_is_a_value_with_the_released_members(spelling):
    rule = Rule.parse(spelling)
    assert {rule} == {pickle.loads(pickle.dumps(rule))} == {Rule.parse(str(rule))}
    assert not (rule.totalistic or rule.immigration or rule.birth_shapes or rule.survival_shapes)
    assert (rule.birth, rule.survival) == (frozenset(), frozenset())
    assert rule.states >= 2 and rule.reach >= 1 and rule.lattice and rule.neighbourhood.offsets
