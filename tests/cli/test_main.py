"""What every command has in common."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("redirect", [">/dev/full", ">&-"])
@pytest.mark.parametrize("args", ["glider 3 4", "run assets/stamps/gun.rle --json", "--help"])
def test_a_full_or_closed_output_gets_one_line(args, redirect):
    command = f'"{sys.executable}" -m game {args} {redirect}'
    done = subprocess.run(command, shell=True, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), "cannot write the output" in done.stderr) == (
        1,
        1,
        True,
    )


def test_wildcards_are_filled_in_where_the_shell_has_not(cli, tmp_path):
    for name in ("a.rle", "b.rle", "[a].rle"):
        (tmp_path / name).write_text("3o!", encoding="utf-8")
    assert cli("run", tmp_path / "?.rle")[1].count("population 3") == 2
    assert "[a].rle" in cli("run", tmp_path / "[a].rle")[1]
    assert cli("run", tmp_path / "*.cells")[0] == 1


def test_classic_pygame_gets_one_clear_line(tmp_path):
    (tmp_path / "pygame.py").touch()
    script = "import sys; sys.path.insert(0, sys.argv[1]); from game.cli.main import main; sys.exit(main([]))"
    done = subprocess.run([sys.executable, "-c", script, tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), "pip install pygame-ce" in done.stderr) == (1, 1, True)
