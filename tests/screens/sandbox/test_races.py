"""What the player does while the board's thread is busy. The driver does not settle."""

import threading

import pygame
import pytest

from game.formats.document import Document
from game.formats.reading import load, parse
from game.life.pattern import Pattern, Rect
from game.life.rule import Rule
from game.life.soup import soup
from game.life.world import Edges, World
from game.play.autosave import Autosave
from game.play.stamps import builtin_stamps
from game.play.suggestions import suggestions
from game.screens.sandbox import lens
from game.screens.sandbox.screen import SandboxScreen
from game.ui.app import KEEP_SECONDS

BOARD = Rect(0, 0, 64, 48)
BOILING = Rule.parse("B2/S")
"""It never settles, so no two generations are alike."""
SELECTED = Rect(4, 4, 30, 30)


def torus(rule, side=BOARD[2:]):
    return World(rule, *side, Edges.TORUS)


def open_board(game, cells, world):
    screen = SandboxScreen(game.app, Document(cells, world))
    game.app.open(screen)
    game.app.settle()
    return screen


@pytest.fixture
def jumping(game):
    """Part of a board is selected, and the board is on a jump that would never end."""
    screen = open_board(game, Pattern.from_grid(soup(BOARD, 0.2, 1, BOILING)), torus(BOILING))
    game.click("select")
    game.drag(SELECTED[:2], (SELECTED.right - 1, SELECTED.bottom - 1))
    game.keys("j")
    game.settles = False
    game.type(str(10**14))
    game.keys("enter")
    game.until(lambda: screen.clock.progress is not None)
    pygame.scrap.put_text("nothing")
    return game


def before_and_after(game):
    """The board on either side of the edit that is on its way."""
    game.until(lambda: game.screen.status.can_undo)
    game.settles = True
    after = game.screen.shown.cells()
    game.keys("ctrl+z")
    return game.screen.shown.cells(), after


def copied():
    return parse(pygame.scrap.get_text()).pattern


def test_cut_copies_the_generation_that_it_wipes(jumping):
    jumping.keys("ctrl+x")
    before, after = before_and_after(jumping)
    assert copied() == before.within(SELECTED).cropped()
    assert after == before - before.within(SELECTED)


def test_cut_is_whole_though_the_board_is_set_going_again(jumping):
    jumping.keys("ctrl+x", "space")
    before, _after = before_and_after(jumping)
    assert copied() == before.within(SELECTED).cropped()


def test_a_dragged_selection_carries_the_generation_that_it_wipes(jumping):
    jumping.drag((10, 10), (13, 12))
    before, after = before_and_after(jumping)
    lifted = before.within(SELECTED)
    assert after == (before - lifted) | lifted.moved(3, 2)


def test_copy_takes_what_is_shown_and_lets_the_jump_go_on(jumping):
    jumping.keys("ctrl+c")
    jumping.until(lambda: "Copied" in jumping.toasts)
    seen = jumping.screen.status.generation
    assert len(copied()) > 20
    jumping.until(lambda: jumping.screen.status.generation > seen)


def test_copy_includes_an_edit_that_is_still_on_its_way(game):
    screen, gate = open_board(game, Pattern.of([(1, 1)]), torus(Rule())), threading.Event()
    game.settles = False
    screen.clock.send(lambda _sandbox, _progress: gate.wait())
    game.click((3, 1))
    game.keys("ctrl+c")
    gate.set()
    game.until(lambda: "Copied" in game.toasts)
    assert set(copied()) == {(0, 0), (2, 0)}


def test_save_writes_the_board_that_is_left_on_show(jumping, home):
    screen = jumping.screen
    jumping.keys("ctrl+s")
    jumping.until(lambda: jumping.top is not screen)
    jumping.settles = True
    jumping.keys("enter")
    saved = load(home / "boards" / "board.rle")
    assert (saved.generation, saved.pattern) == (screen.status.generation, screen.shown.cells())


def test_leaving_autosaves_the_board_that_continue_shows(jumping):
    screen = jumping.screen
    jumping.click("back")
    jumping.until(lambda: screen not in jumping.app.stack)
    jumping.settles = True
    jumping.click("continue")
    saved = Autosave(print).resume()
    assert (saved.generation, saved.pattern) == (screen.status.generation, screen.shown.cells())


def test_the_board_is_autosaved_as_time_passes(game):
    open_board(game, Pattern.of([(1, 1)]), torus(Rule()))
    game.wait(KEEP_SECONDS - 1)
    assert Autosave(print).resume() is None
    game.wait(2)
    game.until(lambda: Autosave(print).resume())


BLOCKS = Pattern.united(builtin_stamps()["block"].pattern.moved(x, 22) for x in (2, 30))
BRAIN = Rule.parse("B2/S/C3")
FADING = Pattern.of([(30, 22)]) | Pattern.of([(2, 22)]).with_state(2)


@pytest.mark.parametrize(
    ("cells", "old", "new", "running", "told"),
    [
        (BLOCKS, torus(Rule()), torus(Rule(), (16, 16)), True, True),
        (BLOCKS, torus(Rule()), torus(Rule(), (16, 16)), False, True),
        (BLOCKS, torus(Rule()), torus(Rule(), (62, 16)), True, False),
        (FADING, torus(BRAIN), torus(Rule()), False, False),
        (FADING, torus(BRAIN), torus(Rule(), (16, 16)), False, False),
    ],
)
def test_cells_are_said_not_to_fit_only_when_they_did_not(game, cells, old, new, running, told):
    screen = open_board(game, cells, old)
    game.settles = False
    screen.clock.run(running)
    screen.worlds.change(new)
    game.until(lambda: screen.shown.world == new)
    game.app.settle()
    assert ("did not fit" in game.toasts) == told


@pytest.mark.parametrize(("screen", "keys"), [("sandbox", []), ("editor", ["ctrl+i"])])
def test_the_players_stamps_are_never_read_on_the_main_thread(game, monkeypatch, screen, keys):
    threads = set()
    monkeypatch.setattr("game.play.stamps.own_stamps", lambda: threads.add(threading.get_ident()) or [])
    suggestions.cache_clear()
    game.settles = True
    game.click(screen)
    game.keys(*keys)
    assert threads
    assert threading.get_ident() not in threads


def test_the_lens_never_identifies_on_the_main_thread(game, monkeypatch):
    threads, identify = set(), lens.object_at
    monkeypatch.setattr(
        lens, "object_at", lambda *args: threads.add(threading.get_ident()) or identify(*args)
    )
    open_board(game, builtin_stamps()["glider"].pattern.moved(10, 10), torus(Rule()))
    game.click("lens")
    game.settles = False
    game.click((11, 12))
    game.until(lambda: "Following" in game.toasts)
    assert threading.get_ident() not in threads
