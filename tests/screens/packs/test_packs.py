"""Packs and hand-ins in the window, through input events."""

import json
import shutil
import tomllib
from dataclasses import replace

import pygame
import pytest

from game.base.i18n import use_language
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.files.writer import level_text
from game.puzzles.packs.shelf import kept_packs, load_pack
from game.screens.levels.chapter_end import ChapterEndScreen
from game.screens.levels.screen import LevelsScreen
from game.screens.packs.replaying import HandInDialog
from tests.driver import Driver
from tests.puzzles.packs.samples import CARD, CATCH, NAMES, hand_in, make_pack
from tests.screens.test_fit import faults


@pytest.fixture
def week(tmp_path):
    return make_pack(tmp_path / "week")


@pytest.fixture
def built(week, cli):
    cli("pack", "build", week, "-o", week.with_suffix(".zip"))
    return week.with_suffix(".zip")


def win(game, pieces):
    """Ends with the way onward under Enter."""
    screen = game.screen
    screen.show_solution(pieces, run=True)
    while not (game.top.floats or getattr(screen, "victory", None)):
        game.wait(2, frame=0.5)
        assert game.app.time < 300


def win_catch(game):
    game.keys("enter")
    game.paste('format = 2\nanswer = [{ level = "catch", pieces = [{ stamp = "eater", at = [12, 12] }] }]')
    game.keys("enter")
    game.wait(8, frame=0.5)


def test_a_pack_is_played_in_order_handed_in_and_marked(game, week, built, home, cli):
    game.drop(built)
    game.keys("enter")
    for entry in load_pack(week).every:
        assert (game.screen.level.title, game.screen.level.solution) == (entry.level.title, ())
        win(game, entry.level.solution)
        game.keys("enter")
    assert isinstance(game.top, ChapterEndScreen)
    game.keys("enter")
    campaign = game.top.campaign
    assert (campaign.star_totals(campaign.chapters[0].every), campaign.star_totals()[0]) == ((12, 12), 0)
    game.click("hand_in")
    game.type("Аня")
    game.keys("enter", "enter")
    marked = map(json.loads, cli("pack", "mark", built, home / "week-1-аня.toml", "--json")[1].splitlines())
    assert [(row["player"], row["level"], row["won"]) for row in marked] == [("Аня", n, True) for n in NAMES]

    records = PlayerProgress(print).records
    game.drop(home / "week-1-аня.toml")
    yesterday_stars = []
    for name in NAMES:
        assert game.screen.level == kept_packs()[0].by_name[name].level
        while not (game.top.floats or getattr(game.screen, "victory", None)):
            game.wait(2, frame=0.5)
        if victory := getattr(game.screen, "victory", None):
            yesterday_stars += victory._earned
        game.keys("enter")
    assert yesterday_stars == [True], "a hand-in tells of neither slips nor hints"
    assert isinstance(game.top, HandInDialog)
    assert [outcome.cost for outcome in game.top.outcomes] == [e.level.par for e in load_pack(week).every]
    assert PlayerProgress(print).records == records


def test_a_pack_stays_with_its_own_stars_and_they_return_with_it(game, tmp_path):
    game.drop(make_pack(tmp_path / "two", "Two", a=CATCH))
    game.drop(make_pack(tmp_path / "one", "One", a=CATCH, b="format = 1"))
    assert "1 level of this pack is broken" in game.toasts
    win_catch(game)
    shutil.rmtree(tmp_path / "two")
    game.keys("enter", "enter", "esc")
    game.click("levels")

    def stars():
        return {pack.title: game.top.campaign.star_totals(pack.every)[0] for pack in kept_packs()}

    assert stars() == {"One": 3, "Two": 0}
    game.keys("home", "delete", "enter")
    assert stars() == {"Two": 0}
    game.drop(tmp_path / "one" / "pack.toml")
    assert stars() == {"One": 3, "Two": 0}
    game.keys("enter")
    assert "b.toml" in game.toasts


def test_a_built_level_leaks_nothing(game, built, home):
    game.drop(built)
    game.keys("ctrl+e", "enter", "shift+t", "enter", "enter")
    assert (game.screen.session.record.hints, len(game.screen.session.given_away)) == (1, 0)
    game.keys("ctrl+shift+s", "enter")
    saved = tomllib.loads((home / "levels" / "catch.toml").read_text())
    assert (saved["par"], "solution" in saved) == (7, False)


def test_a_pack_brings_its_own_cards(game, tmp_path):
    level = CATCH.replace("format = 1", 'format = 2\ncards = ["birth"]\nrewards = ["prize"]')
    cards = {"cards/birth": CARD, "cards/01-prize": CARD.replace("Own card", "Prize")}
    game.drop(make_pack(tmp_path / "p", a=level, **cards))
    game.keys("enter")
    assert game.screen.card_column.shown.title == "Own card"
    game.click("back")
    win_catch(game)
    assert "Prize" in [card.title for card in game.screen.card_column.cards]


def test_a_pack_s_cards_join_the_field_guide_and_a_reward_must_be_won(game, tmp_path):
    def last_pages():
        game.keys("shift+g")
        pages = [(page.card.title, page.found, page.source) for page in game.top.pages[-2:]]
        game.keys("escape")
        return pages

    level = CATCH.replace("format = 1", 'format = 2\ncards = ["birth"]\nrewards = ["prize"]')
    cards = {"cards/birth": CARD, "cards/prize": CARD.replace("Own card", "Prize")}
    game.drop(make_pack(tmp_path / "p", a=level, b=CATCH.replace('"catch"', '"more"'), **cards))
    assert last_pages() == [("Own card", True, "Catch"), ("Prize", False, "Catch")]
    win_catch(game)
    game.keys("escape", "escape")
    assert isinstance(game.screen, LevelsScreen)
    assert last_pages() == [("Own card", True, "Catch"), ("Prize", True, "Catch")]


@pytest.mark.parametrize("name", NAMES)
def test_a_solution_is_copied_as_short_text_and_pasted_back(game, week, name):
    level = load_pack(week).by_name[name].level
    game.drop(week)
    game.keys(*["right"] * NAMES.index(name), "enter")
    game.screen.show_solution(level.solution)
    game.send()
    game.keys("ctrl+shift+b")
    text = pygame.scrap.get_text()
    game.app.close(game.screen)
    assert len(text) < 200
    game.paste(f"```toml\n{text}```".replace("\n", "\r\n"))
    assert game.screen.level == level
    game.keys("ctrl+shift+b")
    assert tomllib.loads(pygame.scrap.get_text())["answer"] == tomllib.loads(text)["answer"]


@pytest.mark.parametrize(
    ("change", "message"), [({"level": "wire"}, "another level"), ({"pieces": '{ cells = "O" }'}, "No cells")]
)
def test_a_pasted_solution_that_does_not_belong_changes_nothing(game, week, tmp_path, change, message):
    game.drop(week)
    game.keys("enter")
    game.paste(hand_in(tmp_path / "h.toml", **change).read_text())
    assert (message in game.toasts, game.screen.session.attempt.placements) == (True, ())


def test_a_hand_in_asks_for_its_pack(game, tmp_path, home):
    game.drop(hand_in(tmp_path / "h.toml"))
    assert ("Open its pack first" in game.toasts, (home / "levels").exists()) == (True, False)


def test_my_levels_are_arranged_and_exported(game, home):
    (home / "levels").mkdir(parents=True)
    for name in "abc":
        (home / "levels" / f"{name}.toml").write_text(CATCH.replace('"catch"', f'"{name}"'))
    game.click("levels")
    game.click("own")
    game.click("arrange")
    game.type("Club night")
    game.fill("author", "Room 12")
    game.click("box.2")
    game.click("tick")
    game.click("box.2")
    game.keys("shift+down", "shift+down")
    game.click("up")
    game.click("save")
    game.keys("enter")
    pack = load_pack(home / "club-night.zip")
    assert (pack.title, pack.heading.author, list(pack.by_name)) == ("Club night", "Room 12", ["b", "c"])
    assert [(entry.level.par, entry.level.solution) for entry in pack.every] == [(7, ())] * 2
    game.keys("esc")
    game.click("arrange")
    assert [entry.name for entry in game.top.arrangement.chosen] == ["b", "c"]


def test_a_kept_pack_is_rearranged_with_its_stars(game, week):
    game.drop(week)
    win_catch(game)
    game.app.close(game.top)
    game.app.close(game.top)
    game.keys("ctrl+shift+a", "shift+down")
    game.fill("title", "Renamed")
    game.wait(5, frame=1)
    assert kept_packs()[0].title == "Renamed"
    game.click("back")
    assert isinstance(game.top, LevelsScreen)
    pack = game.top.campaign.chapters[0]
    assert (pack.title, list(pack.by_name)[:2]) == ("Renamed", ["wire", "catch"])
    assert [game.top.campaign.won(entry) for entry in pack.every[:2]] == [False, True]


def test_an_arrangement_that_cannot_be_saved_is_not_dropped_unasked(game, week, home):
    game.drop(week)
    game.keys("ctrl+shift+a", "shift+down")
    shutil.rmtree(home / "packs")
    (home / "packs").touch()
    game.click("back")
    assert "cannot" in game.top.text


def test_a_new_player_sees_nothing_of_packs(game):
    game.click("levels")
    assert not {"hand_in", "pack_menu"} & {spot.id for spot in game.app.inputs.spots}


@pytest.mark.parametrize("language", ["en", "ru"])
def test_it_all_fits_the_smallest_window_whatever_the_title(tmp_path, home, language):
    game, found = Driver((800, 600), language=language, reduced_motion=True), []
    long = replace(load_pack(make_pack(tmp_path / "c", a=CATCH)).every[0].level, title="Long " * 40)
    game.drop(make_pack(tmp_path / "p", "Long " * 40, a=level_text(long)))
    win_catch(game)
    (home / "levels").mkdir()
    (home / "levels" / "a.toml").write_text(CATCH)
    for step in [
        "enter",
        "enter",
        "ctrl+shift+a",
        "esc",
        "ctrl+shift+h",
        "esc",
        "@pack_menu",
        "esc",
        "@own",
        "@arrange",
    ]:
        game.click(step[1:]) if step.startswith("@") else game.keys(step)
        found += faults(game.app)
    game.drop(hand_in(tmp_path / "h.toml", "Long " * 40, pieces='{ cells = "O" }'))
    found += faults(game.app)
    game.app.finish()
    use_language("en")
    assert found == []
