"""Stills for print. An SVG is drawn by SDL's reader, and its cells are read off between the grid's lines."""

import os
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest

from game.base.paths import shipped
from game.life.pattern import Pattern
from game.life.world import World
from game.puzzles.files.reader import load_level
from game.studio.files.reading import shipped_demos
from tests import oracle
from tests.cli.test_record import LEVEL, STAMPS
from tests.puzzles.packs.samples import hand_in, make_pack
from tests.studio.decoding import rgb_of

SOLVED = LEVEL + 'solution = [{ stamp = "eater", at = [12, 12] }]'
GLIDER = Pattern.from_rows(".O.", "..O", "OOO")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def grids(path, columns, rows):
    """The black cells of each grid of this many columns and rows, from the left."""
    picture = pygame.image.load(path)
    dark = rgb_of(picture)[:, :, 0] < 160
    found = []
    boxes = pygame.mask.from_threshold(picture, (0, 0, 0), (200, 200, 200, 255)).get_bounding_rects()
    for box in sorted(boxes, key=lambda box: box.x):
        if box.w > picture.width / 8 and abs(box.w / box.h - columns / rows) < 0.03:
            xs, ys = (
                [round((a + b) / 2) for a, b in pairwise(np.linspace(start, start + side, n + 1))]
                for start, side, n in ((box.x, box.w, columns), (box.y, box.h, rows))
            )
            # Off the middle, where a cross is not.
            found.append(Pattern.from_grid(dark[np.ix_(ys, np.add(xs, round(box.w / columns / 4)))]))
    return found


def words(path):
    return [text.text for text in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("name", ["a.svg", "a.png"])
def test_a_strip_has_the_true_generations_in_one_frame(cli, name):
    assert cli("record", STAMPS / "glider.rle", "-o", name, "-g", "0-2,4") == (0, "", "")
    assert grids(name, 6, 6) == [oracle.run(GLIDER, World(), n).moved(1, 1) for n in (0, 1, 2, 4)]


def test_a_glider_is_printed_cell_by_cell_however_far_it_has_flown(cli):
    assert cli("record", STAMPS / "glider.rle", "-o", "a.svg", "-g", "2^100") == (0, "", "")
    assert (grids("a.svg", 5, 5), words("a.svg")) == ([GLIDER.moved(1, 1)], ["Generation 2^100"])


def test_what_is_too_large_to_print_cell_by_cell_is_a_halftone(cli, tmp_path):
    for name in ("a.png", "a.svg"):
        assert cli("record", STAMPS / "breeder.rle", "-o", name, "--print", "--to", "2^40") == (0, "", "")
    picture = rgb_of(pygame.image.load("a.png"))
    h, w = picture.shape[:2]
    assert (np.ptp(picture, axis=2) == 0).all()
    assert picture[h // 2, w // 2, 0] < 160 and picture[h // 4, w // 8, 0] == 255
    assert '<image x="24"' in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_each_state_has_a_grey_of_its_own(cli, tmp_path):
    (tmp_path / "wire.rle").write_text("x = 3, y = 1, rule = WireWorld\nABC!", encoding="utf-8")
    cli("record", "wire.rle", "-o", "a.png", "--print")
    assert len(np.unique(rgb_of(pygame.image.load("a.png")))) == 4


def test_a_png_for_print_is_black_on_white_at_any_size(cli):
    cli("record", STAMPS / "glider.rle", "-o", "a.png", "--print")
    assert np.unique(rgb_of(pygame.image.load("a.png"))).tolist() == [0, 255]
    cli("record", STAMPS / "glider.rle", "-o", "a.png", "--print", "--resolution", "401x300")
    assert pygame.image.load("a.png").size == (401, 300)
    assert grids("a.png", 5, 5) == [GLIDER.moved(1, 1)]


def test_a_worksheet_keeps_the_answer_for_the_answer_sheet(cli, tmp_path):
    (tmp_path / "level.toml").write_text(SOLVED, encoding="utf-8")
    assert cli("record", "level.toml", "-o", "a.svg", "--answers", "b.svg") == (0, "", "")
    level = load_level(tmp_path / "level.toml")
    eater = level.united(level.solution)
    assert grids("a.svg", 20, 20) == [level.start_cells]
    assert grids("b.svg", 20, 20) == [level.start_cells | eater, eater]
    assert {"Clean catch", "1. Eater, anywhere. Leave nothing else.", "Eater × 1"} <= set(words("a.svg"))
    (tmp_path / "level.toml").write_text(LEVEL, encoding="utf-8")
    cli("record", "level.toml", "-o", "c.svg")
    assert (tmp_path / "c.svg").read_bytes() == (tmp_path / "a.svg").read_bytes()


def test_a_yesterday_puzzle_s_answer_sheet_leads_to_today(cli):
    cli("level", "generate", "yesterday", "--difficulty", 1, "--seed", 3, "-o", "y.toml")
    assert cli("record", "y.toml", "-o", "a.svg", "--answers", "b.png") == (0, "", "")
    (given, today), (yesterday, also_today) = grids("a.svg", 7, 7), grids("b.png", 7, 7)
    level = load_level("y.toml")
    assert given == level.start_cells != yesterday
    assert oracle.run(yesterday, level.world, 1) == today == also_today


def test_every_kind_of_shipped_level_fits_a_page(cli):
    for folder in sorted(path for path in shipped("levels").iterdir() if path.is_dir()):
        assert cli("record", min(folder.glob("0*.toml")), "-o", "a.svg", "--answers", "b.svg") == (0, "", "")
        assert [ElementTree.parse(name).getroot().get("height") for name in ("a.svg", "b.svg")] == [
            "1122"
        ] * 2


def test_a_strip_in_russian(cli):
    cli("record", STAMPS / "glider.rle", "-o", "a.svg", "-g", "0,30", "--language", "ru")
    assert words("a.svg") == ["Поколение 0", "Поколение 30"]


def test_a_shipped_demo_is_translated_and_a_user_s_words_are_not(cli, tmp_path):
    cli("record", "torus", "-o", "a.svg", "--seconds", 1, "--language", "ru")
    (tmp_path / "mine.toml").write_bytes(shipped_demos()["torus"].read_bytes())
    cli("record", "mine.toml", "-o", "b.svg", "--seconds", 1, "--language", "ru")
    assert [words(name)[0].isascii() for name in ("a.svg", "b.svg")] == [False, True]


def test_a_shipped_demo_is_known_by_a_relative_path(cli):
    cli(
        "record", os.path.relpath(shipped_demos()["torus"]), "-o", "a.svg", "--seconds", 1, "--language", "ru"
    )
    assert not words("a.svg")[0].isascii()


def test_a_demo_s_words_stay_text_in_an_svg(cli, tmp_path):
    text = "</text><script>&amp;雪"
    (tmp_path / "d.toml").write_text(
        f"format = 2\n[[cue]]\ncaption = \"{text}\\u0000\"\ncard = '{text}'\nview = [-1, -1, 12, 12]\n"
        f"place = {{ stamp = 'glider' }}\nlabel = {{ text = '{text}', at = [6, 8] }}",
        encoding="utf-8",
    )
    assert cli("record", "d.toml", "-o", "a.svg") == (0, "", "")
    assert [line.strip() for line in words("a.svg")] == [text] * 3
    assert grids("a.svg", 12, 12)[0].within(GLIDER.box.grown(2)) == GLIDER.moved(1, 1)
    assert "雪 U+96EA" in cli("record", "d.toml", "-o", "a.png", "--print")[2]


@pytest.mark.parametrize(
    ("text", "flags", "status", "said"),
    [
        (LEVEL, ["-o", "a.svg", "--answers", "b.svg"], 1, "no [[solution]]"),
        (SOLVED.replace("[12, 12]", "[9, 13]"), ["-o", "a.svg", "--answers", "b.svg"], 1, "does not win"),
        (SOLVED, ["-o", "a.svg", "--answers", "a.svg"], 2, "same name"),
        (SOLVED, ["-o", "a.mp4", "--print"], 2, ".svg or .png"),
        ("x = 1, y = 1\no!", ["-o", "a.svg", "--answers", "b.svg"], 2, "only a level"),
        ("x = 1, y = 1\no!", ["-o", "a.svg", "-g", "4-2"], 2, "like 0-4"),
        ("x = 1, y = 1\no!", ["-o", "a.svg", "-g", "0-999999999"], 2, "at most 24"),
        ("x = 1, y = 1\no!", ["-o", "a.svg", "-g", "2^1001"], 2, "at most 2^1000"),
    ],
)
def test_what_cannot_be_printed_is_refused_and_leaves_no_file(cli, tmp_path, text, flags, status, said):
    (tmp_path / "input").write_text(text, encoding="utf-8")
    got, _out, err = cli("record", "input", *flags)
    assert (got, err.count("\n")) == (status, 1) and said in err
    assert not list(tmp_path.glob("[ab].*"))


@pytest.mark.parametrize(
    ("name", "said"),
    [("week", "one of its files"), ("week/pack.toml", "one of its files"), ("h.toml", "hand-in")],
)
def test_a_pack_or_a_hand_in_is_not_taken_for_a_broken_level(cli, tmp_path, name, said):
    make_pack(tmp_path / "week", a=SOLVED)
    hand_in(tmp_path / "h.toml")
    status, _out, err = cli("record", name, "-o", "a.svg")
    assert (status, err.count("\n")) == (1, 1) and said in err


def test_a_clip_is_not_given_two_last_generations(cli, tmp_path):
    status, _out, err = cli(
        "record", STAMPS / "glider.rle", "-o", tmp_path / "a.gif", "-g", "4", "--to", "40"
    )
    assert (status, "not both" in err, (tmp_path / "a.gif").exists()) == (2, True, False)
