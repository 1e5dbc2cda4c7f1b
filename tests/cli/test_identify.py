"""`gliderworks identify`."""

import json

from game.base.paths import shipped

STAMPS = shipped("assets") / "stamps"


def test_it_answers_in_words(cli):
    status, out, _err = cli("identify", STAMPS / "gun.rle")
    assert status == 0 and out.splitlines()[:3] == [
        f"{STAMPS / 'gun.rle'}: Gun, period 30",
        "  Name     Gosper glider gun",
        "  Fires    1 × Glider every 30 generations",
    ]


def test_json_has_a_line_a_file_and_goes_on_past_an_error(cli, tmp_path):
    (tmp_path / "code.txt").write_text("xq4_153")
    status, out, err = cli("identify", tmp_path / "none.rle", tmp_path / "code.txt", "--json")
    missing, glider = map(json.loads, out.splitlines())
    assert status == 1 and missing["error"] == err.strip()
    assert glider == {
        "file": str(tmp_path / "code.txt"),
        "kind": "spaceship",
        "name": "Glider",
        "period": 4,
        "move": [1, -1],
        "speed": "c/4",
        "generation": 0,
        "populations": [5, 5],
        "size": [3, 3],
        "objects": [],
        "growth": None,
        "apgcode": "xq4_153",
    }


def test_flags_choose_the_rule_and_how_far_to_look(cli):
    assert "dies out" in cli("identify", STAMPS / "glider.rle", "--rule", "B/S")[1]
    status, out, _err = cli("identify", STAMPS / "acorn.rle", "-g", "1e2", "--json")
    assert (status, json.loads(out)["kind"], json.loads(out)["generation"]) == (0, "unknown", 100)
