"""Circuit levels to and from their files."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from game.circuits.contract import AuthorMachine
from game.circuits.scores import Scores
from game.formats.toml.tables import TomlError
from game.life.pattern import Rect
from game.play.pieces import Piece
from game.puzzles.check import check
from game.puzzles.circuit_levels import author_records, blueprint_of
from game.puzzles.editing import blank_circuit
from game.puzzles.files.reader import parse_level
from game.puzzles.files.starter import STARTER
from game.puzzles.files.writer import level_text
from tests.circuits.judging.samples import changed, inverter, through, with_obstacles

TEXT = """\
format = 2
size = [100, 80]
parts = ["snark"]
[[input]]
name = "a"
at = [2, 10]
heading = "se"
[[output]]
name = "y"
at = [97, 20]
heading = "ne"
[[case]]
inputs = { a = "0110" }
outputs = { y = "0110" }
"""
BLUEPRINT = """\
[[blueprint]]
id = "wire"
size = [100, 80]
output = [{ name = "y", at = [97, 20], heading = "ne" }]
pieces = [{ stamp = "snark", at = [9, 9] }]
"""
CASE = TEXT[TEXT.index("[[case]]") :]


def full_level():
    level = with_obstacles(through(), Rect(100, 100, 8, 20))
    blueprint = blueprint_of(replace(inverter(), id="not"))
    level = changed(
        level,
        prices={"snark": 5},
        fixed=(Piece("eater", at=(140, 120)),),
        blueprints=(blueprint,),
        memory=True,
    )
    return replace(level, machines=(AuthorMachine('The "same"', level.solution),), rewards=("eater",))


@pytest.mark.parametrize(
    "make", [full_level, blank_circuit, lambda: replace(through(), records=Scores(1, 2, 0))]
)
def test_a_level_is_read_back_as_it_was_written(make):
    assert parse_level(level_text(make()), draft=True) == make()


@pytest.mark.parametrize(
    "text", [TEXT, TEXT.replace('outputs = { y = "0110" }', '[case.outputs]\ny = "0110"')]
)
def test_saving_over_a_file_keeps_its_comments(text):
    saved = level_text(full_level(), "# Mine\n" + text)
    assert (saved.startswith("# Mine"), parse_level(saved)) == (True, full_level())


def test_tapes_may_be_grouped_and_headings_be_capitals():
    typed = TEXT.replace('a = "0110"', 'a = "01 10"').replace('"se"', '"SE"')
    assert parse_level(typed) == parse_level(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("format = 2", "format = 1", 12, "needs format = 2"),
        ('["snark"]', '["snrak"]', 3, 'did you mean "snark"'),
        ('["snark"]', "[]", 3, "no part"),
        ("[2, 10]", "[40, 40]", 4, "wall"),
        ('"se"', '"down"', 7, "unknown heading"),
        ('"ne"', '"nw"', 8, "wall"),
        ('[97, 20]\nheading = "ne"', '[2, 4]\nheading = "sw"', 8, "meet outside"),
        ('[97, 20]\nheading = "ne"', '[2, 14]\nheading = "nw"', 8, "meet outside"),
        ('a = "0110"', 'a = "0120"', 13, "0 and 1"),
        ('a = "0110"', "a = 1100", 13, "in quotes"),
        ('a = "0110"', 'a = "011"', 12, "equally long"),
        ('a = "0110"', 'A = "0110"', 13, 'did you mean "a"'),
        ('a = "0110"', "", 13, "no tape"),
        ('a = "0110"', f'a = "{"1" * 257}"', 13, "256"),
        (CASE, CASE * 65, 204, "64"),
        (CASE, CASE.replace("0110", "1" * 256) * 9, 12, "2,048"),
        (CASE, "", 1, "no case"),
        (CASE, CASE + "[[obstacle]]\nrect = [5, 5, 3, 30]", 15, "at least 6"),
        (CASE, CASE + '[[solution]]\nstamp = "glider"', 16, "unknown part"),
        (CASE, CASE + '[[solution]]\nstamp = "snark"\nrotate = 45', 17, "multiple of 90"),
        (CASE, CASE + '[[solution]]\nstamp = "eater"\n' * 201, 415, "200"),
        (CASE, CASE + BLUEPRINT, 19, "sends nothing"),
        (CASE, CASE + BLUEPRINT.replace("[9, 9]", "[9, 900]"), 19, "wall"),
        (CASE, CASE + BLUEPRINT.replace("wire", "gun"), 16, "already"),
        (CASE, CASE + "[records]\ncost = 1\narea = 2", 15, '"time" is missing'),
    ],
    ids=lambda value: str(value)[:20],
)
def test_one_mistake_gives_one_message(old, new, line, words):
    with pytest.raises(TomlError) as caught:
        parse_level(TEXT.replace(old, new))
    assert [(problem.line, words in problem.message) for problem in caught.value.problems] == [(line, True)]


def test_the_check_judges_every_machine_and_the_stated_records():
    level = full_level()
    records = author_records(level)
    assert check(replace(level, records=records)).ok
    assert author_records(replace(level, records=records, solution=(), machines=())) == records
    wrong = replace(level, records=records._replace(time=1))
    idle = replace(level, machines=(AuthorMachine("Idle", (Piece("eater", at=(9, 99)),)),))
    for faulty, header in ((wrong, "[records]"), (idle, "[[machine]]")):
        text = level_text(faulty)
        (finding,) = check(parse_level(text)).findings
        assert text.splitlines()[finding.line - 1] == header


def test_rewards_need_format_2_and_only_they_bring_it():
    level = replace(parse_level(STARTER), rewards=("glider",))
    text = level_text(level, STARTER)
    assert ("format = 2" in text, parse_level(text)) == (True, level)
    assert "format = 1" in level_text(replace(level, rewards=()), text)
    with pytest.raises(TomlError, match="needs format = 2"):
        parse_level(text.replace("format = 2", "format = 1"))


def test_the_manuals_example_passes():
    page = (Path(__file__).parents[3] / "docs" / "circuit-levels.md").read_text(encoding="utf-8")
    assert check(parse_level(re.search(r"(?s)```toml\n(.*?)```", page)[1])).ok
