"""A pattern file that is opened in the editor goes into the hand."""

import pytest

from game.screens.editor.screen import EditorScreen


@pytest.mark.parametrize(("heading", "name"), [("", "my-ship"), ("#N Little one\n", "Little one")])
@pytest.mark.parametrize("dropped", [True, False])
def test_it_is_held_under_its_name(game, tmp_path, heading, name, dropped):
    path = tmp_path / "my-ship.rle"
    path.write_text(heading + "bo$2bo$3o!", encoding="utf-8")
    game.app.open(EditorScreen(game.app))
    if dropped:
        game.drop(path)
    else:
        game.keys("ctrl+o")
        game.fill("name", str(path))
        game.keys("enter")
    assert game.screen.bench.held.stamp.name == name
    game.click((5, 5))
    assert len(game.screen.level.start_cells) == 5
