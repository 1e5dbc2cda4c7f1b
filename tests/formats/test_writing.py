"""What we write, we read back the same."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import GliderError
from game.formats import ascii_board, lif, picture, rle
from game.formats.document import Document, Triangles
from game.formats.placing import Overrides
from game.formats.reading import load, parse
from game.formats.writing import save
from game.life.pattern import MAX_COORDINATE, Pattern, Rect
from game.life.rule import LIFE, Rule
from game.life.world import World
from tests import oracle
from tests.life.worlds import GLIDER, RULES, SURFACES, patch

MANY_STATES = World(Rule.parse("B2/S/C256"))
TRIANGLES = Rule.parse("B4/S34L")


def plainly_decoded(text):
    """RLE read a token at a time, sharing nothing with the reader."""
    cells, x, y = {}, 0, 0
    for count, prefix, tag in re.findall(r"(\d*)([p-y]?)([.A-X$])", text.split("/256\n")[1]):
        count = int(count or 1)
        if tag == "$":
            x, y = 0, y + count
            continue
        if tag != ".":
            state = ord(tag) - 64 + (24 * (ord(prefix) - ord("o")) if prefix else 0)
            cells |= {(x + i, y): state for i in range(count)}
        x += count
    return cells


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize(("width", "height"), [(7, 10), (12, 9)])
def test_every_world_comes_back(surface, width, height):
    for seed, rule in enumerate(RULES):
        world = SURFACES[surface](rule, width, height)
        document = Document(patch(Rect(seed % 2, 2, 5, 4), seed, rule), world, generation=seed)
        for writer in [rle, picture, lif] if rule.states == 2 else [rle]:
            back = parse(writer.write(document))
            assert (back.pattern, back.world, back.comments) == (document.pattern, world, ())
            assert back.generation == (0 if writer is lif else seed)


coordinates = st.integers(-4, 4) | st.integers(-MAX_COORDINATE, MAX_COORDINATE)


@given(st.dictionaries(st.tuples(coordinates, coordinates), st.integers(1, 2) | st.integers(1, 255)))
def test_any_cells_come_back_through_rle(cells):
    pattern = oracle.pattern_of(cells)
    text = rle.write(Document(pattern, MANY_STATES))
    assert parse(text).pattern == pattern
    assert plainly_decoded(text) == {(x - pattern.box.x, y - pattern.box.y): s for (x, y), s in cells.items()}
    assert max(map(len, text.splitlines())) <= 70


@pytest.mark.parametrize("world", [World(), MANY_STATES])
@pytest.mark.parametrize("rect", [Rect(-9, 3, 700, 500), Rect(0, 0, 300_000, 1)])
def test_a_soup_of_many_chunks_comes_back(world, rect):
    soup = patch(rect, 1, LIFE)
    soup = Pattern(soup.xs, soup.ys, 1 + soup.xs // 3 % (world.rule.states - 1))
    text = rle.write(Document(soup, world))
    assert parse(text).pattern == soup
    with pytest.raises(GliderError) as caught:
        parse(text.replace("!", "0o!"))
    assert caught.value.line == text.count("\n")


@pytest.mark.parametrize("name", ["a.rle", "a.cells", "A.RLE.GZ"])
def test_name_author_and_comments_survive(name, tmp_path):
    comments = ("x = 1, y = 1", "", "  3o$2bo!", "Rule: of thumb", "see `this`")
    document = Document(GLIDER, name="Планер", author="Zoë", comments=comments, has_rule=True)
    save(document, tmp_path / name)
    assert replace(load(tmp_path / name), frame=None, has_rule=document.has_rule) == document


def test_a_comment_cannot_leak_into_the_cells():
    document = Document(GLIDER, name="a\n3o!", comments=("b\r3o$\u20283o!\0", "o" * 50_000))
    for writer in rle, picture:
        assert parse(writer.write(document)).pattern == GLIDER
        assert max(map(len, writer.write(document).splitlines())) < 5000


@pytest.mark.parametrize("writer", [rle, picture, lif, ascii_board])
def test_an_empty_pattern_comes_back(writer):
    assert parse(writer.write(Document())).pattern == Pattern()


@pytest.mark.parametrize("writer", [rle, picture, ascii_board])
def test_triangles_point_the_same_way_even_with_the_position_lost(writer):
    text = writer.write(Document(Pattern.of([(4, 7)]), World(TRIANGLES)))
    bare = "\n".join(line for line in text.splitlines() if line[0] not in "#!")
    reading = Overrides(TRIANGLES, triangles=None if writer is ascii_board else Triangles.LIFEVIEWER)
    assert [sum(cell) % 2 for cell in parse(bare, reading).pattern] == [1]


def test_the_exact_texts():
    assert rle.write(Document(GLIDER)) == "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    assert picture.write(Document(GLIDER, name="Glider")) == "!Name: Glider\n.O.\n..O\nOOO\n"
    assert lif.write(Document(GLIDER)) == "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n"
    assert ascii_board.write(Document(GLIDER)) == "|_|*|_|\n|_|_|*|\n|*|*|*|\n"


@pytest.mark.parametrize(
    ("name", "pattern", "cause"),
    [
        *((name, GLIDER.with_state(2), "every state") for name in ("a.cells", "a.lif", "a.txt")),
        *((name, Pattern.of([(0, 0), (10**6, 10**6)]), "limit") for name in ("a.cells", "a.txt")),
        ("a.png", GLIDER, ".rle"),
    ],
)
def test_what_a_format_cannot_hold_is_refused_and_the_old_file_stays(name, pattern, cause, tmp_path):
    (tmp_path / name).write_bytes(b"old")
    with pytest.raises(GliderError, match=cause):
        save(Document(pattern, MANY_STATES), tmp_path / name)
    assert (tmp_path / name).read_bytes() == b"old"
