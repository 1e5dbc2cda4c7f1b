"""3D Life, played through real events."""

import json
import threading

import pygame
import pytest

from game.base.errors import GliderError
from game.life3d import rle3
from game.life3d.presets import PRESETS_3D
from game.life3d.specimens import SPECIMENS
from game.render.life3d.painter import CubePainter
from game.screens.laboratory.screen import LaboratoryScreen
from game.screens.life3d.screen import Life3DScreen
from game.screens.recovery import offer_recovery
from tests.driver import Driver
from tests.life3d import oracle
from tests.life3d.test_rle3 import CELLS, GLIDER


@pytest.fixture
def lab(game):
    game.click("laboratory")
    game.click("life3d")
    return game


@pytest.fixture
def empty(lab):
    lab.click("clear")
    return lab


def cube(game):
    return game.screen.session.cube


def in_view(game, node):
    view = game.screen.view
    x, y = view.projection.pixels([node])[0]
    return round(x) + view.rect.x, round(y) + view.rect.y


def on_flat(game, node):
    return game.screen.panel.flat.square(node).center


def click(game, pixel, button=1):
    game.drag_pixels(pixel, pixel, button)


def run_for(game, seconds):
    for _ in range(round(seconds * 4)):
        game.wait(0.25, 0.25)


def test_it_opens_on_a_glider_in_flight(lab):
    start, space = cube(lab), cube(lab).space
    run_for(lab, 2)
    assert (cube(lab).generation - start.generation, cube(lab).population) == (8, 10)
    assert cube(lab).nodes() == oracle.moved(start.nodes(), (2, 2, 0)) == oracle.run(start.nodes(), space, 8)


def test_step_rewind_and_go_to(lab):
    lab.click("reset")
    start, space = cube(lab).nodes(), cube(lab).space
    lab.keys("space", "space", "space", "backspace")
    assert cube(lab).nodes() == oracle.run(start, space, 2)
    lab.keys("j")
    lab.type("61")
    lab.keys("enter")
    assert cube(lab).nodes() == oracle.run(start, space, 61)
    lab.click("timeline")
    assert 29 <= cube(lab).generation <= 32
    assert cube(lab).nodes() == oracle.run(start, space, cube(lab).generation)


def test_dragging_keys_and_the_wheel_move_the_camera_and_no_cell(empty):
    view, middle = empty.screen.view, empty.pixel("board")
    start = view.orbit
    empty.drag_pixels(middle, (middle[0] + 100, middle[1] + 50))
    dragged = view.orbit
    assert (dragged.yaw, dragged.pitch) == (start.yaw - 40, start.pitch + 20)
    empty.keys("left", "up")
    assert view.orbit.yaw > dragged.yaw
    assert view.orbit.pitch < dragged.pitch
    empty.send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=3))
    assert view.orbit.zoom > 1.5 * start.zoom
    empty.drag_pixels(middle, (middle[0] + 100, middle[1]), button=3)
    assert view.orbit.centre != start.centre
    empty.click("fit")
    still = view.orbit
    empty.wait(1)
    assert (view.orbit, still.zoom, still.centre, cube(empty).population) == (still, 1, (0, 0, 0), 0)
    empty.click("spin")
    empty.wait(1)
    assert 5 < abs(view.orbit.yaw - still.yaw) < 30


@pytest.mark.parametrize("axis, node", [("X", (6, 2, 9)), ("Y", (2, 6, 9)), ("Z", (2, 9, 6))])
@pytest.mark.parametrize("pixel_of", [in_view, on_flat])
def test_a_click_sets_and_clears_a_node_of_the_slice(empty, pixel_of, axis, node):
    empty.click(f"axis_{axis}")
    empty.click("slice_on")
    click(empty, pixel_of(empty, node))
    assert cube(empty).nodes() == {node}
    click(empty, pixel_of(empty, node))
    assert cube(empty).nodes() == set()
    empty.keys("ctrl+z")
    assert cube(empty).nodes() == {node}


def test_a_stroke_pauses_and_is_undone_whole(lab):
    before = cube(lab).nodes()
    lab.drag_pixels(on_flat(lab, (11, 0, 5)), on_flat(lab, (11, 6, 5)))
    assert (cube(lab).nodes() - before, lab.screen.session.running) == ({(11, y, 5) for y in range(7)}, False)
    lab.drag_pixels(on_flat(lab, (11, 0, 5)), on_flat(lab, (11, 5, 5)), button=3)
    assert cube(lab).nodes() - before == {(11, 6, 5)}
    lab.keys("ctrl+z", "ctrl+z")
    assert cube(lab).nodes() == before
    lab.keys("ctrl+y")
    assert cube(lab).population == 17


def test_cells_can_be_set_with_the_keyboard_alone(empty):
    empty.keys("k", "right", "up", "space", "shift+up", "space", "left", "space", "delete", "esc")
    assert cube(empty).nodes() == {(7, 7, 5), (7, 7, 6)}


def test_an_object_is_posed_placed_and_flies_that_way(empty):
    empty.keys("1", "r", "/")
    click(empty, in_view(empty, (6, 6, 5)))
    placed = cube(empty).nodes()
    empty.keys("esc", *["space"] * 4)
    assert (len(placed), cube(empty).nodes()) == (10, oracle.moved(placed, (1, 0, -1)))


def test_an_object_of_another_rule_brings_its_rule(empty):
    empty.screen.bench.take(SPECIMENS["glider-4555"])
    click(empty, on_flat(empty, (6, 6, 5)))
    assert (str(cube(empty).space.rule), cube(empty).population) == ("3D4,5/5", 10)
    empty.keys("ctrl+z")
    assert (str(cube(empty).space.rule), cube(empty).population) == ("3D5..7/6", 0)


def test_one_click_starts_each_preset(lab):
    shelf = lab.spot("presets").rect
    for n, preset in enumerate(PRESETS_3D.values()):
        click(lab, (shelf.centerx, shelf.y + 68 * n + 30))
        assert (cube(lab).space, lab.screen.session.running) == (preset.space, True)


def test_the_shelves_kept_from_the_last_frame_are_as_if_drawn_afresh(lab):
    def shelves():
        lab.app.draw()
        return [
            pygame.image.tobytes(lab.app.surface.subsurface(lab.spot(id).rect), "RGB")
            for id in ("presets", "objects")
        ]

    changes = (
        lambda: lab.click("presets"),
        lambda: lab.point("objects"),
        lambda: lab.point("undo"),
        lambda: lab.keys("2"),
        lambda: lab.keys("ctrl+z"),
        lambda: lab.keys("t"),
        lambda: lab.app.change_settings(language="ru"),
    )
    for change in changes:
        change()
        kept = shelves()
        del lab.screen.memory.states["presets.drawn"], lab.screen.memory.states["objects.drawn"]
        assert kept == shelves()


def test_the_first_soup_has_room_to_leave_something(lab):
    lab.app.change_settings(soup_seed=1)
    lab.click("soup")
    lab.screen.session.seek(120)
    lab.send()
    assert 0 < cube(lab).population < 500


def test_the_camera_draws_back_from_a_crystal_and_closes_in_on_rewinding(lab):
    lab.screen.start_preset(PRESETS_3D["snowflake"])
    run_for(lab, 1)
    assert lab.screen.view.orbit.zoom > 2.5
    run_for(lab, 6)
    assert (lab.screen.view.orbit.zoom, lab.screen.session.running) == (1, False)
    lab.click("reset")
    assert lab.screen.view.orbit.zoom > 2.5


def test_the_world_dialog_sets_any_rule_and_refuses_a_cube_past_the_limit(lab):
    lab.click("world")
    lab.fill("side", "101")
    lab.keys("enter")
    assert "3 to 100" in lab.top.problem
    lab.fill("side", "20")
    for id in ("edges", "neighbours", "birth.1", "survival.5", "choice.0"):
        lab.click(id)
    space = cube(lab).space
    assert (str(space.rule), space.side, space.wraps, cube(lab).population) == ("3D6/1,6F", 20, False, 10)
    lab.click("soup")
    assert 0.3 < lab.screen.session.history.latest_by(0).population / 20**3 < 0.4


def test_the_window_goes_on_while_a_huge_soup_is_painted(lab, monkeypatch):
    paint, release = CubePainter.paint, threading.Event()

    def slow(painter, size, cube, *rest):
        assert cube.population < 100_000 or release.wait(30)
        return paint(painter, size, cube, *rest)

    lab.click("world")
    lab.fill("side", "100")
    lab.click("seed")
    monkeypatch.setattr(CubePainter, "paint", slow)
    lab.settles = False
    lab.click("choice.0")
    lab.click("reset")
    lab.until(lambda: cube(lab).generation == 0)
    lab.click("spin")
    assert (lab.screen.view.spinning, cube(lab).population > 200_000) == (True, True)
    release.set()
    lab.app.settle()
    assert sum(pygame.transform.average_color(lab.app.surface, lab.screen.view.rect)[:3]) > 60


@pytest.mark.parametrize("way", ["drop", "dialog", "paste", "sandbox paste", "laboratory paste"])
def test_rle3_opens_paused_from_anywhere(game, tmp_path, way):
    (path := tmp_path / "glider.rle3").write_text(GLIDER)
    if way == "drop":
        game.drop(path)
    elif way == "dialog":
        game.click("open")
        game.fill("name", str(tmp_path))
        game.keys("enter")
        game.click("files")
        game.keys("end")
        assert game.top._preview.cube.nodes() == CELLS
        game.keys("enter")
    else:
        for id in ("laboratory", "life3d") if way == "paste" else way.split()[:1]:
            game.click(id)
        game.paste(GLIDER)
    assert (cube(game).nodes(), cube(game).generation, game.screen.session.running) == (CELLS, 7, False)
    assert sum(isinstance(layer, Life3DScreen) for layer in game.app.stack) == 1


def test_a_bad_file_leaves_the_cube_as_it_is(lab, tmp_path):
    (path := tmp_path / "huge.rle3").write_text(GLIDER.replace("size=30", "size=4000"))
    lab.drop(path)
    assert ("huge.rle3:1: a cube is 3 to 100" in lab.toasts, cube(lab).population) == (True, 10)


def test_a_flat_glider_is_pasted_two_cells_thick_and_flies(empty):
    empty.paste("bo$2bo$3o!")
    click(empty, on_flat(empty, (5, 6, 5)))
    placed = cube(empty).nodes()
    empty.keys(*["space"] * 4)
    assert (len(placed), cube(empty).nodes()) == (10, oracle.moved(placed, (1, -1, 0)))


def test_saving_and_copying_give_rle3(lab, tmp_path):
    lab.paste(GLIDER)
    lab.keys("ctrl+s")
    lab.fill("name", str(tmp_path / "mine"))
    lab.keys("enter")
    pygame.scrap.put_text("other")
    lab.keys("ctrl+c")
    assert (tmp_path / "mine.rle3").read_text() == pygame.scrap.get_text() == GLIDER


def test_only_watching_saves_nothing(lab, home):
    run_for(lab, 5)
    lab.keys("esc")
    assert isinstance(lab.top, LaboratoryScreen)
    assert not (home / "life3d.json").exists()


def test_watching_presets_leaves_the_last_cube_as_it_is(empty):
    click(empty, on_flat(empty, (1, 2, 5)))
    empty.click("presets")
    run_for(empty, 1)
    empty.keys("esc")
    empty.click("life3d_way1")
    assert cube(empty).nodes() == {(1, 2, 5)}


def test_help_tells_the_cube_s_own_rule(lab, monkeypatch):
    lab.screen.start_preset(PRESETS_3D["fireworks"])
    lines = []
    monkeypatch.setattr("game.ui.frame.Ui.paragraph", lambda _ui, text, *_rest, **_more: lines.append(text))
    lab.keys("f1")
    assert "In this cube a cell has 26 neighbours. Born with: 4. Lives with: never." in lines
    assert not any("2 or 3" in line for line in lines)


def test_work_is_autosaved_and_continued_by_the_next_start(lab, home):
    click(lab, on_flat(lab, (11, 0, 5)))
    lab.wait(5)
    assert json.loads((home / "life3d.json").read_text())["format"] == 1
    again = Driver(reduced_motion=True)
    again.click("laboratory")
    again.click("life3d_way1")
    assert (cube(again).nodes(), cube(again).generation) == (cube(lab).nodes(), cube(lab).generation)
    again.app.finish()


def test_a_drawing_that_has_died_is_still_there_after_leaving(empty):
    click(empty, on_flat(empty, (1, 2, 5)))
    for _visit in range(2):
        empty.keys("space", "esc")
        empty.click("life3d_way1")
    assert (cube(empty).generation, cube(empty).population) == (2, 0)
    empty.click("reset")
    assert cube(empty).nodes() == {(1, 2, 5)}


def test_an_edit_that_was_rewound_is_still_ahead_after_leaving(empty):
    empty.keys("space", "space")
    click(empty, on_flat(empty, (1, 2, 5)))
    empty.keys("backspace", "esc")
    empty.click("life3d_way1")
    assert (cube(empty).generation, cube(empty).population) == (1, 0)
    empty.keys("space")
    assert cube(empty).nodes() == {(1, 2, 5)}


def test_a_cleared_cube_has_nodes_large_enough_to_click(lab):
    lab.screen.start_preset(PRESETS_3D["crystal"])
    lab.click("clear")
    assert min(lab.screen.view.projection.scale, lab.screen.panel.flat.square((32, 32, 32)).w) >= 10


def test_work_that_a_soup_replaces_is_kept_among_the_boards(empty, home):
    click(empty, on_flat(empty, (1, 2, 5)))
    empty.keys("space")
    empty.click("soup")
    empty.click("soup")
    empty.keys("esc")
    kept = [rle3.parse(path.read_text()).cube.nodes() for path in home.glob("boards/autosaves/*.rle3")]
    assert kept == [{(1, 2, 5)}]


@pytest.mark.parametrize(
    "text, told",
    [
        ("{", "damaged"),
        ('{"format": 1, "rle3": 5}', "damaged"),
        ('{"format": 1, "rle3": "3D size=900", "preset": "", "edited": true, "token": ""}', "3 to 100"),
        ('{"format": 2}', "newer"),
    ],
)
def test_an_autosave_that_cannot_be_read_is_told_and_kept(game, home, text, told):
    home.mkdir(exist_ok=True)
    (home / "life3d.json").write_text(text)
    game.click("laboratory")
    game.click("life3d_way1")
    assert told in game.toasts
    assert [path.read_text() for path in home.glob("life3d*.json")] == [text]


def test_work_that_cannot_be_autosaved_is_asked_about_and_recovered(empty, monkeypatch):
    def full(path, _text):
        raise GliderError("the disk is full", path)

    with monkeypatch.context() as patch:
        patch.setattr("game.base.store.write_file", full)
        click(empty, on_flat(empty, (1, 2, 5)))
        empty.keys("esc")
        assert "could not be autosaved" in empty.top.text
        empty.app.rescue()
    again = Driver(reduced_motion=True)
    offer_recovery(again.app)
    again.keys("enter")
    assert cube(again).nodes() == {(1, 2, 5)}
    again.app.finish()


def test_the_turntable_is_exported_from_the_window(lab, home, monkeypatch):
    monkeypatch.setattr("game.studio.turntable.SECONDS", 0.1)
    lab.app.change_settings(gif=True)
    lab.click("menu.file")
    lab.click("export_clip")
    assert [path.read_bytes()[:3] for path in home.glob("clips/*")] == [b"GIF"]


def test_the_laboratory_s_picture_moves_and_enter_leads_in():
    game = Driver()
    game.click("laboratory")
    card = game.spot("life3d").rect
    before = pygame.image.tobytes(game.app.surface.subsurface(card), "RGB")
    game.wait(1)
    assert pygame.image.tobytes(game.app.surface.subsurface(card), "RGB") != before
    game.keys("enter")
    assert isinstance(game.top, Life3DScreen)
    game.app.finish()
