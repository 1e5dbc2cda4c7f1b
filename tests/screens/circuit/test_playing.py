"""Runs, failures, wins, slots and files."""

from dataclasses import replace
from threading import Event

import pytest

from game.base.i18n import use_language
from game.circuits.building import machine_run
from game.circuits.building.snapping import grip
from game.circuits.notebook import Notebook
from game.puzzles.campaign.chapters import chapters
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.files.writer import level_text
from game.screens.circuit.screen import CircuitScreen
from game.screens.circuit.win import ScoresDialog
from game.screens.puzzle.screen import PlayedFrom
from game.ui.frame import Ui
from tests.circuits.judging.samples import A, inverse, inverter, through
from tests.driver import Driver
from tests.screens.circuit.gestures import cell, put, shift, win
from tests.screens.test_fit import faults


def build_answer(game):
    level = game.screen.level
    return put(game, level.solution[0].stamp, grip(level.contract.machine(level.solution)[0]))


def test_a_win_is_recorded_shows_the_scores_and_leads_on(game, play):
    level, went = replace(through(), id="turn"), []
    screen = play(level, onward=lambda screen: ("Next", lambda: went.append(screen)))
    build_answer(game)
    win(game)
    assert isinstance(game.top, ScoresDialog)
    assert PlayerProgress(print).record(level).stars == (True, True, True)
    assert screen.session.page.bests == screen.session.records
    game.keys("enter")
    assert went == [screen]


@pytest.mark.parametrize(
    ("spare", "hint", "said"),
    [
        (False, False, []),
        (True, False, ["Next star: cost 52 or less"]),
        (True, True, ["Next star: cost 52 or less"]),
        (False, True, ["A hint cost the third star"]),
    ],
)
def test_a_win_says_why_a_star_is_missing(game, play, monkeypatch, spare, hint, said):
    screen, texts, write = play(replace(through(), id="turn")), [], Ui.text
    if hint:
        screen.session.take_hint()
    if spare:
        put(game, "eater", (140, 30))
    build_answer(game)
    win(game)
    monkeypatch.setattr(
        Ui, "text", lambda ui, text, *more, **named: texts.append(text) or write(ui, text, *more, **named)
    )
    game.app.draw()
    assert [text for text in texts if " star" in text] == said


def test_a_win_stands_even_if_the_player_leaves_at_once(game, play):
    level = replace(through(), id="turn")
    play(level)
    build_answer(game)
    game.keys("enter")
    game.click("back")
    assert PlayerProgress(print).record(level).won


def test_a_run_goes_to_the_failing_case_and_stops_at_its_first_wrong_bit(game, play):
    screen = play(through(tapes=("0110", "1011"), answer=lambda tape: "1001" if tape == "1011" else tape))
    build_answer(game)
    game.keys("enter")
    game.wait(2.5)
    clock = screen.session.clock
    assert (clock.case, clock.failure.kind, clock.failure.bit) == (1, "bit", 2)
    x, y = cell(clock.failure.point)
    assert clock.shown.plane.cells().within(screen.level.world.rect.spanning((x - 3, y - 3), (x + 3, y + 3)))
    game.keys("esc")
    assert clock.shown is None
    assert game.top is screen


def test_a_run_stops_at_the_first_damaged_part(game, play):
    screen = play(through())
    put(game, "eater", (140, 30))
    x, y = cell(put(game, "snark", A.lane.point(200)).middle)
    shift(game, True)
    game.drag((x, y), (x + 3, y))
    shift(game, False)
    game.keys("enter")
    game.wait(2.5)
    assert (screen.session.clock.failure.kind, screen.session.clock.failure.part) == ("damage", 1)


def test_a_click_on_a_wave_shows_that_moment_and_an_edit_goes_back_to_building(game, play):
    screen = play(through())
    build_answer(game)
    game.keys("shift+c")
    game.click("input:a:tape")
    assert (screen.session.clock.case, screen.session.clock.generation) == (1, 180)
    game.keys("delete")
    assert screen.session.clock.shown is None


def test_the_window_goes_on_while_the_judge_works(game, play, monkeypatch):
    screen, judge, go = play(through()), machine_run.judge_machine, Event()
    monkeypatch.setattr(machine_run, "judge_machine", lambda *given: go.wait(30) and judge(*given))
    game.settles = False
    build_answer(game)
    game.keys("enter", "shift+c")
    assert (screen.session.clock.verdict, screen.session.clock.case) == (None, 1)
    go.set()
    game.until(lambda: screen.session.record.won)


def test_the_machine_is_on_disk_within_seconds(game, play):
    level = replace(through(), id="turn")
    screen = play(level)
    build_answer(game)
    game.wait(5)
    assert Notebook(print).page("turn", level.contract).machine() == screen.machine != ()


def test_slots_hold_their_own_machines(game, play):
    screen = play(replace(through(), id="turn"))
    first = build_answer(game)
    game.keys("ctrl+o")
    game.click("choice.1")
    game.fill("value", "Cheap")
    game.keys("enter", "esc")
    assert (screen.session.page.current, screen.machine) == ("Cheap", ())
    second = put(game, "eater", A.lane.point(100))
    game.keys("ctrl+o", "up", "enter")
    assert screen.machine == (first,)
    game.keys("ctrl+o")
    game.click("choice.4")
    game.keys("enter", "esc")
    assert (screen.session.page.names, screen.machine) == (["Cheap"], (second,))


def test_hints_end_with_an_outline_and_cost_the_star(game, play):
    screen = play(replace(through(), id="turn", hints=("Turn it.",)))
    game.click("hint")
    game.keys("enter", "enter", "esc")
    assert screen.session.given_away
    build_answer(game)
    win(game)
    assert screen.session.record.stars == (True, True, False)


def test_a_saved_file_is_reloaded_and_the_machine_stays(game, play, tmp_path):
    level, path = through(), tmp_path / "level.toml"
    path.write_text(level_text(level))
    screen = play(level, path)
    placed = build_answer(game)
    path.write_text("size = ")
    game.wait(0.5)
    assert screen.file_error
    path.write_text(level_text(through(answer=inverse)))
    game.wait(0.5)
    assert (screen.file_error, screen.machine, screen.session.clock.passed) == ("", (placed,), False)


def test_a_test_play_starts_from_the_author_s_machine_and_saves_nothing(game):
    level = replace(through(), id="turn")
    game.app.open(screen := CircuitScreen(game.app, level, PlayedFrom(None)))
    win(game)
    assert isinstance(game.top, ScoresDialog)
    game.app.close(screen)
    assert Notebook(print).page("turn", level.contract).bests is None


def test_one_button_makes_a_clip(game, play):
    play(through(tapes=("10",)))
    assert not game.spot("export_clip").activate
    build_answer(game)
    game.click("export_clip")
    assert game.toasts.endswith(".mp4")


def tour(game):
    shipped = [entry.level for chapter in chapters() for entry in chapter.entries if entry.level.contract]
    for level in shipped:
        game.app.open(CircuitScreen(game.app, level, PlayedFrom(None)))
        game.send()
        yield level.id
        game.app.close(game.top)
    game.app.open(CircuitScreen(game.app, inverter(), PlayedFrom(None)))
    for keys in ("'", "ctrl+a", "3", "esc esc", "?", "esc ctrl+o", "esc shift+t", "esc enter"):
        game.keys(*keys.split())
        yield keys
    game.wait(7)
    yield "win"
    game.keys("ctrl+r", "'", "shift+a", "enter")
    game.wait(3)
    yield "failure"


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("size", [(800, 540), (1280, 720)], ids=str)
def test_everything_fits(size, language):
    game = Driver(size, language=language, reduced_motion=True)
    try:
        found = {fault: stop for stop in tour(game) for fault in faults(game.app) if "crossing:" not in fault}
    finally:
        game.app.finish()
        use_language("en")
    assert not found


def test_a_side_dialog_leaves_both_lines_of_a_narrow_window_s_remark_in_view():
    game = Driver((800, 600))
    try:
        game.app.open(CircuitScreen(game.app, inverter(), PlayedFrom(None)))
        game.send()
        remark = game.spot("status").rect
        game.keys("shift+t")
        assert game.spot("choice.1").rect.bottom < remark.top
    finally:
        game.app.finish()


def test_a_part_in_hand_does_not_settle_on_the_lanes_of_a_level_since_reloaded(game, play, tmp_path):
    level, path = through(), tmp_path / "level.toml"
    path.write_text(level_text(level))
    screen = play(level, path)
    game.point(cell(A.lane.point(200)))
    game.keys("1")
    assert screen.hand.landing.snap
    path.write_text(level_text(inverter()))
    game.wait(0.5)
    assert not screen.hand.landing
