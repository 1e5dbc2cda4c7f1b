"""Macrocell files as trees."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import GliderError
from game.formats.document import Document
from game.formats.grids import parse_world
from game.formats.macrocell.writer import write
from game.formats.placing import Overrides
from game.formats.reading import load, parse
from game.formats.writing import save
from game.life.hashlife.snapshot import tree_in
from game.life.pattern import Rect
from tests.formats.test_collections import golly  # noqa: F401
from tests.life.worlds import patch

TREES = Overrides(keep_trees=True)
WORLDS = ["B3/S23", "B2/S34H", "B3/S23:T90,80", "345/2/60", "/2/3:K90,80*"]
SOLID = "[M2]\n" + "********$" * 8 + "\n" + "".join(f"{n + 3} {n} {n} {n} {n}\n" for n in range(1, 98))
places, sides = st.integers(0, 40), st.integers(0, 40)


@given(st.sampled_from(WORLDS), st.builds(Rect, places, places, sides, sides), st.integers(0, 10**30))
def test_a_document_comes_back_whole_as_cells_and_as_a_tree(spelling, rect, generation):
    world = parse_world(spelling)
    pattern = patch(rect if world.finite else rect.moved(-30, -30), 1, world.rule)
    document = Document(pattern, world, generation, "Name", "Author", ("A comment",), True)
    as_tree = parse(write(document), TREES)
    assert as_tree.pattern.bbox == pattern.bbox
    assert parse(write(document)) == as_tree == parse(write(as_tree)) == document


@pytest.mark.parametrize("spelling", WORLDS)
@pytest.mark.parametrize("rect", [Rect(1, 2, 70, 50), Rect(0, 0, 2, 2)])
def test_golly_opens_it_to_the_same_cells(spelling, rect, golly, tmp_path):  # noqa: F811
    world = parse_world(spelling)
    pattern = patch(rect, 3, world.rule, 0.9)
    save(Document(pattern, world, 7, "Name", "Author", ("A comment",)), tmp_path / "a.mc.gz")
    theirs = golly(tmp_path / "a.mc.gz", 0, "Generations" if world.rule.states > 2 else "HashLife")
    assert pattern and (theirs.pattern, theirs.world, theirs.generation) == (pattern, world, 7)


def test_a_tree_has_no_limit_until_it_must_be_listed(tmp_path):
    document = parse(SOLID, TREES)
    save(document, tmp_path / "a.mc")
    again = load(tmp_path / "a.mc", TREES).pattern
    assert (again.population, again.bbox) == (1 << 200, (-(1 << 99), 1 - (1 << 99), 1 << 100, 1 << 100))
    with pytest.raises(GliderError, match=r"save as \.mc"):
        save(document, tmp_path / "a.rle")
    for overrides in Overrides(), replace(TREES, size=(64, 64)):
        with pytest.raises(GliderError, match="limit of 30,000,000 cells"):
            parse(SOLID, overrides)


def test_squares_that_are_written_but_empty_count_for_nothing():
    pattern = parse("[M2]\n$\n.*$\n4 1 0 0 0\n4 2 0 0 0\n5 3 3 3 4", TREES).pattern
    assert tree_in(pattern) and (pattern.bbox, list(pattern)) == ((1, 1, 1, 1), [(1, 1)])
