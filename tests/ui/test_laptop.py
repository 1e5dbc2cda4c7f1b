"""A laptop's touchpad, keys and screen. Input goes through SDL's own queue."""

import pygame
import pytest

from game.screens.sandbox.screen import SandboxScreen
from game.ui.actions import ACTIONS, Bindings
from game.ui.event_queue import EventQueue
from game.ui.keys import chord_of
from game.ui.window import first_size
from tests import sdl_queue

N = pygame.K_n, pygame.KSCAN_N


@pytest.fixture
def box(game):
    game.app.open(SandboxScreen(game.app))
    game.send()
    pygame.event.clear()
    queue = EventQueue()

    def frame(now=0.0):
        game.send(*queue.take(now))
        queue.want_text(game.app.inputs.wants_text)

    game.frame = frame
    return game


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr("game.ui.keys._MAC", True)
    monkeypatch.setattr("game.ui.keys.COMMAND", pygame.KMOD_GUI)


def pressed(key, scancode, mod=0, unicode=""):
    return pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod, unicode=unicode)


def test_a_touchpad_zooms_and_pans_in_small_steps(box):
    box.point((20, 15))
    view = box.screen.view
    before = view.camera
    sdl_queue.scroll([(0, 0.125)] * 16)
    box.frame()
    zoomed = view.camera
    assert zoomed.zoom > before.zoom
    sdl_queue.scroll([(0.125, 0)] * 16)
    box.frame()
    assert (view.camera.zoom, view.camera.v, view.camera.u > zoomed.u) == (zoomed.zoom, zoomed.v, True)
    sdl_queue.key(True, pygame.K_LSHIFT, pygame.KSCAN_LSHIFT, pygame.KMOD_LSHIFT)
    sdl_queue.scroll([(0, -0.125)] * 16)
    box.frame()
    assert (view.camera.zoom, view.camera.v > zoomed.v) == (zoomed.zoom, True)


def test_a_touchpad_scrolls_a_list(box):
    box.point("stamps")
    sdl_queue.scroll([(0, -0.125)] * 24)
    box.frame()
    assert box.screen.memory.states["stamps"].top >= 2


def test_one_tap_is_one_action_however_slow_the_frame(box):
    for second in range(4):
        sdl_queue.key(True, *N)
        box.frame(2 * second)
        sdl_queue.key(False, *N)
        box.frame(2 * second + 1.5)
    assert box.screen.span.now == 4


def test_a_held_key_repeats_once_a_frame_at_most(box):
    sdl_queue.key(True, *N)
    for now in (0, 0.1, 0.2, 0.35, 5, 5.01):
        box.frame(now)
    sdl_queue.key(False, *N)
    box.frame(9)
    assert box.screen.span.now == 3


def test_text_input_is_on_only_in_a_text_field_and_loses_no_quick_typing(box):
    box.frame()
    assert not sdl_queue.text_input_is_on()
    for key, scancode in (
        (pygame.K_j, pygame.KSCAN_J),
        (pygame.K_4, pygame.KSCAN_4),
        (pygame.K_2, pygame.KSCAN_2),
    ):
        sdl_queue.tap(key, scancode)
    box.frame()
    assert (sdl_queue.text_input_is_on(), box.top.value) == (True, "42")
    sdl_queue.tap(pygame.K_RETURN, pygame.KSCAN_RETURN)
    box.frame()
    assert (sdl_queue.text_input_is_on(), box.screen.span.now) == (False, 42)


def test_no_action_needs_a_function_key():
    needs_fn = [f"f{n}" for n in range(1, 13)] + ["pageup", "pagedown", "home", "end", "insert"]
    assert [
        name for name, action in ACTIONS.items() if action.keys.split()[0].split("+")[-1] in needs_fn
    ] == []


def test_every_actions_first_chord_can_be_pressed_on_a_mac(game, mac):
    mods = {"ctrl": pygame.KMOD_LGUI, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
    for chord in (action.keys.split()[0] for action in ACTIONS.values()):
        *held, key = chord.split("+")
        if len(key) == 1 and key.isalpha():
            assert chord_of(pressed(ord(key), 0, sum(mods[each] for each in held))) == chord


def test_a_key_that_the_player_chose_beats_a_newer_default():
    assert Bindings({"theme": ["shift+o"]}).action("shift+o", ACTIONS) == "theme"


def test_azerty_has_its_minus_and_its_full_stop(game, monkeypatch):
    minus, stop = (
        pressed(pygame.K_6, pygame.KSCAN_6),
        pressed(ord(";"), pygame.KSCAN_COMMA, pygame.KMOD_LSHIFT),
    )
    assert chord_of(minus) == "6"
    monkeypatch.setattr("game.ui.keys._is_azerty", lambda: True)
    assert (chord_of(minus), chord_of(stop)) == ("-", ".")


def test_azerty_types_its_digits_with_shift(game, monkeypatch):
    six = pressed(pygame.K_6, pygame.KSCAN_6, pygame.KMOD_LSHIFT)
    assert chord_of(six) == "shift+6"
    monkeypatch.setattr("game.ui.keys._is_azerty", lambda: True)
    assert chord_of(six) == "6"


@pytest.mark.parametrize(
    ("key", "scancode", "sign"),
    [(".", pygame.KSCAN_SLASH, "?"), ("ß", pygame.KSCAN_MINUS, "?"), ("<", pygame.KSCAN_NONUSBACKSLASH, ">")],
    ids=["Russian", "German", "French"],
)
def test_signs_that_other_layouts_type_with_shift(game, key, scancode, sign):
    assert chord_of(pressed(ord(key), scancode, pygame.KMOD_LSHIFT, key)) == sign


def test_alt_gr_types_where_it_reports_as_ctrl_with_alt(box):
    box.click("search")
    alt_gr = pygame.KMOD_LCTRL | pygame.KMOD_RALT
    box.send(pressed(pygame.K_a, pygame.KSCAN_A, alt_gr), pygame.Event(pygame.TEXTINPUT, text="ą"))
    box.send(pressed(pygame.K_z, pygame.KSCAN_Z, alt_gr), pygame.Event(pygame.TEXTINPUT, text="ż"))
    assert box.screen.memory.states["search"].text == "ąż"


def test_undo_stops_repeating_when_ctrl_comes_up(box):
    for x in range(3):
        box.click((2 * x, 5))
    sdl_queue.key(True, pygame.K_z, pygame.KSCAN_Z, pygame.KMOD_LCTRL)
    box.frame(0)
    sdl_queue.key(False, pygame.K_LCTRL, pygame.KSCAN_LCTRL)
    box.frame(1)
    box.frame(2)
    assert len(box.cells()) == 2


def test_on_a_mac_option_types_and_cmd_m_is_left_alone(box, mac):
    assert chord_of(pressed(pygame.K_m, pygame.KSCAN_M, pygame.KMOD_LGUI)) is None
    box.click("search")
    box.send(pressed(pygame.K_o, pygame.KSCAN_O, pygame.KMOD_LALT), pygame.Event(pygame.TEXTINPUT, text="ø"))
    assert box.screen.memory.states["search"].text == "ø"


def test_on_a_mac_delete_deletes_a_selection_and_otherwise_steps_back(box, mac):
    box.drag((5, 5), (7, 5))
    box.keys("n", "n")
    sdl_queue.tap(pygame.K_BACKSPACE, pygame.KSCAN_BACKSPACE)
    box.frame()
    assert (box.screen.span.now, len(box.cells())) == (1, 3)
    box.keys("m")
    box.drag((2, 2), (9, 9))
    sdl_queue.tap(pygame.K_BACKSPACE, pygame.KSCAN_BACKSPACE)
    box.frame()
    assert (box.screen.span.now, box.cells()) == (1, set())


def test_on_a_retina_screen_the_mouse_is_reported_in_points(box):
    box.app.pixel_density = 2
    x, y = box.pixel((20, 15))
    box.drag_pixels((x // 2, y // 2), (x // 2, y // 2))
    assert box.cells() == {(20, 15)}


@pytest.mark.parametrize(
    "desktop", [(1366, 768), (1280, 800), (1440, 900), (1920, 1080), (2880, 1800), (3840, 2160)]
)
def test_the_window_leaves_room_for_the_desktops_bars(desktop):
    width, height = first_size(desktop)
    assert (width <= desktop[0], 540 <= height <= desktop[1] - 120) == (True, True)


@pytest.mark.parametrize("quote", "\"'")
def test_the_file_browser_takes_a_quoted_path(box, tmp_path, quote):
    (tmp_path / "my glider.rle").write_text("bo$2bo$3o!", encoding="utf-8")
    box.keys("ctrl+o")
    box.fill("name", f"{quote}{tmp_path / 'my glider.rle'}{quote}")
    box.keys("enter")
    assert len(box.cells()) == 5


def test_the_file_browser_offers_the_drives(box, tmp_path):
    box.keys("ctrl+o")
    box.click("drives")
    assert tmp_path.anchor in [str(path) for path, _is_folder in box.top._entries]
