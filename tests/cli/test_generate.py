import json

import pytest

from game.puzzles.files.reader import load_level
from game.puzzles.yesterday.generator import generate


def test_the_level_is_written_and_passes_the_check(cli, tmp_path):
    path = tmp_path / "y.toml"
    status, out, _err = cli(
        "level", "generate", "yesterday", "--difficulty", 2, "--seed", 4, "-o", path, "--json"
    )
    assert (status, json.loads(out)["id"]) == (0, "yesterday-2-4")
    assert load_level(path) == generate(2, 4)
    assert cli("level", "check", path)[0] == 0


@pytest.mark.parametrize(
    "args",
    [
        ["tomorrow"],
        ["yesterday", "--difficulty", 4],
        ["yesterday", "--seed", "x"],
        ["yesterday", "--seed", 10**30],
    ],
)
def test_bad_arguments_get_one_line_and_no_file(cli, tmp_path, args):
    status, _out, err = cli("level", "generate", *args, "-o", tmp_path / "y.toml")
    assert (status, err.count("\n"), (tmp_path / "y.toml").exists()) == (2, 1, False)
