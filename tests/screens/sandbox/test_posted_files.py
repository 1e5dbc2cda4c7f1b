"""What enthusiasts post, opened in the window."""

import pytest

from game.base.paths import shipped
from game.formats.reading import load
from game.life.families.live_part import live_population
from game.ui import clipboard
from tests.driver import Driver

NAME = "Ружьё Госпера, " + "with a very long name " * 6 + "and its end"
COMMENTS = (
    "https://example.org/" + "x" * 200,
    "  .O.    a table",
    *(f"line {n} of many" for n in range(400)),
)
TEXT = "\n".join([f"#N {NAME}", "#O Zoë", *(f"#C {line}" for line in COMMENTS), "x = 3, y = 1", "3o!"])


def opened(game, path, text):
    path.write_text(text, encoding="utf-8")
    game.drop(path)
    return game


def test_all_of_a_files_words_can_be_read(game, tmp_path):
    opened(game, tmp_path / "a.rle", TEXT).keys("ctrl+shift+d", "end")
    lines = [line for line, _ink in game.top.lines]
    assert {"Zoë · a.rle", "  .O.    a table", "line 399 of many"} <= set(lines)
    assert NAME in " ".join(lines) and COMMENTS[0] in "".join(lines) and not game.app.clipped


def test_letters_that_the_font_lacks_are_named_and_can_be_copied(game, tmp_path):
    opened(game, tmp_path / "a.rle", "#C グライダー\nx = 3, y = 1\n3o!").keys("ctrl+shift+d")
    assert "U+30B0" in " ".join(line for line, _ink in game.top.lines)
    game.click("choice.1")
    assert "グライダー" in clipboard.paste()


def test_a_pattern_with_no_words_has_nothing_to_show(game):
    game.click("sandbox")
    assert not game.app.handlers()["about_file"].enabled


@pytest.mark.parametrize("suffix", ["rle", "cells", "mc"])
def test_the_words_survive_edits_the_autosave_and_saving(game, tmp_path, suffix):
    opened(game, tmp_path / "a.rle", TEXT).click((1, 2))
    game.keys("space")
    game.app.finish()
    again = Driver()
    again.click("continue")
    again.keys("ctrl+s")
    again.fill("name", str(tmp_path / f"b.{suffix}"))
    again.keys("enter")
    again.app.finish()
    saved = load(tmp_path / f"b.{suffix}")
    assert (saved.name, saved.author, saved.comments) == (NAME, "Zoë", COMMENTS)


def test_under_a_flashing_rule_the_lens_and_the_census_say_that_they_know_no_objects(game, tmp_path, cli):
    opened(game, tmp_path / "a.rle", "x = 1, y = 1, rule = B0/S0\no!").click("lens")
    game.click((0, 0))
    assert game.toasts == ""
    game.keys("v")
    assert (
        "not recognised" in game.toasts and "not recognised" in cli("run", tmp_path / "a.rle", "--census")[2]
    )


def test_follow_keeps_up_with_a_cordership(game):
    game.drop(shipped("assets") / "stamps" / "cordership.rle")
    game.point(sorted(game.cells())[50])
    game.keys("v")
    before = game.screen.view.goal
    game.keys("j")
    game.type("960")
    game.keys("enter")
    after = game.screen.view.goal
    assert (abs(after.u - before.u), abs(after.v - before.v)) == (80, 80)


@pytest.mark.parametrize(
    ("name", "generation", "population", "rule"),
    [
        ("history-boundary.rle", 2, 0, "LifeHistory"),
        ("bare-history.rle", 30, 5, "LifeHistory"),
        ("viewer-paste.rle", 30, 5, "B3/S23"),
        ("apgcode.txt", 30, 5, "B3/S23"),
        ("lower-x.txt", 30, 5, "B3/S23"),
        ("tlife.rle", 30, 4, "B3/S2-i34q"),
        ("leaplife.rle", 30, 4, "B2n3/S23-q"),
        ("b0s8.rle", 30, 5, "B0123478/S01234678"),
        ("hexint.rle", 0, 6, "B2o/S2m34H"),
    ],
)
def test_the_files_that_release_1_misread(game, cli, shared, name, generation, population, rule):
    path = shared / "faults" / name
    _status, out, err = cli("run", path, "-g", generation)
    assert (f"population {population}," in out, out.split()[-1], err) == (True, rule, "")
    game.drop(path)
    game.keys("j")
    game.type(str(generation))
    game.keys("enter")
    shown = game.screen.shown
    assert (live_population(shown), str(shown.world.rule), game.toasts) == (population, rule, "")
