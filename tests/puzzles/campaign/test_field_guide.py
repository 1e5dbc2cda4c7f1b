"""The field guide's reader, and that its cards show what they say."""

import pytest

from game.base.errors import GliderError
from game.life.pattern import Pattern
from game.life.rule import Rule
from game.life.world import Edges, World
from game.play.stamps import builtin_stamps
from game.puzzles.campaign.field_guide import Card, cards, load_card
from tests import oracle

CARD = """format = 1
title = "Pair"
text = "Two cells."
size = [4, 3]
generations = 2

[shapes]
pair = "OO"

[[start]]
stamp = "pair"
at = [1, 1]
"""


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        path = tmp_path / "12-a-pair.toml"
        path.write_text(text, encoding="utf-8")
        return load_card(path)

    return read_text


def ending(name):
    card = cards()[name]
    return oracle.run(card.pattern, card.world, card.generations)


def test_a_card_is_read_with_its_defaults(read):
    world, pair = World(width=4, height=3, edges=Edges.BOUNDED), Pattern.of([(1, 1), (2, 1)])
    assert read(CARD) == Card("a-pair", "Pair", "Two cells.", world, pair, 2, 8, False)


def test_a_card_may_choose_its_world_and_pace(read):
    card = read(
        'edges = "mobius"\nrule = "B36/S23"\nspeed = 0.5\ncounts = true\n' + CARD.replace("1, 1", "3, 0")
    )
    assert (card.world.rule, card.speed, card.counts) == (Rule.parse("B36/S23"), 0.5, True)
    assert set(card.pattern) == {(3, 0), (0, 2)}


@pytest.mark.parametrize(
    ("old", "new", "line", "complaint"),
    [
        ("format = 1", "format = 3", 1, "newer"),
        ('"Pair"', f'"{"x" * 25}"', 2, "longer"),
        ("Two cells.", "x" * 221, 3, "longer"),
        ("size = [4, 3]", "", 1, '"size" is missing'),
        ("generations", "generation", 5, "generations"),
        ('stamp = "pair"', 'stamp = "pear"', 11, "unknown stamp"),
        ("[1, 1]", "[3, 1]", 12, "over the wall"),
    ],
)
def test_a_bad_card_is_refused_at_its_line(read, old, new, line, complaint):
    with pytest.raises(GliderError, match=complaint) as caught:
        read(CARD.replace(old, new))
    assert caught.value.line == line


def test_the_guide_starts_with_the_rules_and_has_no_blank_card():
    assert list(cards())[:3] == ["birth", "loneliness", "crowding"]
    assert all(card.title and card.text and card.pattern for card in cards().values())


@pytest.mark.parametrize(
    ("name", "stamp"),
    [
        ("birth", "block"),
        ("loneliness", "block"),
        ("seeds", "pond"),
        ("honey-farm", "honey-farm"),
        ("crossing-block", "block"),
    ],
)
def test_a_card_ends_in_the_shape_it_promises(name, stamp):
    assert ending(name).cropped() == builtin_stamps()[stamp].pattern


@pytest.mark.parametrize(
    "name", ["still-life", "blinker", "no-vacancy", "oscillators", "klein", "hex-oscillators"]
)
def test_a_card_of_something_that_repeats_loops_without_a_jump(name):
    assert ending(name) == cards()[name].pattern


@pytest.mark.parametrize(
    ("name", "population"),
    [
        ("crowding", 8),
        ("ripples", 0),
        ("fuse", 0),
        ("traffic-light", 12),
        ("highlife", 5),
        ("replicator", 48),
    ],
)
def test_a_card_ends_with_the_cells_it_promises(name, population):
    assert len(ending(name)) == population
