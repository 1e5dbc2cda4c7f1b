"""What a demo draws over its board, read back from the pixels."""

import numpy as np
import pygame
import pytest

from game.life.pattern import Pattern
from game.puzzles.files.reader import parse_level
from game.render.theme import DEFAULT_THEME, themes
from game.studio.demo import SIDES
from game.studio.files.reading import load_demo, parse_demo, shipped_demos
from game.studio.marks import rulers
from game.studio.marks.goals import checklist
from game.studio.player import Player
from game.studio.solution_demo import solution_demo
from tests.studio.decoding import rgb_of

THEME, SIZE = themes()[DEFAULT_THEME], (480, 360)
TORUS = "size = [20, 20]; edges = 'torus'"
GLIDER = "place = { stamp = 'glider', at = [4, 4] }; speed = 4; view = [0, 0, 20, 20]"


def player_of(settings, *cues):
    text = f"format = 2; {settings}" + "".join(f"; [[cue]]; {cue}" for cue in cues)
    return Player(parse_demo(text.replace("; ", "\n")))


def picture(player, seconds, size=SIZE):
    player.paint(surface := pygame.Surface(size), seconds)
    return rgb_of(surface)


def box(frame, *colours):
    """The pixels round all that has these colours, or None."""
    found = Pattern.from_grid(np.any([(frame == colour).all(axis=2) for colour in colours], axis=0))
    return pygame.Rect(found.box) if found else None


def cells_box(frame):
    return box(frame, THEME.newborn, THEME.survivor)


@pytest.mark.parametrize("seconds", [0, 5, 9, 19, 26, 1003])
def test_a_ring_stays_round_its_ship_across_seams(seconds):
    frame = picture(player_of(f"{TORUS}; ages = false", GLIDER + "; ring = { follow = true }"), seconds)
    assert box(frame, THEME.target).center == pytest.approx(cells_box(frame).center, abs=2)
    assert box(frame, THEME.target).contains(cells_box(frame))


@pytest.mark.parametrize(("side", "edge", "facing"), [("above", "bottom", "top"), ("right", "left", "right")])
def test_a_label_points_at_its_cell_while_the_camera_moves(side, edge, facing):
    player = player_of(
        "",
        "place = { cells = 'O', at = [5, 5] }; view = [-5, -5, 20, 20]",
        f"label = {{ text = 'Here', at = [5, 5], side = '{side}' }}; view = [0, 2, 14, 9]; over = 2",
    )
    for frame in (picture(player, seconds) for seconds in (0, 1, 2)):
        assert getattr(box(frame, THEME.target), edge) == pytest.approx(
            getattr(cells_box(frame), facing), abs=5
        )


def test_a_label_does_not_tremble_when_the_camera_follows_too():
    player = player_of("", GLIDER, "follow = true; view = [20, 20]; label = { text = 'Me', follow = true }")
    assert len({tuple(box(picture(player, n / 7), THEME.target)) for n in range(12)}) == 1


def test_a_label_with_no_room_changes_sides():
    cue = "place = { cells = 'O', at = [9, 0] }; view = [0, 0, 20, 20]; label = { text = 'Up', at = [9, 0] }"
    frame = picture(player_of("", cue), 0)
    assert box(frame, THEME.target).top >= cells_box(frame).bottom


@pytest.mark.parametrize(("x", "side"), [(0, "left"), (11, "right")])
def test_a_label_with_no_room_at_the_side_does_not_hide_its_row(x, side):
    row = "place = { rect = [0, 8, 12, 1] }; view = [0, 0, 12, 16]"
    label = f"label = {{ text = 'The end', at = [{x}, 8], side = '{side}' }}"
    bare, labelled = (picture(player_of("", row, *cues), 0, (360, 480)) for cues in ((), (label,)))
    assert box(labelled, THEME.target).bottom <= cells_box(bare).top


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("y", [0, 9, 17])
def test_labels_on_neighbouring_cells_can_all_be_read(side, y):
    labels = [
        f"label = {{ text = '{text}', at = [{11 + n}, {y}], side = '{side}' }}"
        for n, text in enumerate(["First", "The second", "Third"])
    ]
    view = "view = [0, 0, 24, 18]"
    together = picture(player_of("", view, *labels), 0)
    apart = [picture(player_of("", view, label), 0) for label in labels]
    shown = [(frame == THEME.panel).all(axis=2).sum() for frame in (together, *apart)]
    assert shown[0] == sum(shown[1:]) > 0


def test_an_arrow_runs_between_its_cells():
    frame = picture(player_of("", "view = [0, 0, 24, 18]; arrow = { from = [2, 3], to = [12, 13] }"), 0)
    assert tuple(box(frame, THEME.target)) == pytest.approx((50, 70, 200, 200), abs=3)


def test_callouts_add_up_and_end_by_time_or_by_kind():
    player = player_of(
        "",
        "ring = { at = [0, 0] }; label = { text = 'a', at = [0, 0] }",
        "time = 1; label = { text = 'b', at = [0, 0] }; for = 1",
        "time = 3; label = []",
        "time = 3; label = { text = 'c', at = [0, 0] }",
    )
    shown = [sorted(each.text or each.kind for each in player.on_show(n).callouts) for n in range(4)]
    assert shown == [["a", "ring"], ["a", "b", "ring"], ["a", "ring"], ["c", "ring"]]


def test_a_spotlight_dims_all_but_its_region():
    blocks = "place = [{ stamp = 'block' }, { stamp = 'block', at = [9, 0] }]; view = [0, -4, 12, 9]"
    lit = picture(player_of("", blocks + "; spotlight = { rect = [9, 0, 2, 2] }"), 0)
    assert tuple(cells_box(lit)) == (360, 160, 79, 79)


@pytest.mark.parametrize("size", [SIZE, (1080, 1920), (200, 112)])
def test_a_card_shows_its_words_within_the_picture_for_its_time(size):
    player = player_of("", "card = { title = 'Incomprehensibilities', text = 'and more' }; for = 1")
    frame = picture(player, 0, size)
    title, text = box(frame, THEME.accent), box(frame, THEME.text)
    assert title.left > 0 and title.right < size[0] and title.bottom < text.top < size[1]
    assert box(picture(player, 1, size), THEME.accent, THEME.text) is None


@pytest.mark.parametrize(
    ("place", "wide", "upright"),
    [
        ("'foot'", 0.95, 0.96),
        ("'auto'", 0.95, 0.73),
        ("'top'", 0.05, 0.04),
        ("'middle'", 0.5, 0.5),
        (0.8, 0.77, 0.78),
    ],
)
def test_a_caption_is_at_its_place_and_the_view_keeps_clear(place, wide, upright):
    cue = "caption = 'Words'; place = { rect = [0, 0, 4, 40] }; view = [0, 0, 4, 40]"
    for size, share in ((SIZE, wide), (SIZE[::-1], upright)):
        frame = picture(player_of(f"caption_place = {place}", cue), 0, size)
        plate = box(frame, THEME.frame)
        assert plate.centery / size[1] == pytest.approx(share, abs=0.01)
        assert plate.colliderect(cells_box(frame)) == (share == 0.5)


@pytest.mark.parametrize(("key", "colours"), [("afterglow", 3), ("ages", 1), ("grid", 1), ("copies", 1)])
def test_each_part_of_the_look_can_be_turned_off_at_the_top_or_in_a_cue(key, colours):
    def palette(player):
        for n in range(8):
            frame = picture(player, n / 4, (400, 120))
        return set(map(tuple, np.unique(frame.reshape(-1, 3), axis=0).tolist()))

    usual, off = palette(player_of(TORUS, GLIDER)), palette(player_of(f"{TORUS}; {key} = false", GLIDER))
    assert len(usual - off) >= colours and THEME.survivor in off
    assert (THEME.newborn in off) == (key != "ages")
    assert palette(player_of(TORUS, GLIDER, f"time = 1; {key} = false")) == off


def test_the_axes_number_the_cells(monkeypatch):
    def lettering(text, _colour, _scale):
        (patch := pygame.Surface((2, 2))).fill((255, int(text), 255))
        return patch

    monkeypatch.setattr(rulers, "lettering", lettering)
    frame = picture(player_of("size = [12, 9]; axes = true", "place = { cells = 'O', at = [10, 7] }"), 0)
    cell = cells_box(frame)
    assert box(frame[: cell.top], (255, 10, 255)).centerx == pytest.approx(cell.centerx, abs=1)
    assert box(frame[cell.top :], (255, 7, 255)).centery == pytest.approx(cell.h / 2, abs=1)


def test_a_held_picture_of_the_explainer_is_the_one_that_would_be_painted():
    held, painted = (Player(load_demo(shipped_demos()["explainer"])) for _ in range(2))
    for n in range(150):
        if not held.holds(n / 5, (160, 120)):
            frame = picture(held, n / 5, (160, 120))
        assert (frame == picture(painted, n / 5, (160, 120))).all()
    assert held.board(13.6).cells() == held.board(6).cells().moved(1, 1)
    assert [held.board(seconds).population for seconds in (21, 26)] == [12, 7]


@pytest.mark.parametrize(
    "goal",
    [
        "kind = 'pattern', stamp = 'eater'",
        "kind = 'empty', rect = [0, 0, 6, 6]",
        "kind = 'population', max = 11",
        "kind = 'period', period = 1",
        "kind = 'avoid', rect = [0, 15, 3, 3]",
        "kind = 'protect', stamp = 'block', at = [17, 1]",
    ],
)
def test_a_solution_clip_draws_every_kind_of_goal_and_ticks_it_off(goal):
    level = parse_level(
        "format = 1\ntitle = 'A'\nsize = [20, 20]\ngenerations = 60\n"
        "earliest = 40\ntools = { stamps = { eater = 1 } }\n"
        "start = [{ stamp = 'glider', at = [1, 1] }, { stamp = 'block', at = [17, 1] }]\n"
        f"solution = [{{ stamp = 'eater', at = [12, 12] }}]\ngoal = [{{ {goal} }}]"
    )
    player, listed = Player(solution_demo(level, level.solution)), checklist(level, (640, 360)).rect
    first, last = (picture(player, seconds, (640, 360)) for seconds in (0, player.duration))
    assert box(last[:, listed.right :], THEME.target, THEME.danger)
    tick = slice(listed.top, listed.top + 24), slice(listed.left, listed.left + 24)
    assert [bool(box(frame[tick], THEME.target)) for frame in (first, last)] == [False, True]
