"""Nothing is lost: not to a kill, a full disk, a second copy of the game or a slip of the hand."""

import errno
import json
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from game.base.jobs import Cancelled
from game.base.unsaved import UnsavedWork, WorkKeeper, abandoned_work
from game.formats.document import Document
from game.formats.reading import load
from game.formats.writing import save
from game.life.pattern import Pattern
from game.life.rule import Rule
from game.life.world import World
from game.life3d.rule import Rule3D
from game.play.autosave import Autosave
from game.play.pieces import Piece
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.files.reader import load_level
from game.puzzles.files.starter import STARTER
from game.puzzles.files.writer import level_text
from game.screens.editor.forms import GoalForm
from game.screens.editor.screen import EditorScreen
from game.screens.life3d.screen import Life3DScreen
from game.screens.recovery import offer_recovery
from game.screens.sandbox.screen import SandboxScreen
from game.ui.app import KEEP_SECONDS
from tests.circuits.judging.samples import through
from tests.driver import Driver


def a_while(*games):
    for game in games:
        for _ in range(2):
            game.wait(KEEP_SECONDS + 0.5, frame=0.5)
            for layer in game.app.stack:
                layer.settle()


def restarted_after_a_kill(game):
    """A killed game saves nothing more, and the system frees its lock."""
    game.app.stack.clear()
    if lock := game.app.keeper._lock:
        lock.release()
    again = Driver(reduced_motion=True)
    offer_recovery(again.app)
    again.send()
    return again


def open_screen(game, screen, *args):
    game.app.open(screen(game.app, *args))
    game.send()


def close_window(game):
    game.send(pygame.Event(pygame.QUIT))


def autosaved():
    document = Autosave(print).resume()
    return set(document.pattern) if document else set()


@contextmanager
def full_disk(monkeypatch, folder=None):
    real = Path.write_bytes

    def write(path, data):
        if folder in (None, path.parent.name):
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write)
        yield


def test_the_editor_and_its_open_form_come_back_after_a_kill(game, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(STARTER, encoding="utf-8")
    open_screen(game, EditorScreen.of_file, path)
    game.click((1, 1))
    drawn = game.screen.level.start_cells
    game.keys("ctrl+d")
    game.fill("brief", "Half a thought")
    a_while(game)
    assert abandoned_work() == []

    again = restarted_after_a_kill(game)
    again.keys("enter")
    assert (again.screen.level.start_cells, again.top.texts["brief"]) == (drawn, "Half a thought")
    again.keys("enter", "ctrl+s")
    saved = load_level(path)
    assert (saved.start_cells, saved.brief) == (drawn, "Half a thought")
    assert "# " in path.read_text(encoding="utf-8")
    close_window(again)
    again.app.finish()
    assert abandoned_work() == []


def open_level(game, text):
    open_screen(game, EditorScreen)
    game.paste(text)


def allow_a_stamp(game):
    game.keys("ctrl+i")
    game.click("rotate")
    game.click("stamps")


def change_a_goal(game):
    game.click("layer.goals")
    game.app.open(GoalForm(game.app, game.screen.draft, 0))
    game.send()
    while game.top._kind != "population":
        game.click("kind")
    game.fill("max", "7")


def widen_the_world(game):
    game.top.handlers()["world"].run()
    game.send()
    game.fill("width", "77")


def type_two_cases(game):
    game.click("cases")
    game.fill("tape.y", "1111")
    game.click("case")
    game.fill("tape.y", "0000")


def rename_an_output(game):
    game.click(game.screen.contract.floor.outputs[0].centre)
    game.fill("name", "sum")


def withdraw_a_part(game):
    game.click("supplies")
    game.click("merger")


@pytest.mark.parametrize(
    ("is_circuit", "enter"),
    [
        (False, allow_a_stamp),
        (False, change_a_goal),
        (False, widen_the_world),
        (True, type_two_cases),
        (True, rename_an_output),
        (True, withdraw_a_part),
    ],
)
def test_every_form_of_the_editors_is_asked_about_and_comes_back_whole(game, is_circuit, enter):
    open_level(game, level_text(through()) if is_circuit else STARTER)
    editor, before = game.screen, game.screen.level
    enter(game)
    form = game.top
    close_window(game)
    assert "not been applied" in game.top.text
    a_while(game)
    again = restarted_after_a_kill(game)
    again.keys("enter")
    again.click("choice.0")
    form.submit()
    assert level_text(again.screen.level) == level_text(editor.level) != level_text(before)
    again.app.finish()


def test_a_machine_built_in_a_test_play_is_asked_about_and_outlives_a_kill(game):
    level = through()
    open_level(game, level_text(replace(level, solution=(*level.solution, Piece("eater", at=(140, 120))))))
    editor = game.screen
    game.click("test_play")
    game.click((141, 121), button=3)
    a_while(game)
    game.keys("esc")
    assert "not the level's solution" in game.top.text
    again = restarted_after_a_kill(game)
    again.keys("enter")
    assert (again.screen.level.solution, len(editor.level.solution)) == (level.solution, 2)
    again.click("test_play")
    again.keys("ctrl+a", "delete", "esc", "enter")
    assert again.top.level.solution == ()
    again.app.finish()


@pytest.mark.parametrize("cells", [set(), {(5, 5)}], ids=["empty", "drawn"])
@pytest.mark.parametrize("rule", ["B36/S23", "B36/S23:T20,30"])
def test_the_world_dialog_comes_back_over_the_board_it_was_meant_for(game, cells, rule):
    Autosave(print).save(Document(Pattern.of([(1, 1), (2, 2)])))
    open_screen(game, SandboxScreen)
    for cell in cells:
        game.click(cell)
    game.click("world")
    game.fill("rule", rule)
    game.fill("states", "4")
    game.fill("width", "50")
    game.fill("height", "40")
    a_while(game)
    again = restarted_after_a_kill(game)
    again.keys("enter")
    assert set(again.screen.status.document().pattern) == cells
    again.click("choice.0")
    world = again.screen.shown.world
    assert (world.rule, world.width, world.height) == (Rule.parse("B36/S23/4"), 50, 40)
    again.app.finish()
    assert abandoned_work() == []


@pytest.mark.parametrize("is_edited", [False, True])
def test_the_world_dialog_of_3d_life_outlives_a_kill(game, is_edited):
    open_screen(game, Life3DScreen)
    if is_edited:
        game.click("clear")
        game.click("flat")
    population = game.screen.session.cube.population
    game.click("world")
    game.fill("side", "21")
    game.fill("rule", "3D4,7/5,8")
    a_while(game)
    again = restarted_after_a_kill(game)
    again.keys("enter")
    assert again.screen.session.source.edited == is_edited
    assert not is_edited or again.screen.session.cube.population == population == 1
    again.click("choice.0")
    space = again.screen.session.cube.space
    assert (space.side, space.rule) == (21, Rule3D.parse("3D4,7/5,8"))
    again.app.finish()
    assert abandoned_work() == []


@pytest.mark.parametrize("screen", [SandboxScreen, Life3DScreen])
def test_a_world_dialog_that_was_cancelled_is_not_offered(game, screen):
    open_screen(game, screen)
    game.click("world")
    game.fill("rule", "half typed")
    a_while(game)
    game.click("choice.1")
    a_while(game)
    restarted_after_a_kill(game).app.finish()
    assert abandoned_work() == []


def test_a_picture_being_drawn_for_the_breeder_outlives_a_kill(game):
    game.click("laboratory")
    game.click("breeder")
    game.click("draw")
    x, y = game.spot("pad").rect.topleft
    game.drag_pixels((x + 24, y + 24), (x + 120, y + 24))
    a_while(game)
    again = restarted_after_a_kill(game)
    again.keys("enter")
    again.click("choice.0")
    assert set(again.screen.breeding.aim.picture.cropped()) == {(x, y) for x in range(10) for y in (0, 1)}
    again.app.finish()
    assert abandoned_work() == []


@pytest.mark.parametrize("answer", ["choice.0", "choice.1"])
def test_a_picture_that_is_bred_or_discarded_on_quitting_is_not_offered_again(game, answer):
    game.click("laboratory")
    game.click("breeder")
    game.click("draw")
    game.click("pad")
    a_while(game)
    close_window(game)
    game.click(answer)
    game.app.finish()
    assert abandoned_work() == []


def test_work_is_offered_until_it_is_recovered_or_discarded(game):
    open_screen(game, EditorScreen)
    game.click((1, 1))
    game.keys("f10")
    game.app.finish()
    again = restarted_after_a_kill(game)
    again.keys("esc")
    again = restarted_after_a_kill(again)
    again.keys("enter")
    again = restarted_after_a_kill(again)
    assert len(abandoned_work()) == 1
    again.click("choice.1")
    assert abandoned_work() == []


@pytest.mark.parametrize("hook", ["closed", "keep"])
def test_a_screen_too_broken_to_close_keeps_its_last_copy(game, monkeypatch, hook):
    open_screen(game, EditorScreen)
    game.click((1, 1))
    a_while(game)
    monkeypatch.setattr(game.screen, hook, lambda: 1 / 0)
    _warnings, errors = game.app.rescue()
    assert (len(errors), len(abandoned_work())) == (1, 1)


def test_a_rescue_that_fails_says_so(game, monkeypatch, capsys):
    open_screen(game, EditorScreen)
    game.click((1, 1))
    with full_disk(monkeypatch):
        game.app.finish()
    assert "could not be kept on disk" in capsys.readouterr().err


def test_quitting_asks_about_text_in_a_form(game):
    open_screen(game, EditorScreen)
    game.keys("ctrl+d")
    game.fill("title", "Typed")
    close_window(game)
    assert "typed" in game.top.text
    game.keys("enter")
    assert (game.screen.level.title, "not saved" in game.top.text) == ("Typed", True)


def test_the_sandbox_is_kept_under_settings(game):
    open_screen(game, SandboxScreen)
    game.click((5, 5))
    game.keys("f10")
    a_while(game)
    assert autosaved() == {(5, 5)}


def test_saves_that_met_a_full_disk_are_tried_again(game, monkeypatch):
    open_screen(game, SandboxScreen)
    with full_disk(monkeypatch):
        game.click((5, 5))
        PlayerProgress(game.app.warn).see_cards(["found"])
        a_while(game)
        assert "No space left" in game.toasts
    a_while(game)
    assert (autosaved(), "found" in PlayerProgress(print).seen_cards) == ({(5, 5)}, True)


def test_quitting_on_a_full_disk_asks_first(game, monkeypatch):
    with full_disk(monkeypatch):
        PlayerProgress(game.app.warn).see_cards(["found"])
        close_window(game)
        assert "progress.json could not be saved" in game.top.text
    game.keys("enter")
    assert (game.app.stack, "found" in PlayerProgress(print).seen_cards) == ([], True)


def test_an_autosave_that_cannot_be_shelved_is_not_overwritten(game, monkeypatch):
    Autosave(print).save(Document(Pattern.of([(1, 1)])))
    open_screen(game, SandboxScreen)
    with full_disk(monkeypatch, "autosaves"):
        game.click((5, 5))
        a_while(game)
    assert autosaved() == {(1, 1)}
    again = restarted_after_a_kill(game)
    again.keys("enter")
    assert again.cells() == {(5, 5)}
    again.app.finish()


def test_a_board_too_large_to_keep_is_asked_about(game, monkeypatch):
    monkeypatch.setattr("game.play.autosaver.MAX_CELLS", 3)
    open_screen(game, SandboxScreen)
    game.drag((5, 5), (15, 5))
    close_window(game)
    assert "could not be autosaved" in game.top.text
    game.keys("esc")
    assert len(game.cells()) == 11


def test_a_large_board_is_kept_once_it_is_edited(game, monkeypatch):
    monkeypatch.setattr("game.play.autosaver.MOST_CELLS", 3)
    open_screen(game, SandboxScreen)
    game.keys("shift+n")
    a_while(game)
    assert not autosaved()
    game.click((5, 5))
    a_while(game)
    assert autosaved() == game.cells()


def test_two_copies_do_not_keep_shelving_each_others_boards(game, home):
    other = Driver(reduced_motion=True)
    for copy in (game, other):
        open_screen(copy, SandboxScreen)
    for x in range(4):
        game.click((x, 1))
        other.click((x, 9))
        a_while(game, other)
    assert len(list(home.glob("boards/autosaves/*"))) == 1
    kept = [json.loads(path.read_bytes())["rle"] for path in home.glob("unsaved/*.json")]
    assert (autosaved(), len(kept), "4o!" in kept[0]) == (other.cells(), 1, True)
    other.app.finish()


def test_a_cancelled_save_leaves_the_file_alone(tmp_path):
    def cancel(done):
        raise Cancelled

    path = tmp_path / "board.rle"
    save(Document(Pattern.of([(0, 0)])), path)
    with pytest.raises(Cancelled):
        save(Document(Pattern.of([(0, 0), (1, 0)])), path, progress=cancel)
    assert (len(load(path).pattern), list(tmp_path.iterdir())) == (1, [path])


def test_a_level_over_the_size_limit_does_not_replace_a_good_one(game, tmp_path, monkeypatch):
    path = tmp_path / "mine.toml"
    path.write_text(STARTER, encoding="utf-8")
    monkeypatch.setattr("game.formats.toml.tables.MAX_BYTES", path.stat().st_size + 5)
    open_screen(game, EditorScreen.of_file, path)
    game.drag((0, 0), (9, 0))
    game.keys("ctrl+s")
    assert ("not saved" in game.toasts, path.read_text(encoding="utf-8")) == (True, STARTER)


@pytest.mark.parametrize(("encoding", "kept"), [("cp1251", True), ("utf-16", False), ("utf-8", False)])
def test_a_file_whose_encoding_was_a_guess_is_kept(game, tmp_path, encoding, kept):
    words = "Поставьте один блок так, чтобы глайдер исчез без следа"
    path, data = tmp_path / "mine.toml", f"# {words}\n{STARTER}".encode(encoding)
    path.write_bytes(data)
    open_screen(game, EditorScreen.of_file, path)
    game.click((1, 1))
    game.keys("ctrl+s")
    assert kept or words in path.read_text(encoding="utf-8")
    assert [copy.read_bytes() for copy in tmp_path.glob("*.original")] == [data] * kept


def shelved(home):
    return [set(load(path).pattern) for path in home.glob("boards/autosaves/*")]


def test_a_board_recovered_on_a_full_disk_keeps_its_old_copy(game, monkeypatch, home):
    open_screen(game, SandboxScreen)
    with full_disk(monkeypatch, home.name):
        game.click((5, 5))
        a_while(game)
    with full_disk(monkeypatch):
        again = restarted_after_a_kill(game)
        again.keys("enter")
        assert again.cells() == {(5, 5)}
        again.app.finish()
    assert len(abandoned_work()) == 1


def test_quitting_asks_about_a_replaced_board_that_could_not_be_shelved(game, monkeypatch, home):
    open_screen(game, SandboxScreen)
    with full_disk(monkeypatch):
        game.click((5, 5))
        game.keys("shift+n")
        close_window(game)
        assert "could not be autosaved" in game.top.text
        game.keys("esc")
    a_while(game)
    assert shelved(home) == [{(5, 5)}]


def test_an_edited_file_is_still_work_after_a_change_of_world(game, home, tmp_path):
    world = World(width=20, height=20, edges="torus")
    open_screen(game, SandboxScreen, Document(Pattern.of([(1, 1)]), world), tmp_path / "dot.rle")
    game.click((5, 5))
    game.screen.worlds.change(replace(world, edges="bounded"))
    game.send()
    game.keys("ctrl+n")
    assert shelved(home) == [{(1, 1), (5, 5)}]


def test_one_piece_of_work_that_cannot_be_written_does_not_stop_the_rest():
    keeper = WorkKeeper()
    broken = UnsavedWork("level", "Broken", 0, lambda: 1 / 0)
    keeper.abandon({1: broken, 2: UnsavedWork("level", "Sound", 0, dict)})
    assert ([work.title for work in abandoned_work()], "Broken" in keeper.problems[0]) == (["Sound"], True)
