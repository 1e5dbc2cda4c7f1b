import shutil
from dataclasses import replace

import pygame
import pytest

from game.base.i18n import use_language
from game.base.paths import home, shipped
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.files.reader import load_level
from game.puzzles.files.writer import level_text
from game.puzzles.yesterday.drawing import puzzle_from_drawing
from game.puzzles.yesterday.puzzle import MAX_SIDE, Known
from game.screens.puzzle.screen import PlayedFrom
from game.screens.sandbox.screen import SandboxScreen
from game.screens.yesterday.screen import YesterdayScreen
from tests.driver import Driver

LEVELS = sorted((shipped("levels") / "07-yesterday").glob("[0-9]*.toml"))


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    use_language("en")


class Player(Driver):
    def __init__(self, path=LEVELS[1], size=(800, 600), keeps=True, **settings):
        super().__init__(size, **settings)
        self.level, self.path = load_level(path), path
        self.answer = list(self.level.united(self.level.solution))
        self.dead = [cell for cell in self.level.zone if cell not in self.answer]
        progress = PlayerProgress(self.app.warn) if keeps else None
        self.app.open(YesterdayScreen(self.app, self.level, PlayedFrom(progress, path)))
        self.app.settle()

    def pixel(self, where):
        return super().pixel(where) if isinstance(where, str) else self.screen.places[0].of(where).center

    @property
    def session(self):
        return self.screen.session

    @property
    def marks(self):
        return [list(self.session.puzzle.pattern(bits)) for bits in self.session.marks.all]

    @property
    def stars(self):
        return PlayerProgress(print).record(self.level, self.path).stars


def test_clicking_the_answer_wins_three_stars_and_it_can_be_watched():
    player = Player()
    for cell in player.answer:
        assert not player.session.won
        player.click(cell)
    assert player.stars == (True, True, True)
    assert "R-pentomino" in player.screen.victory.caption
    player.click("choice.1")
    assert isinstance(player.screen, SandboxScreen)
    assert player.screen.clock.running


def test_the_keyboard_alone_wins_and_enter_goes_on():
    player = Player()
    for (x, y), key in [(player.dead[0], "x"), *((cell, "space") for cell in player.answer)]:
        player.keys(*["left"] * 6, *["up"] * 6, *["right"] * x, *["down"] * y, key)
    assert player.marks == [player.answer, player.dead[:1]]
    assert player.stars == (True, True, True)
    player.keys("enter")
    assert not isinstance(player.screen, YesterdayScreen)


def slip(player):
    """Mark live squares dead until a contradiction shows, and take the marks back."""
    for cell in player.answer:
        if not player.session.broken:
            player.click(cell, 3)
    assert player.session.broken
    player.keys("ctrl+n" if player.session.marks.tried is None else "esc")


@pytest.mark.parametrize(("slips", "star"), [(2, True), (3, False)])
def test_the_second_star_allows_two_slips_even_across_a_restart(slips, star):
    player = Player()
    for _n in range(slips):
        slip(player)
        player.keys("shift+w")
        slip(player)
    player.wait(5)
    again = Player()
    for cell in again.answer:
        again.click(cell)
    assert again.stars == (True, star, True)
    again.click("choice.2")
    for cell in again.answer:
        again.click(cell)
    assert again.stars == (True, True, True)


def test_a_hint_that_lays_bare_another_wrong_mark_is_no_slip():
    player = Player(LEVELS[3])
    player.click((0, 6))
    player.click((2, 5), 3)
    assert not player.session.broken
    slips = player.session.slips
    player.keys("shift+t", "shift+t", "shift+t")
    assert player.session.broken
    assert player.session.slips == slips


def test_a_mark_is_made_changed_and_rubbed_out_and_given_squares_take_none():
    player = Player()
    cell = player.dead[0]
    player.click(cell)
    assert player.marks == [[cell], []]
    player.click(cell, 3)
    assert player.marks == [[], [cell]]
    player.click("erase")
    player.click(cell)
    player.click(next(iter(player.level.start_cells)))
    assert player.marks == [[], []]


def test_a_drag_skips_no_square_spares_marks_and_is_one_undo():
    player = Player(LEVELS[-1])
    row = [cell for cell in player.level.zone if cell[1] == 6]
    player.click(row[2])
    player.drag(row[0], row[-1], 3)
    assert player.marks == [[row[2]], row[:2] + row[3:]]
    player.keys("ctrl+z")
    assert player.marks == [[row[2]], []]
    player.keys("ctrl+y")
    assert len(player.marks[1]) == len(row) - 1


def test_pointing_at_either_board_lights_both():
    player = Player()

    def pictures():
        return [
            pygame.image.tobytes(player.app.surface.subsurface(p.rect), "RGB") for p in player.screen.places
        ]

    dark = pictures()
    player.point((2, 2))
    lit = pictures()
    player.send(pygame.Event(pygame.MOUSEMOTION, pos=player.screen.places[1].of((2, 2)).center))
    assert pictures() == lit
    assert all(before != after for before, after in zip(dark, lit, strict=True))


def test_a_what_if_meets_a_contradiction_and_is_taken_back_or_kept():
    player = Player(LEVELS[0])
    player.click(player.answer[0])
    player.keys("shift+w")
    for cell in player.answer:
        player.click(cell, 3)
    assert player.marks == [player.answer[:1], player.answer[1:]]
    assert player.session.broken
    player.keys("esc")
    assert (player.marks, player.session.broken) == ([player.answer[:1], []], 0)
    player.keys("shift+w")
    player.click(player.answer[1], 3)
    player.click("keep_what_if")
    assert player.session.marks.tried is None
    assert player.marks == [player.answer[:1], player.answer[1:2]]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_hints_alone_win_at_the_cost_of_a_star_and_everything_fits(language):
    player = Player(LEVELS[12], language=language)
    player.click(player.dead[0])
    player.click("hint")
    assert player.session.record.hints == 0
    for _press in range(2 * len(player.level.zone) + 2):
        if not player.session.won:
            player.click("hint")
            player.point(player.dead[0])
            assert player.app.clipped == []
    assert player.stars == (True, True, False)


def test_a_hint_stays_until_its_marks_are_made_by_hand():
    player = Player()
    player.click("hint")
    player.click("hint")
    alive, dead = map(player.session.puzzle.pattern, player.session.hint.found)
    for cell in alive | dead:
        assert player.session.hint
        player.click(cell, 1 if cell in alive else 3)
    assert player.session.hint is None


def test_marks_are_on_disk_within_seconds_and_gone_after_a_win():
    player = Player()
    player.click(player.dead[0], 3)
    player.wait(6)
    again = Player()
    assert again.marks == [[], player.dead[:1]]
    for cell in again.answer:
        again.click(cell)
    assert Player().session.marks.all == Known()


def test_an_unfinished_what_if_comes_back_and_can_still_be_taken_back():
    player = Player()
    player.click(player.answer[0])
    player.keys("shift+w")
    player.click(player.dead[0], button=3)
    player.wait(5)
    marks, again = player.session.marks, Player()
    assert (again.session.marks, marks.tried.squares.bit_count()) == (marks, 1)
    again.keys("esc")
    assert again.session.marks == (marks.firm, None)


def test_a_test_play_leaves_no_trace():
    player = Player(keeps=False)
    player.click(player.dead[0], 3)
    player.keys("esc")
    assert not (home() / "yesterday.json").exists()


def test_a_saved_file_is_reloaded_and_a_spoilt_one_is_reported(tmp_path):
    player = Player(shutil.copy(LEVELS[1], tmp_path / "mine.toml"))
    player.click(player.dead[0], 3)
    text = player.path.read_text().replace(player.level.title, "Renamed")
    player.path.write_text(text)
    player.wait(1)
    assert (player.screen.level.title, player.marks) == ("Renamed", [[], player.dead[:1]])
    player.path.write_text(text.replace("generations = 1", "generations = 20"))
    player.wait(1)
    assert "not a Yesterday puzzle" in player.screen.file_error


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_largest_board_fits_the_smallest_window(language, tmp_path):
    level = load_level(LEVELS[-1])
    path = tmp_path / "large.toml"
    large = replace(level, world=replace(level.world, width=MAX_SIDE, height=MAX_SIDE))
    path.write_text(level_text(puzzle_from_drawing(large, 2)))
    player = Player(path, (800, 540), language=language)
    for chord in ("left", "shift+w", "space"):
        player.keys(chord)
        assert player.app.clipped == []
    assert all(player.app.surface.get_rect().contains(place.rect) for place in player.screen.places)


def test_one_escape_leaves_after_a_win():
    player = Player()
    for cell in player.answer:
        player.click(cell)
    player.wait(0.2)
    assert player.screen.victory
    player.keys("esc")
    assert not any(isinstance(layer, YesterdayScreen) for layer in player.app.stack)


def test_a_hint_takes_the_cursor_to_its_clue_and_its_button_says_what_it_will_do():
    player = Player(LEVELS[7])
    player.keys("shift+t", "shift+t")
    assert player.session.hint.clues >> player.screen.marker.square & 1
    assert player.spot("hint").tip.startswith("Mark it")


def test_a_brief_that_promises_no_supposing_is_right():
    promising = [path for path in LEVELS if "No supposing" in load_level(path).brief]
    assert {Player(path).session.difficulty for path in promising} == {2}
