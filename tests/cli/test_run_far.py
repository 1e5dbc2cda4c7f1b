"""`run` at generations that only HashLife reaches."""

import json
from pathlib import Path

import pytest

from game.base.errors import GliderError
from game.base.numbers import read_generations
from game.cli.pattern_files import json_line
from tests.cli.test_run import GUN

TREES = Path("/usr/share/golly/Patterns/HashLife")


@pytest.fixture
def result(cli):
    return lambda *call: json.loads(cli("run", *call, "--json")[1])


def test_spellings_of_a_number():
    spelt = {"007": 7, "1e9": 10**9, "2.5E3": 2500, "2^100": 1 << 100, "1e100": 10**100, "9" * 40: 10**40 - 1}
    assert {text: read_generations(text) for text in spelt} == spelt
    for text in "", "-1", "1.5", "1.55e1", "1e-3", "2^", "2^2^2", "9^999999999", "1e999999999", "9" * 20_000:
        with pytest.raises(GliderError, match="generations"):
            read_generations(text)


@pytest.mark.parametrize("engine", ["auto", "tiles", "hashlife"])
def test_every_engine_gives_the_same_answer(engine, result):
    assert result(GUN, "-g", "3e2", "--engine", engine)["population"] == 86


def test_huge_numbers_are_exact_in_json_and_short_in_plain(cli, result):
    assert result(GUN, "-g", "3e100")["population"] == 36 + 5 * 10**99
    assert json_line({"population": 10**5000}) == '{"population": 1' + "0" * 5000 + "}"
    assert "generation 3e30, population 5e29, 7.5e29x7.5e29 at" in cli("run", GUN, "-g", "3e30")[1]


def test_a_run_goes_on_from_a_saved_tree(result, tmp_path):
    path = tmp_path / "far.mc.gz"
    result(GUN, "-g", "2^99", "-o", path)
    assert result(path, "-g", "2^99") == result(GUN, "-g", "2^100") | {"file": str(path)}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--engine", "hashlife", "--size", "64x64"], "HashLife runs only"),
        (["-g", "2^100", "--census"], "census counts up to"),
        (["-g", "2^100", "-o", "far.rle"], "save as .mc"),
    ],
)
def test_what_cannot_be_done_is_one_line(flags, cause, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, out, err = cli("run", GUN, *flags)
    assert (status, out, err.count("\n")) == (1, "", 1) and cause in err


@pytest.mark.parametrize(
    ("name", "generations", "population"),
    [("metapixel-galaxy.mc.gz", "2^16", 6592291), ("metacatacryst.mc", "2^28", 533640664)],
)
def test_gollys_trees(name, generations, population, result):
    if not TREES.is_dir():
        pytest.skip("Golly's patterns are not installed")
    assert result(TREES / name, "-g", generations)["population"] == population


@pytest.mark.parametrize(("generations", "size"), [("2^100", [3, 1]), ("2^100+1", [1, 3])])
def test_a_board_at_rest_reaches_any_generation(generations, size, result, tmp_path):
    (tmp_path / "blinker.rle").write_text("3o!", "utf-8")
    assert result(tmp_path / "blinker.rle", "-g", generations)["bbox"][2:] == size


def test_a_generation_of_thousands_of_digits_is_saved_and_read(cli, tmp_path):
    (tmp_path / "block.rle").write_text("2o$2o!", "utf-8")
    for suffix in "rle", "mc":
        assert cli("run", tmp_path / "block.rle", "-g", "2^15000", "-o", tmp_path / f"on.{suffix}")[0] == 0
        assert "generation 2^15000+1, population 4," in cli("run", tmp_path / f"on.{suffix}", "-g", "1")[1]


def test_the_census_counts_gliders_however_far_they_have_flown(result, tmp_path):
    (tmp_path / "r.rle").write_text("b2o$2o$bo!", "utf-8")
    assert (
        result(tmp_path / "r.rle", "-g", "1e30", "--census")["census"]
        == (result(tmp_path / "r.rle", "-g", "2000", "--census")["census"])
    )
