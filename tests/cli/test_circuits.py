"""The commands, on circuit levels."""

import json
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

import game
from game.circuits.lanes import Lane
from game.life.pattern import Rect
from game.puzzles.campaign.chapters import chapters
from game.puzzles.files.writer import level_text
from tests.circuits.judging.samples import halved, inverter, through
from tests.studio.decoding import frames_of

SHIPPED = [e.path for chapter in chapters() for e in chapter.every if e.level and e.level.contract]


@pytest.fixture
def saved(tmp_path):
    def save(level):
        (path := tmp_path / "my.toml").write_text(level_text(level), encoding="utf-8")
        return path

    return save


def test_check_gives_scores_only_to_a_machine_that_passes(cli, saved):
    level = inverter()
    status, out, _err = cli("level", "check", saved(level), "--json", "--sweep")
    result, verdict = json.loads(out), game.judge(game.load_level(saved(level)), level.solution)
    assert (status, result["won_at"], result["swept"]) == (0, verdict.won_at, None)
    assert result["scores"] == verdict.scores._asdict()
    status, out, err = cli("level", "check", saved(through(answer=lambda tape: "1111")), "--json")
    assert (status, json.loads(out)["won_at"], json.loads(out)["scores"]) == (1, None, None)
    assert "Case 1" in err


def test_solve_says_that_it_does_not_do_circuits(cli, saved):
    status, out, err = cli("level", "solve", saved(through()), "--json")
    assert (status, "does not do circuits" in err, "error" in json.loads(out)) == (1, True, True)


def read_by_golly(cli, path, number, folder):
    """The tapes that bgolly finds at the probes."""
    start, end = folder / "case.rle", folder / "end.mc"
    status, out, _err = cli("level", "export", path, "--case", number, "-o", start, "--json")
    result = json.loads(out)
    assert (status, game.load(start).pattern.box[:2]) == (0, (0, 0))
    # Only its macrocell output keeps the position.
    command = ["bgolly", "-q", "-q", "-a", "HashLife", "-m", str(result["generations"]), "-o", end, start]
    subprocess.run(command, check=True, capture_output=True)
    cells = game.load(end).pattern

    def bit(x, y):
        found = cells.within(Rect(x, y, 3, 3))
        return "1" if Lane.of(found) else "?" if found else "0"

    return {name: "".join(bit(*probe) for probe in probes) for name, probes in result["probes"].items()}


needs_golly = pytest.mark.skipif(not shutil.which("bgolly"), reason="bgolly is not installed")


@needs_golly
@pytest.mark.parametrize(
    "make", [inverter, lambda: through("splitter"), lambda: through("semi-snark", answer=halved, memory=True)]
)
def test_golly_finds_the_outputs_at_the_probes(cli, saved, tmp_path, make):
    level = make()
    for number, case in enumerate(level.contract.cases, 1):
        assert read_by_golly(cli, saved(level), number, tmp_path) == case.outputs


@needs_golly
@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_golly_confirms_each_shipped_machine(cli, tmp_path, path):
    cases = game.load_level(path).contract.cases
    assert read_by_golly(cli, path, len(cases), tmp_path) == cases[-1].outputs


def test_export_refuses_what_it_cannot_write(cli, saved, tmp_path):
    out = tmp_path / "out.rle"
    assert cli("level", "export", saved(through()), "--case", 3, "-o", out)[0] == 2
    assert cli("level", "export", saved(through()), "-o", tmp_path / "out.doc")[0] == 2
    assert "no [[solution]]" in cli("level", "export", saved(replace(through(), solution=())), "-o", out)[2]
    cli("level", "new", tmp_path / "plain.toml")
    assert "not a circuit" in cli("level", "export", tmp_path / "plain.toml", "-o", out)[2]
    assert not out.exists()


@pytest.mark.parametrize("make", [inverter, lambda: through("semi-snark", ["1", "111"], halved, memory=True)])
def test_a_recorded_machine_loops_without_a_seam(cli, saved, tmp_path, make):
    path, lap, longer = saved(make()), tmp_path / "lap.gif", tmp_path / "longer.gif"
    assert cli("record", path, "-o", lap, "--resolution", "400x360")[0] == 0
    once = frames_of(lap)
    assert (
        cli("record", path, "-o", longer, "--resolution", "400x360", "--seconds", len(once) / 25 + 1)[0] == 0
    )
    assert np.array_equal(frames_of(longer)[len(once) :], once[:25])
    steps = [np.count_nonzero(a != b) for a, b in zip(once, [*once[1:], once[0]], strict=True)]
    assert 0 < steps[-1] <= max(steps[:-1])


def test_a_broken_machine_is_not_recorded(cli, saved, tmp_path):
    status, _out, err = cli("record", saved(through(answer=lambda tape: "1111")), "-o", tmp_path / "a.gif")
    assert (status, "passes" in err, (tmp_path / "a.gif").exists()) == (1, True, False)
