"""Building circuit levels in the editor, through input events."""

from dataclasses import replace

import pytest

from game.life.pattern import Rect
from game.play.pieces import Piece
from game.puzzles.files.reader import load_level
from game.puzzles.files.writer import level_text
from game.screens.editor.screen import EditorScreen
from tests.circuits.judging.samples import through


@pytest.fixture
def editor(game):
    game.click("editor")
    game.keys("ctrl+shift+n")
    return game


def with_ports(editor):
    editor.click((5, 30))
    editor.click("kind.output")
    editor.click((155, 60))
    return editor.screen


def test_a_contract_is_drawn_typed_and_saved(editor, home):
    screen = with_ports(editor)
    editor.keys("r")
    editor.click("kind.obstacle")
    editor.drag((60, 20), (79, 49))
    editor.click("cases")
    editor.fill("tape.y", "10")
    editor.click("add")
    editor.fill("tape.a", "111")
    editor.fill("tape.y", "00")
    editor.keys("enter")
    assert "equally long" in editor.top.problem
    editor.fill("tape.y", "000")
    editor.keys("enter")
    editor.click("supplies")
    editor.click("merger")
    editor.fill("price.snark", "5")
    editor.keys("enter", "ctrl+s", "enter")
    (path,) = (home / "levels").iterdir()
    contract = load_level(path).contract
    (a,), (y,) = contract.floor.inputs, contract.floor.outputs
    assert (a.centre, a.lane.heading, y.centre, y.lane.heading) == ((2, 30), (1, 1), (157, 60), (1, -1))
    assert contract.floor.obstacles == (Rect(60, 20, 20, 30),)
    assert [case.tapes for case in contract.cases] == [{"a": "01", "y": "10"}, {"a": "111", "y": "000"}]
    assert ("merger" in contract.parts, contract.prices) == (False, {"snark": 5})
    assert [finding.path for finding in screen.check.report.findings] == [("solution",)]


def test_tapes_follow_their_ports(editor):
    editor.paste(level_text(through()))
    screen = editor.screen
    editor.click((2, 10))
    editor.fill("name", "y")
    editor.keys("enter")
    assert "two ports" in editor.top.problem
    editor.fill("name", "вход")
    editor.keys("enter")
    editor.click((5, 90))
    assert screen.contract.cases[0].inputs == {"вход": "0110", "a": "0000"}
    editor.drag((2, 10), (70, 4))
    assert screen.contract.floor.inputs[0].centre == (70, 2)
    editor.click((70, 2), button=3)
    assert screen.contract.cases[0].inputs == {"a": "0000"}
    editor.keys(*["ctrl+z"] * 4)
    assert (screen.level, screen.check.report.ok) == (through(), True)


def test_ports_stay_on_their_walls_when_the_board_changes_size(editor):
    screen = with_ports(editor)
    editor.click("supplies")
    editor.fill("width", "400")
    editor.keys("enter")
    assert (screen.contract.floor.outputs[0].centre, screen.level.world.width) == ((397, 60), 400)


def test_a_port_is_added_without_the_mouse(editor):
    editor.keys("ctrl+l", "ctrl+shift+o", "enter")
    assert [port.name for port in editor.screen.contract.floor.outputs] == ["y"]


def test_the_solutions_parts_can_be_given_and_taken_back(editor):
    editor.paste(level_text(level := through()))
    editor.click("fix")
    assert (editor.screen.contract.fixed, editor.screen.level.solution) == (level.solution, ())
    editor.click("fix")
    assert editor.screen.level == level


def test_a_file_saved_elsewhere_is_reloaded_unless_work_would_be_lost(game, tmp_path):
    def save(text):
        path.write_text(text, encoding="utf-8")
        game.wait(0.5)

    path = tmp_path / "my.toml"
    save(level_text(through()))
    game.app.open(screen := EditorScreen.of_file(game.app, path))
    save(level_text(replace(through(), title="Second")))
    assert (screen.level.title, screen.document.file.changed) == ("Second", False)
    save("format = 2\nsize = oops")
    assert (screen.level.title, "my.toml:2" in game.toasts) == ("Second", True)
    game.click((5, 90))
    save(level_text(replace(through(), title="The third")))
    assert (screen.level.title, len(screen.contract.floor.inputs)) == ("Second", 2)


def test_a_test_play_that_passes_becomes_the_solution(editor):
    level = through()
    spare = Piece("eater", at=(140, 120))
    editor.paste(level_text(replace(level, solution=(*level.solution, spare))))
    screen = editor.screen
    editor.click("test_play")
    editor.click((141, 121), button=3)
    editor.keys("enter")
    for _second in range(120):
        if editor.top is editor.screen:
            editor.wait(1, frame=0.25)
    editor.keys("enter")
    assert (editor.top, screen.level.solution) == (screen, level.solution)
