import json
import re

import pytest

from game.puzzles.files.starter import STARTER

HARD = """format = 1
size = [40, 40]
generations = 200
tools = { stamps = { glider = 4 } }
goal = [{ kind = "period", period = 19 }]
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "my.toml").write_text(STARTER, encoding="utf-8")
    return path


def test_a_new_level_passes_and_is_never_overwritten(cli, tmp_path):
    path = tmp_path / "new.toml"
    assert cli("level", "new", path)[0] == 0
    assert cli("level", "check", path)[::2] == (0, "")
    path.write_text("mine", encoding="utf-8")
    assert cli("level", "new", path)[0] == 1
    assert path.read_text(encoding="utf-8") == "mine"


def test_each_acceptance_level_checks_as_its_first_line_says(cli, shared):
    status, out, err = cli("level", "check", shared / "acceptance" / "levels", "--json")
    results = [json.loads(line) for line in out.splitlines()]
    assert (status, len(results)) == (1, 9)
    for result in results:
        first = (shared / result["file"]).read_text(encoding="utf-8").splitlines()[0]
        passes = re.match(r"# check passes: cost (\d+), won_at (\d+)", first)
        assert result["ok"] == bool(passes) == (not result["problems"])
        assert not passes or [result["cost"], result["won_at"]] == list(map(int, passes.groups()))
    assert 'bad-misspelt-key.toml:7: unknown key "generatons"; did you mean "generations"?' in err


def test_a_bad_file_does_not_stop_the_rest(cli, file, tmp_path):
    (tmp_path / "none").mkdir()
    status, out, err = cli("level", "check", tmp_path / "gone.toml", tmp_path / "none", file, "--json")
    assert (status, len(err.splitlines())) == (1, 2)
    assert ["error" in json.loads(line) for line in out.splitlines()] == [True, True, False]


def test_solve_warns_of_a_beaten_par_and_writes_its_answer(cli, file):
    file.write_text(STARTER.replace("cells = 0", "cells = 3"), encoding="utf-8")
    status, out, err = cli("level", "solve", file, "--json", "--write")
    result = json.loads(out)
    assert (status, result["status"], result["cost"], "beats the par of 4" in err) == (0, "optimal", 3, True)
    assert json.loads(cli("level", "check", file, "--json")[1])["cost"] == 3
    assert "# Your answer" in file.read_text(encoding="utf-8")


def test_solve_says_impossible(cli, file):
    file.write_text(STARTER.replace("block = 1", "block = 0"), encoding="utf-8")
    status, out, _err = cli("level", "solve", file)
    assert (status, "impossible" in out) == (1, True)


def test_out_of_time_solve_claims_no_more_than_it_knows(cli, file):
    status, out, _err = cli("level", "solve", file, "--timeout", "0.001", "--json")
    assert (status, json.loads(out)["status"], json.loads(out)["cost"]) == (0, "found", 4)
    file.write_text(HARD, encoding="utf-8")
    status, out, _err = cli("level", "solve", file, "--timeout", "1", "--json", "--write")
    assert (status, json.loads(out)["status"], json.loads(out)["cost"]) == (1, "timeout", None)
    assert file.read_text(encoding="utf-8") == HARD


@pytest.mark.parametrize("args", [(), ("check",), ("solve", "x", "--timeout", "nan")])
def test_a_wrong_call(cli, args):
    status, out, err = cli("level", *args)
    assert (status, out, len(err.splitlines())) == (2, "", 1)


def test_sweep_adds_its_key_and_a_folders_heading_is_no_level(cli, file):
    (file.parent / "pack.toml").write_text('format = 2\ntitle = "Mine"', encoding="utf-8")
    assert "swept" not in json.loads(cli("level", "check", file.parent, "--json")[1])
    assert json.loads(cli("level", "check", file.parent, "--json", "--sweep")[1])["swept"] is True
    assert "the sweeper wins" in cli("level", "check", file, "--sweep")[1]


def test_check_fills_in_wildcards_and_warns_of_letters_that_cannot_be_drawn(cli, file):
    file.write_text(STARTER.replace("Stop the glider", "Стоп 止"), encoding="utf-8")
    status, out, err = cli("level", "check", file.with_name("m*.toml"))
    assert (status, "ok" in out, "U+6B62" in err, "U+0421" in err) == (0, True, True, False)


def test_a_heading_is_passed_over_only_beside_its_own_levels(cli, file):
    (file.parent / "pack.toml").write_text('format = 2\ntitle = "Mine"', encoding="utf-8")
    assert len(cli("level", "check", file.parent / "pack.toml", file)[1].splitlines()) == 1
    broken = file.parent / "other" / "pack.toml"
    broken.parent.mkdir()
    broken.write_text('title = "Unfinished', encoding="utf-8")
    status, _out, err = cli("level", "check", broken, file)
    assert (status, str(broken) in err) == (1, True)
