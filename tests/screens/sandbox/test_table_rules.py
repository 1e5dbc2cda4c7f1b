"""Rule files in the window: opened, dropped, pasted, rewound, kept and recorded."""

from threading import current_thread, main_thread

import pygame
import pytest

from game.base.paths import shipped
from game.formats.reading import load
from game.life.tables.files import reader
from game.play.stamps import builtin_stamps
from game.screens.demo.screen import DemoScreen
from game.studio.files.reading import load_demo
from tests.driver import Driver
from tests.formats.test_bundles import put, zipped
from tests.life.tables.rule_texts import DRIFT, PATTERN, STILL
from tests.screens.sandbox.test_sandbox import go_to, set_world


@pytest.fixture
def archive(tmp_path):
    return zipped(tmp_path / "a.zip", {"a.rle": PATTERN, "Drift.rule": DRIFT})


def rule_of(game):
    return str(game.screen.shown.world.rule)


def test_a_board_from_a_zip_runs_rewinds_and_outlives_the_zip(game, archive):
    game.drop(archive)
    archive.unlink()
    go_to(game, 40)
    assert game.cells() == {(40, 0), (41, 0)}
    go_to(game, 0)
    assert game.screen.shown.cells().states.tolist() == [1, 2]
    go_to(game, 7)
    game.keys("ctrl+s", "enter")
    assert set(load(archive.with_suffix(".rle")).pattern) == {(7, 0), (8, 0)}
    game.app.finish()
    again = Driver()
    again.click("continue")
    again.keys("space")
    assert (rule_of(again), again.cells()) == ("Drift", {(8, 0), (9, 0)})
    again.app.finish()


def test_the_world_dialog_and_pasting_know_the_boards_rule(game, archive):
    game.drop(archive)
    set_world(game, edges=1)
    assert game.top is game.screen and game.screen.shown.world.finite and rule_of(game) == "Drift"
    game.paste(PATTERN)
    assert game.screen.bench.held.shape.states.tolist() == [1, 2]


def test_a_zip_of_several_patterns_asks_which(game, tmp_path):
    game.drop(zipped(tmp_path / "a.zip", {"a.rle": PATTERN, "b/c.rle": "3o!", "Drift.rule": DRIFT}))
    game.keys("down", "enter")
    assert (rule_of(game), len(game.cells()), game.toasts) == ("B3/S23", 3, "")


def test_a_missing_rule_is_named_and_dropping_it_mends_that(game, tmp_path, home):
    pattern = put(tmp_path / "patterns" / "a.rle", PATTERN)
    game.drop(pattern)
    assert "Drift.rule" in game.toasts and str(home / "rules") in game.toasts
    game.drop(put(tmp_path / "Drift.rule", "@TABLE"))
    assert "Drift.rule:1: " in game.toasts and not (home / "rules").exists()
    for text in (STILL, DRIFT):
        game.drop(put(tmp_path / "Drift.rule", text))
    kept = {path.name: path.read_text(encoding="utf-8") for path in (home / "rules").iterdir()}
    assert kept == {"Drift.rule": DRIFT, "Drift-2.rule": STILL}
    game.drop(pattern)
    game.keys("space")
    assert game.cells() == {(1, 0), (2, 0)}


@pytest.mark.parametrize(("post", "cells"), [(PATTERN + DRIFT, {(0, 0), (1, 0)}), (DRIFT, set())])
def test_pasting_a_post_with_its_rule(game, post, cells):
    game.click("sandbox")
    game.paste(post)
    game.click("choice.0")
    assert (rule_of(game), game.cells()) == ("Drift", cells)


def test_no_table_is_read_on_the_event_loop(game, tmp_path, monkeypatch):
    threads, read_table = [], reader.read_table
    monkeypatch.setattr(
        reader, "read_table", lambda section: threads.append(current_thread()) or read_table(section)
    )
    unread = (f"{STILL}var unread{n}={{1}}\n" for n in range(9))
    game.drop(put(tmp_path / "a.rle", PATTERN + next(unread)))
    game.paste(PATTERN + next(unread))
    game.keys("esc")
    game.drop(put(tmp_path / "Drift.rule", next(unread)))
    put(tmp_path / "Drift.rule", next(unread))
    game.drop(put(tmp_path / "demo.toml", 'format = 1\nrule = "Drift"\nseconds = 1'))
    assert isinstance(game.top, DemoScreen) and len(threads) == 4 and main_thread() not in threads


def test_a_take_carries_its_rule_and_records_in_its_colours(game, archive, home, tmp_path, cli):
    game.drop(archive)
    game.keys("ctrl+j", "space", "ctrl+j")
    archive.unlink()
    (take,) = (home / "clips").glob("*.toml")
    assert load_demo(take).world == game.screen.shown.world
    assert cli("record", take, "-o", tmp_path / "a.png", "--seconds", 0)[0] == 0
    assert (pygame.surfarray.array3d(pygame.image.load(tmp_path / "a.png")) == (255, 0, 0)).all(axis=2).any()


@pytest.mark.parametrize(("rule", "stamp"), [("WireWorld", "wire-display"), ("Langtons-Ant", "ant")])
def test_an_empty_board_of_a_built_in_rule_offers_a_start(game, tmp_path, rule, stamp):
    game.drop(put(tmp_path / "a.rle", f"x = 0, y = 0, rule = {rule}\n!"))
    game.click(f"try_{stamp}")
    game.keys("enter")
    go_to(game, 0)
    assert game.screen.shown.cells().cropped() == builtin_stamps()[stamp].pattern


def test_the_lens_knows_a_circuit(game):
    game.drop(shipped("assets") / "stamps" / "wire-clock.rle")
    game.click("lens")
    game.point(min(game.cells()))
    assert game.screen.lens.sighting.behaviour.period == builtin_stamps()["wire-clock"].period
