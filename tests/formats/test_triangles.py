"""Files follow LifeViewer's triangles, and what release 1.0 stored keeps its meaning."""

import re
import shutil
from pathlib import Path

import pytest

from game import Document, Pattern, Rule, World, judge, load, load_level, save
from game.formats.document import Triangles
from game.formats.placing import DoesNotFit, Overrides
from game.formats.reading import parse
from game.life.numpy_stepper import evolved
from game.play.stamps import builtin_stamps, own_stamps
from game.studio.files.reading import load_demo
from game.studio.player import Player

RELEASED = Path(__file__).parents[1] / "released" / "1-triangles"
RULE = Rule.parse("B3/S27L")
SHIP = Pattern.from_rows("OO...", "O...O")
"""On our boards it flies two columns to the left in 18 generations."""
POSTED = "x = 6, y = 2, rule = B3/S27L\nb2o$bo3bo!\n"


def flies(cells):
    return len(cells) == 4 and evolved(cells, RULE, 18) == cells.moved(-2, 0)


def as_lifeviewer_runs(text, generations):
    """The cells of RLE in its own coordinates, where an even cell has its long side at the top."""
    left, y = position(text)
    cells, x = set(), left
    for count, tag in re.findall(r"(\d*)([bo$])", text.rpartition("L")[2].partition("\n")[2]):
        count = int(count or 1)
        cells |= {(x + n, y) for n in range(count) if tag == "o"}
        x, y = (left, y + count) if tag == "$" else (x + count, y)
    for _ in range(generations):
        near = {place for cell in cells for place in touching(*cell)}
        counts = {place: len(touching(*place) & cells) for place in near}
        cells = {place for place, n in counts.items() if n in ((2, 7) if place in cells else (3,))}
    return cells


def position(text):
    found = re.search(r"Pos=(-?\d+),(-?\d+)", text)
    return (int(found[1]), int(found[2])) if found else (0, 0)


def touching(x, y):
    side = -1 if (x + y) % 2 == 0 else 1
    beside = {(x + dx, y + dy) for dx in range(-2, 3) for dy in (0, side)}
    return (beside | {(x + dx, y - side) for dx in (-1, 0, 1)}) - {(x, y)}


def test_a_posted_ship_flies_and_is_saved_where_lifeviewer_has_it(cli, tmp_path):
    (tmp_path / "in.rle").write_text(POSTED)
    status, _out, err = cli("run", tmp_path / "in.rle", "-g", 25, "-o", tmp_path / "out.rle")
    assert (status, "--triangles 1.0" in err) == (0, True)
    assert (
        as_lifeviewer_runs((tmp_path / "out.rle").read_text(), 0) == as_lifeviewer_runs(POSTED, 25) != set()
    )


@pytest.mark.parametrize("size", [(), (24, 12, "torus"), (22, 12, "torus"), (23, 13, "bounded")])
def test_our_ship_flies_in_lifeviewer(size, tmp_path):
    save(Document(SHIP.moved(11, 5), World(RULE, *size)), tmp_path / "a.rle")
    text = (tmp_path / "a.rle").read_text()
    assert as_lifeviewer_runs(text, 18) == {(x - 2, y) for x, y in as_lifeviewer_runs(text, 0)}
    assert sum(position(text)) % 2 == 0


@pytest.mark.parametrize("suffix", ["rle", "cells", "lif", "mc"])
@pytest.mark.parametrize(
    "size", [(), (8, 4, "torus"), (6, 4, "bounded"), (8, 4, "bounded"), (9, 5, "mobius")]
)
def test_what_we_save_comes_back_with_no_doubt(size, suffix, tmp_path):
    world = World(RULE, *size)
    cells = Pattern.filled(world.rect) - SHIP.moved(1, 0) if size else SHIP
    save(Document(cells, world), tmp_path / f"a.{suffix}")
    found = load(tmp_path / f"a.{suffix}")
    assert (found.pattern, found.world, found.warnings, found.comments) == (cells, world, (), ())


@pytest.mark.parametrize(
    "text",
    [
        "#CXRLE Pos=0,0\n" + POSTED,
        "#CXRLE Pos=1,0\nx = 5, y = 2, rule = B3/S27L\n2o$o3bo!",
        POSTED.replace("L", "L:T20,10"),
        POSTED.replace("L", "L:P20,12"),
        "#CXRLE Pos=5,0\nx = 5, y = 2, rule = B3/S27L:P20,12\n2o$o3bo!",
    ],
)
def test_a_form_that_release_1_never_wrote_is_lifeviewers(text):
    found = parse(text)
    assert flies(found.pattern) and not found.warnings


def test_cells_from_wall_to_wall_and_floor_to_ceiling_are_not_cut():
    with pytest.raises(DoesNotFit):
        parse(
            "#CXRLE Pos=-2,-2\nx = 4, y = 4, rule = B3/S27L:P4,4\n4o3$4o!",
            Overrides(triangles=Triangles.LIFEVIEWER),
        )


@pytest.mark.parametrize("name", ["torus.rle", "torus.cells", "torus.lif", "walls.rle", "plane.rle"])
def test_boards_of_release_1_keep_their_meaning(name):
    found = load(RELEASED / "boards" / name)
    assert found.pattern == SHIP.moved(10, 4)
    assert found.guessed is (None if name == "torus.cells" else Triangles.RELEASE_1)


def test_the_flag_gives_the_other_reading(cli):
    path = RELEASED / "boards" / "origin.rle"
    assert "population 4" not in cli("run", path, "-g", 180)[1]
    assert cli("run", path, "-g", 180, "--triangles", "1.0")[1:] == (
        f"{path}: generation 180, population 4, 5x2 at -20,0, rule B3/S27L\n",
        "",
    )


def test_levels_demos_and_stamps_of_release_1_keep_their_meaning(home):
    shutil.copytree(RELEASED, home)
    level, player = load_level(home / "levels" / "creep.toml"), Player(load_demo(home / "take.toml"))
    assert judge(level, level.solution).won_at == 36
    assert player.board(player.duration).cells() == SHIP.moved(8, 4)
    assert load(home / "boards" / "origin.rle").pattern == builtin_stamps()["triangle-glider"].pattern == SHIP
    (home / "stamps" / "download.rle").write_text(POSTED)
    assert [flies(stamp.pattern) for stamp in own_stamps()] == [True, True]


def test_the_autosave_of_release_1_keeps_its_meaning(home, request):
    shutil.copytree(RELEASED, home)
    game = request.getfixturevalue("game")
    game.click("continue")
    assert game.cells() == set(SHIP) and not game.top.floats


def test_the_window_offers_the_other_reading_of_a_file(game):
    game.drop(RELEASED / "boards" / "origin.rle")
    assert not flies(game.screen.shown.cells())
    game.click("choice.1")
    assert game.cells() == set(SHIP) and not game.top.floats and not game.toasts


def test_the_window_asks_about_a_paste_but_not_about_its_own_copy(game):
    game.drop(RELEASED / "boards" / "torus.cells")
    game.keys("ctrl+a", "ctrl+c", "ctrl+v")
    assert flies(game.screen.bench.held.shape) and not game.top.floats
    game.paste(POSTED)
    game.keys("enter")
    assert flies(game.screen.bench.held.shape)
    game.paste(POSTED)
    game.click("choice.1")
    assert not flies(game.screen.bench.held.shape)
