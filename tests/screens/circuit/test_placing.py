"""Parts are placed, slid, timed and edited in groups, with real Life as the judge of the result."""

import random
from dataclasses import replace
from threading import Event

import pygame
import pytest

from game.base.paths import shipped
from game.circuits.building.snapping import grip
from game.circuits.crossings import Outcome
from game.circuits.lanes import CLOCK
from game.circuits.notebook import Notebook
from game.circuits.parts import Placed
from game.circuits.scores import Scores
from game.circuits.wiring import Trouble
from game.puzzles.campaign.chapters import chapters
from game.puzzles.circuit_levels import blueprint_of
from game.puzzles.files.reader import parse_level
from game.screens.circuit import labels
from game.screens.circuit.coach import remark
from game.ui.frame import Ui
from tests.circuits.judging.samples import A, changed, inverter, level_of, on_lane, through
from tests.screens.circuit.gestures import advice_button, cell, last_leg, put, shift, take, wheel

GUN_PLACE = 40, 110


def passes(screen):
    return screen.session.clock.passed


def shipped_level(id):
    return next(entry.level for chapter in chapters() for entry in chapter.entries if entry.level.id == id)


def u_turn(game, pair):
    """In Wait for me: b is eaten, and a is sent back to y."""
    first, second = pair.split()
    put(game, "eater", (65, 36))
    if put(game, first, (134, 76)).outputs[0].lane.heading != (-1, 1):
        game.keys("x")
    put(game, second, (97, 114))


def answer(level):
    return level.contract.machine(level.solution)


@pytest.mark.parametrize("miss", [(0, 0), (5, -2), (-6, -3), (1, 6)])
def test_a_reflector_held_roughly_right_settles_where_it_works(game, play, miss):
    level = through()
    screen, (x, y) = play(level), grip(answer(level)[0])
    put(game, "snark", (x + miss[0], y + miss[1]))
    assert screen.machine == answer(level)
    assert passes(screen)


def test_a_new_part_takes_the_exit_that_lines_up_until_told_otherwise(game, play):
    placed = on_lane("snark", A.lane, 240, flip=True)
    screen = play(level_of([placed], [placed.outputs[0].lane], ["01"], str))
    assert put(game, "snark", grip(placed)) == placed
    game.keys("delete")
    assert not put(game, "snark", grip(placed), "x").pose.flip
    assert not passes(screen)


@pytest.mark.parametrize("flip", [False, True])
def test_a_new_reflector_of_the_wrong_colour_faces_the_port_and_says_so(game, play, flip):
    placed = on_lane("snark", A.lane, 240, flip=flip)
    level = level_of([placed], [placed.outputs[0].lane], ["01"], str)
    screen = play(changed(level, parts=("snark", "bouncer")))
    game.point(cell(grip(placed)))
    take(game, "bouncer")
    held = screen.hand.landing.snap
    assert held.placed.outputs[0].lane.heading == placed.outputs[0].lane.heading
    assert held.note == "Wrong colour: try a snark"


def test_a_gun_dragged_across_a_lane_turns_round_to_face_it(game, play):
    screen = play(inverter())
    game.drag(cell(put(game, "gun", GUN_PLACE).middle), (120, 50))
    assert screen.machine[0].outputs[0].lane.heading == (-1, 1)
    assert screen.wiring.crossings[0].outcome is Outcome.VANISH


def test_a_part_can_be_dragged_straight_out_of_the_tray(game, play):
    level = changed(through(), parts=("snark", "eater"))
    screen, tray = play(level), game.spot("tray").rect
    game.drag_pixels((tray.centerx, tray.y + 10), game.pixel(cell(grip(answer(level)[0]))))
    assert passes(screen)


def test_the_only_part_of_a_level_is_in_hand_and_scores_wait(game, play):
    level = changed(through(), parts=("snark",))
    screen = play(level)
    assert not {"open", "export_clip", "score:cost", "timeline"} & {spot.id for spot in game.app.inputs.spots}
    game.click(cell(grip(answer(level)[0])))
    assert passes(screen)


@pytest.mark.parametrize("other_exit", [lambda game: game.keys("x"), lambda game: game.click("flip_x")])
def test_the_other_exit_of_a_placed_part_stays_on_the_lane(game, play, other_exit):
    level = through()
    screen = play(level)
    wrong = put(game, "snark", grip(answer(level)[0]), "x")
    assert not passes(screen)
    other_exit(game)
    assert screen.machine[0].outputs[0].lane.heading == tuple(-n for n in wrong.outputs[0].lane.heading)
    assert passes(screen)


def test_dragging_slides_a_part_along_its_lane_and_undo_takes_it_back(game, play):
    level = through()
    screen = play(level)
    early = put(game, "snark", A.lane.point(110))
    assert not passes(screen)
    game.drag(cell(early.middle), cell(answer(level)[0].middle))
    assert passes(screen)
    game.keys("ctrl+z")
    assert screen.machine == (early,)


def test_with_shift_a_part_leaves_its_lane_and_is_flagged_before_any_run(game, play):
    screen = play(through())
    x, y = cell(put(game, "snark", A.lane.point(200)).middle)
    shift(game, True)
    game.drag((x, y), (x + 3, y))
    shift(game, False)
    assert Trouble.IN_LANE in {flaw.kind for flaw in screen.wiring.flaws}


def test_a_gun_times_itself_and_each_notch_changes_only_its_timing(game, play):
    screen = play(inverter())
    gun = put(game, "gun", GUN_PLACE)
    assert passes(screen)
    camera, lane = screen.view.goal, gun.outputs[0].lane
    for notch in range(1, 4):
        wheel(game, cell(gun.middle), 1)
        now = screen.machine[0].outputs[0].lane
        assert (now.track, (now.time - lane.time) % CLOCK) == (lane.track, notch)
    game.keys("shift+p", "ctrl+z")
    assert (screen.machine, screen.view.goal) == ((gun,), camera)


def test_the_wheel_over_a_gun_that_is_not_selected_zooms(game, play):
    screen = play(inverter())
    gun, zoom = put(game, "gun", GUN_PLACE), screen.view.goal.zoom
    game.keys("esc")
    wheel(game, cell(gun.middle), 1)
    assert screen.machine == (gun,)
    assert screen.view.goal.zoom > zoom


def test_a_label_s_advice_is_one_click_or_one_key(game, play):
    screen = play(inverter())
    put(game, "gun", GUN_PLACE)
    game.click(advice_button(game, "pass"))
    assert screen.wiring.crossings[0].outcome is Outcome.PASS
    assert not passes(screen)
    game.keys("shift+a")
    assert passes(screen)
    while screen.wiring.crossings[0].outcome is not Outcome.CRASH:
        game.keys("p")
    game.keys("esc")
    game.wait(1)
    game.click(advice_button(game, "vanish"))
    assert passes(screen)


@pytest.mark.parametrize(("keys", "delay"), [((), 80), (("x",), 0)], ids=["U", "Z"])
def test_two_reflectors_slide_together_and_leave_the_lane_beyond_alone(game, play, keys, delay):
    screen = play(through())
    first = put(game, "snark", A.lane.point(300))
    leg = last_leg(screen)
    put(game, "snark", leg.lane.point(leg.start + 140))
    if (last_leg(screen).lane.heading == A.lane.heading) != bool(keys):
        game.keys("x")
    before, (x, y) = last_leg(screen).lane, cell(first.middle)
    game.drag((x, y), (x + 10, y + 10))
    assert last_leg(screen).lane == before.later(delay)


def test_an_eater_goes_with_the_lane_that_it_catches(game, play):
    screen = play(through())
    x, y = cell(put(game, "snark", A.lane.point(330)).middle)
    leg = last_leg(screen)
    put(game, "eater", leg.lane.point(leg.start + 130))
    game.drag((x, y), (x + 7, y + 7))
    assert screen.machine[0].middle != (x, y)
    assert not screen.wiring.flaws


def test_a_group_is_boxed_cut_and_pasted_back_onto_its_lane(game, play):
    screen = play(through())
    put(game, "snark", A.lane.point(330))
    leg = last_leg(screen)
    put(game, "eater", leg.lane.point(leg.start + 130))
    game.drag((5, 130), (155, 5))
    assert screen.session.building.selected == {0, 1}
    box = screen.machine[0].rect.union(screen.machine[1].rect)
    game.keys("ctrl+x")
    assert screen.machine == ()
    game.keys("ctrl+v")
    game.click((box.x + box.w // 2 + 3, box.y + box.h // 2 - 1))
    assert len(screen.machine) == 2
    assert not screen.wiring.flaws


def test_four_turns_bring_a_group_back(game, play):
    screen = play(through())
    put(game, "snark", (120, 30))
    put(game, "eater", (140, 70))
    before = screen.machine
    game.keys("ctrl+a", "r")
    assert screen.machine != before
    game.keys("r", "r", "r")
    assert screen.machine == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bob$2bo$3o!", "holds no parts"),
        ("format = 2", "holds no parts"),
        ('format = 2\n[[solution]]\ncells = "OO"', "holds no parts"),
        ('format = 2\n[[solution]]\nstamp = "gun"', "does not offer"),
    ],
)
def test_pasting_anything_else_says_why_not(game, play, text, cause):
    screen = play(changed(through(), parts=("snark", "eater")))
    game.paste(text)
    assert cause in game.toasts
    assert not screen.hand.carry


def test_a_right_click_deletes_and_a_right_drag_pans(game, play):
    screen = play(through())
    middle, camera = cell(put(game, "snark", A.lane.point(200)).middle), screen.view.goal
    game.drag(middle, (middle[0] + 20, middle[1]), button=3)
    assert screen.machine
    assert screen.view.goal != camera
    game.click(middle, button=3)
    assert not screen.machine


def test_a_level_is_won_by_the_keyboard_alone(game, play):
    screen = play(through())
    take(game, "snark")
    game.keys("space", "esc", "esc", "'")
    goal = answer(screen.level)[0]
    for _press in range(40):
        if screen.machine[0] != goal:
            game.keys("left" if screen.machine[0].at > goal.at else "right")
    assert passes(screen)
    game.keys("k", "'", "space", *["shift+left", "shift+up"] * 4, "space")
    assert screen.machine[0] != goal
    assert screen.wiring.feeding(screen.machine[0].inputs[0])
    game.keys("delete")
    assert not screen.machine


def test_the_mouse_takes_over_a_part_that_a_key_took(game, play):
    screen = play(through())
    take(game, "eater")
    game.point((120, 30))
    assert screen.hand.machine[0].rect.holds((120, 30))


def test_a_part_deleted_under_the_button_is_not_dragged(game, play):
    screen = play(through())
    at = game.pixel(cell(put(game, "snark", A.lane.point(200)).middle))
    game.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=at, button=1))
    game.keys("delete")
    game.point((100, 100))
    game.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=at, button=1))
    assert (screen.machine, screen.session.building.selected) == ((), frozenset())


def test_the_level_s_own_parts_cannot_be_touched(game, play):
    level = inverter()
    screen = play(replace(changed(level, fixed=level.solution[:1]), solution=level.solution[1:]))
    gun = screen.session.building.fixed[0]
    game.drag(cell(gun.middle), (80, 80))
    game.keys("ctrl+a", "delete", "shift+a")
    assert screen.session.building.whole == (gun,)
    assert "No gun or delay line" in game.toasts


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_done_undo_leads_back_to_the_empty_board(game, play, seed):
    screen, chance = play(inverter()), random.Random(seed)
    game.settles = False
    keys = "1 2 3 4 6 8 x r y p shift+a ' ; k space shift+space left shift+down delete ctrl+c ctrl+v ctrl+a"
    for _step in range(80):
        start, end = (game.pixel((chance.randrange(160), chance.randrange(140))) for _ in range(2))
        game.keys(chance.choice(keys.split()))
        game.drag_pixels(start, chance.choice((start, end)), chance.choice((1, 1, 1, 3)))
        game.send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=chance.choice((-1, 0, 0, 1))))
    while screen.session.building.history.can_undo:
        game.keys("ctrl+z")
    assert screen.machine == ()


def test_the_half_adder_is_built_by_eye_with_one_placement_a_part_and_one_piece_of_advice(game, play):
    screen = play(shipped_level("half-adder"))
    put(game, "gun", (154, 23))
    put(game, "splitter", (196, 139))
    put(game, "snark", (76, 99), "x")
    put(game, "gun", (84, 206))
    crossing = next(c for c in screen.wiring.crossings if {c.first.source, c.second.source} == {1, 3})
    game.point(cell(crossing.point))
    game.click(advice_button(game, "step"))
    assert passes(screen)


@pytest.mark.parametrize("outcome", ["vanish", "pass"])
def test_a_nudged_gun_keeps_the_outcome_of_its_crossing(game, play, outcome):
    screen = play(inverter())
    put(game, "gun", GUN_PLACE)
    if outcome == "pass":
        game.click(advice_button(game, "pass"))
        game.click(cell(screen.machine[0].middle))
    for key in ["left"] * 5 + ["down"] * 5 + ["right", "up"] * 3:
        before = screen.machine
        game.keys(key)
        assert screen.machine != before
        assert [crossing.outcome.value for crossing in screen.wiring.crossings] == [outcome]


def test_pointing_at_advice_marks_the_part_that_it_would_change(game, play, monkeypatch):
    screen, texts, write = play(inverter()), [], Ui.text
    gun = put(game, "gun", GUN_PLACE)
    monkeypatch.setattr(
        Ui, "text", lambda ui, text, *a, **k: (texts.append(text), write(ui, text, *a, **k))[1]
    )
    game.app.draw()
    assert "will be retimed" not in texts
    game.point(advice_button(game, "pass"))
    game.app.draw()
    assert "will be retimed" in texts
    assert screen.machine == (gun,)


@pytest.mark.parametrize("clash", [False, True])
def test_a_merger_is_marked_only_if_a_case_brings_it_two_gliders_at_once(game, play, clash):
    text = (shipped("levels") / "08-wires" / "07-two-into-one.toml").read_text()
    level = parse_level(text.replace('b = "010010"', 'b = "011010"') if clash else text)
    screen = play(level)
    screen.show_solution(level.solution)
    assert [flaw.kind for flaw in screen.wiring.flaws] == [Trouble.BOTH_AT_ONCE] * clash


@pytest.mark.parametrize("pair", ["snark snark", "snark bumper", "bumper bumper", "bouncer bouncer"])
def test_the_level_that_teaches_delay_is_won_with_any_pair_of_reflectors_that_reaches_y(game, play, pair):
    screen = play(shipped_level("wait-for-me"))
    u_turn(game, pair)
    for outcome in ("vanish", "step"):
        if any(spot.id.endswith(f":{outcome}") for spot in game.app.inputs.spots):
            game.click(advice_button(game, outcome))
            game.wait(1)
    assert passes(screen)


def test_a_delay_line_whose_steps_all_miss_is_not_taken_for_no_delay_line(game, play):
    text = (shipped("levels") / "09-gates" / "05-wait-for-me.toml").read_text()
    play(parse_level(text.replace("delay = 493", "delay = 494")))
    u_turn(game, "snark snark")
    game.click(advice_button(game, "vanish"))
    assert "another kind" in game.toasts


def test_a_delay_line_with_no_room_is_not_taken_for_no_delay_line(game, play):
    text = (shipped("levels") / "09-gates" / "05-wait-for-me.toml").read_text()
    play(parse_level(text.replace("delay = 493", "delay = 1453")))
    u_turn(game, "snark snark")
    game.click(advice_button(game, "step"))
    assert "room to slide" in game.toasts


def test_a_solved_machine_is_cut_and_pasted_after_a_newer_one_has_taken_its_place(game, play):
    first = replace(through(), id="wire")
    later = replace(changed(through(), blueprints=(blueprint_of(first),)), id="later")
    for spare in ((), (on_lane("eater", A.lane, 400),)):
        screen = play(later)
        old = screen.session.parts[-1]
        screen.session.building.change((Placed(old, (40, 40)),))
        game.click("back")
        Notebook(print).page("wire", first.contract).record_win(answer(first) + spare, Scores(1, 1, 1))
        screen = play(later)
        assert screen.session.parts[-1] != old
        game.keys("ctrl+a", "ctrl+x", "ctrl+v")
        game.click((100, 40))
        assert [placed.part for placed in screen.machine] == [old]
        game.click("back")


def test_the_status_line_tells_of_a_working_machine_while_the_mouse_rests_on_advice(game, play):
    screen = play(inverter())
    put(game, "gun", GUN_PLACE)
    game.point(advice_button(game, "pass"))
    assert remark(screen.session, screen.hand, screen.wiring).icon == "tick"


def test_the_window_goes_on_while_advice_is_worked_out_and_a_click_uses_the_result(game, play, monkeypatch):
    screen, search, go, searches = play(inverter()), labels.mending, Event(), []
    put(game, "gun", GUN_PLACE)

    def held(building, junction, want, progress):
        searches.append(want)
        assert go.wait(30)
        return search(building, junction, want, progress)

    monkeypatch.setattr(labels, "mending", held)
    game.settles = False
    game.point(advice_button(game, "pass"))
    game.frame()
    go.set()
    game.click(advice_button(game, "pass"))
    assert screen.wiring.crossings[0].outcome is Outcome.PASS
    assert searches.count(Outcome.PASS) == 1
