"""The sandbox at huge generations and with huge boards, worked through input events."""

from pathlib import Path
from threading import Event

import pygame
import pytest

from game.formats.document import Document
from game.formats.placing import Overrides
from game.formats.reading import load
from game.formats.writing import save
from game.life.engine import advance, new_board
from game.life.hashlife.board import HashBoard
from game.life.hashlife.snapshot import TreeSnapshot
from game.life.pattern import Pattern, Rect
from game.life.rule import Rule
from game.life.snapshot_pattern import SnapshotPattern
from game.life.world import Edges, World
from game.play.autosave import Autosave
from game.render.camera import Camera
from game.screens.sandbox.screen import SandboxScreen
from game.studio.files.reading import load_demo
from game.studio.player import Player
from tests.life.worlds import BLOCK, GLIDER, GUN, patch

FAR = 1 << 98
GUN_AT_A_MILLION = 166713


def opened(game, pattern, world=None):
    game.app.open(SandboxScreen(game.app, Document(pattern, world or World())))
    game.wait(0.1)
    return game.screen


def go_to(game, text):
    game.keys("j")
    game.type(text)
    game.keys("enter")


def look_at(game, x, y):
    view = game.screen.view
    view.camera = view.goal = Camera(0, 0, 16).translated((x, y), view.world.rule.lattice)
    view.fitted = False
    game.wait(0.1)


def near(screen, x, y):
    """The cells round a place, counted from it."""
    return Pattern.from_grid(screen.shown.read(Rect(x - 20, y - 20, 40, 40)), -20, -20)


@pytest.fixture
def flown(game):
    """A glider at FAR, FAR, in view."""
    screen = opened(game, GLIDER)
    go_to(game, "2^100")
    look_at(game, FAR, FAR)
    return screen


@pytest.fixture
def stream(game, tmp_path):
    """A gun with 10^29 gliders, opened from a macrocell file."""
    board = new_board(World(), GUN)
    advance(board, 1_000_000 + (30 << 100))
    save(Document(SnapshotPattern(board.snapshot()), generation=7), tmp_path / "stream.mc")
    game.drop(tmp_path / "stream.mc")
    assert game.screen.shown.population == GUN_AT_A_MILLION + (5 << 100)
    return game.screen


@pytest.mark.parametrize(
    ("typed", "generation"),
    [("1e9", 10**9), ("2^100", 1 << 100), ("2^100 + 8", (1 << 100) + 8), ("4,000", 4000), ("+1e40", 10**40)],
)
def test_go_to_takes_any_number(game, typed, generation):
    screen = opened(game, GLIDER)
    go_to(game, typed)
    assert (screen.span.now, near(screen, generation // 4, generation // 4)) == (generation, GLIDER)


@pytest.mark.parametrize("typed", ["1e251", "2^99999999", "-4", "1.5", "soon"])
def test_go_to_says_what_it_takes(game, typed):
    opened(game, GLIDER)
    go_to(game, typed)
    assert "from 0 to 1e250" in game.top.problem


def test_accepting_a_rounded_generation_moves_nothing(game):
    screen = opened(game, GLIDER)
    go_to(game, "3^70")
    game.keys("j", "enter")
    assert screen.span.now == 3**70


def test_stepping_and_rewinding_far_on(game, flown):
    game.keys("shift+b", *["backspace"] * 4)
    assert near(flown, FAR - 1, FAR - 1) == GLIDER
    game.until(lambda: flown.status.previous)
    assert flown.status.previous.thaw().bbox.x in (FAR - 1, FAR - 2)
    game.click("timeline")
    assert abs(flown.span.now - (1 << 99)) < 1 << 93 and flown.shown.population == 5


def test_speed_goes_on_past_flat_out(game):
    screen = opened(game, GUN)
    game.keys(*"+" * 31, "enter")
    game.until(lambda: screen.span.now > 1 << 42)
    game.keys("enter", *"-" * 25)
    assert screen.shown.population > screen.span.now // 7 and (screen.clock.leap, screen.clock.speed) == (
        0,
        5000,
    )


def test_the_speed_can_double_by_itself(game, monkeypatch):
    monkeypatch.setattr("game.play.runner._DOUBLING_SECONDS", 0)
    screen = opened(game, GLIDER)
    game.keys("ctrl+shift+j")
    game.until(lambda: screen.span.now > 1 << 50)
    game.keys("-")
    assert screen.clock.running and not screen.clock.doubling


def test_a_jump_that_cannot_end_is_stopped_by_escape(game):
    world = World(Rule.parse("Seeds"))
    screen = opened(game, patch(Rect(0, 0, 20, 20), 1, world.rule), world)
    game.settles = False
    go_to(game, "1e30")
    game.until(lambda: screen.clock.progress is not None)
    game.keys("esc")
    game.until(lambda: screen.clock.still)
    assert 0 < screen.clock.status.generation < 10**6


def test_undoing_a_clear_runs_nothing(game, flown, monkeypatch):
    graph = flown.span.populations
    game.keys("ctrl+n")
    assert flown.shown.population == 0
    monkeypatch.delattr(HashBoard, "work")
    game.keys("ctrl+z", "ctrl+y", "ctrl+z")
    assert (flown.span.now, near(flown, FAR, FAR), flown.span.populations) == (1 << 100, GLIDER, graph)


def test_drawing_and_stamping_far_out(game, flown):
    game.drag((FAR + 6, FAR), (FAR + 8, FAR))
    game.click((FAR + 1, FAR), button=3)
    line = Pattern.of([(6, 0), (7, 0), (8, 0)])
    assert near(flown, FAR, FAR) == (GLIDER | line) - Pattern.of([(1, 0)])
    game.keys("ctrl+z", "ctrl+z")
    game.paste("2o$2o!")
    game.click((FAR - 9, FAR - 9))
    assert near(flown, FAR, FAR) == GLIDER | BLOCK.moved(-10, -10)


def test_drawing_is_refused_where_a_pixel_is_many_cells(game, stream):
    before, middle = stream.shown.population, stream.view.rect.center
    game.drag_pixels(middle, (middle[0] + 50, middle[1]))
    assert "Zoom in" in game.toasts and stream.shown.population == before


def test_a_selection_far_out_is_copied_turned_moved_and_filled(game, flown):
    game.keys("ctrl+a", "ctrl+c", "x")
    assert "bo$2bo$3o!" in pygame.scrap.get_text()
    mirrored = Pattern(2 - GLIDER.xs, GLIDER.ys)
    assert near(flown, FAR, FAR) == mirrored
    game.drag((FAR + 1, FAR + 1), (FAR + 6, FAR - 2))
    assert near(flown, FAR + 5, FAR - 3) == mirrored
    game.keys("delete")
    assert flown.shown.population == 0
    game.drag((FAR - 9, FAR - 9), (FAR, FAR))
    game.keys("shift+f")
    assert 10 < len(near(flown, FAR, FAR)) == flown.shown.population


def test_a_tree_is_cut_pasted_and_turned_whole(game, stream):
    population, box = stream.shown.population, stream.shown.bbox
    game.keys("ctrl+a", "r")
    assert (stream.shown.population, stream.shown.bbox[2:]) == (population, (box.h, box.w))
    game.keys("ctrl+x")
    assert stream.shown.population == 0 and pygame.scrap.get_text().startswith("[M2]")
    game.keys("ctrl+v", "r", "r", "r")
    game.drag_pixels(*[stream.view.rect.center] * 2)
    assert (stream.shown.population, stream.shown.bbox[2:]) == (population, box[2:])
    game.keys("esc")
    go_to(game, "+3e20")
    assert stream.shown.population == population + 5 * 10**19


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (["shift+i"], "census"),
        (["ctrl+a", "ctrl+t"], "Select less"),
        (["ctrl+a", "ctrl+shift+g"], "Select less"),
        (["ctrl+a", "shift+f"], "Select less"),
        (["ctrl+a", "ctrl+p"], "Select an area"),
        (["ctrl+a", "ctrl+shift+i"], "Select less"),
    ],
)
def test_what_needs_every_cell_is_refused(game, stream, keys, said):
    before = stream.shown
    game.keys(*keys)
    assert said in game.toasts and stream.shown.digest() == before.digest()


def test_the_census_counts_what_has_flown_far(game):
    opened(game, GLIDER | BLOCK.moved(-9, 0))
    go_to(game, "1e30")
    game.keys("shift+i")
    assert game.top.counts == [("Block", 1), ("Glider", 1)]


def test_the_camera_follows_a_ship_to_any_distance_and_a_take_keeps_up(game, home):
    opened(game, GLIDER)
    game.point(next(iter(GLIDER)))
    game.keys("v", "ctrl+j")
    go_to(game, "2^100")
    game.wait(1)
    game.keys("ctrl+j")
    player = Player(load_demo(Path(game.app.settings.recent[0])))
    for camera in (game.screen.view.camera, player.camera(player.duration, (640, 480))):
        assert abs(camera.u - 2**98) < 4 and abs(camera.v - 2**98) < 4


def test_a_take_holds_edits_far_out(game, flown, home):
    game.keys("ctrl+j")
    game.drag((FAR + 9, FAR), (FAR + 12, FAR))
    game.keys("ctrl+j")
    player = Player(load_demo(Path(game.app.settings.recent[0])))
    assert player.board(player.duration).bbox == game.screen.shown.bbox


def test_a_tree_is_autosaved_and_saved_as_one(game, stream, tmp_path):
    look_at(game, 0, 0)
    game.click((-5, -5))
    stream.autosaver.save(stream.status).result()
    game.keys("ctrl+s", "enter", "enter")
    for document in Autosave(print).resume(), load(tmp_path / "stream.mc", Overrides(keep_trees=True)):
        assert (document.generation, document.pattern.snapshot.digest()) == (7, stream.shown.digest())


def test_a_replaced_tree_is_shelved(game, flown, home):
    game.keys("ctrl+n")
    (file,) = (home / "boards" / "autosaves").glob("*.mc")
    assert load(file, Overrides(keep_trees=True)).pattern.bbox == (FAR, FAR, 3, 3)


def test_changing_the_world_far_out(game, flown):
    def change(world):
        flown.clock.send(lambda sandbox, _progress: sandbox.change_world(world)).result()
        game.wait(0.1)

    change(World(Rule.parse("HighLife")))
    assert isinstance(flown.shown, TreeSnapshot) and str(flown.shown.world.rule) == "B36/S23"
    with pytest.raises(Exception, match="too large for that world"):
        change(World(Rule.parse("/2/3")))
    change(World(Rule.parse("Life"), 20, 20, Edges.TORUS))
    assert flown.shown.cells() == GLIDER.moved(9, 9)


def test_undoing_a_clear_brings_the_run_back_into_view(game, flown):
    game.keys("ctrl+n", "ctrl+z")
    assert pygame.Rect(flown.view.rect).collidepoint(game.pixel((FAR, FAR)))


def test_the_wait_for_hashlife_is_explained(game, monkeypatch):
    screen, loaded, said = opened(game, GUN), Event(), []
    monkeypatch.setattr("game.life.engine._loading_trees", {})
    monkeypatch.setattr(HashBoard, "load_kernels", lambda _board: loaded.wait(60))
    monkeypatch.setattr(
        "game.screens.sandbox.threaded.banner", lambda _ui, _area, text, **_: said.append(text)
    )
    game.settles = False
    go_to(game, "1e9")
    game.until(lambda: said and "only once" in said[-1])
    loaded.set()
    game.until(lambda: screen.span.now == 10**9)
