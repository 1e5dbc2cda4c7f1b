"""Cards: those that a level needs, those that are earned, and the field guide."""

import json
from dataclasses import replace

import pygame
import pytest

from game.play.pieces import Piece
from game.puzzles.campaign.album import CardAlbum
from game.puzzles.campaign.chapters import chapters
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.files.reader import parse_level
from game.screens.puzzle.screen import PlayedFrom, PuzzleScreen
from tests.driver import Driver

LEVEL = parse_level("""format = 1
title = "Range"
size = [30, 30]
generations = 70
start = [{ stamp = "glider", at = [2, 2] }]
tools = { stamps = { eater = 1, block = 1, glider = 1 } }
goal = [{ kind = "pattern", stamp = "eater", alone = true }]
""")
EATER = Piece("eater", at=(14, 14))


def play(game, level, *pieces, progress=True):
    screen = PuzzleScreen(game.app, level, PlayedFrom(PlayerProgress(print) if progress else None))
    game.app.open(screen)
    screen.session.place(pieces)
    game.send()
    return screen


def run(game):
    game.keys("enter")
    game.wait(8, frame=0.5)


def seen():
    return PlayerProgress(print).seen_cards


def test_a_needed_card_is_beside_the_board_at_first_and_then_waits_to_be_asked_for(game):
    level = replace(LEVEL, cards=("torus", "birth"))
    screen = play(game, level)
    assert (game.top, screen.card_column.shown.id) == (screen, "torus")
    assert game.spot("card_frame").rect.right <= screen.view.rect.left
    game.click("card_right")
    assert screen.card_column.shown.id == "birth"
    game.keys("esc")
    screen = play(game, level)
    assert screen.card_column.shown is None
    game.click("card")
    assert screen.card_column.shown.id == "torus"


def test_a_reward_comes_with_the_win_and_not_with_a_miss(game):
    screen = play(game, replace(LEVEL, rewards=("torus",)))
    run(game)
    assert "torus" not in seen()
    screen.session.place((EATER,))
    run(game)
    assert screen.card_column.shown.id == "torus"
    assert "torus" in seen()


@pytest.mark.parametrize(
    ("piece", "found"),
    [
        (Piece("block", at=(10, 10)), {"glider-block"}),
        (Piece("block", at=(15, 10)), {"block-pull"}),
        (Piece("glider", at=(2, 14), flip=True, rotate=180), {"mirror-images"}),
        (Piece("glider", at=(11, 12), rotate=180), {"head-on"}),
        (EATER, {"eater"}),
        (Piece("block", at=(24, 4)), set()),
    ],
)
def test_a_card_is_found_by_a_run_that_shows_its_reaction_whichever_way_round(game, piece, found):
    play(game, LEVEL, piece)
    assert not seen()  # The forecast earns nothing.
    run(game)
    assert seen() == found


def test_a_test_play_earns_nothing(game):
    play(game, replace(LEVEL, rewards=("torus",)), EATER, progress=False)
    run(game)
    assert not seen()


def test_cards_seen_in_the_first_release_stay_earned_and_the_rest_are_to_find(game, home):
    home.mkdir(exist_ok=True)
    (home / "progress.json").write_text(json.dumps({"format": 1, "levels": {}, "cards": ["eater"]}))
    play(game, LEVEL)
    game.click("guide")
    found = {page.card.id: page.found for page in game.top.pages}
    assert (found["eater"], found["birth"]) == (True, False)


def test_the_rewards_of_a_level_won_earlier_are_earned():
    progress = PlayerProgress(print)
    levels = [entry.level for chapter in chapters() for entry in chapter.every if entry.level]
    rewards = {id for level in levels for id in level.rewards}
    assert not rewards & CardAlbum(progress).earned()
    for level in (level for level in levels if level.rewards):
        progress.change(level, None, lambda record: replace(record, won=True))
    assert rewards <= CardAlbum(progress).earned()


@pytest.mark.parametrize("size", [(800, 540), (1280, 720)])
@pytest.mark.parametrize("in_guide", [False, True])
def test_toasts_leave_a_cards_title_alone(size, in_guide):
    game = Driver(size, language="en")
    screen = play(game, replace(LEVEL, cards=("torus",)))
    if in_guide:
        game.click("guide")
    titles, draw = [], screen.draw
    screen.draw = lambda ui: (draw(ui), titles.append(ui.keep_clear))
    game.app.draw()

    def pixels():
        return [pygame.image.tobytes(game.app.surface.subsurface(title), "RGB") for title in titles[-1]]

    before = pixels()
    for n in range(3):
        game.app.say(f"{n} " + "A long piece of news. " * 5)
    game.app.draw()
    assert before and pixels() == before
    game.app.finish()
