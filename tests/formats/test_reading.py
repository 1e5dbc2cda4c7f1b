"""Files as people save and paste them give the clean pattern, or an error that names the line."""

import gzip
import tracemalloc
from contextlib import nullcontext, suppress

import pytest

from game.base.errors import GliderError
from game.formats.limits import MAX_BYTES
from game.formats.placing import Overrides
from game.formats.reading import load, parse, parse_bytes
from game.life.pattern import Pattern
from game.life.rule import LIFE, Rule
from game.life.world import Edges, World
from tests.formats.samples import GLIDERS
from tests.life.worlds import GLIDER

HEADER = "x = 3, y = 3, rule = B3/S23\n"
MISHAPS = {
    "none": lambda text: text.encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "no last line end": lambda text: text.rstrip().encode(),
    "blank lines round it": lambda text: f"\n \n{text}\n\n".encode(),
    "double spacing": lambda text: text.replace("\n", "\n\n").encode(),
    "indented": lambda text: ("  " + text.replace("\n", " \n\t")).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "quoted": lambda text: ("Bob wrote:\n> " + text.replace("\n", "\n> ")).encode(),
    "fenced": lambda text: f"Look at this!\n```rle\n{text}```\nIt flies. Put it at x = 3, y = 4\n".encode(),
    "forum tags": lambda text: f"Found it in 2 days:\n[code]{text.rstrip()}[/code]\nThanks, all!".encode(),
    "forum page": lambda text: f"Re: ships\nCODE: SELECT ALL\n{text}\nLast edited by ann.\nTop\n".encode(),
}


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("kind", GLIDERS)
def test_every_format_survives_every_mishap(kind, mishap):
    data = MISHAPS[mishap](GLIDERS[kind])
    # With no letters to go by, some releases of chardet cannot tell the byte order: a refusal is then right.
    with suppress(GliderError) if (kind, mishap) == ("board", "UTF-16 with no mark") else nullcontext():
        assert parse_bytes(data) == parse(GLIDERS[kind])


@pytest.mark.parametrize(
    "text",
    [
        "bo$2bo$3o",
        "Try this: bo$2bo$3o! It moves.",
        "`bo$2bo$3o!`",
        "X=3,Y=3,RULE=b3/s23\nbo$2bo$3o!",
        "x = 0, y = 0\nbo$2bo$3o!",
        "x = 99, y = 1, rule = Life\nbo$2bo$3o!",
        "x = 3, y = 3, rule = 23/3, h = 0, v = 0\nbo$2bo$3o!",
        "x = 3, y = 3,\nrule = B3 / S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "Here: x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        HEADER + "bob$2\nbo$\n#C in the middle!\n3 o $ !",
        HEADER + "BO$2BO$3O!",
        HEADER + ".*$..*$***!",
        HEADER + ".A$2.A$3A!",
        HEADER + "bx$2by$3o!",
        HEADER + "bo$2bo$3o!3o$3o and more text",
        HEADER + "bo$2bo$3o\nThanks for looking!",
        "x = 3, y = 3, rule = LifeHistory\nBCD$2BE$3A2D!",
        ".*\n..*\n***",
        ".o.\n  ..o\nooo\n\nbob",
        "1 0\n2 1\n0 2\n1 2\n2 2\n2 2",
        "#P 0 0\n.*\n..*\n***",
    ],
)
def test_other_spellings_of_a_glider(text):
    document = parse(text)
    assert (document.pattern, document.world, document.warnings) == (GLIDER, World(), ())


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "no pattern"),
        ("Dear all,\nnothing here.", 1, "no pattern"),
        ("#C one\n" + HEADER + "bo$\n2b?o$3o!", 4, '"?"'),
        (HEADER + "bo$2bo$\nsome words\n3o$2bo!", 4, "more RLE"),
        ("b?o$2bo$\n3o!", 1, '"?"'),
        (HEADER + "bo$2bo$\n3", 3, "cut short"),
        (HEADER + "bo$\n0o!", 3, "from 1"),
        (HEADER + "A$\n\nC!", 4, "state 3"),
        ("x = 3, y = 3, rule = /2/3\nyX!", 2, "state 264"),
        ("#N a\nx = 3, y = 3, rule = Nowhere\no!", 2, "Nowhere.rule"),
        ("x = 3, y = 3, rul = B36/S23\no!", 1, "header"),
        ("x = 3, y = 3, rule = B3/S23:Q4\no!", 1, "grid"),
        ("#CXRLE Pos=a,b\n" + HEADER + "o!", 1, "pair"),
        ("#C Gliderworks world 2: edges=donut\n" + HEADER + "o!", 1, "newer"),
        (f"Two:\n{HEADER}bo$2bo$3o!\nand\n{HEADER}2o$2o!", 5, "one pattern"),
        ("!a\n.O.\n..Q\nOOO", 3, '"Q"'),
        (".O.\n..O\nOO?", 3, '"?"'),
        (".O.\nthen\nOOO", 2, '"t"'),
        (".O.\n\n..O\n\nOOO", 2, "every other line"),
        (" O\n  O\nOOO", 2, "indented"),
        ("#Life 1.06\n0 0\n1 x\n2 2", 3, "not a cell"),
        ("#Life 1.06\n0 0\n1 2 3", 3, "not a cell"),
        ("#Life 1.05\n#P one\n**", 2, "position"),
        ("#Life 1.05\n1 2\n", 2, "picture"),
        ("[M2]\n*$\n4 0 0 0 2", 3, "node"),
        ("[M2]\n*$\n**$", 3, "cut short"),
        ("|_|*|\n|_|x|", 2, "row"),
        ("#MCell 4.00\n#GAME Margolus\n#L A", 2, "Margolus"),
        ("o!\n\0x", 2, "NUL"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line(text, line, cause):
    with pytest.raises(GliderError) as caught:
        parse(text)
    assert caught.value.line == line and cause in caught.value.message


def test_doubts_are_passed_on():
    assert "cut short" in parse("x = 3, y = 30\nbo$2bo$3o").warnings[0]
    two = parse(f"{HEADER}bo$2bo$3o!\n#CXRLE Pos=5,5\n{HEADER}2o$2o!")
    assert two.pattern == GLIDER and "line 4" in two.warnings[0]


def test_what_a_file_says_about_itself():
    document = parse("#CXRLE Pos=-5,7 Gen=1,200\n#N Name\n#O Zoë\n#C one\n#r 23/36\nx = 3, y = 3\no!\n#C two")
    assert (document.name, document.author, document.comments) == ("Name", "Zoë", ("one", "two"))
    assert (list(document.pattern), document.generation) == ([(-5, 7)], 1200)
    assert document.world == World(Rule.parse("HighLife")) and document.has_rule and not document.has_size
    assert not parse("3o!").has_rule


def test_a_blank_line_in_plaintext_is_an_empty_row():
    assert list(parse("!Name: gap\nO\n\nO").pattern) == [(0, 0), (0, 2)]


def test_the_ascii_board_is_a_bounded_field():
    assert parse("|_|_|_|\n|_|*|").world == World(LIFE, 3, 2, Edges.BOUNDED)


def test_a_chosen_rule_opens_a_file_whose_own_is_unknown():
    document = parse("x = 1, y = 1, rule = Unheard:T9,9\nB!", Overrides(Rule.parse("/2/3")))
    assert document.world.width == 9 and document.pattern == Pattern([4], [4], 2)


def test_a_deep_macrocell_tree_with_a_small_pattern():
    corner = [f"{level} {level - 3} 0 0 0" for level in range(4, 100)]
    assert list(parse("\n".join(["[M2]", ".*$", *corner, "100 0 0 0 97"])).pattern) == [(1, 1)]
    with pytest.raises(GliderError, match="from the origin"):
        parse("\n".join(["[M2]", ".*$", *corner, "100 97 0 0 0"]))


@pytest.mark.parametrize(
    "bomb",
    [
        b"999999999999o!",
        b"999999999o!",
        b"9" * 100_000 + b"o!",
        b"99999o$" * 1000,
        b"o1999999999b1999999999bo!",
        b"o1999999999$o!",
        b"#Life 1.06\n0 99999999999999\n",
        b"#Life 1.05\n#P 99999999999999 0\n*",
        gzip.compress(bytes(1 << 20), mtime=0) * (MAX_BYTES // (1 << 20) + 1),
        b"[M2]\n**$\n" + b"".join(b"%d %d %d %d %d\n" % (n + 3, n, n, n, n) for n in range(1, 60)),
    ],
    ids=lambda bomb: ascii(bomb[:20]),
)
def test_bombs_are_refused_without_the_memory(bomb):
    parse_bytes(b"3o!")  # The first text of a process loads chardet's models.
    tracemalloc.start()
    try:
        with pytest.raises(GliderError, match=r"limit|from the origin"):
            parse_bytes(bomb)
        assert tracemalloc.get_traced_memory()[1] < 5 << 20
    finally:
        tracemalloc.stop()


def test_errors_name_the_file(tmp_path):
    path = tmp_path / "half.rle.gz"
    path.write_bytes(gzip.compress(b"3o!" * 50)[:-9])
    for bad in path, tmp_path / "missing.rle", tmp_path:
        with pytest.raises(GliderError) as caught:
            load(bad)
        assert caught.value.file == str(bad)
