"""The sandbox, worked through input events."""

import gc
import shutil
import subprocess

import pygame
import pytest

from game.formats.reading import load, parse
from game.life.pattern import Pattern
from game.life.rule import Rule
from game.life.world import Edges, World
from game.play.stamps import builtin_stamps
from tests.driver import Driver

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


@pytest.fixture
def box(game):
    game.click("sandbox")
    return game


def set_world(game, edges=0, **fields):
    game.keys("f2")
    for _ in range(edges):
        game.click("edges")
    for id, text in fields.items():
        game.fill(id, text)
    game.click("choice.0")


def go_to(game, generation):
    game.keys("j")
    game.type(str(generation))
    game.keys("enter")


def test_a_fast_drag_leaves_no_gaps_and_is_undone_as_one(box):
    box.drag((10, 10), (30, 10))
    assert box.cells() == {(x, 10) for x in range(10, 31)}
    box.drag((12, 10), (28, 10), button=3)
    assert box.cells() == {(10, 10), (11, 10), (29, 10), (30, 10)}
    box.keys("ctrl+z", "ctrl+z")
    assert not box.cells()
    box.keys("ctrl+y")
    assert len(box.cells()) == 21


def test_a_stamp_wraps_across_the_seam_and_is_refused_at_a_wall(box):
    box.keys("1")
    box.click((127, 71))
    assert box.cells() == {((x + 126) % 128, (y + 70) % 72) for x, y in GLIDER}
    box.keys("ctrl+n")
    set_world(box, edges=1)
    box.keys("1")
    box.click((127, 71))
    assert not box.cells()
    assert "wall" in box.toasts


def test_turning_flipping_and_phase_change_what_is_stamped(box):
    box.keys("1", "r", "r")
    box.click((11, 11))
    assert box.cells() == {(12 - x, 12 - y) for x, y in GLIDER}
    box.keys("ctrl+z", "x", "y", "p")
    box.click((11, 11))
    assert box.cells() == moved({(0, 0), (2, 0), (1, 1), (2, 1), (1, 2)}, 10, 11)


def test_rewinding_and_editing_the_past_drops_the_future_and_undo_keeps_the_time(box):
    box.keys("1")
    box.click((11, 11))
    go_to(box, 40)
    box.keys("4")
    box.click((60, 11))
    block = {(59, 10), (60, 10), (59, 11), (60, 11)}
    go_to(box, 80)
    assert box.cells() == moved(GLIDER, 30, 30) | block
    box.keys("b", "b", "b", "b")
    assert box.cells() == moved(GLIDER, 29, 29) | block
    box.keys("ctrl+z")
    assert (box.screen.span.now, box.cells()) == (76, moved(GLIDER, 29, 29))
    box.keys("ctrl+y")
    go_to(box, 20)
    box.click((80, 11))
    go_to(box, 80)
    assert box.cells() == moved(GLIDER, 30, 30) | moved(block, 20, 0)
    box.keys("ctrl+r")
    assert (box.screen.span.now, box.cells()) == (0, moved(GLIDER, 10, 10) | moved(block, 20, 0))


def test_dragging_the_timeline_rewinds(box):
    box.keys("1")
    box.click((11, 11))
    go_to(box, 8)
    track = box.spot("timeline").rect
    box.drag_pixels(track.move(-9, 0).midright, track.center)
    assert box.cells() == moved(GLIDER, 11, 11)


def test_the_wheel_keeps_the_cell_under_the_mouse(box):
    box.point((20, 15))
    for turns in (1, 1, 1, 5, -2):
        box.send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=turns))
        assert box.screen.view.pointed == (20, 15)
    assert box.screen.view.camera.zoom == 32


def test_cursor_mode_draws_stamps_and_erases_by_keyboard(box):
    box.keys("k", "space", "right", "space", "right", "space", "delete")
    x, y = box.screen.view.cursor
    assert box.cells() == {(x - 2, y), (x - 1, y)}
    box.keys("shift+down", "1", "space")
    assert box.cells() >= moved(GLIDER, x - 1, y + 4)
    box.keys("esc")
    assert box.screen.view.cursor
    box.keys("esc", "esc")
    assert len(box.app.stack) == 1


def test_shortcuts_work_on_a_russian_layout(box):
    pygame.scrap.put_text("3o!")
    paste = pygame.Event(
        pygame.KEYDOWN, key=ord("м"), scancode=pygame.KSCAN_V, mod=pygame.KMOD_LCTRL, unicode="м"
    )
    box.send(paste, pygame.Event(pygame.TEXTINPUT, text="м"))
    box.click((5, 5))
    assert box.cells() == {(4, 5), (5, 5), (6, 5)}


def test_a_selection_moves_turns_and_travels_by_the_clipboard(box):
    box.drag((10, 10), (12, 10))
    box.keys("m")
    box.drag((9, 9), (13, 11))
    box.drag((11, 10), (21, 30))
    box.keys("r")
    assert box.cells() == {(21, 29), (21, 30), (21, 31)}
    box.keys("ctrl+x")
    assert not box.cells()
    assert pygame.scrap.get_text() == "x = 1, y = 3, rule = B3/S23\no$o$o!\n"


def test_lines_rectangles_and_mirrors(box):
    box.keys("o", "u")
    box.drag((2, 2), (4, 4))
    ring = {(x, y) for x in (2, 3, 4) for y in (2, 3, 4)} - {(3, 3)}
    assert box.cells() == ring | {(127 - x, y) for x, y in ring}
    box.keys("ctrl+n", "l", "u", "u", "u")
    box.drag((2, 2), (6, 6))
    assert box.cells() == {(n, n) for n in range(2, 7)}


def test_a_saved_selection_joins_the_palette(box):
    box.drag((10, 10), (14, 10))
    box.keys("ctrl+a", "ctrl+t")
    box.type("Zigzag")
    box.keys("enter", "esc", "ctrl+f")
    box.type("zigz")
    box.keys("enter", "1")
    box.click((50, 50))
    assert box.cells() >= {(x, 50) for x in range(48, 53)}


def test_changing_the_world_keeps_the_cells_that_fit_and_can_be_undone(box):
    box.click((0, 0))
    box.click((64, 36))
    set_world(box, width="10", height="10", rule="HighLife")
    assert (box.screen.shown.world, box.cells()) == (
        World(Rule.parse("B36/S23"), 10, 10, Edges.TORUS),
        {(5, 5)},
    )
    box.keys("ctrl+z")
    assert box.cells() == {(0, 0), (64, 36)}


def test_the_world_dialog_explains_a_bad_size_and_stays_open(box):
    set_world(box, width="20000")
    assert "16,384" in box.top.problem


def test_hex_is_picked_exactly_and_new_throws_ten_cells_in_the_middle(box):
    set_world(box, width="40", height="40", rule="B2/S3H")
    box.click((7, 31))
    assert box.cells() == {(7, 31)}
    box.click("soup")
    start = box.cells()
    assert len(start) == 10
    assert all(abs(x - 20) <= 2 and abs(y - 20) <= 2 for x, y in start)
    box.click("previous")
    box.keys("space")
    assert set(box.screen.status.previous.cells()) == start


def test_immigration_is_drawn_in_either_colour(box):
    set_world(box, rule="Immigration")
    box.click((5, 5))
    box.keys("z")
    box.click((6, 5))
    assert list(box.screen.shown.cells().states) == [1, 2]


def test_a_paste_too_large_offers_to_grow_the_board(box):
    box.paste("200o!")
    box.keys("enter")
    box.click((108, 30))
    assert len(box.cells()) == 200


def test_notices_tell_of_death_and_of_settling(box):
    box.click((5, 5))
    box.keys("space")
    assert box.screen.status.notice == "Everything has died."
    box.drag((5, 5), (7, 5))
    box.keys(*["space"] * 4)
    assert "period 2" in box.screen.status.notice


def test_the_lens_names_a_ship_and_the_camera_follows_it(box):
    box.keys("1")
    box.click((11, 11))
    box.keys("i")
    box.point((11, 12))
    assert box.screen.lens.sighting.name == "Glider"
    box.keys("v")
    go_to(box, 100)
    assert box.screen.view.view.middle == (36, 36)
    box.keys("shift+i")
    assert box.top.counts == [("Glider", 1)]


def test_a_found_parent_leads_to_the_selection(box):
    box.keys("1")
    box.click((11, 11))
    box.keys("ctrl+a", "ctrl+p", "enter")
    assert box.cells() != moved(GLIDER, 10, 10)
    box.keys("space")
    assert box.cells() == moved(GLIDER, 10, 10)


def test_continue_resumes_and_a_new_sandbox_shelves_the_old_autosave(box, home):
    box.keys("1")
    box.click((11, 11))
    go_to(box, 4)
    box.app.finish()
    again = Driver()
    again.click("continue")
    assert (again.screen.span.now, again.cells()) == (4, moved(GLIDER, 11, 11))
    again.keys("esc")
    again.click("sandbox")
    again.click((1, 1))
    again.app.finish()
    (shelved,) = (home / "boards" / "autosaves").iterdir()
    assert set(load(shelved).pattern) == moved(GLIDER, 11, 11)


def test_saving_keeps_the_credits_and_asks_before_overwriting(box, tmp_path):
    path = tmp_path / "mine.rle"
    path.write_text("#N Mine\n#O Me\n#C A note\nx = 3, y = 1\n3o!", encoding="utf-8")
    box.drop(path)
    box.keys("space", "ctrl+s", "enter")
    assert load(path).generation == 0
    box.keys("enter")
    saved = load(path)
    assert (saved.name, saved.author, saved.comments, saved.generation) == ("Mine", "Me", ("A note",), 1)


def test_a_bad_file_leaves_the_board_and_names_the_line(box, tmp_path):
    box.click((3, 3))
    (tmp_path / "bad.rle").write_text("x = 1, y = 1\n999999999999o!", encoding="utf-8")
    box.drop(tmp_path / "bad.rle")
    assert "bad.rle:2:" in box.toasts
    assert box.cells() == {(3, 3)}


@pytest.mark.skipif(not shutil.which("bgolly"), reason="bgolly is not installed")
def test_a_pasted_gun_caught_on_a_torus_runs_the_same_in_golly(box, tmp_path):
    from game.formats import rle
    from game.formats.document import Document

    set_world(box, width="64", height="64")
    box.paste(f"Try this:\n```\n{rle.write(Document(builtin_stamps()['gun'].pattern))}```\nNice, eh?")
    box.click((20, 8))
    box.keys("3")
    box.click((48, 36))
    box.keys("ctrl+s")
    box.type(str(tmp_path / "caught.rle"))
    box.keys("enter")
    go_to(box, 600)
    command = ["bgolly", "-q", "-q", "-m", "600", "-o", tmp_path / "out.rle", tmp_path / "caught.rle"]
    subprocess.run(command, check=True, capture_output=True)
    theirs = parse((tmp_path / "out.rle").read_text(encoding="utf-8")).pattern
    assert theirs.cropped() == box.screen.shown.cells().cropped()
    assert len(theirs) < 70


def test_opening_a_file_shelves_the_work_it_replaces_and_undo_takes_back_its_name(box, tmp_path, home):
    box.click((3, 3))
    (tmp_path / "theirs.rle").write_text("#N Theirs\nx = 3, y = 1\n3o!", encoding="utf-8")
    box.drop(tmp_path / "theirs.rle")
    (shelved,) = (home / "boards" / "autosaves").iterdir()
    assert set(load(shelved).pattern) == {(3, 3)}
    box.keys("ctrl+z", "ctrl+s", "enter")
    assert load(home / "boards" / "board.rle").name == ""


def test_leaving_and_continuing_keeps_the_undo_history(box):
    box.click((3, 3))
    box.click((9, 9))
    box.keys("esc")
    box.click("continue")
    box.keys("ctrl+z")
    assert box.cells() == {(3, 3)}


def test_reset_does_not_copy_or_cut_the_start_for_later_moves_and_erasures(box):
    box.keys("1")
    box.click((11, 11))
    go_to(box, 24)
    box.keys("ctrl+a", "r")
    box.drag((10, 12), (12, 12), button=3)
    box.keys("ctrl+r")
    assert box.cells() == moved(GLIDER, 10, 10)


def test_the_camera_lets_go_of_a_ship_that_has_crashed(box):
    set_world(box, edges=1)
    box.keys("1")
    box.click((11, 11))
    box.keys("v")
    go_to(box, 1000)
    assert box.screen.view.view.middle == (11, 11)


def test_the_file_browser_lets_go_of_what_it_previewed(game, tmp_path, monkeypatch):
    (tmp_path / "row.rle").write_text("1234o!", encoding="utf-8")
    monkeypatch.chdir(tmp_path)

    def held():
        gc.collect()
        return any(type(each) is Pattern and len(each) == each.box.w == 1234 for each in gc.get_objects())

    game.keys("ctrl+o")
    game.click("files")
    game.keys("end")
    assert held()
    game.keys("esc")
    assert not held()


def test_enter_in_the_search_takes_the_first_match(box):
    box.fill("search", "pulsar")
    box.keys("enter")
    assert box.screen.bench.held.stamp.id == "pulsar"
