import io
import json
import sys

import pytest

from game.base.paths import shipped
from game.cli import run as command
from game.formats.reading import load
from game.life.board import OutOfRoom
from tests.life.worlds import GLIDER

GUN = shipped("assets") / "stamps" / "gun.rle"


@pytest.fixture
def file(tmp_path):
    def write(text="bo$2bo$3o!", name="a.rle"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def result(cli):
    def run(*args):
        status, out, err = cli("run", *args, "--json")
        assert (status, err) == (0, "")
        return json.loads(out)

    return run


def test_plain_and_json(cli, result, file):
    path = file()
    assert cli("run", path, "-g", 8) == (
        0,
        f"{path}: generation 8, population 5, 3x3 at 2,2, rule B3/S23\n",
        "",
    )
    assert result(path, "-g", 8) == {
        "file": str(path),
        "rule": "B3/S23",
        "size": None,
        "edges": "infinite",
        "generation": 8,
        "population": 5,
        "bbox": [2, 2, 3, 3],
    }
    assert result(GUN, "-g", 300)["population"] == 86
    assert result(file("o!"), "-g", 1)["bbox"] is None


def test_the_census_of_the_r_pentomino(cli, result, file):
    call = file("b2o$2o$bo!"), "-g", 1103, "--census"
    counts = {row["name"]: row["count"] for row in result(*call)["census"]}
    assert counts == {"Block": 8, "Glider": 6, "Beehive": 4, "Blinker": 4, "Boat": 1, "Loaf": 1, "Ship": 1}
    assert cli("run", *call)[1].splitlines()[1].split() == ["8", "Block"]


def test_standard_input(result, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("OOO".encode("utf-16")), encoding="ascii"))
    assert result("-", "-g", 1)["bbox"] == [1, -1, 1, 3]


@pytest.mark.parametrize("name", ["b.rle", "b.cells", "b.lif", "b.rle.gz"])
def test_output(result, file, tmp_path, name):
    result(file(), "-g", 4, "-o", tmp_path / name)
    assert load(tmp_path / name).pattern == GLIDER.moved(1, 1)


def test_a_run_in_two_parts_is_the_same_run(result, file):
    path, flags = file(GUN.read_text(encoding="utf-8")), ["--size", "41x31", "--edges", "mobius"]
    whole = result(path, "-g", 300, *flags)
    result(path, "-g", 100, "-o", path, *flags)
    assert result(path, "-g", 200) == whole and load(path).author == "Bill Gosper"


@pytest.mark.parametrize(
    ("own", "flags", "expected"),
    [
        ("B3/S23", "--size 10x8", ("B3/S23", [10, 8], "torus", [4, 3, 3, 3])),
        ("B3/S23:P6,6", "--size 10x8", ("B3/S23", [10, 8], "bounded", [4, 3, 3, 3])),
        ("B3/S23:P6,6", "--edges klein", ("B3/S23", [6, 6], "klein", [2, 2, 3, 3])),
        ("B3/S23:P6,6", "--rule highlife", ("B36/S23", [6, 6], "bounded", [2, 2, 3, 3])),
        ("B3/S23:P6,6", "--edges infinite", ("B3/S23", None, "infinite", [0, 0, 3, 3])),
        ("B3/S23:P2,2", "--size 3x3", ("B3/S23", [3, 3], "bounded", [0, 0, 3, 3])),
        ("Unknown", "--rule 23/3:C8,8", ("B3/S23", [8, 8], "cross", [3, 3, 3, 3])),
    ],
)
def test_flags_override_the_file(result, file, own, flags, expected):
    found = result(file(f"x = 3, y = 3, rule = {own}\nbo$2bo$3o!"), *flags.split())
    assert (found["rule"], found["size"], found["edges"], found["bbox"]) == expected


@pytest.mark.parametrize(
    "flags",
    [
        *("--size 10", "--size 0x5", "--size 16385x1", "--edges donut", "--edges torus", "--rule B9/S"),
        *("--size 5x5 --edges infinite", "--size 50x60 --edges sphere", "-g -1", "-g many", "-o out.png"),
    ],
)
def test_wrong_calls(cli, flags):
    status, out, err = cli("run", GUN, *flags.split())
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_one_output_needs_one_input(cli, tmp_path):
    assert cli("run", GUN, GUN, "-o", tmp_path / "b.rle")[0] == 2 and not (tmp_path / "b.rle").exists()


def test_nothing_is_cut(cli):
    status, _, err = cli("run", GUN, "--size", "20x20")
    assert status == 1 and "36x9" in err


def test_a_bad_file_does_not_stop_the_rest(cli, file):
    bad = file("x = 1, y = 1\n?!")
    status, out, err = cli("run", bad, GUN, "--json")
    first, second = map(json.loads, out.splitlines())
    assert status == 1 and err.startswith(f"{bad}:2: ") and err.count("\n") == 1
    assert first == {"file": str(bad), "error": err.strip()} and second["population"] == 36


def test_a_warning_goes_to_standard_error(cli, file):
    status, _, err = cli("run", file("x = 3, y = 9\n3o$"))
    assert status == 0 and "cut short" in err


@pytest.mark.parametrize(
    ("stop", "status", "message"),
    [
        (KeyboardInterrupt(), 130, "interrupted"),
        (OutOfRoom("no room"), 1, "stopped at generation 0: no room"),
    ],
)
def test_a_run_that_stops_writes_nothing(cli, monkeypatch, tmp_path, stop, status, message):
    def advance(*_args):
        raise stop

    monkeypatch.setattr(command, "advance", advance)
    found = cli("run", GUN, "-g", 5, "-o", tmp_path / "b.rle")
    assert found[:2] == (status, "") and message in found[2] and not (tmp_path / "b.rle").exists()


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_is_for_terminals_only(cli, monkeypatch, terminal):
    monkeypatch.setattr("game.cli.progress._QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    err = cli("run", GUN, "-g", 50)[2]
    assert ("gun.rle" in err and "% |" in err and err.endswith(" \r")) if terminal else err == ""


def test_a_format_without_states_gets_the_live_cells_and_a_warning_about_the_boundary(cli, file, tmp_path):
    source, out = file("x = 9, y = 2, rule = LifeHistory\n2A6.F$2A!"), tmp_path / "out.cells"
    status, _out, err = cli("run", source, "-g", 3, "-o", out)
    assert (status, len(load(out).pattern)) == (0, 4)
    assert "boundary" in err
