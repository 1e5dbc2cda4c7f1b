"""Playing levels through input events."""

import pytest

from game.puzzles.campaign import chapters
from game.screens.dialogs.win import WinDialog
from game.screens.ending import EndingScreen
from game.screens.puzzle import PuzzleScreen
from tests.driver import Driver, key_events

CATCH = """format = 1
title = "Catch"
hints = ["Face the glider."]
size = [20, 20]
generations = 60
start = [{ stamp = "glider", at = [1, 1] }]
build = [{ rect = [9, 9, 8, 8] }]
tools = { stamps = { eater = 1 }, cells = 4 }
goal = [{ kind = "pattern", stamp = "eater", alone = true }]
solution = [{ stamp = "eater", at = [12, 12] }]
"""


@pytest.fixture
def level(tmp_path):
    (tmp_path / "catch.toml").write_text(CATCH, encoding="utf-8")
    return tmp_path / "catch.toml"


def play(game, path):
    game.app.open_file(path)
    game.send()


def run(game):
    game.keys("enter")
    game.wait(8, frame=0.5)


def win(game):
    game.keys("1")
    game.click((14, 14))
    run(game)
    assert isinstance(game.top, WinDialog)


def test_a_miss_explains_itself_and_retry_keeps_the_placements(game, level):
    play(game, level)
    game.keys("1")
    game.click((13, 14))
    run(game)
    assert game.screen.span.now == game.screen.session.verdict.miss.generation
    game.click("retry")
    assert (game.screen.span.now, len(game.cells())) == (0, 12)
    game.click((11, 12))  # Picks the eater up again.
    game.click((14, 14))
    run(game)
    assert game.screen.session.record.stars == (True, True, True)


def test_illegal_placements_are_refused_with_the_reason(game, level):
    play(game, level)
    game.click((5, 15))
    assert "outside the build zone" in game.toasts
    game.drag((9, 9), (16, 9))
    assert game.screen.level.cost(game.screen.session.attempt.placements) == 4


def test_hints_cost_a_star_and_end_with_a_piece(game, level):
    play(game, level)
    game.keys("f3", "enter", "enter", "enter")
    assert game.screen.session.record.hints == 2
    win(game)
    assert game.screen.session.record.stars == (True, True, False)


def test_progress_and_attempts_survive_a_restart_a_rename_and_an_edit(game, level):
    play(game, level)
    win(game)
    game.app.finish()
    renamed = level.rename(level.with_name("other.toml"))
    renamed.write_text(CATCH.replace("Catch", "Caught"), encoding="utf-8")
    again = Driver()
    play(again, renamed)
    assert again.screen.session.record.cost == 7
    assert again.screen.session.verdict.won
    again.keys("ctrl+n", "f6")
    again.wait(8, frame=0.5)
    assert isinstance(again.top, WinDialog)
    again.app.finish()


def test_a_saved_file_reloads_and_a_broken_one_leaves_the_last_good_version(game, level):
    play(game, level)
    level.write_text(CATCH.replace("generations", "generatons"), encoding="utf-8")
    game.wait(1)
    assert "catch.toml:5:" in game.screen.file_error
    assert game.screen.level.title == "Catch"
    level.write_text(CATCH.replace("Catch", "Mended"), encoding="utf-8")
    game.wait(1)
    assert (game.screen.level.title, game.screen.file_error) == ("Mended", "")


def test_dropped_levels_join_my_levels_even_when_broken(game, level):
    level.with_name("bad.toml").write_text("format = 1\nsize = 3", encoding="utf-8")
    game.drop(level.with_name("bad.toml"))
    game.drop(level)
    game.keys("esc")
    game.click("levels")
    game.keys("shift+tab", "end", "enter", "enter")
    assert "bad.toml" in game.toasts
    game.keys("right", "enter")
    assert game.screen.level.title == "Catch"


def test_a_win_exports_a_clip(game, level, home):
    play(game, level)
    win(game)
    game.app.change_settings(gif=True)
    game.click("choice.2")
    (clip,) = (home / "clips").iterdir()
    assert clip.read_bytes().startswith(b"GIF89a")


def test_the_daily_puzzle_can_be_saved_as_a_level_that_passes_the_check(game, home, cli):
    game.click("levels")
    game.keys("shift+tab", "end", "up", "enter", "enter")
    while game.top.floats:
        game.keys("enter")
    game.keys("ctrl+shift+s", "enter")
    assert cli("level", "check", home / "levels")[0] == 0


class Typist:
    """Places pieces with the keyboard alone, and does not wait for frames."""

    def __init__(self, game):
        self.game, self.screen = game, game.screen

    def press(self, *chords):
        for chord in chords:
            for event in key_events(chord):
                self.game.app.handle(event)

    def walk(self, cell):
        for axis, (less, more) in enumerate((("left", "right"), ("up", "down"))):
            while gap := cell[axis] - self.screen.view.cursor[axis]:
                self.press("shift+" * (abs(gap) >= 5) + (more if gap > 0 else less))

    def place(self, piece):
        level, bench = self.screen.level, self.screen.bench
        if piece.stamp is None:
            self.press("q")
            for cell in level.cells(piece):
                self.walk(cell)
                self.press("space")
            return
        wanted = piece.laid(level.world.rule, level.shapes)
        self.press(str(1 + [stamp.id for stamp in self.screen.stamps].index(piece.stamp)))
        self.press(*["p"] * (piece.phase or 0), *["x"] * piece.flip)
        for _ in range(6):
            if bench.held.shape != wanted.cropped():
                self.press("r")
        box = wanted.box
        self.walk((box.x + box.w // 2, box.y + box.h // 2))
        self.press("space")


def test_the_whole_campaign_can_be_won_by_keyboard_and_has_an_ending(game):
    game.app.surface = game.app.surface.subsurface(0, 0, 800, 540).copy()
    game.keys("enter", "enter")
    for entry in (entry for chapter in chapters() for entry in chapter.entries):
        while game.top.floats:
            game.keys("enter")
        assert isinstance(game.top, PuzzleScreen)
        assert game.top.level.id == entry.level.id
        game.keys("k")
        for piece in entry.level.solution:
            Typist(game).place(piece)
        run(game)
        assert isinstance(game.top, WinDialog), entry.level.id
        game.keys("enter")
    assert isinstance(game.top, EndingScreen)


def test_keys_that_arrive_in_one_slow_frame_meet_the_new_card_first(game):
    game.click("levels")
    game.send(*key_events("enter"), *key_events("enter"))
    assert isinstance(game.top, PuzzleScreen)
    assert not game.screen.clock.running
