"""The World dialog and its catalogue of rules, through real input."""

import threading

import pygame
import pytest

from game.formats.document import Document
from game.life.presets.catalogue import SHELVES
from game.life.presets.worlds import PRESETS
from game.life.tables import finding
from game.life.world import Edges
from game.screens.dialogs.world import WorldDialog

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
FLIP = "@RULE Flip\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n2,0,0,0,0,1\n"


@pytest.fixture
def box(game):
    game.click("sandbox")
    game.keys("f2")
    return game


def world(game):
    return game.screen.shown.world


def click_row(game, id, n):
    x, y = game.spot(id).rect.topleft
    game.drag_pixels(*[(x + 20, y + 24 * n + 12)] * 2)


def choose_preset(game, name):
    click_row(game, "presets", [preset.name for preset in PRESETS].index(name))


def choose_rule(game, family):
    game.click("more")
    game.keys(*["down"] * [shelf.name for shelf in SHELVES].index(family), "enter", "enter")


def keep_rule(text):
    finding.rules_folder().mkdir(parents=True, exist_ok=True)
    (finding.rules_folder() / "Flip.rule").write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "rule"), [("Bugs", BOSCO), ("WireWorld", "WireWorld"), ("Langton's ant", "Langtons-Ant")]
)
def test_a_preset_starts_running_at_once(box, name, rule):
    choose_preset(box, name)
    box.click("choice.0")
    assert str(world(box).rule) == rule
    start = box.screen.shown.cells()
    assert start
    box.until(lambda: box.screen.shown.cells() != start)


def test_the_ants_speed_is_left_behind_with_the_ant(box):
    speeds = []
    for name in "Langton's ant", "Life":
        choose_preset(box, name)
        box.click("choice.0")
        speeds.append(box.screen.clock.speed)
        box.keys("f2")
    assert speeds == [250, 15]


def test_a_pattern_opened_after_the_ant_runs_at_its_own_speed(box):
    choose_preset(box, "Langton's ant")
    box.click("choice.0")
    box.until(lambda: str(box.screen.shown.world.rule) == "Langtons-Ant")
    box.screen.show(Document())
    assert box.screen.clock.speed == 15


def test_a_preset_keeps_a_size_that_was_typed(box):
    box.fill("width", "77")
    choose_preset(box, "Maze")
    box.click("choice.0")
    assert (str(world(box).rule), world(box).width) == ("B3/S12345", 77)


@pytest.mark.parametrize("shelf", SHELVES[:-1], ids=lambda shelf: shelf.name)
def test_every_family_can_be_reached_and_fills_an_empty_board(box, shelf):
    choose_rule(box, shelf.name)
    box.keys("enter")
    assert str(world(box).rule) == next(iter(shelf.rules().values()))
    assert box.screen.clock.running


def test_a_rule_from_the_catalogue_keeps_the_cells(box):
    box.keys("esc")
    box.drag((10, 10), (12, 10))
    box.keys("f2")
    choose_rule(box, "History and Super")
    box.click("choice.0")
    assert (str(world(box).rule), box.cells()) == ("LifeHistory", {(10, 10), (11, 10), (12, 10)})


def test_the_players_rule_files_are_listed(box):
    keep_rule(FLIP)
    choose_rule(box, "Your rule files")
    box.click("choice.0")
    assert (str(world(box).rule), world(box).rule.states) == ("Flip", 3)


def test_a_faulty_rule_file_is_told_with_its_line(box):
    keep_rule(FLIP + "1,2\n")
    choose_rule(box, "Your rule files")
    assert box.top.problem.startswith("Flip.rule:8: ")
    box.click("choice.0")
    assert isinstance(box.top, WorldDialog)


def test_ok_waits_for_a_slow_rule_file_and_the_window_does_not(box, monkeypatch):
    keep_rule(FLIP)
    ready = threading.Event()
    monkeypatch.setattr(finding, "read_bytes", lambda *_args: ready.wait(30) and FLIP.encode())
    box.settles = False
    box.fill("rule", "Flip")
    box.keys("enter")
    assert isinstance(box.top, WorldDialog)
    ready.set()
    box.until(lambda: str(world(box).rule) == "Flip")


def test_the_boxes_reach_b0_and_keep_a_hexagons_letters(box):
    box.fill("rule", "B2o/S2m34H")
    box.click("birth.0")
    box.click("survival.2")
    box.click("choice.0")
    assert str(world(box).rule) == "B02o/S234H"


def test_a_rule_that_needs_a_finite_board_takes_the_dialogs(box):
    box.fill("rule", "R2,C0,M0,S5..12,B0..6,NM")
    box.click("choice.0")
    assert (world(box).rule.reach, world(box).edges) == (2, Edges.TORUS)


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("rule", "W31", "even numbers"),
        ("rule", "Nonesuch", "Nonesuch.rule"),
        ("rule", "B3/S23:X9", ":T30,20"),
    ],
)
def test_a_refusal_names_its_cause_and_loses_nothing(box, field, text, cause):
    box.fill("width", "99")
    box.fill(field, text)
    typed = box.top.entries()
    box.keys("enter")
    assert cause in box.top.problem
    assert box.top.entries() == typed


def test_states_that_a_rule_cannot_have_are_refused(box):
    box.click("birth.0")
    box.fill("states", "3")
    box.keys("enter")
    assert "only two states" in box.top.problem


def test_quitting_asks_about_what_was_typed(box):
    box.fill("rule", "B36/S23")
    box.send(pygame.Event(pygame.QUIT))
    assert "not been applied" in box.top.text


@pytest.mark.parametrize("rule", [BOSCO, "W30", "B017/S1", "WireWorld", "LifeHistory"])
def test_a_level_refuses_by_name_a_rule_that_it_cannot_use(game, rule):
    game.click("editor")
    game.keys("f2")
    game.fill("rule", rule)
    game.keys("enter")
    assert rule in game.top.problem


def test_an_untouched_soup_makes_way_for_the_next_rules(box):
    box.keys("esc", "shift+n", "f2")
    choose_rule(box, "One dimension")
    box.keys("enter", "space")
    assert len(box.screen.status.script.origin.cells()) == 3
