import re
from contextlib import suppress
from itertools import permutations
from pathlib import Path

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.errors import GliderError
from game.formats.toml.tables import TomlError
from game.life.world import Edges
from game.studio.files.cue_reader import KEYS
from game.studio.files.reading import is_demo, load_demo, parse_demo, shipped_demos
from game.studio.player import Player

TEXTS = [path.read_text(encoding="utf-8") for path in shipped_demos().values()]


def test_times_defaults_and_title():
    demo = parse_demo(
        "format = 1\nsize = [9, 8]\n[[cue]]\n[[cue]]\ntime = 2\n[[cue]]\nafter = 0.5\n[[cue]]", "my.toml"
    )
    assert [cue.time for cue in demo.cues] == [0, 2, 2.5, 2.5]
    assert (demo.seconds, demo.title, demo.world.edges) == (5.5, "my", Edges.BOUNDED)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('theme = "ambre"', 'did you mean "amber"'),
        ('edges = "torus"', '"size" is missing'),
        ('rule = "B3/S23:T9,9"\nsize = [5, 5]', "already names a board"),
        ("[[cue]]\nsped = 3", 'did you mean "speed"'),
        ("[[cue]]\nseconds = 3", "top of the file"),
        ("grid = false", "needs format = 2"),
        ("[[cue]]\ncard = 'Hello'", "needs format = 2"),
        ("[[cue]]\ntime = 3\nafter = 2", "not both"),
        ("[[cue]]\ntime = nan", "must be a number"),
        ("[[cue]]\ngeneration = 1.5", "must be a whole number"),
        ("[[cue]]\ngeneration = '-2^9'", "from 0 to 2^1000"),
        ("[[cue]]\nstep = '2^1001'", "from -2^1000 to 2^1000"),
        ("[[cue]]\nspeed = 'fast'", 'such as 0.5, 1e9 or "2^40"'),
        ("[[cue]]\nspeed = nan", "must be a number"),
        ("[[cue]]\nspeed = true", "must be a number"),
        ("[[cue]]\ngeneration = 2^40", 'write it as: generation = "2^40"'),
        ("[[cue]]\nview = [0, -2^39, 2^40, 9]", 'view = [0, "-2^39", "2^40", 9]'),
        ("[[cue]]\nplace = { macrocell = '[M2]' }", "needs format = 2"),
        ("[[cue]]\nover = 2", "does nothing here"),
        ("[[cue]]\nview = [1, 2]", "x, y, width, height"),
        ("[[cue]]\nview = [0, 0, inf, 4]", "x, y, width, height"),
        ('[[cue]]\nplace = "glider"', "must be a piece"),
        ('[[cue]]\nplace = { stamp = "glidr" }', 'did you mean "glider"'),
        ('size = [5, 5]\n[[cue]]\nplace = { stamp = "gun" }', "over the wall"),
        ('size = [5, 5]\n[[cue]]\nplace = { rle = "9o!" }', "over the wall"),
        ('[[cue]]\nplace = { rle = "2C!" }', "state"),
        ('[[cue]]\nplace = { stamp = "block" }\nfollow = true', "not a small spaceship"),
        ("[[cue]]\nsoup = { seed = 1 }", '"rect" is missing'),
        ("[[cue]]\nsoup = { rect = [0, 0, 99999, 9] }", "at most"),
        ("[[cue]]\nplace = [" + "{ rect = [0, 0, 512, 512] }, " * 40 + "]", "over the limit"),
    ],
)
def test_a_mistake_is_named_with_its_line(lines, words):
    with pytest.raises(TomlError, match=re.escape(words)) as caught:
        parse_demo(f"format = 1\n{lines}\n", "my.toml")
    assert len(caught.value.problems) == 1
    assert caught.value.line == (1 if "size" in words else 2 + lines.count("\n"))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('label = "Here"', 'must be like { text = "Here"'),
        ('label = { text = "Here" }', "say where"),
        ("label = { at = [1, 1] }", '"text" is missing'),
        ('label = { text = "a", at = [1, 1], side = "abov" }', 'did you mean "above"'),
        ("ring = { at = [1, 1], rect = [0, 0, 2, 2] }", "not both"),
        ("ring = { follow = true }", "not a small spaceship"),
        ("arrow = { from = [1, 1] }", '"to" is missing'),
        ('card = { titel = "a" }', 'did you mean "title"'),
        ("caption_place = 80", "from 0 to 1"),
        ('caption_place = "bottom"', "foot"),
        ('sound = "wni"', '"win"'),
        ("ring = [" + "{ at = [0, 0] }, " * 1001 + "]", "at most 1,000"),
    ],
)
def test_a_mistake_in_a_key_of_format_2_is_named(line, words):
    with pytest.raises(TomlError, match=re.escape(words)) as caught:
        parse_demo(f"format = 2\n[[cue]]\n{line}\n")
    assert (len(caught.value.problems), caught.value.line) == (1, 3)


def test_timed_cues_may_come_in_any_order():
    cues = [
        '[[cue]]\ntime = 1\nplace = { stamp = "glider" }\nspeed = 4\n[[cue]]\nafter = 1\ncaption = "a"\n',
        "[[cue]]\ntime = 3\nfollow = true\ngrid = false\n",
        "[[cue]]\ntime = 5\nstep = 2\nring = { follow = true }\naxes = true\n",
    ]
    first, *others = (parse_demo("format = 2\n" + "".join(order)) for order in permutations(cues))
    assert [cue.time for cue in first.cues] == [1, 2, 3, 5]
    assert others == [first] * 5


def test_a_newer_format_is_refused():
    with pytest.raises(GliderError, match="newer"):
        parse_demo("format = 3\n[[cue]]")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows(tmp_path, encoding):
    (tmp_path / "a.toml").write_bytes(TEXTS[1].replace("\n", "\r\n").encode(encoding))
    assert load_demo(tmp_path / "a.toml") == parse_demo(TEXTS[1])


def test_demos_are_told_from_levels_and_patterns(shared):
    assert all(map(is_demo, [*TEXTS, "format = 1\n[[cue]]\nbroken ="]))
    levels = [path.read_text(encoding="utf-8") for path in (shared / "acceptance" / "levels").iterdir()]
    assert not any(map(is_demo, [*levels, "#C theme = dark\nx = 1, y = 1\no!"]))


VALUES = st.sampled_from(
    [
        *(
            "0",
            "1",
            "-3",
            "0.5",
            "1e-300",
            "1e99",
            "nan",
            "true",
            "false",
            '""',
            '"in"',
            '"\\u0000"',
            "1979-05-27",
        ),
        *("[]", "{}", "[3, 3]", "[0, 0, 9, 9]", "[0, 0, 4e9, 4e9]", "[999999990, 0, 5, 5]", "[[1]]", "[{}]"),
        *('{ stamp = "glider" }', '{ rle = "3o!", at = [-4, 9] }', "{ rle = 3 }", "{ rect = [0, 0, 4, 4] }"),
        *("{ move = [100000, 1], period = 1 }", '{ cells = "O", mark = "cross" }'),
        *('{ text = "", at = [1, 1] }', '{ text = "a b", rect = [-999999999, 0, 1999999998, 9] }', '"top"'),
        *("{ from = [0, 0], to = [0, 0] }", "{ from = [-999999999, 5], to = [3, 3] }", '{ title = " " }'),
        "{ at = [0, 0], follow = { move = [100000, 1], period = 1 } }",
    ]
)
WORLDS = st.sampled_from(["", 'size = [8, 8]\nedges = "sphere"', 'rule = "B2/S3H"', 'rule = "B45/S34L:T0,8"'])


@settings(max_examples=400)
@given(WORLDS, st.lists(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2), max_size=2))
def test_any_cues_are_refused_or_can_be_painted(world, cues):
    tables = ("[[cue]]\n" + "".join(f"{key} = {value}\n" for key, value in cue.items()) for cue in cues)
    try:
        demo = parse_demo(f"format = 2\n{world}\n" + "".join(tables))
    except TomlError as error:
        assert error.line and "\n" not in str(error)
    else:
        player, surface = Player(demo), pygame.Surface((48, 32))
        for seconds in (0, 1.5, 0.2):
            player.paint(surface, seconds)


@settings(max_examples=150)
@given(
    st.sampled_from(TEXTS), st.integers(0, 9999), st.integers(0, 20), st.text('[]{}=,."\n-09eO', max_size=4)
)
def test_damaged_files_raise_only_our_error(text, place, length, patch):
    place %= len(text)
    with suppress(GliderError):
        assert parse_demo(text[:place] + patch + text[place + length :]).seconds > 0


def test_every_example_in_the_manual_is_a_demo():
    manual = (Path(__file__).parents[3] / "docs" / "recording.md").read_text(encoding="utf-8")
    demos = [parse_demo(block.split("```")[0]) for block in manual.split("```toml")[1:]]
    assert [bool(demo.cues) for demo in demos] == [True] * 3


def test_the_manual_s_example_catches_its_glider():
    manual = (Path(__file__).parents[3] / "docs" / "recording.md").read_text(encoding="utf-8")
    player = Player(parse_demo(manual.split("```toml")[1].split("```")[0]))
    assert [player.board(seconds).population for seconds in (1, 3, 5.9, 7, player.duration)] == [
        5,
        12,
        7,
        12,
        7,
    ]
