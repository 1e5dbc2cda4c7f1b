"""Real collections, and Golly itself, as the judges of our readers and writers."""

import csv
import shutil
import subprocess
from pathlib import Path

import pytest

from game.formats.document import Document
from game.formats.grids import parse_world
from game.formats.reading import load
from game.formats.writing import save
from game.life.engine import new_board
from game.life.pattern import Rect
from game.life.rule import LIFE
from game.life.world import Edges, World
from tests import oracle
from tests.life.worlds import patch

GOLLY = Path("/usr/share/golly")
GRIDS = ["T9,8", "P9,8", "T8+3,9", "T9,8-2", "K8*+1,9", "K9,8*", "K9,9*+1", "C9,8", "S9", "T0,9", "P9,0"]


@pytest.fixture
def golly(tmp_path):
    """A file as bgolly has it some generations on. Its macrocell output keeps the position; RLE does not."""
    if shutil.which("bgolly") is None:
        pytest.skip("bgolly is not installed")

    def run(path, generations=0, algorithm="HashLife"):
        out = tmp_path / "golly.mc"
        flags = ["-a", algorithm, "-s", f"{GOLLY}/Rules/", "-m", str(generations), "-i", "1", "-o", out]
        subprocess.run(["bgolly", *flags, path], check=True, capture_output=True)
        return load(out)

    return run


def test_the_lifewiki_collection(shared):
    with (shared / "lifewiki" / "expected.tsv").open(encoding="utf-8") as table:
        expected = {name: counts for name, *counts in list(csv.reader(table, delimiter="\t"))[1:]}
    found = {}
    for name in expected:
        document = load(shared / "lifewiki" / name)
        board = new_board(document.world, document.pattern)
        board.step(100)
        found[name] = [str(len(document.pattern)), str(board.population)]
    assert found == expected and len(found) > 400


@pytest.mark.parametrize(
    ("name", "algorithm"),
    [
        ("Life/Breeders/breeder.lif", "HashLife"),
        ("Life/Rakes/weekender-distaff.rle.gz", "HashLife"),
        ("Life/Puffers/line-puffer-unstable.rle", "HashLife"),
        ("Life/Bounded-Grids/pulsars-in-tube.rle", "HashLife"),
        ("Life/Bounded-Grids/agar-p3.rle", "HashLife"),
        ("Life/Bounded-Grids/Klein-bottle.rle", "RuleLoader"),
        ("Generations/Sawfish.rle", "Generations"),
        ("Generations/Bloomerang.mcl", "Generations"),
    ],
)
def test_gollys_own_patterns(name, algorithm, golly):
    path = GOLLY / "Patterns" / name
    if not path.is_file():
        pytest.skip("Golly's patterns are not installed")
    ours, theirs = load(path), golly(path, 0, algorithm)
    assert ours.pattern and (ours.pattern, ours.world) == (theirs.pattern, theirs.world)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("size", ["x = 4, y = 3", "x = 7, y = 6"])
def test_a_file_with_no_position_runs_as_in_golly(grid, size, golly, tmp_path):
    path = tmp_path / "a.rle"
    path.write_text(f"{size}, rule = B3/S23:{grid}\nb3o$2o$bo!\n", encoding="utf-8")
    ours = load(path)
    assert oracle.run(ours.pattern, ours.world, 12) == golly(path, 12).pattern


@pytest.mark.parametrize(
    "spelling", [*(f"B3/S23:{grid}" for grid in GRIDS), "B2/S34H", "B2c3/S23", "345/2/60"]
)
def test_golly_opens_our_rle_to_the_same_cells(spelling, golly, tmp_path):
    world = parse_world(spelling)
    pattern = oracle.run(patch(Rect(1, 2, 6, 5), 3, world.rule), world, 30 if world.rule.states > 2 else 0)
    save(Document(pattern, world, 7, "Name", "Author", ("A comment",)), tmp_path / "a.rle")
    theirs = golly(tmp_path / "a.rle", 0, "Generations" if world.rule.states > 2 else "HashLife")
    assert pattern and (theirs.pattern, theirs.world, theirs.generation) == (pattern, world, 7)


@pytest.mark.parametrize("edges", [Edges.CYLINDER, Edges.MOBIUS])
def test_golly_opens_the_surfaces_it_lacks(edges, golly, tmp_path):
    pattern = patch(Rect(0, 0, 9, 8), 1, LIFE)
    save(Document(pattern, World(LIFE, 9, 8, edges)), tmp_path / "a.rle")
    assert golly(tmp_path / "a.rle").pattern == pattern


@pytest.mark.parametrize("name", ["a.cells", "a.lif", "a.rle.gz"])
def test_golly_opens_our_other_formats(name, golly, tmp_path):
    pattern = patch(Rect(-3, 4, 9, 8), 1, LIFE)
    save(Document(pattern, name="Soup"), tmp_path / name)
    assert golly(tmp_path / name).pattern.cropped() == pattern.cropped()
