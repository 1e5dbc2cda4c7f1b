"""Identify the selection, in the window."""

import threading

import pygame
import pytest

from game.screens.sandbox import identifying
from game.screens.sandbox.screen import SandboxScreen
from game.ui import clipboard
from tests.driver import Driver


@pytest.fixture
def box(game):
    game.click("sandbox")
    return game


def put(box, text, cell):
    box.paste(text)
    box.click(cell)
    box.keys("esc")


def test_only_the_selection_is_identified_and_its_code_can_be_copied(box):
    put(box, "xq4_6frc", (20, 20))
    put(box, "3o!", (40, 40))
    box.keys("m")
    box.drag((12, 12), (28, 28))
    box.keys("ctrl+shift+i")
    assert (box.top.title, box.top.identity.headline) == ("Lightweight spaceship", "c/2 spaceship, period 4")
    box.click("choice.2")
    assert clipboard.paste() == "xq4_6frc"
    box.click("choice.1")
    assert "Cells: 9 to 12" in clipboard.paste()


def test_with_no_selection_it_takes_the_board_and_the_picture_moves():
    box = Driver()
    box.click("sandbox")
    put(box, "3o!", (40, 40))
    box.keys("ctrl+shift+i")
    pictures = set()
    for _frame in range(4):
        box.wait(0.25)
        pictures.add(pygame.image.tobytes(box.app.surface, "RGB"))
    assert box.top.title == "Blinker" and len(pictures) > 1
    box.app.finish()


def test_an_empty_board_brings_a_message(box):
    box.keys("ctrl+shift+i")
    assert isinstance(box.top, SandboxScreen) and "no live cells" in box.toasts


def test_the_window_goes_on_meanwhile_and_esc_stops_the_work(box, monkeypatch):
    put(box, "3o!", (40, 40))
    started, stopped = threading.Event(), threading.Event()

    def endless(_cells, _world, _catalogue, progress, **_options):
        try:
            while not stopped.wait(0.001):
                started.set()
                progress(0.5)
        finally:
            stopped.set()

    monkeypatch.setattr(identifying, "investigate", endless)
    box.settles = False
    box.keys("ctrl+shift+i")
    box.until(started.is_set)
    box.keys("esc")
    assert stopped.wait(5) and isinstance(box.top, SandboxScreen)
