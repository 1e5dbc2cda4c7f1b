"""History and Super files through the command line, the window and clips."""

import json
import shutil
import subprocess

import numpy as np
import pygame
import pytest

import game as gliderworks
from game.formats.document import Document
from game.formats.placing import Overrides
from game.formats.reading import load
from game.formats.writing import save
from game.life.pattern import Pattern
from game.life.rule import LIFE, Rule
from game.life.world import Edges, World
from game.play.sandbox import Sandbox
from tests.driver import Driver
from tests.life.families.test_marked import patchwork
from tests.life.worlds import GLIDER

HISTORY = Rule.parse("LifeHistory")
MARKS = Overrides(keep_marks=True)
MARKED_GLIDER = "x = 9, y = 3, rule = LifeHistory\n.A6.D$2.A$3A!"
GOLLY_RULES = "/usr/share/golly/Rules/"


def written(folder, text):
    path = folder / "marked.rle"
    path.write_text(text, encoding="utf-8")
    return path


def result(cli, *arguments):
    return json.loads(cli("run", *arguments, "--json")[1])


@pytest.mark.skipif(not shutil.which("bgolly"), reason="bgolly is not installed")
@pytest.mark.parametrize(
    "world",
    [World(HISTORY), *(World(HISTORY, 70, 66, edges) for edges in (Edges.TORUS, Edges.KLEIN, Edges.BOUNDED))],
    ids=lambda world: str(world.edges),
)
def test_lifehistory_agrees_with_bgolly_in_every_cell(cli, tmp_path, world):
    start, ours, theirs = (tmp_path / name for name in ("start.rle", "ours.rle", "theirs.rle"))
    save(Document(Pattern.from_grid(patchwork(HISTORY, 70, 66, 2)), world), start)
    population = result(cli, start, "-g", 90, "-o", ours)["population"]
    command = ["bgolly", "-a", "RuleLoader", "-s", GOLLY_RULES, "-m", "90", "-i", "1", "-o", theirs, start]
    subprocess.run(command, check=True, capture_output=True)
    expected = load(theirs, MARKS).pattern.cropped()
    assert set(expected.states.tolist()) >= {1, 2, 3, 4, 6}
    assert np.array_equal(load(ours, MARKS).pattern.grid(), expected.grid())
    assert population == result(cli, start, "-g", 90)["population"] == len(HISTORY.living(expected))


@pytest.mark.parametrize("suffix", [".rle", ".mc"])
@pytest.mark.parametrize("rule", ["LifeHistory", "B36/S23Super"])
def test_marks_are_saved(tmp_path, rule, suffix):
    world = World(Rule.parse(rule))
    pattern = Pattern.from_grid(patchwork(world.rule, 60, 60, 1))
    save(Document(pattern, world), tmp_path / f"a{suffix}")
    again = load(tmp_path / f"a{suffix}", MARKS)
    assert again.world == world and np.array_equal(again.pattern.grid(), pattern.grid())


def test_a_boundary_kills_its_neighbours(cli, tmp_path):
    path = written(tmp_path, "x = 3, y = 2, rule = LifeHistory\n2AF$2A!")
    assert [result(cli, path, "-g", n)["population"] for n in range(3)] == [4, 2, 0]


def test_a_run_reports_the_live_cells_however_far_it_goes(cli, tmp_path):
    found = result(cli, written(tmp_path, MARKED_GLIDER), "-g", 4 * 10**12)
    assert (found["rule"], found["population"], found["bbox"][2:]) == ("LifeHistory", 5, [3, 3])


def test_the_library_still_gives_the_live_cells_where_marks_change_nothing(tmp_path):
    document = gliderworks.load(written(tmp_path, MARKED_GLIDER))
    assert (document.pattern.cropped(), document.world.rule) == (GLIDER, LIFE)


def test_the_sandbox_rewinds_and_autosaves_marks(game, tmp_path):
    def states(driver):
        return driver.screen.status.snapshot.cells().grid().tolist()

    game.drop(written(tmp_path, MARKED_GLIDER))
    game.keys(*"nnnn")
    after_four = states(game)
    assert {state for row in after_four for state in row} == {0, 1, 2, 4}
    game.keys(*"nnnbbb")
    assert states(game) == after_four
    assert {population for _generation, population in game.screen.status.populations} == {5}
    game.app.finish()
    again = Driver()
    again.click("continue")
    assert (states(again), again.screen.status.snapshot.world.rule) == (after_four, HISTORY)


@pytest.mark.parametrize(
    ("rule", "states"), [("B36/S23Super", [1, 2, 6, 9, 10]), ("LifeHistory", [1, 2, 6, 1]), ("Life", [1, 1])]
)
def test_a_change_of_rule_keeps_the_marks_that_the_new_one_has(rule, states):
    sandbox = Sandbox(
        World(Rule.parse("LifeSuper")), Pattern.from_grid(np.array([[1, 2, 6, 9, 10]], np.uint8))
    )
    assert sandbox.change_world(World(Rule.parse(rule)))
    assert sandbox.status().snapshot.cells().states.tolist() == states


def test_a_clip_shows_marks_and_trails(cli, tmp_path):
    picture = tmp_path / "still.png"
    cli("record", written(tmp_path, MARKED_GLIDER), "-o", picture, "--seconds", 2)
    red, green, blue = pygame.surfarray.array3d(pygame.image.load(picture)).T
    marks, trails = (
        ((lit > 120) & (green < 30) & (dark < 30)).sum() for lit, dark in ((red, blue), (blue, red))
    )
    assert 0 < 5 * marks < trails
