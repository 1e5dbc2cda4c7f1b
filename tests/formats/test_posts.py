"""What enthusiasts post is read rightly, or with a warning, or not at all."""

from dataclasses import replace
from pathlib import Path

import pytest

from game.base.errors import GliderError
from game.formats import lif, picture, rle
from game.formats.picture import read_shape
from game.formats.placing import Overrides
from game.formats.reading import load, parse
from game.life.pattern import Pattern
from game.life.rule import LIFE, Rule

GLIDER = Pattern.from_rows(".O.", "..O", "OOO")
RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


@pytest.mark.parametrize(
    ("script", "pasted", "skipped"),
    [
        ("#C [[ RLE g 2o$o! PASTE g 9 9 ]]", [(9, 9), (10, 9), (9, 10)], None),
        ("#C [[ ZOOM 4 ]]\n#C [[\n#C paste 2o! -9 9\n#C ]]", [(-9, 9), (-8, 9)], None),
        ("#C [[ RLE g 2o! PASTE g 9 9 RCW PASTE g 20 0 FLIPX ]]", [(9, 9), (9, 10), (19, 0), (20, 0)], None),
        ("#C [[ PASTE o! 9 9 PASTET 30 PASTE 3o! 20 20 ]]", [(9, 9)], "PASTE"),
        ("#C [[ PASTET EVERY 4 PASTE 3o! 20 20 ]]", [], "PASTE"),
        ("#C [[ PASTEMODE XOR PASTE 3o! 0 0 ]]", [], "PASTE"),
        ("#C [[ PASTE unheard-of 0 0 ]]", [], "PASTE"),
        ("[[ RANDOMIZE ]]", [], "RANDOMIZE"),
        ('#C [[ ZOOM 4 LABEL 0 0 4 "now PASTE it" ]] and PASTE it in Golly', [], None),
    ],
)
def test_a_viewer_script_pastes_its_cells_or_brings_a_warning(script, pasted, skipped):
    document = parse(RLE + script)
    assert document.pattern == GLIDER | Pattern.of(pasted)
    assert [warning.split()[-1] for warning in document.warnings] == ([skipped] if skipped else [])


@pytest.mark.parametrize("writer", [rle, picture, lif])
def test_a_saved_copy_does_not_paste_again(writer):
    erased = replace(parse(RLE + "#C [[ PASTE 2o! 9 9 ]]"), pattern=GLIDER)
    back = parse(writer.write(erased))
    assert (back.pattern, back.warnings) == (GLIDER, ())


def test_a_script_does_not_paste_into_a_later_generation():
    document = parse(f"#CXRLE Gen=4\n{RLE}#C [[ PASTE 2o! 9 9 ]]")
    assert document.pattern == GLIDER
    assert "PASTE" in document.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        f"-- A glider\nlocal g = golly()\nlocal cells = [[\n{RLE}]]",
        "--[[\nA glider\n]]\nlocal gp = require 'gplus'\ngp.pattern([[\n.*.\n..*\n***\n]])",
        f'#!/usr/bin/python\n"""A\nglider."""\nimport golly as g\nrle = """\n{RLE}"""',
        f"rle = '''\n{RLE}'''",
        'Try this:\n[code]\nfrom glife import *\npattern("""\n.*.\n..*\n***\n""").display()\n[/code]',
    ],
)
def test_a_script_is_no_pattern(text):
    with pytest.raises(GliderError, match="Lua or Python script"):
        parse(text)


def test_none_of_gollys_scripts_opens():
    scripts = [path for path in Path("/usr/share/golly").rglob("*") if path.suffix in (".lua", ".py")]
    if not scripts:
        pytest.skip("Golly's scripts are not installed")
    for path in scripts:
        with pytest.raises(GliderError, match="Lua or Python script"):
            load(path)


@pytest.mark.parametrize(
    "text",
    ["import this into Golly:\n" + RLE, "local news\n" + RLE, RLE + "Made by\nimport golly as g\ng.run(4)"],
)
def test_a_post_that_only_sounds_like_a_script(text):
    assert parse(text).pattern == GLIDER


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ("#GAME Life\n#GOLLY B36/S23", "B36/S23"),
        ("#GAME Rules table\n#GOLLY HighLife\n#RULE 1,0,0\n#RULE 0,1", "B36/S23"),
        ("#GAME Life\n#RULE 23/38\n#GOLLY B36/S23", "B38/S23"),
    ],
)
def test_mcells_rule_is_the_first_that_is_named(lines, rule):
    document = parse(f"#MCell 4.00\n{lines}\n#L .A$..A$3A")
    assert (document.pattern, document.world.rule) == (GLIDER, Rule.parse(rule))


def test_mcells_colours_are_live_cells_but_historys_marks_are_not():
    assert parse("#MCell 4.00\n#GAME Life\n#RULE 23/3\n#CCOLORS 30\n#L .B$..C$AOaB").pattern == GLIDER
    assert parse("#MCell 4.00\n#GAME Rules table\n#GOLLY LifeHistory\n#L BA$.DC$3A").pattern == GLIDER
    with pytest.raises(GliderError, match="Nowhere"):
        parse("#MCell 4.00\n#GAME Rules table\n#GOLLY Nowhere\n#L ABC")


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 2, rule = LifeHistory\n2AF$2A!",
        "x = 3, y = 2, rule = B36/S23Super\n2AF$2A!",
        "[M2]\n#R LifeHistory\n1 1 1 1 1\n1 6 0 0 0\n2 1 2 0 0",
    ],
)
def test_boundary_cells_bring_a_warning_under_a_rule_without_them(text):
    assert (len(parse(text).pattern), parse(text).warnings) == (5, ())
    document = parse(text, Overrides(LIFE))
    assert len(document.pattern) == 4 and "boundary" in document.warnings[0]


def test_other_marks_and_other_rules_sixth_state_bring_none():
    assert not parse("x = 3, y = 2, rule = LifeHistory\n2AD$2AB!").warnings
    assert not parse("x = 3, y = 2, rule = /2/8\n2AF$2A!").warnings


def test_a_small_x_is_alive_where_no_other_mark_is():
    assert parse("Look, a box:\n.x.\n..x\nxxx\n").pattern == read_shape(".x.\n..x\nxxx")[0] == GLIDER
    assert parse("xxx\n...\nxxx").pattern == Pattern.from_rows("OOO", "...", "OOO")
    assert parse(".O.\n..O\nOOO\nxx").pattern == GLIDER
    with pytest.raises(GliderError, match='"x" does not belong'):
        parse(".O.\n..x\nOOO")


@pytest.mark.parametrize("rule", ["History", "super"])
def test_history_alone_is_conways(rule):
    document = parse(f"x = 3, y = 3, rule = {rule}\nBA$2.A$3A!")
    assert (document.pattern, document.world.rule) == (GLIDER, Rule())
