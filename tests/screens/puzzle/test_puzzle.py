"""Playing levels through input events."""

import pytest

from game.puzzles.campaign.chapters import chapters
from game.puzzles.campaign.progress import PlayerProgress
from game.screens.level_screens import level_screen
from game.screens.puzzle.screen import PlayedFrom, PuzzleScreen
from game.screens.puzzle.win import WinDialog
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
    game.drag((11, 12), (12, 12))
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


def test_placements_are_stored_as_time_passes_without_crowding_out_the_attempts_that_were_run(game, level):
    play(game, level)
    game.click((10, 10))
    run(game)
    game.click("retry")
    for x in (11, 12, 13):
        game.click((x, 10))
        game.wait(5, frame=1)
    stored = PlayerProgress(print).record(game.screen.level, level).attempts
    assert [game.screen.level.cost(attempt) for attempt in stored] == [1, 4]


def test_a_saved_file_reloads_and_a_broken_one_leaves_the_last_good_version(game, level):
    play(game, level)
    level.write_text(CATCH.replace("generations", "generatons"), encoding="utf-8")
    game.wait(1)
    assert "catch.toml:5:" in game.screen.file_error
    assert game.screen.level.title == "Catch"
    level.write_text(CATCH.replace("Catch", "Mended"), encoding="utf-8")
    game.wait(1)
    assert (game.screen.level.title, game.screen.file_error) == ("Mended", "")


def test_a_win_exports_a_clip(game, level, home):
    play(game, level)
    win(game)
    game.click("choice.3")
    (clip,) = (home / "clips").iterdir()
    assert clip.read_bytes().startswith(b"GIF89a")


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
        box = bench.held.placed((0, 0)).cells.box
        self.walk((wanted.box.x - box.x, wanted.box.y - box.y))
        self.press("space")


@pytest.mark.parametrize("chapter", chapters(), ids=lambda chapter: chapter.title)
def test_every_level_of_pieces_can_be_won_by_keyboard(game, chapter):
    game.app.surface = game.app.surface.subsurface(0, 0, 800, 540).copy()
    for entry in (entry for entry in chapter.every if entry.level):
        screen = level_screen(game.app, entry.level, PlayedFrom(None))
        if not isinstance(screen, PuzzleScreen):
            continue
        game.app.open(screen)
        game.keys("k")
        for piece in entry.level.solution:
            Typist(game).place(piece)
        run(game)
        assert isinstance(game.top, WinDialog), entry.level.id
        game.keys("enter")
