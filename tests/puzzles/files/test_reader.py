import contextlib
import random

import pytest

from game.formats.toml.key_lines import key_lines
from game.formats.toml.tables import TomlError
from game.life.pattern import Pattern
from game.play.piece_text import PIECE_KEYS
from game.puzzles.check import check
from game.puzzles.files.reader import SECTIONS, SETTINGS, load_level, parse_level
from game.puzzles.files.starter import STARTER
from game.puzzles.files.writer import level_text

HEAD = 'format = 1\ntitle = "Пчёлы"\nsize = [12, 10]\ngenerations = 9\n'
GOAL = '[[goal]]\nkind = "empty"\n'


def problems(text):
    with pytest.raises(TomlError) as caught:
        parse_level(text, "my.toml")
    return [(problem.line, problem.message) for problem in caught.value.problems]


def start(piece, head=HEAD):
    return set(parse_level(f"{head}[[start]]\n{piece}\n{GOAL}").start_cells)


@pytest.mark.parametrize(
    "piece",
    [
        'stamp = "glider"',
        "cells = '''\n    .O.\n    ..O  \n    OOO\n    '''",
        "cells = '''\n.*\n..*\n***\n'''",
        "cells = '''.О.\n..О\nООО'''",
        'cells = "bo$2bo$3o!"',
        "cells = '''\n#N Glider, Oh!\nx = 3, y = 3, rule = B3/S23\nbob$2bo$\n3o!'''",
    ],
)
def test_ways_to_write_a_glider(piece):
    assert start(piece) == set(Pattern.from_rows(".O.", "..O", "OOO"))


@pytest.mark.parametrize(
    ("keys", "cells"),
    [
        ("", {(1, 1), (2, 1), (1, 2), (2, 2)}),
        ("flip = true", {(2, 1), (3, 1), (2, 2), (3, 2)}),
        ("rotate = 90", {(0, 1), (1, 1), (0, 2), (1, 2)}),
        ("flip = true\nrotate = -270\nat = [1, 0]", {(1, 2), (2, 2), (1, 3), (2, 3)}),
        ("phase = 1", {(0, 0), (1, 0), (0, 1), (1, 1)}),
    ],
)
def test_a_picture_keeps_its_margins_until_a_phase_crops_it(keys, cells):
    assert start(f"cells = '''\n.....\n.OO..\n.OO..\n'''\n{keys}") == cells


def test_pieces_wrap_across_seams():
    assert start("rect = [11, 0, 2, 1]", HEAD + 'edges = "mobius"\n') == {(11, 0), (0, 9)}


def test_the_levels_own_shape_comes_before_a_built_in():
    assert start('stamp = "block"', HEAD + '[shapes]\nblock = "O.O"\n') == {(0, 0), (2, 0)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    text = STARTER.replace("Stop the glider", "Пчёлы")
    (path := tmp_path / "my.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert load_level(path) == parse_level(text)


def test_every_problem_is_listed_with_its_line():
    lines = {
        "format = 1": None,
        "size = [12, 10]": None,
        "generatons = 9": 'did you mean "generations"',
        'hints = "one"': "list of texts",
        "[[start]]": None,
        'stamp = "glidr"': 'did you mean "glider"',
        "[[start]] # two": "over the wall",
        'stamp = "block"': None,
        "at = [11, 0]": None,
        "[[build]]": None,
        "cells = '''": None,
        "OO": None,
        "O#": '"#"',
        "'''": None,
        "[tools]": None,
        'transforms = ["rotat"]': 'did you mean "rotate"',
        "hold = 3": "top of the file",
        "[[goal]]": None,
        'kind = "patern"': 'did you mean "pattern"',
        "[[goal]] # two": '"min" is above "max"',
        'kind = "population"': None,
        "min = 3": None,
        "max = 2": None,
        "[[solution]]": None,
        "rect = [0, 0, 1, 1]": None,
        "flip = true": 'takes no "flip"',
    }
    expected = [(line, words) for line, words in enumerate(lines.values(), 1) if words]
    found = problems("\n".join(lines))
    assert [line for line, _message in found] == [line for line, _words in expected]
    assert all(words in message for (_, message), (_, words) in zip(found, expected, strict=True))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("format = 1", "format = 3\nnovelty = 1", 1, "newer"),
        ("format = 1", "", 1, '"format" is missing'),
        ("[12, 10]", "[100000, 100000]", 3, "512"),
        ("= 9", "= 1000000000", 4, "10,000"),
        ("= 9", "= true", 4, "whole number"),
        ("[12, 10]\ngenerations = 9", "[512, 512]\ngenerations = 9000", 4, "limit"),
        ("= 9", '= 9\nrule = "B03/S23"', 5, "B03/S23"),
        ("= 9", '= 9\nrule = "B2/S/C3"', 5, "two states"),
        ("= 9", '= 9\nedges = "infinite"', 5, "finite"),
        ("= 9", "= 9\nearliest = 10", 5, "deadline"),
        ("= 9", "= 9\nbrief = “hello”", 5, 'brief = "hello"'),
        ("= 9", "= 9\nbrief = '''\nopen", 5, "closing quote"),
        ("[[goal]]", "[goal]", 5, "double brackets"),
        (GOAL, "", 1, "no goal"),
        ("= 9", "=\u00a09", 4, "no-break space"),
        ('"empty"', '"empty"\ncells = "2o$?!"', 7, "?"),
        (GOAL, GOAL + "[[start]]\nrect = [0, 0, 512, 512]\n" * 9, 7, "together"),
        ('"empty"', '"avoid"', 5, "no shape"),
        ('"empty"', '"empty"\ncells = "999999999o!"', 7, "limit"),
        ('"empty"', '"empty"\nstamp = "../../secret"', 7, "unknown stamp"),
        ('"empty"', '"empty"\nstamp = "gosper-gun"', 7, 'did you mean "gun"'),
        ('"empty"', '"empty"\nstamp = "Lightweight spaceship"', 7, 'did you mean "lwss"'),
        ('"empty"', '"empty"\nstamp = "block"\nrotate = 60', 8, "multiple of 90"),
        ('"empty"', '"empty"\ncells = "O"\nphase = 1', 5, "died out"),
        (GOAL, GOAL + "[[start]]\nrect = [0, 0, 1, 1]\n" * 1001, 2007, "1,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_one_mistake_gives_one_message(old, new, line, words):
    [(found, message)] = problems((HEAD + GOAL).replace(old, new))
    assert (found, words in message) == (line, True), message


def test_lines_are_found_in_any_layout():
    text = 'a = """x\n[no]\n""" # [no]\nb = [\n 1.5,\n { "c d" = 2 },\n]\n[[e]]\n[[e]]\n[e.f]\ng.h = 1\n'
    lines = key_lines(text)
    assert (lines["b", 0], lines["b", 1, "c d"], lines["e", 1], lines["e", 1, "f", "g", "h"]) == (5, 6, 9, 11)
    assert ("no",) not in lines


def mangled(chance):
    values = [
        "0",
        "-1",
        "3",
        "1e9",
        "nan",
        "9" * 30,
        "true",
        '""',
        '"block"',
        '"O.O"',
        "'2o$!'",
        "[]",
        "[[]]",
        "{}",
    ]
    values += ["[0, 0]", "[-3, 15]", "[1, 1, 0, 4]", "[{}]", "1979-05-27", '"torus"', '"B2/S3H"', '"\\u0000"']
    values += ['"period"', '"protect"', '"pattern"', '"B4/S23L"', '"sphere"', "90", '{ a = "O" }']
    keys = [*SETTINGS, *SECTIONS, *PIECE_KEYS, "count", "alone", "min", "period", "recover"]
    lines = STARTER.split("\n")
    for _change in range(chance.randint(1, 3)):
        i = chance.randrange(len(lines))
        cut = chance.randint(0, len(lines[i]))
        lines[i] = chance.choice(
            [
                "",
                f"{lines[i].partition('=')[0]}= {chance.choice(values)}" if "=" in lines[i] else lines[i],
                f"{lines[i]}\n{chance.choice(keys)} = {chance.choice(values)}",
                lines[i][:cut] + chance.choice("\"'[]{}.,#\0\n\u2028é") + lines[i][cut:],
            ]
        )
    return "\n".join(lines)


def test_a_mangled_file_is_read_or_refused_in_one_line():
    chance, read = random.Random(1), 0
    for _case in range(800):
        text = mangled(chance)
        try:
            check(parse_level(text))
            read += 1
        except TomlError as error:
            assert all(len(str(problem).splitlines()) == 1 for problem in error.problems)
        with contextlib.suppress(TomlError):
            assert level_text(parse_level(text, draft=True), text).rstrip() == text.rstrip()
    assert 80 < read < 720
