"""Apgcodes in and out of the sandbox."""

import threading

import pytest

from game.screens.board import selection
from game.ui import clipboard


@pytest.fixture
def box(game):
    game.click("sandbox")
    game.paste("xs14_69bo8a6")
    game.click((11, 11))
    game.keys("esc")
    clipboard.copy("nothing")
    return game


def test_the_selections_code_is_found_off_the_event_loop(box, monkeypatch):
    threads, code_of = set(), selection.code_of
    monkeypatch.setattr(
        selection, "code_of", lambda *args: threads.add(threading.get_ident()) or code_of(*args)
    )
    box.keys("ctrl+a", "r", "ctrl+shift+g")
    assert clipboard.paste() == "xs14_69bo8a6" and threads - {threading.get_ident()}


def test_a_selection_that_does_not_repeat_says_so(box):
    box.paste("b2o$2o$bo!")
    box.click((25, 25))
    box.keys("esc", "ctrl+a", "ctrl+shift+g")
    assert clipboard.paste() == "b2o$2o$bo!" and "no apgcode" in str(box.toasts)


def test_the_census_lists_and_copies_codes(box):
    box.keys("shift+i")
    assert (box.top.counts, box.top.codes) == ([("still life of 14 cells", 1)], ["xs14_69bo8a6"])
    box.keys("enter")
    assert clipboard.paste() == "xs14_69bo8a6"
