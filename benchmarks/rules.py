"""Run a soup of each family of rules through our engines and through bgolly's own algorithm for it."""

import argparse
import shutil
import sys
import tempfile
import time
from base64 import b64encode
from pathlib import Path
from typing import NamedTuple

import numpy as np
from engine import golly

from game.formats.document import Document
from game.formats.grids import parse_world
from game.formats.writing import save
from game.life.engine import advance, new_board
from game.life.pattern import Pattern, Rect
from game.life.rule import Rule
from game.life.soup import soup
from game.life.tables.finding import use_folders
from game.life.world import World

QUICK, RANGES, LOADER = "QuickLife", "Larger than Life", "RuleLoader"
BOSCO = "R5,C0,M1,S34..58,B34..45,NM"


class Soup(NamedTuple):
    """A square of random cells, on the plane unless the rule has a grid."""

    name: str
    rule: str
    algorithm: str
    side: int
    generations: int
    density: float = 0.35
    their_rule: str = ""
    """For a rule that bgolly 3.3 cannot read, one under which this soup does just the same."""
    has_target: bool = True
    """False for a run so long that bgolly gains by hashing, which our engine for rule files does not do."""


def as_map(spelling: str) -> str:
    """A rule of two states as a MAP of the nine cells round each."""
    squares = (np.arange(512)[:, None] >> np.arange(8, -1, -1) & 1).astype(np.uint8).reshape(-1, 3, 3)
    verdicts = [Rule.parse(spelling).step_inside(square).item() for square in squares]
    return "MAP" + b64encode(np.packbits(verdicts).tobytes()).decode().rstrip("=")


def random_map() -> str:
    """A table with no order in it, which is the hardest kind for an engine that makes circuits of rules."""
    verdicts = np.random.default_rng(1).random(512) < 0.35
    verdicts[0] = False
    return "MAP" + b64encode(np.packbits(verdicts).tobytes()).decode().rstrip("=")


def soups() -> list[Soup]:
    hexagonal = "B2o/S2m34H"
    return [
        Soup("B0, steady", "B0123478/S34678", QUICK, 1024, 1000, 0.5),
        Soup("B0, flashing", "B017/S1", QUICK, 1024, 1000),
        Soup("MAP, Just Friends", as_map("B2-a/S12"), QUICK, 1024, 1000),
        Soup("MAP, random", random_map(), QUICK, 512, 500),
        Soup("Isotropic hexagonal", hexagonal, QUICK, 2048, 500, their_rule=as_map(hexagonal)),
        Soup("W30", "W30", QUICK, 256, 4000),
        Soup("Range 1, square", "R1,C0,M0,S2..3,B3..3,NM", RANGES, 512, 500),
        Soup("Range 2, diamond, 4 states", "R2,C4,M1,S3..6,B3..4,NN", RANGES, 512, 60),
        Soup("Range 5, square", BOSCO, RANGES, 512, 300, 0.5),
        Soup("Range 5, square, 128² torus", BOSCO + ":T128,128", RANGES, 128, 3000, 0.5),
        Soup("Range 5, diamond", "R5,C0,M1,S17..29,B17..23,NN", RANGES, 512, 60, 0.5),
        Soup("Range 5, disc", "R5,C0,M1,S27..46,B27..36,NC", RANGES, 512, 60, 0.5),
        Soup("Range 50, square", "R50,C0,M1,S2550..4284,B2040..3978,NM", RANGES, 1024, 30),
        Soup("Range 50, diamond", "R50,C0,M1,S1275..2142,B1020..1989,NN", RANGES, 1024, 12),
        Soup("Range 50, disc", "R50,C0,M1,S2005..3369,B1604..3128,NC", RANGES, 1024, 6),
        Soup("Range 500, square", "R500,C0,M1,S250500..420840,B200400..390780,NM", RANGES, 2048, 6),
        Soup("History", "LifeHistory", LOADER, 256, 500),
        Soup("Super", "LifeSuper", LOADER, 256, 500, their_rule="LifeHistory"),
        Soup("Table, WireWorld", "WireWorld", LOADER, 256, 300, 0.6),
        Soup("Table, Codd", "Codd", LOADER, 512, 300, 0.6),
        Soup("Tree, LifeOnTheEdge", "LifeOnTheEdge", LOADER, 256, 200),
        Soup("Tree, Langton's loops", "Langtons-Loops", LOADER, 512, 300, 0.6),
        Soup("Table, WireWorld, long", "WireWorld", LOADER, 256, 4096, 0.6, has_target=False),
        Soup("Tree, Langton's loops, long", "Langtons-Loops", LOADER, 256, 4096, 0.6, has_target=False),
    ]


def ours(world: World, cells: Pattern, generations: int) -> tuple[float, int]:
    """Processor seconds on all cores together, and the final count of cells in any state but 0."""
    board = new_board(world, cells)
    started = time.process_time()
    advance(board, generations)
    population = board.population
    return time.process_time() - started, population


def compare(case: Soup, file: Path, rules: Path, repeats: int) -> bool:
    world = parse_world(case.rule)
    cells = Pattern.from_grid(soup(Rect(0, 0, case.side, case.side), case.density, 1, world.rule))
    save(Document(cells, parse_world(case.their_rule or case.rule)), file)

    def theirs(generations: int) -> tuple[float, int]:
        return min(golly(file, case.algorithm, generations, "-s", f"{rules}/") for _ in range(repeats))

    ours(world, cells, 2)  # Compiling is left out, as is bgolly's reading of the rule and the file.
    our_time, our_population = min(ours(world, cells, case.generations) for _ in range(repeats))
    their_time, their_population = theirs(case.generations)
    their_time -= theirs(0)[0]
    agreed = our_population == their_population
    print(
        f"| {case.name} | {case.side}² | {case.generations:,} | {our_time * 1000:,.0f} | {case.algorithm} "
        f"| {their_time * 1000:,.0f} | {their_time / our_time:.1f}× "
        f"| {our_population:,}{'' if agreed else f' ≠ {their_population:,}'} |",
        flush=True,
    )
    return agreed and our_population > 0 and (our_time <= their_time or not case.has_target)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the soups whose names begin so")
    parser.add_argument("--rules", type=Path, default="/usr/share/golly/Rules", help="Golly's rule files")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each; the quickest counts")
    args = parser.parse_args()
    if not shutil.which("bgolly") or not args.rules.is_dir():
        parser.error("this needs bgolly (Debian's golly package) and --rules")
    use_folders([args.rules])
    chosen = [case for case in soups() if case.name.startswith(tuple(args.names) or "")]
    print("| Rule | Soup | Generations | Ours, ms | bgolly's algorithm | Its ms | Speed | Population |")
    print("|---|---:|---:|---:|---|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        met = [compare(case, Path(scratch, "soup.rle"), args.rules, args.repeats) for case in chosen]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
