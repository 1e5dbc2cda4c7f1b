import threading

import pytest

from game.breeder.aims import GrowthAim
from game.breeder.breeding import Breeding, rounds
from game.breeder.keeping import run_files
from game.breeder.pictures import shape_picture, word_picture
from game.play.stamps import own_stamps
from game.puzzles.campaign.chapters import own_levels
from game.puzzles.check import check
from game.screens.breeder.outlets import creature_demo
from game.screens.breeder.screen import BreederScreen
from game.studio.player import Player
from tests.breeder import judges
from tests.driver import Driver


def enter(game):
    game.click("laboratory")
    game.click("breeder")
    return game.screen


@pytest.fixture
def screen(game):
    """The first run, paused after a few rounds."""
    screen = enter(game)
    game.until(lambda: screen.nursery.breeding.rounds >= 4)
    game.click("run")
    return screen


def click_tile(game, column):
    rect = game.spot("gallery").rect
    at = rect.x + rect.w * column // 4 + 30, rect.y + 30
    game.drag_pixels(at, at)


def cells_of(screen):
    return screen.breeding.aim.cells(screen.watched.seed, screen.watched.blocks)


def test_it_opens_breeding_a_heart_off_the_main_thread(game, monkeypatch):
    game.click("laboratory")
    threads, trial = set(), (kind := type(BreederScreen(game.app).breeding.aim)).trial
    monkeypatch.setattr(kind, "trial", lambda *args: threads.add(threading.current_thread()) or trial(*args))
    game.click("breeder")
    screen = game.screen
    game.until(lambda: screen.nursery.breeding.best.score > 1.3 * screen.nursery.breeding.chance)
    assert screen.breeding.aim.picture.cropped() == shape_picture("Heart")
    assert threads
    assert threading.main_thread() not in threads


def test_pause_step_and_resume_give_the_run_of_the_command(game, screen):
    game.click("growth")
    game.keys("enter")
    paused_at = screen.breeding.rounds
    game.wait(1)
    game.keys("space", "space")
    assert screen.breeding.rounds == paused_at + 2
    game.keys("enter")
    game.until(lambda: screen.nursery.breeding.rounds > paused_at + 4)
    game.click("stop")
    *_earlier, alone = rounds(Breeding(GrowthAim(), 1), screen.breeding.tries)
    assert screen.breeding.history == alone.history
    assert game.top.title == f"Grower {alone.best.score:.0f}"


def test_a_typed_word_becomes_the_aim_and_its_beginnings_are_not_kept(game, screen):
    game.click("word")
    game.keys("h", "i", "space", "5")
    assert screen.breeding.aim.picture.cropped() == word_picture("HI 5")
    game.type("字")
    assert "no letter" in game.toasts
    assert screen.breeding.aim.word == "hi 5"
    assert run_files() == []


def test_a_russian_word_is_typed_letter_by_letter(game, screen):
    game.click("word")
    for letter in "Привет":
        game.type(letter)
    assert screen.breeding.aim.picture.cropped() == word_picture("ПРИВЕТ")


def test_a_drawing_becomes_the_aim_and_is_kept_at_once(game, screen):
    game.click("draw")
    game.click("choice.0")
    assert game.top.problem == "Draw something first"
    x, y = game.spot("pad").rect.topleft
    game.drag_pixels((x + 24, y + 24), (x + 120, y + 24))
    game.drag_pixels((x + 24, y + 96), (x + 24, y + 200))
    game.keys("ctrl+z")
    game.drag_pixels((x + 120, y + 24), (x + 120, y + 24), button=3)
    game.click("choice.0")
    assert set(screen.breeding.aim.picture.cropped()) == {(x, y) for x in range(8) for y in (0, 1)}
    assert len(run_files()) == 1


def test_a_run_is_there_after_leaving_and_after_quitting(game, screen):
    click_tile(game, 1)
    game.click("favour")
    before, favourite = screen.breeding, screen.watched.number
    game.keys("esc")
    game.click("breeder")
    assert game.screen.breeding.history == before.history
    game.keys("space")
    game.app.finish()
    later = Driver(reduced_motion=True)
    screen = enter(later)
    later.app.finish()
    assert screen.breeding.rounds == before.rounds + 1
    assert [each.number for each in screen.nursery.steering.favourites] == [favourite]


def test_a_replaced_run_can_be_taken_up_again_or_deleted(game, screen):
    game.wait(3.5)
    heart = screen.breeding
    game.click("spiral")
    game.wait(3.5)
    game.click("open")
    game.keys("enter")
    assert (screen.breeding.aim, screen.breeding.history) == (heart.aim, heart.history)
    game.click("open")
    game.click("choice.1")
    game.click("choice.0")
    assert len(run_files()) == 1


def test_a_run_is_repeated_by_its_number(game, screen):
    first = screen.breeding.history[0]
    game.click("soup")
    assert (screen.breeding.seed, screen.breeding.history[0] == first) == (2, False)
    game.click("seed")
    game.type("1")
    game.keys("enter")
    assert screen.breeding.history[0] == first


def test_a_meteor_leaves_the_best_on_show(game, screen):
    before = screen.breeding
    game.click("meteor")
    assert not set(screen.breeding.living) & set(before.living)
    assert screen.watched.score >= before.best.score


def test_the_player_picks_the_parents_and_can_go_back(game, screen):
    game.click("fancy")
    first = screen.breeding.living
    game.keys("enter")
    assert screen.breeding.living == first
    for column in (1, 2, 3, 2):
        click_tile(game, column)
    game.click("run")
    parents = {kin.number for child in screen.breeding.living[2:] for kin in child.parents}
    assert parents == {first[1].number, first[3].number}
    assert not screen.nursery.steering.favourites
    game.click("step_back")
    assert screen.breeding.living == first


def test_an_ancestor_goes_to_the_sandbox_while_the_run_waits(game, screen):
    game.click("mother0")
    game.click("run")
    cells = cells_of(screen)
    assert screen.watched.born == 1
    game.click("to_sandbox")
    assert game.cells() == set(cells)
    assert "generation 2" in game.toasts
    assert not screen.nursery.running
    game.keys("esc")
    assert game.screen is screen
    assert screen.nursery.running


def test_the_family_tree_holds_still_for_a_mouse_that_comes_to_click(game, screen):
    game.keys("enter")
    game.point("mother0")
    family = screen.family
    game.until(lambda: screen.settle() or screen.breeding.best is not family)
    assert screen.family is family
    game.wait(1.5)
    game.until(lambda: screen.family is not family or game.wait(0.2))


def test_the_best_becomes_a_stamp(game, screen):
    game.click("keep_stamp")
    game.keys("enter")
    assert [stamp.pattern for stamp in own_stamps()] == [cells_of(screen).cropped()]


def test_the_best_becomes_a_level_to_play(game, screen):
    game.click("save_level")
    game.keys("enter")
    (entry,) = own_levels()
    assert check(entry.level).ok
    assert game.screen.level == entry.level


def test_a_clip_goes_from_the_seed_to_what_was_scored(game, screen, monkeypatch):
    demos = []
    monkeypatch.setattr("game.screens.puzzle.exporting.render", lambda demo, *_a, **_k: demos.append(demo))
    game.click("export_clip")
    assert demos == [creature_demo(screen.breeding.aim, screen.watched, game.app.theme.id)]
    player, start = Player(demos[0]), set(cells_of(screen))
    assert set(player.board(0.5).cells()) == start
    assert set(player.board(demos[0].seconds).cells()) == judges.later(start, screen.breeding.aim.generations)
