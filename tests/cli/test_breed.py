import json
from contextlib import contextmanager

import pytest

from game.formats.reading import load
from tests.breeder import judges


def breed(cli, aim, *args):
    status, out, err = cli("breed", aim, *args, "--json")
    assert (status, err) == (0, "")
    return json.loads(out.splitlines()[-1])


@pytest.mark.parametrize("suffix", [".rle", ".cells", ".mc"])
def test_growth_scores_what_the_file_does(cli, tmp_path, suffix):
    out = tmp_path / f"big{suffix}"
    found = breed(cli, "growth", "--box", 10, "-g", 12, "--evaluations", 1000, "--seed", 3, "-o", out)
    cells = load(out).pattern
    assert max(cells.box[2:]) <= 10
    assert found["score"] == len(judges.later(set(cells), 12)) > found["chance"] > 0
    assert found["evaluations"] == 1000


@pytest.mark.parametrize("picture", [(), ("--word", "да"), ("--shape", "star", "--box", 16)], ids=str)
def test_a_picture_scores_what_the_file_does(cli, tmp_path, picture):
    found = breed(cli, "picture", *picture, "--evaluations", 500, "-o", tmp_path / "a.rle")
    grown = judges.later(set(load(tmp_path / "a.rle").pattern), 4)
    assert found["score"] == pytest.approx(judges.overlap(grown, set(map(tuple, found["picture"]))), abs=1e-4)


def test_a_lifespan_is_that_of_the_file_on_its_board(cli, tmp_path):
    found = breed(cli, "lifespan", "--box", 5, "--evaluations", 40, "-o", tmp_path / "a.rle")
    document = load(tmp_path / "a.rle")
    assert (document.world.width, document.world.height, document.world.edges) == (256, 256, "bounded")
    assert found["score"] == judges.lifespan(document.pattern)


def test_a_picture_file_can_be_matched_exactly_and_becomes_a_level(cli, tmp_path):
    (tmp_path / "pond.cells").write_text(".OO.\nO..O\nO..O\n.OO.\n")
    args = (
        "--picture",
        tmp_path / "pond.cells",
        "-g",
        1,
        "--evaluations",
        3000,
        "--level",
        tmp_path / "a.toml",
    )
    assert breed(cli, "picture", *args)["score"] == 100
    assert cli("level", "check", tmp_path / "a.toml")[0] == 0


def test_the_seed_decides_the_file(cli, tmp_path):
    def file(seed):
        breed(cli, "growth", "--evaluations", 200, "--seed", seed, "-o", tmp_path / "a.rle")
        return (tmp_path / "a.rle").read_bytes()

    assert file(5) == file(5) != file(-5)


@pytest.mark.parametrize("aim", ["growth", "picture", "lifespan"])
@pytest.mark.parametrize("generations", [0, 1])
def test_the_least_of_everything_still_gives_a_file(cli, tmp_path, aim, generations):
    found = breed(cli, aim, "--box", 1, "-g", generations, "--evaluations", 1, "-o", tmp_path / "a.rle")
    assert found["evaluations"] == 1
    assert load(tmp_path / "a.rle").name


def test_generation_0_is_the_seed_itself(cli, tmp_path):
    found = breed(cli, "growth", "--box", 4, "-g", 0, "--evaluations", 1500, "-o", tmp_path / "a.rle")
    assert found["score"] == len(load(tmp_path / "a.rle").pattern) == 16
    found = breed(cli, "picture", "--box", 9, "-g", 0, "--evaluations", 4000, "-o", tmp_path / "a.rle")
    assert set(load(tmp_path / "a.rle").pattern) == set(map(tuple, found["picture"]))


def test_ctrl_c_keeps_the_best_so_far(cli, tmp_path, monkeypatch):
    @contextmanager
    def impatient(_label):
        def progress(done):
            if done > 0.1:
                raise KeyboardInterrupt

        yield progress

    monkeypatch.setattr("game.cli.breed.progress_bar", impatient)
    status, out, _err = cli("breed", "growth", "--evaluations", 5000, "-o", tmp_path / "a.rle", "--json")
    found = json.loads(out)
    assert (status, found["evaluations"]) == (130, 512)
    assert found["score"] == len(judges.later(set(load(tmp_path / "a.rle").pattern), 20))


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        ("height", 2, "invalid choice"),
        ("growth --box 0", 2, "from 1 to 128"),
        ("growth --box 1e9", 2, "from 1 to 128"),
        ("growth -g 5000", 2, "at most 1000"),
        ("growth --evaluations 2.5", 2, "whole number"),
        ("growth --seed x", 2, "whole number"),
        ("growth --word hi", 2, "for the aim picture"),
        ("growth -o a.png", 2, "which format"),
        ("growth -o no/a.rle", 1, "folder does not exist"),
        ("growth --level a.rle", 2, ".toml"),
        ("lifespan -o a.cells", 2, ".rle"),
        ("picture --word 字", 2, "no letter"),
        ("picture --word hello --box 16", 2, "does not fit"),
        ("picture --picture missing.rle", 1, "missing.rle: cannot read"),
        ("picture --picture empty.rle", 1, "empty.rle: the picture has no live cells"),
        ("picture --picture wide.rle", 1, "wide.rle: the picture is 900002x1"),
    ],
)
def test_a_bad_call_or_file_gets_one_line_before_any_work(cli, tmp_path, monkeypatch, args, status, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("game.cli.breed.rounds", None)
    (tmp_path / "empty.rle").write_text("x = 0, y = 0\n!")
    (tmp_path / "wide.rle").write_text("o900000bo!")
    got, out, err = cli("breed", *args.split())
    assert (got, out, err.count("\n")) == (status, "", 1)
    assert cause in err


def test_a_bad_file_is_told_in_json_too(cli, tmp_path):
    status, out, _err = cli("breed", "picture", "--picture", tmp_path / "none.rle", "--json")
    assert (status, set(json.loads(out))) == (1, {"file", "error"})
