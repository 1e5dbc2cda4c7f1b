import subprocess
import sys
from itertools import product
from types import SimpleNamespace

import pytest

from game.formats.reading import parse
from game.life.rule import LIFE
from game.life.world import Edges, World
from tests import oracle
from tests.life.worlds import GLIDER


def test_the_acceptance_boards(cli, shared):
    boards = list((shared / "acceptance" / "glider").glob("*.txt"))
    assert boards
    for board in boards:
        assert cli("glider", *board.stem.split("_")) == (0, board.read_text(encoding="utf-8"), "")


def test_every_place(cli):
    for x, y in product(range(8), repeat=2):
        rows = [["*" if (i - x, j - y) in set(GLIDER) else "_" for i in range(10)] for j in range(10)]
        expected = (0, "".join(f"|{'|'.join(row)}|\n" for row in rows), "")
        assert cli("glider", x, y) == cli("glider", x + 1, y + 1, "--one-based") == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        *((call, "0..7") for call in ("8 0", "0 8", "-1 3", "3 -1", "a b", "1.5 2", "3", "1 2 3")),
        ("0 1 --one-based", "1..8"),
        ("9 1 --one-based", "1..8"),
        ("18 0 --size 20x20", "0..17"),
        ("10 0 --edges torus", "0..9"),
        ("0 0 --size 2x2", "3x3"),
        ("0 0 --edges infinite", "finite"),
        ("0 0 -g -1", "0 or more"),
    ],
)
def test_wrong_calls(cli, call, message):
    status, out, err = cli("glider", *call.split())
    assert (status, out) == (2, "") and message in err and err.count("\n") == 1


@pytest.mark.parametrize("edges", [edges for edges in Edges if edges is not Edges.INFINITE])
@pytest.mark.parametrize(("side", "generations"), [(3, 2), (7, 13), (7, 150)])
def test_flying(cli, edges, side, generations):
    _, out, _ = cli("glider", 0, side - 3, "--size", f"{side}x{side}", "--edges", edges, "-g", generations)
    assert parse(out).pattern == oracle.run(
        GLIDER.moved(0, side - 3), World(LIFE, side, side, edges), generations
    )


def test_a_very_long_flight_skips_whole_laps(cli):
    assert cli("glider", 1, 1, "--edges", "torus", "-g", 40 * 10**12 + 4) == cli("glider", 2, 2)


def test_no_coordinates_opens_the_window(cli, monkeypatch):
    monkeypatch.setitem(
        sys.modules, "game.cli.play", SimpleNamespace(glider_window=lambda args: args.size[0])
    )
    assert cli("glider", "--size", "12x9") == (12, "", "")


def test_neither_pygame_nor_numba_is_loaded():
    code = "import sys, game.cli.main as m; m.main('glider 1 1 -g 4'.split()); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split()
    assert b"numpy" in loaded and not {b"pygame", b"numba"} & set(loaded)
