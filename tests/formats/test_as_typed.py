"""Levels, demos and comments as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.base.errors import GliderError
from game.formats.document import Document
from game.formats.reading import parse
from game.formats.toml.tables import TomlFile
from game.formats.writing import WRITERS
from game.life.pattern import Pattern
from game.play.piece_text import read_cells
from game.render.glyphs import glyph_warning

GLIDER = Pattern.from_rows(".O.", "..O", "OOO")


@pytest.mark.parametrize(
    "text",
    [
        "!Name: Glider\n!Author: Guy\n.O.\n..O\nOOO\n",
        "#C a glider\n.*\n..*\n***",
        "    .O.\n    ..O\n    OOO\n    ",
        ".О.\n..О\nООО",
        ".X.\n..X\nXXX",
        "!Name: Glider\nbo$2bo$3o!",
        "x = 3, y = 3\nbo$2bo$3o\n!",
    ],
)
def test_a_picture_in_a_level_is_read_as_in_a_pattern_file(text):
    assert read_cells(text) == GLIDER


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" O\n  O\nOOO\n", "indented unevenly"),
        ("\n.O.\n\n..O\n\nOOO\n\n", "every other line is blank"),
        ("#..\n.O.\nOOO\n", "does not belong in a picture"),
    ],
)
def test_an_ambiguous_picture_is_refused_in_both(text, cause):
    for read in (read_cells, parse):
        with pytest.raises(GliderError, match=cause):
            read(text)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("size = 16x16", "size = [16, 16]"),
        ("size = 16 × 9  # wide", "size = [16, 9]"),
        ("at = 3,4", "at = [3, 4]"),
        ("at = (3, -4)", "at = [3, -4]"),
        ("at = [3 4]", "at = [3, 4]"),
        ("rect = 1, 2, 3, 4", "rect = [1, 2, 3, 4]"),
        ("time = 1,5", "time = 1.5"),
        ("time = .5", "time = 0.5"),
        ("time = 2s", "time = 2"),
        ("generations = 060", "generations = 60"),
        ("alone = True", "alone = true"),
        ("alone = no", "alone = false"),
        ("title = My level", 'title = "My level"'),
        ("title = «Мой уровень»", 'title = "Мой уровень"'),
        ('title = "Open', 'title = "Open"'),
        ('title = "Say "hi""', """title = 'Say "hi"'"""),
        ('title: "Mine"', 'title = "Mine"'),
        ("generations = 1,500", "generations = 1500"),
        ("max = 10 000", "max = 10000"),
        ("a = 0110", 'a = "0110"'),
        ("inputs = { a = 0110, b = 1001 }", 'inputs = { a = "0110", b = "1001" }'),
        ('hints = "One", "Two"', 'hints = ["One", "Two"]'),
        ("title = Level #2", 'title = "Level #2"'),
        ("title = Mine # a remark", 'title = "Mine"'),
        ("title = 2 birds", 'title = "2 birds"'),
        ("title = 'It's mine'", 'title = "It\'s mine"'),
        ("title: Mine", 'title = "Mine"'),
        ("cells = .O.", 'cells = ".O."'),
        ('cells = "', "for several lines"),
        (".O.", "outside its picture"),
        ("at = [−3, 4]", "at = [-3, 4]"),
        ("stamps = { eater: 1 }", "stamps = { eater = 1 }"),
        ("```toml", "not part of it"),
        ("hold = 4,", "hold = 4"),
        ("[[goal]", "[[goal]]"),
        ("hints = ['a' 'b']", "commas between its items"),
        ("stamps = { glider = 1", "on one line"),
    ],
)
def test_a_toml_slip_gets_its_line_and_how_to_write_it(line, advice):
    with pytest.raises(GliderError) as caught:
        TomlFile(f"format = 1\n{line}\nlast = 1\n", None, 1)
    assert (caught.value.line, advice in caught.value.message) == (2, True), caught.value.message


LOOKALIKES = ["Name: z", " author : y", "Rule: none", "Gliderworks world 2: x", "Gliderworks world 1: gen=5"]


@given(
    st.lists(st.sampled_from([*LOOKALIKES, "Gliderworks comment 1: x", "plain", "x = 3, y = 3"]), max_size=3),
    st.sampled_from([".rle", ".cells"]),
)
def test_comments_stay_comments_through_a_save(comments, suffix):
    again = parse(WRITERS[suffix](Document(GLIDER, comments=comments)))
    assert (again.comments, again.name, again.author, again.generation) == (tuple(comments), "", "", 0)


def test_characters_that_the_font_lacks_are_named():
    assert glyph_warning(["“Quoted” — it’s é ł й?\n", "e\u0301"]) == ""
    assert glyph_warning(["滑 🙂", "م"]).endswith("滑 U+6ED1, 🙂 U+1F642, م U+0645")


def test_recording_warns_of_them(cli, tmp_path):
    demo = tmp_path / "demo.toml"
    demo.write_text('format = 1\nsize = [8, 8]\n[[cue]]\ncaption = "滑"\n', encoding="utf-8")
    status, _out, err = cli("record", demo, "-o", tmp_path / "a.png")
    assert (status, "U+6ED1" in err) == (0, True)
