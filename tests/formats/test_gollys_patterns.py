"""Every pattern file that Golly ships, against bgolly, cell by cell.

For a longer run than the test's: `python -m tests.formats.test_gollys_patterns 1000`.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

import pytest

from game.formats.bundles.zipped import pattern_zip
from game.formats.placing import Overrides
from game.formats.reading import load
from game.life.engine import advance, new_board
from game.life.hashlife.snapshot import tree_in
from game.life.snapshot_pattern import SnapshotPattern
from game.life.tables.finding import use_folders

PATTERNS, RULES = Path("/usr/share/golly/Patterns"), Path("/usr/share/golly/Rules")
FILES = sorted(path for path in PATTERNS.rglob("*") if path.is_file())
FOLDERS = sorted({path.relative_to(PATTERNS).parts[0] for path in FILES})
SCRIPTS = {"alt-wicks.lua", "p59-glider-loop.lua", "unit-fraction-orthogonal-spaceships.zip"}
"""All that is refused: these hold programs that would draw a pattern."""
PLACED_LATE = {"CY_Lee_computer.rle"}
"""We heed a position below other comments, as posts have it; Golly only on the first line."""
ALGORITHMS = ("HashLife", "QuickLife", "Generations", "Larger than Life", "JvN", "RuleLoader")
WHOLE = Overrides(keep_trees=True, keep_marks=True)
LARGE = 100_000

pytestmark = pytest.mark.skipif(not (FILES and shutil.which("bgolly")), reason="Golly is not installed")


def patterns_in(path, folder):
    """For each pattern: our path to it, and bgolly's, with its folder of rules."""
    archive = pattern_zip(path)
    if archive is None:
        return [(path, path, RULES)]
    with ZipFile(path) as packed:
        packed.extractall(unpacked := folder / path.stem)
    return [(path / name, unpacked / name, unpacked if archive.rules else RULES) for name in archive.patterns]


def bgolly(path, rules, generation, folder):
    """The algorithm that ran the file, the population that it printed, and what it wrote; or None."""
    for algorithm in ALGORITHMS:
        out = folder / ("out.rle" if algorithm in ("QuickLife", "Larger than Life") else "out.mc")
        flags = ["-a", algorithm, "-s", f"{rules}/", "-m", str(generation), "-o", out]
        ran = subprocess.run(["bgolly", *flags, path], capture_output=True, text=True, errors="replace")
        if ran.returncode == 0:
            population = re.findall(r"(?m)^[0-9,]+: ([0-9,]+)$", ran.stdout)[-1]
            return int(population.replace(",", "")), out
    return None


def verdict(ours, theirs, rules, generations, folder):
    document = load(ours, WHOLE)
    generations = generations if document.pattern.population < LARGE else max(2, generations // 16)
    answer = bgolly(theirs, rules, document.generation + generations, folder)
    if answer is None:
        return "bgolly does not run it"
    population, out = answer
    running = new_board(document.world, document.pattern, generation=document.generation)
    advance(running, generations)
    board = running.snapshot()
    if board.population != population:
        return f"population {board.population}, not {population}"
    found, expected = (
        SnapshotPattern(board),
        load(out, Overrides(rule=document.world.rule, keep_trees=True)).pattern,
    )
    if tree_in(found) and tree_in(expected):  # Some have too many cells to list.
        found, expected = ((each.bbox, each.snapshot.digest()) for each in (found, expected))
    elif out.suffix == ".rle" or theirs.name in PLACED_LATE or (document.frame and not document.has_size):
        # Golly gives a file with no position one of its own choosing, and its RLE has none.
        found, expected = found.cropped(), expected.cropped()
    return "agrees" if found == expected else "other cells"


def verdicts(files, generations, folder):
    use_folders([RULES])
    return {
        str(ours.relative_to(PATTERNS)): verdict(ours, theirs, rules, generations, folder)
        for path in files
        if path.name not in SCRIPTS
        for ours, theirs, rules in patterns_in(path, folder)
    }


@pytest.mark.parametrize("topic", FOLDERS)
def test_each_pattern_opens_and_runs_as_in_golly(topic, tmp_path):
    found = verdicts([path for path in FILES if path.is_relative_to(PATTERNS / topic)], 32, tmp_path)
    assert found and {name: verdict for name, verdict in found.items() if verdict != "agrees"} == {}


def test_the_rest_are_few_and_refused_by_name(cli):
    refused = [path for path in FILES if path.name in SCRIPTS]
    assert len(refused) <= 0.05 * len(FILES)
    for path in refused:
        status, _out, error = cli("run", path, "--rules", RULES)
        assert status == 1 and path.name in error and "script" in error


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for file in FILES:
            for name, said in verdicts([file], int(sys.argv[1]), Path(scratch)).items():
                print(f"{name}: {said}", flush=True)
