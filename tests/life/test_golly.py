"""The engine against Golly's, cell by cell."""

import re
import shutil
import subprocess

import pytest

from game.formats.grids import world_string
from game.formats.reading import load
from game.life.engine import new_board
from game.life.families.conditions import MOORE_LETTERS
from game.life.pattern import Pattern, Rect
from game.life.rule import LIFE, Rule
from game.life.world import Edges, World
from tests.life.worlds import SURFACES, patch

needs_golly = pytest.mark.skipif(not shutil.which("bgolly"), reason="bgolly is not installed")


def golly(pattern, world, generations, folder, start=0, algorithm=None):
    """The pattern after bgolly has run it, cropped: bgolly writes no position."""
    box, many = pattern.box, world.rule.states > 2
    rows = (
        "".join((".ABCDEFGH" if many else "bo")[state] for state in row) for row in pattern.grid().tolist()
    )
    source, result = folder / "in.rle", folder / "out.rle"
    source.write_text(
        f"#CXRLE Pos={box.x - world.width // 2},{box.y - world.height // 2} Gen={start}\n"
        f"x = {box.w}, y = {box.h}, rule = {world_string(world)}\n" + "$\n".join(rows) + "!\n",
        encoding="ascii",
    )
    algorithm = algorithm or ("Generations" if many else "QuickLife")
    command = ["bgolly", "-a", algorithm, "-m", str(start + generations), "-i", "1"]
    subprocess.run([*command, "-o", result, source], check=True, capture_output=True)
    body = "".join(line for line in result.read_text(encoding="ascii").splitlines() if line[:1] not in "#x")
    cells, x, y = [], 0, 0
    for count, tag in re.findall(r"(\d*)([^\d!])", body):
        run = int(count or 1)
        if tag not in "$b.":
            cells += [(x + i, y, 1 if tag == "o" else ord(tag) - ord("@")) for i in range(run)]
        x, y = (0, y + run) if tag == "$" else (x + run, y)
    return Pattern(*zip(*cells, strict=True)).cropped() if cells else Pattern()


def agree(pattern, world, generations, folder):
    board = new_board(world, pattern)
    board.step(generations)
    return board.cells().cropped() == golly(pattern, world, generations, folder)


@needs_golly
@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H", "B13/S012V", "B2ce3-a/S1c23-q4i", "345/2/4"])
@pytest.mark.parametrize("surface", [name for name in SURFACES if name not in ("cylinder", "mobius")])
def test_surfaces(surface, rule, tmp_path):
    for w, h in (64, 66), (65, 63), (6, 130):
        world = SURFACES[surface](Rule.parse(rule), w, h)
        if world.edges is Edges.KLEIN and (world.shift[0] * w + world.shift[1] * h) % 2:
            continue  # Golly shifts only a twisted seam of even length.
        pattern = patch(Rect(0, 0, world.width or w, world.height or h), w, world.rule)
        assert agree(pattern, world, 3 if w < 10 else 25, tmp_path), world


@needs_golly
@pytest.mark.parametrize(
    "shape", [f"{count}{letter}" for count in range(9) for letter in sorted(MOORE_LETTERS.after(count))]
)
def test_each_hensel_letter(shape, tmp_path):
    pattern = patch(Rect(0, 0, 80, 80), 1, LIFE, int(shape[0]) / 8)
    assert agree(pattern, World(Rule.parse(f"B{shape}/S{shape}")), 1, tmp_path)


@needs_golly
def test_a_long_run_on_the_plane(tmp_path):
    assert agree(patch(Rect(-100, -100, 200, 200), 1, LIFE), World(), 3000, tmp_path)


def test_spacefiller(shared):
    board = new_board(World(), load(shared / "lifewiki" / "spacefiller1.rle").pattern)
    board.step(88)
    assert board.population == 2978
