"""The empty sandbox's suggestions, and the palette's name for the stamp in hand."""

import pytest

from game.life.rule import Rule
from game.life.world import Edges, World
from game.play.suggestions import suggestions
from game.ui.frame import Ui


def offered(game):
    return [spot.id for spot in game.app.inputs.spots if spot.id.startswith("try_")]


@pytest.mark.parametrize("id", ["gun", "r-pentomino", "pulsar", "soup"])
def test_a_suggestion_sets_something_running_and_they_return_with_an_empty_board(game, id):
    game.click("sandbox")
    game.click(f"try_{id}")
    assert game.screen.clock.running and game.cells() and not offered(game)
    game.keys("ctrl+n")
    assert f"try_{id}" in offered(game)


def test_only_what_works_in_the_world_is_suggested():
    def ids(world):
        return [each.stamp.id for each in suggestions(world)]

    assert ids(World(width=12, height=12, edges=Edges.TORUS)) == ["r-pentomino"]
    assert "gun" not in ids(World(Rule.parse("HighLife")))
    assert "replicator" in ids(World(Rule.parse("HighLife")))


def test_the_palette_names_the_stamp_in_hand(game, monkeypatch):
    game.click("sandbox")
    written, write = [], Ui.text
    monkeypatch.setattr(
        Ui,
        "text",
        lambda ui, text, rect, *a, **k: (written.append((text, rect)), write(ui, text, rect, *a, **k)),
    )
    game.keys("3")
    assert "Eater" in [text for text, rect in written if game.spot("in_hand").rect.contains(rect)]
