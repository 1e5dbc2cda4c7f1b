"""Building levels in the editor, through input events."""

import json

import pygame
import pytest

from game.life.pattern import Pattern, Rect
from game.life.rule import LIFE
from game.play.stamps import save_stamp
from game.puzzles.files.reader import load_level, parse_level
from game.puzzles.yesterday.reasoning import is_yesterday
from game.screens.editor.screen import EditorScreen
from tests.screens.puzzle.test_puzzle import CATCH


@pytest.fixture
def editor(game):
    game.click("editor")
    return game


def test_a_level_made_backwards_passes_the_check(editor, home, cli):
    editor.click("layer.build")
    editor.drag((8, 6), (13, 9))
    editor.click("layer.solution")
    editor.drag((9, 8), (12, 8))
    editor.keys("space", "space", "ctrl+m", "ctrl+d")
    editor.type("Пчёлы")
    editor.keys("enter")
    assert editor.screen.check.report.ok
    editor.keys("ctrl+s", "enter")
    (path,) = (home / "levels").iterdir()
    status, out, _ = cli("level", "check", path, "--json")
    assert (status, json.loads(out)["cost"], json.loads(out)["won_at"]) == (0, 4, 2)
    level = load_level(path)
    assert (level.title, level.build[0].rect) == ("Пчёлы", Rect(8, 6, 6, 4))


def test_test_play_and_the_solver_each_record_a_solution(editor):
    editor.paste(CATCH.replace("solution =", "# solution =").replace(", cells = 4", ""))
    assert not editor.screen.check.report.ok
    editor.keys("f8")
    editor.click((14, 14))
    editor.keys("enter")
    editor.wait(8, frame=0.5)
    editor.keys("enter")
    assert editor.screen.level.solution[0].at == (12, 12)
    editor.keys("ctrl+z", "shift+f8", "enter")
    assert (editor.screen.check.report.ok, editor.screen.level.par) == (True, 7)


def test_goals_and_tools_are_set_in_forms(editor):
    editor.keys("ctrl+g", "right", "right")
    editor.fill("max", "9")
    editor.keys("enter", "o")
    editor.drag((1, 1), (4, 3))
    editor.keys("ctrl+i")
    editor.type("5")
    editor.click("flip")
    editor.keys("tab", "tab", "+", "+", "+", "-")
    editor.click("choice.0")
    (goal,), tools = editor.screen.level.goals, editor.screen.level.tools
    assert (goal.kind, goal.max, goal.piece.rect) == ("population", 9, Rect(1, 1, 4, 3))
    assert (tools.cells, tools.stamps, tools.transforms) == (5, {"glider": 2}, {"rotate", "phase"})


def test_shrinking_the_board_keeps_only_the_cells_that_fit(editor):
    editor.keys("4")
    editor.click((8, 3))
    editor.click((15, 3))
    editor.keys("f2")
    editor.fill("width", "8")
    editor.keys("enter")
    assert [set(editor.screen.level.cells(piece)) for piece in editor.screen.level.start] == [
        {(7, 2), (7, 3)}
    ]


def test_the_players_own_stamp_is_embedded(game):
    shape = Pattern.from_rows("OOO", "O..")
    save_stamp("Hook", shape, LIFE)
    game.click("editor")
    game.keys("ctrl+f")
    game.type("hook my")
    game.keys("enter", "1")
    game.click((5, 5))
    game.keys("ctrl+shift+c")
    copied = parse_level(pygame.scrap.get_text(), draft=True)
    assert (copied.shapes, copied.start[0].stamp) == ({"hook": shape}, "hook")


def test_saving_keeps_comments_and_leaving_asks_about_changes(game, tmp_path):
    path = tmp_path / "catch.toml"
    path.write_text("# My note.\n" + CATCH, encoding="utf-8")
    game.app.open(EditorScreen.of_file(game.app, path))
    game.send()
    game.click((18, 1))
    game.send(pygame.Event(pygame.QUIT))
    assert "not saved" in game.top.text
    game.keys("enter")
    assert not game.app.stack
    assert path.read_text(encoding="utf-8").startswith("# My note.\n")
    assert (18, 1) in load_level(path).start_cells


def test_the_sweepers_finding_follows_the_level(editor):
    editor.paste(CATCH)
    editor.wait(0.1)
    assert (editor.screen.check.swept, bool(editor.spot("swept").tip)) == (True, True)
    editor.click("layer.solution")
    editor.click((0, 0))
    assert editor.screen.check.swept is None


def test_a_drawing_becomes_a_yesterday_puzzle(editor):
    editor.paste('format = 1\nsize = [8, 8]\ngenerations = 1\nstart = [{ stamp = "glider", at = [2, 2] }]')
    drawing = editor.screen.level.start_cells
    editor.keys("ctrl+shift+y", "enter")
    editor.wait(0.1)
    level = editor.screen.level
    assert (is_yesterday(level), level.united(level.start + level.solution)) == (True, drawing)
    assert editor.screen.check.report.ok
